-- A round that has ended. It outlives its room, so `race` is only a number that the rounds of one room share. It has
-- `seconds` or a `tile`, and a `seed` only if that was shared. `racers` counts its places, also those that are gone.
CREATE TABLE results (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    id BLOB NOT NULL UNIQUE,
    race INTEGER NOT NULL,
    round INTEGER NOT NULL,
    format TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    dealing TEXT NOT NULL,
    seats INTEGER NOT NULL,
    size INTEGER NOT NULL,
    seconds INTEGER,
    tile INTEGER,
    rules INTEGER NOT NULL,
    seed TEXT,
    racers INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    UNIQUE (race, round)
) STRICT;

-- A racer's place in a round: a `player`, or a solver of some `strength`. `points` are millionths. The moves are those
-- of the sealed game with the id `game`, or else `moves` and `trail`, which are as in `seats`. Where the room's seed is a
-- secret they go from the board `start`, and `spawns` has a byte for each: the cell, plus 64 times the power of two.
CREATE TABLE places (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    strength TEXT,
    walked_out INTEGER NOT NULL,
    points INTEGER NOT NULL,
    score INTEGER NOT NULL,
    move_count INTEGER NOT NULL,
    board BLOB NOT NULL,
    game BLOB,
    start BLOB,
    moves BLOB,
    spawns BLOB,
    trail BLOB,
    PRIMARY KEY (result, rank)
) STRICT;
CREATE INDEX places_by_player ON places (player, result);

-- A tournament's table after a round, in the order of `line`. It is kept, so that no rank moves when a player goes.
CREATE TABLE totals (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    line INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    strength TEXT,
    points INTEGER NOT NULL,
    PRIMARY KEY (result, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX totals_by_player ON totals (player, result);
