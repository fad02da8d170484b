//! The product from outside, as one test binary because linking is slow.
//!
//! The tests run on SQLite, or on PostgreSQL when `DAILY2048_TEST_POSTGRES` holds the URL of a server on which they may
//! create databases.

mod support;

mod errors;
mod leaderboards;
mod players;
mod submitting;
