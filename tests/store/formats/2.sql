BEGIN TRANSACTION;
CREATE TABLE contests (
    name TEXT PRIMARY KEY REFERENCES deal_series,
    rules TEXT NOT NULL,
    closes_at REAL NOT NULL,
    expert_margin REAL
) WITHOUT ROWID;
INSERT INTO "contests" VALUES('daily 2026-01-01','{"mode":"classic","target":null,"rounds":4,"players":4,"teams":false,"passing":"cycle","queen_breaks_hearts":true,"first_trick_points":false,"jack_of_diamonds":false,"moon":"add"}',1767312000.0,1.3333333333333357018e+00);
CREATE TABLE deal_series (
    name TEXT PRIMARY KEY,
    secret TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "deal_series" VALUES('daily 2026-01-01','e07019a284d982a5a00d10c4843062096af99df1ae0aa41a6a9c27a8cb04b78f');
CREATE TABLE entries (
    guild_id INTEGER NOT NULL,
    contest TEXT NOT NULL REFERENCES contests,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (guild_id, contest, player_id)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1456074443980800056,'daily 2026-01-01',2);
CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL, play_time REAL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,1767225600.24,'deal','{"hands":[598138934861828,432108153640227,1146673057251352,2326679481617088]}',NULL);
INSERT INTO "events" VALUES(1,1,1767225600.24,'move','{"seat":0,"cards":[2,49,45],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,2,1767225600.24,'move','{"seat":3,"cards":[17,36,51],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,3,1767225600.48,'move','{"seat":1,"cards":[47,48,26],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,4,1767225600.72,'move','{"seat":2,"cards":[34,38,41],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,5,1767225600.72,'move','{"seat":1,"cards":[0],"by":"nobody"}',NULL);
INSERT INTO "events" VALUES(1,6,1767225600.78,'move','{"seat":2,"cards":[3],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,7,1767225600.78,'move','{"seat":3,"cards":[6],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,8,1767225600.78,'move','{"seat":0,"cards":[25],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,9,1767225600.78,'move','{"seat":3,"cards":[27],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,10,1767225600.78,'move','{"seat":0,"cards":[28],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,11,1767225600.84,'move','{"seat":1,"cards":[10],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,12,1767225600.9,'move','{"seat":2,"cards":[31],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,13,1767225600.96,'move','{"seat":2,"cards":[29],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,14,1767225600.96,'move','{"seat":3,"cards":[30],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,15,1767225600.96,'move','{"seat":0,"cards":[32],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,16,1767225601.02,'move','{"seat":1,"cards":[40],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,17,1767225601.02,'move','{"seat":0,"cards":[13],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,18,1767225601.08,'move','{"seat":1,"cards":[24],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,19,1767225601.14,'move','{"seat":2,"cards":[14],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,20,1767225601.14,'move','{"seat":3,"cards":[38],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,21,1767225601.2,'move','{"seat":1,"cards":[45],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,22,1767225601.26,'move','{"seat":2,"cards":[44],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,23,1767225601.26,'move','{"seat":3,"cards":[42],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,24,1767225601.26,'move','{"seat":0,"cards":[51],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,25,1767225601.26,'move','{"seat":0,"cards":[16],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,26,1767225601.32,'move','{"seat":1,"cards":[15],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,27,1767225601.38,'move','{"seat":2,"cards":[22],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,28,1767225601.38,'move','{"seat":3,"cards":[46],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,29,1767225601.44,'move','{"seat":2,"cards":[48],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,30,1767225601.44,'move','{"seat":3,"cards":[41],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,31,1767225601.44,'move','{"seat":0,"cards":[36],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,32,1767225601.5,'move','{"seat":1,"cards":[43],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,33,1767225601.56,'move','{"seat":2,"cards":[37],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,34,1767225601.56,'move','{"seat":3,"cards":[35],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,35,1767225601.56,'move','{"seat":0,"cards":[23],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,36,1767225601.62,'move','{"seat":1,"cards":[12],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,37,1767225601.68,'move','{"seat":2,"cards":[39],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,38,1767225601.68,'move','{"seat":3,"cards":[11],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,39,1767225601.68,'move','{"seat":0,"cards":[21],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,40,1767225601.74,'move','{"seat":1,"cards":[49],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,41,1767225601.8,'move','{"seat":1,"cards":[8],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,42,1767225601.86,'move','{"seat":2,"cards":[4],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,43,1767225601.86,'move','{"seat":3,"cards":[7],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,44,1767225601.86,'move','{"seat":0,"cards":[20],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,45,1767225601.92,'move','{"seat":1,"cards":[1],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,46,1767225601.98,'move','{"seat":2,"cards":[50],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,47,1767225601.98,'move','{"seat":3,"cards":[9],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,48,1767225601.98,'move','{"seat":0,"cards":[19],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,49,1767225601.98,'move','{"seat":3,"cards":[33],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,50,1767225601.98,'move','{"seat":0,"cards":[18],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(1,51,1767225602.04,'move','{"seat":1,"cards":[5],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,52,1767225602.1,'move','{"seat":2,"cards":[26],"by":"human"}',NULL);
INSERT INTO "events" VALUES(1,53,1767225602.1,'move','{"seat":3,"cards":[34],"by":"nobody"}',NULL);
INSERT INTO "events" VALUES(1,54,1767225602.1,'move','{"seat":0,"cards":[17],"by":"nobody"}',NULL);
INSERT INTO "events" VALUES(1,55,1767225602.1,'move','{"seat":1,"cards":[2],"by":"nobody"}',NULL);
INSERT INTO "events" VALUES(1,56,1767225602.1,'move','{"seat":2,"cards":[47],"by":"nobody"}',NULL);
INSERT INTO "events" VALUES(1,57,1767225602.1,'end','{"ending":"finished"}',NULL);
INSERT INTO "events" VALUES(2,0,1767225602.22,'deal','{"hands":[7182272717104,3500867068198984,712827485165696,282722801288711]}',NULL);
INSERT INTO "events" VALUES(2,1,1767225602.22,'move','{"seat":0,"cards":[4,5,8],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,2,1767225602.22,'move','{"seat":1,"cards":[3,6,51],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,3,1767225602.22,'move','{"seat":2,"cards":[7,11,12],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,4,1767225602.46,'move','{"seat":3,"cards":[27,33,0],"by":"human"}',NULL);
INSERT INTO "events" VALUES(2,5,1767225602.46,'move','{"seat":2,"cards":[0],"by":"nobody"}',NULL);
INSERT INTO "events" VALUES(2,6,1767225602.52,'move','{"seat":3,"cards":[10],"by":"human"}',NULL);
INSERT INTO "events" VALUES(2,7,1767225602.52,'move','{"seat":0,"cards":[11],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,8,1767225602.52,'move','{"seat":1,"cards":[4],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,9,1767225602.52,'move','{"seat":0,"cards":[13],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,10,1767225602.52,'move','{"seat":1,"cards":[15],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,11,1767225602.52,'move','{"seat":2,"cards":[17],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(2,12,1767225602.58,'move','{"seat":3,"cards":[18],"by":"human"}',NULL);
INSERT INTO "events" VALUES(2,13,1767225602.64,'undo','{"seat":3}',NULL);
INSERT INTO "events" VALUES(3,0,1767225602.7,'deal','{"hands":[1144634973710368,2885124423581960,460214446325952,13625783752215]}',NULL);
INSERT INTO "events" VALUES(3,1,1767225602.7,'move','{"seat":0,"cards":[11,5,50],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(3,2,1767225602.7,'move','{"seat":1,"cards":[51,49,46],"by":"ai"}',NULL);
INSERT INTO "events" VALUES(3,3,1767225602.7,'move','{"seat":3,"cards":[42,43,31],"by":"ai"}',NULL);
CREATE TABLE exclusion_key (secret TEXT NOT NULL);
INSERT INTO "exclusion_key" VALUES('E2EC403FE56656BFF83220DAE38D24E914B2FEBE8728E9634711EFDC0555C2FA');
CREATE TABLE exclusions (
    guild_id INTEGER NOT NULL,
    digest BLOB NOT NULL,  -- a keyed hash, which outlasts being forgotten
    player_id INTEGER,  -- whose earlier results to hide; NULL once forgotten
    PRIMARY KEY (guild_id, digest)
) WITHOUT ROWID;
CREATE TABLE forgotten_tries (
    contest TEXT NOT NULL REFERENCES contests,
    digest BLOB NOT NULL,
    PRIMARY KEY (contest, digest)
) WITHOUT ROWID;
CREATE TABLE identities (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    user_id INTEGER NOT NULL UNIQUE,
    speed TEXT NOT NULL DEFAULT 'normal',
    only_card INTEGER,
    chosen_language TEXT,
    locale TEXT  -- their Discord's
);
INSERT INTO "identities" VALUES(1,1456074443980800061,'normal',NULL,NULL,NULL);
INSERT INTO "identities" VALUES(2,1456074443980800063,'normal',NULL,NULL,NULL);
CREATE TABLE messages (
    table_id INTEGER NOT NULL REFERENCES tables,
    slot TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    generation INTEGER NOT NULL, player_id INTEGER, edition TEXT, undeleted TEXT NOT NULL DEFAULT '[]', doubted INTEGER,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;
INSERT INTO "messages" VALUES(2,'board',1456074443980800059,1456074453040496641,1,NULL,NULL,'[]',NULL);
INSERT INTO "messages" VALUES(2,'dm1',1456074444987432961,1456074453292154881,1,1,NULL,'[]',NULL);
INSERT INTO "messages" VALUES(3,'dm2',1456074444987432963,1456074455305420801,1,2,NULL,'[]',NULL);
CREATE TABLE names (
    player_id INTEGER NOT NULL REFERENCES players,
    guild_id INTEGER NOT NULL,  -- 0 in private
    name TEXT,  -- NULL until one is seen there
    PRIMARY KEY (player_id, guild_id)
) WITHOUT ROWID;
INSERT INTO "names" VALUES(1,1456074443980800056,'first');
INSERT INTO "names" VALUES(2,0,'second');
INSERT INTO "names" VALUES(2,1456074443980800056,NULL);
CREATE TABLE play_clock (seconds REAL NOT NULL);
INSERT INTO "play_clock" VALUES(1767225602.7);
CREATE TABLE "players" (id INTEGER PRIMARY KEY);
INSERT INTO "players" VALUES(1);
INSERT INTO "players" VALUES(2);
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    mode TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, mode, player_id)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1456074443980800056,1,'classic',1,2.7237287298266576129e+01,8.05823430777295257598e+00,1);
INSERT INTO "ratings" VALUES(1456074443980800056,1,'classic',2,1.80654674244117146031e+01,7.76958667884698606087e+00,1);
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
    forfeited INTEGER NOT NULL DEFAULT 0,
    season INTEGER NOT NULL DEFAULT 1,
    voided INTEGER NOT NULL DEFAULT 0,
    given_away REAL,  -- points a round, once the coach has been asked
    UNIQUE (table_id, player_id)
);
INSERT INTO "results" VALUES(1,1,1,1456074443980800056,'classic',1767225602.1,1,1,1,1,2,0,1000,1089,0,1,0,NULL);
INSERT INTO "results" VALUES(2,1,2,1456074443980800056,'classic',1767225602.1,2,4,1,1,7,0,1000,723,0,1,0,NULL);
CREATE TABLE round_scores (
    id INTEGER PRIMARY KEY,
    contest TEXT NOT NULL REFERENCES contests,
    round INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    margin REAL NOT NULL,
    line TEXT NOT NULL,  -- the player's own moves
    UNIQUE (contest, round, player_id)
);
CREATE TABLE scores (
    contest TEXT NOT NULL REFERENCES contests,
    player_id INTEGER NOT NULL REFERENCES players,
    margin REAL NOT NULL,
    PRIMARY KEY (contest, player_id)
) WITHOUT ROWID;
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    began_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;
CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables,
    player_id INTEGER NOT NULL REFERENCES players,
    seat INTEGER, team INTEGER NOT NULL DEFAULT 0, came_late INTEGER NOT NULL DEFAULT 0,  -- NULL in the lobby
    UNIQUE (table_id, player_id)
);
INSERT INTO "seats" VALUES(1,1,1,0,0);
INSERT INTO "seats" VALUES(1,2,2,0,0);
INSERT INTO "seats" VALUES(2,1,3,0,0);
INSERT INTO "seats" VALUES(3,2,2,0,0);
CREATE TABLE server_rules (
    guild_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (guild_id, mode)
) WITHOUT ROWID;
INSERT INTO "server_rules" VALUES(1456074443980800056,'classic','{"mode":"classic","target":null,"rounds":1,"players":4,"teams":false,"passing":"cycle","queen_breaks_hearts":true,"first_trick_points":false,"jack_of_diamonds":true,"moon":"add"}');
INSERT INTO "server_rules" VALUES(1456074443980800056,'plus','{"mode":"plus","target":null,"rounds":1,"players":4,"teams":false,"passing":"scatter","queen_breaks_hearts":false,"first_trick_points":false,"jack_of_diamonds":false,"moon":"add"}');
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    level TEXT NOT NULL,
    turn_seconds REAL, language TEXT);
INSERT INTO "servers" VALUES(1456074443980800056,'classic','easy',60.0,NULL);
CREATE TABLE stale_ladders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    mode TEXT NOT NULL
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER,
    channel_id INTEGER,
    opener_id INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    level TEXT NOT NULL,
    turn_seconds REAL NOT NULL,
    opened_at REAL NOT NULL,
    holds_channel INTEGER NOT NULL,
    ended_at REAL,
    rounds_played INTEGER,
    places TEXT,  -- by seat; NULL if the game counts for nobody
    stakes TEXT NOT NULL DEFAULT 'unranked', has_bot INTEGER NOT NULL DEFAULT 1, game_seconds REAL, absence_forfeits INTEGER NOT NULL DEFAULT 1, aim TEXT NOT NULL DEFAULT 'win', deals TEXT REFERENCES deal_series, seating TEXT NOT NULL DEFAULT '[]', embargo REAL NOT NULL DEFAULT 0, follows INTEGER REFERENCES tables, language TEXT, opened_play_time REAL NOT NULL DEFAULT 0, ending TEXT, totals TEXT, seated TEXT, had_guest INTEGER NOT NULL DEFAULT 0, ai_mu REAL, wake_at REAL DEFAULT 0, turns TEXT);
INSERT INTO "tables" VALUES(1,1456074443980800056,1456074443980800059,1,'{"mode":"classic","target":null,"rounds":1,"players":4,"teams":false,"passing":"cycle","queen_breaks_hearts":true,"first_trick_points":false,"jack_of_diamonds":true,"moon":"add"}','easy',60.0,1767225600.12,1,1767225602.1,1,'[3, 1, 4, 1]','ranked',1,NULL,1,'win',NULL,'[]',0.0,NULL,NULL,1767225600.12,'finished','[5,2,7,2]','[null,1,2,null]',0,15.0,NULL,NULL);
INSERT INTO "tables" VALUES(2,1456074443980800056,1456074443980800059,1,'{"mode":"plus","target":null,"rounds":1,"players":4,"teams":false,"passing":"scatter","queen_breaks_hearts":false,"first_trick_points":false,"jack_of_diamonds":false,"moon":"add"}','easy',60.0,1767225602.16,1,NULL,NULL,NULL,'practice',1,NULL,1,'win',NULL,'[]',0.0,NULL,NULL,1767225602.16,NULL,NULL,NULL,0,NULL,0.0,NULL);
INSERT INTO "tables" VALUES(3,NULL,NULL,2,'{"mode":"classic","target":null,"rounds":4,"players":4,"teams":false,"passing":"cycle","queen_breaks_hearts":true,"first_trick_points":false,"jack_of_diamonds":false,"moon":"add"}','hard',90.0,1767225602.7,0,NULL,NULL,NULL,'contest',1,8.63972999999523162857e+04,1,'points','daily 2026-01-01','[2]',1767313800.0,NULL,NULL,1767225602.7,NULL,NULL,NULL,0,NULL,0.0,NULL);
CREATE TABLE tournament_messages (
    table_id INTEGER NOT NULL REFERENCES tournaments,
    slot TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    generation INTEGER NOT NULL,
    player_id INTEGER,
    edition TEXT,
    undeleted TEXT NOT NULL,
    doubted INTEGER,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL REFERENCES contests,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    opener_id INTEGER NOT NULL REFERENCES players,
    ended_early INTEGER NOT NULL DEFAULT 0,
    announced INTEGER NOT NULL DEFAULT 0,
    language TEXT
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id)
    WHERE holds_channel AND ended_at IS NULL;
CREATE INDEX seats_by_player ON seats (player_id, table_id);
CREATE INDEX scores_by_player ON scores (player_id);
CREATE INDEX unannounced_tournaments ON tournaments (guild_id) WHERE NOT announced;
CREATE INDEX tables_to_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX one_try_at_a_series ON tables (deals, opener_id) WHERE deals IS NOT NULL;
CREATE INDEX open_tables ON tables (deals, follows) WHERE ended_at IS NULL;
CREATE TRIGGER an_event_wakes_its_table AFTER INSERT ON events BEGIN
    UPDATE tables SET wake_at = 0 WHERE id = NEW.table_id AND wake_at > 0;
END;
CREATE INDEX results_by_server ON results (
    guild_id, season, mode, player_id, finished_at, place, ranked, rounds, points, moons, voided
);
CREATE INDEX results_in_order ON results (guild_id, season, mode) WHERE ranked;
CREATE INDEX results_by_player ON results (player_id, guild_id);
DELETE FROM "sqlite_sequence";
COMMIT;
PRAGMA user_version = 2;
