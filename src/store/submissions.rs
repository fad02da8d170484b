//! Storing and ranking new runs, many in one transaction and in one statement for each step.

use std::collections::{BTreeSet, HashMap};

use chrono::{DateTime, Utc};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{
    Change, Conn, Player, Result, Run, Store, columns, runs, spans,
    sql::{row, sql, values},
    standings,
};
use crate::{
    daily::{Date, MOST_RUNS},
    engine::{Direction, Outcome, RULES},
    ranking::{BoardId, Division, RankedRun, Reason, Scope},
};

/// A run that has been replayed and screened.
#[derive(Clone, Debug)]
pub struct Submission {
    pub player: Player,
    pub date: Date,
    pub moves: Vec<Direction>,
    pub outcome: Outcome,
    pub reasons: Vec<Reason>,
    /// The version of the screening method and the evidence it found.
    pub screening: Option<(u32, f64)>,
    pub fingerprints: Vec<i64>,
    /// Runs up to this serial number have been ruled out as the original of a copy.
    pub compared_up_to: i64,
}

impl Submission {
    fn division(&self) -> Division {
        match (self.player.bot, self.reasons.is_empty()) {
            (true, _) => Division::Bots,
            (false, true) => Division::People,
            (false, false) => Division::Freestyle,
        }
    }

    fn may_be_a_copy(&self) -> bool {
        !self.player.bot && !self.reasons.contains(&Reason::Duplicate)
    }
}

/// What became of a submission. Only `New` stores anything.
#[derive(Debug)]
pub enum Recorded {
    /// With the rank of the player's best run in its division.
    New(Box<Run>, u64),
    /// The player has sent the same list before.
    Repeat,
    /// Runs of other players, the latest with this serial number, share a fingerprint and must be compared first.
    Resembles(i64),
    TooManyRuns,
    /// The player was banned or deleted while the run waited.
    NoPlayer,
}

/// A player's run on the same date.
#[derive(sqlx::FromRow)]
struct Earlier {
    player: i64,
    attempt: Option<i64>,
    move_count: Option<i64>,
    digest: Option<Vec<u8>>,
}

pub(super) fn digest(moves: &[Direction]) -> Vec<u8> {
    Sha256::digest(moves.iter().map(|direction| direction.letter() as u8).collect::<Vec<_>>()).to_vec()
}

impl Store {
    /// Answers each submission, in order. No two of them may have the same player or share a fingerprint.
    pub async fn record(&self, batch: &[&Submission], now: DateTime<Utc>) -> Result<(Vec<Recorded>, Change)> {
        let mut tx = self.write().await?;
        let revise =
            sql("UPDATE revision SET version = version + 1, last_run = last_run + $1 RETURNING version, last_run");
        let (version, last_serial): (i64, i64) = revise.bind(batch.len() as u64).one(&mut tx).await?;
        let earlier = earlier_runs(&mut tx, batch).await?;
        let resembled = resembled_runs(&mut tx, batch).await?;

        let now = columns::time(now.timestamp_millis())?;
        let mut answers = Vec::new();
        for (submission, serial) in batch.iter().zip(last_serial + 1 - batch.len() as i64..) {
            let player = submission.player.serial;
            let resembled = resembled.get(&player).filter(|&&run| run > submission.compared_up_to);
            answers.push(match (attempt(submission, earlier.get(&player)), resembled) {
                (Err(refusal), _) => refusal,
                (Ok(_), Some(&run)) => Recorded::Resembles(run),
                (Ok(attempt), None) => Recorded::New(Box::new(new_run(submission, serial, attempt, now)), 0),
            });
        }
        let (new, ranks): (Vec<_>, Vec<_>) = (batch.iter().zip(&mut answers))
            .filter_map(|(&submission, answer)| match answer {
                Recorded::New(run, rank) => Some(((submission, &**run), rank)),
                _ => None,
            })
            .unzip();
        if new.is_empty() {
            return Ok((answers, Change::default()));
        }

        insert(&mut tx, &new, version).await?;
        let (found, change) = rank(&mut tx, &new, Date::of(now), version).await?;
        ranks.into_iter().zip(found).for_each(|(rank, found)| *rank = found);
        tx.commit().await?;
        Ok((answers, change))
    }

    /// The first run after `after`, by another player, that shares a fingerprint with the submission.
    pub async fn next_resembled_run(
        &self,
        submission: &Submission,
        after: i64,
    ) -> Result<Option<(i64, Vec<Direction>)>> {
        let query = values(
            "SELECT serial, moves, move_count FROM runs WHERE serial = (
                 SELECT MIN((SELECT run FROM fingerprints JOIN runs ON serial = run
                             WHERE fingerprint = column1 AND run > column2 AND player <> column3 ORDER BY run LIMIT 1))
                 FROM (VALUES ...) AS wanted)",
            submission.fingerprints.iter().map(|&fingerprint| row![fingerprint, after, submission.player.serial]),
        );
        let first = query.all::<(i64, Vec<u8>, i64)>(&mut self.read().await?).await?.into_iter().min();
        Ok(first.map(|(serial, packed, count)| (serial, columns::unpack_moves(&packed, count))))
    }

    /// Drops some of the fingerprints of dates before `open_from`, and returns how many.
    pub async fn forget_fingerprints(&self, open_from: Date) -> Result<u64> {
        let mut tx = self.write().await?;
        let delete = sql("DELETE FROM fingerprints WHERE run IN (
                              SELECT run FROM (SELECT run FROM fingerprints ORDER BY run LIMIT 1000) AS oldest
                              JOIN runs ON serial = run WHERE day < $1)");
        let dropped = delete.bind(open_from).run(&mut tx).await?;
        tx.commit().await?;
        Ok(dropped)
    }
}

/// For each player who may submit, their runs on the submission's date, oldest first.
async fn earlier_runs(tx: &mut Conn, batch: &[&Submission]) -> Result<HashMap<i64, Vec<Earlier>>> {
    let query = values(
        "SELECT p.serial AS player, attempt, move_count, digest
         FROM (VALUES ...) AS wanted JOIN players p ON p.serial = column1 AND banned = 0
         LEFT JOIN runs r ON r.player = column1 AND day = column2
         ORDER BY r.serial",
        batch.iter().map(|submission| row![submission.player.serial, submission.date]),
    );
    let mut by_player = HashMap::<_, Vec<_>>::new();
    for run in query.all::<Earlier>(tx).await? {
        by_player.entry(run.player).or_default().extend(run.attempt.is_some().then_some(run));
    }
    Ok(by_player)
}

/// For each player, the latest run of someone else that shares a fingerprint with their submission.
async fn resembled_runs(tx: &mut Conn, batch: &[&Submission]) -> Result<HashMap<i64, i64>> {
    let suspects = batch.iter().filter(|submission| submission.may_be_a_copy());
    let query = values(
        "SELECT column1, COALESCE(MAX((SELECT run FROM fingerprints JOIN runs ON serial = run
                                       WHERE fingerprint = column2 AND player <> column1 ORDER BY run DESC LIMIT 1)), 0)
         FROM (VALUES ...) AS wanted GROUP BY column1",
        suspects.flat_map(|suspect| suspect.fingerprints.iter().map(|&print| row![suspect.player.serial, print])),
    );
    let mut found: Vec<(i64, i64)> = query.all(tx).await?;
    // A long list is asked in parts, each with its own latest run; collecting keeps the last.
    found.sort_unstable();
    Ok(found.into_iter().collect())
}

fn attempt(submission: &Submission, earlier: Option<&Vec<Earlier>>) -> Result<u32, Recorded> {
    let earlier = earlier.ok_or(Recorded::NoPlayer)?;
    let Some(latest) = earlier.last() else { return Ok(1) };
    let whole = Some(digest(&submission.moves));
    if earlier.iter().any(|run| run.digest == whole) {
        return Err(Recorded::Repeat);
    }
    if earlier.len() >= MOST_RUNS {
        return Err(Recorded::TooManyRuns);
    }
    let start = latest.move_count.and_then(|count| submission.moves.get(..count as usize));
    let extends = start.map(digest) == latest.digest;
    Ok(latest.attempt.unwrap_or(0) as u32 + u32::from(!extends))
}

fn new_run(submission: &Submission, serial: i64, attempt: u32, now: DateTime<Utc>) -> Run {
    Run {
        id: Uuid::now_v7(),
        date: submission.date,
        player: (&submission.player).into(),
        outcome: submission.outcome,
        attempt,
        division: submission.division(),
        reasons: submission.reasons.clone(),
        rules: RULES,
        submitted_at: now,
        hidden: false,
        moves: None,
        serial,
        seed: submission.date.seed(),
        screening: submission.screening,
    }
}

async fn insert(tx: &mut Conn, new: &[(&Submission, &Run)], version: i64) -> Result<()> {
    let rows = new.iter().map(|(submission, run)| {
        let (method, foresight) = run.screening.unzip();
        row![
            run.serial,
            run.id,
            submission.player.serial,
            run.date,
            run.seed.as_str(),
            run.rules,
            run.attempt,
            run.division.as_str(),
            runs::reason_words(&run.reasons),
            method,
            foresight,
            run.hidden,
            run.outcome.score,
            run.outcome.move_count,
            run.outcome.board.exponents(),
            run.submitted_at,
            digest(&submission.moves),
            columns::pack_moves(&submission.moves),
        ]
    });
    let insert =
        "INSERT INTO runs (serial, id, player, day, seed, rules, attempt, division, reasons, screening, foresight,
                                    hidden, score, move_count, board, submitted_at, digest, moves) VALUES ...";
    values(insert, rows).run(tx).await?;

    let prints = new.iter().flat_map(|(submission, run)| submission.fingerprints.iter().map(|&p| row![run.serial, p]));
    values("INSERT INTO fingerprints (run, fingerprint) VALUES ... ON CONFLICT DO NOTHING", prints).run(tx).await?;

    let days: BTreeSet<Date> = new.iter().map(|(_, run)| run.date).collect();
    let touch = "INSERT INTO days (day, version) VALUES ... ON CONFLICT (day) DO UPDATE SET version = excluded.version";
    values(touch, days.into_iter().map(|day| row![day, version])).run(tx).await
}

/// Adds the runs to their players' standings, and finds each player's rank for the day.
async fn rank(tx: &mut Conn, new: &[(&Submission, &Run)], today: Date, version: i64) -> Result<(Vec<u64>, Change)> {
    let wanted: Vec<_> =
        new.iter().map(|(submission, run)| (submission.player.serial, run.date, run.division)).collect();
    let before = standings::load_for_runs(tx, &wanted, today).await?;
    let mut after = before.clone();
    let mut bests = Vec::new();
    for (&(player, date, division), (_, run)) in wanted.iter().zip(new) {
        let (place, over) = (standings::day_place(run.serial, &run.outcome), run.outcome.over);
        let ledger = after.entry(player).or_default();
        ledger.add(player, &RankedRun { date, submitted_on: today, division, attempt: run.attempt, over, place });
        let board = BoardId::new(Scope::Day(date), division);
        bests.push((board, ledger.standings[&board].best));
    }
    let change = standings::save(tx, &before, &after, version).await?;
    Ok((spans::ranks(tx, &bests).await?, change))
}
