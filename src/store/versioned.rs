//! Rows that instances keep copies of. Every change locks the row and adds one to its `version`, so a copy is good
//! exactly while its version is the stored one. Each statement here serves many rows.

use std::{collections::HashMap, hash::Hash};

use sqlx::AssertSqlSafe;

use super::{
    Conn, Result, Store,
    sql::{Arg, Column, Values, values},
};

pub trait Versioned: Sized + Send + Sync + 'static {
    type Serial: Column + Copy + Ord + Hash + Into<Arg> + Sync;

    /// It has the columns `serial` and `version`.
    const TABLE: &str;

    fn serial(&self) -> Self::Serial;
    fn version(&self) -> i64;

    /// In the order of their serial numbers. `conn` holds a snapshot or the rows' locks.
    fn load(conn: &mut Conn, serials: &[Self::Serial]) -> impl Future<Output = Result<Vec<Self>>> + Send;
}

/// A transaction in which nobody else can change some rows.
pub struct Locked<T: Versioned> {
    pub(super) tx: Conn,
    /// The leaderboards' version that the transaction makes, if it may change them.
    pub(super) revision: Option<i64>,
    /// A row that has been deleted is missing, as is one in `held`.
    pub versions: HashMap<T::Serial, i64>,
    /// The rows that another transaction has locked. They are not waited for, since its instance may be frozen.
    pub held: Vec<T::Serial>,
}

impl Store {
    pub async fn load<T: Versioned>(&self, serials: &[T::Serial]) -> Result<Vec<T>> {
        if serials.is_empty() { Ok(Vec::new()) } else { T::load(&mut self.snapshot().await?, serials).await }
    }

    /// As [`Locked::versions`], without a lock.
    pub async fn versions<T: Versioned>(&self, serials: &[T::Serial]) -> Result<HashMap<T::Serial, i64>> {
        Ok(select_versions::<T>(serials, "").all(&mut self.read().await?).await?.into_iter().collect())
    }

    pub async fn lock<T: Versioned>(&self, serials: &[T::Serial]) -> Result<Locked<T>> {
        Locked::new(self.write().await?, None, serials).await
    }

    /// As [`Self::lock`], in a transaction that may also change leaderboards. Their lock always comes first.
    pub async fn lock_to_rank<T: Versioned>(&self, serials: &[T::Serial]) -> Result<Locked<T>> {
        let (tx, revision) = self.revise().await?;
        Locked::new(tx, Some(revision), serials).await
    }
}

impl<T: Versioned> Locked<T> {
    pub(super) async fn new(mut tx: Conn, revision: Option<i64>, serials: &[T::Serial]) -> Result<Self> {
        let lock = if tx.is_sqlite() { "" } else { "FOR NO KEY UPDATE SKIP LOCKED" };
        let versions: HashMap<_, _> = select_versions::<T>(serials, lock).all(&mut tx).await?.into_iter().collect();
        let missing: Vec<_> = serials.iter().copied().filter(|serial| !versions.contains_key(serial)).collect();
        let held: Vec<(T::Serial, i64)> = select_versions::<T>(&missing, "").all(&mut tx).await?;
        Ok(Self { tx, revision, versions, held: held.into_iter().map(|(serial, _)| serial).collect() })
    }

    pub fn can_rank(&self) -> bool {
        self.revision.is_some()
    }

    pub async fn load(&mut self, serials: &[T::Serial]) -> Result<Vec<T>> {
        T::load(&mut self.tx, serials).await
    }
}

/// What ends a `SELECT` that waits for its rows' locks, in one order so that none waits for another in a circle.
/// SQLite's one writer needs nothing.
pub fn lock_clause(tx: &Conn) -> &'static str {
    if tx.is_sqlite() { "" } else { "ORDER BY serial FOR NO KEY UPDATE" }
}

/// One row of [`values`] for each serial number.
pub fn list<S: Copy + Into<Arg>>(serials: &[S]) -> Vec<[Arg; 1]> {
    serials.iter().map(|&serial| [serial.into()]).collect()
}

fn select_versions<T: Versioned>(serials: &[T::Serial], lock: &str) -> Values {
    let query = format!("SELECT serial, version FROM {} WHERE serial IN (VALUES ...) {lock}", T::TABLE);
    values(AssertSqlSafe(query), list(serials))
}
