use std::{path::Path, process::Stdio};

use chrono::{DateTime, Utc};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdout},
};

use super::{Client, Database, process::command_for};

/// `examples/clocked_server.rs`: a server that can be killed, and whose clock runs on from wherever it is set.
pub struct ClockedProcess {
    pub child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    client: Client,
}

impl std::ops::Deref for ClockedProcess {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl ClockedProcess {
    pub async fn start(database: &Database, time: DateTime<Utc>) -> Self {
        let program = Path::new(env!("CARGO_BIN_EXE_daily2048")).with_file_name("examples").join("clocked_server");
        let mut command = command_for(program);
        command.args(["--listen", "127.0.0.1:0", "--no-rate-limit", "--no-house-scores", "--database", &database.url]);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.expect("a plain `cargo test` builds the example, as does `cargo build --examples`");
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut process = Self { child, answers, client: Client::new(String::new()) };
        let greeting = process.set_time(time).await;
        process.client.origin = greeting.strip_prefix("listening on ").expect("the server started").to_owned();
        process
    }

    /// Returns the server's answer.
    pub async fn set_time(&mut self, time: DateTime<Utc>) -> String {
        self.child.stdin.as_mut().unwrap().write_all(format!("{}\n", time.to_rfc3339()).as_bytes()).await.unwrap();
        self.answers.next_line().await.unwrap().expect("the server is running")
    }
}
