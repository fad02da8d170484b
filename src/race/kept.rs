//! Results as they are read back. A place goes with its player, and the others keep their ranks.

use chrono::{DateTime, Utc};

use super::{Format, Play, RaceSettings, Racer, RatedMatch, Total};
use crate::{
    engine::{Position, Seed},
    ids::{GameId, RaceSerial, ResultId, ResultSerial},
};

/// A round that has ended, without its racers.
#[derive(Clone, Debug)]
pub struct Round {
    pub serial: ResultSerial,
    pub id: ResultId,
    pub race: RaceSerial,
    pub number: u32,
    pub settings: RaceSettings,
    /// Only where every racer was given it.
    pub seed: Option<Seed>,
    /// How many took part, also those who are gone.
    pub racers: u32,
    pub rated: bool,
    pub drawn: bool,
    pub started_at: DateTime<Utc>,
    pub ended_at: DateTime<Utc>,
}

#[derive(Clone, Debug)]
pub struct KeptPlace {
    pub rank: u32,
    pub racer: Racer,
    pub position: Position,
    pub walked_out: bool,
    /// In millionths of a point.
    pub points: u32,
    /// The sealed game that has the moves, unless the room took them.
    pub game: Option<GameId>,
    /// A moderator has hidden that game.
    pub hidden: bool,
    pub rating: Option<RatedMatch>,
}

#[derive(Clone, Debug)]
pub struct KeptResult {
    pub round: Round,
    /// In rank order, as is the table.
    pub places: Vec<KeptPlace>,
    pub table: Vec<Total>,
    /// The number and the result of each round of a tournament that has ended, in order.
    pub rounds: Vec<(u32, ResultId)>,
}

/// A result from one player's side.
#[derive(Clone, Debug)]
pub struct OwnResult {
    pub round: Round,
    pub place: KeptPlace,
    /// The other, if two raced.
    pub rival: Option<KeptPlace>,
    /// The player's line in a tournament's table.
    pub total: Option<Total>,
}

/// All that one result keeps of one player. Someone who sat a round out has only a line in the table.
pub struct ResultShare {
    pub round: Round,
    pub place: Option<KeptPlace>,
    /// Unless a sealed game has the moves.
    pub play: Option<Play>,
    pub total: Option<Total>,
}

/// How often a player came before, level with and after one rival.
#[derive(Clone, Debug)]
pub struct Rivalry {
    pub rival: Racer,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// What a racer earned in one round of a tournament.
#[derive(Clone, Debug)]
pub struct Earned {
    pub round: u32,
    pub place: KeptPlace,
}

impl Round {
    pub fn is_last(&self) -> bool {
        self.number >= self.settings.rounds()
    }

    pub fn is_match(&self) -> bool {
        self.settings.format == Format::Match
    }

    /// Outside a match, the first place is no win for one who never moved or who left a game that could go on.
    pub fn is_won_by(&self, place: &KeptPlace) -> bool {
        let played_on = place.position.move_count > 0 && !place.walked_out;
        place.rank == 1 && !self.drawn && (played_on || self.rated)
    }
}

impl KeptResult {
    pub fn winner(&self) -> Option<&KeptPlace> {
        self.places.first().filter(|first| self.round.is_won_by(first))
    }
}

impl RatedMatch {
    /// In whole points, as the ratings before and after it were shown.
    pub fn gain(&self) -> i64 {
        (self.after.round() - self.before.round()) as i64
    }

    /// Its loss has been given back, or its gain taken back.
    pub fn is_undone(&self) -> bool {
        if self.after > self.before { self.encounter.forfeited } else { self.encounter.refunded }
    }
}
