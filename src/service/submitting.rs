//! From a submitted move list to a stored, ranked run.

use std::sync::Arc;

use super::{App, Error, ErrorCode, Lane, RawMoves, Result};
use crate::{
    daily::{Date, MOST_MOVES, MOST_RUNS, Status},
    engine::{self, Direction, Size},
    ranking::Reason,
    review::{copies, foresight},
    store::{Player, Recorded, Run, Submission},
};

/// A list this short is not screened, and so costs less than handing it to another thread.
const MOVES_JUDGED_IN_PLACE: usize = 200;

pub struct Submitted {
    pub run: Run,
    /// Of the player's best run in the run's division. `None` if the operator has hidden all of them.
    pub rank: Option<u64>,
    /// False for a list that the player has sent before.
    pub is_new: bool,
}

impl App {
    pub async fn submit(
        &self,
        player: &Player,
        date: Date,
        moves: RawMoves,
        claimed: Option<u64>,
    ) -> Result<Submitted> {
        let now = self.now();
        match date.status(now) {
            Status::Open => {}
            Status::Upcoming => {
                let opens = date.opens_at();
                let detail =
                    format!("{date} opens at {opens}, and it is {} here; check your clock", now.format("%F %R UTC"));
                return Err(ErrorCode::DateUpcoming.because(detail));
            }
            Status::Closed => {
                let closed = ErrorCode::DateClosed.because(format!("{date} closed at {}", date.closes_at()));
                let moves = self.compute(Lane::Submissions, move |_| Ok(directions(&moves).ok())).await?;
                return self.repeated(player, date, &moves.unwrap_or_default(), claimed).await?.ok_or(closed);
            }
        }

        let short = moves.bytes() <= MOVES_JUDGED_IN_PLACE;
        let owner = player.clone();
        let judge = move || judge(owner, date, &moves, claimed);
        let submission = if short { judge() } else { self.compute(Lane::Submissions, move |_| judge()).await };
        let mut submission = Arc::new(submission?);
        loop {
            return match self.record(submission.clone()).await? {
                Recorded::New(run, rank) => {
                    metrics::counter!("daily2048_runs_total", "division" => run.division.as_str()).increment(1);
                    Ok(Submitted { run: *run, rank: Some(rank), is_new: true })
                }
                Recorded::Resembles(latest) => {
                    let copied = self.copies_a_run(&submission, latest).await?;
                    let submission = Arc::make_mut(&mut submission);
                    submission.compared_up_to = latest;
                    submission.reasons.extend(copied.then_some(Reason::Duplicate));
                    continue;
                }
                Recorded::Repeat => {
                    self.repeated(player, date, &submission.moves, claimed).await?.ok_or_else(no_player)
                }
                Recorded::TooManyRuns => {
                    Err(ErrorCode::TooManyRuns.because(format!("a player has at most {MOST_RUNS} runs for one date")))
                }
                Recorded::NoPlayer => Err(no_player()),
            };
        }
    }

    async fn repeated(
        &self,
        player: &Player,
        date: Date,
        moves: &[Direction],
        claimed: Option<u64>,
    ) -> Result<Option<Submitted>> {
        let Some(run) = self.store.same_run(player, date, moves).await? else { return Ok(None) };
        check_claim(claimed, run.outcome.score)?;
        let rank = self.store.rank_of(player, date, run.division).await?;
        Ok(Some(Submitted { run, rank, is_new: false }))
    }

    /// Compares with each run that shares a fingerprint, here and not in the writer, where others would wait for it.
    async fn copies_a_run(&self, submission: &Arc<Submission>, latest: i64) -> Result<bool> {
        let mut compared = submission.compared_up_to;
        while compared < latest {
            let Some((serial, theirs)) = self.store.next_resembled_run(submission, compared).await? else { break };
            let ours = submission.clone();
            if self
                .compute(Lane::Submissions, move |_| Ok(copies::is_copy(&ours.date.seed(), &ours.moves, &theirs)))
                .await?
            {
                return Ok(true);
            }
            compared = serial;
        }
        Ok(false)
    }
}

fn no_player() -> Error {
    ErrorCode::Forbidden.because("this player has just been banned or deleted")
}

fn directions(moves: &RawMoves) -> Result<Vec<Direction>> {
    let list = moves.parse()?;
    if list.actions().len() > MOST_MOVES {
        return Err(ErrorCode::TooLarge.because(format!("a daily run has at most {MOST_MOVES} moves")));
    }
    if list.actions().is_empty() {
        return Err(ErrorCode::BadMoves.because("a run needs at least one move"));
    }
    list.directions().map_err(|number| Error::tool_in("the daily run", &list, number))
}

fn check_claim(claimed: Option<u64>, score: u64) -> Result<()> {
    match claimed.filter(|&claimed| claimed != score) {
        Some(claimed) => Err(ErrorCode::ScoreMismatch.because(format!("these moves score {score}, not {claimed}"))),
        None => Ok(()),
    }
}

/// Replays and screens a list.
fn judge(player: Player, date: Date, moves: &RawMoves, claimed: Option<u64>) -> Result<Submission> {
    let (seed, moves) = (date.seed(), directions(moves)?);
    let outcome = engine::replay(&seed, Size::Four, &moves.iter().copied().map(engine::Action::Move).collect())?;
    check_claim(claimed, outcome.score)?;
    let evidence = (!player.bot).then(|| foresight::screen(&seed, Size::Four, &moves));
    Ok(Submission {
        reasons: Vec::from_iter((evidence >= Some(foresight::THRESHOLD)).then_some(Reason::Foresight)),
        screening: evidence.map(|evidence| (foresight::METHOD, evidence)),
        fingerprints: copies::fingerprints(&seed, &moves),
        compared_up_to: 0,
        player,
        date,
        moves,
        outcome,
    })
}
