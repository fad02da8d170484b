//! Keeps the tables that follow from runs: every change is a player's ledger before and after.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::RangeInclusive,
};

use super::{
    Conn, Result, columns, runs, spans,
    sql::{row, sql, values},
};
use crate::{
    daily::Date,
    engine::Outcome,
    ranking::{BoardId, Division, Ledger, Place, RankedRun, Standing, Streaks, score_band},
};

/// Ledgers by their player's serial number.
pub type Ledgers = BTreeMap<i64, Ledger>;

/// What one version did to the leaderboards.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub version: i64,
    /// For each board that changed: how many players it gained, and the best place that was taken or left.
    pub boards: HashMap<BoardId, (i64, Place)>,
}

type StandingRow = (i64, i64, Vec<u8>, Option<Vec<u8>>);
type StreakRow = (i64, i64, i64);

pub fn day_place(serial: i64, outcome: &Outcome) -> Place {
    Place { score: outcome.score, tie: outcome.move_count, serial, tile: outcome.max_tile.ilog2() as u8 }
}

/// As much of each player's ledger as a new run of theirs, on that date and in that division, can change.
pub async fn load_for_runs(tx: &mut Conn, runs: &[(i64, Date, Division)], today: Date) -> Result<Ledgers> {
    let boards = runs.iter().flat_map(|&(player, date, division)| {
        let ranges = BoardId::of_run(date, division).map(|board| board..=board).into_iter().chain([BoardId::STREAKS]);
        ranges.map(move |range| row![player, *range.start(), *range.end()])
    });
    let standings = values(
        "SELECT player, board, place, first_place FROM (VALUES ...) AS wanted CROSS JOIN standings
         WHERE player = column1 AND board BETWEEN column2 AND column3",
        boards,
    );
    let streaks = values(
        "SELECT player, first_day, last_day FROM (VALUES ...) AS wanted CROSS JOIN streaks
         WHERE player = column1 AND last_day >= column2",
        runs.iter().map(|&(player, date, _)| row![player, Streaks::alive_from(today).min(date.plus(-1))]),
    );
    assemble(standings.all(tx).await?, streaks.all(tx).await?)
}

/// The whole ledgers of a range of players, as stored.
pub async fn load(conn: &mut Conn, players: &RangeInclusive<i64>) -> Result<Ledgers> {
    let within = |query: &'static str| sql(query).bind(*players.start()).bind(*players.end());
    let standings = within("SELECT player, board, place, first_place FROM standings WHERE player BETWEEN $1 AND $2");
    let streaks = within("SELECT player, first_day, last_day FROM streaks WHERE player BETWEEN $1 AND $2");
    assemble(standings.all(conn).await?, streaks.all(conn).await?)
}

fn assemble(standings: Vec<StandingRow>, streaks: Vec<StreakRow>) -> Result<Ledgers> {
    let mut ledgers = Ledgers::new();
    for (player, board, best, first) in standings {
        let standing =
            Standing { best: columns::place(&best)?, first: first.as_deref().map(columns::place).transpose()? };
        ledgers.entry(player).or_default().standings.insert(BoardId(board), standing);
    }
    for (player, first, last) in streaks {
        ledgers.entry(player).or_default().streaks.0.insert(columns::date(first)?, columns::date(last)?);
    }
    Ok(ledgers)
}

/// The ledgers of a range of players, worked out from their runs alone.
pub async fn derive(conn: &mut Conn, players: &RangeInclusive<i64>) -> Result<Ledgers> {
    type Row = (i64, i64, i64, i64, String, i64, Vec<u8>, i64, i64);
    let query = sql("SELECT player, r.serial, day, submitted_at, division, attempt, board, score, move_count
                     FROM runs r JOIN players p ON p.serial = r.player
                     WHERE player BETWEEN $1 AND $2 AND p.serial BETWEEN $1 AND $2 AND hidden = 0 AND banned = 0
                     ORDER BY player, r.serial");
    let rows: Vec<Row> = query.bind(*players.start()).bind(*players.end()).all(conn).await?;
    let mut ledgers = Ledgers::new();
    for (player, serial, day, submitted_at, division, attempt, board, score, move_count) in rows {
        let outcome = runs::outcome(&board, score, move_count)?;
        let run = RankedRun {
            date: columns::date(day)?,
            submitted_on: Date::of(columns::time(submitted_at)?),
            division: columns::from_word(&division)?,
            attempt: attempt as u32,
            over: outcome.over,
            place: day_place(serial, &outcome),
        };
        ledgers.entry(player).or_default().add(player, &run);
    }
    Ok(ledgers)
}

/// Ranks one player anew, after a change to their runs or their ban.
pub async fn restate(tx: &mut Conn, player: i64, version: i64) -> Result<()> {
    let (stored, derived) = (load(tx, &(player..=player)).await?, derive(tx, &(player..=player)).await?);
    save(tx, &stored, &derived, version).await?;
    touch_days_of(tx, player, version).await
}

/// Marks each day that the player has a run on as changed.
pub async fn touch_days_of(tx: &mut Conn, player: i64, version: i64) -> Result<()> {
    let update = sql("UPDATE days SET version = $2 WHERE day IN (SELECT day FROM runs WHERE player = $1)");
    update.bind(player).bind(version).run(tx).await.map(drop)
}

/// Each key whose value differs, with its old and new value.
fn differences<'a, K: Ord + Copy, V: PartialEq>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (K, Option<&'a V>, Option<&'a V>)> {
    let keys: BTreeSet<K> = old.keys().chain(new.keys()).copied().collect();
    keys.into_iter().map(|key| (key, old.get(&key), new.get(&key))).filter(|(_, old, new)| old != new)
}

/// Writes the difference between two sets of ledgers.
pub async fn save(tx: &mut Conn, before: &Ledgers, after: &Ledgers, version: i64) -> Result<Change> {
    let (mut placed, mut unplaced, mut fed, mut unfed, mut steps) = (vec![], vec![], vec![], vec![], vec![]);
    let nothing = Ledger::default();
    for (player, old, new) in differences(before, after) {
        let (old, new) = (old.unwrap_or(&nothing), new.unwrap_or(&nothing));
        for (board, old, new) in differences(&old.standings, &new.standings) {
            match new {
                Some(new) => placed.push(row![player, board, new.best, new.first]),
                None => unplaced.push(row![player, board]),
            }
            steps.extend(old.map(|old| (board, old.best, -1)));
            steps.extend(new.map(|new| (board, new.best, 1)));
        }
        for (first, _, last) in differences(&old.streaks.0, &new.streaks.0) {
            match last {
                Some(&last) => fed.push(row![player, first, last]),
                None => unfed.push(row![player, first]),
            }
        }
    }

    let place = "INSERT INTO standings (player, board, place, first_place) VALUES ...
                 ON CONFLICT (player, board) DO UPDATE SET place = excluded.place, first_place = excluded.first_place";
    values(place, placed).run(tx).await?;
    let unplace = "DELETE FROM standings WHERE (player, board) IN (SELECT column1, column2 FROM (VALUES ...) AS gone)";
    values(unplace, unplaced).run(tx).await?;
    let feed = "INSERT INTO streaks (player, first_day, last_day) VALUES ...
                ON CONFLICT (player, first_day) DO UPDATE SET last_day = excluded.last_day";
    values(feed, fed).run(tx).await?;
    let unfeed = "DELETE FROM streaks WHERE (player, first_day) IN (SELECT column1, column2 FROM (VALUES ...) AS gone)";
    values(unfeed, unfed).run(tx).await?;
    spans::adjust(tx, &steps).await?;
    tally(tx, steps.iter().copied()).await?;

    let mut boards = HashMap::new();
    for (board, place, step) in steps {
        let (gained, best) = boards.entry(board).or_insert((0, place));
        (*gained, *best) = (*gained + step, place.min(*best));
    }
    Ok(Change { version, boards })
}

/// Counts by board, band of scores and top tile.
pub type Tallies = BTreeMap<(BoardId, i64, i64), i64>;

pub fn count(tallies: &mut Tallies, board: BoardId, place: Place, step: i64) {
    if BoardId::DAYS.contains(&board) {
        *tallies.entry((board, score_band(place.score).start as i64, 1 << place.tile)).or_default() += step;
    }
}

async fn tally(tx: &mut Conn, steps: impl Iterator<Item = (BoardId, Place, i64)>) -> Result<()> {
    let mut tallies = Tallies::new();
    steps.for_each(|(board, place, step)| count(&mut tallies, board, place, step));
    add_tallies(tx, tallies).await
}

pub async fn add_tallies(tx: &mut Conn, tallies: Tallies) -> Result<()> {
    let changed = tallies.into_iter().filter(|&(_, step)| step != 0);
    let upsert = "INSERT INTO tallies (board, band, tile, players) VALUES ...
                  ON CONFLICT (board, band, tile) DO UPDATE SET players = tallies.players + excluded.players";
    values(upsert, changed.map(|((board, band, tile), step)| row![board, band, tile, step])).run(tx).await
}
