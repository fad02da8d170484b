//! A race as a state machine with no I/O: the time and the seed are arguments.

pub mod midgame;
mod opponent;
mod play;
mod rating;
mod refusal;
mod result;
mod room;
mod seat;
mod settings;
mod strength;

#[cfg(test)]
mod tests;

pub use play::{Play, Sample};
pub use rating::{Encounter, Meetings, RatedMatch, Rating};
pub use refusal::{MAX_SEATS, Refusal};
pub use result::{Place, Played, RoundResult, Total};
pub use room::{Event, Phase, Race, Room, Status};
pub use seat::{Racer, Seat, Who};
pub use settings::{Dealing, Format, RaceSettings, SettingsError};
pub use strength::Strength;
