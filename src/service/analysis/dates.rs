//! Each date's puzzles and house scores.

use std::sync::Arc;

use super::Analysis;
use crate::{
    daily::{Date, Status},
    house::{self, HouseScore},
    puzzle::{Puzzle, PuzzleError, puzzles_of},
    service::{Client, Error, ErrorCode, Length, Result, workers::Job},
};

impl Analysis {
    pub async fn puzzles(&self, client: &Client, date: Date) -> Result<Arc<[Puzzle]>> {
        self.refuse_upcoming(date)?;
        let search = move |job: &Job| {
            puzzles_of(date, job).map_err(|error| match error {
                PuzzleError::Cancelled => Job::cancellation(),
                PuzzleError::Solver(error) => error.into(),
                PuzzleError::NoneFound => Error::internal(format!("{date}: {error}")),
            })
        };
        self.puzzles.get(date, self.workers.run(client, Length::Long, search)).await
    }

    /// Empty if the house bots are turned off.
    pub async fn house_scores(&self, client: &Client, date: Date) -> Result<Arc<[HouseScore]>> {
        self.refuse_upcoming(date)?;
        let Some(kept) = &self.house_scores else { return Ok(Arc::new([])) };
        let play = move |job: &Job| house::scores_of(date, job)?.ok_or_else(Job::cancellation);
        kept.get(date, self.workers.run(client, Length::Long, play)).await
    }

    fn refuse_upcoming(&self, date: Date) -> Result<()> {
        if date.status(self.clock.now()) == Status::Upcoming {
            return Err(ErrorCode::DateUpcoming.because(format!("{date} opens at {}", date.opens_at())));
        }
        Ok(())
    }
}
