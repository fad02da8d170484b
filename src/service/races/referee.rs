//! The one task of an instance that changes rooms. It works in turns, each with at most one transaction for all that
//! has been asked since the last.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chrono::{DateTime, SubsecRound, Utc};
use tokio::{
    sync::{Mutex, mpsc, oneshot, watch},
    time::{Instant, sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;

use super::{
    followed::{Arrival, Ask, Followed, Guest, Request, Verdict},
    no_such_race,
    view::View,
};
use crate::{
    race::{Turn, Who},
    service::{App, ErrorCode, Lane, Result},
    store::Race,
};

const MOST_WAITING: usize = 32_768;
/// How often the clock is looked at while nothing is asked.
const TICK: Duration = Duration::from_millis(40);
/// How often the database is asked what other instances have changed.
const POLL: Duration = Duration::from_millis(75);
/// After a turn the referee rests for twice as long as it took, within these bounds. So a quiet server answers at
/// once, and a busy one gathers more into each transaction and leaves SQLite's writer to the daily runs in between.
const LEAST_REST: Duration = Duration::from_millis(5);
const MOST_REST: Duration = Duration::from_millis(40);
const REST_AFTER_FAILURE: Duration = Duration::from_millis(500);

enum Mail {
    Follow(Arc<Race>, Option<Arc<Guest>>, Arrival),
    Request(i64, Request),
}

pub struct Inbox {
    sender: mpsc::Sender<Mail>,
    receiver: Mutex<mpsc::Receiver<Mail>>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel(MOST_WAITING);
        Self { sender, receiver: Mutex::new(receiver) }
    }

    /// The first view is up to date with the clock, and has the guest seated if they can be.
    pub(super) async fn follow(&self, race: Race, guest: Option<&Arc<Guest>>) -> Result<watch::Receiver<Arc<View>>> {
        let (reply, replied) = oneshot::channel();
        self.send(Mail::Follow(Arc::new(race), guest.cloned(), reply), replied).await
    }

    /// The request takes its place in the queue at once, not when the future is first polled.
    pub(super) fn ask(&self, race: i64, who: Who, ask: Ask) -> impl Future<Output = Result<Verdict>> + use<> {
        let (reply, replied) = oneshot::channel();
        self.send(Mail::Request(race, Request { who, ask, reply: Some(reply) }), replied)
    }

    fn send<T>(&self, mail: Mail, replied: oneshot::Receiver<Result<T>>) -> impl Future<Output = Result<T>> + use<T> {
        let is_full = self.sender.try_send(mail).is_err();
        async move {
            if is_full {
                return Err(ErrorCode::Busy.because("too much is waiting to be stored; try again shortly"));
            }
            // Mail goes unanswered only when its room is gone.
            replied.await.map_err(|_| no_such_race())?
        }
    }
}

impl App {
    pub(in crate::service) async fn referee_races(&self) {
        loop {
            // On a task of its own, so that a panic costs only the sockets, whose clients connect again.
            let referee = Referee { app: self.clone(), rooms: BTreeMap::new(), polled: Instant::now(), thinking: None };
            let _ = AbortOnDropHandle::new(tokio::spawn(referee.run())).await;
        }
    }
}

struct Referee {
    app: App,
    /// By serial number, which is the order to lock them in.
    rooms: BTreeMap<i64, Followed>,
    polled: Instant,
    /// The job that is working out opponents' moves.
    thinking: Option<AbortOnDropHandle<()>>,
}

impl Referee {
    async fn run(mut self) {
        let app = self.app.clone();
        let mut inbox = app.race_inbox.receiver.lock().await;
        let mut failing = false;
        loop {
            let mut mail = Vec::new();
            let wait = if self.rooms.is_empty() { Duration::MAX } else { TICK };
            let _ = timeout(wait, inbox.recv_many(&mut mail, MOST_WAITING)).await;
            let began = Instant::now();
            mail.into_iter().for_each(|mail| self.sort(mail));
            let result = self.turn().await;
            match (&result, failing) {
                (Err(cause), false) => tracing::error!(%cause, "cannot run races"),
                (Ok(()), true) => tracing::info!("can run races again"),
                _ => {}
            }
            failing = result.is_err();
            if let Err(error) = result {
                self.rooms.values_mut().for_each(|room| room.fail(&error));
            }
            let now = self.now();
            self.rooms.retain(|_, room| room.is_needed(now));
            metrics::gauge!("daily2048_race_rooms").set(self.rooms.len() as f64);
            sleep(if failing { REST_AFTER_FAILURE } else { (2 * began.elapsed()).clamp(LEAST_REST, MOST_REST) }).await;
        }
    }

    /// As precise as the database, so that a room reads back equal.
    fn now(&self) -> DateTime<Utc> {
        self.app.now().trunc_subsecs(3)
    }

    fn sort(&mut self, mail: Mail) {
        match mail {
            Mail::Follow(race, guest, arrival) => {
                let now = self.now();
                let room = self.rooms.entry(race.serial).or_insert_with(|| Followed::new(race.clone(), now));
                if race.version > room.race.version {
                    room.race = race;
                }
                room.admit(guest, arrival);
            }
            Mail::Request(race, request) => {
                if let Some(room) = self.rooms.get_mut(&race) {
                    room.ask(request);
                }
            }
        }
    }

    async fn turn(&mut self) -> Result<()> {
        if self.polled.elapsed() >= POLL {
            self.poll().await?;
        }
        let now = self.now();
        self.rooms.values_mut().for_each(Followed::take_roll);
        let has_work = |room: &Followed| !room.requests.is_empty() || room.race.room.is_due(now);
        let busy: Vec<i64> = self.rooms.iter().filter(|(_, room)| has_work(room)).map(|(&serial, _)| serial).collect();
        if !busy.is_empty() {
            self.store(&busy).await?;
        }
        let now = self.now();
        self.rooms.values_mut().for_each(|room| room.publish(now));
        self.prompt_opponents(now);
        Ok(())
    }

    async fn poll(&mut self) -> Result<()> {
        self.polled = Instant::now();
        let serials: Vec<i64> = self.rooms.keys().copied().collect();
        let versions = self.app.store.race_versions(&serials).await?;
        let outdated = self.outdated(&serials, |serial| versions.get(&serial).copied());
        self.adopt(self.app.store.races(&outdated).await?);
        let now = self.now();
        self.rooms.retain(|_, room| now < room.race.room.expires_at);
        Ok(())
    }

    /// Drops those of these rooms that have no stored version, and returns those whose copy must be read again.
    fn outdated(&mut self, serials: &[i64], stored: impl Fn(i64) -> Option<i64>) -> Vec<i64> {
        let is_outdated = |&serial: &i64| {
            let Some(version) = stored(serial) else {
                self.rooms.remove(&serial);
                return false;
            };
            self.rooms.get(&serial).is_some_and(|room| room.suspect || room.race.version != version)
        };
        serials.iter().copied().filter(is_outdated).collect()
    }

    fn adopt(&mut self, races: Vec<Race>) {
        for race in races {
            if let Some(room) = self.rooms.get_mut(&race.serial) {
                (room.race, room.suspect) = (Arc::new(race), false);
            }
        }
    }

    /// Compare and set: under the rooms' locks, a copy is used only if its version is the stored one.
    async fn store(&mut self, busy: &[i64]) -> Result<()> {
        let began = Instant::now();
        let mut locked = self.app.store.lock_races(busy).await?;
        let outdated = self.outdated(busy, |serial| locked.versions.get(&serial).copied());
        self.adopt(locked.races(&outdated).await?);
        let rooms: Vec<&Followed> = busy.iter().filter_map(|serial| self.rooms.get(serial)).collect();
        let joiners: Vec<i64> = rooms.iter().flat_map(|room| room.joiners()).collect();
        let people = locked.people(&joiners).await?;

        let now = self.now();
        let decided: Vec<_> = rooms.iter().map(|room| (room.race.clone(), room.decide(&people, now))).collect();
        let changes: Vec<_> = decided.iter().filter_map(|(old, (new, _))| Some((&**old, new.as_ref()?))).collect();
        locked.commit(&changes).await?;
        count(&changes, began.elapsed());

        for (old, (new, verdicts)) in decided {
            let Some(room) = self.rooms.get_mut(&old.serial) else { continue };
            room.race = new.map_or(old, Arc::new);
            room.answer(verdicts);
            // Straight after its answers, so that a socket mostly sends both in one write.
            room.publish(now);
        }
        Ok(())
    }

    /// Opponents' moves come back as mail, and are judged like anyone's.
    fn prompt_opponents(&mut self, now: DateTime<Utc>) {
        if self.thinking.as_ref().is_some_and(|job| !job.is_finished()) {
            return;
        }
        let turns =
            self.rooms.iter().flat_map(|(&race, room)| room.race.room.opponent_turns(now).map(move |t| (race, t)));
        let turns: Vec<(i64, Turn)> = turns.collect();
        if turns.is_empty() {
            return;
        }
        let (app, sender) = (self.app.clone(), self.app.race_inbox.sender.clone());
        let think = move |_: &_| {
            for (race, turn) in turns {
                let request = Request { who: Who::Opponent(turn.strength), ask: Ask::Event(turn.play()), reply: None };
                // If the queue is full, the moves are still owed at the next turn.
                let _ = sender.try_send(Mail::Request(race, request));
            }
            Ok(())
        };
        let job = async move { drop(app.compute(Lane::Opponents, think).await) };
        self.thinking = Some(AbortOnDropHandle::new(tokio::spawn(job)));
    }
}

fn count(changes: &[(&Race, &Race)], took: Duration) {
    let moves = |race: &Race| race.room.seats.iter().map(|seat| seat.play.moves.len() as u64).sum::<u64>();
    let started = changes.iter().filter(|(old, new)| old.room.seed.is_none() && new.room.seed.is_some()).count();
    metrics::counter!("daily2048_races_total").increment(started as u64);
    metrics::counter!("daily2048_race_moves_total")
        .increment(changes.iter().map(|(old, new)| moves(new).saturating_sub(moves(old))).sum());
    metrics::histogram!("daily2048_race_transaction_seconds").record(took);
}
