//! From a submitted move list to a stored, ranked run.

use std::sync::{Arc, atomic::AtomicBool};

use super::Daily;
use crate::{
    daily::{Date, MAX_MOVES, MAX_RUNS, Status},
    engine::{Direction, Size},
    game::PlayedGame,
    ids::RunSerial,
    player::Player,
    ranking::{LeaderboardId, NotStored, Reason, Run, Scope, Submission},
    review::copies,
    service::{Client, Error, ErrorCode, Length, RawMoves, Result, screening},
    solver::Interrupt,
};

/// A list this short is not screened before the answer, and so costs less than handing it to another thread.
const MOVES_JUDGED_IN_PLACE: usize = 200;
/// Screening this many takes a twentieth of a second, and few people play more.
const MAX_MOVES_OF_A_SHORT_JOB: usize = 5000;

pub struct Submitted {
    pub run: Run,
    /// Of the player's best run in the run's division. `None` if the operator has hidden all of them.
    pub rank: Option<u64>,
    /// False for a list that the player has sent before.
    pub is_new: bool,
}

impl Daily {
    pub async fn submit(
        &self,
        client: &Client,
        player: &Player,
        date: Date,
        moves: RawMoves,
        claimed: Option<u64>,
    ) -> Result<Submitted> {
        let now = self.clock.now();
        let length = if moves.bytes() <= MAX_MOVES_OF_A_SHORT_JOB { Length::Short } else { Length::Long };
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
                let moves = self.workers.run(client, length, move |_| Ok(directions(&moves).ok())).await?;
                return self.repeated(player, date, &moves.unwrap_or_default(), claimed).await?.ok_or(closed);
            }
        }

        let owner = player.clone();
        let submission = if moves.bytes() <= MOVES_JUDGED_IN_PLACE {
            judge(owner, date, &moves, claimed, &AtomicBool::new(false))
        } else {
            self.workers.run(client, length, move |job| judge(owner, date, &moves, claimed, job)).await
        };
        let mut submission = Arc::new(submission?);
        loop {
            return match self.writer.record(submission.clone()).await? {
                Ok((run, rank)) => {
                    metrics::counter!("daily2048_runs_total", "division" => run.division.as_str()).increment(1);
                    Ok(Submitted { run, rank: Some(rank), is_new: true })
                }
                Err(NotStored::Resembles(latest)) => {
                    let copied = self.copies_a_run(client, length, &submission, latest).await?;
                    let submission = Arc::make_mut(&mut submission);
                    submission.compared_up_to = latest;
                    submission.reasons.extend(copied.then_some(Reason::Duplicate));
                    continue;
                }
                Err(NotStored::Repeat) => {
                    self.repeated(player, date, submission.game.moves(), claimed).await?.ok_or_else(no_player)
                }
                Err(NotStored::TooManyRuns) => {
                    Err(ErrorCode::TooManyRuns.because(format!("a player has at most {MAX_RUNS} runs for one date")))
                }
                Err(NotStored::NoPlayer) => Err(no_player()),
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
        let rank = self.store.rank_of(player, LeaderboardId::new(Scope::Day(date), run.division)).await?;
        Ok(Some(Submitted { run, rank, is_new: false }))
    }

    /// Compares with each run that shares a fingerprint, here and not in the writer, where others would wait for it.
    async fn copies_a_run(
        &self,
        client: &Client,
        length: Length,
        submission: &Arc<Submission>,
        latest: RunSerial,
    ) -> Result<bool> {
        let mut compared = submission.compared_up_to;
        while compared < latest {
            let Some((serial, theirs)) = self.store.next_resembled_run(submission, compared).await? else { break };
            let ours = submission.clone();
            if self.workers.run(client, length, move |_| Ok(copies::is_copy(&ours.game, &theirs))).await? {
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
    if list.actions().len() > MAX_MOVES {
        return Err(ErrorCode::TooLarge.because(format!("a daily run has at most {MAX_MOVES} moves")));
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
fn judge(
    player: Player,
    date: Date,
    moves: &RawMoves,
    claimed: Option<u64>,
    interrupt: &dyn Interrupt,
) -> Result<Submission> {
    let mut game = PlayedGame::of_seed(date.seed(), Size::Four);
    game.play(&directions(moves)?)?;
    check_claim(claimed, game.position().score)?;
    let screened = (!player.bot).then(|| screening::before_the_answer(&game, interrupt));
    let (screening, reasons) = screened.transpose()?.unzip();
    Ok(Submission {
        reasons: reasons.unwrap_or_default(),
        screening,
        fingerprints: copies::fingerprints(&game),
        compared_up_to: RunSerial::default(),
        player,
        date,
        game,
    })
}
