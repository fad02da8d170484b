//! One racer's game: the accepted moves, where they lead, and how the score grew.

use super::Refusal;
use crate::{
    engine::Direction,
    game::{PlayError, PlayedGame},
};

const MOVES_IN_HAND: u64 = 60;
const MOVES_A_SECOND: u64 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub game: PlayedGame,
    /// In time order, and ending with the latest move.
    pub trail: Vec<Sample>,
}

/// A score, and when it was reached in milliseconds from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub at: u32,
    pub score: u32,
}

impl Sample {
    /// Samples lie a second apart, and later a thirtieth of the time so far, so that an hour takes under 200.
    pub fn add(trail: &mut Vec<Self>, at: u32, score: u64) {
        if let [.., kept, last] = trail[..]
            && last.at - kept.at < (kept.at / 30).max(1000)
        {
            trail.pop();
        }
        trail.push(Self { at, score: u32::try_from(score).unwrap_or(u32::MAX) });
    }
}

impl Play {
    pub(super) fn new(game: PlayedGame) -> Self {
        Self { game, trail: Vec::new() }
    }

    /// How many of `moves`, which claim to follow `from` others, are accepted already.
    pub(super) fn repeated(&self, from: usize, moves: &[Direction]) -> Result<usize, Refusal> {
        let accepted = self.game.moves().get(from..).ok_or(Refusal::Gap { from, accepted: self.game.moves().len() })?;
        match accepted.iter().zip(moves).position(|(accepted, sent)| accepted != sent) {
            Some(index) => Err(Refusal::Changed(from + index + 1)),
            None => Ok(accepted.len().min(moves.len())),
        }
    }

    /// Plays what follows the first `skip` of `moves`, all or nothing, `elapsed` milliseconds into the race if
    /// that is known.
    pub(super) fn extend(&mut self, moves: &[Direction], skip: usize, elapsed: Option<u32>) -> Result<(), Refusal> {
        let allowed = self.moves_allowed(elapsed);
        if (self.game.moves().len() + moves.len() - skip) as u64 > allowed {
            return Err(Refusal::TooFast(allowed));
        }
        self.game.play(&moves[skip..]).map_err(|mut error| {
            if let PlayError::Illegal(illegal) = &mut error {
                illegal.action_number += skip;
            }
            error
        })?;
        self.record(elapsed.unwrap_or(0));
        Ok(())
    }

    fn moves_allowed(&self, elapsed: Option<u32>) -> u64 {
        let made = self.game.moves().len() as u64;
        let earned = elapsed.map(|elapsed| MOVES_IN_HAND + MOVES_A_SECOND * u64::from(elapsed) / 1000);
        // More can have been made only while the time was not known, and that is not held against the player.
        earned.filter(|&earned| earned >= made).unwrap_or(made + MOVES_IN_HAND)
    }

    fn record(&mut self, elapsed: u32) {
        // Another instance's clock may be a little ahead of this one's.
        let at = elapsed.max(self.last_move_at());
        Sample::add(&mut self.trail, at, self.game.position().score);
    }

    /// In milliseconds from the start; 0 before the first.
    pub(super) fn last_move_at(&self) -> u32 {
        self.trail.last().map_or(0, |sample| sample.at)
    }
}
