//! Resident memory: idle, with many streams, and over time.

use std::{cell::Cell, time::Duration};

use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{
    fill::{Database, player_id},
    games,
    server::{Server, paced, timed},
    writes::short_runs,
};

const STREAMS: usize = 10_000;

async fn next_event(stream: &mut TcpStream) {
    let mut received = Vec::new();
    while !received.windows(5).any(|bytes| bytes == b"data:") {
        let read = tokio::time::timeout(Duration::from_secs(30), stream.read_buf(&mut received)).await;
        assert_ne!(read.expect("an event comes").unwrap(), 0, "{}", String::from_utf8_lossy(&received));
    }
}

async fn open_stream(server: &Server<'_>) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).await.unwrap();
    stream
        .write_all(format!("GET {} HTTP/1.1\r\nHost: bench\r\n\r\n", server.daily("events")).as_bytes())
        .await
        .unwrap();
    next_event(&mut stream).await;
    stream
}

async fn register(server: &Server<'_>) {
    timed(server.post("/players", &json!({"name": format!("Simulated {:014}", getrandom::u64().unwrap() >> 18)})))
        .await;
}

pub async fn idle_and_streams(database: &Database) {
    rlimit::increase_nofile_limit(2 * STREAMS as u64).unwrap();
    let (server, lists) = (Server::start(database, &[]).await, short_runs(database));
    println!("\nResident memory\n  {:.0} MB at the start", server.resident());
    for path in ["/", "/daily", "/leaderboard"] {
        timed(server.get(path)).await;
    }
    register(&server).await;
    server.submit(&lists).await;
    println!("  {:.0} MB after pages, a registration and a short run", server.resident());

    let mut streams = Vec::new();
    for _ in 0..STREAMS {
        streams.push(open_stream(&server).await);
    }
    server.submit(&lists).await;
    for stream in &mut streams {
        next_event(stream).await;
    }
    println!("  {:.0} MB with {STREAMS} event streams, each having heard of a run", server.resident());
}

pub async fn soak(database: &Database, minutes: u64) {
    let server = Server::start(database, &[]).await;
    let lists: Vec<_> =
        (0..200).map(|style| games::of_length(&database.date, "", style, 150 + style as usize / 2)).collect();
    let count = Cell::new(0u64);
    let read = async || {
        count.update(|count| count + 1);
        let player = player_id(count.get().wrapping_mul(7919) % database.players + 1);
        let paths = [
            "/".into(),
            "/leaderboard".into(),
            format!("/players/{player}"),
            server.daily("leaderboard"),
            server.daily(&format!("leaderboard?around={player}")),
        ];
        timed(server.get(&paths[count.get() as usize % paths.len()])).await
    };
    let solve = json!({"board": [[2, 0, 0, 0], [4, 2, 0, 0], [16, 8, 4, 2], [1024, 256, 64, 32]], "depth": 3});
    let sample = async {
        let mut samples = Vec::new();
        for _ in 0..minutes {
            tokio::time::sleep(Duration::from_secs(60)).await;
            samples.push(format!("{:.0}", server.resident()));
        }
        samples.join(" ")
    };
    let samples = tokio::select! {
        samples = sample => samples,
        never = paced(200, read) => never,
        never = paced(25, async || server.submit(&lists).await) => never,
        never = paced(10, async || register(&server).await) => never,
        never = paced(20, async || open_stream(&server).await) => never,
        never = paced(10, async || timed(server.post("/solve", &solve)).await) => never,
    };
    println!("\nResident memory after each minute of mixed load, in MB\n  {samples}");
}
