//! `/sealed`, where a sealed game is played, and `/games/{id}`, where anyone watches or replays one.

use std::sync::Arc;

use askama::Template;
use axum::{Router, extract::State, response::Response, routing::get};

use super::{
    board::BoardView,
    evidence::EvidenceView,
    render, render_for_viewer,
    text::{counted, number},
};
use crate::{
    ids::ResultId,
    moderation::SubjectId,
    ranking::Division,
    sealed::SealedGame,
    service::{ErrorCode, Live, Moderation, Result, Results},
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::Path,
        origin::Origin,
    },
};

#[derive(Template)]
#[template(path = "sealed.html")]
struct Sealed;

#[derive(Template)]
#[template(path = "sealed-game.html")]
struct GamePage {
    game: Arc<SealedGame>,
    board: BoardView,
    /// Of the round that it was played in, once that has ended.
    result: Option<ResultId>,
    origin: Origin,
    is_own: bool,
    /// Whether the viewer can take its score into a game of their own.
    is_challenge: bool,
    checked: bool,
    may_judge: bool,
}

impl GamePage {
    fn evidence(&self) -> EvidenceView {
        EvidenceView::of_game(&self.game, self.checked)
    }

    fn is_open(&self) -> bool {
        self.game.finish.is_none()
    }

    fn side(&self) -> usize {
        self.game.position.board.rows().len()
    }

    fn title(&self) -> String {
        let (name, score) = (&self.game.player.name, number(self.game.position.score));
        if self.is_open() { format!("{name} is playing") } else { format!("{name} scored {score}") }
    }

    fn summary(&self) -> String {
        let (side, tile) = (self.side(), self.game.position.board.max_tile());
        let moves = counted(u64::from(self.game.position.move_count), "move");
        format!("A sealed game of 2048 on {side}×{side}: top tile {tile}, {moves}.")
    }

    /// The clock at the last move: 4:07, or 1:04:07.
    fn time(&self) -> String {
        let seconds = self.game.milliseconds / 1000;
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

pub fn router() -> Router<WebState> {
    Router::new().route("/sealed", get(async || render(&Sealed))).route("/games/{id}", get(show))
}

async fn show(
    State(live): State<Arc<Live>>,
    State(results): State<Arc<Results>>,
    State(moderation): State<Arc<Moderation>>,
    caller: Option<Caller>,
    origin: Origin,
    Path(id): Path<String>,
) -> Result<Response> {
    let id = id.parse().map_err(|_| ErrorCode::NotFound.because("No game has this address. It may be cut short."))?;
    let game = live.game(id, viewer(&caller)).await?;
    let board = BoardView::new(game.position.board.rows().concat(), "The board");
    let checked = moderation.is_checked(SubjectId::Game(id), game.division).await?;
    let may_judge = moderation.may_judge(viewer(&caller), game.player.id).await?;
    let result = results.result_with(&game).await?;
    let is_own = viewer(&caller).is_some_and(|viewer| viewer.id == game.player.id);
    let is_ranked = game.finish.is_some() && game.race.is_none() && game.size().side() <= 5;
    let is_challenge = is_ranked && !is_own && game.position.score > 0;
    Ok(render_for_viewer(&GamePage { game, board, result, origin, is_own, is_challenge, checked, may_judge }))
}
