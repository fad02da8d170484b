//! Rooms and their seats. Each statement serves many rooms, and none touches the leaderboards' revision.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::{
    Conn, Error, Player, Result, Store, columns,
    sql::{Arg, row, sql, values},
};
use crate::{
    engine::{Position, RULES, Size},
    player::Code,
    race::{Person, Play, Racer, Room, Sample, Seat, Terms},
};

const EXPIRED_AT_ONCE: i64 = 500;

/// A room as it was stored at one version.
#[derive(Clone, Debug)]
pub struct Race {
    pub serial: i64,
    pub code: Code,
    pub version: i64,
    pub room: Room,
}

/// A transaction in which nobody else can change some rooms.
pub struct LockedRaces {
    tx: Conn,
    /// By serial number. A room that has been deleted is missing.
    pub versions: HashMap<i64, i64>,
}

impl Store {
    /// Fails with [`Error::Taken`] if the code is in use.
    pub async fn add_race(&self, code: &Code, room: &Room) -> Result<()> {
        let mut tx = self.write().await?;
        let insert = sql("INSERT INTO races (code, maker, size, seconds, tile, rules, expires_at)
                          VALUES ($1, $2, $3, $4, $5, $6, $7)");
        let insert = insert.bind(code.as_str()).bind(room.maker).bind(room.terms.size.side() as u32);
        insert
            .bind(room.terms.seconds())
            .bind(room.terms.tile())
            .bind(RULES)
            .bind(room.expires_at)
            .run(&mut tx)
            .await?;
        tx.commit().await
    }

    pub async fn race(&self, code: &Code) -> Result<Option<Race>> {
        self.find_races(sql("SELECT serial FROM races WHERE code = $1").bind(code.as_str()))
            .await
            .map(|mut one| one.pop())
    }

    /// The rooms that a player made or sits in.
    pub async fn races_of(&self, player: &Player) -> Result<Vec<Race>> {
        let query = sql("SELECT serial FROM races WHERE maker = $1 UNION SELECT race FROM seats WHERE player = $1");
        self.find_races(query.bind(player.serial)).await
    }

    async fn find_races(&self, query: super::sql::Sql) -> Result<Vec<Race>> {
        let mut conn = self.snapshot().await?;
        let serials: Vec<i64> = query.all::<(i64,)>(&mut conn).await?.into_iter().map(|(serial,)| serial).collect();
        load(&mut conn, &serials).await
    }

    pub async fn races(&self, serials: &[i64]) -> Result<Vec<Race>> {
        if serials.is_empty() { Ok(Vec::new()) } else { load(&mut self.snapshot().await?, serials).await }
    }

    /// As [`LockedRaces::versions`], without a lock.
    pub async fn race_versions(&self, serials: &[i64]) -> Result<HashMap<i64, i64>> {
        let query = values("SELECT serial, version FROM races WHERE serial IN (VALUES ...)", list(serials));
        Ok(query.all::<(i64, i64)>(&mut self.read().await?).await?.into_iter().collect())
    }

    /// `serials` must ascend: all who lock rooms do so in that order, so none waits for another in a circle.
    pub async fn lock_races(&self, serials: &[i64]) -> Result<LockedRaces> {
        let mut tx = self.write().await?;
        let query = match tx.is_sqlite() {
            true => "SELECT serial, version FROM races WHERE serial IN (VALUES ...)",
            false => "SELECT serial, version FROM races WHERE serial IN (VALUES ...) ORDER BY serial FOR NO KEY UPDATE",
        };
        let versions = values(query, list(serials)).all::<(i64, i64)>(&mut tx).await?.into_iter().collect();
        Ok(LockedRaces { tx, versions })
    }

    /// Deletes some of the rooms that have expired, and returns how many.
    pub async fn forget_races(&self, now: DateTime<Utc>) -> Result<u64> {
        let mut tx = self.write().await?;
        let delete = sql("DELETE FROM races WHERE expires_at <= $1
                          AND serial IN (SELECT serial FROM races WHERE expires_at <= $1 LIMIT $2)");
        let deleted = delete.bind(now).bind(EXPIRED_AT_ONCE).run(&mut tx).await?;
        tx.commit().await.map(|()| deleted)
    }
}

impl LockedRaces {
    pub async fn races(&mut self, serials: &[i64]) -> Result<Vec<Race>> {
        load(&mut self.tx, serials).await
    }

    /// Those of these players who may take a seat, by serial number.
    pub async fn people(&mut self, serials: &[i64]) -> Result<HashMap<i64, Person>> {
        let query = "SELECT serial, id, name, bot FROM players WHERE banned = 0 AND serial IN (VALUES ...)";
        let rows: Vec<(i64, Uuid, String, i64)> = values(query, list(serials)).all(&mut self.tx).await?;
        Ok(rows
            .into_iter()
            .map(|(serial, id, name, bot)| (serial, Person { serial, id, name, bot: bot != 0 }))
            .collect())
    }

    /// Replaces the first of each pair, which must be at its locked version, with the second.
    pub async fn commit(mut self, changes: &[(&Race, &Race)]) -> Result<()> {
        let (mut rooms, mut vacated, mut seats) = (Vec::new(), Vec::new(), Vec::new());
        for (before, Race { serial, version, room, .. }) in changes {
            let Room { round, starts_at, ended_at, rematch_asked, expires_at, .. } = *room;
            let seed = room.seed.as_ref().map(|seed| seed.as_str());
            rooms.push(row![*serial, *version, round, starts_at, seed, ended_at, rematch_asked, expires_at]);
            let is_vacated = |old: &&Seat| room.seats.iter().all(|seat| seat.number != old.number);
            vacated.extend(before.room.seats.iter().filter(is_vacated).map(|old| row![*serial, old.number]));
            let changed = room.seats.iter().filter(|seat| !before.room.seats.contains(seat));
            seats.extend(changed.map(|seat| seat_row(*serial, seat)));
        }
        let update = "UPDATE races SET version = column2, round = column3, starts_at = column4, seed = column5,
                                       ended_at = column6, rematch_asked = column7, expires_at = column8
                      FROM (VALUES ...) AS changed WHERE serial = column1";
        values(update, rooms).run(&mut self.tx).await?;
        values("DELETE FROM seats WHERE (race, number) IN (VALUES ...)", vacated).run(&mut self.tx).await?;
        let upsert = "INSERT INTO seats (race, number, player, strength, ready, away, has_left,
                                         score, won, move_count, board, moves, trail) VALUES ...
                      ON CONFLICT (race, number) DO UPDATE
                      SET player = excluded.player, strength = excluded.strength, ready = excluded.ready,
                          away = excluded.away, has_left = excluded.has_left, score = excluded.score,
                          won = excluded.won, move_count = excluded.move_count, board = excluded.board,
                          moves = excluded.moves, trail = excluded.trail";
        values(upsert, seats).run(&mut self.tx).await?;
        self.tx.commit().await
    }
}

/// Makes every instance read the player's rooms again. Call it before changing the player's own row.
pub(super) async fn touch_races_of(tx: &mut Conn, player: i64) -> Result<()> {
    macro_rules! touch {
        ($lock:literal) => {
            sql(concat!(
                "UPDATE races SET version = version + 1 WHERE serial IN (SELECT serial FROM races WHERE serial IN
                 (SELECT serial FROM races WHERE maker = $1 UNION SELECT race FROM seats WHERE player = $1) ",
                $lock,
                ")"
            ))
        };
    }
    let update = if tx.is_sqlite() { touch!("") } else { touch!("ORDER BY serial FOR NO KEY UPDATE") };
    update.bind(player).run(tx).await.map(drop)
}

/// Takes a player out of every room, also in the middle of a race, and closes any of theirs that is then empty.
pub(super) async fn unseat(tx: &mut Conn, player: i64) -> Result<()> {
    touch_races_of(tx, player).await?;
    sql("DELETE FROM seats WHERE player = $1").bind(player).run(tx).await?;
    let close = sql("DELETE FROM races WHERE maker = $1
                     AND NOT EXISTS (SELECT 1 FROM seats WHERE race = serial AND player IS NOT NULL)");
    close.bind(player).run(tx).await.map(drop)
}

fn list(serials: &[i64]) -> Vec<[Arg; 1]> {
    serials.iter().map(|&serial| row![serial]).collect()
}

#[derive(sqlx::FromRow)]
struct RaceRow {
    serial: i64,
    code: String,
    maker: Option<i64>,
    size: i64,
    seconds: Option<i64>,
    tile: Option<i64>,
    version: i64,
    round: i64,
    starts_at: Option<i64>,
    seed: Option<String>,
    ended_at: Option<i64>,
    rematch_asked: i64,
    expires_at: i64,
}

#[derive(sqlx::FromRow)]
struct SeatRow {
    race: i64,
    number: i64,
    player: Option<i64>,
    id: Option<Uuid>,
    name: Option<String>,
    bot: Option<i64>,
    strength: Option<String>,
    ready: i64,
    away: i64,
    has_left: i64,
    score: i64,
    won: i64,
    move_count: i64,
    board: Vec<u8>,
    moves: Vec<u8>,
    trail: Vec<u8>,
}

/// In the order they were made. `conn` must hold a snapshot or the rooms' locks.
async fn load(conn: &mut Conn, serials: &[i64]) -> Result<Vec<Race>> {
    let query = "SELECT serial, code, maker, size, seconds, tile, version, round, starts_at, seed, ended_at,
                        rematch_asked, expires_at FROM races WHERE serial IN (VALUES ...) ORDER BY serial";
    let races: Vec<RaceRow> = values(query, list(serials)).all(conn).await?;
    let query = "SELECT race, number, player, id, name, bot, strength, ready, away, has_left, score, won, move_count,
                        board, moves, trail
                 FROM seats LEFT JOIN players ON serial = player WHERE race IN (VALUES ...) ORDER BY race, number";
    let mut seats: HashMap<i64, Vec<SeatRow>> = HashMap::new();
    for seat in values(query, list(serials)).all::<SeatRow>(conn).await? {
        seats.entry(seat.race).or_default().push(seat);
    }
    races.into_iter().map(|race| read_race(seats.remove(&race.serial).unwrap_or_default(), race)).collect()
}

fn read_race(seats: Vec<SeatRow>, row: RaceRow) -> Result<Race> {
    let (size, unsigned) = (Size::try_from(row.size as u64).ok(), |number: i64| number as u64);
    let terms = size.and_then(|size| Terms::new(size, row.seconds.map(unsigned), row.tile.map(unsigned)).ok());
    let terms = terms.ok_or(Error::Damaged("a race"))?;
    let room = Room {
        terms,
        maker: row.maker,
        round: row.round as u32,
        seats: seats.into_iter().map(|seat| read_seat(seat, terms.size)).collect::<Result<_>>()?,
        starts_at: row.starts_at.map(columns::time).transpose()?,
        seed: row.seed.map(|seed| seed.parse()).transpose().map_err(|_| Error::Damaged("a seed"))?,
        ended_at: row.ended_at.map(columns::time).transpose()?,
        rematch_asked: row.rematch_asked != 0,
        expires_at: columns::time(row.expires_at)?,
    };
    let code = Code::read(&row.code).ok_or(Error::Damaged("a code"))?;
    Ok(Race { serial: row.serial, code, version: row.version, room })
}

fn read_seat(row: SeatRow, size: Size) -> Result<Seat> {
    let racer = match (row.player, row.id, row.name, row.strength) {
        (Some(serial), Some(id), Some(name), _) => Racer::Person(Person { serial, id, name, bot: row.bot == Some(1) }),
        (.., strength) => Racer::Opponent(columns::from_word(&strength.unwrap_or_default())?),
    };
    let mut board = Play::blank(size).position.board;
    if row.board.len() != size.cells() {
        return Err(Error::Damaged("a board"));
    }
    board.exponents_mut().copy_from_slice(&row.board);
    let sample = |bytes: &[u8; 8]| {
        let pair = u64::from_le_bytes(*bytes);
        Sample { at: pair as u32, score: (pair >> 32) as u32 }
    };
    let play = Play {
        position: Position { board, score: row.score as u64, move_count: row.move_count as u32, won: row.won != 0 },
        moves: columns::unpack_moves(&row.moves, row.move_count),
        trail: row.trail.as_chunks().0.iter().map(sample).collect(),
    };
    let (ready, away, left) = (row.ready != 0, row.away != 0, row.has_left != 0);
    Ok(Seat { number: row.number as u32, racer, ready, away, left, play })
}

fn seat_row(race: i64, seat: &Seat) -> [Arg; 13] {
    let (player, strength) = match &seat.racer {
        Racer::Person(person) => (Some(person.serial), None),
        Racer::Opponent(strength) => (None, Some(columns::word(strength))),
    };
    let Seat { number, ready, away, left, ref play, .. } = *seat;
    let Position { board, score, move_count, won } = play.position;
    let (board, moves) = (board.exponents(), columns::pack_moves(&play.moves));
    let trail: Vec<u8> =
        play.trail.iter().flat_map(|sample| [sample.at, sample.score]).flat_map(u32::to_le_bytes).collect();
    row![race, number, player, strength, ready, away, left, score, won, move_count, board, moves, trail]
}
