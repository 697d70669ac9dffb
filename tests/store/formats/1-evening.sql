BEGIN TRANSACTION;
CREATE TABLE dailies (
    day TEXT PRIMARY KEY,
    secret TEXT NOT NULL,
    expert_margin REAL
) WITHOUT ROWID;
INSERT INTO "dailies" VALUES('2026-01-01','d4f74006395e7b114f4b01557ef382072429fb2f6a2c911e9c1fb4972b7c6d2f',1.46666666666666642981e+01);
CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (guild_id, day, player_id)
) WITHOUT ROWID;
INSERT INTO "daily_entries" VALUES(1456074443980800056,'2026-01-01',3);
INSERT INTO "daily_entries" VALUES(1456074443980800056,'2026-01-01',6);
CREATE TABLE daily_tries (
    player_id INTEGER NOT NULL REFERENCES players,
    day TEXT NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
    margin REAL,  -- NULL unless finished
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;
INSERT INTO "daily_tries" VALUES(3,'2026-01-01',4,-4.93333333333333357018e+01);
INSERT INTO "daily_tries" VALUES(6,'2026-01-01',5,NULL);
CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,1767225600.18,'deal','{"hands":[598138934861828,432108153640227,1146673057251352,2326679481617088]}');
INSERT INTO "events" VALUES(1,1,1767225600.18,'move','{"seat":0,"cards":[45,49,28],"by":"ai"}');
INSERT INTO "events" VALUES(1,2,1767225600.18,'move','{"seat":2,"cards":[14,4,3],"by":"ai"}');
INSERT INTO "events" VALUES(1,3,1767225600.18,'move','{"seat":3,"cards":[51,46,11],"by":"ai"}');
INSERT INTO "events" VALUES(1,4,1767225600.42,'move','{"seat":1,"cards":[47,48,26],"by":"human"}');
INSERT INTO "events" VALUES(1,5,1767225600.42,'move','{"seat":1,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(1,6,1767225600.42,'move','{"seat":2,"cards":[11],"by":"ai"}');
INSERT INTO "events" VALUES(1,7,1767225600.42,'move','{"seat":3,"cards":[6],"by":"ai"}');
INSERT INTO "events" VALUES(1,8,1767225600.42,'move','{"seat":0,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(1,9,1767225600.42,'move','{"seat":2,"cards":[37],"by":"ai"}');
INSERT INTO "events" VALUES(1,10,1767225600.42,'move','{"seat":3,"cards":[36],"by":"ai"}');
INSERT INTO "events" VALUES(1,11,1767225600.42,'move','{"seat":0,"cards":[32],"by":"ai"}');
INSERT INTO "events" VALUES(1,12,1767225600.48,'move','{"seat":1,"cards":[15],"by":"human"}');
INSERT INTO "events" VALUES(1,13,1767225600.48,'move','{"seat":2,"cards":[22],"by":"ai"}');
INSERT INTO "events" VALUES(1,14,1767225600.48,'move','{"seat":3,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(1,15,1767225600.48,'move','{"seat":0,"cards":[20],"by":"ai"}');
INSERT INTO "events" VALUES(1,16,1767225600.54,'ask-to-stop','{"seat":1}');
INSERT INTO "events" VALUES(1,17,1767225600.54,'end','{"ending":"stopped"}');
INSERT INTO "events" VALUES(2,0,1767225600.72,'deal','{"hands":[2577289686684037,1127148022727192,88030221478946,711131696480320]}');
INSERT INTO "events" VALUES(2,1,1767225600.72,'move','{"seat":0,"cards":[51,48,12],"by":"ai"}');
INSERT INTO "events" VALUES(2,2,1767225600.72,'move','{"seat":2,"cards":[36,44,46],"by":"ai"}');
INSERT INTO "events" VALUES(2,3,1767225600.96,'move','{"seat":1,"cards":[27,40,31],"by":"human"}');
INSERT INTO "events" VALUES(2,4,1767225601.2,'move','{"seat":3,"cards":[49,19,39],"by":"human"}');
INSERT INTO "events" VALUES(2,5,1767225601.2,'move','{"seat":0,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(2,6,1767225601.26,'move','{"seat":1,"cards":[4],"by":"human"}');
INSERT INTO "events" VALUES(2,7,1767225601.26,'move','{"seat":2,"cards":[10],"by":"ai"}');
INSERT INTO "events" VALUES(2,8,1767225601.32,'move','{"seat":3,"cards":[6],"by":"human"}');
INSERT INTO "events" VALUES(2,9,1767225601.32,'move','{"seat":2,"cards":[31],"by":"ai"}');
INSERT INTO "events" VALUES(2,10,1767225601.38,'move','{"seat":3,"cards":[30],"by":"human"}');
INSERT INTO "events" VALUES(2,11,1767225601.38,'move','{"seat":0,"cards":[35],"by":"ai"}');
INSERT INTO "events" VALUES(2,12,1767225601.44,'move','{"seat":1,"cards":[33],"by":"human"}');
INSERT INTO "events" VALUES(2,13,1767225601.44,'move','{"seat":0,"cards":[2],"by":"ai"}');
INSERT INTO "events" VALUES(2,14,1767225601.5,'move','{"seat":1,"cards":[9],"by":"human"}');
INSERT INTO "events" VALUES(2,15,1767225601.5,'move','{"seat":2,"cards":[5],"by":"ai"}');
INSERT INTO "events" VALUES(2,16,1767225601.56,'move','{"seat":3,"cards":[46],"by":"human"}');
INSERT INTO "events" VALUES(2,17,1767225601.62,'move','{"seat":1,"cards":[50],"by":"human"}');
INSERT INTO "events" VALUES(2,18,1767225601.62,'move','{"seat":2,"cards":[40],"by":"ai"}');
INSERT INTO "events" VALUES(2,19,1767225601.68,'move','{"seat":3,"cards":[42],"by":"human"}');
INSERT INTO "events" VALUES(2,20,1767225601.68,'move','{"seat":0,"cards":[45],"by":"ai"}');
INSERT INTO "events" VALUES(2,21,1767225601.74,'move','{"seat":1,"cards":[51],"by":"human"}');
INSERT INTO "events" VALUES(2,22,1767225601.74,'move','{"seat":2,"cards":[27],"by":"ai"}');
INSERT INTO "events" VALUES(2,23,1767225601.8,'move','{"seat":3,"cards":[44],"by":"human"}');
INSERT INTO "events" VALUES(2,24,1767225601.8,'move','{"seat":0,"cards":[39],"by":"ai"}');
INSERT INTO "events" VALUES(2,25,1767225601.86,'move','{"seat":1,"cards":[48],"by":"human"}');
INSERT INTO "events" VALUES(2,26,1767225601.86,'move','{"seat":2,"cards":[13],"by":"ai"}');
INSERT INTO "events" VALUES(2,27,1767225601.92,'move','{"seat":3,"cards":[47],"by":"human"}');
INSERT INTO "events" VALUES(2,28,1767225601.92,'move','{"seat":0,"cards":[49],"by":"ai"}');
INSERT INTO "events" VALUES(2,29,1767225601.92,'move','{"seat":0,"cards":[8],"by":"ai"}');
INSERT INTO "events" VALUES(2,30,1767225601.98,'move','{"seat":1,"cards":[12],"by":"human"}');
INSERT INTO "events" VALUES(2,31,1767225601.98,'move','{"seat":2,"cards":[11],"by":"ai"}');
INSERT INTO "events" VALUES(2,32,1767225602.04,'move','{"seat":3,"cards":[32],"by":"human"}');
INSERT INTO "events" VALUES(2,33,1767225602.1,'move','{"seat":1,"cards":[3],"by":"human"}');
INSERT INTO "events" VALUES(2,34,1767225602.1,'move','{"seat":2,"cards":[1],"by":"ai"}');
INSERT INTO "events" VALUES(2,35,1767225602.16,'move','{"seat":3,"cards":[38],"by":"human"}');
INSERT INTO "events" VALUES(2,36,1767225602.16,'move','{"seat":0,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(2,37,1767225602.16,'move','{"seat":0,"cards":[26],"by":"ai"}');
INSERT INTO "events" VALUES(2,38,1767225602.22,'move','{"seat":1,"cards":[37],"by":"human"}');
INSERT INTO "events" VALUES(2,39,1767225602.22,'move','{"seat":2,"cards":[29],"by":"ai"}');
INSERT INTO "events" VALUES(2,40,1767225602.28,'move','{"seat":3,"cards":[36],"by":"human"}');
INSERT INTO "events" VALUES(2,41,1767225602.34,'move','{"seat":1,"cards":[16],"by":"human"}');
INSERT INTO "events" VALUES(2,42,1767225602.34,'move','{"seat":2,"cards":[15],"by":"ai"}');
INSERT INTO "events" VALUES(2,43,1767225602.4,'move','{"seat":3,"cards":[14],"by":"human"}');
INSERT INTO "events" VALUES(2,44,1767225602.4,'move','{"seat":0,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(2,45,1767225602.4,'move','{"seat":0,"cards":[43],"by":"ai"}');
INSERT INTO "events" VALUES(2,46,1767225602.46,'move','{"seat":1,"cards":[28],"by":"human"}');
INSERT INTO "events" VALUES(2,47,1767225602.46,'move','{"seat":2,"cards":[18],"by":"ai"}');
INSERT INTO "events" VALUES(2,48,1767225602.52,'move','{"seat":3,"cards":[41],"by":"human"}');
INSERT INTO "events" VALUES(2,49,1767225602.52,'move','{"seat":0,"cards":[19],"by":"ai"}');
INSERT INTO "events" VALUES(2,50,1767225602.58,'move','{"seat":1,"cards":[23],"by":"human"}');
INSERT INTO "events" VALUES(2,51,1767225602.58,'move','{"seat":2,"cards":[20],"by":"ai"}');
INSERT INTO "events" VALUES(2,52,1767225602.64,'move','{"seat":3,"cards":[21],"by":"human"}');
INSERT INTO "events" VALUES(2,53,1767225602.64,'move','{"seat":1,"cards":[24],"by":"nobody"}');
INSERT INTO "events" VALUES(2,54,1767225602.64,'move','{"seat":2,"cards":[25],"by":"nobody"}');
INSERT INTO "events" VALUES(2,55,1767225602.64,'move','{"seat":3,"cards":[34],"by":"nobody"}');
INSERT INTO "events" VALUES(2,56,1767225602.64,'move','{"seat":0,"cards":[22],"by":"nobody"}');
INSERT INTO "events" VALUES(2,57,1767225602.64,'end','{"ending":"finished"}');
INSERT INTO "events" VALUES(3,0,1767225602.82,'deal','{"hands":[357410032403140,3008556012412929,2373330177064,1135260252377362]}');
INSERT INTO "events" VALUES(3,1,1767225602.82,'move','{"seat":1,"cards":[0,51,49],"by":"ai"}');
INSERT INTO "events" VALUES(3,2,1767225602.82,'move','{"seat":3,"cards":[17,20,50],"by":"ai"}');
INSERT INTO "events" VALUES(3,3,1767225662.82,'move','{"seat":0,"cards":[7,6,36],"by":"stand-in"}');
INSERT INTO "events" VALUES(3,4,1767225662.82,'move','{"seat":2,"cards":[10,24,23],"by":"stand-in"}');
INSERT INTO "events" VALUES(3,5,1767225662.82,'move','{"seat":2,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(3,6,1767225662.82,'move','{"seat":3,"cards":[1],"by":"ai"}');
INSERT INTO "events" VALUES(3,7,1767225722.82,'move','{"seat":0,"cards":[9],"by":"stand-in"}');
INSERT INTO "events" VALUES(3,8,1767225722.82,'move','{"seat":1,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(3,9,1767225722.82,'move','{"seat":0,"cards":[2],"by":"stand-in"}');
INSERT INTO "events" VALUES(3,10,1767225722.82,'move','{"seat":1,"cards":[47],"by":"ai"}');
INSERT INTO "events" VALUES(3,11,1767225782.82,'move','{"seat":2,"cards":[6],"by":"stand-in"}');
INSERT INTO "events" VALUES(3,12,1767226202.88,'return','{"seat":2}');
INSERT INTO "events" VALUES(3,13,1767226202.88,'move','{"seat":3,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(3,14,1767226202.94,'return','{"seat":0}');
INSERT INTO "events" VALUES(4,0,1767226203.0,'deal','{"hands":[22027832181768,1592372680983124,635543765452835,2253655348752768]}');
INSERT INTO "events" VALUES(4,1,1767226203.0,'move','{"seat":0,"cards":[10,44,3],"by":"ai"}');
INSERT INTO "events" VALUES(4,2,1767226203.0,'move','{"seat":1,"cards":[50,48,47],"by":"ai"}');
INSERT INTO "events" VALUES(4,3,1767226203.0,'move','{"seat":3,"cards":[36,37,8],"by":"ai"}');
INSERT INTO "events" VALUES(4,4,1767226203.24,'move','{"seat":2,"cards":[41,46,33],"by":"human"}');
INSERT INTO "events" VALUES(4,5,1767226203.24,'move','{"seat":2,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(4,6,1767226203.24,'move','{"seat":3,"cards":[12],"by":"ai"}');
INSERT INTO "events" VALUES(4,7,1767226203.24,'move','{"seat":0,"cards":[8],"by":"ai"}');
INSERT INTO "events" VALUES(4,8,1767226203.24,'move','{"seat":1,"cards":[9],"by":"ai"}');
INSERT INTO "events" VALUES(4,9,1767226203.24,'move','{"seat":3,"cards":[33],"by":"ai"}');
INSERT INTO "events" VALUES(4,10,1767226203.24,'move','{"seat":0,"cards":[31],"by":"ai"}');
INSERT INTO "events" VALUES(4,11,1767226203.24,'move','{"seat":1,"cards":[32],"by":"ai"}');
INSERT INTO "events" VALUES(4,12,1767226203.3,'move','{"seat":2,"cards":[34],"by":"human"}');
INSERT INTO "events" VALUES(4,13,1767226203.36,'move','{"seat":2,"cards":[5],"by":"human"}');
INSERT INTO "events" VALUES(4,14,1767226203.36,'move','{"seat":3,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(4,15,1767226203.36,'move','{"seat":0,"cards":[36],"by":"ai"}');
INSERT INTO "events" VALUES(4,16,1767226203.36,'move','{"seat":1,"cards":[6],"by":"ai"}');
INSERT INTO "events" VALUES(4,17,1767226203.36,'move','{"seat":3,"cards":[26],"by":"ai"}');
INSERT INTO "events" VALUES(4,18,1767226203.36,'move','{"seat":0,"cards":[30],"by":"ai"}');
INSERT INTO "events" VALUES(4,19,1767226203.36,'move','{"seat":1,"cards":[29],"by":"ai"}');
INSERT INTO "events" VALUES(4,20,1767226203.42,'move','{"seat":2,"cards":[28],"by":"human"}');
INSERT INTO "events" VALUES(4,21,1767226203.42,'move','{"seat":0,"cards":[42],"by":"ai"}');
INSERT INTO "events" VALUES(4,22,1767226203.42,'move','{"seat":1,"cards":[44],"by":"ai"}');
INSERT INTO "events" VALUES(4,23,1767226203.48,'move','{"seat":2,"cards":[50],"by":"human"}');
INSERT INTO "events" VALUES(4,24,1767226203.48,'move','{"seat":3,"cards":[46],"by":"ai"}');
INSERT INTO "events" VALUES(4,25,1767226203.54,'move','{"seat":2,"cards":[47],"by":"human"}');
INSERT INTO "events" VALUES(4,26,1767226203.54,'move','{"seat":3,"cards":[40],"by":"ai"}');
INSERT INTO "events" VALUES(4,27,1767226203.54,'move','{"seat":0,"cards":[37],"by":"ai"}');
INSERT INTO "events" VALUES(4,28,1767226203.54,'move','{"seat":1,"cards":[45],"by":"ai"}');
INSERT INTO "events" VALUES(4,29,1767226203.6,'move','{"seat":2,"cards":[48],"by":"human"}');
INSERT INTO "events" VALUES(4,30,1767226203.6,'move','{"seat":3,"cards":[41],"by":"ai"}');
INSERT INTO "events" VALUES(4,31,1767226203.6,'move','{"seat":0,"cards":[35],"by":"ai"}');
INSERT INTO "events" VALUES(4,32,1767226203.6,'move','{"seat":1,"cards":[43],"by":"ai"}');
INSERT INTO "events" VALUES(4,33,1767226203.66,'move','{"seat":2,"cards":[49],"by":"human"}');
INSERT INTO "events" VALUES(4,34,1767226203.66,'move','{"seat":3,"cards":[39],"by":"ai"}');
INSERT INTO "events" VALUES(4,35,1767226203.66,'move','{"seat":0,"cards":[20],"by":"ai"}');
INSERT INTO "events" VALUES(4,36,1767226203.66,'move','{"seat":1,"cards":[3],"by":"ai"}');
INSERT INTO "events" VALUES(4,37,1767226203.72,'move','{"seat":2,"cards":[21],"by":"human"}');
INSERT INTO "events" VALUES(4,38,1767226203.72,'move','{"seat":3,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(4,39,1767226203.72,'move','{"seat":0,"cards":[19],"by":"ai"}');
INSERT INTO "events" VALUES(4,40,1767226203.72,'move','{"seat":1,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(4,41,1767226203.78,'move','{"seat":2,"cards":[1],"by":"human"}');
INSERT INTO "events" VALUES(4,42,1767226203.78,'move','{"seat":3,"cards":[51],"by":"ai"}');
INSERT INTO "events" VALUES(4,43,1767226203.78,'move','{"seat":0,"cards":[18],"by":"ai"}');
INSERT INTO "events" VALUES(4,44,1767226203.78,'move','{"seat":1,"cards":[10],"by":"ai"}');
INSERT INTO "events" VALUES(4,45,1767226203.78,'move','{"seat":1,"cards":[2],"by":"nobody"}');
INSERT INTO "events" VALUES(4,46,1767226203.78,'move','{"seat":2,"cards":[11],"by":"nobody"}');
INSERT INTO "events" VALUES(4,47,1767226203.78,'move','{"seat":3,"cards":[13],"by":"nobody"}');
INSERT INTO "events" VALUES(4,48,1767226203.78,'move','{"seat":0,"cards":[14],"by":"nobody"}');
INSERT INTO "events" VALUES(4,49,1767226203.78,'move','{"seat":2,"cards":[16],"by":"nobody"}');
INSERT INTO "events" VALUES(4,50,1767226203.78,'move','{"seat":3,"cards":[23],"by":"nobody"}');
INSERT INTO "events" VALUES(4,51,1767226203.78,'move','{"seat":0,"cards":[15],"by":"nobody"}');
INSERT INTO "events" VALUES(4,52,1767226203.78,'move','{"seat":1,"cards":[27],"by":"nobody"}');
INSERT INTO "events" VALUES(4,53,1767226203.78,'move','{"seat":3,"cards":[25],"by":"nobody"}');
INSERT INTO "events" VALUES(4,54,1767226203.78,'move','{"seat":0,"cards":[24],"by":"nobody"}');
INSERT INTO "events" VALUES(4,55,1767226203.78,'move','{"seat":1,"cards":[38],"by":"nobody"}');
INSERT INTO "events" VALUES(4,56,1767226203.78,'move','{"seat":2,"cards":[22],"by":"nobody"}');
INSERT INTO "events" VALUES(4,57,1767226203.78,'deal','{"hands":[230936373444760,233006213701,2261697784579362,2010732463132672]}');
INSERT INTO "events" VALUES(4,58,1767226203.78,'move','{"seat":0,"cards":[7,47,4],"by":"ai"}');
INSERT INTO "events" VALUES(4,59,1767226203.78,'move','{"seat":1,"cards":[0,9,11],"by":"ai"}');
INSERT INTO "events" VALUES(4,60,1767226203.78,'move','{"seat":3,"cards":[21,20,38],"by":"ai"}');
INSERT INTO "events" VALUES(4,61,1767226204.02,'move','{"seat":2,"cards":[43,17,8],"by":"human"}');
INSERT INTO "events" VALUES(4,62,1767226204.02,'move','{"seat":0,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(4,63,1767226204.02,'move','{"seat":1,"cards":[6],"by":"ai"}');
INSERT INTO "events" VALUES(4,64,1767226204.08,'move','{"seat":2,"cards":[1],"by":"human"}');
INSERT INTO "events" VALUES(4,65,1767226204.08,'move','{"seat":3,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(4,66,1767226204.08,'move','{"seat":3,"cards":[29],"by":"ai"}');
INSERT INTO "events" VALUES(4,67,1767226204.08,'move','{"seat":0,"cards":[35],"by":"ai"}');
INSERT INTO "events" VALUES(4,68,1767226204.08,'move','{"seat":1,"cards":[33],"by":"ai"}');
INSERT INTO "events" VALUES(4,69,1767226204.14,'move','{"seat":2,"cards":[26],"by":"human"}');
INSERT INTO "events" VALUES(4,70,1767226204.14,'move','{"seat":0,"cards":[32],"by":"ai"}');
INSERT INTO "events" VALUES(4,71,1767226204.14,'move','{"seat":1,"cards":[34],"by":"ai"}');
INSERT INTO "events" VALUES(4,72,1767226204.2,'move','{"seat":2,"cards":[31],"by":"human"}');
INSERT INTO "events" VALUES(4,73,1767226204.2,'move','{"seat":3,"cards":[18],"by":"ai"}');
INSERT INTO "events" VALUES(4,74,1767226204.2,'move','{"seat":1,"cards":[8],"by":"ai"}');
INSERT INTO "events" VALUES(4,75,1767226204.26,'move','{"seat":2,"cards":[5],"by":"human"}');
INSERT INTO "events" VALUES(4,76,1767226204.26,'move','{"seat":3,"cards":[12],"by":"ai"}');
INSERT INTO "events" VALUES(4,77,1767226204.26,'move','{"seat":0,"cards":[9],"by":"ai"}');
INSERT INTO "events" VALUES(4,78,1767226204.26,'move','{"seat":3,"cards":[25],"by":"ai"}');
INSERT INTO "events" VALUES(4,79,1767226204.26,'move','{"seat":0,"cards":[23],"by":"ai"}');
INSERT INTO "events" VALUES(4,80,1767226204.26,'move','{"seat":1,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(4,81,1767226204.32,'move','{"seat":2,"cards":[19],"by":"human"}');
INSERT INTO "events" VALUES(4,82,1767226204.32,'move','{"seat":3,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(4,83,1767226204.32,'move','{"seat":0,"cards":[3],"by":"ai"}');
INSERT INTO "events" VALUES(4,84,1767226204.32,'move','{"seat":1,"cards":[2],"by":"ai"}');
INSERT INTO "events" VALUES(4,85,1767226204.38,'move','{"seat":2,"cards":[10],"by":"human"}');
INSERT INTO "events" VALUES(4,86,1767226204.44,'move','{"seat":2,"cards":[24],"by":"human"}');
INSERT INTO "events" VALUES(4,87,1767226204.44,'move','{"seat":3,"cards":[47],"by":"ai"}');
INSERT INTO "events" VALUES(4,88,1767226204.44,'move','{"seat":0,"cards":[16],"by":"ai"}');
INSERT INTO "events" VALUES(4,89,1767226204.44,'move','{"seat":1,"cards":[15],"by":"ai"}');
INSERT INTO "events" VALUES(4,90,1767226204.5,'move','{"seat":2,"cards":[51],"by":"human"}');
INSERT INTO "events" VALUES(4,91,1767226204.5,'move','{"seat":3,"cards":[49],"by":"ai"}');
INSERT INTO "events" VALUES(4,92,1767226204.5,'move','{"seat":0,"cards":[46],"by":"ai"}');
INSERT INTO "events" VALUES(4,93,1767226204.5,'move','{"seat":1,"cards":[43],"by":"ai"}');
INSERT INTO "events" VALUES(4,94,1767226204.56,'move','{"seat":2,"cards":[21],"by":"human"}');
INSERT INTO "events" VALUES(4,95,1767226204.56,'move','{"seat":3,"cards":[48],"by":"ai"}');
INSERT INTO "events" VALUES(4,96,1767226204.56,'move','{"seat":0,"cards":[14],"by":"ai"}');
INSERT INTO "events" VALUES(4,97,1767226204.56,'move','{"seat":1,"cards":[22],"by":"ai"}');
INSERT INTO "events" VALUES(4,98,1767226204.56,'move','{"seat":1,"cards":[13],"by":"ai"}');
INSERT INTO "events" VALUES(4,99,1767226204.62,'move','{"seat":2,"cards":[20],"by":"human"}');
INSERT INTO "events" VALUES(4,100,1767226204.62,'move','{"seat":3,"cards":[45],"by":"ai"}');
INSERT INTO "events" VALUES(4,101,1767226204.62,'move','{"seat":0,"cards":[44],"by":"ai"}');
INSERT INTO "events" VALUES(4,102,1767226204.68,'move','{"seat":2,"cards":[40],"by":"human"}');
INSERT INTO "events" VALUES(4,103,1767226204.68,'move','{"seat":3,"cards":[39],"by":"ai"}');
INSERT INTO "events" VALUES(4,104,1767226204.68,'move','{"seat":0,"cards":[41],"by":"ai"}');
INSERT INTO "events" VALUES(4,105,1767226204.68,'move','{"seat":1,"cards":[36],"by":"ai"}');
INSERT INTO "events" VALUES(4,106,1767226204.68,'move','{"seat":0,"cards":[28],"by":"ai"}');
INSERT INTO "events" VALUES(4,107,1767226204.68,'move','{"seat":1,"cards":[37],"by":"ai"}');
INSERT INTO "events" VALUES(4,108,1767226204.74,'move','{"seat":2,"cards":[38],"by":"human"}');
INSERT INTO "events" VALUES(4,109,1767226204.74,'move','{"seat":3,"cards":[50],"by":"ai"}');
INSERT INTO "events" VALUES(4,110,1767226204.74,'move','{"seat":2,"cards":[27],"by":"nobody"}');
INSERT INTO "events" VALUES(4,111,1767226204.74,'move','{"seat":3,"cards":[42],"by":"nobody"}');
INSERT INTO "events" VALUES(4,112,1767226204.74,'move','{"seat":0,"cards":[11],"by":"nobody"}');
INSERT INTO "events" VALUES(4,113,1767226204.74,'move','{"seat":1,"cards":[30],"by":"nobody"}');
INSERT INTO "events" VALUES(4,114,1767226204.74,'deal','{"hands":[565188705528641,1165482703524004,503164165996544,2269764052321306]}');
INSERT INTO "events" VALUES(4,115,1767226204.74,'move','{"seat":0,"cards":[49,0,11],"by":"ai"}');
INSERT INTO "events" VALUES(4,116,1767226204.74,'move','{"seat":1,"cards":[50,25,23],"by":"ai"}');
INSERT INTO "events" VALUES(4,117,1767226204.74,'move','{"seat":3,"cards":[44,51,20],"by":"ai"}');
INSERT INTO "events" VALUES(4,118,1767226204.98,'move','{"seat":2,"cards":[21,14,40],"by":"human"}');
INSERT INTO "events" VALUES(4,119,1767226204.98,'move','{"seat":2,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(4,120,1767226204.98,'move','{"seat":3,"cards":[10],"by":"ai"}');
INSERT INTO "events" VALUES(4,121,1767226204.98,'move','{"seat":0,"cards":[8],"by":"ai"}');
INSERT INTO "events" VALUES(4,122,1767226204.98,'move','{"seat":1,"cards":[12],"by":"ai"}');
INSERT INTO "events" VALUES(4,123,1767226204.98,'move','{"seat":1,"cards":[28],"by":"ai"}');
INSERT INTO "events" VALUES(4,124,1767226205.04,'move','{"seat":2,"cards":[27],"by":"human"}');
INSERT INTO "events" VALUES(4,125,1767226205.04,'move','{"seat":3,"cards":[33],"by":"ai"}');
INSERT INTO "events" VALUES(4,126,1767226205.04,'move','{"seat":0,"cards":[35],"by":"ai"}');
INSERT INTO "events" VALUES(4,127,1767226205.04,'move','{"seat":0,"cards":[32],"by":"ai"}');
INSERT INTO "events" VALUES(4,128,1767226205.04,'move','{"seat":1,"cards":[26],"by":"ai"}');
INSERT INTO "events" VALUES(4,129,1767226205.1,'move','{"seat":2,"cards":[37],"by":"human"}');
INSERT INTO "events" VALUES(4,130,1767226205.1,'move','{"seat":3,"cards":[38],"by":"ai"}');
INSERT INTO "events" VALUES(4,131,1767226205.1,'move','{"seat":3,"cards":[23],"by":"ai"}');
INSERT INTO "events" VALUES(4,132,1767226205.1,'move','{"seat":0,"cards":[18],"by":"ai"}');
INSERT INTO "events" VALUES(4,133,1767226205.1,'move','{"seat":1,"cards":[20],"by":"ai"}');
INSERT INTO "events" VALUES(4,134,1767226205.16,'move','{"seat":2,"cards":[24],"by":"human"}');
INSERT INTO "events" VALUES(4,135,1767226205.22,'move','{"seat":2,"cards":[15],"by":"human"}');
INSERT INTO "events" VALUES(4,136,1767226205.22,'move','{"seat":3,"cards":[25],"by":"ai"}');
INSERT INTO "events" VALUES(4,137,1767226205.22,'move','{"seat":0,"cards":[21],"by":"ai"}');
INSERT INTO "events" VALUES(4,138,1767226205.22,'move','{"seat":1,"cards":[19],"by":"ai"}');
INSERT INTO "events" VALUES(4,139,1767226205.22,'move','{"seat":3,"cards":[34],"by":"ai"}');
INSERT INTO "events" VALUES(4,140,1767226205.22,'move','{"seat":0,"cards":[30],"by":"ai"}');
INSERT INTO "events" VALUES(4,141,1767226205.22,'move','{"seat":1,"cards":[16],"by":"ai"}');
INSERT INTO "events" VALUES(4,142,1767226205.28,'move','{"seat":2,"cards":[39],"by":"human"}');
INSERT INTO "events" VALUES(4,143,1767226205.28,'move','{"seat":3,"cards":[50],"by":"ai"}');
INSERT INTO "events" VALUES(4,144,1767226205.28,'move','{"seat":0,"cards":[41],"by":"ai"}');
INSERT INTO "events" VALUES(4,145,1767226205.28,'move','{"seat":1,"cards":[45],"by":"ai"}');
INSERT INTO "events" VALUES(4,146,1767226205.34,'move','{"seat":2,"cards":[49],"by":"human"}');
INSERT INTO "events" VALUES(4,147,1767226205.34,'move','{"seat":3,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(4,148,1767226205.34,'move','{"seat":0,"cards":[6],"by":"ai"}');
INSERT INTO "events" VALUES(4,149,1767226205.34,'move','{"seat":1,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(4,150,1767226205.4,'move','{"seat":2,"cards":[11],"by":"human"}');
INSERT INTO "events" VALUES(4,151,1767226205.46,'move','{"seat":2,"cards":[47],"by":"human"}');
INSERT INTO "events" VALUES(4,152,1767226205.46,'move','{"seat":3,"cards":[36],"by":"ai"}');
INSERT INTO "events" VALUES(4,153,1767226205.46,'move','{"seat":0,"cards":[40],"by":"ai"}');
INSERT INTO "events" VALUES(4,154,1767226205.46,'move','{"seat":1,"cards":[44],"by":"ai"}');
INSERT INTO "events" VALUES(4,155,1767226205.52,'move','{"seat":2,"cards":[43],"by":"human"}');
INSERT INTO "events" VALUES(4,156,1767226205.52,'move','{"seat":3,"cards":[3],"by":"ai"}');
INSERT INTO "events" VALUES(4,157,1767226205.52,'move','{"seat":0,"cards":[9],"by":"ai"}');
INSERT INTO "events" VALUES(4,158,1767226205.52,'move','{"seat":1,"cards":[51],"by":"ai"}');
INSERT INTO "events" VALUES(4,159,1767226205.52,'move','{"seat":1,"cards":[42],"by":"ai"}');
INSERT INTO "events" VALUES(4,160,1767226205.58,'move','{"seat":2,"cards":[48],"by":"human"}');
INSERT INTO "events" VALUES(4,161,1767226205.58,'move','{"seat":3,"cards":[29],"by":"ai"}');
INSERT INTO "events" VALUES(4,162,1767226205.58,'move','{"seat":0,"cards":[14],"by":"ai"}');
INSERT INTO "events" VALUES(4,163,1767226205.64,'move','{"seat":2,"cards":[22],"by":"human"}');
INSERT INTO "events" VALUES(4,164,1767226205.64,'move','{"seat":3,"cards":[31],"by":"ai"}');
INSERT INTO "events" VALUES(4,165,1767226205.64,'move','{"seat":0,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(4,166,1767226205.64,'move','{"seat":1,"cards":[2],"by":"ai"}');
INSERT INTO "events" VALUES(4,167,1767226205.64,'move','{"seat":2,"cards":[46],"by":"nobody"}');
INSERT INTO "events" VALUES(4,168,1767226205.64,'move','{"seat":3,"cards":[1],"by":"nobody"}');
INSERT INTO "events" VALUES(4,169,1767226205.64,'move','{"seat":0,"cards":[13],"by":"nobody"}');
INSERT INTO "events" VALUES(4,170,1767226205.64,'move','{"seat":1,"cards":[5],"by":"nobody"}');
INSERT INTO "events" VALUES(4,171,1767226205.64,'deal','{"hands":[110523477983298,149534202195105,4241995317904144,1546629287948]}');
INSERT INTO "events" VALUES(4,172,1767226205.64,'move','{"seat":1,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(4,173,1767226205.7,'move','{"seat":2,"cards":[4],"by":"human"}');
INSERT INTO "events" VALUES(4,174,1767226205.7,'move','{"seat":3,"cards":[12],"by":"ai"}');
INSERT INTO "events" VALUES(4,175,1767226205.7,'move','{"seat":0,"cards":[6],"by":"ai"}');
INSERT INTO "events" VALUES(4,176,1767226205.7,'move','{"seat":3,"cards":[3],"by":"ai"}');
INSERT INTO "events" VALUES(4,177,1767226205.7,'move','{"seat":0,"cards":[1],"by":"ai"}');
INSERT INTO "events" VALUES(4,178,1767226205.7,'move','{"seat":1,"cards":[10],"by":"ai"}');
INSERT INTO "events" VALUES(4,179,1767226205.76,'move','{"seat":2,"cards":[9],"by":"human"}');
INSERT INTO "events" VALUES(4,180,1767226205.76,'move','{"seat":1,"cards":[29],"by":"ai"}');
INSERT INTO "events" VALUES(4,181,1767226205.82,'move','{"seat":2,"cards":[36],"by":"human"}');
INSERT INTO "events" VALUES(4,182,1767226205.82,'move','{"seat":3,"cards":[35],"by":"ai"}');
INSERT INTO "events" VALUES(4,183,1767226205.82,'move','{"seat":0,"cards":[34],"by":"ai"}');
INSERT INTO "events" VALUES(4,184,1767226205.88,'move','{"seat":2,"cards":[33],"by":"human"}');
INSERT INTO "events" VALUES(4,185,1767226205.88,'move','{"seat":3,"cards":[37],"by":"ai"}');
INSERT INTO "events" VALUES(4,186,1767226205.88,'move','{"seat":0,"cards":[32],"by":"ai"}');
INSERT INTO "events" VALUES(4,187,1767226205.88,'move','{"seat":1,"cards":[26],"by":"ai"}');
INSERT INTO "events" VALUES(4,188,1767226205.88,'move','{"seat":3,"cards":[40],"by":"ai"}');
INSERT INTO "events" VALUES(4,189,1767226205.88,'move','{"seat":0,"cards":[39],"by":"ai"}');
INSERT INTO "events" VALUES(4,190,1767226205.88,'move','{"seat":1,"cards":[47],"by":"ai"}');
INSERT INTO "events" VALUES(4,191,1767226205.94,'move','{"seat":2,"cards":[49],"by":"human"}');
INSERT INTO "events" VALUES(4,192,1767226206.0,'move','{"seat":2,"cards":[20],"by":"human"}');
INSERT INTO "events" VALUES(4,193,1767226206.0,'move','{"seat":3,"cards":[19],"by":"ai"}');
INSERT INTO "events" VALUES(4,194,1767226206.0,'move','{"seat":0,"cards":[21],"by":"ai"}');
INSERT INTO "events" VALUES(4,195,1767226206.0,'move','{"seat":1,"cards":[24],"by":"ai"}');
INSERT INTO "events" VALUES(4,196,1767226206.0,'move','{"seat":1,"cards":[43],"by":"ai"}');
INSERT INTO "events" VALUES(4,197,1767226206.06,'move','{"seat":2,"cards":[50],"by":"human"}');
INSERT INTO "events" VALUES(4,198,1767226206.06,'move','{"seat":3,"cards":[22],"by":"ai"}');
INSERT INTO "events" VALUES(4,199,1767226206.06,'move','{"seat":0,"cards":[45],"by":"ai"}');
INSERT INTO "events" VALUES(4,200,1767226206.12,'move','{"seat":2,"cards":[41],"by":"human"}');
INSERT INTO "events" VALUES(4,201,1767226206.12,'move','{"seat":3,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(4,202,1767226206.12,'move','{"seat":0,"cards":[42],"by":"ai"}');
INSERT INTO "events" VALUES(4,203,1767226206.12,'move','{"seat":1,"cards":[11],"by":"ai"}');
INSERT INTO "events" VALUES(4,204,1767226206.12,'move','{"seat":0,"cards":[30],"by":"ai"}');
INSERT INTO "events" VALUES(4,205,1767226206.12,'move','{"seat":1,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(4,206,1767226206.18,'move','{"seat":2,"cards":[31],"by":"human"}');
INSERT INTO "events" VALUES(4,207,1767226206.18,'move','{"seat":3,"cards":[28],"by":"ai"}');
INSERT INTO "events" VALUES(4,208,1767226206.24,'move','{"seat":2,"cards":[8],"by":"human"}');
INSERT INTO "events" VALUES(4,209,1767226206.24,'move','{"seat":3,"cards":[2],"by":"ai"}');
INSERT INTO "events" VALUES(4,210,1767226206.24,'move','{"seat":0,"cards":[46],"by":"ai"}');
INSERT INTO "events" VALUES(4,211,1767226206.24,'move','{"seat":1,"cards":[5],"by":"ai"}');
INSERT INTO "events" VALUES(4,212,1767226206.3,'move','{"seat":2,"cards":[48],"by":"human"}');
INSERT INTO "events" VALUES(4,213,1767226206.3,'move','{"seat":3,"cards":[25],"by":"ai"}');
INSERT INTO "events" VALUES(4,214,1767226206.3,'move','{"seat":0,"cards":[18],"by":"ai"}');
INSERT INTO "events" VALUES(4,215,1767226206.3,'move','{"seat":1,"cards":[14],"by":"ai"}');
INSERT INTO "events" VALUES(4,216,1767226206.36,'move','{"seat":2,"cards":[51],"by":"human"}');
INSERT INTO "events" VALUES(4,217,1767226206.36,'move','{"seat":3,"cards":[38],"by":"ai"}');
INSERT INTO "events" VALUES(4,218,1767226206.36,'move','{"seat":0,"cards":[16],"by":"ai"}');
INSERT INTO "events" VALUES(4,219,1767226206.36,'move','{"seat":1,"cards":[13],"by":"ai"}');
INSERT INTO "events" VALUES(4,220,1767226206.36,'move','{"seat":2,"cards":[44],"by":"nobody"}');
INSERT INTO "events" VALUES(4,221,1767226206.36,'move','{"seat":3,"cards":[27],"by":"nobody"}');
INSERT INTO "events" VALUES(4,222,1767226206.36,'move','{"seat":0,"cards":[23],"by":"nobody"}');
INSERT INTO "events" VALUES(4,223,1767226206.36,'move','{"seat":1,"cards":[15],"by":"nobody"}');
INSERT INTO "events" VALUES(4,224,1767226206.36,'end','{"ending":"finished"}');
INSERT INTO "events" VALUES(5,0,1767226206.42,'deal','{"hands":[22027832181768,1592372680983124,635543765452835,2253655348752768]}');
INSERT INTO "events" VALUES(5,1,1767226206.42,'move','{"seat":0,"cards":[10,44,3],"by":"ai"}');
INSERT INTO "events" VALUES(5,2,1767226206.42,'move','{"seat":1,"cards":[50,48,47],"by":"ai"}');
INSERT INTO "events" VALUES(5,3,1767226206.42,'move','{"seat":3,"cards":[36,37,8],"by":"ai"}');
INSERT INTO "events" VALUES(6,0,1767226206.6,'deal','{"hands":[1029418036271616,8418740011305,1196352428400644,2269410422686930]}');
INSERT INTO "events" VALUES(6,1,1767226206.6,'move','{"seat":1,"cards":[17,37,42],"by":"ai"}');
INSERT INTO "events" VALUES(6,2,1767226206.6,'move','{"seat":3,"cards":[19,20,25],"by":"ai"}');
INSERT INTO "events" VALUES(6,3,1767226206.84,'move','{"seat":0,"cards":[12,22,11],"by":"human"}');
INSERT INTO "events" VALUES(7,0,1767226206.96,'deal','{"hands":[2254076385476881,703997218140202,49617905386116,1495908118367296]}');
INSERT INTO "events" VALUES(7,1,1767226206.96,'move','{"seat":0,"cards":[0,4,8],"by":"ai"}');
INSERT INTO "events" VALUES(7,2,1767226206.96,'move','{"seat":1,"cards":[49,47,12],"by":"ai"}');
INSERT INTO "events" VALUES(7,3,1767226206.96,'move','{"seat":2,"cards":[2,7,9],"by":"ai"}');
INSERT INTO "events" VALUES(7,4,1767226207.2,'move','{"seat":3,"cards":[30,32,10],"by":"human"}');
INSERT INTO "events" VALUES(7,5,1767226207.2,'move','{"seat":1,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(7,6,1767226207.2,'move','{"seat":2,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(7,7,1767226207.26,'move','{"seat":3,"cards":[2],"by":"human"}');
INSERT INTO "events" VALUES(7,8,1767226207.26,'move','{"seat":0,"cards":[12],"by":"ai"}');
INSERT INTO "events" VALUES(7,9,1767226207.26,'move','{"seat":0,"cards":[26],"by":"ai"}');
INSERT INTO "events" VALUES(7,10,1767226207.26,'move','{"seat":1,"cards":[29],"by":"ai"}');
INSERT INTO "events" VALUES(7,11,1767226207.26,'move','{"seat":2,"cards":[28],"by":"ai"}');
INSERT INTO "events" VALUES(7,12,1767226207.32,'move','{"seat":3,"cards":[34],"by":"human"}');
INSERT INTO "events" VALUES(7,13,1767226207.38,'move','{"seat":3,"cards":[17],"by":"human"}');
INSERT INTO "events" VALUES(7,14,1767226207.38,'move','{"seat":0,"cards":[15],"by":"ai"}');
INSERT INTO "events" VALUES(7,15,1767226207.38,'move','{"seat":1,"cards":[13],"by":"ai"}');
INSERT INTO "events" VALUES(7,16,1767226207.38,'move','{"seat":2,"cards":[24],"by":"ai"}');
INSERT INTO "events" VALUES(7,17,1767226207.38,'move','{"seat":2,"cards":[31],"by":"ai"}');
CREATE TABLE messages (
    table_id INTEGER NOT NULL REFERENCES tables,
    slot TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    generation INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;
INSERT INTO "messages" VALUES(3,'board',1456074455053762564,1456074455305420801,1);
INSERT INTO "messages" VALUES(3,'hand0',1456074455808737281,1456074791353057280,3);
INSERT INTO "messages" VALUES(3,'hand2',1456074455808737283,1456075043011297280,3);
INSERT INTO "messages" VALUES(5,'hand2',1456076987490631681,1456076987490631682,1);
INSERT INTO "messages" VALUES(6,'board',1456076987490631686,1456076987742289921,1);
INSERT INTO "messages" VALUES(6,'hand0',1456076988245606401,1456076988245606402,1);
INSERT INTO "messages" VALUES(6,'hand2',1456076988245606403,1456076988245606404,1);
INSERT INTO "messages" VALUES(7,'board',1456076989252239363,1456076989503897601,1);
INSERT INTO "messages" VALUES(7,'hand3',1456076989755555841,1456076989755555842,1);
INSERT INTO "messages" VALUES(8,'board',1456076991517163524,1456076991768821761,1);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    discord_id INTEGER UNIQUE,
    name TEXT
);
INSERT INTO "players" VALUES(1,1456074444232458243,'quitter');
INSERT INTO "players" VALUES(2,1456074446245724164,'Incognito');
INSERT INTO "players" VALUES(3,1456074446245724167,'friend');
INSERT INTO "players" VALUES(4,1456074455053762563,'sleeper');
INSERT INTO "players" VALUES(5,1456074455053762566,'dozer');
INSERT INTO "players" VALUES(6,1456076987238973442,'keen');
INSERT INTO "players" VALUES(7,1456076987490631685,'passer');
INSERT INTO "players" VALUES(8,1456076987490631688,'waiter');
INSERT INTO "players" VALUES(9,1456076989252239362,'player');
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, mode, player_id)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1456074443980800056,'classic',2,1.98124736775810035283e+01,7.79483662194323834171e+00,1);
INSERT INTO "ratings" VALUES(1456074443980800056,'classic',3,2.69952024316996137538e+01,8.0033277288127973037e+00,1);
INSERT INTO "ratings" VALUES(1456074443980800056,'plus',1,2.35425144997197541849e+01,8.06183917573180508497e+00,1);
CREATE TABLE registrations (
    application_id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);
INSERT INTO "registrations" VALUES(1456074443980800000,'acf237de6b0d51dfbeef318d5c4681e18b20487ff3bcd28ec1ca0a0bf5e729fd');
CREATE TABLE results (
    id INTEGER PRIMARY KEY,  -- the order in which ratings were moved
    table_id INTEGER NOT NULL REFERENCES tables,
    player_id INTEGER NOT NULL REFERENCES players,
    guild_id INTEGER,
    mode TEXT NOT NULL,
    finished_at REAL NOT NULL,
    seat INTEGER NOT NULL,
    place INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    points INTEGER NOT NULL,
    moons INTEGER NOT NULL,
    rating_before INTEGER,
    rating_after INTEGER,
    UNIQUE (table_id, seat)
);
INSERT INTO "results" VALUES(1,1,1,1456074443980800056,'plus',1767225600.54,1,4,1,0,0,0,1000,942);
INSERT INTO "results" VALUES(2,2,2,1456074443980800056,'classic',1767225602.64,1,4,1,1,21,0,1000,792);
INSERT INTO "results" VALUES(3,2,3,1456074443980800056,'classic',1767225602.64,3,2,1,1,0,0,1000,1080);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables,
    player_id INTEGER NOT NULL REFERENCES players,
    seat INTEGER,  -- NULL in the lobby
    UNIQUE (table_id, player_id)
);
INSERT INTO "seats" VALUES(1,1,1);
INSERT INTO "seats" VALUES(2,2,1);
INSERT INTO "seats" VALUES(2,3,3);
INSERT INTO "seats" VALUES(3,4,2);
INSERT INTO "seats" VALUES(3,5,0);
INSERT INTO "seats" VALUES(4,3,2);
INSERT INTO "seats" VALUES(5,6,2);
INSERT INTO "seats" VALUES(6,7,2);
INSERT INTO "seats" VALUES(6,8,0);
INSERT INTO "seats" VALUES(7,9,3);
INSERT INTO "seats" VALUES(8,2,NULL);
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    level TEXT NOT NULL,
    turn_seconds REAL,
    classic_rules TEXT NOT NULL,
    plus_rules TEXT NOT NULL
);
INSERT INTO "servers" VALUES(1456074443980800056,'classic','normal',60.0,'{"mode": "classic", "rounds": 1, "jack_of_diamonds": true}','{"mode": "plus"}');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    guild_id INTEGER,
    channel_id INTEGER,
    opener_id INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    level TEXT NOT NULL,
    turn_seconds REAL NOT NULL,
    ranked INTEGER NOT NULL,
    day TEXT,
    opened_at REAL NOT NULL,
    holds_channel INTEGER NOT NULL,
    ended_at REAL,
    rounds_played INTEGER,
    places TEXT,  -- by seat; NULL if the game counts for nobody
    announced INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "tables" VALUES(1,'game',1456074443980800056,1456074444232458244,1,'{"mode": "plus"}','normal',60.0,1,NULL,1767225600.12,1,1767225600.54,0,'[1, 4, 1, 1]',1);
INSERT INTO "tables" VALUES(2,'game',1456074443980800056,1456074446245724165,2,'{"mode": "classic", "rounds": 1, "jack_of_diamonds": true}','normal',60.0,1,NULL,1767225600.6,1,1767225602.64,1,'[3, 4, 1, 2]',1);
INSERT INTO "tables" VALUES(3,'game',1456074443980800056,1456074455053762564,4,'{"mode": "plus"}','easy',60.0,1,NULL,1767225602.7,1,NULL,NULL,NULL,0);
INSERT INTO "tables" VALUES(4,'daily',NULL,NULL,3,'{"mode": "classic", "rounds": 4}','hard',90.0,0,'2026-01-01',1767226203.0,0,1767226206.36,4,NULL,1);
INSERT INTO "tables" VALUES(5,'daily',NULL,NULL,6,'{"mode": "classic", "rounds": 4}','hard',90.0,0,'2026-01-01',1767226206.42,0,NULL,NULL,NULL,0);
INSERT INTO "tables" VALUES(6,'game',1456074443980800056,1456076987490631686,7,'{"mode": "classic", "rounds": 1, "jack_of_diamonds": true}','easy',60.0,1,NULL,1767226206.48,1,NULL,NULL,NULL,0);
INSERT INTO "tables" VALUES(7,'game',1456074443980800056,1456076989252239363,9,'{"mode": "plus"}','easy',60.0,1,NULL,1767226206.9,1,NULL,NULL,NULL,0);
INSERT INTO "tables" VALUES(8,'game',1456076991517163521,1456076991517163524,2,'{"mode": "classic"}','normal',90.0,1,NULL,1767226207.44,1,NULL,NULL,NULL,0);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id)
    WHERE holds_channel AND ended_at IS NULL;
CREATE INDEX unannounced_tables ON tables (id) WHERE NOT announced;
CREATE INDEX seats_by_player ON seats (player_id, table_id);
CREATE INDEX results_by_server ON results (
    guild_id, mode, player_id, finished_at, place, ranked, rounds, points, moons
);
CREATE INDEX results_by_player ON results (player_id, guild_id);
COMMIT;
PRAGMA user_version = 1;
