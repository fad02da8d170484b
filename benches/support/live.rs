//! What the benchmarks of live play share: a real server, its sockets, a steady pace, and the figures.

use std::{fs, process::Stdio, time::Duration};

use serde_json::Value;
use sqlx::{Postgres, migrate::MigrateDatabase};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    net::TcpStream,
    process::{Child, Command},
    time::Instant,
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{client::IntoClientRequest, protocol::WebSocketConfig},
};

/// Between one player's moves.
pub const PAUSE: Duration = Duration::from_millis(200);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Measures on a new database: on this PostgreSQL server, or else in a SQLite file.
pub async fn with_database(postgres: Option<&str>, measure: impl AsyncFnOnce(&str)) {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let Some(server) = postgres else {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        return measure(folder.path().join("live.db").to_str().unwrap()).await;
    };
    let mut url = reqwest::Url::parse(server).expect("--postgres is a URL");
    url.set_path(&format!("daily2048_live_{}", std::process::id()));
    measure(url.as_str()).await;
    Postgres::force_drop_database(url.as_str()).await.unwrap();
}

pub struct Server {
    pub address: String,
    child: Child,
    pub http: reqwest::Client,
}

impl Server {
    pub async fn start(database: &str) -> Self {
        let mut serve = Command::new(std::env::var("DAILY2048_BIN").unwrap_or(env!("CARGO_BIN_EXE_daily2048").into()));
        serve.args(["serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--database", database]);
        // Background screening would spend a core on each measure's games during the next.
        serve.env("DAILY2048_SCREENING_THREADS", "0");
        let mut child = serve.stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await.unwrap();
        let address = line.expect("the server starts").trim_start_matches("listening on http://").to_owned();
        Self { address, child, http: reqwest::Client::builder().no_proxy().build().unwrap() }
    }

    pub async fn post(&self, path: &str, token: Option<&str>, body: Value) -> Value {
        let request = self.http.post(format!("http://{}/api/v1{path}", self.address)).json(&body);
        let response = token.into_iter().fold(request, |request, token| request.bearer_auth(token)).send().await;
        response.unwrap().error_for_status().unwrap().json().await.unwrap()
    }

    pub async fn socket(&self, path: &str, token: &str) -> Socket {
        let mut request = format!("ws://{}/api/v1{path}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
        let config = WebSocketConfig::default().read_buffer_size(4096);
        tokio_tungstenite::connect_async_with_config(request, Some(config), true).await.unwrap().0
    }

    pub fn process(&self) -> String {
        self.child.id().unwrap().to_string()
    }
}

/// When each move is due. Delays count from then, so a load generator that falls behind cannot hide any.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub start: Instant,
    pub moves: usize,
}

impl Schedule {
    pub fn due(&self, player: usize, index: usize) -> Instant {
        // The golden ratio spreads the players evenly over a pause.
        self.start + PAUSE.mul_f64(index as f64 + (player as f64 * 0.618_033_988_75).fract())
    }
}

/// Seconds that these processes have computed for.
pub fn cpu_seconds(processes: &[String]) -> f64 {
    let ticks = |process: &String| {
        let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2).map(|n| n.parse::<f64>().unwrap()).sum::<f64>()
    };
    processes.iter().map(ticks).sum::<f64>() / 100.0
}

pub fn resident_megabytes(process: &String) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// Prints the delays, and returns their median and 99th percentile in milliseconds.
pub fn report(what: &str, mut delays: Vec<Duration>) -> [f64; 2] {
    delays.sort();
    let [median, p99, most] =
        [50, 99, 100].map(|percent| delays[(delays.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0);
    println!("{what:<24} median {median:>6.1} ms   p99 {p99:>6.1} ms   most {most:>6.1} ms   of {}", delays.len());
    [median, p99]
}
