//! How many people are playing.

use chrono::{DateTime, Utc};

use super::{Result, Store, games::ACTIVITY_STEP, sql::sql};

impl Store {
    /// Those who have moved in an open sealed game since `since`, or are in a race under way and have moved in it.
    pub async fn count_playing(&self, since: DateTime<Utc>) -> Result<u64> {
        let query = sql("SELECT COUNT(*) FROM players WHERE bot + banned = 0 AND serial IN (
                             SELECT player FROM games
                             WHERE ending IS NULL AND active_at >= $1 AND moved_at >= $2 AND move_count > 0
                             UNION SELECT s.player FROM races r CROSS JOIN seats s
                             WHERE s.race = r.serial AND r.due_at IS NOT NULL AND r.ended_at IS NULL
                             AND s.move_count > 0 AND s.away + s.has_left = 0)");
        Ok(query.bind(since - ACTIVITY_STEP).bind(since).number(&mut self.read().await?).await?.unsigned_abs())
    }
}
