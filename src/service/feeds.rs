//! Tells watchers when a day's leaderboards change. The database is asked once for all who watch a date.

use std::{collections::HashMap, time::Duration};

use futures_util::{Stream, StreamExt, stream};
use tokio::sync::{Mutex, watch};

use super::{App, Result, within};
use crate::{daily::Date, ranking::Division, store::Store};

const LEAST_GAP: Duration = Duration::from_secs(1);

/// The version at which a day last changed, and the players in each division.
type DayState = (i64, [u64; 3]);

#[derive(Default)]
pub struct Feeds(Mutex<Watched>);

#[derive(Default)]
struct Watched {
    /// Every feed is true as of this version or a later one.
    version: i64,
    dates: HashMap<Date, watch::Sender<DayState>>,
}

impl Feeds {
    pub async fn refresh(&self, store: &Store, version: i64) -> Result<()> {
        let mut watched = self.0.lock().await;
        watched.dates.retain(|_, feed| !feed.is_closed());
        watched.catch_up(store, version).await
    }

    async fn watch(&self, store: &Store, version: i64, date: Date) -> Result<watch::Receiver<DayState>> {
        let mut watched = self.0.lock().await;
        watched.catch_up(store, version).await?;
        if let Some(feed) = watched.dates.get(&date) {
            return Ok(feed.subscribe());
        }
        let (feed, receiver) = watch::channel(store.day_version(date).await?);
        watched.dates.insert(date, feed);
        Ok(receiver)
    }
}

impl Watched {
    async fn catch_up(&mut self, store: &Store, version: i64) -> Result<()> {
        if version > self.version && !self.dates.is_empty() {
            for date in store.days_changed_since(self.version).await? {
                let Some(feed) = self.dates.get(&date) else { continue };
                let state = store.day_version(date).await?;
                feed.send_if_modified(|old| std::mem::replace(old, state) != state);
            }
        }
        self.version = self.version.max(version);
        Ok(())
    }
}

impl App {
    /// A day's version and total: at once, then on changes but at most once a second, until the server stops.
    pub async fn watch_day(&self, date: Date, division: Division) -> Result<impl Stream<Item = (i64, u64)> + use<>> {
        let feed = within(10, self.feeds.watch(&self.store, self.snapshots.version(), date)).await?;
        let states = stream::unfold((feed, true), move |(mut feed, first)| async move {
            if !first {
                tokio::time::sleep(LEAST_GAP).await;
                feed.changed().await.ok()?;
            }
            let (version, totals) = *feed.borrow_and_update();
            Some(((version, totals[division as usize]), (feed, false)))
        });
        Ok(states.take_until(self.stopping.clone().cancelled_owned()))
    }
}
