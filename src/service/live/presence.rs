//! How many people are playing live, which every visit to the front page asks.

use chrono::{DateTime, TimeDelta, Utc};
use tokio::sync::Mutex;

use super::{Live, sealed::IN_PLAY};
use crate::{service::Result, store::with_deadline};

const KEPT_FOR: TimeDelta = TimeDelta::seconds(10);

/// The latest count, and when it was taken.
pub type LastCount = Mutex<Option<(u64, DateTime<Utc>)>>;

impl Live {
    /// People in a sealed game or a race. One caller counts while the rest wait for what it finds.
    pub async fn count_playing(&self) -> Result<u64> {
        let count = async {
            let (mut last, now) = (self.last_count.lock().await, self.clock.now());
            if let Some((count, _)) = last.filter(|&(_, at)| (at..at + KEPT_FOR).contains(&now)) {
                return Ok(count);
            }
            let count = self.store.count_playing(now - IN_PLAY).await?;
            *last = Some((count, now));
            Ok(count)
        };
        with_deadline(count).await
    }
}
