//! A race as a state machine with no I/O: the time is an argument, and chance comes from [`Effects`].

mod effects;
mod events;
mod kept;
mod lobby;
mod matches;
pub mod midgame;
mod opponent;
mod play;
mod rating;
mod refusal;
mod result;
mod room;
mod round;
mod seat;
mod settings;
mod strength;
mod tournament;

#[cfg(test)]
mod tests;

pub use effects::{Effects, NewGame};
pub use events::{Command, Event};
pub use kept::{Earned, KeptPlace, KeptResult, OwnResult, ResultShare, Rivalry, Round};
pub use matches::{Pairing, SEARCH, pair};
pub use play::{Play, Sample};
pub use rating::{Encounter, Meetings, RatedMatch, Rating};
pub use refusal::Refusal;
pub use result::{Place, Played, RoundResult, Total, points};
pub use room::{Phase, Race, Room, Status};
pub use round::Stop;
pub use seat::{Racer, Seat, SeatGame, Who};
pub use settings::{Dealing, Format, RaceSettings, SettingsError};
pub use strength::Strength;
