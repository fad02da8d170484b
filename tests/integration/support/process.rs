use std::{ffi::OsStr, process::Stdio};

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, Command},
};

use super::{Client, Database};

/// The binary.
pub fn command() -> Command {
    command_for(env!("CARGO_BIN_EXE_daily2048"))
}

/// With none of its settings taken from the environment.
pub(super) fn command_for(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("DAILY2048_")) {
        command.env_remove(name);
    }
    // As in `Site`, a test has to ask for background screening.
    command.env("DAILY2048_SCREENING_THREADS", "0").kill_on_drop(true);
    command
}

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command to its end.
pub async fn run(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child =
        command().args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that refuses its arguments never reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref()).await;
    let output = child.wait_with_output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Output {
    /// Asserts success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Asserts the exit status, no result, and one line that holds `cause`.
    #[track_caller]
    pub fn failed(&self, status: i32, cause: &str) {
        assert_eq!((self.status, &*self.stdout, self.stderr.lines().count()), (Some(status), "", 1), "{self:?}");
        assert!(self.stderr.contains(cause), "{self:?} does not name {cause:?}");
    }
}

/// A server in a process of its own, on the real clock. It calls the API as a visitor, and is killed when dropped.
pub struct Process {
    pub child: Child,
    client: Client,
}

impl std::ops::Deref for Process {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Process {
    pub async fn start(database: &Database) -> Self {
        let flags = ["serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--database", &database.url];
        Self::of(command().args(flags).stderr(Stdio::null())).await
    }

    /// Starts a command that serves, and waits for its address.
    pub async fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await.unwrap();
        let origin = line.as_deref().and_then(|line| line.strip_prefix("listening on ")).expect("the server started");
        Self { child, client: Client::new(origin.to_owned()) }
    }

    /// Sends SIGTERM, and asserts that the server then ends well.
    pub async fn terminate(&mut self) {
        let kill = format!("kill -TERM {}", self.child.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
        assert_eq!(self.child.wait().await.unwrap().code(), Some(0));
    }
}
