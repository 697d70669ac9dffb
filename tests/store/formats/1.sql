BEGIN TRANSACTION;
CREATE TABLE dailies (
    day TEXT PRIMARY KEY,
    secret TEXT NOT NULL,
    expert_margin REAL
) WITHOUT ROWID;
INSERT INTO "dailies" VALUES('2026-01-01','e07019a284d982a5a00d10c4843062096af99df1ae0aa41a6a9c27a8cb04b78f',1.3333333333333357018e+00);
CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (guild_id, day, player_id)
) WITHOUT ROWID;
INSERT INTO "daily_entries" VALUES(1456074443980800056,'2026-01-01',2);
CREATE TABLE daily_tries (
    player_id INTEGER NOT NULL REFERENCES players,
    day TEXT NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
    margin REAL,  -- NULL unless finished
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;
INSERT INTO "daily_tries" VALUES(2,'2026-01-01',3,NULL);
CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,1767225600.24,'deal','{"hands":[598138934861828,432108153640227,1146673057251352,2326679481617088]}');
INSERT INTO "events" VALUES(1,1,1767225600.24,'move','{"seat":0,"cards":[2,49,45],"by":"ai"}');
INSERT INTO "events" VALUES(1,2,1767225600.24,'move','{"seat":3,"cards":[17,36,51],"by":"ai"}');
INSERT INTO "events" VALUES(1,3,1767225600.48,'move','{"seat":1,"cards":[47,48,26],"by":"human"}');
INSERT INTO "events" VALUES(1,4,1767225600.72,'move','{"seat":2,"cards":[34,38,41],"by":"human"}');
INSERT INTO "events" VALUES(1,5,1767225600.72,'move','{"seat":1,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(1,6,1767225600.78,'move','{"seat":2,"cards":[3],"by":"human"}');
INSERT INTO "events" VALUES(1,7,1767225600.78,'move','{"seat":3,"cards":[6],"by":"ai"}');
INSERT INTO "events" VALUES(1,8,1767225600.78,'move','{"seat":0,"cards":[25],"by":"ai"}');
INSERT INTO "events" VALUES(1,9,1767225600.78,'move','{"seat":3,"cards":[27],"by":"ai"}');
INSERT INTO "events" VALUES(1,10,1767225600.78,'move','{"seat":0,"cards":[28],"by":"ai"}');
INSERT INTO "events" VALUES(1,11,1767225600.84,'move','{"seat":1,"cards":[10],"by":"human"}');
INSERT INTO "events" VALUES(1,12,1767225600.9,'move','{"seat":2,"cards":[31],"by":"human"}');
INSERT INTO "events" VALUES(1,13,1767225600.96,'move','{"seat":2,"cards":[29],"by":"human"}');
INSERT INTO "events" VALUES(1,14,1767225600.96,'move','{"seat":3,"cards":[30],"by":"ai"}');
INSERT INTO "events" VALUES(1,15,1767225600.96,'move','{"seat":0,"cards":[32],"by":"ai"}');
INSERT INTO "events" VALUES(1,16,1767225601.02,'move','{"seat":1,"cards":[40],"by":"human"}');
INSERT INTO "events" VALUES(1,17,1767225601.02,'move','{"seat":0,"cards":[13],"by":"ai"}');
INSERT INTO "events" VALUES(1,18,1767225601.08,'move','{"seat":1,"cards":[24],"by":"human"}');
INSERT INTO "events" VALUES(1,19,1767225601.14,'move','{"seat":2,"cards":[14],"by":"human"}');
INSERT INTO "events" VALUES(1,20,1767225601.14,'move','{"seat":3,"cards":[38],"by":"ai"}');
INSERT INTO "events" VALUES(1,21,1767225601.2,'move','{"seat":1,"cards":[45],"by":"human"}');
INSERT INTO "events" VALUES(1,22,1767225601.26,'move','{"seat":2,"cards":[44],"by":"human"}');
INSERT INTO "events" VALUES(1,23,1767225601.26,'move','{"seat":3,"cards":[42],"by":"ai"}');
INSERT INTO "events" VALUES(1,24,1767225601.26,'move','{"seat":0,"cards":[51],"by":"ai"}');
INSERT INTO "events" VALUES(1,25,1767225601.26,'move','{"seat":0,"cards":[16],"by":"ai"}');
INSERT INTO "events" VALUES(1,26,1767225601.32,'move','{"seat":1,"cards":[15],"by":"human"}');
INSERT INTO "events" VALUES(1,27,1767225601.38,'move','{"seat":2,"cards":[22],"by":"human"}');
INSERT INTO "events" VALUES(1,28,1767225601.38,'move','{"seat":3,"cards":[46],"by":"ai"}');
INSERT INTO "events" VALUES(1,29,1767225601.44,'move','{"seat":2,"cards":[48],"by":"human"}');
INSERT INTO "events" VALUES(1,30,1767225601.44,'move','{"seat":3,"cards":[41],"by":"ai"}');
INSERT INTO "events" VALUES(1,31,1767225601.44,'move','{"seat":0,"cards":[36],"by":"ai"}');
INSERT INTO "events" VALUES(1,32,1767225601.5,'move','{"seat":1,"cards":[43],"by":"human"}');
INSERT INTO "events" VALUES(1,33,1767225601.56,'move','{"seat":2,"cards":[37],"by":"human"}');
INSERT INTO "events" VALUES(1,34,1767225601.56,'move','{"seat":3,"cards":[35],"by":"ai"}');
INSERT INTO "events" VALUES(1,35,1767225601.56,'move','{"seat":0,"cards":[23],"by":"ai"}');
INSERT INTO "events" VALUES(1,36,1767225601.62,'move','{"seat":1,"cards":[12],"by":"human"}');
INSERT INTO "events" VALUES(1,37,1767225601.68,'move','{"seat":2,"cards":[39],"by":"human"}');
INSERT INTO "events" VALUES(1,38,1767225601.68,'move','{"seat":3,"cards":[11],"by":"ai"}');
INSERT INTO "events" VALUES(1,39,1767225601.68,'move','{"seat":0,"cards":[21],"by":"ai"}');
INSERT INTO "events" VALUES(1,40,1767225601.74,'move','{"seat":1,"cards":[49],"by":"human"}');
INSERT INTO "events" VALUES(1,41,1767225601.8,'move','{"seat":1,"cards":[8],"by":"human"}');
INSERT INTO "events" VALUES(1,42,1767225601.86,'move','{"seat":2,"cards":[4],"by":"human"}');
INSERT INTO "events" VALUES(1,43,1767225601.86,'move','{"seat":3,"cards":[7],"by":"ai"}');
INSERT INTO "events" VALUES(1,44,1767225601.86,'move','{"seat":0,"cards":[20],"by":"ai"}');
INSERT INTO "events" VALUES(1,45,1767225601.92,'move','{"seat":1,"cards":[1],"by":"human"}');
INSERT INTO "events" VALUES(1,46,1767225601.98,'move','{"seat":2,"cards":[50],"by":"human"}');
INSERT INTO "events" VALUES(1,47,1767225601.98,'move','{"seat":3,"cards":[9],"by":"ai"}');
INSERT INTO "events" VALUES(1,48,1767225601.98,'move','{"seat":0,"cards":[19],"by":"ai"}');
INSERT INTO "events" VALUES(1,49,1767225601.98,'move','{"seat":3,"cards":[33],"by":"ai"}');
INSERT INTO "events" VALUES(1,50,1767225601.98,'move','{"seat":0,"cards":[18],"by":"ai"}');
INSERT INTO "events" VALUES(1,51,1767225602.04,'move','{"seat":1,"cards":[5],"by":"human"}');
INSERT INTO "events" VALUES(1,52,1767225602.1,'move','{"seat":2,"cards":[26],"by":"human"}');
INSERT INTO "events" VALUES(1,53,1767225602.1,'move','{"seat":3,"cards":[34],"by":"nobody"}');
INSERT INTO "events" VALUES(1,54,1767225602.1,'move','{"seat":0,"cards":[17],"by":"nobody"}');
INSERT INTO "events" VALUES(1,55,1767225602.1,'move','{"seat":1,"cards":[2],"by":"nobody"}');
INSERT INTO "events" VALUES(1,56,1767225602.1,'move','{"seat":2,"cards":[47],"by":"nobody"}');
INSERT INTO "events" VALUES(1,57,1767225602.1,'end','{"ending":"finished"}');
INSERT INTO "events" VALUES(2,0,1767225602.22,'deal','{"hands":[7182272717104,3500867068198984,712827485165696,282722801288711]}');
INSERT INTO "events" VALUES(2,1,1767225602.22,'move','{"seat":0,"cards":[4,5,8],"by":"ai"}');
INSERT INTO "events" VALUES(2,2,1767225602.22,'move','{"seat":1,"cards":[3,6,51],"by":"ai"}');
INSERT INTO "events" VALUES(2,3,1767225602.22,'move','{"seat":2,"cards":[7,11,12],"by":"ai"}');
INSERT INTO "events" VALUES(2,4,1767225602.46,'move','{"seat":3,"cards":[27,33,0],"by":"human"}');
INSERT INTO "events" VALUES(2,5,1767225602.46,'move','{"seat":2,"cards":[0],"by":"nobody"}');
INSERT INTO "events" VALUES(2,6,1767225602.52,'move','{"seat":3,"cards":[10],"by":"human"}');
INSERT INTO "events" VALUES(2,7,1767225602.52,'move','{"seat":0,"cards":[11],"by":"ai"}');
INSERT INTO "events" VALUES(2,8,1767225602.52,'move','{"seat":1,"cards":[4],"by":"ai"}');
INSERT INTO "events" VALUES(2,9,1767225602.52,'move','{"seat":0,"cards":[13],"by":"ai"}');
INSERT INTO "events" VALUES(2,10,1767225602.52,'move','{"seat":1,"cards":[15],"by":"ai"}');
INSERT INTO "events" VALUES(2,11,1767225602.52,'move','{"seat":2,"cards":[17],"by":"ai"}');
INSERT INTO "events" VALUES(2,12,1767225602.58,'move','{"seat":3,"cards":[18],"by":"human"}');
INSERT INTO "events" VALUES(2,13,1767225602.64,'undo','{"seat":3}');
INSERT INTO "events" VALUES(3,0,1767225602.7,'deal','{"hands":[1144634973710368,2885124423581960,460214446325952,13625783752215]}');
INSERT INTO "events" VALUES(3,1,1767225602.7,'move','{"seat":0,"cards":[11,5,50],"by":"ai"}');
INSERT INTO "events" VALUES(3,2,1767225602.7,'move','{"seat":1,"cards":[51,49,46],"by":"ai"}');
INSERT INTO "events" VALUES(3,3,1767225602.7,'move','{"seat":3,"cards":[42,43,31],"by":"ai"}');
CREATE TABLE messages (
    table_id INTEGER NOT NULL REFERENCES tables,
    slot TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    generation INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;
INSERT INTO "messages" VALUES(2,'board',1456074443980800059,1456074453040496641,1);
INSERT INTO "messages" VALUES(2,'hand3',1456074444987432961,1456074453292154881,1);
INSERT INTO "messages" VALUES(3,'hand2',1456074444987432963,1456074455305420801,1);
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    discord_id INTEGER UNIQUE,
    name TEXT
);
INSERT INTO "players" VALUES(1,1456074443980800061,'first');
INSERT INTO "players" VALUES(2,1456074443980800063,'second');
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, mode, player_id)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1456074443980800056,'classic',1,2.58000370237191845035e+01,8.15630942773710110316e+00,1);
INSERT INTO "ratings" VALUES(1456074443980800056,'classic',2,2.02173823170389397327e+01,7.97458480186943940992e+00,1);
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
INSERT INTO "results" VALUES(1,1,1,1456074443980800056,'classic',1767225602.1,1,1,1,1,2,0,1000,1032);
INSERT INTO "results" VALUES(2,1,2,1456074443980800056,'classic',1767225602.1,2,4,1,1,7,0,1000,809);
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables,
    player_id INTEGER NOT NULL REFERENCES players,
    seat INTEGER,  -- NULL in the lobby
    UNIQUE (table_id, player_id)
);
INSERT INTO "seats" VALUES(1,1,1);
INSERT INTO "seats" VALUES(1,2,2);
INSERT INTO "seats" VALUES(2,1,3);
INSERT INTO "seats" VALUES(3,2,2);
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    level TEXT NOT NULL,
    turn_seconds REAL,
    classic_rules TEXT NOT NULL,
    plus_rules TEXT NOT NULL
);
INSERT INTO "servers" VALUES(1456074443980800056,'classic','easy',60.0,'{"mode": "classic", "rounds": 1, "jack_of_diamonds": true}','{"mode": "plus"}');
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
INSERT INTO "tables" VALUES(1,'game',1456074443980800056,1456074443980800059,1,'{"mode": "classic", "rounds": 1, "jack_of_diamonds": true}','easy',60.0,1,NULL,1767225600.12,1,1767225602.1,1,'[3, 1, 4, 1]',1);
INSERT INTO "tables" VALUES(2,'practice',1456074443980800056,1456074443980800059,1,'{"mode": "plus"}','easy',60.0,0,NULL,1767225602.16,1,NULL,NULL,NULL,0);
INSERT INTO "tables" VALUES(3,'daily',NULL,NULL,2,'{"mode": "classic", "rounds": 4}','hard',90.0,0,'2026-01-01',1767225602.7,0,NULL,NULL,NULL,0);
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
