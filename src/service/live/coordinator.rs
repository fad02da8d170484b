//! The one task of an instance that changes one kind of live thing. It works in turns: it takes all the messages that
//! have come since the last, stores what they change in one transaction, and only then answers and publishes.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chrono::{DateTime, SubsecRound, Utc};
use tokio::{
    sync::{Mutex, mpsc, oneshot},
    time::{Instant, sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;

use crate::{
    service::{Clock, Error, ErrorCode, Result, background::FailureLog},
    store::{self, Locked, Store, Versioned},
};

const MAX_WAITING: usize = 32_768;
/// How often the clock is looked at while nothing is asked.
const TICK: Duration = Duration::from_millis(40);
const REST_AFTER_FAILURE: Duration = Duration::from_millis(500);
/// A row that has been held for less than this is most likely in another instance's turn, and about to come free.
const SOON_FREE: Duration = Duration::from_millis(200);

/// An instance's copy of one live thing, with the requests that wait to be stored and the clients that follow it.
pub trait LiveCopy: Send + Sync + 'static {
    type Stored: Versioned;
    type Message: Send + 'static;

    fn new(stored: Self::Stored, now: DateTime<Utc>) -> Self;
    fn stored(&self) -> &Self::Stored;
    /// Takes another version from the database.
    fn replace(&mut self, stored: Self::Stored);
    fn receive(&mut self, message: Self::Message);
    /// Adds what follows from the time and from closed connections, and says whether anything is to be stored.
    fn has_work(&mut self, now: DateTime<Utc>) -> bool;
    /// Tells the followers of any change.
    fn publish(&mut self, now: DateTime<Utc>);
    /// Tells those who wait that the database has failed.
    fn fail(&mut self, error: &Error);
    /// Dropping the copy ends its followers' connections.
    fn is_wanted(&self, now: DateTime<Utc>) -> bool;
}

type Stored<K> = <<K as Kind>::Copy as LiveCopy>::Stored;
type Serial<K> = <Stored<K> as Versioned>::Serial;
type Message<K> = <<K as Kind>::Copy as LiveCopy>::Message;

/// What is particular to one kind of live thing, and concerns many of them at once.
pub trait Kind: Send + Sync + Sized + 'static {
    type Copy: LiveCopy;

    /// For the log, after "cannot".
    const JOB: &str;
    /// The gauge of how many copies there are.
    const GAUGE: &str;
    /// How often the database is asked what other instances have changed.
    const POLL: Duration;

    /// How long to wait after a turn. A longer rest gathers more into each transaction, and leaves SQLite's one writer
    /// to others meanwhile.
    fn rest(turn: Duration) -> Duration;

    /// The error for a message to something that no longer exists.
    fn gone() -> Error;

    fn lock(
        &self,
        store: &Store,
        copies: &[&Self::Copy],
        _now: DateTime<Utc>,
    ) -> impl Future<Output = Result<Locked<Stored<Self>>>> + Send {
        async { Ok(store.lock(&copies.iter().map(|copy| copy.stored().serial()).collect::<Vec<_>>()).await?) }
    }

    /// Decides the copies' requests, commits, and then answers. The copies are at their locked versions.
    fn commit(
        &self,
        locked: Locked<Stored<Self>>,
        copies: Vec<&mut Self::Copy>,
        now: DateTime<Utc>,
    ) -> impl Future<Output = Result<()>> + Send;

    /// With each poll, reads what the copies show that has no part in their versions.
    fn refresh(&mut self, _copies: Vec<&mut Self::Copy>) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// The database has failed a turn.
    fn note_failure(&mut self, _now: DateTime<Utc>) {}

    fn after_turn<'a>(&mut self, _copies: impl Iterator<Item = &'a Self::Copy>, _now: DateTime<Utc>) {}
}

/// What a message is for.
pub enum To<K: Kind> {
    /// Something just read from the database, of which a copy is made if there is none.
    Stored(Stored<K>),
    /// Something that the sender follows, so that there is a copy.
    Followed(Serial<K>),
}

type Mail<K> = (To<K>, Message<K>);

/// The way to a coordinator.
pub struct Inbox<K: Kind> {
    sender: mpsc::Sender<Mail<K>>,
    receiver: Arc<Mutex<mpsc::Receiver<Mail<K>>>>,
}

impl<K: Kind> Clone for Inbox<K> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), receiver: self.receiver.clone() }
    }
}

/// Where a request's answer goes.
pub type Reply<T> = oneshot::Sender<Result<T>>;

impl<K: Kind> Inbox<K> {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel(MAX_WAITING);
        Self { sender, receiver: Arc::new(Mutex::new(receiver)) }
    }

    pub fn send(&self, to: To<K>, message: Message<K>) -> Result<()> {
        let full = |_| ErrorCode::Busy.because("too much is waiting to be stored; try again shortly");
        self.sender.try_send((to, message)).map_err(full)
    }

    /// The message takes its place in the queue at once, not when the future is first polled.
    pub fn ask<T, F: FnOnce(Reply<T>) -> Message<K>>(
        &self,
        to: To<K>,
        message: F,
    ) -> impl Future<Output = Result<T>> + use<K, T, F> {
        let (reply, replied) = oneshot::channel();
        let sent = self.send(to, message(reply));
        async move {
            sent?;
            replied.await.map_err(|_| K::gone())?
        }
    }

    /// Runs the coordinator for ever.
    pub async fn serve(&self, store: &Store, clock: &Clock, kind: impl Fn() -> K) {
        loop {
            let (store, clock, copies, polled) = (store.clone(), clock.clone(), BTreeMap::new(), Instant::now());
            let coordinator = Coordinator { kind: kind(), epoch: store.epoch(), store, clock, copies, polled };
            // On a task of its own, so that a panic costs only the sockets, whose clients connect again.
            let _ = AbortOnDropHandle::new(tokio::spawn(coordinator.run(self.clone()))).await;
        }
    }
}

struct Coordinator<K: Kind> {
    kind: K,
    store: Store,
    clock: Clock,
    /// The store's epoch when the copies were last checked.
    epoch: u64,
    copies: BTreeMap<Serial<K>, Entry<K::Copy>>,
    polled: Instant,
}

struct Entry<C> {
    copy: C,
    /// A transaction has failed and may or may not have been stored, or the database may have lost some, so the copy
    /// must be read again.
    in_doubt: bool,
    /// Since when its work has been put off because another transaction has its row.
    held_since: Option<Instant>,
}

impl<K: Kind> Coordinator<K> {
    async fn run(mut self, inbox: Inbox<K>) {
        let (mut inbox, mut log) = (inbox.receiver.lock().await, FailureLog::new(K::JOB));
        loop {
            let mut mail = Vec::new();
            let wait = if self.copies.is_empty() { Duration::MAX } else { TICK };
            let _ = timeout(wait, inbox.recv_many(&mut mail, MAX_WAITING)).await;
            let began = Instant::now();
            mail.into_iter().for_each(|mail| self.deliver(mail));
            let result = self.turn().await;
            log.note(&result);
            if let Err(error) = &result {
                self.kind.note_failure(self.now());
                // What came during the turn has had its wait too.
                std::iter::from_fn(|| inbox.try_recv().ok()).take(MAX_WAITING).for_each(|mail| self.deliver(mail));
                for entry in self.copies.values_mut() {
                    entry.in_doubt = true;
                    entry.copy.fail(error);
                }
            }
            let now = self.now();
            self.copies.retain(|_, entry| entry.copy.is_wanted(now));
            metrics::gauge!(K::GAUGE).set(self.copies.len() as f64);
            sleep(if result.is_err() { REST_AFTER_FAILURE } else { self.rest(began.elapsed()) }).await;
        }
    }

    /// The shortest one while work is put off, or two instances that rest alike would collide turn after turn.
    fn rest(&self, turn: Duration) -> Duration {
        let mut held = self.copies.values().filter_map(|entry| entry.held_since);
        K::rest(if held.any(|since| since.elapsed() < SOON_FREE) { Duration::ZERO } else { turn })
    }

    /// As precise as the database, so that what is stored reads back equal.
    fn now(&self) -> DateTime<Utc> {
        self.clock.now().trunc_subsecs(3)
    }

    fn deliver(&mut self, (to, message): Mail<K>) {
        let serial = match to {
            To::Followed(serial) => serial,
            To::Stored(stored) => {
                let (serial, now) = (stored.serial(), self.now());
                match self.copies.get_mut(&serial) {
                    Some(entry) if stored.version() > entry.copy.stored().version() => entry.copy.replace(stored),
                    Some(_) => {}
                    None => {
                        let entry = Entry { copy: LiveCopy::new(stored, now), in_doubt: false, held_since: None };
                        self.copies.insert(serial, entry);
                    }
                }
                serial
            }
        };
        if let Some(entry) = self.copies.get_mut(&serial) {
            entry.copy.receive(message);
        }
    }

    async fn turn(&mut self) -> Result<()> {
        if self.polled.elapsed() >= K::POLL {
            self.poll().await?;
        }
        let now = self.now();
        let busy = self.copies.iter_mut().filter_map(|(&serial, entry)| entry.copy.has_work(now).then_some(serial));
        let busy: Vec<_> = busy.collect();
        let held = if busy.is_empty() { Vec::new() } else { self.store(busy).await? };
        let now = self.now();
        for (serial, entry) in &mut self.copies {
            entry.held_since = held.contains(serial).then(|| entry.held_since.unwrap_or_else(Instant::now));
            match entry.held_since {
                None => entry.copy.publish(now),
                Some(since) if since.elapsed() < store::DEADLINE => {}
                Some(_) => {
                    entry.held_since = None;
                    entry.copy.fail(&store::Error::TimedOut.into());
                }
            }
        }
        self.kind.after_turn(self.copies.values().map(|entry| &entry.copy), now);
        Ok(())
    }

    async fn poll(&mut self) -> Result<()> {
        self.polled = Instant::now();
        let serials: Vec<_> = self.copies.keys().copied().collect();
        let versions = self.store.versions::<Stored<K>>(&serials).await?;
        let outdated = self.outdated(&serials, |serial| versions.get(&serial).copied());
        self.adopt(self.store.load(&outdated).await?);
        self.kind.refresh(self.copies.values_mut().map(|entry| &mut entry.copy).collect()).await
    }

    /// Compare and set: under the rows' locks, a copy is used only if its version is the stored one. Returns those
    /// whose rows were held by another, and which keep their work for a later turn.
    async fn store(&mut self, mut busy: Vec<Serial<K>>) -> Result<Vec<Serial<K>>> {
        let copies: Vec<_> = busy.iter().map(|serial| &self.copies[serial].copy).collect();
        let mut locked = self.kind.lock(&self.store, &copies, self.now()).await?;
        let held = std::mem::take(&mut locked.held);
        busy.retain(|serial| !held.contains(serial));
        if busy.is_empty() {
            return Ok(held);
        }
        let outdated = self.outdated(&busy, |serial| locked.versions.get(&serial).copied());
        self.adopt(locked.load(&outdated).await?);
        let now = self.now();
        let copies = self.copies.iter_mut().filter(|(serial, _)| busy.binary_search(serial).is_ok());
        let copies = copies.map(|(_, entry)| &mut entry.copy).collect();
        self.kind.commit(locked, copies, now).await.map(|()| held)
    }

    /// Drops those of these copies that have no stored version, and returns those that must be read again.
    fn outdated(&mut self, serials: &[Serial<K>], stored: impl Fn(Serial<K>) -> Option<i64>) -> Vec<Serial<K>> {
        if std::mem::replace(&mut self.epoch, self.store.epoch()) != self.epoch {
            self.copies.values_mut().for_each(|entry| entry.in_doubt = true);
        }
        let is_outdated = |&serial: &Serial<K>| {
            let Some(version) = stored(serial) else {
                self.copies.remove(&serial);
                return false;
            };
            self.copies.get(&serial).is_some_and(|entry| entry.in_doubt || entry.copy.stored().version() != version)
        };
        serials.iter().copied().filter(is_outdated).collect()
    }

    fn adopt(&mut self, read: Vec<Stored<K>>) {
        for stored in read {
            if let Some(entry) = self.copies.get_mut(&stored.serial()) {
                entry.in_doubt = false;
                entry.copy.replace(stored);
            }
        }
    }
}
