//! Reading rooms from their rows.

use std::collections::HashMap;

use super::{
    Conn, Error, Result, Store,
    columns::{self, Cells, Flag, SeedText, Time, Trail},
    ratings,
    rows::{PlayerRow, PositionRow, RacerRow},
    sql::values,
    versioned::{Versioned, list},
};
use crate::{
    engine::Size,
    ids::{GameId, PlayerSerial, RaceSerial, ResultId},
    player::{Code, Player},
    race::{Dealing, Format, Phase, Play, Race, RaceSettings, Racer, Room, Seat, SeatGame},
    sealed::Ending,
};

#[derive(sqlx::FromRow)]
struct RaceRow {
    serial: RaceSerial,
    code: Code,
    maker: Option<PlayerSerial>,
    #[sqlx(flatten)]
    settings: SettingsRow,
    version: i64,
    round: i64,
    starts_at: Option<Time>,
    seed: Option<SeedText>,
    ended_at: Option<Time>,
    rematch_asked: Flag,
    expires_at: Time,
    start: Option<Cells>,
    planned_at: Option<Time>,
    paused: Flag,
    tentative: Flag,
    spoiled: Flag,
    result: Option<ResultId>,
}

#[derive(sqlx::FromRow)]
pub struct SettingsRow {
    size: i64,
    seconds: Option<i64>,
    tile: Option<i64>,
    dealing: Dealing,
    format: String,
    rounds: i64,
    seats: i64,
}

impl SettingsRow {
    pub fn read(&self) -> Option<RaceSettings> {
        let (size, unsigned) = (Size::try_from(self.size as u64).ok()?, |number: i64| number as u64);
        let goal = RaceSettings::new(size, self.seconds.map(unsigned), self.tile.map(unsigned)).ok()?;
        let formats = [Format::Casual, Format::Tournament { rounds: self.rounds as u32 }, Format::Match];
        let format = formats.into_iter().find(|&format| columns::format_word(format) == self.format)?;
        Some(RaceSettings { dealing: self.dealing, format, seats: self.seats as usize, ..goal })
    }
}

#[derive(sqlx::FromRow)]
struct SeatRow {
    race: RaceSerial,
    number: i64,
    #[sqlx(flatten)]
    racer: RacerRow,
    ready: Flag,
    away: Flag,
    seen_at: Time,
    has_left: Flag,
    #[sqlx(flatten)]
    position: PositionRow,
    moves: Vec<u8>,
    trail: Trail,
    game: Option<GameId>,
    sits_out: Flag,
    points: i64,
    total_score: i64,
}

#[derive(sqlx::FromRow)]
struct SeatGameRow {
    id: GameId,
    #[sqlx(flatten)]
    position: PositionRow,
    moved_at: Time,
    ending: Option<Ending>,
    finished_at: Option<Time>,
}

impl Versioned for Race {
    type Serial = RaceSerial;

    const TABLE: &str = "races";

    fn serial(&self) -> RaceSerial {
        self.serial
    }

    fn version(&self) -> i64 {
        self.version
    }

    async fn load(conn: &mut Conn, serials: &[RaceSerial]) -> Result<Vec<Self>> {
        let query = "SELECT serial, code, maker, size, seconds, tile, dealing, format, rounds, max_seats AS seats,
                            version, round, starts_at, seed, ended_at, rematch_asked, expires_at, start, planned_at,
                            paused, tentative, spoiled, result
                     FROM races WHERE serial IN (VALUES ...) ORDER BY serial";
        let rows: Vec<RaceRow> = values(query, list(serials)).all(conn).await?;
        let mut races = rows.into_iter().map(read_race).collect::<Result<Vec<_>>>()?;
        let those = |wanted: fn(&Room) -> bool| {
            Vec::from_iter(races.iter().filter(|race| wanted(&race.room)).map(|race| race.serial))
        };
        let (tournaments, matches) = (those(|room| room.settings.is_tournament()), those(Room::is_match));
        let games = seat_games(conn, &those(|room| room.settings.is_sealed() && !room.is_lobby())).await?;
        let query = "SELECT race, player FROM removals WHERE race IN (VALUES ...) ORDER BY race, player";
        let removed: Vec<(RaceSerial, PlayerSerial)> = values(query, list(&tournaments)).all(conn).await?;
        let query = "SELECT race, number, serial, id, name, bot, banned, created_at, strength, ready, away, seen_at,
                            has_left, score, move_count, board, moves, trail, game, sits_out, points, total_score
                     FROM seats LEFT JOIN players ON serial = player
                     WHERE race IN (VALUES ...) AND COALESCE(banned, 0) = 0 ORDER BY race, number";
        let seats: Vec<SeatRow> = values(query, list(serials)).all(conn).await?;
        let makers = races.iter().filter(|race| race.room.settings.is_tournament()).filter_map(|race| race.room.maker);
        let makers = players(conn, &Vec::from_iter(makers)).await?;

        for seat in seats {
            let room = room_of(&mut races, seat.race)?;
            let seat = read_seat(seat, room, &games)?;
            room.seats.push(seat);
        }
        for (race, player) in removed {
            room_of(&mut races, race)?.removed.push(player);
        }
        for race in tournaments {
            let room = room_of(&mut races, race)?;
            room.organiser = room.maker.and_then(|maker| Some(makers.get(&maker)?.id));
        }
        let matches = races.iter_mut().filter(|race| matches.contains(&race.serial)).map(|race| &mut race.room);
        read_ratings(conn, matches.collect()).await?;
        Ok(races)
    }
}

impl Store {
    /// How the sealed games of these rooms stand. Their moves change no room's version.
    pub async fn seat_games(&self, races: &[RaceSerial]) -> Result<HashMap<GameId, SeatGame>> {
        if races.is_empty() { Ok(HashMap::new()) } else { seat_games(&mut self.read().await?, races).await }
    }
}

/// Those of these players who still exist and are not banned.
pub(super) async fn players(conn: &mut Conn, serials: &[PlayerSerial]) -> Result<HashMap<PlayerSerial, Player>> {
    let query =
        "SELECT serial, id, name, bot, banned, created_at FROM players WHERE banned = 0 AND serial IN (VALUES ...)";
    let found = values(query, list(serials)).all::<PlayerRow>(conn).await?.into_iter().map(Player::from);
    Ok(found.map(|player| (player.serial, player)).collect())
}

/// Gives each seat of these matches its racer's present rating.
pub(super) async fn read_ratings(conn: &mut Conn, matches: Vec<&mut Room>) -> Result<()> {
    let seats: Vec<_> = matches.into_iter().flat_map(|room| &mut room.seats).collect();
    let people =
        seats.iter().filter_map(|seat| if let Racer::Person(it) = &seat.racer { Some(it.serial) } else { None });
    let ratings = ratings::of_players(conn, &Vec::from_iter(people)).await?;
    for seat in seats {
        seat.rating = Some(match &seat.racer {
            Racer::Person(player) => ratings.get(&player.serial).copied().unwrap_or_default(),
            Racer::Opponent(strength) => strength.rating(),
        });
    }
    Ok(())
}

async fn seat_games(conn: &mut Conn, races: &[RaceSerial]) -> Result<HashMap<GameId, SeatGame>> {
    let query = "SELECT id, g.board, g.score, g.move_count, moved_at, ending, finished_at
                 FROM seats JOIN games g ON id = game WHERE race IN (VALUES ...)";
    let read = |SeatGameRow { id, position, moved_at, ending, finished_at }| {
        let (finished_at, resigned) = (finished_at.map(|time| time.0), ending == Some(Ending::Resigned));
        (id, SeatGame { id, position: position.position(), moved_at: moved_at.0, finished_at, resigned })
    };
    Ok(values(query, list(races)).all(conn).await?.into_iter().map(read).collect())
}

fn room_of(races: &mut [Race], serial: RaceSerial) -> Result<&mut Room> {
    let index = races.iter().position(|race| race.serial == serial);
    Ok(&mut races[index.ok_or(Error::Gone)?].room)
}

/// Without its seats.
fn read_race(row: RaceRow) -> Result<Race> {
    let phase = match (row.seed.map(|seed| seed.0), row.starts_at.map(|time| time.0), row.ended_at) {
        (None, starts_at, None) => Phase::Lobby { starts_at },
        (Some(seed), Some(started_at), None) => Phase::Running { seed, started_at },
        (Some(seed), Some(started_at), Some(Time(ended_at))) => {
            Phase::Finished { seed, started_at, ended_at, rematch_asked: row.rematch_asked.0 }
        }
        _ => return Err(Error::Damaged("a race")),
    };
    let room = Room {
        settings: row.settings.read().ok_or(Error::Damaged("a race"))?,
        maker: row.maker,
        organiser: None,
        round: row.round as u32,
        seats: Vec::new(),
        removed: Vec::new(),
        phase,
        planned_at: row.planned_at.map(|time| time.0),
        paused: row.paused.0,
        start: row.start.map(|cells| cells.0),
        tentative: row.tentative.0,
        spoiled: row.spoiled.0,
        result: row.result,
        expires_at: row.expires_at.0,
    };
    Ok(Race { serial: row.serial, code: row.code, version: row.version, room })
}

fn read_seat(row: SeatRow, room: &Room, games: &HashMap<GameId, SeatGame>) -> Result<Seat> {
    let opening = if row.game.is_some() || row.sits_out.0 { None } else { room.opening() };
    let position = row.position.position();
    let moves = || columns::unpack_moves(&row.moves, position.move_count.into());
    Ok(Seat {
        number: row.number as u32,
        racer: row.racer.read()?,
        ready: row.ready.0,
        away: row.away.0,
        seen_at: row.seen_at.0,
        left: row.has_left.0,
        play: opening.map(|opening| Play { game: opening.resume(moves(), position), trail: row.trail.0 }),
        game: row.game.and_then(|id| games.get(&id).copied()),
        points: row.points as u32,
        total_score: row.total_score as u64,
        rating: None,
    })
}
