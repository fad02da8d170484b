//! Solvers as opponents. How many moves one has made follows from the time and which ones from the board, so any
//! instance can play for it, and two that both do send the same moves.

use std::{cell::RefCell, iter, sync::atomic::AtomicBool};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Event, Racer, Room, Seat, Status};
use crate::{
    engine::{Board, Deal, Direction, Position, Size},
    solver::{Budget, Searcher, Solver},
};

/// Milliseconds spent looking at the opening tiles.
const FIRST_LOOK: u32 = 700;
/// The pauses between moves, in hundredths of the usual one: flurries and hesitations, as a person has.
const RHYTHM: [u32; 11] = [70, 60, 110, 65, 190, 80, 60, 75, 150, 70, 170];
/// An opponent that has fallen behind, as after a restart, catches up in steps of this many moves.
const MOST_AT_ONCE: usize = 16;
/// Bounds the work of one move on the larger boards.
const BOARDS_A_MOVE: u64 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    Medium,
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        ["Pebble", "Ripple", "Comet"][self as usize]
    }

    /// Stands where a player's id would. No player has it, since theirs hold the time they registered.
    pub fn id(self) -> Uuid {
        uuid::Builder::from_custom_bytes((self as u128 + 1).to_be_bytes()).into_uuid()
    }

    /// The usual milliseconds between moves.
    fn pause(self) -> u32 {
        [800, 400, 250][self as usize]
    }

    fn searcher(self) -> Searcher {
        let (solver, depth) = [(Solver::Snake, 1), (Solver::Expectimax, 2), (Solver::Expectimax, 3)][self as usize];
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
    fn choose(self, board: &Board) -> Option<Direction> {
        thread_local!(static SEARCHERS: RefCell<[Searcher; 3]> = RefCell::new(Strength::ALL.map(Strength::searcher)));
        let never = AtomicBool::new(false);
        SEARCHERS.with_borrow_mut(|all| all[self as usize].solve(board, &mut Budget::new(BOARDS_A_MOVE, &never)).best)
    }
}

/// The moves that an opponent owes, to be worked out away from the room.
pub struct Turn {
    pub strength: Strength,
    position: Position,
    deal: Deal,
    count: usize,
}

impl Turn {
    pub fn play(self) -> Event {
        let Self { strength, mut position, mut deal, count } = self;
        let from = position.move_count as usize;
        let next = || strength.choose(&position.board).filter(|&best| position.play(best, &mut deal).is_some());
        Event::Moves { from, moves: iter::from_fn(next).take(count).collect() }
    }
}

impl Room {
    /// Whether an opponent has moves still to make.
    pub fn has_opponents_playing(&self, now: DateTime<Utc>) -> bool {
        self.opponents_playing(now).next().is_some()
    }

    pub fn opponent_turns(&self, now: DateTime<Utc>) -> impl Iterator<Item = Turn> {
        self.opponents_playing(now).filter_map(move |(strength, seat)| {
            let count = strength.moves_by(self.elapsed(now)).saturating_sub(seat.play.moves.len()).min(MOST_AT_ONCE);
            let seed = self.seed.as_ref().filter(|_| count > 0)?;
            Some(Turn { strength, position: seat.play.position, deal: Deal::new(seed), count })
        })
    }

    fn opponents_playing(&self, now: DateTime<Utc>) -> impl Iterator<Item = (Strength, &Seat)> {
        let running = self.status(now) == Status::Running;
        self.seats.iter().filter_map(move |seat| match seat.racer {
            Racer::Opponent(strength) if running && !seat.is_done() => Some((strength, seat)),
            _ => None,
        })
    }
}
