//! Ratings.

use serde::Serialize;
use utoipa::ToSchema;

use crate::race;

/// A Glicko-2 rating from matches, in whole points. A newcomer starts at 1500, with a deviation of 350.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Rating {
    pub value: i32,
    /// How far off the value may be. It falls with each match, and grows with each day without one.
    pub deviation: u32,
    /// Rated matches played; 0 for a house bot, whose rating is fixed.
    pub games: u32,
    /// It has yet to settle, and is on no leaderboard.
    pub provisional: bool,
}

impl From<race::Rating> for Rating {
    fn from(rating: race::Rating) -> Self {
        Self {
            value: rating.value.round() as i32,
            deviation: rating.deviation.round() as u32,
            games: rating.games,
            provisional: rating.is_provisional(),
        }
    }
}
