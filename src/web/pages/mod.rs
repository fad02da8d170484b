//! The HTML pages, one module for each group of addresses.

mod about;
mod account;
mod board;
mod card;
mod chart;
mod dates;
mod evidence;
mod guide;
mod icalendar;
mod leaderboard;
mod leagues;
mod moderation;
mod notices;
mod places;
mod play;
mod practice;
mod profile;
mod race_invitation;
mod races;
mod ratings;
mod records;
mod reference;
mod reminder;
mod results;
mod run;
mod sealed;
mod standings;
mod text;

use askama::Template;
use axum::{
    Router,
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
};

pub(super) use places::PLACES;
pub use reference::Reference;

use super::WebState;
use crate::service::Error;

pub fn router() -> Router<WebState> {
    Router::new()
        .merge(play::router())
        .merge(reminder::router())
        .merge(practice::router())
        .merge(sealed::router())
        .merge(races::router())
        .merge(results::router())
        .merge(guide::router())
        .merge(run::router())
        .merge(leaderboard::router())
        .merge(records::router())
        .merge(ratings::router())
        .merge(profile::router())
        .merge(leagues::router())
        .merge(account::router())
        .merge(card::router())
        .merge(about::router())
        .merge(moderation::router())
}

/// A page names the asset folder of this release, so browsers must ask again before they reuse one.
fn render(page: &impl Template) -> Response {
    match page.render() {
        Ok(html) => ([(header::CACHE_CONTROL, "no-cache")], Html(html)).into_response(),
        Err(error) => {
            tracing::error!(%error, "a page could not be rendered");
            (StatusCode::INTERNAL_SERVER_ERROR, "The page could not be rendered.").into_response()
        }
    }
}

/// For a page that depends on who is signed in, which no shared cache may keep.
fn render_for_viewer(page: &impl Template) -> Response {
    ([(header::CACHE_CONTROL, "private, no-cache")], render(page)).into_response()
}

#[derive(Template)]
#[template(path = "failure.html")]
struct Failure<'a> {
    status: u16,
    title: &'a str,
    detail: &'a str,
}

/// The page for any request that cannot be answered.
pub fn failure(status: StatusCode, title: &str, detail: &str) -> Response {
    (status, render(&Failure { status: status.as_u16(), title, detail })).into_response()
}

/// The page for an error that was worded for the API.
pub fn failure_of(status: StatusCode, error: &Error) -> Response {
    let title = match status {
        StatusCode::BAD_REQUEST => "A broken link",
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => "Not open to you",
        StatusCode::NOT_FOUND => "An empty cell",
        StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => "Busy for a moment",
        _ => "That did not work",
    };
    let detail = error.for_page.as_deref().unwrap_or(&error.detail);
    let (first, rest) = detail.split_at(detail.ceil_char_boundary(1));
    failure(status, title, &format!("{}{rest}", first.to_uppercase()))
}

pub fn not_found() -> Response {
    failure(StatusCode::NOT_FOUND, "An empty cell", "There is no page at this address.")
}
