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
INSERT INTO "classes" VALUES(1,'CZZDQM','',1.79871008113226222993e+09,'{}');
CREATE TABLE materials (
  digest TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
INSERT INTO "materials" VALUES('da26e460efa7a3bb4c8cb364678a4e15','{"format":1,"title":"Puzzle G1KXM","secret":"Ann’s pet: cat, Bo’s pet: dog, Cy’s pet: fish, Ann’s snack: cookie, Bo’s snack: pretzel, Cy’s snack: apple","steps":[{"kind":"solve","told":[{"rule":"cy_pet = fish"},{"rule":"not (ann_snack = apple and ann_pet = cat or bo_snack = apple and bo_pet = cat or cy_snack = apple and cy_pet = cat)","text":"Whoever has the apple does not have the cat."},{"rule":"ann_snack = pretzel and ann_pet = dog or bo_snack = pretzel and bo_pet = dog or cy_snack = pretzel and cy_pet = dog","text":"Whoever has the pretzel also has the dog."},{"rule":"not ann_pet = dog"}]}],"takeaway":"Give a friend the code G1KXM to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish"],"bo_pet":["cat","dog","fish"],"cy_pet":["cat","dog","fish"],"ann_snack":["apple","cookie","pretzel"],"bo_snack":["apple","cookie","pretzel"],"cy_snack":["apple","cookie","pretzel"]},"distinct":[["ann_pet","bo_pet","cy_pet"],["ann_snack","bo_snack","cy_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","apple":"🍎","cookie":"🍪","pretzel":"🥨"}}}');
INSERT INTO "materials" VALUES('a070e0515792837a73f535ef8eaefea7','{"format":1,"title":"Puzzle G2BCD","secret":"Ann’s pet: rabbit, Bo’s pet: dog, Cy’s pet: fish, Di’s pet: cat, Ann’s snack: apple, Bo’s snack: banana, Cy’s snack: cookie, Di’s snack: pretzel","steps":[{"kind":"solve","told":[{"rule":"not (ann_pet = dog and ann_snack = pretzel or bo_pet = dog and bo_snack = pretzel or cy_pet = dog and cy_snack = pretzel or di_pet = dog and di_snack = pretzel)","text":"Whoever has the dog does not have the pretzel."},{"rule":"ann_pet = fish and ann_snack = cookie or bo_pet = fish and bo_snack = cookie or cy_pet = fish and cy_snack = cookie or di_pet = fish and di_snack = cookie","text":"Whoever has the fish also has the cookie."},{"rule":"ann_snack = apple and ann_pet = rabbit or bo_snack = apple and bo_pet = rabbit or cy_snack = apple and cy_pet = rabbit or di_snack = apple and di_pet = rabbit","text":"Whoever has the apple also has the rabbit."},{"rule":"cy_pet = cat or di_pet = cat","text":"Cy or Di has the cat."},{"rule":"not (cy_snack = pretzel or cy_pet = dog)","text":"Cy has neither the pretzel nor the dog."},{"rule":"not ann_snack = banana"},{"rule":"not ann_snack = cookie"}]}],"takeaway":"Give a friend the code G2BCD to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌"}}}');
INSERT INTO "materials" VALUES('d4851ed513c309e49e12c2c3d1941a45','{"format":1,"title":"Puzzle G3DDD","secret":"Ann’s pet: dog, Bo’s pet: cat, Cy’s pet: rabbit, Di’s pet: fish, Ann’s snack: pretzel, Bo’s snack: apple, Cy’s snack: banana, Di’s snack: cookie, Ann’s toy: drum, Bo’s toy: robot, Cy’s toy: ball, Di’s toy: kite","steps":[{"kind":"solve","told":[{"rule":"ann_toy = drum or cy_toy = drum","text":"Ann or Cy has the drum."},{"rule":"not di_snack = banana"},{"rule":"ann_pet = fish and ann_toy = kite or bo_pet = fish and bo_toy = kite or cy_pet = fish and cy_toy = kite or di_pet = fish and di_toy = kite","text":"Whoever has the fish also has the kite."},{"rule":"not cy_snack = pretzel"},{"rule":"not (ann_toy = robot and ann_snack = pretzel or bo_toy = robot and bo_snack = pretzel or cy_toy = robot and cy_snack = pretzel or di_toy = robot and di_snack = pretzel)","text":"Whoever has the robot does not have the pretzel."},{"rule":"not (bo_pet = dog or bo_snack = banana)","text":"Bo has neither the dog nor the banana."},{"rule":"not (ann_snack = pretzel and ann_toy = ball or bo_snack = pretzel and bo_toy = ball or cy_snack = pretzel and cy_toy = ball or di_snack = pretzel and di_toy = ball)","text":"Whoever has the pretzel does not have the ball."},{"rule":"not (cy_toy = robot or cy_pet = dog)","text":"Cy has neither the robot nor the dog."},{"rule":"ann_snack = cookie and ann_pet = fish or bo_snack = cookie and bo_pet = fish or cy_snack = cookie and cy_pet = fish or di_snack = cookie and di_pet = fish","text":"Whoever has the cookie also has the fish."},{"rule":"not (bo_pet = rabbit or bo_snack = cookie)","text":"Bo has neither the rabbit nor the cookie."}]}],"takeaway":"Give a friend the code G3DDD to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"],"ann_toy":["ball","drum","kite","robot"],"bo_toy":["ball","drum","kite","robot"],"cy_toy":["ball","drum","kite","robot"],"di_toy":["ball","drum","kite","robot"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"],["ann_toy","bo_toy","cy_toy","di_toy"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌","ball":"⚽","drum":"🥁","kite":"🪁","robot":"🤖"}}}');
INSERT INTO "materials" VALUES('8fecbc207b35e39b54bf0b4d2d94f653','{"format":1,"title":"Puzzle G2KXM","secret":"Ann’s pet: fish, Bo’s pet: rabbit, Cy’s pet: cat, Di’s pet: dog, Ann’s snack: banana, Bo’s snack: cookie, Cy’s snack: pretzel, Di’s snack: apple","steps":[{"kind":"solve","told":[{"rule":"not (ann_snack = banana and ann_pet = dog or bo_snack = banana and bo_pet = dog or cy_snack = banana and cy_pet = dog or di_snack = banana and di_pet = dog)","text":"Whoever has the banana does not have the dog."},{"rule":"not di_pet = fish"},{"rule":"ann_pet = rabbit and ann_snack = cookie or bo_pet = rabbit and bo_snack = cookie or cy_pet = rabbit and cy_snack = cookie or di_pet = rabbit and di_snack = cookie","text":"Whoever has the rabbit also has the cookie."},{"rule":"not (cy_pet = dog or cy_snack = banana)","text":"Cy has neither the dog nor the banana."},{"rule":"not (bo_pet = cat or bo_snack = apple)","text":"Bo has neither the cat nor the apple."},{"rule":"not (bo_snack = banana or bo_pet = cat)","text":"Bo has neither the banana nor the cat."},{"rule":"ann_pet = cat and ann_snack = pretzel or bo_pet = cat and bo_snack = pretzel or cy_pet = cat and cy_snack = pretzel or di_pet = cat and di_snack = pretzel","text":"Whoever has the cat also has the pretzel."}]}],"takeaway":"Give a friend the code G2KXM to try this same puzzle.","ages":[11,99],"worlds":{"columns":{"ann_pet":["cat","dog","fish","rabbit"],"bo_pet":["cat","dog","fish","rabbit"],"cy_pet":["cat","dog","fish","rabbit"],"di_pet":["cat","dog","fish","rabbit"],"ann_snack":["apple","cookie","pretzel","banana"],"bo_snack":["apple","cookie","pretzel","banana"],"cy_snack":["apple","cookie","pretzel","banana"],"di_snack":["apple","cookie","pretzel","banana"]},"distinct":[["ann_pet","bo_pet","cy_pet","di_pet"],["ann_snack","bo_snack","cy_snack","di_snack"]],"verb":"has the","pictures":{"cat":"🐱","dog":"🐶","fish":"🐟","rabbit":"🐰","apple":"🍎","cookie":"🍪","pretzel":"🥨","banana":"🍌"}}}');
CREATE TABLE moves (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  json TEXT NOT NULL,
  made REAL NOT NULL,
  PRIMARY KEY (work_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'GoTo','{"step":0}',1.79871008233717131616e+09);
INSERT INTO "moves" VALUES(1,1,'Answer','{"choices":["Ann’s pet: cat, Bo’s pet: dog, Cy’s pet: fish, Ann’s snack: cookie, Bo’s snack: pretzel, Cy’s snack: apple"]}',1798710082.84371);
INSERT INTO "moves" VALUES(1,2,'Next','{}',1.79871008287233614918e+09);
INSERT INTO "moves" VALUES(2,0,'GoTo','{"step":0}',1.7987100831493239403e+09);
INSERT INTO "moves" VALUES(2,1,'Answer','{"choices":["Ann’s pet: rabbit, Bo’s pet: dog, Cy’s pet: fish, Di’s pet: cat, Ann’s snack: apple, Bo’s snack: banana, Cy’s snack: cookie, Di’s snack: pretzel"]}',1.79871008365770339971e+09);
INSERT INTO "moves" VALUES(2,2,'Next','{}',1.79871008368824720387e+09);
INSERT INTO "moves" VALUES(3,0,'GoTo','{"step":0}',1.79871008426394796368e+09);
INSERT INTO "moves" VALUES(3,1,'Answer','{"choices":["Ann’s pet: dog, Bo’s pet: cat, Cy’s pet: rabbit, Di’s pet: fish, Ann’s snack: pretzel, Bo’s snack: apple, Cy’s snack: banana, Di’s snack: cookie, Ann’s toy: drum, Bo’s toy: robot, Cy’s toy: ball, Di’s toy: kite"]}',1.79871008512541151044e+09);
INSERT INTO "moves" VALUES(3,2,'Next','{}',1.79871008515199851986e+09);
INSERT INTO "moves" VALUES(4,0,'GoTo','{"step":0}',1.79871008528091812133e+09);
INSERT INTO "moves" VALUES(4,1,'Answer','{"choices":["Ann’s pet: cat, Bo’s pet: dog, Cy’s pet: fish, Ann’s snack: apple, Bo’s snack: cookie, Cy’s snack: pretzel"]}',1.79871008551892423632e+09);
INSERT INTO "moves" VALUES(4,2,'Next','{}',1.79871008555368351936e+09);
INSERT INTO "moves" VALUES(5,0,'GoTo','{"step":0}',1.79871008563533854489e+09);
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
INSERT INTO "students" VALUES(1,1,'25cfb34c2212be1ccede1465409de942','Brave Penguin','🐧','','tool/practice',1);
INSERT INTO "students" VALUES(2,1,'7f1bfd20ce76b5d741bedee60547587e','Clever Butterfly','🦋','','tool/practice',1);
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
INSERT INTO "works" VALUES(1,1,1,'practice/G1KXM','lesson','da26e460efa7a3bb4c8cb364678a4e15','{}',1.79871008232690048219e+09,NULL);
INSERT INTO "works" VALUES(2,1,1,'practice/G2BCD','lesson','a070e0515792837a73f535ef8eaefea7','{}',1.79871008302303743366e+09,NULL);
INSERT INTO "works" VALUES(3,1,1,'practice/G3DDD','lesson','d4851ed513c309e49e12c2c3d1941a45','{}',1.79871008401527738575e+09,NULL);
INSERT INTO "works" VALUES(4,1,2,'practice/G1KXM','lesson','da26e460efa7a3bb4c8cb364678a4e15','{}',1.79871008527098774913e+09,NULL);
INSERT INTO "works" VALUES(5,1,2,'practice/G2KXM','lesson','8fecbc207b35e39b54bf0b4d2d94f653','{}',1.79871008559670329091e+09,NULL);
CREATE INDEX works_of_a_student ON works (student_id, activity);
CREATE INDEX works_of_a_class ON works (class_id);
CREATE INDEX places_of_a_student ON places (student_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',2);
INSERT INTO "sqlite_sequence" VALUES('works',5);
COMMIT;
