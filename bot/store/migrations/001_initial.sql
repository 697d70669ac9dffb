-- The only place that ties a person to anything. Forgetting blanks their row.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    discord_id INTEGER UNIQUE,
    name TEXT
);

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
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel_id)
    WHERE holds_channel AND ended_at IS NULL;
CREATE INDEX unannounced_tables ON tables (id) WHERE NOT announced;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables,
    player_id INTEGER NOT NULL REFERENCES players,
    seat INTEGER,  -- NULL in the lobby
    UNIQUE (table_id, player_id)
);
CREATE INDEX seats_by_player ON seats (player_id, table_id);

CREATE TABLE events (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- Where a table's live messages are, until its end has been announced.
CREATE TABLE messages (
    table_id INTEGER NOT NULL REFERENCES tables,
    slot TEXT NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    generation INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;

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
-- Covers every leaderboard, already grouped by player.
CREATE INDEX results_by_server ON results (
    guild_id, mode, player_id, finished_at, place, ranked, rounds, points, moons
);
CREATE INDEX results_by_player ON results (player_id, guild_id);

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, mode, player_id)
) WITHOUT ROWID;

CREATE TABLE dailies (
    day TEXT PRIMARY KEY,
    secret TEXT NOT NULL,
    expert_margin REAL
) WITHOUT ROWID;

CREATE TABLE daily_tries (
    player_id INTEGER NOT NULL REFERENCES players,
    day TEXT NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
    margin REAL,  -- NULL unless finished
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;

CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (guild_id, day, player_id)
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    level TEXT NOT NULL,
    turn_seconds REAL,
    classic_rules TEXT NOT NULL,
    plus_rules TEXT NOT NULL
);

-- The commands last registered with Discord, so that they are sent only when they change.
CREATE TABLE registrations (
    application_id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
);
