-- `dealing` is shared, sealed or midgame, and `format` casual, tournament or match. In a sealed room `seed` stays a
-- secret, and deals only to the server's own bots. `start` is the round's crowded board. `planned_at` is when a
-- tournament's next round is to start, or a match's missing rival is replaced. `due_at` is when the room moves on even if
-- nobody follows it. A match is `tentative` until its code has been given out. `result` is the id of its latest one.
ALTER TABLE races ADD COLUMN dealing TEXT NOT NULL DEFAULT 'shared';
ALTER TABLE races ADD COLUMN format TEXT NOT NULL DEFAULT 'casual';
ALTER TABLE races ADD COLUMN rounds BIGINT NOT NULL DEFAULT 1;
ALTER TABLE races ADD COLUMN max_seats BIGINT NOT NULL DEFAULT 8;
ALTER TABLE races ADD COLUMN start BYTEA;
ALTER TABLE races ADD COLUMN planned_at BIGINT;
ALTER TABLE races ADD COLUMN due_at BIGINT;
ALTER TABLE races ADD COLUMN paused BIGINT NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN tentative BIGINT NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN spoiled BIGINT NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN result UUID;
UPDATE races SET due_at = starts_at + 1000 * COALESCE(seconds, 1800) WHERE ended_at IS NULL;
CREATE INDEX races_by_due_time ON races (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX races_by_plan ON races (planned_at) WHERE planned_at IS NOT NULL;

-- `game` is the id of the seat's sealed game in this round. A seat that `sits_out` has no moves in it, since it came
-- late or has left. `points`, in millionths, and `total_score` add up a tournament's rounds.
ALTER TABLE seats ADD COLUMN game UUID;
ALTER TABLE seats ADD COLUMN sits_out BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN points BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN total_score BIGINT NOT NULL DEFAULT 0;

-- Those whom a tournament's host has sent away.
CREATE TABLE removals (
    race BIGINT NOT NULL REFERENCES races ON DELETE CASCADE,
    player BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (race, player)
);
CREATE INDEX removals_by_player ON removals (player);

-- The game of a race's seat ends at `ends_at`, or on making `ends_with`, and may begin from the board `start`.
ALTER TABLE games ADD COLUMN start BYTEA;
ALTER TABLE games ADD COLUMN ends_at BIGINT;
ALTER TABLE games ADD COLUMN ends_with BIGINT;
DROP INDEX open_games_by_player;
CREATE UNIQUE INDEX open_games_by_player ON games (player, size) WHERE ending IS NULL AND ends_at IS NULL;
CREATE INDEX open_games_by_end ON games (ends_at) WHERE ending IS NULL AND ends_at IS NOT NULL;
