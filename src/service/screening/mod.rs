//! The screening that follows the answer: the dearer judges, then the accuracy, and the watch on the top records.
//!
//! What is left to do is kept with each run and game, so any instance may take it, and a restart loses none.

mod course;
mod records;
mod verdict;

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use uuid::Uuid;

use self::records::TopRecords;
pub(super) use self::verdict::before_the_answer;
use super::{
    Client, Clock, Length, PageCache, Result,
    background::{FailureLog, every},
    workers::{Job, Workers},
};
use crate::{
    game::PlayedGame,
    ids::{GameId, RunId},
    ranking::{Screening, Stage},
    sealed::DealtMove,
    store::{Screened, Store},
};

/// Between two looks for work when there was none.
const POLL: Duration = Duration::from_millis(300);
/// After each piece of work, so that a backlog of short games leaves most of the database's writes to players.
const REST: Duration = Duration::from_millis(10);

pub struct Screener {
    store: Store,
    clock: Clock,
    cache: Arc<PageCache>,
    threads: usize,
    workers: Workers,
}

impl Screener {
    /// With no `threads`, this instance leaves the work to others.
    pub fn new(store: Store, clock: Clock, cache: Arc<PageCache>, threads: usize) -> Self {
        Self { store, clock, cache, threads, workers: Workers::new("screening", threads.max(1)) }
    }

    pub(super) async fn work(&self) {
        if self.threads == 0 {
            return;
        }
        // The stages run side by side, so that a verdict never waits for the accuracy of a long game.
        let stages = [Stage::Judges, Stage::Accuracy].repeat(self.threads);
        let records = TopRecords::default();
        tokio::join!(
            join_all(stages.into_iter().map(|stage| self.work_on(stage))),
            every(Duration::from_secs(1), "queue the top records", || records.queue_new(&self.store, &self.clock)),
        );
    }

    async fn work_on(&self, stage: Stage) {
        let mut log = FailureLog::new("screen runs and games");
        loop {
            let mut pause = POLL;
            for kind in [Screened::Game, Screened::Run] {
                let result = self.screen_next(kind, stage).await;
                if matches!(result, Ok(true)) {
                    pause = REST;
                }
                log.note(&result.map(drop));
            }
            tokio::time::sleep(pause).await;
        }
    }

    /// Whether there was anything to do.
    async fn screen_next(&self, kind: Screened, stage: Stage) -> Result<bool> {
        let Some(id) = self.store.claim_screening(kind, stage, self.clock.now()).await? else { return Ok(false) };
        let Some((screening, game, dealt)) = self.load(kind, id).await? else { return Ok(true) };
        let screen = move |job: &Job| match stage {
            Stage::Judges => verdict::in_full(screening, &game, dealt.as_deref(), job),
            Stage::Accuracy => course::with_course(screening, &game, job),
        };
        let (length, label) = match stage {
            Stage::Judges => (Length::Short, "judges"),
            Stage::Accuracy => (Length::Long, "accuracy"),
        };
        let screening = self.workers.run(&Client::SERVER, length, screen).await?;
        self.cache.apply(&self.store.record_screening(kind, id, stage, &screening, self.clock.now()).await?);
        metrics::counter!("daily2048_screenings_total", "stage" => label).increment(1);
        Ok(true)
    }

    /// A sealed game comes with its moves' times. `None` if its player has been deleted since it was taken.
    async fn load(&self, kind: Screened, id: Uuid) -> Result<Option<(Screening, PlayedGame, Option<Vec<DealtMove>>)>> {
        Ok(match kind {
            Screened::Run => {
                let Some(run) = self.store.run(RunId(id)).await? else { return Ok(None) };
                let game = self.store.game_of(&run).await?;
                run.screening.map(|screening| (screening, game, None))
            }
            Screened::Game => {
                let Some(sealed) = self.store.game(GameId(id)).await? else { return Ok(None) };
                let dealt = self.store.moves_of_game(&sealed, 0..u32::MAX).await?;
                let game = sealed.played(&dealt);
                sealed.screening.map(|screening| (screening, game, Some(dealt)))
            }
        })
    }
}
