//! What a room needs from outside: chance, and the storing of what it brings about in the same transaction as itself.

use chrono::{DateTime, Utc};

use super::{RaceSettings, RoundResult, SeatGame};
use crate::{
    engine::{Board, Position, Seed},
    game::SealedSeed,
    ids::GameId,
    player::{Code, Player},
};

/// 86 bits.
const SEED_LENGTH: usize = 20;

pub struct Effects {
    pub(super) draw_seed: fn() -> Seed,
    pub(super) draw_number: fn() -> u64,
    /// To be made.
    pub games: Vec<NewGame>,
    /// To be kept, and rated if they say so.
    pub results: Vec<RoundResult>,
}

/// A seat's sealed game.
pub struct NewGame {
    pub id: GameId,
    pub player: Player,
    pub seed: SealedSeed,
    pub settings: RaceSettings,
    /// The round's crowded board, if it has one.
    pub start: Option<Board>,
    pub started_at: DateTime<Utc>,
}

impl Default for Effects {
    fn default() -> Self {
        let draw_seed = || format!("race:{}", Code::random(SEED_LENGTH)).parse().expect("it is short and printable");
        let draw_number = || getrandom::u64().expect("the operating system provides random bytes");
        Self { draw_seed, draw_number, games: Vec::new(), results: Vec::new() }
    }
}

impl Effects {
    pub fn is_rated(&self) -> bool {
        self.results.iter().any(|result| result.rated)
    }

    pub(super) fn deal(
        &mut self,
        player: &Player,
        settings: RaceSettings,
        start: Option<Board>,
        started_at: DateTime<Utc>,
    ) -> SeatGame {
        let (id, seed) = (GameId::generate(), SealedSeed::random());
        let game = NewGame { id, player: player.clone(), seed, settings, start, started_at };
        let position = Position::at(game.opening());
        self.games.push(game);
        SeatGame { id, position, moved_at: started_at, finished_at: None, resigned: false }
    }
}

impl NewGame {
    pub fn opening(&self) -> Board {
        self.start.unwrap_or_else(|| self.seed.opening(self.settings.size))
    }
}
