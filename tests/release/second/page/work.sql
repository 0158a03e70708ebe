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
INSERT INTO "classes" VALUES(1,'NXVHJZ','',1.79858714513866615298e+09,'{"hidden":["game/line","game/rings","tool/practice","tool/explorer"]}');
CREATE TABLE materials (
  digest TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
INSERT INTO "materials" VALUES('9abfdf56df5b5deb12ddf8eede98e616','{"format":1,"noun":"monster","look":{"evident":true},"columns":{"eyes":{"one":"eye"},"horns":{"yes":"has horns","no":"has no horns"},"spots":{"yes":"has spots","no":"has no spots"},"fangs":{"yes":"has fangs","no":"has no fangs"}},"rules":[{"rule":"eyes = 1","title":"One eye","family":"eyes","difficulty":1},{"rule":"eyes = 2","title":"Two eyes","family":"eyes","difficulty":1},{"rule":"eyes = 3","title":"Three eyes","family":"eyes","difficulty":1},{"rule":"horns","title":"Horns","family":"looks","difficulty":1},{"rule":"spots","title":"Spots","family":"looks","difficulty":1},{"rule":"fangs","title":"Fangs","family":"looks","difficulty":1},{"rule":"not horns","title":"No horns","family":"looks","difficulty":2},{"rule":"not spots","title":"No spots","family":"looks","difficulty":2},{"rule":"not fangs","title":"No fangs","family":"looks","difficulty":2},{"rule":"eyes > 1","title":"More than one eye","family":"eyes","difficulty":2},{"rule":"eyes != 2","title":"An odd number of eyes","family":"eyes","difficulty":2},{"rule":"horns and fangs","title":"Horns and fangs","family":"mixed","difficulty":2},{"rule":"spots and horns","title":"Spots and horns","family":"mixed","difficulty":2},{"rule":"spots or eyes = 1","title":"Spots, or one eye","family":"mixed","difficulty":3},{"rule":"fangs or horns","title":"Fangs, or horns","family":"mixed","difficulty":3},{"rule":"if fangs then not spots else spots","title":"Fangs or spots, not both","family":"mixed","difficulty":3}],"name":"monsters","header":["picture","eyes","horns","spots","fangs"],"kinds":["text","number","yes/no","yes/no","yes/no"],"cards":[["Bix","👾👁👁👁🦷","3","no","no","yes"],["Momo","👾👁👁🟣","2","no","yes","no"],["Zug","👾👁👁🤘🟣","2","yes","yes","no"],["Pip","👾👁👁👁🟣","3","no","yes","no"],["Lulu","👾👁👁👁🤘🦷","3","yes","no","yes"],["Grub","👾👁👁🤘🦷","2","yes","no","yes"],["Nox","👾👁🟣🦷","1","no","yes","yes"],["Tiki","👾👁👁🟣🦷","2","no","yes","yes"],["Oona","👾👁🦷","1","no","no","yes"],["Fizz","👾👁🤘","1","yes","no","no"],["Rollo","👾👁👁👁","3","no","no","no"],["Dot","👾👁🟣","1","no","yes","no"],["Yip","👾👁👁","2","no","no","no"],["Kiki","👾👁🤘🦷","1","yes","no","yes"],["Bop","👾👁👁👁🤘🟣","3","yes","yes","no"],["Snix","👾👁🤘🟣","1","yes","yes","no"],["Wug","👾👁","1","no","no","no"],["Gigi","👾👁👁🦷","2","no","no","yes"],["Ziggy","👾👁🤘🟣🦷","1","yes","yes","yes"],["Mub","👾👁👁👁🤘🟣🦷","3","yes","yes","yes"],["Juno","👾👁👁👁🟣🦷","3","no","yes","yes"],["Teek","👾👁👁🤘","2","yes","no","no"],["Vix","👾👁👁🤘🟣🦷","2","yes","yes","yes"],["Hoop","👾👁👁👁🤘","3","yes","no","no"]]}');
INSERT INTO "materials" VALUES('30f5dc6d8c7f51a0af24c8b4dfba0a90','{"format":1,"title":"Every","deck":{"look":{"caption":"{color} {character}","color":"color","count":"number"},"columns":{"color":{"style":"adjective"},"character":{"style":"noun","groups":{"an animal":["cat","goat"],"food":["taco","pizza"]},"pictures":{"taco":"🌮","cat":"🐈","goat":"🐐","pizza":"🍕"}}},"rules":[{"rule":"color = pink","title":"Pink","family":"color","difficulty":1},{"rule":"color = blue","title":"Blue","family":"color","difficulty":1},{"rule":"color = green","title":"Green","family":"color","difficulty":1},{"rule":"character = taco","title":"Tacos","family":"character","difficulty":1},{"rule":"character = cat","title":"Cats","family":"character","difficulty":1},{"rule":"character = goat","title":"Goats","family":"character","difficulty":1},{"rule":"character = pizza","title":"Pizzas","family":"character","difficulty":1},{"rule":"character in (cat, goat)","title":"Animals","family":"character","difficulty":1},{"rule":"character in (taco, pizza)","title":"Food","family":"character","difficulty":1},{"rule":"number is odd","title":"Odd number","family":"number","difficulty":1},{"rule":"number is even","title":"Even number","family":"number","difficulty":1},{"rule":"number >= 3","title":"3 or more","family":"number","difficulty":1},{"rule":"number <= 3","title":"3 or less","family":"number","difficulty":1},{"rule":"color != pink","title":"Not pink","family":"color","difficulty":2},{"rule":"color != blue","title":"Not blue","family":"color","difficulty":2},{"rule":"color != green","title":"Not green","family":"color","difficulty":2},{"rule":"character != taco","title":"No tacos","family":"character","difficulty":2},{"rule":"character != cat","title":"No cats","family":"character","difficulty":2},{"rule":"character != goat","title":"No goats","family":"character","difficulty":2},{"rule":"character != pizza","title":"No pizzas","family":"character","difficulty":2},{"rule":"character in (cat, pizza)","title":"Cats or pizzas","family":"character","difficulty":2},{"rule":"character in (taco, goat)","title":"Tacos or goats","family":"character","difficulty":2},{"rule":"number >= 4","title":"4 or more","family":"number","difficulty":2},{"rule":"number >= 5","title":"5 or more","family":"number","difficulty":2},{"rule":"number <= 2","title":"2 or less","family":"number","difficulty":2},{"rule":"number <= 4","title":"4 or less","family":"number","difficulty":2},{"rule":"color = previous.color","title":"Same color as before","family":"order","difficulty":2},{"rule":"character = previous.character","title":"Same character as before","family":"order","difficulty":2},{"rule":"number in (3, 4)","title":"3 or 4","family":"number","difficulty":3},{"rule":"number in (1, 6)","title":"1 or 6","family":"number","difficulty":3},{"rule":"number mod 3 = 0","title":"Multiple of 3","family":"number","difficulty":3},{"rule":"number is prime","title":"Prime number","family":"number","difficulty":3},{"rule":"color = pink and character in (cat, goat)","title":"Pink animals","family":"mixed","difficulty":3},{"rule":"color = blue and character in (taco, pizza)","title":"Blue food","family":"mixed","difficulty":3},{"rule":"color = green and number is odd","title":"Green and odd","family":"mixed","difficulty":3},{"rule":"character in (cat, goat) and number is even","title":"Even animals","family":"mixed","difficulty":3},{"rule":"color = pink or character = cat","title":"Pink, or a cat","family":"mixed","difficulty":3},{"rule":"color = blue or number is odd","title":"Blue, or odd","family":"mixed","difficulty":3},{"rule":"color != previous.color","title":"New color each time","family":"order","difficulty":3},{"rule":"character != previous.character","title":"New character each time","family":"order","difficulty":3},{"rule":"color = green or character in (taco, pizza)","title":"Green, or food","family":"mixed","difficulty":4},{"rule":"if color = pink then number is odd else number is even","title":"Pink is odd, others even","family":"mixed","difficulty":4},{"rule":"if character in (cat, goat) then number >= 4 else number <= 3","title":"Animals high, food low","family":"mixed","difficulty":4},{"rule":"number = previous.number","title":"Same number as before","family":"order","difficulty":4},{"rule":"if previous.character in (cat, goat) then character in (taco, pizza) else character in (cat, goat)","title":"Animals and food take turns","family":"order","difficulty":4},{"rule":"if previous.number is odd then number is even else number is odd","title":"Odd and even take turns","family":"order","difficulty":4},{"rule":"abs(number - previous.number) <= 1","title":"Within 1 of the last number","family":"order","difficulty":4},{"rule":"abs(number - previous.number) >= 2","title":"Jump by 2 or more","family":"order","difficulty":4},{"rule":"color = previous.color or number = previous.number","title":"Match color or number","family":"order","difficulty":4},{"rule":"color = previous.color or character = previous.character","title":"Match color or character","family":"order","difficulty":4},{"rule":"color != previous.color and character != previous.character","title":"New color and character","family":"order","difficulty":4},{"rule":"number != previous.number","title":"New number each time","family":"order","difficulty":5},{"rule":"if previous.color = pink then color = blue else if previous.color = blue then color = green else color = pink","title":"Pink, blue, green, repeat","family":"order","difficulty":5},{"rule":"number + previous.number >= 7","title":"Neighbors add to 7 or more","family":"order","difficulty":5},{"rule":"if previous.color = pink then number >= 4 else number <= 3","title":"High after pink, low after the rest","family":"order","difficulty":5},{"rule":"if previous.number is odd then character in (cat, goat) else character in (taco, pizza)","title":"Animal after odd, food after even","family":"order","difficulty":5},{"rule":"color != previous.color and character != previous.character and number != previous.number","title":"Nothing in common","family":"order","difficulty":5},{"rule":"if previous.number = 6 then number = 1 else number = previous.number + 1","title":"Count up, then start over","family":"order","difficulty":5},{"rule":"if previous.number >= 5 then number <= 2 else number > previous.number","title":"Climb to 5 or 6, then drop","family":"order","difficulty":5},{"rule":"if color = blue then not character in (cat, goat) else character in (cat, goat)","title":"Blue or animal, not both","family":"mixed","difficulty":5}],"name":"characters","header":["character","color","number"],"kinds":["text","text","number"],"cards":[["pink taco 1","taco","pink","1"],["pink taco 2","taco","pink","2"],["pink taco 3","taco","pink","3"],["pink taco 4","taco","pink","4"],["pink taco 5","taco","pink","5"],["pink taco 6","taco","pink","6"],["blue taco 1","taco","blue","1"],["blue taco 2","taco","blue","2"],["blue taco 3","taco","blue","3"],["blue taco 4","taco","blue","4"],["blue taco 5","taco","blue","5"],["blue taco 6","taco","blue","6"],["green taco 1","taco","green","1"],["green taco 2","taco","green","2"],["green taco 3","taco","green","3"],["green taco 4","taco","green","4"],["green taco 5","taco","green","5"],["green taco 6","taco","green","6"],["pink cat 1","cat","pink","1"],["pink cat 2","cat","pink","2"],["pink cat 3","cat","pink","3"],["pink cat 4","cat","pink","4"],["pink cat 5","cat","pink","5"],["pink cat 6","cat","pink","6"],["blue cat 1","cat","blue","1"],["blue cat 2","cat","blue","2"],["blue cat 3","cat","blue","3"],["blue cat 4","cat","blue","4"],["blue cat 5","cat","blue","5"],["blue cat 6","cat","blue","6"],["green cat 1","cat","green","1"],["green cat 2","cat","green","2"],["green cat 3","cat","green","3"],["green cat 4","cat","green","4"],["green cat 5","cat","green","5"],["green cat 6","cat","green","6"],["pink goat 1","goat","pink","1"],["pink goat 2","goat","pink","2"],["pink goat 3","goat","pink","3"],["pink goat 4","goat","pink","4"],["pink goat 5","goat","pink","5"],["pink goat 6","goat","pink","6"],["blue goat 1","goat","blue","1"],["blue goat 2","goat","blue","2"],["blue goat 3","goat","blue","3"],["blue goat 4","goat","blue","4"],["blue goat 5","goat","blue","5"],["blue goat 6","goat","blue","6"],["green goat 1","goat","green","1"],["green goat 2","goat","green","2"],["green goat 3","goat","green","3"],["green goat 4","goat","green","4"],["green goat 5","goat","green","5"],["green goat 6","goat","green","6"],["pink pizza 1","pizza","pink","1"],["pink pizza 2","pizza","pink","2"],["pink pizza 3","pizza","pink","3"],["pink pizza 4","pizza","pink","4"],["pink pizza 5","pizza","pink","5"],["pink pizza 6","pizza","pink","6"],["blue pizza 1","pizza","blue","1"],["blue pizza 2","pizza","blue","2"],["blue pizza 3","pizza","blue","3"],["blue pizza 4","pizza","blue","4"],["blue pizza 5","pizza","blue","5"],["blue pizza 6","pizza","blue","6"],["green pizza 1","pizza","green","1"],["green pizza 2","pizza","green","2"],["green pizza 3","pizza","green","3"],["green pizza 4","pizza","green","4"],["green pizza 5","pizza","green","5"],["green pizza 6","pizza","green","6"]]},"secret":"character = cat","steps":[{"kind":"tell","text":"Hello"},{"kind":"cross-out","card":"pink cat 3"},{"kind":"predict","card":"pink goat 2"},{"kind":"choose-test","cards":["pink cat 5","green cat 2"]},{"kind":"investigate"},{"kind":"state-rule"},{"kind":"explain","starter":"I know because…","sample":"Only cats fit.","prompt":"Why?"}],"rules":["color = pink","character = cat","number is odd","color = blue"]}');
CREATE TABLE moves (
  work_id INTEGER NOT NULL REFERENCES works ON DELETE CASCADE,
  number INTEGER NOT NULL,
  name TEXT NOT NULL,
  json TEXT NOT NULL,
  made REAL NOT NULL,
  PRIMARY KEY (work_id, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'Ask','{"rule":"horns"}',1.79858714521547341349e+09);
INSERT INTO "moves" VALUES(2,0,'Next','{}',1.79858714526610040666e+09);
INSERT INTO "moves" VALUES(2,1,'Answer','{"choices":["color = pink"]}',1.79858714528466296193e+09);
INSERT INTO "moves" VALUES(2,2,'Next','{}',1.79858714529603052134e+09);
INSERT INTO "moves" VALUES(2,3,'Answer','{"choices":["can''t tell"]}',1.79858714531689310072e+09);
INSERT INTO "moves" VALUES(2,4,'Next','{}',1.79858714532872986796e+09);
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
INSERT INTO "students" VALUES(1,1,'cb90df9abfa33502d56f711568cfd9c4','Cozy Unicorn','🦄','Di','every',0);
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
INSERT INTO "works" VALUES(1,1,1,'game/who','who','9abfdf56df5b5deb12ddf8eede98e616','{"cards":["Bix","Hoop","Wug","Rollo","Teek","Mub","Tiki","Juno","Yip","Pip","Kiki","Grub","Lulu","Momo","Nox","Dot","Gigi","Snix","Fizz","Ziggy","Zug","Oona","Bop","Vix"],"secret":"Grub"}',1.79858714518716502183e+09,NULL);
INSERT INTO "works" VALUES(2,1,1,'every','lesson','30f5dc6d8c7f51a0af24c8b4dfba0a90','{}',1.79858714525689911837e+09,NULL);
CREATE INDEX works_of_a_student ON works (student_id, activity);
CREATE INDEX works_of_a_class ON works (class_id);
CREATE INDEX places_of_a_student ON places (student_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',1);
INSERT INTO "sqlite_sequence" VALUES('works',2);
COMMIT;
