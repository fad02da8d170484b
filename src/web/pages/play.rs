//! The pages that are the same for everyone, because all that they show is worked out on the device.

use askama::Template;
use axum::{Router, extract::Path, http::StatusCode, response::Response, routing::get};
use chrono::NaiveDate;

use super::{failure, render};

#[derive(Template)]
#[template(path = "free.html")]
struct Free;

#[derive(Template)]
#[template(path = "daily.html")]
struct Daily;

/// What the service worker shows for a page that needs the server.
#[derive(Template)]
#[template(path = "offline.html")]
struct Offline;

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new()
        .route("/", get(async || render(&Free)))
        .route("/daily", get(async || render(&Daily)))
        .route("/daily/{date}", get(daily_of))
        .route("/offline", get(async || render(&Offline)))
}

async fn daily_of(Path(date): Path<String>) -> Response {
    // chrono also reads 2026-1-5, which would be another seed.
    if date.len() == "YYYY-MM-DD".len() && date.parse::<NaiveDate>().is_ok_and(|day| day.to_string() == date) {
        render(&Daily)
    } else {
        failure(StatusCode::NOT_FOUND, "No such day", "A day is written year first, as in /daily/2026-01-31.")
    }
}
