//! Keeps the tables that follow from runs, sealed games and ratings: every change is a player's ledger before and after.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::RangeInclusive,
};

use super::{
    Conn, Result,
    columns::{Flag, Splits, Time},
    rows::{AverageRow, PositionRow},
    spans,
    sql::{row, sql, values},
};
use crate::{
    daily::Date,
    ids::{GameSerial, PlayerSerial, RunSerial},
    ranking::{
        Average, Division, LeaderboardId, Ledger, RankedGame, RankedRating, RankedRun, SortKey, Standing, Streaks,
        score_band,
    },
    sealed,
};

pub type Ledgers = BTreeMap<PlayerSerial, Ledger>;

/// What one version did to the leaderboards.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub version: i64,
    /// For each leaderboard that changed: how many players it gained, and the best key that came or went. `None` if
    /// any page may have changed, as a rename can do.
    pub leaderboards: Option<HashMap<LeaderboardId, (i64, SortKey)>>,
}

impl Change {
    pub(super) fn unknown(version: i64) -> Self {
        Self { version, leaderboards: None }
    }
}

#[derive(sqlx::FromRow)]
struct StandingRow {
    player: PlayerSerial,
    board: LeaderboardId,
    place: SortKey,
    first_place: Option<SortKey>,
}

#[derive(sqlx::FromRow)]
struct StreakRow {
    player: PlayerSerial,
    first_day: Date,
    last_day: Date,
}

#[derive(sqlx::FromRow)]
struct RankedRunRow {
    player: PlayerSerial,
    serial: RunSerial,
    day: Date,
    submitted_at: Time,
    division: Division,
    attempt: i64,
    #[sqlx(flatten)]
    position: PositionRow,
}

#[derive(sqlx::FromRow)]
struct RankedGameRow {
    player: PlayerSerial,
    serial: GameSerial,
    division: Division,
    #[sqlx(flatten)]
    position: PositionRow,
    splits: Splits,
    finished_at: Time,
}

#[derive(sqlx::FromRow)]
struct RankedRatingRow {
    player: PlayerSerial,
    bot: Flag,
    value: f64,
    number: i64,
    played_at: Time,
}

#[derive(sqlx::FromRow)]
struct LedgerAverageRow {
    player: PlayerSerial,
    board: LeaderboardId,
    #[sqlx(flatten)]
    average: AverageRow,
}

/// As much of each player's ledger as a new run of theirs, on that date and in that division, can change.
pub async fn load_for_runs(tx: &mut Conn, runs: &[(PlayerSerial, Date, Division)], today: Date) -> Result<Ledgers> {
    let wanted = runs.iter().flat_map(|&(player, date, division)| {
        let ranges = LeaderboardId::of_run(date, division)
            .map(|leaderboard| leaderboard..=leaderboard)
            .into_iter()
            .chain([LeaderboardId::STREAKS]);
        ranges.map(move |range| row![player, *range.start(), *range.end()])
    });
    let standings = values(
        "SELECT player, board, place, first_place FROM (VALUES ...) AS wanted CROSS JOIN standings
         WHERE player = column1 AND board BETWEEN column2 AND column3",
        wanted,
    );
    let streaks = values(
        "SELECT player, first_day, last_day FROM (VALUES ...) AS wanted CROSS JOIN streaks
         WHERE player = column1 AND last_day >= column2",
        runs.iter().map(|&(player, date, _)| row![player, Streaks::alive_from(today).min(date.plus(-1))]),
    );
    Ok(assemble(standings.all(tx).await?, streaks.all(tx).await?, Vec::new()))
}

/// Ranks games that have just finished.
pub async fn add_games(tx: &mut Conn, games: &[(PlayerSerial, RankedGame)], version: i64) -> Result<Change> {
    let wanted = games.iter().flat_map(|(player, game)| {
        let records = game.keys().flat_map(|(record, _)| LeaderboardId::of_game(game, record));
        records.chain(LeaderboardId::of_average(game)).map(|id| row![*player, id])
    });
    let standings = "SELECT player, board, place, first_place FROM (VALUES ...) AS wanted CROSS JOIN standings
                     WHERE player = column1 AND board = column2";
    let standings = values(standings, wanted.collect::<Vec<_>>()).all(tx).await?;
    let wanted = games.iter().filter_map(|(player, game)| Some(row![*player, LeaderboardId::of_average(game)?]));
    let averages = "SELECT player, board, games, total, squares FROM (VALUES ...) AS wanted CROSS JOIN averages
                    WHERE player = column1 AND board = column2";
    let mut before = assemble(standings, Vec::new(), values(averages, wanted.collect::<Vec<_>>()).all(tx).await?);
    let tiles = "SELECT serial, sealed_tile FROM players WHERE serial IN (VALUES ...) AND sealed_tile IS NOT NULL";
    add_sealed_tiles(&mut before, values(tiles, games.iter().map(|(player, _)| row![*player])).all(tx).await?);
    let mut after = before.clone();
    games.iter().for_each(|(player, game)| after.entry(*player).or_default().add_game(*player, game));
    save(tx, &before, &after, version).await
}

/// Ranks players whose ratings have changed.
pub async fn rank_ratings(tx: &mut Conn, players: &[PlayerSerial], version: i64) -> Result<Change> {
    let stored = "SELECT player, board, place, first_place FROM (VALUES ...) AS wanted CROSS JOIN standings
                  WHERE player = column1 AND board BETWEEN column2 AND column3";
    let (first, last) = LeaderboardId::RATINGS.into_inner();
    let stored = values(stored, players.iter().map(|&player| row![player, first, last])).all(tx).await?;
    let (before, mut after) = (assemble(stored, Vec::new(), Vec::new()), Ledgers::new());
    add_ratings(tx, &mut after, &Vec::from_iter(players.iter().map(|&player| player..=player))).await?;
    save(tx, &before, &after, version).await
}

/// Adds the settled ratings of these ranges of players.
async fn add_ratings(conn: &mut Conn, ledgers: &mut Ledgers, players: &[RangeInclusive<PlayerSerial>]) -> Result<()> {
    let query = "SELECT player, bot, value, number, played_at FROM (VALUES ...) AS wanted CROSS JOIN players p CROSS JOIN ratings
                 WHERE p.serial BETWEEN column1 AND column2 AND banned = 0 AND player = p.serial AND settled = 1
                 AND number = (SELECT MAX(number) FROM ratings WHERE player = p.serial)";
    let rows = values(query, players.iter().map(|range| row![*range.start(), *range.end()])).all(conn).await?;
    for RankedRatingRow { player, bot, value, number, played_at } in rows {
        let division = if bot.0 { Division::Bots } else { Division::People };
        let rating = RankedRating { division, value, games: number as u64, played_on: Date::of(played_at.0) };
        ledgers.entry(player).or_default().add_rating(player, &rating);
    }
    Ok(())
}

/// The whole ledgers of a range of players, as stored.
pub async fn load(conn: &mut Conn, players: &RangeInclusive<PlayerSerial>) -> Result<Ledgers> {
    let within = |query: &'static str| sql(query).bind(*players.start()).bind(*players.end());
    let standings = within("SELECT player, board, place, first_place FROM standings WHERE player BETWEEN $1 AND $2");
    let streaks = within("SELECT player, first_day, last_day FROM streaks WHERE player BETWEEN $1 AND $2");
    let averages = within("SELECT player, board, games, total, squares FROM averages WHERE player BETWEEN $1 AND $2");
    let tiles =
        within("SELECT serial, sealed_tile FROM players WHERE serial BETWEEN $1 AND $2 AND sealed_tile IS NOT NULL");
    let mut ledgers = assemble(standings.all(conn).await?, streaks.all(conn).await?, averages.all(conn).await?);
    add_sealed_tiles(&mut ledgers, tiles.all(conn).await?);
    Ok(ledgers)
}

fn add_sealed_tiles(ledgers: &mut Ledgers, tiles: Vec<(PlayerSerial, i64)>) {
    for (player, tile) in tiles {
        ledgers.entry(player).or_default().sealed_tile = Some(tile as u64);
    }
}

fn assemble(standings: Vec<StandingRow>, streaks: Vec<StreakRow>, averages: Vec<LedgerAverageRow>) -> Ledgers {
    let mut ledgers = Ledgers::new();
    for LedgerAverageRow { player, board, average } in averages {
        ledgers.entry(player).or_default().averages.insert(board, average.into());
    }
    for StandingRow { player, board: leaderboard, place: key, first_place } in standings {
        ledgers.entry(player).or_default().standings.insert(leaderboard, Standing { best: key, first: first_place });
    }
    for StreakRow { player, first_day, last_day } in streaks {
        ledgers.entry(player).or_default().streaks.0.insert(first_day, last_day);
    }
    ledgers
}

/// The ledgers of a range of players, worked out from their runs, games and ratings alone.
pub async fn derive(conn: &mut Conn, players: &RangeInclusive<PlayerSerial>) -> Result<Ledgers> {
    let query = sql("SELECT player, r.serial, day, submitted_at, division, attempt, board, score, move_count
                     FROM runs r JOIN players p ON p.serial = r.player
                     WHERE player BETWEEN $1 AND $2 AND p.serial BETWEEN $1 AND $2 AND hidden = 0 AND banned = 0
                     ORDER BY player, r.serial");
    let rows: Vec<RankedRunRow> = query.bind(*players.start()).bind(*players.end()).all(conn).await?;
    let mut ledgers = Ledgers::new();
    for RankedRunRow { player, serial, day, submitted_at, division, attempt, position } in rows {
        let (submitted_on, outcome) = (Date::of(submitted_at.0), position.position().outcome());
        let run = RankedRun { date: day, submitted_on, division, attempt: attempt as u32, serial, outcome };
        ledgers.entry(player).or_default().add(player, &run);
    }
    let query = sql("SELECT player, g.serial, division, board, score, move_count, splits, finished_at
                     FROM games g JOIN players p ON p.serial = g.player
                     WHERE player BETWEEN $1 AND $2 AND p.serial BETWEEN $1 AND $2 AND hidden = 0 AND banned = 0
                     AND ending IS NOT NULL AND ends_at IS NULL");
    let rows: Vec<RankedGameRow> = query.bind(*players.start()).bind(*players.end()).all(conn).await?;
    for RankedGameRow { player, serial, division, position, splits, finished_at } in rows {
        let game = sealed::ranked(serial, division, position.position(), &splits.0, finished_at.0);
        ledgers.entry(player).or_default().add_game(player, &game);
    }
    add_ratings(conn, &mut ledgers, std::slice::from_ref(players)).await?;
    ledgers.retain(|_, ledger| *ledger != Ledger::default());
    Ok(ledgers)
}

/// Ranks one player afresh, after a change to their runs, their games or their ban.
pub async fn rank_afresh(tx: &mut Conn, player: PlayerSerial, version: i64) -> Result<()> {
    let (stored, derived) = (load(tx, &(player..=player)).await?, derive(tx, &(player..=player)).await?);
    save(tx, &stored, &derived, version).await?;
    touch_days_of(tx, player, version).await.map(drop)
}

/// Marks each day that the player has a run on as changed, and returns how many there are.
pub async fn touch_days_of(tx: &mut Conn, player: PlayerSerial, version: i64) -> Result<u64> {
    let update = sql("UPDATE days SET version = $2 WHERE day IN (SELECT day FROM runs WHERE player = $1)");
    update.bind(player).bind(version).run(tx).await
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
    let (mut averaged, mut unaveraged, nothing) = (vec![], vec![], Ledger::default());
    let mut days_changed = false;
    for (player, old, new) in differences(before, after) {
        let (old, new) = (old.unwrap_or(&nothing), new.unwrap_or(&nothing));
        if old.sealed_tile != new.sealed_tile {
            sql("UPDATE players SET sealed_tile = $2 WHERE serial = $1")
                .bind(player)
                .bind(new.sealed_tile)
                .run(tx)
                .await?;
            // The days' leaderboards show it.
            days_changed |= touch_days_of(tx, player, version).await? > 0;
        }
        for (leaderboard, old, new) in differences(&old.standings, &new.standings) {
            match new {
                Some(new) => placed.push(row![player, leaderboard, new.best, new.first]),
                None => unplaced.push(row![player, leaderboard]),
            }
            steps.extend(old.map(|old| (leaderboard, old.best, -1)));
            steps.extend(new.map(|new| (leaderboard, new.best, 1)));
        }
        for (leaderboard, _, average) in differences(&old.averages, &new.averages) {
            match average {
                Some(&Average { games, total, squares }) => {
                    averaged.push(row![player, leaderboard, games, total, squares])
                }
                None => unaveraged.push(row![player, leaderboard]),
            }
        }
        for (first, _, last) in differences(&old.streaks.0, &new.streaks.0) {
            match last {
                Some(&last) => fed.push(row![player, first, last]),
                None => unfed.push(row![player, first]),
            }
        }
    }

    let upsert = "INSERT INTO standings (player, board, place, first_place) VALUES ...
                 ON CONFLICT (player, board) DO UPDATE SET place = excluded.place, first_place = excluded.first_place";
    values(upsert, placed).run(tx).await?;
    let delete = "DELETE FROM standings WHERE (player, board) IN (SELECT column1, column2 FROM (VALUES ...) AS gone)";
    values(delete, unplaced).run(tx).await?;
    let feed = "INSERT INTO streaks (player, first_day, last_day) VALUES ...
                ON CONFLICT (player, first_day) DO UPDATE SET last_day = excluded.last_day";
    values(feed, fed).run(tx).await?;
    let unfeed = "DELETE FROM streaks WHERE (player, first_day) IN (SELECT column1, column2 FROM (VALUES ...) AS gone)";
    values(unfeed, unfed).run(tx).await?;
    let upsert = "INSERT INTO averages (player, board, games, total, squares) VALUES ... ON CONFLICT (player, board)
                  DO UPDATE SET games = excluded.games, total = excluded.total, squares = excluded.squares";
    values(upsert, averaged).run(tx).await?;
    let delete = "DELETE FROM averages WHERE (player, board) IN (SELECT column1, column2 FROM (VALUES ...) AS gone)";
    values(delete, unaveraged).run(tx).await?;
    spans::adjust(tx, &steps).await?;
    tally(tx, steps.iter().copied()).await?;

    let mut leaderboards = HashMap::new();
    for (leaderboard, key, step) in steps {
        let (gained, best) = leaderboards.entry(leaderboard).or_insert((0, key));
        (*gained, *best) = (*gained + step, key.min(*best));
    }
    Ok(Change { version, leaderboards: (!days_changed).then_some(leaderboards) })
}

/// Counts by leaderboard, band of scores and top tile.
pub type Tallies = BTreeMap<(LeaderboardId, i64, i64), i64>;

pub fn count(tallies: &mut Tallies, leaderboard: LeaderboardId, key: SortKey, step: i64) {
    if LeaderboardId::DAYS.contains(&leaderboard) {
        *tallies.entry((leaderboard, score_band(key.score).start as i64, 1 << key.tile)).or_default() += step;
    }
}

async fn tally(tx: &mut Conn, steps: impl Iterator<Item = (LeaderboardId, SortKey, i64)>) -> Result<()> {
    let mut tallies = Tallies::new();
    steps.for_each(|(leaderboard, key, step)| count(&mut tallies, leaderboard, key, step));
    add_tallies(tx, tallies).await
}

pub async fn add_tallies(tx: &mut Conn, tallies: Tallies) -> Result<()> {
    let changed = tallies.into_iter().filter(|&(_, step)| step != 0);
    let upsert = "INSERT INTO tallies (board, band, tile, players) VALUES ...
                  ON CONFLICT (board, band, tile) DO UPDATE SET players = tallies.players + excluded.players";
    values(upsert, changed.map(|((leaderboard, band, tile), step)| row![leaderboard, band, tile, step])).run(tx).await
}
