//! First pages of leaderboards, read once for each change and shared by all who ask.

use std::{
    collections::HashMap,
    io::Write,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicI64, Ordering},
    },
};

use flate2::{Compression, write::GzEncoder};

use super::{Result, within};
use crate::{
    ranking::BoardId,
    store::{Change, Page, Selection, Store},
};

const MOST_KEPT: usize = 256;

/// A page that never changes, with its encodings made at most once.
#[derive(Debug)]
pub struct Snapshot {
    pub page: Page,
    json: OnceLock<Arc<[u8]>>,
    gzipped: OnceLock<Arc<[u8]>>,
}

impl Snapshot {
    pub(super) fn of(page: Page) -> Arc<Self> {
        Arc::new(Self { page, json: OnceLock::new(), gzipped: OnceLock::new() })
    }

    pub fn json(&self) -> Arc<[u8]> {
        self.json.get_or_init(|| serde_json::to_vec(&self.page).expect("a page is plain data").into()).clone()
    }

    pub fn gzipped_json(&self) -> Arc<[u8]> {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&self.json()).and_then(|()| encoder.finish()).expect("memory can be written").into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

/// By board and length of page: the version that a snapshot is true for, and the snapshot.
type Kept = HashMap<(BoardId, u32), (i64, Arc<Snapshot>)>;

#[derive(Default)]
pub struct Snapshots {
    /// The latest version that this instance has made or seen.
    version: AtomicI64,
    kept: Mutex<Kept>,
    /// Lets one reader go to the database while the rest wait for what it finds.
    reading: tokio::sync::Mutex<()>,
}

impl Snapshots {
    pub fn version(&self) -> i64 {
        self.version.load(Ordering::Acquire)
    }

    pub fn expire_before(&self, version: i64) {
        self.version.fetch_max(version, Ordering::AcqRel);
    }

    /// Carries snapshots over a change made here. Most runs land below the first page, and change only its total.
    pub fn apply(&self, change: &Change) {
        for (&(board, limit), (version, snapshot)) in self.kept().iter_mut() {
            if *version + 1 != change.version {
                continue;
            }
            if let Some(&(gained, best)) = change.boards.get(&board) {
                let page = &snapshot.page;
                if page.entries.get(limit as usize - 1).is_none_or(|last| best <= last.place) {
                    continue;
                }
                if gained != 0 {
                    *snapshot = Snapshot::of(Page { total: page.total.saturating_add_signed(gained), ..page.clone() });
                }
            }
            *version = change.version;
        }
        self.expire_before(change.version);
    }

    /// For a selection with no league and no offset.
    pub async fn first_page(&self, store: &Store, selection: &Selection) -> Result<Option<Arc<Snapshot>>> {
        let (key, needed) = ((selection.board(), selection.limit), self.version());
        let fresh = || self.kept().get(&key).filter(|(version, _)| *version >= needed).map(|(_, kept)| kept.clone());
        if let Some(snapshot) = fresh() {
            return Ok(Some(snapshot));
        }
        let read = async {
            let _turn = self.reading.lock().await;
            match fresh() {
                Some(snapshot) => Ok(Some(snapshot)),
                None => store.page(selection).await.map(|page| page.map(|page| self.keep(key, page))),
            }
        };
        Box::pin(within(10, read)).await
    }

    fn keep(&self, key: (BoardId, u32), page: Page) -> Arc<Snapshot> {
        let (snapshot, mut kept) = (Snapshot::of(page), self.kept());
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(key, (snapshot.page.version, snapshot.clone()));
        snapshot
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
