//! Replaying, solving and reviewing: the work that is all computing.

mod by_date;
mod dates;
mod endgames;
mod replaying;
mod reviewing;
mod solving;

use std::sync::Arc;

use by_date::ByDate;
use endgames::Endgames;
pub use reviewing::review_page;
pub use solving::{Batch, Question};

use super::{
    Client, Clock, Length, Result,
    locks::Locks,
    workers::{Job, Workers, cores},
};
use crate::{house::HouseScore, ids::RunId, puzzle::Puzzle, store::Store};

pub struct Analysis {
    store: Store,
    clock: Clock,
    workers: Workers,
    endgames: Arc<Endgames>,
    puzzles: ByDate<Puzzle>,
    house_scores: Option<ByDate<HouseScore>>,
    review_locks: Locks<RunId>,
}

impl Analysis {
    pub fn new(store: Store, clock: Clock, has_house_scores: bool) -> Self {
        // It leaves a core for everything else.
        let workers = Workers::new("analysis", (cores() - 1).max(1));
        Self {
            store,
            clock,
            workers,
            endgames: Endgames::new(),
            puzzles: ByDate::new(),
            house_scores: has_house_scores.then(ByDate::new),
            review_locks: Locks::new(),
        }
    }

    /// Runs other work that is too long for an async thread, such as drawing a picture.
    pub async fn compute<T: Send + 'static>(
        &self,
        client: &Client,
        length: Length,
        work: impl FnOnce(&Job) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.workers.run(client, length, work).await
    }
}
