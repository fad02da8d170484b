//! Servers to test against, clients for them, and games to send.

mod client;
mod clocked;
mod cluster;
mod database;
mod events;
pub mod games;
mod process;
mod relay;
mod site;
mod socket;

use std::time::Duration;

pub use client::{Answer, Client, Player, column};
pub use clocked::ClockedProcess;
pub use cluster::{Cluster, free_port};
pub use database::Database;
pub use process::{Process, command, run};
pub use relay::Relay;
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

/// Fails if the work waits out the database's deadline of 5 s twice.
pub async fn by_the_deadline<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_millis(9500), work).await.expect("it ends at the first deadline")
}
