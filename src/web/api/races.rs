//! Races, and the socket on which they are played.

use std::time::Duration;

use axum::{
    extract::{
        State,
        ws::{WebSocket, WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    },
    http::{HeaderMap, StatusCode},
    response::Response,
};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    engine::Size,
    player::Code,
    race::Terms,
    service::{App, Attendance, ErrorCode, RaceReport, Result},
    web::{
        auth::{Caller, require_same_origin, viewer},
        extract::{Json, Path, Query},
        limits::Meter,
        socket::{self, Ending, Heard, Line},
    },
};

/// How long a stopping server goes on with a socket, to answer what it has already read.
const LAST_ANSWERS: Duration = Duration::from_secs(3);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(make_race)).routes(routes!(get_race)).routes(routes!(open_race_socket))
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
    State(app): State<App>,
    caller: Caller,
    Json(new): Json<NewRace>,
) -> Result<(StatusCode, Json<MadeRace>)> {
    let terms = Terms::new(Size::try_from(new.size.unwrap_or(4))?, new.seconds, new.tile)?;
    Ok((StatusCode::CREATED, Json(MadeRace { code: app.make_race(&caller.player, terms).await? })))
}

/// A room and its standings, for whoever has its code
#[utoipa::path(get, path = "/races/{code}", tag = "races", params(("code" = String, Path)),
    responses((status = 200, description = "The room", body = RaceReport)))]
async fn get_race(State(app): State<App>, Path(code): Path<String>) -> Result<Json<RaceReport>> {
    app.race_report(&code).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SocketQuery {
    /// Watch, even as a known player. `?watch` alone will do.
    #[param(value_type = Option<bool>)]
    watch: Option<String>,
}

/// Play or watch a race, on a WebSocket
///
/// A known player takes one of 8 seats until the race starts, and the same seat again later; everyone else watches.
/// Messages are JSON objects with a `type`. A client sends `ready`, `moves` (with `from` and `moves`), `leave`, `join`,
/// `rematch`, `add_bot` or `remove_bot` (with `strength`) and `ping`. The server sends `room`, `start`, `ack`,
/// `played`, `standings`, `finished`, `pong` and `error`. docs/races.md in the source has every field.
#[utoipa::path(get, path = "/races/{code}/socket", tag = "races", params(("code" = String, Path), SocketQuery),
    security((), ("token" = [])), responses((status = 101, description = "The socket is open")))]
async fn open_race_socket(
    State(app): State<App>,
    (meter, headers): (Meter, HeaderMap),
    caller: Option<Caller>,
    Path(code): Path<String>,
    Query(query): Query<SocketQuery>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    require_same_origin(&headers, &app)?;
    let watch = match query.watch.as_deref() {
        None | Some("false" | "0") => false,
        Some("" | "true" | "1") => true,
        Some(_) => return Err(ErrorCode::BadRequest.because("the query: watch is true or false")),
    };
    let race = app.race(&code).await?;
    let upgrade = upgrade.map_err(|cause| ErrorCode::BadRequest.because(format!("this is a WebSocket: {cause}")))?;
    let place = meter.open_stream()?;
    let attendance = app.attend(race, viewer(&caller).filter(|player| !watch && !player.banned)).await?;
    // axum spawns the socket's task itself, so a token stands for it among those that a stopping server waits for.
    let (task, stopping) = (app.tasks.token(), app.stopping.child_token());
    Ok(socket::small(upgrade).on_upgrade(async move |socket| {
        serve(socket, attendance, stopping).await;
        drop((task, place));
    }))
}

async fn serve(socket: WebSocket, mut attendance: Attendance, stopping: CancellationToken) {
    metrics::gauge!("daily2048_race_sockets").increment(1);
    let mut line = Line::new(socket);
    let ending = match stopping.run_until_cancelled(relay(&mut line, &mut attendance)).await {
        Some(Err(ending)) => ending,
        None => {
            let _ = tokio::time::timeout(LAST_ANSWERS, answer_the_rest(&mut line, &mut attendance)).await;
            Ending::Stopping
        }
    };
    let last_words = ending.error().map(|error| attendance.farewell(&error));
    drop(attendance);
    line.close(ending, last_words).await;
    metrics::gauge!("daily2048_race_sockets").decrement(1);
    metrics::counter!("daily2048_race_sockets_closed_total", "reason" => ending.name()).increment(1);
}

async fn relay(line: &mut Line<WebSocket>, attendance: &mut Attendance) -> Result<std::convert::Infallible, Ending> {
    loop {
        let can_receive = attendance.can_receive();
        tokio::select! {
            biased;
            messages = attendance.next() => line.send(messages.ok_or(Ending::Gone)?).await?,
            heard = line.hear(), if can_receive => match heard? {
                Heard::Text(text) => attendance.receive(Ok(&text)),
                Heard::Binary => attendance.receive(Err(ErrorCode::BadRequest.because("a message must be text"))),
                Heard::Quiet => line.ping().await?,
            },
        }
    }
}

async fn answer_the_rest(line: &mut Line<WebSocket>, attendance: &mut Attendance) -> Option<()> {
    while attendance.owes_answers() {
        line.send(attendance.next().await?).await.ok()?;
    }
    Some(())
}
