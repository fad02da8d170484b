//! Games as callers describe them: a seed or a date, and a move list in any of its forms.

use chrono::{DateTime, Utc};
use serde::Deserialize;
use serde_json::Value;

use super::{App, ErrorCode, Lane, Result};
use crate::{
    daily::{Date, Status},
    engine::{self, MoveList, Outcome, Seed, Size},
};

/// Replaying this many moves costs less than handing them to another thread.
const MOVES_REPLAYED_IN_PLACE: usize = 2000;

/// A move list as it arrived: one text, or an array of them.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub enum RawMoves {
    Text(String),
    Items(Vec<Value>),
}

impl TryFrom<Value> for RawMoves {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self::Text(text)),
            Value::Array(items) => Ok(Self::Items(items)),
            _ => Err("expected a string or an array of strings"),
        }
    }
}

impl RawMoves {
    pub fn parse(&self) -> Result<MoveList> {
        Ok(match self {
            Self::Text(text) => text.parse()?,
            Self::Items(items) => MoveList::from_items(items.iter().map(Value::as_str))?,
        })
    }

    /// No fewer than the actions in the list, known without reading it.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Items(items) => items.iter().map(|item| item.as_str().map_or(1, str::len)).sum(),
        }
    }
}

/// The seed that a request names, directly or by its date.
pub fn seed_of(seed: Option<&str>, date: Option<&str>) -> Result<Seed> {
    match (seed, date) {
        (Some(seed), None) => Ok(seed.parse()?),
        (None, Some(date)) => Ok(date.parse::<Date>()?.seed()),
        (Some(_), Some(_)) => Err(ErrorCode::BadRequest.because("give a seed or a date, not both")),
        (None, None) => Err(ErrorCode::BadRequest.because("give a seed or a date")),
    }
}

/// Keeps solvers, reviews and races off the tiles of a date that can still be ranked.
pub fn refuse_unclosed(seed: &Seed, now: DateTime<Utc>) -> Result<()> {
    match Date::of_seed(seed).filter(|date| date.status(now) != Status::Closed) {
        Some(date) => Err(ErrorCode::DateNotClosed
            .because(format!("these are the tiles of the daily run for {date}, which closes at {}", date.closes_at()))),
        None => Ok(()),
    }
}

impl App {
    pub async fn replay(&self, seed: Seed, size: Size, moves: RawMoves) -> Result<Outcome> {
        let short = moves.bytes() <= MOVES_REPLAYED_IN_PLACE;
        let replay = move || Ok(engine::replay(&seed, size, &moves.parse()?)?);
        if short { replay() } else { self.compute(Lane::Analysis, move |_| replay()).await }
    }
}
