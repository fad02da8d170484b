//! `/daily.ics`: a reminder of the daily, for the player's own calendar.

use axum::{Router, extract::State, response::Response, routing::get};
use chrono::{NaiveTime, TimeDelta};
use serde::Deserialize;

use super::{
    dates::civil,
    icalendar::{Event, Start},
};
use crate::{
    service::{Clock, ErrorCode, Result},
    web::{WebState, extract::Query, origin::Origin},
};

/// The first reminder, on the player's own clock.
#[derive(Deserialize)]
struct First {
    /// Tomorrow, if there is none.
    from: Option<String>,
    at: Option<String>,
}

pub fn router() -> Router<WebState> {
    Router::new().route("/daily.ics", get(reminder))
}

async fn reminder(State(clock): State<Clock>, origin: Origin, Query(first): Query<First>) -> Result<Response> {
    let date = first.from.map_or(Ok(clock.today().plus(1)), |date| date.parse())?;
    let time = NaiveTime::parse_from_str(first.at.as_deref().unwrap_or("09:00"), "%H:%M")
        .map_err(|_| ErrorCode::BadRequest.because("write the time of day as in 09:00"))?;
    let event = Event {
        title: "Play the daily 2048".into(),
        description: "New tiles every day, the same for everyone.".into(),
        url: format!("{origin}/daily"),
        start: Start::Daily(civil(date).and_time(time)),
        length: TimeDelta::minutes(15),
        alarm: TimeDelta::zero(),
    };
    Ok(event.download("daily2048", clock.now()))
}
