//! Solvers as opponents. How many moves one has made follows from the time and which ones from the board, so any
//! instance can play for it, and two that both do send the same moves.

use std::iter;

use chrono::{DateTime, Utc};

use super::{Phase, Racer, Room, Strength};
use crate::{
    engine::{Direction, Position},
    game::{PlayedGame, Tiles},
};

/// An opponent that has fallen behind, as after a restart, catches up in steps of this many moves.
const MAX_AT_ONCE: usize = 16;

/// The moves that an opponent owes, to be worked out away from the room.
pub struct OpponentTurn {
    pub strength: Strength,
    position: Position,
    tiles: Tiles,
    count: usize,
}

impl OpponentTurn {
    /// How many moves came before, and the moves.
    pub fn play(self) -> (usize, Vec<Direction>) {
        let Self { strength, mut position, tiles, count } = self;
        let (from, mut dealer) = (position.move_count as usize, tiles.dealer());
        let next = || strength.choose(&position.board).filter(|&best| dealer.play(&mut position, best).is_some());
        (from, iter::from_fn(next).take(count).collect())
    }
}

impl Room {
    /// Whether an opponent has moves still to make.
    pub fn has_opponents_playing(&self) -> bool {
        self.opponents_playing().next().is_some()
    }

    pub fn opponent_turns(&self, now: DateTime<Utc>) -> impl Iterator<Item = OpponentTurn> {
        self.opponents_playing().filter_map(move |(strength, game)| {
            let count = strength.moves_by(self.elapsed(now)).saturating_sub(game.moves().len()).min(MAX_AT_ONCE);
            (count > 0).then(|| OpponentTurn {
                strength,
                position: game.position(),
                tiles: game.tiles().clone(),
                count,
            })
        })
    }

    fn opponents_playing(&self) -> impl Iterator<Item = (Strength, &PlayedGame)> {
        let running = matches!(self.phase, Phase::Running { .. });
        self.seats.iter().filter_map(move |seat| match (&seat.racer, &seat.play) {
            (Racer::Opponent(strength), Some(play)) if running && !seat.is_done() => Some((*strength, &play.game)),
            _ => None,
        })
    }
}
