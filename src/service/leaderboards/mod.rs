//! Reading and watching leaderboards, and the leagues that have their own.

mod feeds;
mod leagues;
mod records;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use feeds::Feeds;
use futures_util::{Stream, stream};
pub use records::{BestSplit, PlayerRecord};

use super::{CachedPage, Clock, ErrorCode, NameRules, PageCache, Paging, Result, background::every};
use crate::{
    daily::Date,
    ids::PlayerId,
    ranking::{DayStats, Division, Entry, LeaderboardId, MAX_MEMBERS, PageStart, Rank, Scope, Selection, SortKey},
    store::Store,
};

/// How often the database is asked what other instances and `admin` have changed.
const POLL: Duration = Duration::from_millis(250);
/// Rows of a download read at once. A whole league fits.
const DOWNLOAD_STEP: u32 = 2 * MAX_MEMBERS;

pub struct Leaderboards {
    store: Store,
    clock: Clock,
    cache: Arc<PageCache>,
    names: NameRules,
    feeds: Feeds,
    /// The store's epoch at the last poll.
    epoch: AtomicU64,
}

#[derive(Clone, Debug, Default)]
pub struct LeaderboardQuery {
    pub limit: Option<u32>,
    pub offset: Option<u64>,
    /// In place of `offset`: the player to put in the middle of the page.
    pub around: Option<PlayerId>,
    pub division: Option<Division>,
    /// A league's code, to rank only its members.
    pub league: Option<String>,
}

impl Leaderboards {
    pub fn new(store: Store, clock: Clock, cache: Arc<PageCache>, names: NameRules) -> Self {
        Self { feeds: Feeds::new(clock.today()), epoch: store.epoch().into(), store, clock, cache, names }
    }

    pub(super) async fn work(&self) {
        every(POLL, "follow the database", || self.follow_database()).await;
    }

    async fn follow_database(&self) -> Result<()> {
        // Both are taken first: a change made here during the read is no fall, and a new epoch is seen at the next poll.
        let (known, epoch) = (self.cache.version(), self.store.epoch());
        let version = self.store.version().await?;
        if self.epoch.swap(epoch, Ordering::Relaxed) != epoch || version < known {
            if version < known {
                tracing::warn!(from = known, to = version, "the database has lost changes");
            }
            self.cache.reset(version);
            self.feeds.reset(version, self.clock.today()).await;
        }
        self.cache.expire_before(version);
        self.feeds.announce(self.cache.version(), self.clock.today());
        self.feeds.refresh(&self.store, version).await
    }

    /// Whatever is read from now on holds every change up to this version.
    pub fn version(&self) -> i64 {
        self.cache.version()
    }

    /// The version of all leaderboards and leagues, and the UTC date: at once, and then when either changes but at most
    /// once a second.
    pub fn watch_all(&self) -> impl Stream<Item = (i64, Date)> + use<> {
        self.feeds.watch_all(self.cache.version(), self.clock.today())
    }

    /// A day's version and total: at once, and then on changes but at most once a second.
    pub async fn watch_day(&self, date: Date, division: Division) -> Result<impl Stream<Item = (i64, u64)> + use<>> {
        self.feeds.watch_day(&self.store, self.cache.version(), date, division).await
    }

    /// A week, a month, `all-time`, `streaks` or `ratings`.
    pub fn period_scope(&self, text: &str) -> Result<Scope> {
        Ok(match text {
            "streaks" => Scope::Streaks(self.clock.today()),
            "ratings" => Scope::Ratings(self.clock.today()),
            _ => Scope::Period(text.parse()?),
        })
    }

    pub async fn page(&self, scope: Scope, query: &LeaderboardQuery) -> Result<Arc<CachedPage>> {
        let selection = self.selection(scope, query).await?;
        let found = if selection.league.is_none() && selection.start == PageStart::Offset(0) {
            self.cache.first_page(&self.store, &selection).await?
        } else {
            Box::pin(self.store.page(&selection)).await?.map(CachedPage::of)
        };
        found.ok_or_else(|| ErrorCode::NotFound.because("the player in `around` is not on this leaderboard"))
    }

    /// A whole leaderboard in steps, with no transaction open between them. A player who moves up meanwhile can be missed.
    pub async fn all_entries(
        &self,
        scope: Scope,
        query: &LeaderboardQuery,
    ) -> Result<impl Stream<Item = Result<Vec<Entry>>> + use<>> {
        let selection =
            Selection { start: PageStart::Offset(0), limit: DOWNLOAD_STEP, ..self.selection(scope, query).await? };
        let first = self.store.page(&selection).await?.map(|page| page.entries).unwrap_or_default();
        let source = Arc::new((self.store.clone(), selection));
        Ok(stream::try_unfold(Some(first), move |entries| {
            let source = source.clone();
            async move {
                let (Some(entries), (store, selection)) = (entries, &*source) else { return Ok(None) };
                let next = match entries.get(DOWNLOAD_STEP as usize - 1) {
                    Some(last) => Some(store.entries_after(selection, last).await?),
                    None => None,
                };
                Ok(Some((entries, next)))
            }
        }))
    }

    async fn selection(&self, scope: Scope, query: &LeaderboardQuery) -> Result<Selection> {
        let start = match (query.offset, query.around) {
            (Some(_), Some(_)) => return Err(ErrorCode::BadRequest.because("give offset or around, not both")),
            (offset, around) => around.map_or(PageStart::Offset(offset.unwrap_or(0)), PageStart::Around),
        };
        let limit = Paging::new(query.offset, query.limit)?.limit;
        let league = match &query.league {
            Some(code) => Some(Box::pin(self.league(code)).await?),
            None => None,
        };
        Ok(Selection { scope, division: query.division.unwrap_or(scope.usual_division()), league, start, limit })
    }

    /// The rank that a run with this result would get if it came in now.
    pub async fn rank_for(&self, date: Date, division: Division, score: u64, moves: u32) -> Result<Rank> {
        Ok(self
            .store
            .rank_at(SortKey::of_newcomer(score, moves), LeaderboardId::new(Scope::Day(date), division))
            .await?)
    }

    pub async fn day_stats(&self, date: Date, division: Division) -> Result<DayStats> {
        Ok(self.store.day_stats(date, division).await?)
    }
}
