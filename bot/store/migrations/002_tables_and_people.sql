-- What needs a game's log replayed follows in bot/upgrade.py, in the same transaction.

-- People. All that leads to a person stands in these tables and in `messages`, which are small,
-- and to which nothing refers, so that they can be written afresh after an erasure.
CREATE TABLE identities (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    user_id INTEGER NOT NULL UNIQUE,
    speed TEXT NOT NULL DEFAULT 'normal',
    only_card INTEGER,
    chosen_language TEXT,
    locale TEXT  -- their Discord's
);
INSERT INTO identities (player_id, user_id)
    SELECT id, discord_id FROM players WHERE discord_id IS NOT NULL;

CREATE TABLE names (
    player_id INTEGER NOT NULL REFERENCES players,
    guild_id INTEGER NOT NULL,  -- 0 in private
    name TEXT,  -- NULL until one is seen there
    PRIMARY KEY (player_id, guild_id)
) WITHOUT ROWID;
-- Format 1 kept one name: from the last table, unless a daily was entered elsewhere since.
INSERT INTO names
    SELECT players.id, coalesce(latest.guild_id, 0), name
    FROM players JOIN (
        SELECT player_id, max(table_id) AS table_id FROM (
            SELECT player_id, table_id FROM seats UNION ALL SELECT opener_id, id FROM tables
        ) GROUP BY player_id
    ) ON player_id = players.id
    JOIN tables AS latest ON latest.id = table_id
    WHERE name IS NOT NULL AND (latest.guild_id IS NULL OR players.id NOT IN (
        SELECT player_id FROM daily_entries
        WHERE guild_id != latest.guild_id AND day >= date(latest.opened_at, 'unixepoch')
    ));
INSERT OR IGNORE INTO names
    SELECT player_id, coalesce(guild_id, 0), NULL FROM (
        SELECT player_id, guild_id FROM seats JOIN tables ON id = table_id
        UNION SELECT player_id, guild_id FROM daily_entries
    ) JOIN identities USING (player_id);

CREATE TABLE player_ids (id INTEGER PRIMARY KEY);
INSERT INTO player_ids SELECT id FROM players;
DROP TABLE players;
ALTER TABLE player_ids RENAME TO players;

-- A hand's message now goes by its player, since a seat can change hands.
ALTER TABLE messages ADD COLUMN player_id INTEGER;
ALTER TABLE messages ADD COLUMN edition TEXT;
ALTER TABLE messages ADD COLUMN undeleted TEXT NOT NULL DEFAULT '[]';
ALTER TABLE messages ADD COLUMN doubted INTEGER;
UPDATE messages SET player_id = (
    SELECT player_id FROM seats
    WHERE seats.table_id = messages.table_id AND slot IN ('hand' || seat, 'nudge' || seat)
);
UPDATE messages SET slot = iif(slot LIKE 'hand%', 'dm', 'ping') || player_id
    WHERE player_id IS NOT NULL;

-- Rules are stored whole. These are the standard rules of format 1.
CREATE TABLE server_rules (
    guild_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (guild_id, mode)
) WITHOUT ROWID;
INSERT INTO server_rules
    SELECT guild_id, 'classic', classic_rules FROM servers
    UNION ALL SELECT guild_id, 'plus', plus_rules FROM servers;
ALTER TABLE servers DROP COLUMN classic_rules;
ALTER TABLE servers DROP COLUMN plus_rules;
ALTER TABLE servers ADD COLUMN language TEXT;

CREATE TEMP TABLE whole_rules AS
    SELECT rules AS partial, json_patch(
        json_object(
            'mode', iif(plus, 'plus', 'classic'),
            'target', iif(plus OR names_an_end, NULL, 100),
            'rounds', iif(plus AND NOT names_an_end, 1, NULL),
            'players', 4,
            'teams', json('false'),
            'passing', iif(plus, 'scatter', 'cycle'),
            'queen_breaks_hearts', json(iif(plus, 'false', 'true')),
            'first_trick_points', json('false'),
            'jack_of_diamonds', json('false'),
            'moon', 'add'
        ), rules) AS whole
    FROM (
        SELECT rules, json_extract(rules, '$.mode') IS 'plus' AS plus,
            coalesce(json_type(rules, '$.target'), json_type(rules, '$.rounds')) IS NOT NULL
                AS names_an_end
        FROM (SELECT rules FROM tables UNION SELECT rules FROM server_rules
            UNION SELECT '{"mode": "classic", "rounds": 4}')
    );
UPDATE tables SET rules = whole FROM whole_rules WHERE rules = partial;
UPDATE server_rules SET rules = whole FROM whole_rules WHERE rules = partial;

-- Contests, of which the daily is one kind.
CREATE TABLE deal_series (
    name TEXT PRIMARY KEY,
    secret TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO deal_series SELECT 'daily ' || day, secret FROM dailies;

CREATE TABLE contests (
    name TEXT PRIMARY KEY REFERENCES deal_series,
    rules TEXT NOT NULL,
    closes_at REAL NOT NULL,
    expert_margin REAL
) WITHOUT ROWID;
INSERT INTO contests (name, rules, closes_at, expert_margin)
    SELECT 'daily ' || day, whole, strftime('%s', day, '+1 day'), expert_margin
    FROM dailies, whole_rules WHERE partial = '{"mode": "classic", "rounds": 4}';

CREATE TABLE scores (
    contest TEXT NOT NULL REFERENCES contests,
    player_id INTEGER NOT NULL REFERENCES players,
    margin REAL NOT NULL,
    PRIMARY KEY (contest, player_id)
) WITHOUT ROWID;
CREATE INDEX scores_by_player ON scores (player_id);
INSERT INTO scores
    SELECT 'daily ' || day, player_id, margin FROM daily_tries WHERE margin IS NOT NULL;

CREATE TABLE round_scores (
    id INTEGER PRIMARY KEY,
    contest TEXT NOT NULL REFERENCES contests,
    round INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    margin REAL NOT NULL,
    line TEXT NOT NULL,  -- the player's own moves
    UNIQUE (contest, round, player_id)
);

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
CREATE INDEX unannounced_tournaments ON tournaments (guild_id) WHERE NOT announced;

-- As `messages`, with a tournament in place of a table.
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

CREATE TABLE entries (
    guild_id INTEGER NOT NULL,
    contest TEXT NOT NULL REFERENCES contests,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (guild_id, contest, player_id)
) WITHOUT ROWID;
INSERT INTO entries SELECT guild_id, 'daily ' || day, player_id FROM daily_entries;

-- Keyed hashes of those who tried an open contest and were then forgotten.
CREATE TABLE forgotten_tries (
    contest TEXT NOT NULL REFERENCES contests,
    digest BLOB NOT NULL,
    PRIMARY KEY (contest, digest)
) WITHOUT ROWID;

DROP TABLE daily_entries;
DROP TABLE daily_tries;
DROP TABLE dailies;
DROP TABLE whole_rules;

-- Play time stands still while nobody could move. Until now it was the time of day.
CREATE TABLE play_clock (seconds REAL NOT NULL);
INSERT INTO play_clock SELECT max(
    coalesce((SELECT max(at) FROM events), 0), coalesce((SELECT max(opened_at) FROM tables), 0)
);
ALTER TABLE events ADD COLUMN play_time REAL;  -- NULL: the same as `at`

-- A table's setup, whole.
ALTER TABLE tables ADD COLUMN stakes TEXT NOT NULL DEFAULT 'unranked';
ALTER TABLE tables ADD COLUMN has_bot INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN game_seconds REAL;
ALTER TABLE tables ADD COLUMN absence_forfeits INTEGER NOT NULL DEFAULT 1;
ALTER TABLE tables ADD COLUMN aim TEXT NOT NULL DEFAULT 'win';
ALTER TABLE tables ADD COLUMN deals TEXT REFERENCES deal_series;
ALTER TABLE tables ADD COLUMN seating TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN embargo REAL NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN follows INTEGER REFERENCES tables;
ALTER TABLE tables ADD COLUMN language TEXT;
ALTER TABLE tables ADD COLUMN opened_play_time REAL NOT NULL DEFAULT 0;
-- How it came out, so that no list of games has to replay one.
ALTER TABLE tables ADD COLUMN ending TEXT;
ALTER TABLE tables ADD COLUMN totals TEXT;
ALTER TABLE tables ADD COLUMN seated TEXT;
ALTER TABLE tables ADD COLUMN had_guest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN ai_mu REAL;  -- what the AI was rated when the game ended
-- The play time at which the table next needs the bot: 0 for at once, and NULL for never again.
ALTER TABLE tables ADD COLUMN wake_at REAL DEFAULT 0;
ALTER TABLE tables ADD COLUMN turns TEXT;  -- as they stood when it was put away

UPDATE tables SET
    stakes = iif(kind = 'practice', 'practice', iif(
        ranked AND id NOT IN (SELECT table_id FROM results WHERE NOT results.ranked),
        'ranked', 'unranked')),
    opened_play_time = opened_at,
    wake_at = iif(announced, NULL, 0);
UPDATE tables SET
    stakes = 'contest', aim = 'points', deals = 'daily ' || day, seating = '[2]',
    game_seconds = max(strftime('%s', day, '+1 day') - opened_at, 1800),
    embargo = strftime('%s', day, '+1 day') + 1800
    WHERE kind = 'daily';
UPDATE tables SET
    seated = json_array(
        (SELECT player_id FROM seats WHERE table_id = tables.id AND seat = 0),
        (SELECT player_id FROM seats WHERE table_id = tables.id AND seat = 1),
        (SELECT player_id FROM seats WHERE table_id = tables.id AND seat = 2),
        (SELECT player_id FROM seats WHERE table_id = tables.id AND seat = 3)),
    ai_mu = json_extract(
        '{"classic": {"easy": 15.0, "normal": 25.0, "hard": 30.8, "expert": 33.6},
          "plus": {"easy": 22.6, "normal": 25.0, "hard": 27.8, "expert": 28.4}}',
        '$.' || json_extract(rules, '$.mode') || '.' || level)
    WHERE places IS NOT NULL;

DROP INDEX unannounced_tables;
ALTER TABLE tables DROP COLUMN announced;
ALTER TABLE tables DROP COLUMN kind;
ALTER TABLE tables DROP COLUMN ranked;
ALTER TABLE tables DROP COLUMN day;
CREATE INDEX tables_to_wake ON tables (wake_at) WHERE wake_at IS NOT NULL;
CREATE UNIQUE INDEX one_try_at_a_series ON tables (deals, opener_id) WHERE deals IS NOT NULL;
CREATE INDEX open_tables ON tables (deals, follows) WHERE ended_at IS NULL;

CREATE TRIGGER an_event_wakes_its_table AFTER INSERT ON events BEGIN
    UPDATE tables SET wake_at = 0 WHERE id = NEW.table_id AND wake_at > 0;
END;

ALTER TABLE seats ADD COLUMN team INTEGER NOT NULL DEFAULT 0;  -- in the lobby
ALTER TABLE seats ADD COLUMN came_late INTEGER NOT NULL DEFAULT 0;  -- then the log seats them

-- A seat can now have two results: its leaver's, and that of whoever took it.
ALTER TABLE results RENAME TO old_results;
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
INSERT INTO results SELECT *, 0, 1, 0, NULL FROM old_results;
DROP TABLE old_results;
-- Covers every leaderboard, already grouped by player.
CREATE INDEX results_by_server ON results (
    guild_id, season, mode, player_id, finished_at, place, ranked, rounds, points, moons, voided
);
CREATE INDEX results_in_order ON results (guild_id, season, mode) WHERE ranked;
CREATE INDEX results_by_player ON results (player_id, guild_id);

-- The ratings are worked out again from the results.
DROP TABLE ratings;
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

-- Ladders whose ratings have yet to follow a game that was voided or restored.
CREATE TABLE stale_ladders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    mode TEXT NOT NULL
);

-- A server's first season has no row.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    began_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

CREATE TABLE exclusions (
    guild_id INTEGER NOT NULL,
    digest BLOB NOT NULL,  -- a keyed hash, which outlasts being forgotten
    player_id INTEGER,  -- whose earlier results to hide; NULL once forgotten
    PRIMARY KEY (guild_id, digest)
) WITHOUT ROWID;
CREATE TABLE exclusion_key (secret TEXT NOT NULL);
INSERT INTO exclusion_key VALUES (hex(randomblob(32)));
