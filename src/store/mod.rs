//! Everything that is kept, as operations in the product's words. This is the only module with SQL.

mod audit;
mod boards;
mod columns;
mod history;
mod leagues;
mod open;
mod players;
mod races;
mod reports;
mod reviews;
mod runs;
mod spans;
mod sql;
mod standings;
mod submissions;
#[cfg(test)]
mod tests;
mod transfer;

use sqlx::{PgPool, SqlitePool, error::ErrorKind};

pub use boards::{DayStats, Entry, Page, Rank, Selection, Start};
pub use history::DailyBest;
pub use leagues::{League, LeagueRefusal, LeagueSummary, MOST_LEAGUES, MOST_MEMBERS};
pub use open::{Access, OpenError};
pub use players::{Player, PlayerRef};
pub use races::Race;
pub use reports::Report;
pub use runs::{Run, RunOrder};
use sql::{Conn, begin, sql};
pub use standings::Change;
pub use submissions::{Recorded, Submission};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the database cannot write; its disk may be full ({0})")]
    CannotWrite(sqlx::Error),
    #[error("the database is not answering ({0})")]
    Unavailable(sqlx::Error),
    #[error("the value is already taken")]
    Taken,
    #[error("what this refers to has been deleted")]
    Gone,
    #[error("the database holds {0} that cannot be read")]
    Damaged(&'static str),
    #[error("{0}")]
    Other(sqlx::Error),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls, WorkerCrashed};
        let cause = match &error {
            Database(cause) => cause,
            Io(_) | PoolClosed | PoolTimedOut | Protocol(_) | Tls(_) | WorkerCrashed => {
                return Self::Unavailable(error);
            }
            _ => return Self::Other(error),
        };
        let code = cause.code().unwrap_or_default();
        let sqlite_code = cause.try_downcast_ref::<sqlx::sqlite::SqliteError>().and(code.parse::<u32>().ok());
        match (cause.kind(), sqlite_code.map(|extended| extended & 0xff), &*code) {
            (ErrorKind::UniqueViolation, ..) => Self::Taken,
            (ErrorKind::ForeignKeyViolation, ..) => Self::Gone,
            // READONLY, IOERR and FULL; disk_full, io_error and read_only_sql_transaction.
            (_, Some(8 | 10 | 13), _) | (_, None, "53100" | "58030" | "25006") => Self::CannotWrite(error),
            // BUSY, LOCKED and CANTOPEN.
            (_, Some(5 | 6 | 14), _) => Self::Unavailable(error),
            // A lost connection, a deadlock, no resources, a lock timeout, a shutdown.
            (_, None, code) if ["08", "25P03", "40", "53", "55P03", "57"].iter().any(|c| code.starts_with(c)) => {
                Self::Unavailable(error)
            }
            _ => Self::Other(error),
        }
    }
}

/// A handle on the database, cheap to clone.
#[derive(Clone, Debug)]
pub struct Store(Pools);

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
        Ok(match &self.0 {
            Pools::Sqlite { readers, .. } => Conn::Sqlite(readers.acquire().await?),
            Pools::Postgres(pool) => Conn::Postgres(pool.acquire().await?),
        })
    }

    /// Reads of one moment. Never hold it at a client's pace: SQLite's log grows until it ends.
    async fn snapshot(&self) -> Result<Conn> {
        Ok(match &self.0 {
            Pools::Sqlite { readers, .. } => Conn::SqliteTx(begin(readers, "BEGIN").await?),
            Pools::Postgres(pool) => Conn::PostgresTx(begin(pool, "BEGIN ISOLATION LEVEL REPEATABLE READ").await?),
        })
    }

    /// A transaction that may write. On PostgreSQL others run beside it.
    async fn write(&self) -> Result<Conn> {
        Ok(match &self.0 {
            Pools::Sqlite { writer, .. } => Conn::SqliteTx(begin(writer, "BEGIN IMMEDIATE").await?),
            Pools::Postgres(pool) => Conn::PostgresTx(begin(pool, "BEGIN ISOLATION LEVEL READ COMMITTED").await?),
        })
    }

    /// A transaction that may change leaderboards, and the version that it makes. Such transactions take turns,
    /// across all instances, so each sees everything that the one before it did.
    async fn revise(&self) -> Result<(Conn, i64)> {
        let mut tx = self.write().await?;
        let version = sql("UPDATE revision SET version = version + 1 RETURNING version").number(&mut tx).await?;
        Ok((tx, version))
    }

    /// A number that grows with every change to a leaderboard, whoever made it.
    pub async fn version(&self) -> Result<i64> {
        version(&mut self.read().await?).await
    }

    pub async fn close(&self) {
        match &self.0 {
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
