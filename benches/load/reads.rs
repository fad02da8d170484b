//! The cost of reading leaderboards.

use crate::{
    fill::{Database, TIED, player_id, result},
    percentile,
    server::{Server, paced, rate, timed},
    writes::short_runs,
};

const SAMPLES: u64 = 500;
const READS: usize = 60_000;
const ROUNDS: usize = 3;
/// Twice the average pace of a million a day.
const RUNS_A_SECOND: u32 = 25;

pub async fn top(database: &Database) {
    println!("\nServer CPU for a request; the top 50 also bears that of {RUNS_A_SECOND} runs arriving each second");
    let (server, lists) = (Server::start(database, &[]).await, short_runs(database));
    let cpu_of = async |path: &str, encoding: &str| {
        let before = server.cpu();
        rate(32, READS, async || timed(server.get(path).header("accept-encoding", encoding)).await).await;
        (server.cpu() - before) / (READS * ROUNDS) as f64
    };
    for encoding in ["identity", "gzip"] {
        let (mut health, mut top, path) = (0.0, 0.0, server.daily("leaderboard"));
        for _ in 0..ROUNDS {
            health += cpu_of("/healthz", encoding).await;
            top += tokio::select! {
                cpu = cpu_of(&path, encoding) => cpu,
                never = paced(RUNS_A_SECOND, async || server.submit(&lists).await) => never,
            };
        }
        println!("  {encoding:<8} /healthz {health:.1} µs, top 50 {top:.1} µs: {:.2}×", top / health);
    }
}

/// The `sample`th of each kind of request, spread over the board.
fn requests(server: &Server, sample: u64) -> Vec<(String, String)> {
    let players = server.database.players;
    let tied = (sample * (players / SAMPLES) / 10 + 1) * 10;
    let untied = tied - 1 - sample % 9;
    let rank = |(score, moves)| server.daily(&format!("rank?score={score}&move_count={moves}"));
    let mut requests = vec![("a rank".into(), rank(result(untied))), ("a rank, tied".into(), rank(TIED))];
    for (board, path) in [("day", server.daily("leaderboard")), ("all time", "/api/v1/leaderboards/all-time".into())] {
        requests.extend([
            (format!("{board}: around"), format!("{path}?around={}", player_id(untied))),
            (format!("{board}: around, tied"), format!("{path}?around={}", player_id(tied))),
            (format!("{board}: middle page"), format!("{path}?offset={}", players * 45 / 100 + tied / 10)),
            (format!("{board}: tied page"), format!("{path}?offset={}", players * 66 / 100 + tied / 14)),
        ]);
    }
    requests
}

pub async fn ranks(small: &Database, large: &Database) {
    println!("\nMedian time of a request, at {} and at {} players", small.players, large.players);
    let servers = [Server::start(small, &[]).await, Server::start(large, &[]).await];
    for (kind, (name, _)) in requests(&servers[0], 0).into_iter().enumerate() {
        let pass = async || {
            let mut times = [Vec::new(), Vec::new()];
            for sample in 0..SAMPLES {
                for (server, times) in servers.iter().zip(&mut times) {
                    times.push(timed(server.get(&requests(server, sample)[kind].1)).await);
                }
            }
            times.map(|mut times| percentile(&mut times, 50))
        };
        // The server caches none of these. The first pass may have to fetch from the disk, and the second does not.
        let (first, [small, large]) = (pass().await, pass().await);
        println!(
            "  {name:<24}{small:>6.0} µs {large:>6.0} µs: {:.2}× ({:.2}× at first)",
            large / small,
            first[1] / first[0]
        );
    }
}
