//! Leaderboards, a day's statistics, and its live events.

use std::{convert::Infallible, io::Write, sync::Arc};

use axum::{
    body::Bytes,
    extract::State,
    http::{HeaderValue, header},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use flate2::{Compression, write::GzEncoder};
use futures_util::{Stream, StreamExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{Routes, daily::DateInPath};
use crate::{
    ids::PlayerId,
    ranking::{Division, LeaderboardPage, Scope},
    service::{CachedPage, LeaderboardQuery, Leaderboards, Result},
    web::{
        Site,
        extract::{AcceptsGzip, Json, Path, Query},
        limits::{Meter, StreamPermit},
        wire::{DayStats, Leaderboard, Rank},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_day_leaderboard))
        .routes(routes!(get_period_leaderboard))
        .routes(routes!(get_day_stats))
        .routes(routes!(get_rank))
        .routes(routes!(watch_day))
        .routes(routes!(watch_all))
}

/// The `{period}` of a route.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PeriodInPath {
    /// An ISO week as `2026-W52`, a month as `2026-12`, `all-time`, `streaks` or `ratings`.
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

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    /// Rows wanted.
    #[param(default = 50, minimum = 1, maximum = 100)]
    limit: Option<u32>,
    /// Rows to skip.
    offset: Option<u64>,
    /// In place of `offset`: the id of a player to put in the middle of the page.
    around: Option<Uuid>,
    /// `people` unless given.
    division: Option<Division>,
    /// A league's code, to rank only its members.
    league: Option<String>,
}

impl From<PageQuery> for LeaderboardQuery {
    fn from(PageQuery { limit, offset, around, division, league }: PageQuery) -> Self {
        Self { limit, offset, around: around.map(PlayerId), division, league }
    }
}

/// A day's leaderboard
///
/// Each player's best run: higher score, then fewer moves, then earlier submission.
#[utoipa::path(get, path = "/daily/{date}/leaderboard", tag = "leaderboards", params(DateInPath, PageQuery),
    responses((status = 200, description = "One page", body = Leaderboard)))]
async fn get_day_leaderboard(
    State(leaderboards): State<Arc<Leaderboards>>,
    DateInPath(date): DateInPath,
    Query(query): Query<PageQuery>,
    AcceptsGzip(gzip): AcceptsGzip,
) -> Result<Response> {
    Ok(encoded(&*leaderboards.page(Scope::Day(date), &query.into()).await?, gzip, |page| Leaderboard::from(page)))
}

/// A period's leaderboard, or that of current streaks or of ratings
///
/// Sums of daily bests: higher score, then fewer days, then the older player.
///
/// `ratings` has the settled ratings from quick matches. One stays until the end of the month in which 60 days have
/// passed since its last match.
#[utoipa::path(get, path = "/leaderboards/{period}", tag = "leaderboards", params(PeriodInPath, PageQuery),
    responses((status = 200, description = "One page", body = Leaderboard)))]
async fn get_period_leaderboard(
    State(leaderboards): State<Arc<Leaderboards>>,
    Path(path): Path<PeriodInPath>,
    Query(query): Query<PageQuery>,
    AcceptsGzip(gzip): AcceptsGzip,
) -> Result<Response> {
    Ok(encoded(&*leaderboards.page(leaderboards.period_scope(&path.period)?, &query.into()).await?, gzip, |page| {
        Leaderboard::from(page)
    }))
}

/// The bytes are kept with the page, so that a popular one is not encoded or compressed for each reader.
pub fn encoded<T: Serialize>(cached: &CachedPage, gzip: bool, wire: fn(&LeaderboardPage) -> T) -> Response {
    let json =
        cached.json.get_or_init(|| serde_json::to_vec(&wire(&cached.page)).expect("a page is plain data").into());
    let compress = || {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(json).and_then(|()| encoder.finish()).expect("memory can be written").into()
    };
    let body = Bytes::from_owner(if gzip { cached.gzipped_json.get_or_init(compress) } else { json }.clone());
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
    State(leaderboards): State<Arc<Leaderboards>>,
    DateInPath(date): DateInPath,
    Query(query): Query<DivisionQuery>,
) -> Result<Json<DayStats>> {
    Ok(Json(DayStats::new(date, &leaderboards.day_stats(date, query.division.unwrap_or_default()).await?)))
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
    State(leaderboards): State<Arc<Leaderboards>>,
    DateInPath(date): DateInPath,
    Query(query): Query<RankQuery>,
) -> Result<Json<Rank>> {
    let (division, moves) = (query.division.unwrap_or_default(), query.move_count.unwrap_or(u32::MAX));
    let found = leaderboards.rank_for(date, division, query.score, moves).await?;
    Ok(Json(Rank { rank: found.rank, total: found.total }))
}

/// Hear when a day's leaderboards change
///
/// Server-sent `leaderboard` events with `version` and the division's `total`: one on connecting, then at most one a
/// second. `version` grows when any of the day's leaderboards changes.
#[utoipa::path(get, path = "/daily/{date}/events", tag = "leaderboards", params(DateInPath, DivisionQuery),
    responses((status = 200, description = "An endless stream", content_type = "text/event-stream", body = Object)))]
async fn watch_day(
    State(leaderboards): State<Arc<Leaderboards>>,
    State(site): State<Arc<Site>>,
    meter: Meter,
    DateInPath(date): DateInPath,
    Query(query): Query<DivisionQuery>,
) -> Result<impl IntoResponse> {
    let permit = meter.open_stream()?;
    let changes = leaderboards.watch_day(date, query.division.unwrap_or_default()).await?;
    Ok(events(&site, permit, changes.map(|(version, total)| json!({"version": version, "total": total}))))
}

/// Hear when any leaderboard or league changes
///
/// Server-sent `leaderboard` events with `version` and the UTC `date`: one on connecting, then at most one a second
/// when either has changed.
#[utoipa::path(get, path = "/events", tag = "leaderboards",
    responses((status = 200, description = "An endless stream", content_type = "text/event-stream", body = Object)))]
async fn watch_all(
    State(leaderboards): State<Arc<Leaderboards>>,
    State(site): State<Arc<Site>>,
    meter: Meter,
) -> Result<impl IntoResponse> {
    let changes = leaderboards.watch_all().map(|(version, date)| json!({"version": version, "date": date}));
    Ok(events(&site, meter.open_stream()?, changes))
}

/// Sends each item as a `leaderboard` event, until the server stops.
fn events<S: Stream<Item = Value> + Send + 'static>(
    site: &Site,
    permit: StreamPermit,
    changes: S,
) -> impl IntoResponse + use<S> {
    let events = changes.take_until(site.stopping.clone().cancelled_owned()).map(move |data| {
        let _held_while_open = &permit;
        Ok::<_, Infallible>(Event::default().event("leaderboard").data(data.to_string()))
    });
    // The header keeps nginx from holding events back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default()))
}
