//! Five puzzles a day, found in simulated games. They follow from the date alone, so every instance has the same.

mod difficulty;
mod judges;
mod player;

#[cfg(test)]
mod tests;

use std::{cmp::Reverse, ops::RangeInclusive};

use self::{
    difficulty::QuickLooks,
    judges::{CLEAR_MARGIN, Judges, Opinion, legal_moves},
    player::SimulatedPlayer,
};
use crate::{
    daily::Date,
    engine::{Board, Direction, Seed},
    review::{
        grade::Grade,
        reasons::{Reason, Reasons, against},
    },
    solver::{Interrupt, SolverError},
};

/// What is looked for in one of a day's puzzles.
struct Level {
    largest_tile: RangeInclusive<u64>,
    difficulty: u8,
}

const LEVELS: [Level; 5] = [
    Level { largest_tile: 128..=512, difficulty: 0 },
    Level { largest_tile: 256..=512, difficulty: 1 },
    Level { largest_tile: 256..=1024, difficulty: 1 },
    Level { largest_tile: 256..=1024, difficulty: 2 },
    Level { largest_tile: 512..=2048, difficulty: 3 },
];
/// After this many games without a board that is all that was wanted, the search takes the nearest that it has seen.
const ENOUGH_GAMES: u32 = 24;
/// It goes on this far only while it has seen no puzzle at all.
const MAX_GAMES: u32 = 400;
/// So that a day's puzzles do not all teach one thing.
const MAX_PUZZLES_OF_A_THEME: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub board: Board,
    pub best: Direction,
    /// The second best move, by `network`.
    pub runner_up: Direction,
    /// Its grade, by `network`.
    pub margin: Grade,
    /// From 0 to 4: how many quick ways of choosing a move miss the answer.
    pub difficulty: u8,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("the search for puzzles was cancelled")]
    Cancelled,
    #[error("{MAX_GAMES} simulated games held no puzzle")]
    NoneFound,
    #[error(transparent)]
    Solver(#[from] SolverError),
}

impl Puzzle {
    /// The legal moves but the best, each with at least one reason against it.
    pub fn others(&self) -> impl Iterator<Item = (Direction, Reasons)> {
        let others = legal_moves(&self.board).filter(|&other| other != self.best);
        others.map(|other| (other, against(&self.board, other, self.best)))
    }

    /// The most telling reason against the second best move.
    pub fn theme(&self) -> Option<Reason> {
        against(&self.board, self.runner_up, self.best).iter().next()
    }
}

/// A date's puzzles, the easiest first. Each comes from a game of its own.
pub fn puzzles_of(date: Date, interrupt: &dyn Interrupt) -> Result<Vec<Puzzle>, PuzzleError> {
    Search::new(date, ENOUGH_GAMES, interrupt)?.run()
}

/// How well a puzzle suits its place in the day. The greater is better, and an earlier field counts before a later one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    margin: Grade,
    has_fresh_theme: bool,
    difficulty_missed_by: Reverse<u8>,
}

const PERFECT_FIT: Fit = Fit { margin: CLEAR_MARGIN, has_fresh_theme: true, difficulty_missed_by: Reverse(0) };

struct Search<'a> {
    date: Date,
    enough_games: u32,
    interrupt: &'a dyn Interrupt,
    player: SimulatedPlayer,
    looks: QuickLooks,
    judges: Judges,
    found: Vec<Puzzle>,
}

impl<'a> Search<'a> {
    fn new(date: Date, enough_games: u32, interrupt: &'a dyn Interrupt) -> Result<Self, SolverError> {
        let (player, looks, judges) = (SimulatedPlayer::new(), QuickLooks::new(), Judges::new()?);
        Ok(Self { date, enough_games, interrupt, player, looks, judges, found: Vec::new() })
    }

    fn run(mut self) -> Result<Vec<Puzzle>, PuzzleError> {
        for level in &LEVELS {
            let puzzle = self.next_puzzle(level)?;
            self.found.push(puzzle);
        }
        self.found.sort_by_key(|puzzle| puzzle.difficulty);
        Ok(self.found)
    }

    fn next_puzzle(&mut self, level: &Level) -> Result<Puzzle, PuzzleError> {
        let mut nearest: Option<(Fit, Puzzle)> = None;
        for game in 0..MAX_GAMES {
            if game >= self.enough_games && nearest.is_some() {
                break;
            }
            let boards = self.player.game(&seed(self.date, self.found.len(), game));
            for board in boards.take_while(|board| board.max_tile() <= *level.largest_tile.end()) {
                if self.interrupt.should_stop() {
                    return Err(PuzzleError::Cancelled);
                }
                if !level.largest_tile.contains(&board.max_tile()) {
                    continue;
                }
                // The cheaper tests come first.
                let Some(best) = self.judges.first_opinion(&board) else { continue };
                let Some(Opinion { runner_up, margin, .. }) = self.judges.second_opinion(&board, best) else {
                    continue;
                };
                let puzzle = Puzzle { board, best, runner_up, margin, difficulty: self.looks.difficulty(&board, best) };
                let fit = Fit::of(&puzzle, level, &self.found);
                if nearest.as_ref().is_none_or(|(so_far, _)| fit > *so_far) && self.judges.confirms(&board, best) {
                    if fit == PERFECT_FIT {
                        return Ok(puzzle);
                    }
                    nearest = Some((fit, puzzle));
                }
            }
        }
        nearest.map(|(_, puzzle)| puzzle).ok_or(PuzzleError::NoneFound)
    }
}

impl Fit {
    fn of(puzzle: &Puzzle, level: &Level, earlier: &[Puzzle]) -> Self {
        let alike = earlier.iter().filter(|other| other.theme() == puzzle.theme()).count();
        Self {
            margin: puzzle.margin.min(CLEAR_MARGIN),
            has_fresh_theme: alike < MAX_PUZZLES_OF_A_THEME,
            difficulty_missed_by: Reverse(puzzle.difficulty.abs_diff(level.difficulty)),
        }
    }
}

/// It is no daily's seed, so a puzzle tells nothing of any daily's tiles.
fn seed(date: Date, level: usize, game: u32) -> Seed {
    format!("puzzle:{date}:{level}:{game}").parse().expect("it is short and printable")
}
