//! Everything that is kept, as operations in the product's words. This is the only module with SQL.

mod action_log;
mod actions;
mod audit;
mod backup;
mod cases;
mod columns;
mod conn;
mod error;
mod evidence;
mod fingerprints;
mod game_moves;
mod games;
mod health;
mod leaderboards;
mod leagues;
mod matches;
mod open;
mod players;
mod presence;
mod race_rows;
mod races;
mod ratings;
mod refunds;
mod reports;
mod requests;
mod results;
mod reviews;
mod rows;
mod runs;
mod screening;
mod spans;
mod sql;
mod standings;
mod submissions;
#[cfg(test)]
mod tests;
mod transfer;
mod upkeep;
mod versioned;

use std::sync::Arc;

use conn::Driver;
pub use conn::{DEADLINE, with_deadline};
use health::Health;
use sqlx::{PgPool, SqlitePool};

pub use error::{Error, Result};
pub use open::{Access, OpenError};
pub use screening::Screened;
use sql::{Conn, sql};
pub use standings::Change;
pub use submissions::Recorded;
pub use versioned::{Locked, Versioned};

/// A handle on the database, cheap to clone.
#[derive(Clone, Debug)]
pub struct Store {
    pools: Pools,
    health: Arc<Health>,
    has_deadline: bool,
}

#[derive(Clone, Debug)]
enum Pools {
    /// SQLite allows one writer at a time. Queueing for one connection is fair, where retrying its lock is not.
    Sqlite {
        readers: SqlitePool,
        writer: SqlitePool,
    },
    Postgres(PgPool),
}

impl Store {
    /// A connection for reads that need not agree with each other.
    async fn read(&self) -> Result<Conn> {
        self.connection(false).await
    }

    /// A connection that may write, outside any transaction.
    async fn writer(&self) -> Result<Conn> {
        self.connection(true).await
    }

    /// Reads of one moment. Never hold it at a client's pace: SQLite's log grows until it ends, and PostgreSQL ends it.
    async fn snapshot(&self) -> Result<Conn> {
        self.transaction(false).await
    }

    /// A transaction that may write. On PostgreSQL others run beside it.
    async fn write(&self) -> Result<Conn> {
        self.transaction(true).await
    }

    /// For the operator's long jobs: this handle's transactions may take any time.
    fn without_deadline(&self) -> Self {
        Self { has_deadline: false, ..self.clone() }
    }

    async fn connection(&self, writes: bool) -> Result<Conn> {
        let driver = match &self.pools {
            Pools::Sqlite { writer, .. } if writes => Driver::Sqlite(writer.acquire().await?),
            Pools::Sqlite { readers, .. } => Driver::Sqlite(readers.acquire().await?),
            Pools::Postgres(pool) => Driver::Postgres(pool.acquire().await?),
        };
        Ok(Conn::new(driver, self.has_deadline, self.health.clone()))
    }

    /// The waits for a connection and for SQLite's lock share one deadline.
    async fn transaction(&self, writes: bool) -> Result<Conn> {
        let deadline = tokio::time::Instant::now() + DEADLINE;
        let mut conn = Box::pin(self.connection(writes)).await?;
        conn.begin(writes, deadline).await?;
        Ok(conn)
    }

    /// A transaction that may change leaderboards, and the version that it makes. Such transactions take turns,
    /// across all instances, so each sees everything that the one before it did.
    async fn revise(&self) -> Result<(Conn, i64)> {
        let mut tx = self.write().await?;
        let version = sql("UPDATE revision SET version = version + 1 RETURNING version").number(&mut tx).await?;
        Ok((tx, version))
    }

    /// Changes when a connection reaches another server or database than the last did, as after a failover. Writes may
    /// then have been lost, so a version from an earlier epoch says nothing about what is stored.
    pub fn epoch(&self) -> u64 {
        self.health.epoch()
    }

    /// A number that grows with every change to a leaderboard, whoever made it. It falls if changes are lost.
    pub async fn version(&self) -> Result<i64> {
        version(&mut self.read().await?).await
    }

    /// A random word, the same for every instance of one site.
    pub async fn site(&self) -> Result<String> {
        Ok(sql("SELECT site FROM revision").one::<(String,)>(&mut self.read().await?).await?.0)
    }

    pub async fn close(&self) {
        match &self.pools {
            Pools::Sqlite { readers, writer } => {
                readers.close().await;
                writer.close().await;
            }
            Pools::Postgres(pool) => pool.close().await,
        }
    }
}

async fn version(conn: &mut Conn) -> Result<i64> {
    sql("SELECT version FROM revision").number(conn).await
}
