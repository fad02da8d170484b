//! Judging played games.

pub mod copies;
