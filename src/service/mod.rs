//! The use cases, in services. Each owns its state and is handed only what it uses.

mod accounts;
mod analysis;
mod background;
mod clock;
mod daily;
mod error;
mod input;
mod leaderboards;
mod live;
mod locks;
mod moderation;
mod page_cache;
mod repeats;
mod results;
mod screening;
mod upkeep;
mod visibility;
mod workers;

use std::sync::Arc;

pub use accounts::{AccountData, Accounts, ModerationData, Profile};
pub use analysis::{Analysis, Batch, Question, review_page};
pub use clock::Clock;
pub use daily::{Daily, Submitted};
pub use error::{Error, ErrorCode, Result};
pub use input::{
    GameFields, NameRules, Paging, RawBoard, RawGame, RawMoves, WithBoard, one_move, refuse_unclosed,
    refuse_unclosed_tiles, seed_of,
};
pub use leaderboards::{BestSplit, LeaderboardQuery, Leaderboards, PlayerRecord};
pub use live::{Entry, GameConnection, GameRefusal, Live, Moved, RoomConnection, RoomRequest, RoomView};
pub use moderation::{Actor, AppealState, CaseFile, Moderated, Moderation, Moderator, Order, Reported};
pub use page_cache::{CachedPage, PageCache};
pub use results::{MAX_RIVALS_IN_A_ROUND, RESULTS_WITH_RIVALS, Results};
pub use screening::Screener;
pub use upkeep::Upkeep;
pub use workers::{Client, Length, TimeAllowance};

use crate::store::Store;

/// The services of one instance.
pub struct Services {
    pub accounts: Arc<Accounts>,
    pub daily: Arc<Daily>,
    pub leaderboards: Arc<Leaderboards>,
    pub live: Arc<Live>,
    pub results: Arc<Results>,
    pub analysis: Arc<Analysis>,
    pub moderation: Arc<Moderation>,
    pub screener: Screener,
    pub upkeep: Arc<Upkeep>,
}

impl Services {
    /// `group_commit` is the most runs in one transaction, and `review_cache` the most bytes of stored reviews.
    pub fn new(
        store: &Store,
        clock: &Clock,
        names: NameRules,
        group_commit: usize,
        review_cache: u64,
        screening_threads: usize,
        has_house_scores: bool,
    ) -> Self {
        let cache = Arc::new(PageCache::default());
        Self {
            accounts: Arc::new(Accounts::new(store.clone(), clock.clone(), cache.clone(), names)),
            daily: Arc::new(Daily::new(store.clone(), clock.clone(), cache.clone(), group_commit)),
            leaderboards: Arc::new(Leaderboards::new(store.clone(), clock.clone(), cache.clone(), names)),
            live: Arc::new(Live::new(store.clone(), clock.clone(), cache.clone())),
            results: Arc::new(Results::new(store.clone(), clock.clone())),
            analysis: Arc::new(Analysis::new(store.clone(), clock.clone(), has_house_scores)),
            screener: Screener::new(store.clone(), clock.clone(), cache.clone(), screening_threads),
            moderation: Arc::new(Moderation::new(store.clone(), clock.clone(), cache)),
            upkeep: Arc::new(Upkeep::new(store.clone(), review_cache)),
        }
    }

    /// The work between requests. It never ends; a server drops it once the last request is answered.
    pub async fn work(&self) {
        tokio::join!(
            self.accounts.work(),
            self.daily.work(),
            self.leaderboards.work(),
            self.live.work(),
            self.screener.work(),
            self.upkeep.work()
        );
    }
}
