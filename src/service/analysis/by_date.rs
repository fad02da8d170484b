//! What follows from a date alone: it is worked out when first asked for, and kept in memory.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    daily::Date,
    service::{Result, locks::Locks},
};

/// At under a kilobyte each.
const MAX_DATES: usize = 400;

pub struct ByDate<T> {
    /// The most recently used first.
    cache: Mutex<VecDeque<(Date, Arc<[T]>)>>,
    locks: Locks<Date>,
}

impl<T> ByDate<T> {
    pub fn new() -> Self {
        Self { cache: Mutex::default(), locks: Locks::new() }
    }

    /// `work` is awaited only if the date's answer is not kept.
    pub async fn get(&self, date: Date, work: impl Future<Output = Result<Vec<T>>>) -> Result<Arc<[T]>> {
        if let Some(answer) = self.cached(date) {
            return Ok(answer);
        }
        // Those who ask for one date take turns, so that the second finds what the first worked out.
        let _turn = self.locks.lock(date).await;
        if let Some(answer) = self.cached(date) {
            return Ok(answer);
        }
        let answer = Arc::<[T]>::from(work.await?);
        self.keep(date, answer.clone());
        Ok(answer)
    }

    fn cache(&self) -> MutexGuard<'_, VecDeque<(Date, Arc<[T]>)>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn cached(&self, date: Date) -> Option<Arc<[T]>> {
        let mut cache = self.cache();
        let place = cache.iter().position(|(kept, _)| *kept == date)?;
        cache.make_contiguous()[..=place].rotate_right(1);
        Some(cache[0].1.clone())
    }

    fn keep(&self, date: Date, answer: Arc<[T]>) {
        let mut cache = self.cache();
        cache.push_front((date, answer));
        cache.truncate(MAX_DATES);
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
    async fn one_piece_of_work_answers_all_who_ask_at_once() {
        let answers = ByDate::new();
        let work = async |asker: u8| {
            tokio::task::yield_now().await;
            Ok(vec![asker])
        };
        for answer in join_all([1, 2, 3].map(|asker| answers.get(date(0), work(asker)))).await {
            assert_eq!(*answer.unwrap(), [1]);
        }
        assert_eq!(answers.cache().len(), 1);
    }

    #[test]
    fn the_cache_is_bounded_and_keeps_a_date_that_is_in_use() {
        let answers = ByDate::<u8>::new();
        for days in 0..2 * MAX_DATES {
            answers.keep(date(days), Arc::new([]));
            assert!(answers.cached(date(0)).is_some());
        }
        assert_eq!(answers.cache().len(), MAX_DATES);
        assert!(answers.cached(date(1)).is_none());
    }
}
