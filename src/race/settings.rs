//! What a race is played on, and what wins it.

use std::ops::RangeInclusive;

use chrono::TimeDelta;

use crate::engine::Size;

const SECONDS: RangeInclusive<u64> = 5..=3600;
/// The smallest tile that no spawn can bring.
const MIN_TILE: u64 = 8;
const SEATS: RangeInclusive<u64> = 2..=200;
/// A room with more seats is sealed, and tells each racer only of the leaders and their neighbours.
const SMALL_ROOM: usize = 8;
const ROUNDS: RangeInclusive<u64> = 1..=10;
const TILE_RACE: TimeDelta = TimeDelta::minutes(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceSettings {
    pub size: Size,
    pub goal: Goal,
    pub dealing: Dealing,
    pub format: Format,
    pub seats: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dealing {
    /// One seed, which every racer is given.
    Shared,
    /// A sealed game for each seat, from its own two opening tiles.
    Sealed,
    /// A sealed game for each seat, all from one crowded board.
    Midgame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One round when the racers are ready, and as many rematches as they like.
    Casual,
    /// Its maker stays the host, and places earn points.
    Tournament { rounds: u32 },
    /// One rated round between two whom the server has paired.
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The highest score in this time.
    Seconds(u32),
    /// The first to make this tile.
    Tile(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("give seconds or a tile")]
    Neither,
    #[error("give seconds or a tile, not both")]
    Both,
    #[error("a race lasts 5 to 3,600 seconds, not {0}")]
    Seconds(u64),
    #[error("the tile is a power of two from {MIN_TILE} to {most}, not {tile}")]
    Tile { tile: u64, most: u64 },
    #[error("a room has 2 to 200 seats, not {0}")]
    Seats(u64),
    #[error("a room with more than {SMALL_ROOM} seats must have sealed tiles")]
    SharedByMany,
    #[error("a tournament has 1 to 10 rounds, not {0}")]
    Rounds(u64),
    #[error("only a sealed 4×4 room can begin in the midgame")]
    Midgame,
    #[error("a race from the midgame is for a time, since its board may hold the tile already")]
    MidgameTile,
    #[error("starts_at is in the past")]
    Past,
    #[error("starts_at is more than a year away")]
    Distant,
}

impl RaceSettings {
    pub const MATCH: Self =
        Self { size: Size::Four, goal: Goal::Seconds(120), dealing: Dealing::Midgame, format: Format::Match, seats: 2 };

    /// A casual room of the usual size, with shared tiles.
    pub fn new(size: Size, seconds: Option<u64>, tile: Option<u64>) -> Result<Self, SettingsError> {
        let most = 1 << (size.cells() + 1);
        let goal = match (seconds, tile) {
            (None, None) => Err(SettingsError::Neither),
            (Some(_), Some(_)) => Err(SettingsError::Both),
            (Some(seconds), None) if SECONDS.contains(&seconds) => Ok(Goal::Seconds(seconds as u32)),
            (Some(seconds), None) => Err(SettingsError::Seconds(seconds)),
            (None, Some(tile)) if tile.is_power_of_two() && (MIN_TILE..=most).contains(&tile) => Ok(Goal::Tile(tile)),
            (None, Some(tile)) => Err(SettingsError::Tile { tile, most }),
        };
        Ok(Self { size, goal: goal?, dealing: Dealing::Shared, format: Format::Casual, seats: SMALL_ROOM })
    }

    pub fn with_seats(self, dealing: Dealing, seats: Option<u64>) -> Result<Self, SettingsError> {
        match (dealing, seats.unwrap_or(SMALL_ROOM as u64)) {
            (_, seats) if !SEATS.contains(&seats) => Err(SettingsError::Seats(seats)),
            (Dealing::Shared, seats) if seats > SMALL_ROOM as u64 => Err(SettingsError::SharedByMany),
            (Dealing::Midgame, _) if self.size != Size::Four => Err(SettingsError::Midgame),
            (Dealing::Midgame, _) if self.tile().is_some() => Err(SettingsError::MidgameTile),
            (dealing, seats) => Ok(Self { dealing, seats: seats as usize, ..self }),
        }
    }

    /// Several rounds or a set start make a tournament.
    pub fn with_rounds(self, rounds: u64, is_scheduled: bool) -> Result<Self, SettingsError> {
        match rounds {
            _ if !ROUNDS.contains(&rounds) => Err(SettingsError::Rounds(rounds)),
            1 if !is_scheduled => Ok(self),
            _ => Ok(Self { format: Format::Tournament { rounds: rounds as u32 }, ..self }),
        }
    }

    pub fn is_sealed(&self) -> bool {
        self.dealing != Dealing::Shared
    }

    pub fn is_large(&self) -> bool {
        self.seats > SMALL_ROOM
    }

    pub fn is_tournament(&self) -> bool {
        matches!(self.format, Format::Tournament { .. })
    }

    pub fn rounds(&self) -> u32 {
        if let Format::Tournament { rounds } = self.format { rounds } else { 1 }
    }

    pub fn seconds(&self) -> Option<u32> {
        if let Goal::Seconds(seconds) = self.goal { Some(seconds) } else { None }
    }

    pub fn tile(&self) -> Option<u64> {
        if let Goal::Tile(tile) = self.goal { Some(tile) } else { None }
    }

    /// The longest that the race can last.
    pub fn duration(&self) -> TimeDelta {
        self.seconds().map_or(TILE_RACE, |seconds| TimeDelta::seconds(seconds.into()))
    }
}
