//! CSV that spreadsheets read safely, and whole leaderboards streamed in it.

use std::{sync::Arc, time::Duration};

use axum::{
    body::Body,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use chrono::{DateTime, SecondsFormat, Utc};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Routes, daily::DateInPath, leaderboards::PeriodInPath, records::RecordInPath};
use crate::{
    ranking::{Achieved, Division, Entry, Record, Scope},
    service::{Client, Error, LeaderboardQuery, Leaderboards, Length, Result},
    web::extract::{Path, Query},
};

/// What reading and writing a row costs. Most of it is the database's time, which no clock here can tell from waiting.
const TIME_FOR_A_ROW: Duration = Duration::from_micros(10);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(download_day)).routes(routes!(download_period)).routes(routes!(download_records))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct CsvQuery {
    /// `people` unless given.
    division: Option<Division>,
    /// A league's code, to rank only its members.
    league: Option<String>,
}

/// A day's whole leaderboard as CSV
#[utoipa::path(get, path = "/daily/{date}/leaderboard/csv", tag = "leaderboards", params(DateInPath, CsvQuery),
    responses((status = 200, description = "UTF-8 with a BOM", content_type = "text/csv", body = String)))]
async fn download_day(
    State(leaderboards): State<Arc<Leaderboards>>,
    client: Client,
    DateInPath(date): DateInPath,
    Query(query): Query<CsvQuery>,
) -> Result<Response> {
    download(&leaderboards, client, Scope::Day(date), query).await
}

/// A period's whole leaderboard as CSV
#[utoipa::path(get, path = "/leaderboards/{period}/csv", tag = "leaderboards", params(PeriodInPath, CsvQuery),
    responses((status = 200, description = "UTF-8 with a BOM", content_type = "text/csv", body = String)))]
async fn download_period(
    State(leaderboards): State<Arc<Leaderboards>>,
    client: Client,
    Path(path): Path<PeriodInPath>,
    Query(query): Query<CsvQuery>,
) -> Result<Response> {
    download(&leaderboards, client, leaderboards.period_scope(&path.period)?, query).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct RecordsCsvQuery {
    /// As for a page of the record.
    period: Option<String>,
    division: Option<Division>,
    /// A league's code, to rank only its members.
    league: Option<String>,
}

/// A whole leaderboard of sealed games as CSV
#[utoipa::path(get, path = "/records/{board}/csv", tag = "sealed games", params(RecordInPath, RecordsCsvQuery),
    responses((status = 200, description = "UTF-8 with a BOM", content_type = "text/csv", body = String)))]
async fn download_records(
    State(leaderboards): State<Arc<Leaderboards>>,
    client: Client,
    Path(path): Path<RecordInPath>,
    Query(query): Query<RecordsCsvQuery>,
) -> Result<Response> {
    let scope = leaderboards.record_scope(&path.board, query.period.as_deref())?;
    download(&leaderboards, client, scope, CsvQuery { division: query.division, league: query.league }).await
}

async fn download(leaderboards: &Leaderboards, client: Client, scope: Scope, query: CsvQuery) -> Result<Response> {
    let query = LeaderboardQuery { division: query.division, league: query.league, ..LeaderboardQuery::default() };
    client.admit(Length::Long)?;
    let columns = match scope {
        Scope::Day(_) => "score,max_tile,move_count,attempt,submitted_at,run_id",
        Scope::Period(_) => "score,days",
        Scope::Streaks(_) => "days",
        Scope::Ratings(_) => "rating,deviation,games",
        Scope::Record(Record::Average, _) => "score,games,margin",
        Scope::Record(..) => "score,max_tile,move_count,milliseconds,finished_at,game_id",
    };
    let head = head(&format!("rank,name,{columns},player_id"));
    let rows = leaderboards.all_entries(scope, &query).await?.map(move |entries| {
        let entries = entries?;
        client.charge(TIME_FOR_A_ROW * entries.len() as u32);
        rows(&entries)
    });
    let name = format!("{scope}-{}", query.division.unwrap_or(scope.usual_division()).as_str());
    Ok(attachment(&name, Body::from_stream(stream::iter([Ok(head)]).chain(rows))))
}

/// A file that is short enough to write at once. Names in it must have been through [`as_text`].
pub(super) fn file(name: &str, columns: &str, records: impl Iterator<Item = Vec<String>>) -> Result<Response> {
    Ok(attachment(name, [head(columns), lines(records)?].concat().into()))
}

fn attachment(name: &str, body: Body) -> Response {
    let file = format!("attachment; filename=\"daily2048-{name}.csv\"");
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, &file)], body).into_response()
}

/// Without the BOM, Excel reads the names in a local code page.
fn head(columns: &str) -> Vec<u8> {
    format!("\u{feff}{columns}\r\n").into_bytes()
}

fn lines(records: impl Iterator<Item: IntoIterator<Item = String>>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for record in records {
        writer.write_record(record).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

fn rows(entries: &[Entry]) -> Result<Vec<u8>> {
    lines(entries.iter().map(|entry| {
        let record = [entry.rank.to_string(), as_text(&entry.player.name)].into_iter().chain(cells(entry.achieved));
        record.chain([entry.player.id.to_string()])
    }))
}

fn cells(achieved: Achieved) -> Vec<String> {
    let time = |time: DateTime<Utc>| time.to_rfc3339_opts(SecondsFormat::Millis, true);
    let texts = |cells: &[&dyn ToString]| cells.iter().map(|cell| cell.to_string()).collect();
    match achieved {
        Achieved::Run { id, score, max_tile, move_count, attempt, submitted_at, .. } => {
            texts(&[&score, &max_tile, &move_count, &attempt, &time(submitted_at), &id])
        }
        Achieved::Sum { score, days } => texts(&[&score, &days]),
        Achieved::Streak { days } => texts(&[&days]),
        Achieved::Rating { value, deviation, games } => texts(&[&value, &deviation, &games]),
        Achieved::Game { id, score, max_tile, move_count, milliseconds, finished_at, .. } => {
            texts(&[&score, &max_tile, &move_count, &milliseconds, &time(finished_at), &id])
        }
        Achieved::Average(average) => {
            texts(&[&format!("{:.1}", average.mean()), &average.games, &format!("{:.1}", average.margin())])
        }
    }
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a truth value. Where the list
/// separator is a semicolon, a cell also starts after each of those.
pub(super) fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches([' ', '"']);
        let converted = start.starts_with(|c: char| c.is_ascii_digit() || "=+-@'.(＝＋－＠".contains(c))
            || ["true", "false"].iter().any(|word| start.eq_ignore_ascii_case(word));
        format!("{}{cell}", if converted { "'" } else { "" })
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}
