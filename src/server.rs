//! A whole server: its settings, its start, and its orderly stop.

use std::{
    ffi::OsString,
    net::{IpAddr, SocketAddr},
    sync::{Arc, OnceLock},
    time::{Duration, SystemTime},
};

use clap::{Parser, builder::FalseyValueParser};
use ipnet::IpNet;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tokio::net::{TcpListener, TcpSocket};
use tokio_util::{
    sync::CancellationToken,
    task::{AbortOnDropHandle, TaskTracker},
};

use crate::{
    service::{Clock, NameRules, Services},
    store::{Access, Store},
    web::{self, Limits, Site, WebState},
};

/// With the time to close the database, a stop stays within ten seconds.
const DRAIN: Duration = Duration::from_secs(8);
const CLOSE: Duration = Duration::from_secs(1);
const METRICS_CONNECTIONS: usize = 16;
const LATENCY_BUCKETS: [f64; 9] = [0.0001, 0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0];

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct DatabaseFlag {
    /// A file path, or a sqlite:, postgres: or postgresql: URL
    #[arg(long, env = "DAILY2048_DATABASE", hide_env_values = true, default_value = "daily2048.db")]
    pub database: String,
}

#[derive(Clone, Debug, Parser)]
#[command(mut_args = ignore_empty_variable)]
pub(crate) struct Settings {
    /// The address and port to serve on; port 0 picks a free one
    #[arg(long, env = "DAILY2048_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    database: DatabaseFlag,
    /// The address that players see, such as https://2048.example.com; with https the cookie is Secure
    #[arg(long, env = "DAILY2048_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    /// How players can reach you, such as an e-mail address; it is shown on /about, /privacy and /fair-play
    #[arg(long, env = "DAILY2048_CONTACT", value_name = "TEXT")]
    contact: Option<String>,
    /// A proxy whose X-Forwarded-For is believed; repeat it, or separate with commas
    #[arg(long, env = "DAILY2048_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Where to serve Prometheus metrics, at /metrics
    #[arg(long, env = "DAILY2048_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    /// Turn the rate limits off
    #[arg(long, env = "DAILY2048_NO_RATE_LIMIT", value_parser = FalseyValueParser::new())]
    no_rate_limit: bool,
    /// Accept names that the word filter would refuse
    #[arg(long, env = "DAILY2048_NO_WORD_FILTER", value_parser = FalseyValueParser::new())]
    no_word_filter: bool,
    /// Show no house bots' scores on the daily, which spares the processor time and memory of their games
    #[arg(long, env = "DAILY2048_NO_HOUSE_SCORES", value_parser = FalseyValueParser::new())]
    no_house_scores: bool,
    /// The most open connections; three quarters of them may be event streams and sockets
    #[arg(long, env = "DAILY2048_MAX_CONNECTIONS", value_name = "N", default_value_t = 16_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(4..))]
    max_connections: u32,
    /// The most runs stored in one transaction
    #[arg(long, env = "DAILY2048_GROUP_COMMIT", value_name = "N", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    group_commit: u32,
    /// How long an idle connection is kept; set it above a load balancer's own idle time
    #[arg(long, env = "DAILY2048_IDLE_TIMEOUT", value_name = "SECONDS", default_value_t = 15)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=86_400))]
    idle_timeout: u32,
    /// The most megabytes of stored reviews; the oldest are dropped, and worked out again when asked for
    #[arg(long, env = "DAILY2048_REVIEW_CACHE", value_name = "MB", default_value_t = 256)]
    review_cache: u32,
    /// The most cores that screen runs and games in the background; with 0 this instance leaves that to others
    #[arg(long, env = "DAILY2048_SCREENING_THREADS", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=64))]
    screening_threads: u32,
}

/// Deployment templates leave a variable empty to mean that it is not set. An empty database is still refused: it is
/// more likely a missing secret than a wish for a new SQLite file.
fn ignore_empty_variable(flag: clap::Arg) -> clap::Arg {
    let is_empty = flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty && flag.get_id() != "database" { flag.env(None) } else { flag }
}

/// As a browser writes it in `Origin`: lower case, with no default port and no path.
fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim_end_matches('/').to_ascii_lowercase();
    let (default_port, host) = match text.split_once("://") {
        Some(("http", host)) => (":80", host),
        Some(("https", host)) => (":443", host),
        _ => return Err("it must start with http:// or https://"),
    };
    if host.is_empty() || !host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte)) {
        return Err("give a host and perhaps a port, with no path: the site must be at the root");
    }
    Ok(text.strip_suffix(default_port).unwrap_or(&text).to_owned())
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse().or_else(|_| single()).map_err(|_| "give an address, or a range such as 192.0.2.0/24")
}

/// Why a server could not start, in one line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

/// A server that is listening, with its database ready.
pub struct Server {
    store: Store,
    clock: Clock,
    services: Arc<Services>,
    site: Arc<Site>,
    limits: Arc<Limits>,
    max_connections: usize,
    idle: Duration,
    listener: TcpListener,
    address: SocketAddr,
    metrics: Option<(TcpListener, PrometheusHandle)>,
}

impl Server {
    /// Takes the flags and environment variables of `daily2048 serve`. Every date and deadline comes from `clock`.
    pub async fn start(
        flags: impl IntoIterator<Item: Into<OsString>>,
        clock: impl Fn() -> SystemTime + Send + Sync + 'static,
    ) -> Result<Self, StartError> {
        let flags = std::iter::once("serve".into()).chain(flags.into_iter().map(Into::into));
        let settings = Settings::try_parse_from(flags).map_err(|error| StartError(error.to_string()))?;
        Self::with_settings(settings, clock).await
    }

    pub(crate) async fn with_settings(
        settings: Settings,
        clock: impl Fn() -> SystemTime + Send + Sync + 'static,
    ) -> Result<Self, StartError> {
        let (listener, address) = listen(&settings.listen).await?;
        let metrics = match &settings.metrics_listen {
            Some(address) => {
                let (listener, address) = listen(address).await?;
                tracing::info!(%address, "serving metrics");
                Some((listener, metrics_recorder()))
            }
            None => None,
        };
        let store = Store::open(&settings.database.database, Access::Prepare).await;
        let (store, clock) = (store.map_err(|error| StartError(error.to_string()))?, Clock::new(clock));
        let id = store.site().await.map_err(|error| StartError(error.to_string()))?;
        let names = NameRules { word_filter: !settings.no_word_filter };
        let review_cache = u64::from(settings.review_cache) * 1_000_000;
        let (group_commit, screening_threads) = (settings.group_commit as usize, settings.screening_threads as usize);
        let services = Arc::new(Services::new(
            &store,
            &clock,
            names,
            group_commit,
            review_cache,
            screening_threads,
            !settings.no_house_scores,
        ));
        let site = Arc::new(Site {
            public_url: settings.public_url,
            contact: settings.contact.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()),
            id,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        });
        let max_connections = connections_allowed(settings.max_connections);
        let limits = Arc::new(Limits::new(!settings.no_rate_limit, settings.trusted_proxy, max_connections / 4 * 3));
        let idle = Duration::from_secs(settings.idle_timeout.into());
        Ok(Self { store, clock, services, site, limits, max_connections, idle, listener, address, metrics })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `shutdown` completes, then answers what it has begun and returns within ten seconds.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        let Self { store, clock, services, site, limits, max_connections, idle, listener, metrics, .. } = self;
        let state = WebState::new(services.clone(), clock, site.clone());
        let work = AbortOnDropHandle::new(tokio::spawn(async move { services.work().await }));
        let recorder = metrics.as_ref().map(|(_, recorder)| recorder.clone());
        let tidy = async {
            loop {
                tokio::time::sleep(Duration::from_secs(2)).await;
                limits.prune();
                recorder.iter().for_each(PrometheusHandle::run_upkeep);
            }
        };
        let serve_metrics = async {
            if let Some((listener, recorder)) = metrics {
                web::accept(listener, web::metrics_router(recorder), &site, METRICS_CONNECTIONS, idle).await;
            }
        };
        tokio::join!(
            async {
                shutdown.await;
                site.stopping.cancel();
            },
            web::accept(listener, web::router(state, limits.clone()), &site, max_connections, idle),
            serve_metrics,
            site.stopping.run_until_cancelled(tidy),
        );

        site.tasks.close();
        if tokio::time::timeout(DRAIN, site.tasks.wait()).await.is_err() {
            tracing::warn!(connections = site.tasks.len(), "stopping with requests unanswered");
        }
        drop(work);
        let _ = tokio::time::timeout(CLOSE, store.close()).await;
    }
}

async fn listen(address: &str) -> Result<(TcpListener, SocketAddr), StartError> {
    let bound = async {
        let found = tokio::net::lookup_host(address).await?.next().ok_or(std::io::ErrorKind::AddrNotAvailable)?;
        let socket = if found.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(found)?;
        let listener = socket.listen(4096)?;
        listener.local_addr().map(|address| (listener, address))
    };
    bound.await.map_err(|cause| StartError(format!("cannot listen on {address}: {cause}")))
}

/// Raises the limit on open files to fit, and keeps some of them for the database whatever it ends up at.
fn connections_allowed(wanted: u32) -> usize {
    const RESERVED: u64 = 128;
    let files = rlimit::increase_nofile_limit(u64::from(wanted) + RESERVED).unwrap_or(u64::MAX);
    let allowed = files.saturating_sub(RESERVED).clamp(4, wanted.into());
    if allowed < wanted.into() {
        tracing::warn!(allowed, wanted, "the limit on open files caps connections");
    }
    allowed as usize
}

/// A process has one recorder, however many servers it runs.
fn metrics_recorder() -> PrometheusHandle {
    static HANDLE: OnceLock<PrometheusHandle> = OnceLock::new();
    let install = || {
        let recorder =
            PrometheusBuilder::new().set_buckets(&LATENCY_BUCKETS).expect("there are buckets").build_recorder();
        let handle = recorder.handle();
        // A program that embeds the server may have its own, which then gets the figures.
        let _ = metrics::set_global_recorder(recorder);
        handle
    };
    HANDLE.get_or_init(install).clone()
}
