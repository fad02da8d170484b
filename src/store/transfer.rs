//! Copying between databases of either kind. Tables and columns are read from the schema, so that none can be
//! forgotten.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{
    Access, Conn, Error, OpenError, Store,
    open::table_names,
    sql::{Arg, sql, values},
};

const ROWS_AT_ONCE: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    #[error("the target already has players")]
    NotEmpty,
    #[error("the table {0} reads back differently from its source")]
    Differs(String),
    #[error(transparent)]
    File(#[from] std::io::Error),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Store(#[from] Error),
}

type Result<T, E = TransferError> = std::result::Result<T, E>;

impl Store {
    /// Copies one moment of this database in one transaction, which is committed only if every table reads back the
    /// same. Returns each table's number of rows.
    pub async fn copy_into(&self, target: &Self, progress: impl Fn(&str)) -> Result<BTreeMap<String, u64>> {
        let schema = Self::open("sqlite::memory:", Access::Prepare).await?;
        let mut tables = table_names(&mut schema.read().await?).await?;
        tables.retain(|table| table != "_sqlx_migrations");
        schema.close().await;

        let (mut from, mut to) =
            (self.without_deadline().snapshot().await?, target.without_deadline().revise().await?.0);
        if sql("SELECT COUNT(*) FROM players").number(&mut to).await? > 0 {
            return Err(TransferError::NotEmpty);
        }
        for table in tables.iter().rev() {
            sql(AssertSqlSafe(format!("DELETE FROM {table}"))).run(&mut to).await?;
        }
        let mut sent = Vec::new();
        for table in &tables {
            progress(table);
            sent.push(copy_table(&mut from, &mut to, table).await?);
        }
        drop(from);

        let mut counts = BTreeMap::new();
        for (table, sent) in tables.into_iter().zip(sent) {
            let columns = columns(&mut to, &table).await?;
            let found =
                read(&mut to, &table, &columns).try_fold(Digest::default(), async |digest, row| Ok(digest.with(&row)));
            if found.await? != sent {
                return Err(TransferError::Differs(table));
            }
            counts.insert(table, sent.rows);
        }
        resume_serials(&mut to).await?;
        skip_serials_of_deleted_rooms(&mut to).await?;
        to.commit().await?;
        Ok(counts)
    }
}

/// The same for the same rows in any order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Digest {
    rows: u64,
    sum: u64,
}

impl Digest {
    fn with(self, row: &[Arg]) -> Self {
        let mut hasher = DefaultHasher::new();
        for value in row {
            match value {
                Arg::Integer(value) => value.hash(&mut hasher),
                Arg::Real(value) => value.map(|real| (real + 0.0).to_bits()).hash(&mut hasher),
                Arg::Text(value) => value.hash(&mut hasher),
                Arg::Bytes(value) => value.hash(&mut hasher),
                Arg::Uuid(value) => value.map(Vec::from).hash(&mut hasher),
            }
        }
        Self { rows: self.rows + 1, sum: self.sum.wrapping_add(hasher.finish()) }
    }
}

/// A table's columns by name, each with a null of its type.
type Columns = BTreeMap<String, Arg>;

async fn columns(conn: &mut Conn, table: &str) -> super::Result<Columns> {
    let query = if conn.is_sqlite() {
        "SELECT name, lower(type) FROM pragma_table_info($1)"
    } else {
        "SELECT CAST(column_name AS TEXT), CAST(data_type AS TEXT) FROM information_schema.columns
         WHERE table_schema = current_schema() AND table_name = $1"
    };
    let null = |kind: &str| match kind {
        "integer" | "bigint" => Ok(Arg::Integer(None)),
        "real" | "double precision" => Ok(Arg::Real(None)),
        "text" => Ok(Arg::Text(None)),
        "blob" | "bytea" => Ok(Arg::Bytes(None)),
        "uuid" => Ok(Arg::Uuid(None)),
        _ => Err(Error::Damaged("a type of column")),
    };
    let found: Vec<(String, String)> = sql(query).bind(table).all(conn).await?;
    found.into_iter().map(|(name, kind)| Ok((name, null(&kind)?))).collect()
}

fn list(columns: &Columns) -> String {
    columns.keys().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}

fn read<'c>(conn: &'c mut Conn, table: &str, columns: &Columns) -> BoxStream<'c, super::Result<Vec<Arg>>> {
    sql(AssertSqlSafe(format!("SELECT {} FROM {table}", list(columns))))
        .stream(conn, columns.values().cloned().collect())
}

async fn copy_table(from: &mut Conn, to: &mut Conn, table: &str) -> super::Result<Digest> {
    let (source, target) = (columns(from, table).await?, columns(to, table).await?);
    let insert = format!("INSERT INTO {table} ({}) VALUES ...", list(&source));
    // SQLite has no type for ids, so on the way to PostgreSQL bytes become one.
    let convert = |(value, kind): (Arg, &Arg)| match (value, kind) {
        (Arg::Bytes(bytes), Arg::Uuid(_)) => Arg::Uuid(bytes.and_then(|bytes| Uuid::from_slice(&bytes).ok())),
        (value, _) => value,
    };
    let (mut digest, mut chunks) = (Digest::default(), read(from, table, &source).chunks(ROWS_AT_ONCE));
    while let Some(chunk) = chunks.next().await {
        let mut rows = Vec::new();
        for row in chunk {
            let row = row?;
            digest = digest.with(&row);
            rows.push(row.into_iter().zip(target.values()).map(convert).collect::<Vec<_>>());
        }
        values(AssertSqlSafe(&*insert), rows).run(to).await?;
    }
    Ok(digest)
}

/// PostgreSQL's counters do not follow the numbers that were inserted; SQLite's do.
async fn resume_serials(tx: &mut Conn) -> super::Result<()> {
    if tx.is_sqlite() {
        return Ok(());
    }
    let counted = sql("SELECT CAST(table_name AS TEXT), CAST(column_name AS TEXT) FROM information_schema.columns
                       WHERE table_schema = current_schema() AND is_identity = 'YES'");
    for (table, column) in counted.all::<(String, String)>(tx).await? {
        let resume = format!("SELECT setval(pg_get_serial_sequence($1, $2), MAX({column})) FROM {table}");
        sql(AssertSqlSafe(resume)).bind(table).bind(column).run(tx).await?;
    }
    Ok(())
}

/// Results keep the serial of a room that is gone, and a new room must not take it.
async fn skip_serials_of_deleted_rooms(tx: &mut Conn) -> super::Result<()> {
    let query = sql("SELECT MAX(serial) FROM (SELECT serial FROM races UNION ALL SELECT race FROM results) AS used");
    let (Some(last),) = query.one::<(Option<i64>,)>(tx).await? else { return Ok(()) };
    let resume = if tx.is_sqlite() {
        sql("DELETE FROM sqlite_sequence WHERE name = 'races'").run(tx).await?;
        "INSERT INTO sqlite_sequence (name, seq) VALUES ('races', $1)"
    } else {
        "SELECT setval(pg_get_serial_sequence('races', 'serial'), $1)"
    };
    sql(resume).bind(last).run(tx).await.map(drop)
}
