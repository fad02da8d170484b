-- A room, with its latest race. Every change to it or its seats locks this row and adds one to `version`.
-- It has `seconds` or a `tile`. `seed` is drawn when the race starts.
CREATE TABLE races (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    maker INTEGER REFERENCES players ON DELETE SET NULL,
    size INTEGER NOT NULL,
    seconds INTEGER,
    tile INTEGER,
    rules INTEGER NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    round INTEGER NOT NULL DEFAULT 1,
    starts_at INTEGER,
    seed TEXT,
    ended_at INTEGER,
    rematch_asked INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX races_by_maker ON races (maker);
CREATE INDEX races_by_expiry ON races (expires_at);

-- A seat holds a `player`, or a solver of some `strength`. `board` and `moves` are encoded as in `runs`. `trail` is
-- pairs of little-endian 32-bit numbers: milliseconds from the start, and the score then.
CREATE TABLE seats (
    race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    strength TEXT,
    ready INTEGER NOT NULL,
    away INTEGER NOT NULL,
    has_left INTEGER NOT NULL,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    board BLOB NOT NULL,
    moves BLOB NOT NULL,
    trail BLOB NOT NULL,
    PRIMARY KEY (race, number)
) STRICT;
CREATE INDEX seats_by_player ON seats (player);
