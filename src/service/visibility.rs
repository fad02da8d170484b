//! Who may see what. Pages, the API, sockets and exports all ask here.

use chrono::{DateTime, Utc};

use super::{ErrorCode, Result};
use crate::{
    daily::Status,
    ids::{GameId, PlayerId, RunId},
    player::Player,
    race::{KeptPlace, KeptResult, Racer},
    ranking::Run,
    sealed::SealedGame,
    store::Store,
};

/// Each includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visible {
    /// Not even that it exists.
    Nothing,
    /// Its player and outcome.
    Result,
    /// Its moves, and a run's accuracy and luck as a whole.
    Moves,
    /// Also what the best move was at each step, and a sealed game's seed.
    Everything,
}

pub enum Subject<'a> {
    Player(&'a Player),
    Run(&'a Run),
    Game(&'a SealedGame),
    /// Someone in a tournament's table, or among a player's rivals.
    Racer(&'a Racer),
    /// In a round's result.
    Place(&'a KeptPlace),
}

pub fn visible(subject: Subject, viewer: Option<&Player>, now: DateTime<Utc>) -> Visible {
    let is = |owner: PlayerId| viewer.is_some_and(|viewer| viewer.id == owner);
    match subject {
        Subject::Player(player) if player.banned && !is(player.id) => Visible::Nothing,
        Subject::Player(_) => Visible::Everything,
        Subject::Run(run) if run.hidden && !is(run.player.id) => Visible::Nothing,
        Subject::Run(run) if run.date.status(now) == Status::Closed => Visible::Everything,
        // While the date is open, the moves would give away its tiles, and best moves would improve the next attempt.
        Subject::Run(run) if is(run.player.id) => Visible::Moves,
        Subject::Run(_) => Visible::Result,
        Subject::Game(game) if game.hidden && !is(game.player.id) => Visible::Nothing,
        // Anyone may watch the moves come. The seed and the best moves would help the player.
        Subject::Game(game) if game.finish.is_none() => Visible::Moves,
        Subject::Game(_) => Visible::Everything,
        Subject::Racer(Racer::Person(player)) => visible(Subject::Player(player), viewer, now),
        Subject::Racer(Racer::Opponent(_)) => Visible::Everything,
        Subject::Place(place) if place.hidden && !place.racer.is(viewer) => Visible::Nothing,
        Subject::Place(place) => visible(Subject::Racer(&place.racer), viewer, now),
    }
}

/// What a moderator sees of another's run or game when judging it, hidden or not. Being one shows no more of a game
/// that is open, and of an open date only the moves of a run that has a case.
pub fn visible_to_moderator(subject: Subject, has_case: bool, now: DateTime<Utc>) -> Visible {
    match subject {
        Subject::Player(_) | Subject::Racer(_) | Subject::Place(_) => Visible::Everything,
        Subject::Run(run) if run.date.status(now) == Status::Closed => Visible::Everything,
        Subject::Run(_) if has_case => Visible::Moves,
        Subject::Run(_) => Visible::Result,
        Subject::Game(game) if game.finish.is_none() => Visible::Moves,
        Subject::Game(_) => Visible::Everything,
    }
}

pub async fn visible_player(
    store: &Store,
    id: PlayerId,
    viewer: Option<&Player>,
    now: DateTime<Utc>,
) -> Result<Player> {
    let found =
        store.player(id).await?.filter(|player| visible(Subject::Player(player), viewer, now) > Visible::Nothing);
    found.ok_or_else(|| ErrorCode::NotFound.because(format!("there is no player {id}")))
}

/// A run that the viewer may see something of, and how much.
pub async fn visible_run(
    store: &Store,
    id: RunId,
    viewer: Option<&Player>,
    now: DateTime<Utc>,
) -> Result<(Run, Visible)> {
    let found = store.run(id).await?.map(|run| (visible(Subject::Run(&run), viewer, now), run));
    match found {
        None | Some((Visible::Nothing, _)) => Err(ErrorCode::NotFound.because(format!("there is no run {id}"))),
        Some((visible, run)) => Ok((run, visible)),
    }
}

/// A sealed game that the viewer may see something of, as it is stored.
pub async fn visible_game(
    store: &Store,
    id: GameId,
    viewer: Option<&Player>,
    now: DateTime<Utc>,
) -> Result<SealedGame> {
    let found = store.game(id).await?.filter(|game| visible(Subject::Game(game), viewer, now) > Visible::Nothing);
    found.ok_or_else(|| ErrorCode::NotFound.because(format!("there is no game {id}")))
}

/// Leaves only the places and the lines of the table that the viewer may see.
pub fn visible_part(mut result: KeptResult, viewer: Option<&Player>, now: DateTime<Utc>) -> KeptResult {
    result.places.retain(|place| visible(Subject::Place(place), viewer, now) > Visible::Nothing);
    result.table.retain(|total| visible(Subject::Racer(&total.racer), viewer, now) > Visible::Nothing);
    result
}
