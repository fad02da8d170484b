//! Making a race, and the frame of a room, which static/js/pages/race.js fills from the socket.

use std::sync::Arc;

use askama::Template;
use axum::{
    Router,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use serde::Deserialize;

use super::render_for_viewer;
use crate::{
    player::Code,
    race::{Race, RaceSettings},
    service::{ErrorCode, Live, Result},
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::{Path, Query},
        origin::Origin,
        qr::Qr,
    },
};

#[derive(Template)]
#[template(path = "race-new.html")]
struct NewRace<'a> {
    /// What was typed or linked, if it is no room's code.
    unknown: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "race.html")]
struct RaceRoom {
    code: Code,
    goal: String,
    size: usize,
    link: String,
    qr: Qr,
    banned: bool,
}

#[derive(Deserialize)]
struct Typed {
    code: Option<String>,
}

pub fn router() -> Router<WebState> {
    Router::new()
        .route("/race", get(new_race))
        .route("/race/", get(new_race))
        .route("/race/{code}", get(room))
        .route("/race/{code}/", get(room))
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
    let Some(Race { code, room, .. }) = find(&live, &code).await? else { return Ok(unknown(&code)) };
    let link = format!("{origin}/race/{code}");
    Ok(render_for_viewer(&RaceRoom {
        code,
        goal: goal(&room.settings),
        size: room.settings.size.side(),
        qr: Qr::of(&link)?,
        link,
        banned: viewer(&caller).is_some_and(|player| player.banned),
    }))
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

pub(super) fn goal(settings: &RaceSettings) -> String {
    match (settings.tile(), settings.duration().num_seconds()) {
        (Some(tile), _) => format!("First to {tile}"),
        (_, 60) => "Top score in 1 minute".to_owned(),
        (_, seconds) if seconds % 60 == 0 => format!("Top score in {} minutes", seconds / 60),
        (_, seconds) => format!("Top score in {seconds} seconds"),
    }
}
