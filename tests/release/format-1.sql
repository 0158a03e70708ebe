PRAGMA application_id = 1768651108;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE classes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL DEFAULT '',
  begun REAL NOT NULL,
  plan TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO "classes" VALUES(1,'QJTKJS','',1.79819681223521471023e+09,'{"lesson":"every","step":1,"projected":["every",1]}');
CREATE TABLE materials (
  digest TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
INSERT INTO "materials" VALUES('4fbd2edc44661c151096ceae5a00933e','{"format":1,"title":"Every","deck":{"noun":"","look":{"caption":"","color":"","count":""},"columns":{},"rules":[{"rule":"color = pink","title":"","family":null,"difficulty":1,"note":""},{"rule":"character = cat","title":"","family":null,"difficulty":1,"note":""},{"rule":"number is odd","title":"","family":null,"difficulty":1,"note":""},{"rule":"color = blue","title":"","family":null,"difficulty":1,"note":""}],"name":"characters","header":["character","color","number"],"kinds":["text","text","number"],"cards":[["pink cat 1","cat","pink","1"],["pink cat 2","cat","pink","2"],["pink cat 3","cat","pink","3"],["pink cat 5","cat","pink","5"],["green cat 1","cat","green","1"],["green cat 2","cat","green","2"],["green cat 3","cat","green","3"],["green cat 5","cat","green","5"],["blue cat 1","cat","blue","1"],["blue cat 2","cat","blue","2"],["blue cat 3","cat","blue","3"],["blue cat 5","cat","blue","5"],["pink goat 1","goat","pink","1"],["pink goat 2","goat","pink","2"],["pink goat 3","goat","pink","3"],["pink goat 5","goat","pink","5"],["green goat 1","goat","green","1"],["green goat 2","goat","green","2"],["green goat 3","goat","green","3"],["green goat 5","goat","green","5"],["blue goat 1","goat","blue","1"],["blue goat 2","goat","blue","2"],["blue goat 3","goat","blue","3"],["blue goat 5","goat","blue","5"]]},"secret":"character = cat","steps":[{"kind":"tell","text":"Hello","picture":"","cards":[],"clues":[],"talk":""},{"kind":"cross-out","card":"pink cat 3","run":null,"talk":"","prompt":""},{"kind":"predict","card":"pink goat 2","talk":"","prompt":""},{"kind":"choose-test","cards":["pink cat 5","green cat 2"],"talk":"","prompt":""},{"kind":"investigate","talk":"","prompt":""},{"kind":"state-rule","ways":null,"talk":"","prompt":""},{"kind":"explain","cards":[],"starter":"I know because…","sample":"Only cats fit.","talk":"","prompt":"Why?"}],"rules":["color = pink","character = cat","number is odd","color = blue"],"secret_is_listed":true,"idea":"","takeaway":"","ages":null,"minutes":null,"picture":"","order":null}');
INSERT INTO "materials" VALUES('dca79bbee06879797c52b35c1c66028b','{"format":1,"noun":"","look":{"caption":"","color":"","count":""},"columns":{},"rules":[{"rule":"color = pink","title":"","family":null,"difficulty":1,"note":""},{"rule":"character = cat","title":"","family":null,"difficulty":1,"note":""},{"rule":"number is odd","title":"","family":null,"difficulty":1,"note":""},{"rule":"color = blue","title":"","family":null,"difficulty":1,"note":""}],"name":"characters","header":["character","color","number"],"kinds":["text","text","number"],"cards":[["pink cat 1","cat","pink","1"],["pink cat 2","cat","pink","2"],["pink cat 3","cat","pink","3"],["pink cat 5","cat","pink","5"],["green cat 1","cat","green","1"],["green cat 2","cat","green","2"],["green cat 3","cat","green","3"],["green cat 5","cat","green","5"],["blue cat 1","cat","blue","1"],["blue cat 2","cat","blue","2"],["blue cat 3","cat","blue","3"],["blue cat 5","cat","blue","5"],["pink goat 1","goat","pink","1"],["pink goat 2","goat","pink","2"],["pink goat 3","goat","pink","3"],["pink goat 5","goat","pink","5"],["green goat 1","goat","green","1"],["green goat 2","goat","green","2"],["green goat 3","goat","green","3"],["green goat 5","goat","green","5"],["blue goat 1","goat","blue","1"],["blue goat 2","goat","blue","2"],["blue goat 3","goat","blue","3"],["blue goat 5","goat","blue","5"]]}');
INSERT INTO "materials" VALUES('2b5fa9ebaf88263b62b1ba08362d60aa','{"format":1,"noun":"","look":{"caption":"","color":"","count":""},"columns":{},"rules":[{"rule":"color = pink","title":"","family":null,"difficulty":1,"note":""},{"rule":"character = cat","title":"","family":null,"difficulty":1,"note":""},{"rule":"number is odd","title":"","family":null,"difficulty":1,"note":""},{"rule":"color = blue","title":"","family":null,"difficulty":1,"note":""}],"name":"things","header":["character","color","number"],"kinds":["text","text","number"],"cards":[["pink cat 1","cat","pink","1"],["pink cat 2","cat","pink","2"],["pink cat 3","cat","pink","3"],["pink cat 5","cat","pink","5"],["green cat 1","cat","green","1"],["green cat 2","cat","green","2"],["green cat 3","cat","green","3"],["green cat 5","cat","green","5"],["blue cat 1","cat","blue","1"],["blue cat 2","cat","blue","2"],["blue cat 3","cat","blue","3"],["blue cat 5","cat","blue","5"],["pink goat 1","goat","pink","1"],["pink goat 2","goat","pink","2"],["pink goat 3","goat","pink","3"],["pink goat 5","goat","pink","5"],["green goat 1","goat","green","1"],["green goat 2","goat","green","2"],["green goat 3","goat","green","3"],["green goat 5","goat","green","5"],["blue goat 1","goat","blue","1"],["blue goat 2","goat","blue","2"],["blue goat 3","goat","blue","3"],["blue goat 5","goat","blue","5"]]}');
CREATE TABLE moves (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  json TEXT NOT NULL,
  made REAL NOT NULL,
  PRIMARY KEY (work_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'Next','{}',1.79819681252561283115e+09);
INSERT INTO "moves" VALUES(1,1,'Answer','{"choices":["color = blue"]}',1.79819681253754973413e+09);
INSERT INTO "moves" VALUES(1,2,'Next','{}',1.79819681254404687884e+09);
INSERT INTO "moves" VALUES(1,3,'Answer','{"choices":["can''t tell"]}',1.79819681255474019053e+09);
INSERT INTO "moves" VALUES(1,4,'Next','{}',1.79819681256018614771e+09);
INSERT INTO "moves" VALUES(1,5,'Answer','{"choices":["green cat 2"]}',1.79819681257123017308e+09);
INSERT INTO "moves" VALUES(1,6,'Next','{}',1.79819681257693123814e+09);
INSERT INTO "moves" VALUES(1,7,'Try','{"card":"pink cat 1"}',1.79819681259848475462e+09);
INSERT INTO "moves" VALUES(1,8,'Answer','{"choices":["pink cat 1"]}',1.79819681260561347008e+09);
INSERT INTO "moves" VALUES(1,9,'Next','{}',1.79819681261251425744e+09);
INSERT INTO "moves" VALUES(1,10,'Answer','{"choices":["character = cat"]}',1.79819681263141417509e+09);
INSERT INTO "moves" VALUES(1,11,'Next','{}',1.7981968126380915642e+09);
INSERT INTO "moves" VALUES(1,12,'Answer','{"choices":["Cats fit."]}',1.79819681264958810803e+09);
INSERT INTO "moves" VALUES(1,13,'Next','{}',1.79819681265560293199e+09);
INSERT INTO "moves" VALUES(1,14,'Back','{}',1.79819681266222858428e+09);
INSERT INTO "moves" VALUES(1,15,'StartAgain','{}',1.7981968126785953045e+09);
INSERT INTO "moves" VALUES(1,16,'GoTo','{"step":1}',1.79819681324999785425e+09);
INSERT INTO "moves" VALUES(2,0,'Open','{"card":"pink goat 1"}',1.79819681274654030798e+09);
INSERT INTO "moves" VALUES(2,1,'Trade','{"seat":0}',1.79819681282549023631e+09);
INSERT INTO "moves" VALUES(2,2,'Verdict','{"added":["pink cat 3"]}',1.79819681282550859454e+09);
INSERT INTO "moves" VALUES(2,3,'Play','{"seat":1,"cards":["pink cat 2"]}',1.79819681283147692679e+09);
INSERT INTO "moves" VALUES(2,4,'Verdict','{"added":["pink cat 2"]}',1.79819681283149218555e+09);
INSERT INTO "moves" VALUES(3,0,'GiveClue','{"thing":"green goat 5","region":1}',1.79819681284787535663e+09);
INSERT INTO "moves" VALUES(3,1,'GiveClue','{"thing":"green cat 3","region":3}',1.79819681284788322446e+09);
INSERT INTO "moves" VALUES(3,2,'Place','{"seat":0,"thing":"pink goat 5","region":1}',1.79819681291758728027e+09);
INSERT INTO "moves" VALUES(3,3,'Verdict','{"region":1}',1.79819681291761040682e+09);
INSERT INTO "moves" VALUES(3,4,'Overrule','{"thing":"pink goat 5","region":2}',1.7981968129260251522e+09);
INSERT INTO "moves" VALUES(4,0,'Mark','{"card":"pink cat 3","fits":true}',1.7981968129783196449e+09);
INSERT INTO "moves" VALUES(4,1,'Mark','{"card":"blue cat 3","fits":false}',1.79819681299518203737e+09);
INSERT INTO "moves" VALUES(4,2,'Unmark','{"place":1}',1.79819681307264161106e+09);
INSERT INTO "moves" VALUES(5,0,'Enter','{"kind":"first","cards":["pink cat 1"],"added":["pink cat 1"]}',1.79819681313496899607e+09);
INSERT INTO "moves" VALUES(5,1,'Enter','{"kind":"play","cards":["pink goat 1"],"added":[]}',1.79819681315640115737e+09);
INSERT INTO "moves" VALUES(5,2,'Flip','{"place":1}',1.79819681316446781157e+09);
INSERT INTO "moves" VALUES(5,3,'Strike','{"place":1}',1.79819681317161560053e+09);
INSERT INTO "moves" VALUES(6,0,'Open','{"card":"blue cat 5"}',1.79819681320822882656e+09);
INSERT INTO "moves" VALUES(7,0,'GoTo','{"step":1}',1.79819681325617790226e+09);
CREATE TABLE places (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  is_taken_over INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (work_id, seat)
) WITHOUT ROWID;
INSERT INTO "places" VALUES(6,0,2,0);
INSERT INTO "places" VALUES(6,1,1,1);
CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('class','1');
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
INSERT INTO "students" VALUES(1,1,'token 1','Sunny Hamster','🐹','A','every',1);
INSERT INTO "students" VALUES(2,1,'token 2','Kind Octopus','🐙','','every',1);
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
INSERT INTO "works" VALUES(1,1,1,'every','lesson','4fbd2edc44661c151096ceae5a00933e','{}',1.79819681240775179858e+09,NULL);
INSERT INTO "works" VALUES(2,1,1,'game/line','line','dca79bbee06879797c52b35c1c66028b','{"players":["person","cautious"],"keeper":"computer","difficulty":1,"close_calls":false,"rings":[],"coop":false,"seed":"0ff7d7db49b0e27cae7b017902b3fcc84afcaa46c04b4be8e1f5fdfdcb5b41a2","deal":{"secrets":["color = pink"],"hands":[["pink goat 3","green cat 1","green goat 1","pink cat 1","pink cat 3","green goat 2","green cat 2"],["blue goat 2","pink cat 5","blue goat 5","pink cat 2","blue cat 3","blue cat 5","green cat 3"]],"pile":["pink goat 1","pink goat 2","blue goat 1","green cat 5","blue cat 2","blue goat 3","green goat 5","pink goat 5","blue cat 1","green goat 3"],"keeper_hand":[]}}',1.79819681274648237225e+09,NULL);
INSERT INTO "works" VALUES(3,1,1,'game/rings','rings','2b5fa9ebaf88263b62b1ba08362d60aa','{"players":["person"],"keeper":"computer","difficulty":1,"close_calls":false,"rings":["a","b"],"coop":false,"seed":"1ca06f586ba43fd749f6968b9ac8faf524a98df2cae717c43c3b582a874447a1","deal":{"secrets":["number is odd","character = cat"],"hands":[["pink goat 5","pink cat 1","pink cat 2","pink cat 3","green cat 2"]],"pile":["blue cat 5","blue cat 2","green goat 1","pink cat 5","pink goat 2","pink goat 1","green goat 2","blue cat 1","blue goat 1"],"keeper_hand":["green cat 3","blue goat 3","green goat 5","blue cat 3","pink goat 3","green cat 5","blue goat 2","green cat 1","green goat 3","blue goat 5"]}}',1.79819681284782910348e+09,NULL);
INSERT INTO "works" VALUES(4,1,1,'tool/explorer','explorer','dca79bbee06879797c52b35c1c66028b','{}',1.79819681294114279749e+09,NULL);
INSERT INTO "works" VALUES(5,1,2,'game/line','line companion','dca79bbee06879797c52b35c1c66028b','{"players":["person"],"keeper":"table","difficulty":1,"close_calls":false,"rings":[],"coop":false,"seed":"5be4363ebe1cb64d1a625ebb279bc5462d5d5749b24d1c7ba6869743a98e1e8f","deal":null}',1.79819681309223890304e+09,NULL);
INSERT INTO "works" VALUES(6,1,NULL,'game/table','line','dca79bbee06879797c52b35c1c66028b','{"players":["person","person"],"keeper":"computer","difficulty":1,"close_calls":false,"rings":[],"coop":false,"seed":"ae7434e664899c7fd3337c2fea3dad81d48a703ab44df101bb984b487cdb942a","deal":{"secrets":["color = blue"],"hands":[["green cat 3","blue goat 3","blue goat 2","pink cat 1","blue cat 1","blue goat 5","pink goat 3"],["green cat 5","green cat 2","pink cat 3","pink cat 5","blue cat 3","blue goat 1","blue cat 2"]],"pile":["green goat 3","green cat 1","green goat 2","blue cat 5","green goat 5","pink goat 2","pink cat 2","pink goat 5","pink goat 1","green goat 1"],"keeper_hand":[]}}',1.7981968132080607414e+09,NULL);
INSERT INTO "works" VALUES(7,1,2,'every','lesson','4fbd2edc44661c151096ceae5a00933e','{}',1.79819681325456261636e+09,NULL);
CREATE INDEX works_of_a_student ON works (student_id, activity);
CREATE INDEX works_of_a_class ON works (class_id);
CREATE INDEX places_of_a_student ON places (student_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',2);
INSERT INTO "sqlite_sequence" VALUES('works',7);
COMMIT;
