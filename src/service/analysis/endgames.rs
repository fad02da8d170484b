//! Exact endgames, within bounds on the memory that searches and their tables take.

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::Analysis;
use crate::{
    engine::{Board, Size},
    service::{
        Client, Error, ErrorCode, Length, Result,
        locks::Locks,
        workers::{Job, Workers},
    },
    solver::endgame::{self, Cache, Chances, Endgame, EndgameError, Options},
};

const MAX_FREE_CELLS: usize = 8;
/// At between 6 and 7 bytes each, so that any table fits in the cache.
const MAX_POSITIONS: u64 = 4_000_000;
const CACHE_BYTES: usize = 32_000_000;
/// A search of this many takes a few milliseconds and next to no memory, so it need not wait for a larger one.
const MAX_POSITIONS_OF_A_SHORT_SEARCH: u64 = 10_000;
/// For the larger searches that are ahead.
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Endgames {
    cache: Mutex<Cache>,
    /// Held during a larger search, so that one at a time takes memory.
    search_lock: Arc<tokio::sync::Mutex<()>>,
    /// Taken before `search_lock`, so that addresses have it in turn.
    address_locks: Locks<Option<IpAddr>>,
}

impl Endgames {
    pub fn new() -> Arc<Self> {
        let cache = Mutex::new(Cache::new(CACHE_BYTES));
        Arc::new(Self { cache, search_lock: Arc::default(), address_locks: Locks::new() })
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A search that was ahead in the queue may have left the answer.
    fn answer(&self, endgame: &Endgame, max_positions: u64, job: &Job) -> Result<Chances> {
        let cached = self.cache().chances(endgame);
        if let Some(chances) = cached {
            return Ok(chances);
        }
        let options = Options { max_positions, ..Options::default() };
        let (chances, table) = endgame::search(endgame, options, |_| job.checkpoint())?;
        tracing::debug!(positions = table.positions(), bytes = table.bytes(), "searched an endgame");
        self.cache().keep(table);
        Ok(chances)
    }

    async fn solve(self: &Arc<Self>, workers: &Workers, client: &Client, endgame: Endgame) -> Result<Chances> {
        if let Some(chances) = client.run_in_place(|| Ok(self.cache().chances(&endgame)))? {
            return Ok(chances);
        }
        let endgames = self.clone();
        let short = move |job: &Job| endgames.answer(&endgame, MAX_POSITIONS_OF_A_SHORT_SEARCH, job);
        match workers.run(client, Length::Short, short).await {
            Err(error) if error.code == ErrorCode::TooLarge => self.solve_long(workers, client, endgame).await,
            answer => answer,
        }
    }

    async fn solve_long(self: &Arc<Self>, workers: &Workers, client: &Client, endgame: Endgame) -> Result<Chances> {
        client.admit(Length::Long)?;
        let locks =
            async { (self.address_locks.lock(client.address()).await, self.search_lock.clone().lock_owned().await) };
        let busy = |_| ErrorCode::Busy.because("other endgames are being searched; try again shortly");
        let (locks, endgames) = (tokio::time::timeout(MAX_WAIT, locks).await.map_err(busy)?, self.clone());
        let long = move |job: &Job| {
            // The job owns them, because a cancelled search has its memory until its next checkpoint.
            let _locks = locks;
            endgames.answer(&endgame, MAX_POSITIONS, job)
        };
        workers.run(client, Length::Long, long).await
    }
}

impl Analysis {
    pub async fn endgame(
        &self,
        client: &Client,
        board: &Board,
        hold: Option<u64>,
        unheld: &[usize],
    ) -> Result<Chances> {
        let cells = Size::Four.cells();
        if unheld.len() > cells || unheld.iter().any(|&cell| cell >= cells) {
            return Err(ErrorCode::BadRequest.because("unheld lists at most 16 cells, each from 0 to 15"));
        }
        self.endgames.solve(&self.workers, client, Endgame::with_unheld(board, hold, unheld, MAX_FREE_CELLS)?).await
    }
}

impl From<EndgameError> for Error {
    fn from(error: EndgameError) -> Self {
        match error {
            EndgameError::Size(_) => ErrorCode::BadBoard.because(error),
            EndgameError::Hold(_) => ErrorCode::BadRequest.because(error),
            EndgameError::TooFewTiles
            | EndgameError::TooManyFreeCells { .. }
            | EndgameError::TooManyPositions(_)
            | EndgameError::TooMuchMemory(_) => ErrorCode::TooLarge.because(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    const LARGE: &str = "32768 8192 2048 512 / 16384 4096 1024 256 / 2 2 2 4 / . . 2 2";
    /// Too large for a short search.
    const MEDIUM: &str = "16384 8192 1024 16 / 4096 2048 512 16 / 256 128 64 16 / 8 2 2 .";
    const SMALL: &str = "8192 4096 2048 1024 / 32768 256 128 512 / 16384 64 16 4 / 2 . . 2";

    fn endgame(board: &str, hold: u64) -> Endgame {
        Endgame::new(&board.parse().unwrap(), Some(hold), MAX_FREE_CELLS).unwrap()
    }

    fn client(number: u8) -> Client {
        Client::new([192, 0, 2, number].into(), None)
    }

    #[tokio::test]
    async fn one_search_answers_all_who_ask_at_once() {
        let (endgames, workers, medium) = (Endgames::new(), Workers::new("test", 2), endgame(MEDIUM, 128));
        let clients = [1, 1, 2, 3].map(client);
        let answers = join_all(clients.iter().map(|client| endgames.solve(&workers, client, medium))).await;
        let (chances, table) = endgame::search(&medium, Options::default(), |_| Ok::<_, Error>(())).unwrap();
        assert!(table.positions() as u64 > MAX_POSITIONS_OF_A_SHORT_SEARCH);
        assert!(answers.into_iter().all(|answer| answer.unwrap() == chances));
        assert_eq!(endgames.cache().bytes(), table.bytes());
        assert_eq!(endgames.solve(&workers, &client(4), medium).now_or_never().unwrap().unwrap(), chances);
    }

    #[tokio::test]
    async fn a_search_lets_short_jobs_pass_and_ends_when_nobody_awaits_it() {
        let (endgames, workers, asker) = (Endgames::new(), Workers::new("test", 1), client(1));
        {
            let mut search = pin!(endgames.solve_long(&workers, &asker, endgame(LARGE, 256)));
            assert!((&mut search).now_or_never().is_none());
            assert!(workers.run(&client(2), Length::Short, |_| Ok(())).await.is_ok());
            assert!(endgames.search_lock.try_lock().is_err());
        }
        drop(endgames.search_lock.lock().await);
        assert_eq!(endgames.cache().bytes(), 0);
    }

    #[tokio::test(start_paused = true)]
    async fn behind_another_search_a_small_endgame_is_answered_and_a_larger_one_is_refused_in_time() {
        let (endgames, workers, asker) = (Endgames::new(), Workers::new("test", 1), client(1));
        let _other_search = endgames.search_lock.lock().await;
        assert!(
            endgames
                .solve(&workers, &asker, endgame(SMALL, 16))
                .await
                .unwrap()
                .options
                .iter()
                .any(|option| option.chance > 0.0)
        );
        assert_eq!(endgames.solve(&workers, &asker, endgame(MEDIUM, 128)).await.unwrap_err().code, ErrorCode::Busy);
    }
}
