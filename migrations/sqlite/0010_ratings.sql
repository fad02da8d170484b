-- One player's side of a rated match. `number` counts their matches from 1, and their last row holds their rating.
-- The rival is a player or, with `strength`, a house bot; their rating at the time is kept, and outlives them. `outcome` is
-- 2 for a win, 1 for a draw and 0 for a loss, and `weight` how much it counts. `was` and `became` are the values that the
-- player was shown, and never change. `forfeited` is set while their own game is set apart, and `refunded` while the
-- rival's is, or the rival is banned. The last four columns are the rating after the match, and follow from the rest.
CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    number INTEGER NOT NULL,
    result BLOB NOT NULL,
    game BLOB NOT NULL,
    played_at INTEGER NOT NULL,
    rival INTEGER REFERENCES players ON DELETE SET NULL,
    strength TEXT,
    rival_value REAL NOT NULL,
    rival_deviation REAL NOT NULL,
    outcome INTEGER NOT NULL,
    weight REAL NOT NULL,
    was REAL NOT NULL,
    became REAL NOT NULL,
    forfeited INTEGER NOT NULL,
    refunded INTEGER NOT NULL,
    value REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    settled INTEGER NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX ratings_once ON ratings (result, player);
CREATE INDEX ratings_by_rival ON ratings (rival) WHERE rival IS NOT NULL;
