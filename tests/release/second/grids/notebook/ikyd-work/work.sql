PRAGMA user_version = 1;
PRAGMA application_id = 1768651108;
BEGIN TRANSACTION;
CREATE TABLE classes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL DEFAULT '',
  begun REAL NOT NULL,
  plan TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO "classes" VALUES(1,'ZHXVNG','',1.79871008891483449938e+09,'{}');
CREATE TABLE materials (
  digest TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
INSERT INTO "materials" VALUES('da26e460efa7a3bb4c8cb364678a4e15','{"format":1,"title":"Puzzle G1KXM","secret":"Ann’s pet: cat, Bo’s pet: dog, Cy’s pet: fish, Ann’s snack: cookie, Bo’s snack: pretzel, Cy’s snack: apple","steps":[{"kind":"solve","told":[{"rule":"cy_pet = fish"},{"rule":"not (ann_snack = apple and ann_pet = cat or bo_snack = apple and bo_pet = cat or cy_snack = apple and cy_pet = cat)","text":"Whoever has the apple does not have the cat."},{"rule":"ann_snack = pretzel and ann_pet = dog or bo_snack = pretzel and bo_pet = dog or cy_snack = pretzel and cy_pet = dog","text":"Whoever has the pretzel also has the dog."},{"rule":"not ann_pet = dog"}]}],"takeaway":"Give a friend the code G1KXM to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish"],"bo_pet":["cat","dog","fish"],"cy_pet":["cat","dog","fish"],"ann_snack":["apple","cookie","pretzel"],"bo_snack":["apple","cookie","pretzel"],"cy_snack":["apple","cookie","pretzel"]},"distinct":[["ann_pet","bo_pet","cy_pet"],["ann_snack","bo_snack","cy_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","apple":"🍎","cookie":"🍪","pretzel":"🥨"}}}');
INSERT INTO "materials" VALUES('8fecbc207b35e39b54bf0b4d2d94f653','{"format":1,"title":"Puzzle G2KXM","secret":"Ann’s pet: fish, Bo’s pet: rabbit, Cy’s pet: cat, Di’s pet: dog, Ann’s snack: banana, Bo’s snack: cookie, Cy’s snack: pretzel, Di’s snack: apple","steps":[{"kind":"solve","told":[{"rule":"not (ann_snack = banana and ann_pet = dog or bo_snack = banana and bo_pet = dog or cy_snack = banana and cy_pet = dog or di_snack = banana and di_pet = dog)","text":"Whoever has the banana does not have the dog."},{"rule":"not di_pet = fish"},{"rule":"ann_pet = rabbit and ann_snack = cookie or bo_pet = rabbit and bo_snack = cookie or cy_pet = rabbit and cy_snack = cookie or di_pet = rabbit and di_snack = cookie","text":"Whoever has the rabbit also has the cookie."},{"rule":"not (cy_pet = dog or cy_snack = banana)","text":"Cy has neither the dog nor the banana."},{"rule":"not (bo_pet = cat or bo_snack = apple)","text":"Bo has neither the cat nor the apple."},{"rule":"not (bo_snack = banana or bo_pet = cat)","text":"Bo has neither the banana nor the cat."},{"rule":"ann_pet = cat and ann_snack = pretzel or bo_pet = cat and bo_snack = pretzel or cy_pet = cat and cy_snack = pretzel or di_pet = cat and di_snack = pretzel","text":"Whoever has the cat also has the pretzel."}]}],"takeaway":"Give a friend the code G2KXM to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌"}}}');
CREATE TABLE moves (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  json TEXT NOT NULL,
  made REAL NOT NULL,
  PRIMARY KEY (work_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'GoTo','{"step":0}',1.79871008896806812288e+09);
INSERT INTO "moves" VALUES(1,1,'Answer','{"choices":["Ann’s pet: cat, Bo’s pet: dog, Cy’s pet: fish, Ann’s snack: cookie, Bo’s snack: pretzel, Cy’s snack: apple"]}',1.79871008908533024789e+09);
INSERT INTO "moves" VALUES(1,2,'Next','{}',1.798710089104373455e+09);
INSERT INTO "moves" VALUES(2,0,'GoTo','{"step":0}',1.79871008917615771288e+09);
CREATE TABLE places (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  is_taken_over INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (work_id, seat)
) WITHOUT ROWID;
CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('class','1');
INSERT INTO "settings" VALUES('class apart','');
CREATE TABLE students (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  -- What the student's browser holds. NULL while no device has this seat.
  token TEXT UNIQUE,
  nickname TEXT NOT NULL,
  picture TEXT NOT NULL,
  label TEXT NOT NULL DEFAULT '',
  activity TEXT NOT NULL DEFAULT '',
  is_here INTEGER NOT NULL DEFAULT 0,
  UNIQUE (class_id, nickname)
);
INSERT INTO "students" VALUES(1,1,'mine.ipynb','Lively Zebra','🦓','','tool/practice',0);
CREATE TABLE works (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  -- NULL for a game at a table of several devices.
  student_id INTEGER REFERENCES students ON DELETE CASCADE,
  activity TEXT NOT NULL,
  kind TEXT NOT NULL,
  material TEXT NOT NULL REFERENCES materials,
  setup TEXT NOT NULL,
  begun REAL NOT NULL,
  -- The game before this one at the same table.
  follows INTEGER UNIQUE
);
INSERT INTO "works" VALUES(1,1,1,'practice/G1KXM','lesson','da26e460efa7a3bb4c8cb364678a4e15','{}',1.79871008895694780346e+09,NULL);
INSERT INTO "works" VALUES(2,1,1,'practice/G2KXM','lesson','8fecbc207b35e39b54bf0b4d2d94f653','{}',1.79871008914855909344e+09,NULL);
CREATE INDEX works_of_a_student ON works (student_id, activity);
CREATE INDEX works_of_a_class ON works (class_id);
CREATE INDEX places_of_a_student ON places (student_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',1);
INSERT INTO "sqlite_sequence" VALUES('works',2);
COMMIT;
