//! Sealed games: the server deals, from a seed that nobody else knows until the end. Pure: the time is an argument.

mod dealt;
mod game;
pub mod pace;

#[cfg(test)]
mod tests;

pub use dealt::{DealtMove, Split};
pub use game::{Ending, Finish, InRace, MoveRefusal, SealedGame, TIME_TO_EXPIRE, ranked};
