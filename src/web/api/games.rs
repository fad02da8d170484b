//! Sealed games.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Body,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Routes, runs::NewReport};
use crate::{
    engine::{Outcome, Size},
    ids::{GameId, PlayerId},
    ranking::Division,
    sealed::SealedGame,
    service::{Accounts, Client, Clock, Length, Live, Moderation, Paging, Result, one_move},
    web::{
        auth::{Caller, Mover, viewer},
        extract::{Json, Path, Query, switch},
        socket::{GameSession, Handshake},
        wire::{Game, GameStatus, NewTile, Transcript},
    },
};

/// What reading a move and writing it out costs. Much of it is the database's time.
const TIME_FOR_A_MOVE: Duration = Duration::from_nanos(500);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start_game, get_games_in_play))
        .routes(routes!(get_game))
        .routes(routes!(make_move))
        .routes(routes!(resign))
        .routes(routes!(open_game_socket))
        .routes(routes!(get_transcript))
        .routes(routes!(report_game))
        .routes(routes!(get_player_games))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"size": 4})))]
struct NewGame {
    /// There are records for 4 and 5.
    #[schema(minimum = 4, maximum = 6, default = 4)]
    size: Option<u64>,
}

/// Start a sealed game, or get the one that is open
///
/// The server deals each tile after its move is on disk, from a seed that it reveals at the end. A player has one open
/// game of each size.
#[utoipa::path(post, path = "/games", tag = "sealed games", request_body = NewGame, security(("token" = [])),
    responses(
        (status = 201, description = "A new game", body = Game),
        (status = 200, description = "The player's open game of that size", body = Game),
    ))]
async fn start_game(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    caller: Caller,
    Json(new): Json<NewGame>,
) -> Result<impl IntoResponse> {
    let (game, is_new) = live.start_game(&caller.player, Size::try_from(new.size.unwrap_or(4))?).await?;
    let status = if is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, caller.renew_cookie(), Json(Game::new(&game, None, clock.now()))))
}

/// A sealed game
#[utoipa::path(get, path = "/games/{id}", tag = "sealed games", params(("id" = Uuid, Path)), security((), ("token" = [])),
    responses((status = 200, description = "The game", body = Game)))]
async fn get_game(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    caller: Option<Caller>,
    client: Client,
    Path(id): Path<GameId>,
) -> Result<Json<Game>> {
    let game = live.game(id, viewer(&caller)).await?;
    charge_for_moves(&client, &game)?;
    Ok(Json(Game::new(&game, live.final_moves(&game).await?.as_deref(), clock.now())))
}

/// Only a finished game comes with its moves.
pub fn charge_for_moves(client: &Client, game: &SealedGame) -> Result<()> {
    if game.finish.is_some() {
        client.admit(Length::Short)?;
        client.charge(TIME_FOR_A_MOVE * game.position.move_count);
    }
    Ok(())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"from": 0, "move": "L"})))]
struct NewMove {
    /// The moves before this one.
    from: u32,
    /// U, D, L or R, or its word or arrow.
    r#move: String,
}

#[derive(Serialize, ToSchema)]
struct MadeMove {
    #[serde(flatten)]
    outcome: Outcome,
    /// The tile that followed this move.
    spawn: NewTile,
    status: GameStatus,
}

/// Make a move
///
/// Sending the same move again is harmless, and gives the same tile. A player may make 200 moves a second.
#[utoipa::path(post, path = "/games/{id}/moves", tag = "sealed games", params(("id" = Uuid, Path)), request_body = NewMove,
    security(("token" = [])), responses((status = 200, description = "How the game stands now", body = MadeMove)))]
async fn make_move(
    State(live): State<Arc<Live>>,
    mover: Mover,
    Path(id): Path<GameId>,
    Json(new): Json<NewMove>,
) -> Result<Json<MadeMove>> {
    let (dealt, moved) = live.play(&mover.0, id, new.from, one_move(&new.r#move)?).await?;
    Ok(Json(MadeMove {
        outcome: moved.position.outcome(),
        spawn: dealt.spawn().into(),
        status: GameStatus::of(moved.is_finished),
    }))
}

/// Resign
///
/// The game is ranked as it stands. A game that has ended stays as it is.
#[utoipa::path(post, path = "/games/{id}/resign", tag = "sealed games", params(("id" = Uuid, Path)), security(("token" = [])),
    responses((status = 200, description = "The finished game", body = Game)))]
async fn resign(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    caller: Caller,
    Path(id): Path<GameId>,
) -> Result<Json<Game>> {
    let game = live.resign(&caller.player, id).await?;
    Ok(Json(Game::new(&game, live.final_moves(&game).await?.as_deref(), clock.now())))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WatchQuery {
    /// Watch, even as the game's player. `?watch` alone will do.
    #[param(value_type = Option<bool>)]
    watch: Option<String>,
}

/// Play or watch a sealed game, on a WebSocket
///
/// The player's newest socket makes the moves, and every other watches. Messages are JSON objects with a `type`. A
/// client sends `move` (with `move`) and `ping`. The server sends `game`, `dealt`, `finished`, `replaced`, `pong` and
/// `error`. docs/bots/sealed-games.md in the source has every field.
#[utoipa::path(get, path = "/games/{id}/socket", tag = "sealed games", params(("id" = Uuid, Path), WatchQuery),
    security((), ("token" = [])), responses((status = 101, description = "The socket is open")))]
async fn open_game_socket(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    caller: Option<Caller>,
    Path(id): Path<GameId>,
    Query(query): Query<WatchQuery>,
    client: Client,
    handshake: Handshake,
) -> Result<Response> {
    let watch = switch("watch", query.watch.as_deref())?.unwrap_or(false);
    let (game, meter) = (live.game(id, viewer(&caller)).await?, handshake.meter());
    charge_for_moves(&client, &game)?;
    let player = caller.as_ref().filter(|caller| caller.player.id == game.player.id);
    let session =
        async { GameSession::new(live.connect_to_game(game, viewer(&caller), watch).await?, clock, meter).await };
    handshake.accept(player, session).await
}

/// A finished game's moves, tiles and times
#[utoipa::path(get, path = "/games/{id}/transcript", tag = "sealed games", params(("id" = Uuid, Path)),
    security((), ("token" = [])), responses((status = 200, description = "The transcript", body = Transcript)))]
async fn get_transcript(
    State(live): State<Arc<Live>>,
    caller: Option<Caller>,
    client: Client,
    Path(id): Path<GameId>,
) -> Result<impl IntoResponse> {
    let game = live.game(id, viewer(&caller)).await?;
    charge_for_moves(&client, &game)?;
    let pieces = Transcript::json(&game, &live.transcript(&game, viewer(&caller)).await?).map(Ok::<_, Infallible>);
    Ok(([(header::CONTENT_TYPE, "application/json")], Body::from_stream(stream::iter(pieces))))
}

/// Ask the moderators to look at a sealed game
#[utoipa::path(post, path = "/games/{id}/reports", tag = "sealed games", params(("id" = Uuid, Path)), request_body = NewReport,
    security(("token" = [])), responses((status = 204, description = "Stored, in place of the caller's earlier report")))]
async fn report_game(
    State(moderation): State<Arc<Moderation>>,
    caller: Caller,
    Path(id): Path<GameId>,
    Json(report): Json<NewReport>,
) -> Result<StatusCode> {
    moderation.report_game(&caller.player, id, &report.reason).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GamesQuery {
    #[param(default = 50, minimum = 1, maximum = 100)]
    limit: Option<u32>,
    offset: Option<u64>,
    /// Both unless given.
    status: Option<GameStatus>,
}

#[derive(Serialize, ToSchema)]
struct GameList {
    total: u64,
    offset: u64,
    games: Vec<Game>,
}

/// A player's sealed games, newest first and without their moves
#[utoipa::path(get, path = "/players/{id}/games", tag = "sealed games", params(("id" = Uuid, Path), GamesQuery),
    security((), ("token" = [])), responses((status = 200, description = "One page", body = GameList)))]
async fn get_player_games(
    State(accounts): State<Arc<Accounts>>,
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    caller: Option<Caller>,
    Path(id): Path<PlayerId>,
    Query(query): Query<GamesQuery>,
) -> Result<Json<GameList>> {
    let (viewer, paging) = (viewer(&caller), Paging::new(query.offset, query.limit)?);
    let finished = query.status.map(|status| status == GameStatus::Finished);
    let (total, games) = live.games_of(&accounts.player(id, viewer).await?, viewer, finished, paging).await?;
    Ok(Json(GameList { total, offset: paging.offset, games: without_moves(&games, &clock) }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct InPlayQuery {
    #[param(default = 50, minimum = 1, maximum = 100)]
    limit: Option<u32>,
    /// All of them unless given.
    division: Option<Division>,
}

#[derive(Serialize, ToSchema)]
struct GamesInPlay {
    games: Vec<Game>,
}

/// The open games with a move in the last two minutes
#[utoipa::path(get, path = "/games", tag = "sealed games", params(InPlayQuery),
    responses((status = 200, description = "The highest scores first", body = GamesInPlay)))]
async fn get_games_in_play(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    Query(query): Query<InPlayQuery>,
) -> Result<Json<GamesInPlay>> {
    let games = live.games_in_play(query.division, Paging::new(None, query.limit)?.limit).await?;
    Ok(Json(GamesInPlay { games: without_moves(&games, &clock) }))
}

fn without_moves(games: &[SealedGame], clock: &Clock) -> Vec<Game> {
    games.iter().map(|game| Game::new(game, None, clock.now())).collect()
}
