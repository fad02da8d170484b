//! Judging played games: skill, luck, and signs of unfair play.

pub mod analysis;
pub mod copies;
pub mod foresight;
mod spread;

#[cfg(test)]
mod tests;
