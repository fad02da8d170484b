//! 2048 with the same tiles for everyone each day, and a leaderboard that replays every run.
//!
//! The product is the `daily2048` binary. As a library it offers the rules, in [`engine`], and a [`Server`] to run
//! inside another program or a test.

mod cli;
mod daily;
pub mod engine;
mod formats;
mod game;
mod house;
mod ids;
mod moderation;
mod player;
mod puzzle;
mod race;
mod ranking;
mod review;
mod sealed;
mod server;
mod service;
mod solver;
mod store;
mod web;

#[doc(hidden)]
pub use cli::main;
pub use server::{Server, StartError};
