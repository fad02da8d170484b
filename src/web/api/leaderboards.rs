//! Leaderboards, a day's statistics, and its live events.

use std::convert::Infallible;

use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderValue, header},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Routes, daily::DateInPath};
use crate::{
    ranking::{Division, Scope},
    service::{App, BoardQuery, Result, Snapshot},
    store::{DayStats, Page, Rank},
    web::{
        extract::{AcceptsGzip, Json, Path, Query},
        limits::Meter,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_day_leaderboard))
        .routes(routes!(get_period_leaderboard))
        .routes(routes!(get_day_stats))
        .routes(routes!(get_rank))
        .routes(routes!(watch_day))
}

/// The `{period}` of a route.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PeriodInPath {
    /// An ISO week as `2026-W52`, a month as `2026-12`, `all-time`, or `streaks`.
    #[param(example = "all-time")]
    pub period: String,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DivisionQuery {
    /// `people` unless given.
    division: Option<Division>,
}

/// A day's leaderboard
///
/// Each player's best run: higher score, then fewer moves, then earlier submission.
#[utoipa::path(get, path = "/daily/{date}/leaderboard", tag = "leaderboards", params(DateInPath, BoardQuery),
    responses((status = 200, description = "One page", body = Page)))]
async fn get_day_leaderboard(
    State(app): State<App>,
    DateInPath(date): DateInPath,
    Query(query): Query<BoardQuery>,
    AcceptsGzip(gzip): AcceptsGzip,
) -> Result<Response> {
    Ok(encoded(&*app.leaderboard(Scope::Day(date), &query).await?, gzip))
}

/// A period's leaderboard, or that of current streaks
///
/// Sums of daily bests: higher score, then fewer days, then the older player.
#[utoipa::path(get, path = "/leaderboards/{period}", tag = "leaderboards", params(PeriodInPath, BoardQuery),
    responses((status = 200, description = "One page", body = Page)))]
async fn get_period_leaderboard(
    State(app): State<App>,
    Path(path): Path<PeriodInPath>,
    Query(query): Query<BoardQuery>,
    AcceptsGzip(gzip): AcceptsGzip,
) -> Result<Response> {
    Ok(encoded(&*app.leaderboard(app.period_scope(&path.period)?, &query).await?, gzip))
}

/// A snapshot's own bytes, so that a popular page is not encoded or compressed for each reader.
fn encoded(snapshot: &Snapshot, gzip: bool) -> Response {
    let body = Bytes::from_owner(if gzip { snapshot.gzipped_json() } else { snapshot.json() });
    let mut response = Response::new(body.into());
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    headers.extend(gzip.then_some((header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))));
    response
}

/// How a day's scores and top tiles are spread
#[utoipa::path(get, path = "/daily/{date}/stats", tag = "leaderboards", params(DateInPath, DivisionQuery),
    responses((status = 200, description = "Of each player's best run", body = DayStats)))]
async fn get_day_stats(
    State(app): State<App>,
    DateInPath(date): DateInPath,
    Query(query): Query<DivisionQuery>,
) -> Result<Json<DayStats>> {
    app.day_stats(date, query.division.unwrap_or_default()).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RankQuery {
    score: u64,
    /// Left out, the score ranks below all that equal it.
    move_count: Option<u32>,
    /// `people` unless given.
    division: Option<Division>,
}

/// The rank that a score would have on a day's leaderboard
#[utoipa::path(get, path = "/daily/{date}/rank", tag = "leaderboards", params(DateInPath, RankQuery),
    responses((status = 200, description = "From 1 to one more than `total`", body = Rank)))]
async fn get_rank(
    State(app): State<App>,
    DateInPath(date): DateInPath,
    Query(query): Query<RankQuery>,
) -> Result<Json<Rank>> {
    let (division, moves) = (query.division.unwrap_or_default(), query.move_count.unwrap_or(u32::MAX));
    app.rank_for(date, division, query.score, moves).await.map(Json)
}

/// Hear when a day's leaderboards change
///
/// Server-sent `leaderboard` events with `version` and the division's `total`: one on connecting, then at most one a
/// second. `version` grows when any of the day's boards changes.
#[utoipa::path(get, path = "/daily/{date}/events", tag = "leaderboards", params(DateInPath, DivisionQuery),
    responses((status = 200, description = "An endless stream", content_type = "text/event-stream", body = Object)))]
async fn watch_day(
    State(app): State<App>,
    meter: Meter,
    DateInPath(date): DateInPath,
    Query(query): Query<DivisionQuery>,
) -> Result<impl IntoResponse> {
    let place = meter.open_stream()?;
    let events = app.watch_day(date, query.division.unwrap_or_default()).await?.map(move |(version, total)| {
        let _held_while_open = &place;
        let data = json!({"version": version, "total": total});
        Ok::<_, Infallible>(Event::default().event("leaderboard").data(data.to_string()))
    });
    // The header keeps nginx from holding events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())))
}
