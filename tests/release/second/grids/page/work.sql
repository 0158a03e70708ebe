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
INSERT INTO "classes" VALUES(1,'SWRWKJ','',1.79871008573399019238e+09,'{"hidden":["game/line","game/rings","game/who","tool/explorer"]}');
CREATE TABLE materials (
  digest TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
INSERT INTO "materials" VALUES('a56f49ae8173f6e561e4480cf20c0d8d','{"format":1,"title":"Puzzle G1BBB","secret":"Ann’s pet: fish, Bo’s pet: cat, Cy’s pet: dog, Ann’s snack: apple, Bo’s snack: cookie, Cy’s snack: pretzel","steps":[{"kind":"solve","told":[{"rule":"not ann_pet = dog"},{"rule":"not ann_snack = pretzel"},{"rule":"not (ann_pet = cat and ann_snack = pretzel or bo_pet = cat and bo_snack = pretzel or cy_pet = cat and cy_snack = pretzel)","text":"Whoever has the cat does not have the pretzel."},{"rule":"bo_snack = cookie"},{"rule":"not (ann_pet = cat and ann_snack = apple or bo_pet = cat and bo_snack = apple or cy_pet = cat and cy_snack = apple)","text":"Whoever has the cat does not have the apple."}]}],"takeaway":"Give a friend the code G1BBB to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish"],"bo_pet":["cat","dog","fish"],"cy_pet":["cat","dog","fish"],"ann_snack":["apple","cookie","pretzel"],"bo_snack":["apple","cookie","pretzel"],"cy_snack":["apple","cookie","pretzel"]},"distinct":[["ann_pet","bo_pet","cy_pet"],["ann_snack","bo_snack","cy_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","apple":"🍎","cookie":"🍪","pretzel":"🥨"}}}');
INSERT INTO "materials" VALUES('368b16316bc4255f9856b42c15b4476f','{"format":1,"title":"Puzzle G3ZZZ","secret":"Ann’s pet: rabbit, Bo’s pet: fish, Cy’s pet: dog, Di’s pet: cat, Ann’s snack: cookie, Bo’s snack: pretzel, Cy’s snack: apple, Di’s snack: banana, Ann’s toy: robot, Bo’s toy: drum, Cy’s toy: ball, Di’s toy: kite","steps":[{"kind":"solve","told":[{"rule":"ann_snack = banana and ann_toy = kite or bo_snack = banana and bo_toy = kite or cy_snack = banana and cy_toy = kite or di_snack = banana and di_toy = kite","text":"Whoever has the banana also has the kite."},{"rule":"bo_toy = drum or cy_toy = drum","text":"Bo or Cy has the drum."},{"rule":"not (cy_toy = drum or cy_snack = cookie)","text":"Cy has neither the drum nor the cookie."},{"rule":"not (ann_toy = robot and ann_snack = apple or bo_toy = robot and bo_snack = apple or cy_toy = robot and cy_snack = apple or di_toy = robot and di_snack = apple)","text":"Whoever has the robot does not have the apple."},{"rule":"bo_pet = cat or di_pet = cat","text":"Bo or Di has the cat."},{"rule":"not (cy_toy = kite or cy_snack = pretzel)","text":"Cy has neither the kite nor the pretzel."},{"rule":"ann_toy = robot and ann_pet = rabbit or bo_toy = robot and bo_pet = rabbit or cy_toy = robot and cy_pet = rabbit or di_toy = robot and di_pet = rabbit","text":"Whoever has the robot also has the rabbit."},{"rule":"ann_snack = pretzel and ann_pet = fish or bo_snack = pretzel and bo_pet = fish or cy_snack = pretzel and cy_pet = fish or di_snack = pretzel and di_pet = fish","text":"Whoever has the pretzel also has the fish."}]}],"takeaway":"Give a friend the code G3ZZZ to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"],"ann_toy":["ball","drum","kite","robot"],"bo_toy":["ball","drum","kite","robot"],"cy_toy":["ball","drum","kite","robot"],"di_toy":["ball","drum","kite","robot"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"],["ann_toy","bo_toy","cy_toy","di_toy"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌","ball":"⚽","drum":"🥁","kite":"🪁","robot":"🤖"}}}');
INSERT INTO "materials" VALUES('6ee6f5484625030a17e74e865a947e3e','{"format":1,"title":"Puzzle G2MND","secret":"Ann’s pet: cat, Bo’s pet: rabbit, Cy’s pet: fish, Di’s pet: dog, Ann’s snack: banana, Bo’s snack: apple, Cy’s snack: pretzel, Di’s snack: cookie","steps":[{"kind":"solve","told":[{"rule":"not ann_snack = cookie"},{"rule":"bo_pet = rabbit or cy_pet = rabbit","text":"Bo or Cy has the rabbit."},{"rule":"ann_snack = banana and ann_pet = cat or bo_snack = banana and bo_pet = cat or cy_snack = banana and cy_pet = cat or di_snack = banana and di_pet = cat","text":"Whoever has the banana also has the cat."},{"rule":"cy_snack = pretzel or di_snack = pretzel","text":"Cy or Di has the pretzel."},{"rule":"not (ann_snack = cookie and ann_pet = fish or bo_snack = cookie and bo_pet = fish or cy_snack = cookie and cy_pet = fish or di_snack = cookie and di_pet = fish)","text":"Whoever has the cookie does not have the fish."},{"rule":"ann_snack = cookie or di_snack = cookie","text":"Ann or Di has the cookie."},{"rule":"not (ann_snack = apple and ann_pet = fish or bo_snack = apple and bo_pet = fish or cy_snack = apple and cy_pet = fish or di_snack = apple and di_pet = fish)","text":"Whoever has the apple does not have the fish."}]}],"takeaway":"Give a friend the code G2MND to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌"}}}');
INSERT INTO "materials" VALUES('8fecbc207b35e39b54bf0b4d2d94f653','{"format":1,"title":"Puzzle G2KXM","secret":"Ann’s pet: fish, Bo’s pet: rabbit, Cy’s pet: cat, Di’s pet: dog, Ann’s snack: banana, Bo’s snack: cookie, Cy’s snack: pretzel, Di’s snack: apple","steps":[{"kind":"solve","told":[{"rule":"not (ann_snack = banana and ann_pet = dog or bo_snack = banana and bo_pet = dog or cy_snack = banana and cy_pet = dog or di_snack = banana and di_pet = dog)","text":"Whoever has the banana does not have the dog."},{"rule":"not di_pet = fish"},{"rule":"ann_pet = rabbit and ann_snack = cookie or bo_pet = rabbit and bo_snack = cookie or cy_pet = rabbit and cy_snack = cookie or di_pet = rabbit and di_snack = cookie","text":"Whoever has the rabbit also has the cookie."},{"rule":"not (cy_pet = dog or cy_snack = banana)","text":"Cy has neither the dog nor the banana."},{"rule":"not (bo_pet = cat or bo_snack = apple)","text":"Bo has neither the cat nor the apple."},{"rule":"not (bo_snack = banana or bo_pet = cat)","text":"Bo has neither the banana nor the cat."},{"rule":"ann_pet = cat and ann_snack = pretzel or bo_pet = cat and bo_snack = pretzel or cy_pet = cat and cy_snack = pretzel or di_pet = cat and di_snack = pretzel","text":"Whoever has the cat also has the pretzel."}]}],"takeaway":"Give a friend the code G2KXM to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌"}}}');
CREATE TABLE moves (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  json TEXT NOT NULL,
  made REAL NOT NULL,
  PRIMARY KEY (work_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'GoTo','{"step":0}',1.79871008613621401793e+09);
INSERT INTO "moves" VALUES(1,1,'Answer','{"choices":["Ann’s pet: fish, Bo’s pet: cat, Cy’s pet: dog, Ann’s snack: apple, Bo’s snack: cookie, Cy’s snack: pretzel"]}',1.79871008644495606427e+09);
INSERT INTO "moves" VALUES(1,2,'Next','{}',1.79871008647209858896e+09);
INSERT INTO "moves" VALUES(2,0,'GoTo','{"step":0}',1.79871008679918551438e+09);
INSERT INTO "moves" VALUES(2,1,'Answer','{"choices":["Ann’s pet: rabbit, Bo’s pet: fish, Cy’s pet: dog, Di’s pet: cat, Ann’s snack: cookie, Bo’s snack: pretzel, Cy’s snack: apple, Di’s snack: banana, Ann’s toy: robot, Bo’s toy: drum, Cy’s toy: ball, Di’s toy: kite"]}',1.79871008768378591539e+09);
INSERT INTO "moves" VALUES(2,2,'Next','{}',1.79871008773794484143e+09);
INSERT INTO "moves" VALUES(3,0,'GoTo','{"step":0}',1.79871008781962275508e+09);
INSERT INTO "moves" VALUES(3,1,'Answer','{"choices":["Ann’s pet: cat, Bo’s pet: dog, Cy’s pet: fish, Di’s pet: rabbit, Ann’s snack: apple, Bo’s snack: cookie, Cy’s snack: pretzel, Di’s snack: banana"]}',1.79871008827156662942e+09);
INSERT INTO "moves" VALUES(3,2,'Next','{}',1.79871008831562066081e+09);
INSERT INTO "moves" VALUES(4,0,'GoTo','{"step":0}',1.79871008842052531239e+09);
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
INSERT INTO "students" VALUES(1,1,'9ca9e1fec99d05aa0ac49604e321694b','Wise Owl','🦉','Di','tool/practice',0);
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
INSERT INTO "works" VALUES(1,1,1,'practice/G1BBB','lesson','a56f49ae8173f6e561e4480cf20c0d8d','{}',1.79871008612881922716e+09,NULL);
INSERT INTO "works" VALUES(2,1,1,'practice/G3ZZZ','lesson','368b16316bc4255f9856b42c15b4476f','{}',1.79871008664440536501e+09,NULL);
INSERT INTO "works" VALUES(3,1,1,'practice/G2MND','lesson','6ee6f5484625030a17e74e865a947e3e','{}',1.79871008778701591489e+09,NULL);
INSERT INTO "works" VALUES(4,1,1,'practice/G2KXM','lesson','8fecbc207b35e39b54bf0b4d2d94f653','{}',1.79871008839534950261e+09,NULL);
CREATE INDEX works_of_a_student ON works (student_id, activity);
CREATE INDEX works_of_a_class ON works (class_id);
CREATE INDEX places_of_a_student ON places (student_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',1);
INSERT INTO "sqlite_sequence" VALUES('works',4);
COMMIT;
