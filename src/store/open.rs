//! Finding, checking, creating and migrating the database.

use std::{path::Path, time::Duration};

use sqlx::{
    ConnectOptions, Connection, Postgres,
    migrate::{MigrateDatabase, MigrateError, Migrator},
    postgres::{PgConnectOptions, PgPoolOptions},
    sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Error, Pools, Store, sql::sql};

static SQLITE_MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES_MIGRATIONS: Migrator = sqlx::migrate!("migrations/postgres");

/// How long a request waits for a connection or a lock before it is answered `busy`.
const PATIENCE: Duration = Duration::from_secs(5);
const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 10;
const PREPARED_STATEMENTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Creates the database and migrates it as needed.
    Prepare,
    /// Takes only a database that is up to date.
    Existing,
}

/// Names the database without its password.
#[derive(Debug, thiserror::Error)]
#[error("cannot open the database {database}: {cause}")]
pub struct OpenError {
    database: String,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("give a file path, or a sqlite:, postgres: or postgresql: URL")]
    Scheme,
    #[error("it does not exist; `daily2048 serve` creates it")]
    Missing,
    #[error("its folder does not exist")]
    NoFolder,
    #[error("the file or its folder cannot be written")]
    Unwritable,
    #[error("it is not a daily2048 database")]
    Foreign,
    #[error("it is from a newer release of daily2048 (schema {found}; this release knows {known}), so upgrade")]
    Newer { found: i64, known: usize },
    #[error("it needs migrating; run `daily2048 serve` on it first")]
    Older,
    #[error(transparent)]
    Migration(#[from] MigrateError),
    #[error(transparent)]
    Store(Error),
}

impl From<Error> for Cause {
    fn from(error: Error) -> Self {
        let (Error::CannotWrite(inner) | Error::Unavailable(inner) | Error::Other(inner)) = &error else {
            return Self::Store(error);
        };
        match code(inner).as_str() {
            // SQLite's NOTADB; its READONLY, READONLY_DIRECTORY and CANTOPEN; PostgreSQL's invalid_catalog_name.
            "26" => Self::Foreign,
            "8" | "1544" | "14" => Self::Unwritable,
            "3D000" => Self::Missing,
            _ => Self::Store(error),
        }
    }
}

impl From<sqlx::Error> for Cause {
    fn from(error: sqlx::Error) -> Self {
        Error::from(error).into()
    }
}

fn code(error: &sqlx::Error) -> String {
    error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned()
}

impl Store {
    /// Opens a file path, or a `sqlite:`, `postgres:` or `postgresql:` URL.
    pub async fn open(database: &str, access: Access) -> Result<Self, OpenError> {
        let opened = match database.split_once(':') {
            Some(("postgres" | "postgresql", _)) => open_postgres(database, access).await,
            Some(("sqlite", _)) => async { open_sqlite(database.parse()?, access).await }.await,
            _ if database.is_empty() || database.contains("://") => Err(Cause::Scheme),
            _ => open_sqlite(SqliteConnectOptions::new().filename(database), access).await,
        };
        opened.map_err(|cause| OpenError { database: without_secrets(database), cause })
    }

    /// Whether this release may use the database, found out before anything in it is changed.
    async fn check(&self, migrator: &Migrator, access: Access) -> Result<(), Cause> {
        let mut conn = self.snapshot().await?;
        let tables = table_names(&mut conn).await?;
        let applied: Vec<(i64, Vec<u8>)> = if tables.iter().any(|table| table == "_sqlx_migrations") {
            sql("SELECT version, checksum FROM _sqlx_migrations ORDER BY version").all(&mut conn).await?
        } else if conn.is_sqlite() && !tables.is_empty() {
            return Err(Cause::Foreign);
        } else {
            Vec::new()
        };
        let known = migrator.iter().len();
        if applied.iter().zip(migrator.iter()).any(|((_, checksum), ours)| checksum[..] != ours.checksum[..]) {
            return Err(Cause::Foreign);
        }
        match (applied.last(), access) {
            (Some(&(found, _)), _) if applied.len() > known => Err(Cause::Newer { found, known }),
            (None, Access::Existing) => Err(Cause::Foreign),
            (_, Access::Existing) if applied.len() < known => Err(Cause::Older),
            _ => Ok(()),
        }
    }
}

/// On SQLite in the order they were made, which puts each table after those it refers to.
pub(super) async fn table_names(conn: &mut super::Conn) -> super::Result<Vec<String>> {
    let query = if conn.is_sqlite() {
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
    } else {
        "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
    };
    Ok(sql(query).all::<(String,)>(conn).await?.into_iter().map(|(name,)| name).collect())
}

async fn open_sqlite(options: SqliteConnectOptions, access: Access) -> Result<Store, Cause> {
    let file = options.get_filename();
    if access == Access::Existing && !file.exists() {
        return Err(Cause::Missing);
    }
    if file.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
        return Err(Cause::NoFolder);
    }
    let options = options
        .create_if_missing(access == Access::Prepare)
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(PATIENCE)
        .statement_cache_capacity(PREPARED_STATEMENTS)
        // 40 MB, ten times the default: a page that many runs change is then copied out of the log far less often.
        .pragma("wal_autocheckpoint", "10000")
        .pragma("journal_size_limit", "67108864")
        .pragma("secure_delete", "FAST")
        .disable_statement_logging();
    let pool = |size| {
        let pool = SqlitePoolOptions::new().max_connections(size).acquire_timeout(PATIENCE);
        pool.test_before_acquire(false).idle_timeout(None).max_lifetime(None)
    };
    let writer = pool(1).connect_with(options.clone()).await?;
    let alone = Store(Pools::Sqlite { readers: writer.clone(), writer: writer.clone() });
    alone.check(&SQLITE_MIGRATIONS, access).await?;

    if access == Access::Prepare {
        start_write_ahead_log(&writer).await?;
        // sqlx takes no lock on SQLite, so this transaction is what lets two servers start at once.
        let mut tx = writer.begin_with("BEGIN IMMEDIATE").await?;
        SQLITE_MIGRATIONS.run_direct(None, &mut *tx, false).await?;
        tx.commit().await?;
    }
    if sqlx::query_scalar::<_, String>("PRAGMA journal_mode").fetch_one(&writer).await? != "wal" {
        // A backup, or a database in memory, has no log, and so no readers beside the writer.
        return Ok(alone);
    }
    let readers = pool(SQLITE_READERS).connect_lazy_with(options.pragma("query_only", "ON"));
    Ok(Store(Pools::Sqlite { readers, writer }))
}

/// Changing the journal mode does not wait for another process's lock, so this tries again.
async fn start_write_ahead_log(writer: &sqlx::SqlitePool) -> Result<(), Cause> {
    let deadline = tokio::time::Instant::now() + PATIENCE;
    loop {
        match sqlx::query("PRAGMA journal_mode = WAL").execute(writer).await.map(drop) {
            Err(error) if code(&error) == "5" && tokio::time::Instant::now() < deadline => {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            result => return Ok(result?),
        }
    }
}

async fn open_postgres(url: &str, access: Access) -> Result<Store, Cause> {
    let options: PgConnectOptions = url.parse()?;
    let options = options.statement_cache_capacity(PREPARED_STATEMENTS).disable_statement_logging();
    // A pool would retry until its timeout and then hide the cause.
    let connect =
        || async { tokio::time::timeout(PATIENCE, options.connect()).await.unwrap_or(Err(sqlx::Error::PoolTimedOut)) };
    let mut conn = match connect().await {
        Err(error) if code(&error) == "3D000" && access == Access::Prepare => {
            // Another instance may be creating it too, so a failure counts only if it still is not there.
            let created = Postgres::create_database(url).await;
            connect().await.map_err(|error| created.err().unwrap_or(error))?
        }
        connected => connected?,
    };
    let pool = PgPoolOptions::new().max_connections(POSTGRES_CONNECTIONS).acquire_timeout(PATIENCE).after_connect(
        |conn, _| {
            // An instance that freezes while it holds the revision's lock must not stop the others for long.
            let limits = "SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '15s'; SET jit = off";
            Box::pin(async move { sqlx::Executor::execute(conn, limits).await.map(drop) })
        },
    );
    let store = Store(Pools::Postgres(pool.connect_lazy_with(options.clone())));
    store.check(&POSTGRES_MIGRATIONS, access).await?;
    if access == Access::Prepare {
        POSTGRES_MIGRATIONS.run_direct(None, &mut conn, false).await?;
    }
    conn.close().await?;
    Ok(store)
}

/// A URL without its user, password and query; a path as it is.
fn without_secrets(database: &str) -> String {
    let Some((scheme, rest)) = database.split_once("://") else { return database.to_owned() };
    let place = rest.rsplit('@').next().unwrap_or_default();
    format!("{scheme}://{}", place.split('?').next().unwrap_or_default())
}
