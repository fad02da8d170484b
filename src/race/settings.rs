//! What a race is played on, and what wins it.

use std::ops::RangeInclusive;

use chrono::TimeDelta;

use crate::engine::Size;

const SECONDS: RangeInclusive<u64> = 5..=3600;
/// The smallest tile that no spawn can bring.
const MIN_TILE: u64 = 8;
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
}

impl RaceSettings {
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
        Ok(Self { size, goal: goal?, dealing: Dealing::Shared, format: Format::Casual, seats: 8 })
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
