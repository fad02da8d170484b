//! Live races.
//!
//! The database is the only truth. Each instance has one [`referee`], which keeps a copy of the rooms that its sockets
//! follow, stores what they ask in shared transactions, and polls for what other instances have stored. A socket is an
//! [`Attendance`], which turns the changes of one room into messages.

mod attendance;
mod followed;
mod messages;
mod referee;
mod view;

use serde::Serialize;
use utoipa::ToSchema;

pub use attendance::Attendance;
pub(super) use referee::Inbox;
pub use view::RaceReport;

use super::{App, Error, ErrorCode, Result};
use crate::{
    engine::{Outcome, RULES},
    player::Code,
    race::{Refusal, Room, Terms, TermsError, Who},
    store::{self, Player, Race},
};

/// 26 bits: short enough to read aloud, for a room that is gone in a day.
const CODE_LENGTH: usize = 6;

/// A room that a player made or sits in.
#[derive(Serialize, ToSchema)]
pub(super) struct ExportedRace {
    code: Code,
    /// Whether this player made the room.
    made: bool,
    size: usize,
    seconds: Option<u32>,
    tile: Option<u64>,
    rules: u32,
    round: u32,
    starts_at: Option<chrono::DateTime<chrono::Utc>>,
    seed: Option<String>,
    seat: Option<ExportedSeat>,
}

#[derive(Serialize, ToSchema)]
struct ExportedSeat {
    ready: bool,
    away: bool,
    left: bool,
    moves: String,
    /// Pairs of seconds from the start and the score then.
    #[schema(value_type = Vec<Vec<f64>>)]
    scores: Vec<(f64, u32)>,
    /// Null before the start.
    outcome: Option<Outcome>,
}

impl From<TermsError> for Error {
    fn from(error: TermsError) -> Self {
        ErrorCode::BadRequest.because(error)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::Illegal(action) => return action.into(),
            Refusal::NoSeat | Refusal::Full | Refusal::Started | Refusal::NotHost => ErrorCode::Forbidden,
            Refusal::StillRunning => ErrorCode::BadRequest,
            Refusal::NotStarted | Refusal::Finished | Refusal::Left => ErrorCode::NotRunning,
            Refusal::Gap { .. } | Refusal::Changed(_) => ErrorCode::OutOfOrder,
            Refusal::TooFast(_) => ErrorCode::TooFast,
        };
        code.because(refusal)
    }
}

fn no_such_race() -> Error {
    ErrorCode::NotFound.because("no race has that code; it may be mistyped, or its room may have expired")
}

impl App {
    pub async fn make_race(&self, maker: &Player, terms: Terms) -> Result<Code> {
        let room = Room::new(terms, Some(maker.serial), self.now());
        loop {
            let code = Code::random(CODE_LENGTH);
            match self.store.add_race(&code, &room).await {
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
        let race = self.store.race(&Code::read(code).ok_or_else(no_such_race)?).await?;
        race.filter(|race| self.now() < race.room.expires_at).ok_or_else(no_such_race)
    }

    pub async fn race_report(&self, code: &str) -> Result<RaceReport> {
        let race = self.race(code).await?;
        if !race.room.is_due(self.now()) {
            return Ok(RaceReport::of(&race, self.now()));
        }
        // Nobody has seen this start or end yet, and it is reported only once it is recorded.
        let race = self.race_inbox.follow(race, None).await?.borrow().race.clone();
        Ok(RaceReport::of(&race, self.now()))
    }

    pub(super) async fn exported_races(&self, player: &Player) -> Result<Vec<ExportedRace>> {
        let export = |Race { code, room, .. }| ExportedRace {
            code,
            made: room.maker == Some(player.serial),
            size: room.terms.size.side(),
            seconds: room.terms.seconds(),
            tile: room.terms.tile(),
            rules: RULES,
            round: room.round,
            starts_at: room.starts_at,
            seed: room.seed.as_ref().map(ToString::to_string),
            seat: room.seat(Who::Player(player.serial)).map(|seat| ExportedSeat {
                ready: seat.ready,
                away: seat.away,
                left: seat.left,
                moves: seat.play.letters(0),
                scores: view::scores(&seat.play),
                outcome: room.seed.is_some().then(|| seat.play.position.outcome()),
            }),
        };
        Ok(self.store.races_of(player).await?.into_iter().map(export).collect())
    }

    pub(super) async fn forget_races(&self) -> Result<()> {
        while self.store.forget_races(self.now()).await? > 0 {}
        Ok(())
    }
}
