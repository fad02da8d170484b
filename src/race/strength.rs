//! The server's own bots: their names, solvers and pace.

use std::{cell::RefCell, collections::HashMap, sync::atomic::AtomicBool};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Rating;
use crate::{
    engine::{Board, Direction, Size},
    ids::PlayerId,
    solver::{Budget, Searcher, Solver},
};

/// Milliseconds spent looking at the opening tiles.
const FIRST_LOOK: u32 = 700;
/// The pauses between moves, in hundredths of the usual one: flurries and hesitations, as a person has.
const RHYTHM: [u32; 11] = [70, 60, 110, 65, 190, 80, 60, 75, 150, 70, 170];
/// Bounds the work of one move on the larger boards.
const BOARDS_A_MOVE: u64 = 4000;
/// Of every bot's rating.
const DEVIATION: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    Medium,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Pebble",
            Self::Medium => "Ripple",
            Self::Hard => "Comet",
        }
    }

    /// Stands where a player's id would. No player has it, since theirs hold the time they registered.
    pub fn id(self) -> PlayerId {
        let number: u128 = match self {
            Self::Easy => 1,
            Self::Medium => 2,
            Self::Hard => 3,
        };
        PlayerId(uuid::Builder::from_custom_bytes(number.to_be_bytes()).into_uuid())
    }

    pub fn rating(self) -> Rating {
        let value = match self {
            Self::Easy => 1500.0,
            Self::Medium => 2000.0,
            Self::Hard => 2400.0,
        };
        Rating::fixed(value, DEVIATION)
    }

    pub fn nearest(value: f64) -> Self {
        let distance = |strength: &Self| (strength.rating().value - value).abs();
        Self::ALL.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there are bots")
    }

    /// The usual milliseconds between moves.
    fn pause(self) -> u32 {
        match self {
            Self::Easy => 800,
            Self::Medium => 400,
            Self::Hard => 250,
        }
    }

    fn searcher(self) -> Searcher {
        let (solver, depth) = match self {
            Self::Easy => (Solver::Snake, 1),
            Self::Medium => (Solver::Expectimax, 2),
            Self::Hard => (Solver::Expectimax, 3),
        };
        Searcher::new(Size::Four, Some(solver), Some(depth)).expect("these play every size at these depths")
    }

    /// The moves made by this many milliseconds into a race.
    pub(super) fn moves_by(self, elapsed: u32) -> usize {
        let Some(playing) = elapsed.checked_sub(FIRST_LOOK) else { return 0 };
        let (beat, bar) = (u64::from(playing) * 100 / u64::from(self.pause()), u64::from(RHYTHM.iter().sum::<u32>()));
        let beats = RHYTHM.iter().scan(0, |sum, &pause| Some(std::mem::replace(sum, *sum + u64::from(pause))));
        (beat / bar) as usize * RHYTHM.len() + beats.take_while(|&start| start <= beat % bar).count()
    }

    /// Sees the board and nothing else.
    pub(super) fn choose(self, board: &Board) -> Option<Direction> {
        thread_local!(static SEARCHERS: RefCell<HashMap<Strength, Searcher>> = RefCell::default());
        let never = AtomicBool::new(false);
        SEARCHERS.with_borrow_mut(|all| {
            let searcher = all.entry(self).or_insert_with(|| self.searcher());
            searcher.solve(board, &mut Budget::new(BOARDS_A_MOVE, &never)).best
        })
    }
}
