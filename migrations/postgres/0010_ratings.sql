-- One player's side of a rated match. `number` counts their matches from 1, and their last row holds their rating.
-- The rival is a player or, with `strength`, a house bot; their rating at the time is kept, and outlives them. `outcome` is
-- 2 for a win, 1 for a draw and 0 for a loss, and `weight` how much it counts. `was` and `became` are the values that the
-- player was shown, and never change. `forfeited` is set while their own game is set apart, and `refunded` while the
-- rival's is, or the rival is banned. The last four columns are the rating after the match, and follow from the rest.
CREATE TABLE ratings (
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    number BIGINT NOT NULL,
    result UUID NOT NULL,
    game UUID NOT NULL,
    played_at BIGINT NOT NULL,
    rival BIGINT REFERENCES players ON DELETE SET NULL,
    strength TEXT,
    rival_value DOUBLE PRECISION NOT NULL,
    rival_deviation DOUBLE PRECISION NOT NULL,
    outcome BIGINT NOT NULL,
    weight DOUBLE PRECISION NOT NULL,
    was DOUBLE PRECISION NOT NULL,
    became DOUBLE PRECISION NOT NULL,
    forfeited BIGINT NOT NULL,
    refunded BIGINT NOT NULL,
    value DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    settled BIGINT NOT NULL,
    PRIMARY KEY (player, number)
);
CREATE UNIQUE INDEX ratings_once ON ratings (result, player);
CREATE INDEX ratings_by_rival ON ratings (rival) WHERE rival IS NOT NULL;
