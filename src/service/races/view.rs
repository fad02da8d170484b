//! What everyone may see of a room.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::messages::Outgoing;
use crate::{
    engine::Outcome,
    player::Code,
    race::{Play, Racer, Room, Seat, Status, Strength},
    store::{PlayerRef, Race},
};

/// A room at one moment, shared by all who follow it.
pub struct View {
    pub race: Arc<Race>,
    pub summary: Summary,
    /// The `standings` or `finished` message, encoded once.
    pub standings: Option<String>,
}

impl View {
    pub fn of(race: Arc<Race>, now: DateTime<Utc>) -> Self {
        let (summary, room) = (Summary::of(&race, now), &race.room);
        let standings = room.seed.as_ref().map(|seed| match summary.status {
            Status::Finished => Outgoing::Finished {
                standings: standings(room),
                seed: seed.as_str(),
                games: room.standings().into_iter().map(Game::of).collect(),
            },
            _ => Outgoing::Standings { standings: standings(room) },
        });
        Self { standings: standings.map(|message| message.encode()), summary, race }
    }
}

/// All but the boards, so it does not change with a move.
#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = RaceRoom)]
pub struct Summary {
    code: Code,
    pub status: Status,
    /// From 1, and one more with each rematch.
    round: u32,
    size: usize,
    /// Null in a race to a tile.
    seconds: Option<u32>,
    /// Null in a timed race.
    tile: Option<u64>,
    /// Null until two are ready. It can still come nearer.
    starts_at: Option<DateTime<Utc>>,
    /// When the race ended, or will at the latest.
    ends_at: Option<DateTime<Utc>>,
    /// The id of the player who may seat bots.
    host: Option<Uuid>,
    /// In the order of arrival.
    seats: Vec<SeatView>,
}

#[derive(Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = RaceSeat)]
struct SeatView {
    player: PlayerRef,
    ready: bool,
    /// The player has no connection.
    away: bool,
    /// The player has left the running race.
    left: bool,
    /// One of the server's own opponents, or a player who registered as a bot.
    bot: bool,
    /// Only the server's own opponents have one. Their ids are no player's.
    strength: Option<Strength>,
}

impl Summary {
    fn of(Race { code, room, .. }: &Race, now: DateTime<Utc>) -> Self {
        let seat = |seat: &Seat| SeatView {
            player: player(seat),
            ready: seat.ready,
            away: seat.away,
            left: seat.left,
            bot: is_bot(seat),
            strength: if let Racer::Opponent(strength) = seat.racer { Some(strength) } else { None },
        };
        Self {
            code: code.clone(),
            status: room.status(now),
            round: room.round,
            size: room.terms.size.side(),
            seconds: room.terms.seconds(),
            tile: room.terms.tile(),
            starts_at: room.starts_at,
            ends_at: room.ends_at(),
            host: room.host().map(|host| player(host).id),
            seats: room.seats.iter().map(seat).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = RaceStanding)]
pub struct Standing {
    rank: usize,
    player: PlayerRef,
    bot: bool,
    #[serde(flatten)]
    outcome: Outcome,
}

fn standings(room: &Room) -> Vec<Standing> {
    let standing = |(seat, rank): (&Seat, usize)| Standing {
        rank,
        player: player(seat),
        bot: is_bot(seat),
        outcome: seat.play.position.outcome(),
    };
    room.standings().into_iter().zip(1..).map(standing).collect()
}

/// How one racer played, told once nobody can copy it.
#[derive(Serialize)]
pub struct Game {
    player: PlayerRef,
    moves: String,
    scores: Vec<(f64, u32)>,
}

impl Game {
    fn of(seat: &Seat) -> Self {
        Self { player: player(seat), moves: seat.play.letters(0), scores: scores(&seat.play) }
    }
}

#[derive(Serialize, ToSchema)]
pub struct RaceReport {
    #[serde(flatten)]
    room: Summary,
    server_time: DateTime<Utc>,
    /// In rank order, and empty before the start.
    standings: Vec<Standing>,
}

impl RaceReport {
    pub(super) fn of(race: &Race, now: DateTime<Utc>) -> Self {
        Self { room: Summary::of(race, now), server_time: now, standings: standings(&race.room) }
    }
}

/// Pairs of seconds from the start and the score then.
pub fn scores(play: &Play) -> Vec<(f64, u32)> {
    play.trail.iter().map(|sample| (f64::from(sample.at) / 1000.0, sample.score)).collect()
}

pub fn player(seat: &Seat) -> PlayerRef {
    match &seat.racer {
        Racer::Person(person) => PlayerRef { id: person.id, name: person.name.clone() },
        Racer::Opponent(strength) => PlayerRef { id: strength.id(), name: strength.name().to_owned() },
    }
}

fn is_bot(seat: &Seat) -> bool {
    !matches!(&seat.racer, Racer::Person(person) if !person.bot)
}
