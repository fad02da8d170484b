//! What everyone may see of a room.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{PlayerRef, Rating};
use crate::{
    engine::{Outcome, Position},
    ids::GameId,
    player::Code,
    race::{Dealing, Format, Play, Racer, Room, Seat, Status, Strength, Who, points},
    service::RoomView,
};

/// What a racer in a large room is told of: so many leaders, and so many on each side of them.
const LEADERS: usize = 3;
pub(super) const NEIGHBOURS: usize = 2;
/// The leaders for someone who has no game in the round.
const WATCHED: usize = 8;
/// What a brief room keeps besides: so many of the latest arrivals, and so many lines from the top of the table.
const ARRIVALS: usize = 32;
pub(super) const TOP_LINES: usize = 10;

/// One seed that every racer is given, or a sealed game for each seat.
#[derive(Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RaceTiles {
    #[default]
    Shared,
    Sealed,
}

/// From two tiles or, in a timed and sealed 4×4 room, from one crowded board for all.
#[derive(Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Begin {
    #[default]
    Opening,
    Midgame,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RaceFormat {
    Casual,
    Tournament,
    Match,
}

impl From<Dealing> for RaceTiles {
    fn from(dealing: Dealing) -> Self {
        if dealing == Dealing::Shared { Self::Shared } else { Self::Sealed }
    }
}

impl From<Dealing> for Begin {
    fn from(dealing: Dealing) -> Self {
        if dealing == Dealing::Midgame { Self::Midgame } else { Self::Opening }
    }
}

impl From<Format> for RaceFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Casual => Self::Casual,
            Format::Tournament { .. } => Self::Tournament,
            Format::Match => Self::Match,
        }
    }
}

/// All but the boards, so it does not change with a move.
#[derive(Serialize, ToSchema)]
pub struct RaceRoom {
    code: Code,
    status: Status,
    format: RaceFormat,
    tiles: RaceTiles,
    begin: Begin,
    /// From 1, and one more with each rematch or round of a tournament.
    round: u32,
    /// 1 outside a tournament.
    rounds: u32,
    size: usize,
    /// Null in a race to a tile.
    seconds: Option<u32>,
    /// Null in a timed race.
    tile: Option<u64>,
    /// Null until two are ready, and in a tournament while it is paused or overdue. It can still come nearer.
    starts_at: Option<DateTime<Utc>>,
    /// When the race ended, or will at the latest.
    ends_at: Option<DateTime<Utc>>,
    /// A tournament's set start, also while it is paused or overdue. Null once its first round has begun.
    scheduled_at: Option<DateTime<Utc>>,
    /// Between a tournament's rounds, unless it is paused.
    next_round_at: Option<DateTime<Utc>>,
    paused: bool,
    /// The id of the player who may seat bots, remove people and run a tournament. A match has none.
    host: Option<Uuid>,
    /// The id of the latest round's result, also once the next round has begun.
    result: Option<Uuid>,
    max_seats: usize,
    /// How many seats are taken, also where `seats` and `table` are cut short.
    seat_count: usize,
    /// In the order of arrival.
    seats: Vec<RaceSeat>,
    /// In rank order, and empty outside a tournament.
    table: Vec<TableLine>,
}

#[derive(Serialize, ToSchema)]
struct RaceSeat {
    /// Null in a match that has not started.
    player: Option<PlayerRef>,
    ready: bool,
    /// The player has no connection.
    away: bool,
    /// The player has left the running race, or sits out of a tournament.
    left: bool,
    /// It has a game in this round.
    playing: bool,
    /// One of the server's own opponents, or a player who registered as a bot.
    bot: bool,
    /// Only the server's own opponents have one. Their ids are no player's.
    strength: Option<Strength>,
    /// Only in a match that has started. Once that is rated, it is the new one.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<Rating>,
}

#[derive(Serialize, ToSchema)]
struct TableLine {
    rank: usize,
    player: PlayerRef,
    bot: bool,
    /// To two decimal places.
    points: f64,
}

impl RaceRoom {
    pub fn of(view: &RoomView) -> Self {
        Self::listing(view, None, usize::MAX, usize::MAX)
    }

    /// Cut to what a phone shows. Only a lobby has a list of names, so elsewhere a part of one is of no use.
    pub fn brief_for(view: &RoomView, viewer: Option<Who>) -> Self {
        let has_names = view.status == Status::Lobby || view.race.room.seats.len() <= ARRIVALS;
        Self::listing(view, viewer, if has_names { ARRIVALS } else { 0 }, TOP_LINES)
    }

    /// With so many of the latest seats and of the table's first lines, and the viewer's own part of each.
    fn listing(view: &RoomView, viewer: Option<Who>, arrivals: usize, top_lines: usize) -> Self {
        let (room, table) = (&view.race.room, view.race.room.table());
        let own_rank = table.iter().position(|seat| Some(seat.who()) == viewer).map(|above| above + 1);
        let lists_seat =
            |&(seat, number): &(&Seat, usize)| Some(seat.who()) == viewer || room.seats.len() - number < arrivals;
        let lists_line = |&(_, rank): &(&Seat, usize)| {
            rank <= top_lines || own_rank.is_some_and(|own| rank.abs_diff(own) <= NEIGHBOURS)
        };
        // Whoever knew their rival before a match began could walk away from the strong ones unrated.
        let is_named = !(room.is_match() && room.is_lobby());
        let seat = |seat: &Seat| RaceSeat {
            player: is_named.then(|| seat.player().into()),
            ready: seat.ready,
            away: seat.away,
            left: seat.left,
            playing: seat.position().is_some(),
            bot: seat.is_bot(),
            strength: if let (Racer::Opponent(strength), true) = (&seat.racer, is_named) {
                Some(*strength)
            } else {
                None
            },
            rating: seat.rating.filter(|_| is_named).map(Rating::from),
        };
        let line = |(seat, rank): (&Seat, usize)| TableLine {
            rank,
            player: seat.player().into(),
            bot: seat.is_bot(),
            points: points(seat.points),
        };
        Self {
            code: view.race.code.clone(),
            status: view.status,
            format: room.settings.format.into(),
            tiles: room.settings.dealing.into(),
            begin: room.settings.dealing.into(),
            round: room.round,
            rounds: room.settings.rounds(),
            size: room.settings.size.side(),
            seconds: room.settings.seconds(),
            tile: room.settings.tile(),
            starts_at: room.starts_at(),
            ends_at: room.ends_at(),
            scheduled_at: room.scheduled_at(),
            next_round_at: room.next_round_at(),
            paused: room.is_held(),
            host: room.host().map(|(_, id)| id.0),
            result: room.result.map(|id| id.0),
            max_seats: room.settings.seats,
            seat_count: room.seats.len(),
            seats: room.seats.iter().zip(1..).filter(lists_seat).map(|(it, _)| seat(it)).collect(),
            table: table.into_iter().zip(1..).filter(lists_line).map(line).collect(),
        }
    }
}

/// The racers of whom someone is told, with their ranks.
pub struct Field<'a> {
    room: &'a Room,
    racers: Vec<(usize, &'a Seat, Position)>,
    /// How many are playing.
    pub total: usize,
}

impl<'a> Field<'a> {
    pub fn whole(room: &'a Room) -> Self {
        let ranked = room.standings().into_iter().zip(1..).map(|((seat, position), rank)| (rank, seat, position));
        let racers: Vec<_> = ranked.collect();
        Self { room, total: racers.len(), racers }
    }

    /// The leaders, and the viewer with their neighbours.
    pub fn around(room: &'a Room, viewer: Option<Who>) -> Self {
        let mut field = Self::whole(room);
        let own = field.racers.iter().find(|(_, seat, _)| Some(seat.who()) == viewer).map(|(rank, ..)| *rank);
        field.racers.retain(|&(rank, ..)| match own {
            Some(own) => rank <= LEADERS || rank.abs_diff(own) <= NEIGHBOURS,
            None => rank <= WATCHED,
        });
        field
    }

    pub fn standings(&self) -> Vec<RaceStanding> {
        // A brief room may not list the seat.
        let tells_absence = self.room.settings.is_tournament() && self.room.is_running();
        let standing = |&(rank, seat, position): &(usize, &Seat, Position)| RaceStanding {
            rank,
            player: seat.player().into(),
            bot: seat.is_bot(),
            walked_out: self.room.is_match().then(|| self.room.has_walked_out(seat)),
            away: (tells_absence && seat.away).then_some(true),
            left: (tells_absence && self.room.has_walked_out(seat)).then_some(true),
            outcome: position.outcome(),
        };
        self.racers.iter().map(standing).collect()
    }

    pub fn games(&self) -> Vec<RaceGame> {
        let game = |&(_, seat, _): &(usize, &Seat, Position)| RaceGame {
            player: seat.player().into(),
            game: seat.game.map(|game| game.id),
            moves: seat.play.as_ref().map(|play| play.game.letters(0)),
            scores: seat.play.as_ref().map(scores),
        };
        self.racers.iter().map(game).collect()
    }
}

#[derive(Serialize, ToSchema)]
pub struct RaceStanding {
    rank: usize,
    player: PlayerRef,
    bot: bool,
    /// Only in a match: the player left or resigned while they could still move, which loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    walked_out: Option<bool>,
    /// As on the seat. Only during a tournament's round, and only if true, as is `left`.
    #[serde(skip_serializing_if = "Option::is_none")]
    away: Option<bool>,
    /// The player left while they could still move.
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<bool>,
    #[serde(flatten)]
    outcome: Outcome,
}

/// How one racer played, told once nobody can copy it: a sealed game's id, or else the moves.
#[derive(Serialize)]
pub struct RaceGame {
    player: PlayerRef,
    game: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<(f64, u32)>>,
}

#[derive(Serialize, ToSchema)]
pub struct RaceReport {
    #[serde(flatten)]
    room: RaceRoom,
    server_time: DateTime<Utc>,
    /// In rank order, and empty before the start.
    standings: Vec<RaceStanding>,
}

impl RaceReport {
    pub fn of(view: &RoomView, now: DateTime<Utc>) -> Self {
        Self { room: RaceRoom::of(view), server_time: now, standings: Field::whole(&view.race.room).standings() }
    }
}

/// Pairs of seconds from the start and the score then.
pub fn scores(play: &Play) -> Vec<(f64, u32)> {
    play.trail.iter().map(|sample| (f64::from(sample.at) / 1000.0, sample.score)).collect()
}
