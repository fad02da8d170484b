//! The product from outside, as one test binary because linking is slow.
//!
//! The tests run on SQLite, or on PostgreSQL when `DAILY2048_TEST_POSTGRES` holds the URL of a server on which they may
//! create databases.

mod support;

mod admin;
mod command_line;
mod copies;
mod document;
mod endgames;
mod errors;
mod faults;
mod fixture;
mod guards;
mod house;
mod importing;
mod leaderboards;
mod leagues;
mod moderation;
mod overview;
mod pages;
mod periods;
mod players;
mod privacy;
mod puzzles;
mod races;
mod reminder;
mod repeats;
mod results;
mod reviewing;
mod run_page;
mod screening;
mod sealed;
mod sessions;
mod sharing;
mod solving;
mod structure;
mod submitting;
mod transfer;
