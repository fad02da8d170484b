//! Races and matches, and the socket on which they are played.

use std::sync::Arc;

use axum::{
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    engine::Size,
    player::Code,
    race::{Dealing, RaceSettings, SettingsError},
    service::{Clock, Entry, Live, Result},
    web::{
        auth::Caller,
        extract::{Json, Path, Query, switch},
        socket::{Handshake, RaceSession},
        wire::{Begin, RaceReport, RaceTiles},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(make_race))
        .routes(routes!(get_race))
        .routes(routes!(open_race_socket))
        .routes(routes!(find_match))
}

/// Give `seconds` or `tile`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"size": 4, "seconds": 120})))]
struct NewRace {
    #[schema(minimum = 4, maximum = 6, default = 4)]
    size: Option<u64>,
    /// The highest score in this time wins.
    #[schema(minimum = 5, maximum = 3600)]
    seconds: Option<u64>,
    /// The first to make this tile wins: a power of two from 8.
    tile: Option<u64>,
    tiles: Option<RaceTiles>,
    begin: Option<Begin>,
    /// Above 8, the tiles must be sealed.
    #[schema(minimum = 2, maximum = 200, default = 8)]
    seats: Option<u64>,
    /// Several rounds make a tournament, in which places earn points and the maker stays the host.
    #[schema(minimum = 1, maximum = 10, default = 1)]
    rounds: Option<u64>,
    /// So does a set start, up to a year away. Readiness then starts nothing.
    starts_at: Option<DateTime<Utc>>,
    /// A random UUID, kept secret. For a day, the same request with it gets the same room.
    request_id: Option<Uuid>,
}

#[derive(Serialize, ToSchema)]
struct MadeRace {
    code: Code,
}

/// Make a room for a race
///
/// The maker takes a seat like anyone else, by opening the socket.
#[utoipa::path(post, path = "/races", tag = "races", request_body = NewRace, security(("token" = [])),
    responses((status = 201, description = "The room's code", body = MadeRace)))]
async fn make_race(
    State(live): State<Arc<Live>>,
    caller: Caller,
    Json(new): Json<NewRace>,
) -> Result<impl IntoResponse> {
    let settings = RaceSettings::new(Size::try_from(new.size.unwrap_or(4))?, new.seconds, new.tile)?;
    let dealing = match (new.tiles.unwrap_or_default(), new.begin.unwrap_or_default()) {
        (RaceTiles::Shared, Begin::Opening) => Dealing::Shared,
        (RaceTiles::Shared, Begin::Midgame) => return Err(SettingsError::Midgame.into()),
        (RaceTiles::Sealed, Begin::Opening) => Dealing::Sealed,
        (RaceTiles::Sealed, Begin::Midgame) => Dealing::Midgame,
    };
    let settings =
        settings.with_seats(dealing, new.seats)?.with_rounds(new.rounds.unwrap_or(1), new.starts_at.is_some())?;
    Ok((
        StatusCode::CREATED,
        caller.renew_cookie(),
        Json(MadeRace { code: live.make_race(&caller.player, settings, new.starts_at, new.request_id).await? }),
    ))
}

/// Ask for a rated match
///
/// Two minutes on sealed tiles from a crowded board, against someone of a near rating or else one of the server's own
/// bots. The answer comes at once, or within 8 seconds if a rival is about to be in reach. Opening the room's socket is
/// being ready. Asking again gives the same room until it has finished.
#[utoipa::path(post, path = "/matches", tag = "races", security(("token" = [])),
    responses((status = 200, description = "The room's code", body = MadeRace)))]
async fn find_match(State(live): State<Arc<Live>>, caller: Caller) -> Result<impl IntoResponse> {
    Ok((caller.renew_cookie(), Json(MadeRace { code: live.find_match(&caller.player).await? })))
}

/// A room and its standings, for whoever has its code
#[utoipa::path(get, path = "/races/{code}", tag = "races", params(("code" = String, Path)),
    responses((status = 200, description = "The room", body = RaceReport)))]
async fn get_race(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    Path(code): Path<String>,
) -> Result<Json<RaceReport>> {
    Ok(Json(RaceReport::of(&*live.view_race(&code).await?, clock.now())))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SocketQuery {
    /// Watch, even as a known player. `?watch` alone will do.
    #[param(value_type = Option<bool>)]
    watch: Option<String>,
    /// With `false`, the player takes no seat and stays out of a race they have left, until they send `join`.
    #[param(value_type = Option<bool>)]
    join: Option<String>,
    /// In a tournament, only what a phone shows of the seats, table and standings. The host's `room` stays whole.
    #[param(value_type = Option<bool>)]
    brief: Option<String>,
}

/// Play or watch a race, on a WebSocket
///
/// A known player takes a seat until the race starts, and the same seat again later; everyone else watches.
/// Messages are JSON objects with a `type`. A client sends `ready`, `moves` (with `from` and `moves`), `leave`, `join`,
/// `rematch`, `add_bot` or `remove_bot` (with `strength`), `remove` (with `player`), `start_now`, `pause`, `resume`
/// and `ping`. In a sealed room, `start` names the seat's `game`, to which the moves go. The server sends
/// `room`, `start`, `ack`, `played`, `standings`, `finished`, `pong` and `error`.
/// docs/bots/races.md in the source has every field.
#[utoipa::path(get, path = "/races/{code}/socket", tag = "races", params(("code" = String, Path), SocketQuery),
    security((), ("token" = [])), responses((status = 101, description = "The socket is open")))]
async fn open_race_socket(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    caller: Option<Caller>,
    Path(code): Path<String>,
    Query(query): Query<SocketQuery>,
    handshake: Handshake,
) -> Result<Response> {
    let watch = switch("watch", query.watch.as_deref())?.unwrap_or(false);
    let join = switch("join", query.join.as_deref())?.unwrap_or(true);
    let brief = switch("brief", query.brief.as_deref())?.unwrap_or(false);
    let entry = match (watch, join) {
        (true, _) => Entry::Watch,
        (false, true) => Entry::Join,
        (false, false) => Entry::Return,
    };
    let race = live.race(&code).await?;
    let caller =
        caller.filter(|caller| !caller.player.banned && (!watch || race.room.organiser == Some(caller.player.id)));
    let player = caller.as_ref().map(|caller| &caller.player);
    let session = async { Ok(RaceSession::new(live.connect_to_race(race, player, entry).await?, clock, brief)) };
    handshake.accept(caller.as_ref(), session).await
}
