//! The use cases, and the work that goes on between requests.

mod boards;
mod cpu;
mod error;
mod export;
mod feeds;
mod games;
mod leagues;
mod operator;
mod players;
mod races;
mod reviewing;
mod runs;
mod showing;
mod snapshots;
mod solving;
mod submitting;
mod writer;

use std::{ops::Deref, sync::Arc, time::Duration};

use chrono::{DateTime, Utc};
use tokio::time::MissedTickBehavior;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use boards::BoardQuery;
pub use cpu::Lane;
pub use error::{Error, ErrorCode, Result};
pub use export::Export;
pub use games::{RawMoves, refuse_unclosed, seed_of};
pub use players::Profile;
pub use races::{Attendance, RaceReport};
pub use reviewing::review_page;
pub use runs::RunList;
pub use snapshots::Snapshot;
pub use solving::{Batch, Question, RawBoard};
pub use submitting::Submitted;

use crate::{daily::Date, store::Store};

/// How often the database is asked what other instances and `admin` have changed.
const POLL: Duration = Duration::from_millis(250);

pub type Clock = Arc<dyn Fn() -> DateTime<Utc> + Send + Sync>;

#[derive(Clone, Debug)]
pub struct Config {
    /// The origin that players see, with no trailing slash.
    pub public_url: Option<String>,
    pub word_filter: bool,
    /// The most runs in one transaction.
    pub group_commit: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self { public_url: None, word_filter: true, group_commit: 64 }
    }
}

/// One instance of the product, cheap to clone.
#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub config: Config,
    /// Cancelled when the server begins to stop. Streams and sockets must end then.
    pub stopping: CancellationToken,
    /// Connections and sockets, which the server waits for before it stops.
    pub tasks: TaskTracker,
    store: Store,
    clock: Clock,
    cpu: cpu::Pool,
    feeds: feeds::Feeds,
    snapshots: snapshots::Snapshots,
    queue: writer::Queue,
    race_inbox: races::Inbox,
    review_locks: reviewing::Locks,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    pub fn new(store: Store, clock: Clock, config: Config) -> Self {
        Self(Arc::new(Shared {
            config,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            store,
            clock,
            cpu: cpu::Pool::new(),
            feeds: feeds::Feeds::default(),
            snapshots: snapshots::Snapshots::default(),
            queue: writer::Queue::new(),
            race_inbox: races::Inbox::new(),
            review_locks: reviewing::Locks::default(),
        }))
    }

    pub fn now(&self) -> DateTime<Utc> {
        (self.clock)()
    }

    /// The UTC date.
    pub fn today(&self) -> Date {
        Date::of(self.now())
    }

    /// Fails when the database does.
    pub async fn check_ready(&self) -> Result<()> {
        within(2, self.store.version()).await.map(drop)
    }

    /// The work between requests. It never ends; a server drops it once the last request is answered.
    pub async fn work(self) {
        tokio::join!(
            self.write_submissions(),
            self.referee_races(),
            every(Duration::from_secs(60), "drop expired races", || self.forget_races()),
            every(POLL, "follow the database", || within(10, self.follow_database())),
            every(Duration::from_secs(60), "drop old fingerprints", || self.forget_fingerprints()),
        );
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    async fn follow_database(&self) -> Result<()> {
        let version = self.store.version().await?;
        self.snapshots.expire_before(version);
        self.feeds.refresh(&self.store, version).await
    }

    async fn forget_fingerprints(&self) -> Result<()> {
        // A day late, for the runs that were accepted just before their date closed.
        while self.store.forget_fingerprints(self.today().plus(-2)).await? > 0 {}
        Ok(())
    }
}

/// For work that others wait behind, which a database that has gone silent must not hold up for ever.
async fn within<T, E: Into<Error>>(seconds: u64, work: impl Future<Output = Result<T, E>>) -> Result<T> {
    let done = tokio::time::timeout(Duration::from_secs(seconds), work).await;
    done.map_err(|_| ErrorCode::Busy.because("the database is not answering"))?.map_err(Into::into)
}

/// Repeats a job for ever, logging when it begins to fail and when it recovers.
async fn every<F: Future<Output = Result<()>>>(period: Duration, what: &str, job: impl Fn() -> F) {
    let mut ticks = tokio::time::interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut failing = false;
    loop {
        ticks.tick().await;
        let result = job().await;
        match (&result, failing) {
            (Err(cause), false) => tracing::error!(%cause, "cannot {what}"),
            (Ok(()), true) => tracing::info!("can {what} again"),
            _ => {}
        }
        failing = result.is_err();
    }
}
