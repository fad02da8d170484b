use std::sync::{Arc, Mutex};

use chrono::{DateTime, TimeDelta, Utc};
use daily2048::Server;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Client, Database};

/// A Wednesday. A new site's clock stands at noon UTC on it.
pub const TODAY: &str = "2026-12-16";

/// A server in this process, on a clock that moves only when told. It calls the API as a visitor.
pub struct Site {
    pub database: Arc<Database>,
    client: Client,
    clock: Arc<Mutex<DateTime<Utc>>>,
    stop: DropGuard,
    running: JoinHandle<()>,
}

impl std::ops::Deref for Site {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Site {
    pub async fn start() -> Self {
        Self::with_flags(&["--no-rate-limit"]).await
    }

    pub async fn with_flags(flags: &[&str]) -> Self {
        Self::on(Database::new(), flags).await
    }

    pub async fn on(database: Database, flags: &[&str]) -> Self {
        let (url, clock) = (database.url.clone(), Arc::new(Mutex::new(format!("{TODAY}T12:00:00Z").parse().unwrap())));
        Self::serve(Arc::new(database), &url, clock, flags).await
    }

    /// A further instance with the same database and clock.
    pub async fn another(&self) -> Self {
        self.another_through(&self.database.url).await
    }

    /// One that reaches the database by another URL.
    pub async fn another_through(&self, url: &str) -> Self {
        Self::serve(self.database.clone(), url, self.clock.clone(), &["--no-rate-limit"]).await
    }

    pub async fn another_with(&self, flags: &[&str]) -> Self {
        Self::serve(self.database.clone(), &self.database.url, self.clock.clone(), flags).await
    }

    async fn serve(database: Arc<Database>, url: &str, clock: Arc<Mutex<DateTime<Utc>>>, flags: &[&str]) -> Self {
        // Background screening changes runs and games at moments of its own, so a test has to ask for it.
        let screening: &[&str] =
            if flags.contains(&"--screening-threads") { &[] } else { &["--screening-threads", "0"] };
        let flags = [&["--listen", "127.0.0.1:0", "--database", url], screening, flags].concat();
        let time = clock.clone();
        let server = Server::start(flags, move || (*time.lock().unwrap()).into()).await.unwrap();
        let (client, stop) = (Client::new(format!("http://{}", server.address())), CancellationToken::new());
        let running = tokio::spawn(server.run(stop.clone().cancelled_owned()));
        Self { database, client, clock, stop: stop.drop_guard(), running }
    }

    /// Takes RFC 3339, or a date for its noon.
    pub fn set_time(&self, time: &str) {
        *self.clock.lock().unwrap() = time.parse().or_else(|_| format!("{time}T12:00:00Z").parse()).unwrap();
    }

    pub fn advance(&self, by: TimeDelta) {
        *self.clock.lock().unwrap() += by;
    }

    /// Stops, lets this much time pass with no server, and starts again.
    pub async fn restart_after(self, outage: TimeDelta) -> Self {
        let (database, clock) = (self.database.clone(), self.clock.clone());
        self.stop().await;
        *clock.lock().unwrap() += outage;
        Self::serve(database.clone(), &database.url, clock, &["--no-rate-limit"]).await
    }

    /// Stops in the orderly way.
    pub async fn stop(self) {
        drop(self.stop);
        self.running.await.unwrap();
    }
}
