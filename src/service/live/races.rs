//! Making a race's room, reading it, and connecting to it.

use std::{ops::RangeInclusive, sync::Arc};

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use futures_util::future::join_all;
use tokio::sync::watch;
use uuid::Uuid;

use super::{
    Live,
    coordinator::{Inbox, Kind, To},
    room::{Connection, Pending, RoomMessage, RoomRequest, RoomView, Verdict},
    rooms::Rooms,
};
use crate::{
    ids::{PlayerSerial, RaceSerial},
    player::{Code, Player, RequestKey},
    race::{Dealing, Event, Format, Race, RaceSettings, Refusal, Room, SettingsError, Who},
    service::{Error, ErrorCode, Result},
    store,
};

/// 26 bits: short enough to read aloud, for a room that is gone in a day.
pub(super) const CODE_LENGTH: usize = 6;
/// How far ahead a tournament may be set, and how far behind the server's clock its maker's may be.
const LEAD_TIME: RangeInclusive<TimeDelta> = TimeDelta::seconds(-5)..=TimeDelta::days(366);

/// What a player wants of a room on connecting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// A seat, if there is one.
    Join,
    /// The seat that they have, as it is.
    Return,
    /// No seat, and not to count as present in one. A tournament's host keeps their powers.
    Watch,
}

/// One client's connection to a room. A client who falls behind sees only the latest view, so nothing piles up.
pub struct RoomConnection {
    inbox: Inbox<Rooms>,
    race: RaceSerial,
    /// `None` for a watcher. The room notices when it is dropped.
    player: Option<Arc<PlayerSerial>>,
    /// Who has connected, even as a watcher.
    caller: Option<PlayerSerial>,
    /// Closed once the room is gone.
    pub views: watch::Receiver<Arc<RoomView>>,
}

impl RoomConnection {
    pub fn who(&self) -> Option<Who> {
        self.player.as_deref().copied().map(Who::Player)
    }

    /// Also a host who only watches.
    pub fn is_host_of(&self, room: &Room) -> bool {
        room.host().is_some_and(|(host, _)| Some(host) == self.caller.map(Who::Player))
    }

    /// The request is queued at once, and answered once what it changed is on disk.
    pub fn ask(&self, request: RoomRequest) -> Result<impl Future<Output = Result<Verdict>> + use<>> {
        let host = self.caller.map(Who::Player).filter(|_| matches!(request, RoomRequest::Event(Event::Host(_))));
        let who = self.who().or(host).ok_or(Refusal::NoSeat)?;
        let message = move |reply| RoomMessage::Request(Pending { who, request, reply: Some(reply) });
        Ok(self.inbox.ask(To::Followed(self.race), message))
    }
}

impl Live {
    pub async fn make_race(
        &self,
        maker: &Player,
        settings: RaceSettings,
        starts_at: Option<DateTime<Utc>>,
        request_id: Option<Uuid>,
    ) -> Result<Code> {
        let starts_at = starts_at.map(|time| time.trunc_subsecs(3));
        let key = request_id.map(|id| RequestKey::new(id, &describe_request(maker, settings, starts_at)));
        loop {
            let (code, now) = (Code::random(CODE_LENGTH), self.clock.now());
            if let Some(code) = self.store.repeated(key.as_ref(), now).await?.and_then(|earlier| earlier.code) {
                return Ok(code);
            }
            if let Some(start) = starts_at.filter(|&start| !LEAD_TIME.contains(&(start - now))) {
                return Err(if start < now { SettingsError::Past } else { SettingsError::Distant }.into());
            }
            match self.store.add_race(&code, maker, settings, starts_at, key.as_ref(), now).await {
                Err(store::Error::Taken) => {}
                added => {
                    added?;
                    metrics::counter!("daily2048_race_rooms_total").increment(1);
                    return Ok(code);
                }
            }
        }
    }

    /// The room as stored, which may be behind the clock.
    pub async fn race(&self, code: &str) -> Result<Race> {
        let race = self.store.race(&Code::read(code).ok_or_else(Rooms::gone)?).await?;
        race.filter(|race| self.clock.now() < race.room.expires_at).ok_or_else(Rooms::gone)
    }

    /// The room as it is now.
    pub async fn view_race(&self, code: &str) -> Result<Arc<RoomView>> {
        let (mut race, now) = (self.race(code).await?, self.clock.now());
        // A start or an end is reported only once it is recorded, and following the room renews who is here.
        if race.room.is_due(now) || race.room.seats.iter().any(|seat| seat.has_lapsed(now)) {
            race = Race::clone(&self.connect_to_race(race, None, Entry::Watch).await?.views.borrow().race);
            race.room.seats.iter_mut().for_each(|seat| seat.away |= seat.has_lapsed(now));
        }
        Ok(RoomView::of(Arc::new(race), now))
    }

    /// The first view is up to date with the clock, and has the player seated if they ask and there is room.
    pub async fn connect_to_race(&self, race: Race, player: Option<&Player>, entry: Entry) -> Result<RoomConnection> {
        let (serial, caller) = (race.serial, player.map(|player| player.serial));
        let player = caller.filter(|_| entry != Entry::Watch).map(Arc::new);
        let connection = player.as_ref().map(|player| Connection::new(player, entry == Entry::Join));
        let mut views = self.rooms.ask(To::Stored(race), |reply| RoomMessage::Follow(connection, reply)).await?;
        views.mark_changed();
        Ok(RoomConnection { inbox: self.rooms.clone(), race: serial, player, caller, views })
    }

    /// Has the coordinator look at the rooms that are due, so that a result is kept and rated although everyone has gone.
    pub(super) async fn wake_races(&self) -> Result<()> {
        let follow = |race| self.connect_to_race(race, None, Entry::Watch);
        join_all(self.store.races_due(self.clock.now()).await?.into_iter().map(follow)).await;
        Ok(())
    }

    pub(super) async fn forget_races(&self) -> Result<()> {
        while self.store.forget_races(self.clock.now()).await? > 0 {}
        Ok(())
    }
}

/// Its hash is stored for a day, so the text of what an earlier release could be asked must not change.
fn describe_request(maker: &Player, settings: RaceSettings, starts_at: Option<DateTime<Utc>>) -> String {
    let RaceSettings { size, goal, dealing, format, seats } = settings;
    let usual = format!("race {} RaceSettings {{ size: {size:?}, goal: {goal:?} }}", maker.id);
    match (dealing, format, seats) {
        (Dealing::Shared, Format::Casual, 8) => usual,
        _ => format!("{usual} {dealing:?} {format:?} {seats} {starts_at:?}"),
    }
}

impl From<SettingsError> for Error {
    fn from(error: SettingsError) -> Self {
        ErrorCode::BadRequest.because(error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Illegal(action) => return action.into(),
            Refusal::NoSeat | Refusal::Full(_) | Refusal::Started | Refusal::LastRound => ErrorCode::Forbidden,
            Refusal::Reserved | Refusal::Removed | Refusal::NotHost | Refusal::NoRematch => ErrorCode::Forbidden,
            Refusal::StillRunning | Refusal::NoTournament | Refusal::TooFew | Refusal::Sealed => ErrorCode::BadRequest,
            Refusal::NotStarted | Refusal::Finished | Refusal::Left => ErrorCode::NotRunning,
            Refusal::Gap { .. } | Refusal::Changed(_) => ErrorCode::OutOfOrder,
            Refusal::TooFast(_) => ErrorCode::TooFast,
        };
        code.because(refusal)
    }
}
