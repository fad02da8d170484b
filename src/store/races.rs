//! Making, finding and changing rooms. Only a rated result touches the leaderboards' revision.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::AssertSqlSafe;

use super::{
    Change, Conn, Result, Store, columns, games, race_rows, ratings,
    requests::{self, Made},
    results,
    sql::{Arg, Sql, row, sql, values},
    versioned::{Locked, Versioned, lock_clause},
};
use crate::{
    engine::{Board, Position, RULES, Seed},
    ids::{PlayerSerial, RaceSerial},
    player::{Code, Player, RequestKey},
    race::{Effects, Phase, Race, RaceSettings, Racer, Room, Seat},
};

const EXPIRED_AT_ONCE: i64 = 500;

impl Store {
    /// Fails with `Taken` if the code is in use, or the request has been made.
    pub async fn add_race(
        &self,
        code: &Code,
        maker: &Player,
        settings: RaceSettings,
        starts_at: Option<DateTime<Utc>>,
        request: Option<&RequestKey>,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let mut tx = self.write().await?;
        let race = insert(&mut tx, code, &Room::new(settings, Some(maker.serial), starts_at, now)).await?;
        requests::remember(&mut tx, request, maker.serial, Made::Race(race), now).await?;
        tx.commit().await
    }

    pub async fn race(&self, code: &Code) -> Result<Option<Race>> {
        Ok(self.find_races(sql("SELECT serial FROM races WHERE code = $1").bind(code)).await?.pop())
    }

    /// Some of the rooms whose start or end has come, and has not been recorded.
    pub async fn races_due(&self, now: DateTime<Utc>) -> Result<Vec<Race>> {
        let query = sql("SELECT serial FROM races WHERE due_at <= $1 AND expires_at > $1 ORDER BY due_at LIMIT 200");
        self.load(&query.bind(now).column(&mut self.read().await?).await?).await
    }

    /// The rooms that a player made, sits in or was removed from.
    pub async fn races_of(&self, player: &Player) -> Result<Vec<Race>> {
        let query = sql("SELECT serial FROM races WHERE maker = $1 UNION SELECT race FROM seats WHERE player = $1
                         UNION SELECT race FROM removals WHERE player = $1");
        self.find_races(query.bind(player.serial)).await
    }

    async fn find_races(&self, query: Sql) -> Result<Vec<Race>> {
        let mut conn = self.snapshot().await?;
        let serials = query.column(&mut conn).await?;
        Race::load(&mut conn, &serials).await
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

impl Locked<Race> {
    /// Those of these players who still exist and are not banned.
    pub async fn players(&mut self, serials: &[PlayerSerial]) -> Result<HashMap<PlayerSerial, Player>> {
        race_rows::players(&mut self.tx, serials).await
    }

    /// Replaces the first of each change, which must be at its locked version, with the second, and stores what that
    /// has brought about. A result may be rated only if the transaction [can rank](Self::can_rank).
    pub async fn commit(mut self, changes: &mut [(&Race, &mut Race, &Effects)]) -> Result<Change> {
        let (mut rooms, mut plans, mut vacated, mut seats) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut removed, mut rated) = (Vec::new(), Vec::new());
        for (before, after, effects) in changes.iter() {
            let (before, Race { serial, version, room, .. }) = (&before.room, &**after);
            rooms.push(row![*serial, *version, room.expires_at]);
            plans.extend(Some(plan_row(*serial, room)).filter(|plan| *plan != plan_row(*serial, before)));
            let find = |room: &'_ Room, number| room.seats.binary_search_by_key(&number, |seat| seat.number).ok();
            let gone = before.seats.iter().filter(|old| find(room, old.number).is_none());
            vacated.extend(gone.map(|old| row![*serial, old.number]));
            let changed =
                room.seats.iter().filter(|seat| find(before, seat.number).is_none_or(|at| before.seats[at] != **seat));
            seats.extend(changed.map(|seat| seat_row(*serial, room, seat)));
            removed.extend(room.removed.iter().skip(before.removed.len()).map(|&player| row![*serial, player]));
            for result in &effects.results {
                results::add(&mut self.tx, *serial, result).await?;
            }
            rated.extend(effects.results.iter().filter(|result| result.rated));
        }
        let update = "UPDATE races SET version = column2, expires_at = column3
                      FROM (VALUES ...) AS changed WHERE serial = column1";
        values(update, rooms).run(&mut self.tx).await?;
        let update = "UPDATE races SET round = column2, starts_at = column3, seed = column4, ended_at = column5,
                                       rematch_asked = column6, start = column7, planned_at = column8,
                                       due_at = column9, paused = column10, spoiled = column11, result = column12,
                                       tentative = column13
                      FROM (VALUES ...) AS changed WHERE serial = column1";
        values(update, plans).run(&mut self.tx).await?;
        values("DELETE FROM seats WHERE (race, number) IN (VALUES ...)", vacated).run(&mut self.tx).await?;
        values("INSERT INTO removals (race, player) VALUES ...", removed).run(&mut self.tx).await?;
        let upsert = "INSERT INTO seats (race, number, player, strength, ready, away, seen_at, has_left, score, won,
                                         move_count, board, moves, trail, game, sits_out, points, total_score)
                      VALUES ... ON CONFLICT (race, number) DO UPDATE
                      SET player = excluded.player, strength = excluded.strength, ready = excluded.ready,
                          away = excluded.away, seen_at = excluded.seen_at, has_left = excluded.has_left,
                          score = excluded.score, won = excluded.won, move_count = excluded.move_count,
                          board = excluded.board, moves = excluded.moves, trail = excluded.trail,
                          game = excluded.game, sits_out = excluded.sits_out, points = excluded.points,
                          total_score = excluded.total_score";
        values(upsert, seats).run(&mut self.tx).await?;
        games::add_for_seats(&mut self.tx, Vec::from_iter(changes.iter().flat_map(|(.., it)| &it.games))).await?;
        let change = match self.revision {
            Some(version) => ratings::rate(&mut self.tx, version, &rated).await?,
            None => Change::default(),
        };
        let rated = changes.iter_mut().filter(|(.., effects)| effects.is_rated()).map(|(_, race, _)| &mut race.room);
        let rated = rated.collect();
        race_rows::read_ratings(&mut self.tx, rated).await?;
        self.tx.commit().await.map(|()| change)
    }
}

/// Stores a new room, without its seats.
pub(super) async fn insert(tx: &mut Conn, code: &Code, room: &Room) -> Result<RaceSerial> {
    let insert = sql("INSERT INTO races (code, maker, size, seconds, tile, dealing, format, rounds, max_seats, rules,
                                         planned_at, starts_at, due_at, expires_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $12, $13) RETURNING serial");
    let settings = room.settings;
    let insert = insert.bind(code).bind(room.maker).bind(settings.size).bind(settings.seconds()).bind(settings.tile());
    let insert = insert.bind(settings.dealing).bind(settings.format).bind(settings.rounds());
    let insert = insert.bind(settings.seats as u64).bind(RULES).bind(room.planned_at).bind(room.starts_at());
    Ok(insert.bind(room.expires_at).one::<(RaceSerial,)>(tx).await?.0)
}

/// Makes every instance read the player's rooms again. Call it before changing the player's own row.
pub(super) async fn touch_races_of(tx: &mut Conn, player: PlayerSerial) -> Result<()> {
    let update = format!(
        "UPDATE races SET version = version + 1 WHERE serial IN (SELECT serial FROM races WHERE serial IN
         (SELECT serial FROM races WHERE maker = $1 UNION SELECT race FROM seats WHERE player = $1) {})",
        lock_clause(tx)
    );
    sql(AssertSqlSafe(update)).bind(player).run(tx).await.map(drop)
}

/// Takes a player out of every room, also in the middle of a race, and closes any of theirs that is then empty.
pub(super) async fn unseat(tx: &mut Conn, player: PlayerSerial) -> Result<()> {
    touch_races_of(tx, player).await?;
    let close = sql("DELETE FROM races WHERE serial IN (SELECT serial FROM races WHERE maker = $1
                         UNION SELECT race FROM seats JOIN races ON serial = race WHERE player = $1 AND format = 'match')
                     AND NOT EXISTS (SELECT 1 FROM seats WHERE race = serial AND player <> $1)");
    close.bind(player).run(tx).await?;
    sql("DELETE FROM seats WHERE player = $1").bind(player).run(tx).await.map(drop)
}

/// What moves and presence leave as it is.
fn plan_row(race: RaceSerial, room: &Room) -> [Arg; 13] {
    let (ended_at, rematch_asked) = match room.phase {
        Phase::Finished { ended_at, rematch_asked, .. } => (Some(ended_at), rematch_asked),
        Phase::Lobby { .. } | Phase::Running { .. } => (None, false),
    };
    let Room { round, start, planned_at, paused, spoiled, result, tentative, .. } = *room;
    let (starts_at, seed, due_at) = (room.starts_at(), room.phase.seed().map(Seed::as_str), room.due_at());
    row![
        race,
        round,
        starts_at,
        seed,
        ended_at,
        rematch_asked,
        start,
        planned_at,
        due_at,
        paused,
        spoiled,
        result,
        tentative
    ]
}

fn seat_row(race: RaceSerial, room: &Room, seat: &Seat) -> [Arg; 18] {
    let (player, strength) = match &seat.racer {
        Racer::Person(player) => (Some(player.serial), None),
        Racer::Opponent(strength) => (None, Some(*strength)),
    };
    let Seat { number, ready, away, seen_at, left, ref play, points, total_score, .. } = *seat;
    let Position { board, score, move_count, won } =
        play.as_ref().map_or(Position::at(Board::empty(room.settings.size)), |play| play.game.position());
    let (moves, trail) = (columns::pack_moves(seat.moves()), play.as_ref().map_or(&[][..], |play| &play.trail));
    let (game, sits_out) = (seat.game.map(|game| game.id), seat.position().is_none());
    row![
        race,
        number,
        player,
        strength,
        ready,
        away,
        seen_at,
        left,
        score,
        won,
        move_count,
        board,
        moves,
        trail,
        game,
        sits_out,
        points,
        total_score
    ]
}
