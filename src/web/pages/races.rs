//! Starting a race, the frames of a room and its projector, which scripts fill from the socket, and its calendar file.

use std::sync::Arc;

use askama::Template;
use axum::{
    Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use chrono::TimeDelta;
use serde::Deserialize;

use super::{
    icalendar::{Event, Start},
    race_invitation::Invitation,
    render, render_for_viewer,
};
use crate::{
    ids::PlayerId,
    race::Race,
    service::{Clock, ErrorCode, Live, Result},
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::{Path, Query},
        origin::Origin,
    },
};

/// A tournament's break with the next countdown, rounded up.
const BETWEEN_ROUNDS: TimeDelta = TimeDelta::seconds(20);

#[derive(Template)]
#[template(path = "race-new.html")]
struct NewRace<'a> {
    /// What was typed or linked, if it is no room's code.
    unknown: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "race-tournament.html")]
struct NewTournament;

#[derive(Template)]
#[template(path = "race.html")]
struct RaceRoom {
    room: Invitation,
    banned: bool,
    /// A tournament's, whom opening the page does not seat.
    host: Option<PlayerId>,
}

#[derive(Template)]
#[template(path = "race-projector.html")]
struct Projector {
    room: Invitation,
}

#[derive(Deserialize)]
struct Typed {
    code: Option<String>,
}

pub fn router() -> Router<WebState> {
    Router::new()
        .route("/race", get(new_race))
        .route("/race/", get(new_race))
        .route("/race/tournament", get(async || render(&NewTournament)))
        .route("/race/{code}", get(room))
        .route("/race/{code}/", get(room))
        .route("/race/{code}/projector", get(projector))
        .route("/race/{code}/event.ics", get(calendar_file))
}

async fn new_race(State(live): State<Arc<Live>>, Query(typed): Query<Typed>) -> Result<Response> {
    let Some(typed) = typed.code else {
        return Ok(render_for_viewer(&NewRace { unknown: None }));
    };
    let query = if typed.contains("?watch") || typed.contains("&watch") { "?watch" } else { "" };
    Ok(match find(&live, &typed).await? {
        Some(race) => Redirect::to(&format!("/race/{}{query}", race.code)).into_response(),
        None => unknown(&typed),
    })
}

async fn room(
    State(live): State<Arc<Live>>,
    caller: Option<Caller>,
    origin: Origin,
    Path(code): Path<String>,
) -> Result<Response> {
    let Some(race) = find(&live, &code).await? else { return Ok(unknown(&code)) };
    Ok(render_for_viewer(&RaceRoom {
        room: Invitation::to(&race, &origin)?,
        banned: viewer(&caller).is_some_and(|player| player.banned),
        host: race.room.organiser,
    }))
}

async fn projector(State(live): State<Arc<Live>>, origin: Origin, Path(code): Path<String>) -> Result<Response> {
    let Some(race) = find(&live, &code).await? else { return Ok(unknown(&code)) };
    Ok(render_for_viewer(&Projector { room: Invitation::to(&race, &origin)? }))
}

async fn calendar_file(
    State(live): State<Arc<Live>>,
    State(clock): State<Clock>,
    origin: Origin,
    Path(code): Path<String>,
) -> Result<Response> {
    let Some(race) = find(&live, &code).await? else { return Ok(unknown(&code)) };
    let (start, settings) = (race.room.scheduled_at(), race.room.settings);
    let start = start.ok_or_else(|| ErrorCode::NotFound.because("This race has no start that is still to come."))?;
    let invitation = Invitation::to(&race, &origin)?;
    let event = Event {
        title: "2048 tournament".into(),
        description: invitation.summary(),
        url: invitation.link,
        start: Start::Once(start),
        length: (settings.duration() + BETWEEN_ROUNDS) * settings.rounds() as i32 - BETWEEN_ROUNDS,
        alarm: TimeDelta::minutes(10),
    };
    Ok(event.download("daily2048-tournament", clock.now()))
}

/// The code in what was typed or pasted: a code, a link, or a message with a link in it.
fn code_in(text: &str) -> &str {
    const BEFORE_CODE: &str = "/race/";
    let link = text.to_ascii_lowercase().find(BEFORE_CODE).map(|start| &text[start + BEFORE_CODE.len()..]);
    let code = match link {
        Some(rest) => rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').next(),
        None => text.split(['?', '#']).next().and_then(|path| path.trim_end_matches(['/', ' ']).rsplit('/').next()),
    };
    code.unwrap_or_default().trim_matches(|letter: char| !letter.is_alphanumeric())
}

async fn find(live: &Live, text: &str) -> Result<Option<Race>> {
    match live.race(code_in(text)).await {
        Err(error) if error.code == ErrorCode::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// The way on from a wrong or old code is to type it again or make a room, so this is that page.
fn unknown(typed: &str) -> Response {
    let page = NewRace { unknown: Some(typed) };
    (StatusCode::NOT_FOUND, render_for_viewer(&page)).into_response()
}
