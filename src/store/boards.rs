//! Reading leaderboards. A page's places are found first; names and runs are joined to those alone.

use std::collections::{BTreeMap, HashMap};

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    Conn, Error, League, Player, PlayerRef, Result, Store, columns, spans,
    sql::{row, sql, values},
};
use crate::{
    daily::Date,
    ranking::{BoardId, Counts, Division, Place, Scope, score_band},
};

/// Which rows of which leaderboard to read.
#[derive(Clone, Debug)]
pub struct Selection {
    pub scope: Scope,
    pub division: Division,
    pub league: Option<League>,
    pub start: Start,
    pub limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Offset(u64),
    /// With this player as near the middle as a full page allows.
    Around(Uuid),
}

/// Consecutive rows of a leaderboard.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Leaderboard)]
pub struct Page {
    /// On a day's board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// Players on the whole board.
    pub total: u64,
    pub offset: u64,
    pub entries: Vec<Entry>,
    /// The version that the page was read at.
    #[serde(skip)]
    pub version: i64,
}

/// A day's entry has the run's fields. A period's has `score` and `days`, and a streak's `days` alone.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Entry {
    pub rank: u64,
    pub player: PlayerRef,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tile: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<DateTime<Utc>>,
    #[serde(skip)]
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Rank {
    pub rank: u64,
    /// Players on the board.
    pub total: u64,
}

/// How a day's best runs are spread.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DayStats {
    pub date: Date,
    pub total: u64,
    /// From the lowest score's band to the highest's, with none left out.
    pub histogram: Vec<Band>,
    /// From the lowest top tile to the highest.
    pub tiles: Vec<TileShare>,
}

/// The players whose score is at least `from` and less than `to`.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Band {
    pub from: u64,
    pub to: u64,
    pub players: u64,
}

/// The players who reached a tile or a higher one.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct TileShare {
    pub tile: u64,
    pub players: u64,
}

impl Selection {
    pub fn board(&self) -> BoardId {
        BoardId::new(self.scope, self.division)
    }

    fn offset_around(&self, rank: u64, total: u64) -> u64 {
        let limit = u64::from(self.limit);
        (rank - 1).saturating_sub(limit / 2).min(total.saturating_sub(limit))
    }
}

impl Store {
    /// `None` if the page is to be around a player who is not on the board.
    pub async fn page(&self, selection: &Selection) -> Result<Option<Page>> {
        let mut tx = self.snapshot().await?;
        let version = super::version(&mut tx).await?;
        let found = match &selection.league {
            Some(league) => league_places(&mut tx, selection, league).await?,
            None => public_places(&mut tx, selection).await?,
        };
        let Some(Places { total, offset, places }) = found else { return Ok(None) };
        let entries = describe(&mut tx, selection.scope, offset, &places).await?;
        let date = if let Scope::Day(date) = selection.scope { Some(date) } else { None };
        Ok(Some(Page { date, total, offset, entries, version }))
    }

    /// The rows after one that was read earlier. Nobody comes twice, however the board has changed meanwhile.
    pub async fn entries_after(&self, selection: &Selection, last: &Entry) -> Result<Vec<Entry>> {
        let mut tx = self.snapshot().await?;
        let query = sql("SELECT place FROM standings WHERE board = $1 AND place > $2 ORDER BY place LIMIT $3");
        let places = places(query.bind(selection.board()).bind(last.place).bind(selection.limit), &mut tx).await?;
        describe(&mut tx, selection.scope, last.rank, &places).await
    }

    /// The rank of a player's best run on a day's board, if they are on it.
    pub async fn rank_of(&self, player: &Player, date: Date, division: Division) -> Result<Option<u64>> {
        rank_of(&mut self.snapshot().await?, BoardId::new(Scope::Day(date), division), player.id).await
    }

    /// The rank that a place would have on a day's board.
    pub async fn rank_at(&self, place: Place, date: Date, division: Division) -> Result<Rank> {
        let (mut tx, board) = (self.snapshot().await?, BoardId::new(Scope::Day(date), division));
        Ok(Rank { rank: spans::rank(&mut tx, board, place).await?, total: spans::total(&mut tx, board).await? })
    }

    /// The version at which the day's boards last changed, and the players on each of them.
    pub async fn day_version(&self, date: Date) -> Result<(i64, [u64; 3])> {
        let mut tx = self.snapshot().await?;
        let version =
            sql("SELECT COALESCE(MAX(version), 0) FROM days WHERE day = $1").bind(date).number(&mut tx).await?;
        let mut totals = [0; 3];
        for division in Division::ALL {
            totals[division as usize] = spans::total(&mut tx, BoardId::new(Scope::Day(date), division)).await?;
        }
        Ok((version, totals))
    }

    pub async fn days_changed_since(&self, version: i64) -> Result<Vec<Date>> {
        let days = sql("SELECT day FROM days WHERE version > $1").bind(version);
        days.all::<(i64,)>(&mut self.read().await?).await?.into_iter().map(|(day,)| columns::date(day)).collect()
    }

    pub async fn day_stats(&self, date: Date, division: Division) -> Result<DayStats> {
        let query = sql("SELECT band, tile, players FROM tallies WHERE board = $1 AND players > 0");
        let query = query.bind(BoardId::new(Scope::Day(date), division));
        let (mut bands, mut tiles) = (BTreeMap::<u64, u64>::new(), BTreeMap::<u64, u64>::new());
        for (band, tile, players) in query.all::<(i64, i64, i64)>(&mut self.read().await?).await? {
            *bands.entry(band as u64).or_default() += players as u64;
            *tiles.entry(tile as u64).or_default() += players as u64;
        }
        let without_gaps = |found: &BTreeMap<u64, u64>, next: fn(u64) -> u64| -> Vec<u64> {
            let keys = std::iter::successors(found.keys().next().copied(), |&key| Some(next(key)));
            keys.take_while(|key| Some(key) <= found.keys().next_back()).collect()
        };
        let band = |from| Band { from, to: score_band(from).end, players: bands.get(&from).copied().unwrap_or(0) };
        let share = |tile| TileShare { tile, players: tiles.range(tile..).map(|(_, players)| players).sum() };
        Ok(DayStats {
            date,
            total: bands.values().sum(),
            histogram: without_gaps(&bands, |from| score_band(from).end).into_iter().map(band).collect(),
            tiles: without_gaps(&tiles, |tile| tile * 2).into_iter().map(share).collect(),
        })
    }
}

struct Places {
    total: u64,
    offset: u64,
    places: Vec<Place>,
}

async fn places(query: super::sql::Sql, conn: &mut Conn) -> Result<Vec<Place>> {
    query.all::<(Vec<u8>,)>(conn).await?.iter().map(|(place,)| columns::place(place)).collect()
}

async fn rank_of(tx: &mut Conn, board: BoardId, player: Uuid) -> Result<Option<u64>> {
    let query =
        sql("SELECT place FROM standings WHERE board = $1 AND player = (SELECT serial FROM players WHERE id = $2)");
    match places(query.bind(board).bind(player), tx).await?.pop() {
        Some(place) => spans::rank(tx, board, place).await.map(Some),
        None => Ok(None),
    }
}

async fn public_places(tx: &mut Conn, selection: &Selection) -> Result<Option<Places>> {
    let board = selection.board();
    let total = spans::total(tx, board).await?;
    let offset = match selection.start {
        Start::Offset(offset) => offset,
        Start::Around(player) => match rank_of(tx, board, player).await? {
            Some(rank) => selection.offset_around(rank, total),
            None => return Ok(None),
        },
    };
    if offset >= total {
        return Ok(Some(Places { total, offset, places: Vec::new() }));
    }
    let (start, skip) = spans::seek(tx, board, offset).await?;
    let query = sql("SELECT place FROM standings WHERE board = $1 AND place >= $2 ORDER BY place LIMIT $3 OFFSET $4");
    let places = places(query.bind(board).bind(start).bind(selection.limit).bind(skip), tx).await?;
    Ok(Some(Places { total, offset, places }))
}

/// A league is small, so its members' maintained standings are fetched and sorted.
async fn league_places(tx: &mut Conn, selection: &Selection, league: &League) -> Result<Option<Places>> {
    let query = sql("SELECT p.id, CASE WHEN $3 = 1 THEN first_place ELSE place END
                     FROM members m CROSS JOIN standings s CROSS JOIN players p
                     WHERE m.league = $1 AND s.player = m.player AND s.board = $2 AND p.serial = m.player");
    let query = query.bind(league.serial).bind(selection.board()).bind(league.counts == Counts::First);
    let mut members = Vec::new();
    for (player, place) in query.all::<(Uuid, Option<Vec<u8>>)>(tx).await? {
        members.extend(place.as_deref().map(columns::place).transpose()?.map(|place| (place, player)));
    }
    members.sort_unstable();
    let total = members.len() as u64;
    let offset = match selection.start {
        Start::Offset(offset) => offset,
        Start::Around(player) => match members.iter().position(|&(_, member)| member == player) {
            Some(index) => selection.offset_around(index as u64 + 1, total),
            None => return Ok(None),
        },
    };
    let page = members.into_iter().skip(offset.min(total) as usize).take(selection.limit as usize);
    Ok(Some(Places { total, offset, places: page.map(|(place, _)| place).collect() }))
}

/// Turns consecutive places, the first of them after `offset` others, into entries.
async fn describe(tx: &mut Conn, scope: Scope, offset: u64, places: &[Place]) -> Result<Vec<Entry>> {
    type Row = (i64, Uuid, String, Option<Uuid>, Option<i64>, Option<i64>);
    let query = match scope {
        Scope::Day(_) => {
            "SELECT r.serial, p.id, p.name, r.id, attempt, submitted_at
             FROM (VALUES ...) AS page CROSS JOIN runs r CROSS JOIN players p
             WHERE r.serial = column1 AND p.serial = r.player"
        }
        _ => {
            "SELECT serial, id, name, CAST(NULL AS UUID), CAST(NULL AS BIGINT), CAST(NULL AS BIGINT)
             FROM (VALUES ...) AS page CROSS JOIN players WHERE serial = column1"
        }
    };
    let rows: Vec<Row> = values(query, places.iter().map(|place| row![place.serial])).all(tx).await?;
    let mut rows: HashMap<i64, Row> = rows.into_iter().map(|row| (row.0, row)).collect();
    let entry = |(&place, before): (&Place, u64)| {
        let (_, id, name, run_id, attempt, submitted_at) =
            rows.remove(&place.serial).ok_or(Error::Damaged("a standing"))?;
        let (score, days) = match scope {
            Scope::Day(_) => (Some(place.score), None),
            Scope::Period(_) => (Some(place.score), Some(place.tie.into())),
            Scope::Streaks(_) => (None, Some(place.score)),
        };
        Ok(Entry {
            rank: before + 1,
            player: PlayerRef { id, name },
            score,
            days,
            run_id,
            max_tile: run_id.and(Some(1 << place.tile)),
            move_count: run_id.and(Some(place.tie)),
            attempt: attempt.map(|attempt| attempt as u32),
            submitted_at: submitted_at.map(columns::time).transpose()?,
            place,
        })
    };
    places.iter().zip(offset..).map(entry).collect()
}
