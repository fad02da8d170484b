-- Times are milliseconds since 1970 in UTC. A day is the number YYYYMMDD. A flag is 0 or 1.

-- One row. Every change to a leaderboard updates it first, which puts those changes in one order.
CREATE TABLE revision (
    version INTEGER NOT NULL,
    last_run INTEGER NOT NULL
) STRICT;
INSERT INTO revision VALUES (0, 0);

-- The version at which each day's leaderboards last changed.
CREATE TABLE days (
    day INTEGER PRIMARY KEY,
    version INTEGER NOT NULL
) STRICT;

CREATE TABLE players (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    name_shape TEXT NOT NULL UNIQUE,
    bot INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);

-- `board` is the last board, a power of two in each byte. `moves` holds four moves in each byte, and `digest` is the
-- SHA-256 of their letters. `screening` is the version of the method that gave `foresight`.
CREATE TABLE runs (
    serial INTEGER PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day INTEGER NOT NULL,
    seed TEXT NOT NULL,
    rules INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    division TEXT NOT NULL,
    reasons TEXT NOT NULL,
    screening INTEGER,
    foresight REAL,
    hidden INTEGER NOT NULL DEFAULT 0,
    score INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    board BLOB NOT NULL,
    submitted_at INTEGER NOT NULL,
    digest BLOB NOT NULL,
    moves BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX runs_by_player ON runs (player, day, digest);

-- Kept only while the run's day is open.
CREATE TABLE fingerprints (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (run, fingerprint)
) STRICT, WITHOUT ROWID;
CREATE INDEX fingerprints_by_value ON fingerprints (fingerprint, run);

CREATE TABLE reports (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    reason TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (run, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX reports_by_player ON reports (player);

CREATE TABLE leagues (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    counts TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

-- The member with the lowest `seniority` runs the league.
CREATE TABLE members (
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    seniority INTEGER NOT NULL,
    joined_at INTEGER NOT NULL,
    PRIMARY KEY (league, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player);

-- The tables from here on follow from `runs`, and change in the same transaction.

-- Every leaderboard's rows. `place` sorts in rank order; `first_place` counts first attempts alone.
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players,
    board INTEGER NOT NULL,
    place BLOB NOT NULL,
    first_place BLOB,
    PRIMARY KEY (player, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (board, place);

-- How many standings lie from each `start` up to the next. A board's first span starts at the empty string.
CREATE TABLE spans (
    board INTEGER NOT NULL,
    start BLOB NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (board, start)
) STRICT, WITHOUT ROWID;

-- How many of a day's standings have each band of scores and top tile.
CREATE TABLE tallies (
    board INTEGER NOT NULL,
    band INTEGER NOT NULL,
    tile INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (board, band, tile)
) STRICT, WITHOUT ROWID;

CREATE TABLE streaks (
    player INTEGER NOT NULL REFERENCES players,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    PRIMARY KEY (player, first_day)
) STRICT, WITHOUT ROWID;
