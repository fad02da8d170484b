//! Each date's puzzles, which are worked out when first asked for and kept in memory.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Analysis, locks::Locks};
use crate::{
    daily::{Date, Status},
    puzzle::{Puzzle, PuzzleError, puzzles_of},
    service::{
        Client, Error, ErrorCode, Length, Result,
        workers::{Job, Workers},
    },
};

/// At under a kilobyte each.
const MAX_DATES: usize = 400;

pub struct Puzzles {
    /// The most recently used first.
    cache: Mutex<VecDeque<(Date, Arc<[Puzzle]>)>>,
    locks: Locks<Date>,
}

impl Puzzles {
    pub fn new() -> Self {
        Self { cache: Mutex::default(), locks: Locks::new() }
    }

    fn cache(&self) -> MutexGuard<'_, VecDeque<(Date, Arc<[Puzzle]>)>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cached(&self, date: Date) -> Option<Arc<[Puzzle]>> {
        let mut cache = self.cache();
        let place = cache.iter().position(|(kept, _)| *kept == date)?;
        cache.make_contiguous()[..=place].rotate_right(1);
        Some(cache[0].1.clone())
    }

    fn keep(&self, date: Date, puzzles: Arc<[Puzzle]>) {
        let mut cache = self.cache();
        cache.push_front((date, puzzles));
        cache.truncate(MAX_DATES);
    }

    async fn of(&self, workers: &Workers, client: &Client, date: Date) -> Result<Arc<[Puzzle]>> {
        if let Some(puzzles) = self.cached(date) {
            return Ok(puzzles);
        }
        // Those who ask for one date take turns, so that the second finds what the first worked out.
        let _turn = self.locks.lock(date).await;
        if let Some(puzzles) = self.cached(date) {
            return Ok(puzzles);
        }
        let search = move |job: &Job| match puzzles_of(date, job) {
            Ok(puzzles) => Ok(Arc::<[Puzzle]>::from(puzzles)),
            Err(PuzzleError::Cancelled) => Err(Job::cancellation()),
            Err(PuzzleError::Solver(error)) => Err(error.into()),
            Err(error @ PuzzleError::NoneFound) => Err(Error::internal(format!("{date}: {error}"))),
        };
        let puzzles = workers.run(client, Length::Long, search).await?;
        self.keep(date, puzzles.clone());
        Ok(puzzles)
    }
}

impl Analysis {
    pub async fn puzzles(&self, client: &Client, date: Date) -> Result<Arc<[Puzzle]>> {
        if date.status(self.clock.now()) == Status::Upcoming {
            return Err(ErrorCode::DateUpcoming.because(format!("{date} opens at {}", date.opens_at())));
        }
        self.puzzles.of(&self.workers, client, date).await
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    fn date(days: usize) -> Date {
        "2026-01-01".parse::<Date>().unwrap().plus(days as i64)
    }

    #[tokio::test]
    async fn one_search_answers_all_who_ask_at_once() {
        let (puzzles, workers) = (Puzzles::new(), Workers::new("test", 2));
        let clients = [1, 1, 2].map(|number| Client::new([192, 0, 2, number].into(), None));
        let answers = join_all(clients.iter().map(|client| puzzles.of(&workers, client, date(0)))).await;
        let kept = puzzles.cached(date(0)).unwrap();
        assert!(answers.iter().all(|answer| Arc::ptr_eq(answer.as_ref().unwrap(), &kept)));
        assert_eq!(puzzles.cache().len(), 1);
    }

    #[test]
    fn the_cache_is_bounded_and_keeps_a_date_that_is_in_use() {
        let puzzles = Puzzles::new();
        for days in 0..2 * MAX_DATES {
            puzzles.keep(date(days), Arc::new([]));
            assert!(puzzles.cached(date(0)).is_some());
        }
        assert_eq!(puzzles.cache().len(), MAX_DATES);
        assert!(puzzles.cached(date(1)).is_none());
    }
}
