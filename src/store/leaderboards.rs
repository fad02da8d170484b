//! Reading leaderboards. A page's sort keys are found first; names and runs are joined to those alone.

use std::collections::HashMap;

use super::{
    Conn, Error, Result, Store,
    cases::approvals,
    columns::{Flag, Time},
    rows::{AverageRow, NameRow, PositionRow},
    spans,
    sql::{self, row, sql, values},
    versioned::list,
};
use crate::{
    daily::Date,
    engine::Position,
    ids::{GameId, PlayerId, RunId},
    player::{Player, PlayerRef},
    ranking::{
        Achieved, Counts, DayStats, Division, Entry, LeaderboardId, LeaderboardPage, League, PageStart, Rank, Record,
        Scope, Selection, SortKey,
    },
};

impl Store {
    /// `None` if the page is to be around a player who is not on the leaderboard.
    pub async fn page(&self, selection: &Selection) -> Result<Option<LeaderboardPage>> {
        let (mut tx, scope) = (self.snapshot().await?, selection.scope);
        let version = super::version(&mut tx).await?;
        let found = match &selection.league {
            Some(league) => league_keys(&mut tx, selection, league).await?,
            None => public_keys(&mut tx, selection).await?,
        };
        let Some(PageKeys { total, offset, keys }) = found else { return Ok(None) };
        let entries = entries(&mut tx, selection, offset, &keys).await?;
        Ok(Some(LeaderboardPage { scope, total, offset, entries, version }))
    }

    /// The rows after one that was read earlier. Nobody comes twice, however the leaderboard has changed meanwhile.
    pub async fn entries_after(&self, selection: &Selection, last: &Entry) -> Result<Vec<Entry>> {
        let mut tx = self.snapshot().await?;
        let query = sql("SELECT place FROM standings WHERE board = $1 AND place > $2 ORDER BY place LIMIT $3");
        let keys = query.bind(selection.leaderboard()).bind(last.key).bind(selection.limit).column(&mut tx).await?;
        entries(&mut tx, selection, last.rank, &keys).await
    }

    /// The player's rank, if they are on the leaderboard.
    pub async fn rank_of(&self, player: &Player, leaderboard: LeaderboardId) -> Result<Option<u64>> {
        rank_of(&mut self.snapshot().await?, leaderboard, player.id).await
    }

    /// The rank that a key would have.
    pub async fn rank_at(&self, key: SortKey, leaderboard: LeaderboardId) -> Result<Rank> {
        let mut tx = self.snapshot().await?;
        Ok(Rank {
            rank: spans::rank(&mut tx, leaderboard, key).await?,
            total: spans::total(&mut tx, leaderboard).await?,
        })
    }

    /// The version at which the day's leaderboards last changed, and the players on each of them.
    pub async fn day_version(&self, date: Date) -> Result<(i64, HashMap<Division, u64>)> {
        let mut tx = self.snapshot().await?;
        let version =
            sql("SELECT COALESCE(MAX(version), 0) FROM days WHERE day = $1").bind(date).number(&mut tx).await?;
        let mut totals = HashMap::new();
        for division in Division::ALL {
            totals.insert(division, spans::total(&mut tx, LeaderboardId::new(Scope::Day(date), division)).await?);
        }
        Ok((version, totals))
    }

    /// The versions of those of these days that have had a run.
    pub async fn day_versions(&self, dates: &[Date]) -> Result<HashMap<Date, i64>> {
        let query = values("SELECT day, version FROM days WHERE day IN (VALUES ...)", list(dates));
        Ok(query.all(&mut self.read().await?).await?.into_iter().collect())
    }

    pub async fn day_stats(&self, date: Date, division: Division) -> Result<DayStats> {
        let query = sql("SELECT band, tile, players FROM tallies WHERE board = $1 AND players > 0");
        let (query, mut stats) = (query.bind(LeaderboardId::new(Scope::Day(date), division)), DayStats::default());
        for (band, tile, players) in query.all::<(i64, i64, i64)>(&mut self.read().await?).await? {
            stats.add(band as u64, tile as u64, players as u64);
        }
        Ok(stats)
    }
}

struct PageKeys {
    total: u64,
    offset: u64,
    keys: Vec<SortKey>,
}

async fn rank_of(tx: &mut Conn, leaderboard: LeaderboardId, player: PlayerId) -> Result<Option<u64>> {
    let query =
        sql("SELECT place FROM standings WHERE board = $1 AND player = (SELECT serial FROM players WHERE id = $2)");
    match query.bind(leaderboard).bind(player).optional(tx).await? {
        Some((key,)) => spans::rank(tx, leaderboard, key).await.map(Some),
        None => Ok(None),
    }
}

async fn public_keys(tx: &mut Conn, selection: &Selection) -> Result<Option<PageKeys>> {
    let leaderboard = selection.leaderboard();
    let total = spans::total(tx, leaderboard).await?;
    let offset = match selection.start {
        PageStart::Offset(offset) => offset,
        PageStart::Around(player) => match rank_of(tx, leaderboard, player).await? {
            Some(rank) => selection.offset_around(rank, total),
            None => return Ok(None),
        },
    };
    if offset >= total {
        return Ok(Some(PageKeys { total, offset, keys: Vec::new() }));
    }
    let (start, skip) = spans::seek(tx, leaderboard, offset).await?;
    let query = sql("SELECT place FROM standings WHERE board = $1 AND place >= $2 ORDER BY place LIMIT $3 OFFSET $4");
    let keys = query.bind(leaderboard).bind(start).bind(selection.limit).bind(skip).column(tx).await?;
    Ok(Some(PageKeys { total, offset, keys }))
}

/// A league is small, so its members' maintained standings are fetched and sorted.
async fn league_keys(tx: &mut Conn, selection: &Selection, league: &League) -> Result<Option<PageKeys>> {
    let query = sql("SELECT CASE WHEN $3 = 1 THEN first_place ELSE place END, p.id
                     FROM members m CROSS JOIN standings s CROSS JOIN players p
                     WHERE m.league = $1 AND s.player = m.player AND s.board = $2 AND p.serial = m.player");
    let query = query.bind(league.serial).bind(selection.leaderboard()).bind(league.counts == Counts::First);
    let rows = query.all::<(Option<SortKey>, PlayerId)>(tx).await?;
    let mut members: Vec<_> = rows.into_iter().filter_map(|(key, player)| Some((key?, player))).collect();
    members.sort_unstable();
    let total = members.len() as u64;
    let offset = match selection.start {
        PageStart::Offset(offset) => offset,
        PageStart::Around(player) => match members.iter().position(|&(_, member)| member == player) {
            Some(index) => selection.offset_around(index as u64 + 1, total),
            None => return Ok(None),
        },
    };
    let page = members.into_iter().skip(offset.min(total) as usize).take(selection.limit as usize);
    Ok(Some(PageKeys { total, offset, keys: page.map(|(key, _)| key).collect() }))
}

/// What a sort key's serial number leads to.
#[derive(sqlx::FromRow)]
struct Joined<T> {
    serial: i64,
    #[sqlx(flatten)]
    player: NameRow,
    #[sqlx(flatten)]
    more: T,
}

#[derive(sqlx::FromRow)]
struct RunColumns {
    id: RunId,
    attempt: i64,
    submitted_at: Time,
    sealed_tile: Option<i64>,
}

#[derive(sqlx::FromRow)]
struct GameColumns {
    id: GameId,
    #[sqlx(flatten)]
    position: PositionRow,
    milliseconds: i64,
    finished_at: Time,
    checked: Flag,
}

#[derive(sqlx::FromRow)]
struct RatingColumns {
    value: f64,
    deviation: f64,
    number: i64,
}

/// Turns consecutive keys, the first of them after `offset` others, into entries.
async fn entries(tx: &mut Conn, selection: &Selection, offset: u64, keys: &[SortKey]) -> Result<Vec<Entry>> {
    let players =
        "SELECT serial, id AS player_id, name FROM (VALUES ...) AS page CROSS JOIN players WHERE serial = column1";
    let described = match selection.scope {
        Scope::Day(_) => {
            let runs = "SELECT r.serial, p.id AS player_id, name, r.id, attempt, submitted_at, sealed_tile
                        FROM (VALUES ...) AS page CROSS JOIN runs r CROSS JOIN players p
                        WHERE r.serial = column1 AND p.serial = r.player";
            let run = |key: SortKey, RunColumns { id, attempt, submitted_at, sealed_tile }| Achieved::Run {
                id,
                score: key.score,
                max_tile: 1 << key.tile,
                move_count: key.tie,
                attempt: attempt as u32,
                submitted_at: submitted_at.0,
                sealed_tile: sealed_tile.map(|tile| tile as u64),
            };
            join(tx, runs, keys, run).await?
        }
        Scope::Period(_) => {
            join(tx, players, keys, |key, ()| Achieved::Sum { score: key.score, days: key.tie.into() }).await?
        }
        Scope::Streaks(_) => join(tx, players, keys, |key, ()| Achieved::Streak { days: key.score }).await?,
        Scope::Ratings(_) => {
            let ratings = "SELECT serial, id AS player_id, name, value, deviation, number
                           FROM (VALUES ...) AS page CROSS JOIN players CROSS JOIN ratings WHERE serial = column1
                           AND player = column1 AND number = (SELECT MAX(number) FROM ratings WHERE player = column1)";
            let rating = |_, RatingColumns { value, deviation, number }| Achieved::Rating {
                value: value.round() as i32,
                deviation: deviation.round() as u32,
                games: number as u32,
            };
            join(tx, ratings, keys, rating).await?
        }
        Scope::Record(Record::Average, _) => {
            let averages = format!(
                "SELECT serial, id AS player_id, name, games, total, squares
                 FROM (VALUES ...) AS page CROSS JOIN players CROSS JOIN averages
                 WHERE serial = column1 AND player = column1 AND board = {}",
                selection.leaderboard().0
            );
            join(tx, sqlx::AssertSqlSafe(averages), keys, |_, sums: AverageRow| Achieved::Average(sums.into())).await?
        }
        Scope::Record(record, _) => {
            let games = concat!(
                "SELECT g.serial, p.id AS player_id, name, g.id, board, score, move_count, milliseconds, finished_at,
                        (SELECT COUNT(*) ",
                approvals!("g.id"),
                " AND g.division <> 'freestyle') AS checked
                 FROM (VALUES ...) AS page CROSS JOIN games g CROSS JOIN players p
                 WHERE g.serial = column1 AND p.serial = g.player"
            );
            let game = |key: SortKey, GameColumns { id, position, milliseconds, finished_at, checked }| {
                let Position { board, score, move_count, .. } = position.position();
                let milliseconds = if record == Record::Fastest2048 { key.milliseconds() } else { milliseconds as u64 };
                Achieved::Game {
                    id,
                    score,
                    max_tile: board.max_tile(),
                    move_count,
                    milliseconds,
                    finished_at: finished_at.0,
                    checked: checked.0,
                }
            };
            join(tx, games, keys, game).await?
        }
    };
    let entry = |((&key, (player, achieved)), rank)| Entry { rank, player, key, achieved };
    Ok(keys.iter().zip(described).zip(offset.saturating_add(1)..=u64::MAX).map(entry).collect())
}

/// Runs a query for the keys' serial numbers, and describes each key by its row.
async fn join<T>(
    tx: &mut Conn,
    query: impl sqlx::SqlSafeStr,
    keys: &[SortKey],
    describe: impl Fn(SortKey, T) -> Achieved,
) -> Result<Vec<(PlayerRef, Achieved)>>
where
    Joined<T>: sql::Record,
{
    let rows: Vec<Joined<T>> = values(query, keys.iter().map(|key| row![key.serial])).all(tx).await?;
    let mut rows: HashMap<i64, Joined<T>> = rows.into_iter().map(|row| (row.serial, row)).collect();
    let described = |&key: &SortKey| {
        let row = rows.remove(&key.serial).ok_or(Error::Damaged("a standing"))?;
        Ok((row.player.into(), describe(key, row.more)))
    };
    keys.iter().map(described).collect()
}
