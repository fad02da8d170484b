//! The network solver on a machine with little memory.

use serde_json::json;
use tokio::process::Command;

use crate::support::{Database, Process, games};

/// A figure of /proc/PID/status, in megabytes.
fn megabytes(server: &Process, name: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id().unwrap())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().unwrap() / 1000
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs prlimit and /proc")]
async fn what_needs_the_network_is_refused_without_the_memory_for_it_and_works_once_there_is() {
    let database = Database::sqlite();
    let server = Process::start(&database).await;
    let today = server.get("/daily/today").await.expect(200)["date"].as_str().unwrap().to_owned();
    let (player, run) = (server.player("Ada").await, games::of_length(&today, "", 1, 300));
    let limit = async |bytes: String| {
        let args = [format!("--pid={}", server.child.id().unwrap()), format!("--data={bytes}:")];
        assert!(Command::new("prlimit").args(args).status().await.unwrap().success());
    };
    let hint = async |board: &str| server.post("/solve", json!({"board": board, "depth": 3})).await;
    limit(((megabytes(&server, "VmData") + 40) * 1_024_000).to_string()).await;
    let early = "256 64 4 . / 128 32 8 2 / 16 4 . . / 2 . . .";
    hint(early).await.refused(503, "busy", "memory");
    server.get("/puzzles/today").await.refused(503, "busy", "memory");
    player.submit(&today, &run).await.refused(503, "busy", "memory");
    server.post("/solve", json!({"board": early, "solver": "snake"})).await.expect(200);

    limit("unlimited".into()).await;
    player.submit(&today, &run).await.expect(201);
    let first = hint(early).await.expect(200);
    for top in ["4096 2048 512 256", "16384 8192 1024 512", "16384 8192 4096 2048", "65536 32768 2048 1024"] {
        hint(&format!("{top} / 16 32 64 128 / 8 4 2 . / 2 . . .")).await.expect(200);
    }
    assert_eq!(hint(early).await.expect(200), first);
    assert!(megabytes(&server, "VmHWM") < 200);
}
