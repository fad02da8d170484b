//! 2048 with the same tiles for everyone each day, and a leaderboard that replays every run.
//!
//! The product is the `daily2048` binary. As a library it offers the rules, in [`engine`].

pub mod engine;
