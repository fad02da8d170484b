//! A race as a state machine with no I/O: the time and the seed are arguments.

mod opponent;
mod play;
mod room;
mod terms;

#[cfg(test)]
mod tests;

pub use opponent::{Strength, Turn};
pub use play::{Play, Sample};
pub use room::{Event, Person, Racer, Refusal, Room, Seat, Status, Who};
pub use terms::{Terms, TermsError};
