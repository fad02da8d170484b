//! Servers to test against, clients for them, and games to send.

mod client;
mod database;
pub mod games;
mod process;
mod site;
mod socket;

use std::time::Duration;

pub use client::{Answer, Client, Player, column};
pub use database::Database;
pub use process::{Process, command, run};
pub use site::{Site, TODAY};
pub use socket::{Socket, race_game, race_moves};

/// Polls for something that another process or a background task brings about. The limit is only there to end a hang.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let deadline = tokio::time::Instant::now() + Duration::from_secs(60);
    while !holds().await {
        assert!(tokio::time::Instant::now() < deadline, "never happened: {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
