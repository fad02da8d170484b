//! The pages that are the same for everyone, because their scripts fill them in.

use askama::Template;
use axum::{Router, extract::Path, http::StatusCode, response::Response, routing::get};

use super::{failure, render};
use crate::daily::Date;

#[derive(Template)]
#[template(path = "free.html")]
struct Free;

#[derive(Template)]
#[template(path = "daily.html")]
struct Daily;

#[derive(Template)]
#[template(path = "solver.html")]
struct Solver;

#[derive(Template)]
#[template(path = "review.html")]
struct Review;

/// What the service worker shows for a page that needs the server.
#[derive(Template)]
#[template(path = "offline.html")]
struct Offline;

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || render(&Free)))
        .route("/daily", get(async || render(&Daily)))
        .route("/daily/{date}", get(daily_of))
        .route("/solver", get(async || render(&Solver)))
        .route("/review", get(async || render(&Review)))
        .route("/offline", get(async || render(&Offline)))
}

async fn daily_of(Path(date): Path<String>) -> Response {
    if date.parse::<Date>().is_ok() {
        render(&Daily)
    } else {
        failure(StatusCode::NOT_FOUND, "No such day", "A day is written year first, as in /daily/2026-01-31.")
    }
}
