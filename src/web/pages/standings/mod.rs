//! One page of a leaderboard with its tabs and the viewer's own row, for the daily, leagues and records.

mod address;
mod tabs;

use std::{borrow::Borrow, convert::Infallible, sync::Arc, time::Duration};

use askama::Template;
use axum::{
    extract::{FromRef, FromRequestParts},
    http::request::Parts,
};
use chrono::{DateTime, Utc};

pub use address::{Address, AddressQuery, Span};
pub use tabs::{division_name, record_name};

use super::text;
use crate::{
    daily::{Date, Status},
    player::Player,
    ranking::{Achieved, Division, Entry, LeaderboardPage, Record},
    service::{Clock, ErrorCode, LeaderboardQuery, Leaderboards, Result},
    web::{Site, WebState},
};

const ROWS: u64 = 25;
/// However many pages are open, together they ask for news about this often.
const BETWEEN_REFRESHES: Duration = Duration::from_millis(10);
const MIN_PAUSE: Duration = Duration::from_secs(1);

/// What drawing a leaderboard takes from the server.
pub struct Source {
    pub leaderboards: Arc<Leaderboards>,
    pub clock: Clock,
    /// How many are open on this instance.
    connections: usize,
}

impl FromRequestParts<WebState> for Source {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, state: &WebState) -> Result<Self, Infallible> {
        let connections = Arc::<Site>::from_ref(state).tasks.len();
        Ok(Self { leaderboards: FromRef::from_ref(state), clock: FromRef::from_ref(state), connections })
    }
}

#[derive(Template)]
#[template(path = "partials/standings.html")]
pub struct Standings {
    pub address: Address,
    page: LeaderboardPage,
    /// The viewer's row, whichever page it is on.
    pub own: Option<Entry>,
    /// Where the viewer is ranked instead, if not in this division.
    elsewhere: Option<Division>,
    /// `Open` while any of its dates takes runs.
    status: Status,
    has_later: bool,
    /// Whether a run would put the viewer on it, which in a league needs membership.
    may_enter: bool,
    /// Nothing up to this version is missing from the page.
    version: i64,
    /// The date by which streaks have lapsed and days have closed on the page.
    utc_today: Date,
    now: DateTime<Utc>,
    /// How long a page leaves between refreshes.
    pause: Duration,
}

impl askama::filters::HtmlSafe for Standings {}

impl Standings {
    /// For a league, `viewer` is given only if they are a member.
    pub async fn load(source: &Source, address: Address, viewer: Option<&Player>) -> Result<Self> {
        let Source { leaderboards, clock, connections } = source;
        let (version, now) = (leaderboards.version(), clock.now());
        let utc_today = Date::of(now);
        let scope = address.scope(utc_today);
        let query = LeaderboardQuery {
            limit: Some(ROWS as u32),
            offset: Some((address.page - 1) * ROWS),
            around: None,
            division: Some(address.division),
            league: address.league.clone(),
        };
        let page = leaderboards.page(scope, &query).await?.page.clone();
        let (mut own, mut elsewhere) = (None, None);
        if let Some(viewer) = viewer {
            let find = async |division| {
                let (limit, around, division) = (Some(1), Some(viewer.id), Some(division));
                match leaderboards
                    .page(scope, &LeaderboardQuery { limit, offset: None, around, division, ..query.clone() })
                    .await
                {
                    Err(error) if error.code == ErrorCode::NotFound => Ok(None),
                    found => found.map(|found| found.page.entries.first().cloned()),
                }
            };
            own = page.entries.iter().find(|entry| entry.player.id == viewer.id).cloned();
            if own.is_none() {
                own = find(address.division).await?;
            }
            let usual = if viewer.bot { Division::Bots } else { Division::People };
            for division in [usual, Division::Freestyle] {
                if own.is_none() && elsewhere.is_none() && division != address.division {
                    elsewhere = find(division).await?.map(|_| division);
                }
            }
        }
        let status = address.status(now);
        let has_later = address.later().is_some_and(|later| later.status(now) != Status::Upcoming);
        let may_enter = viewer.map_or(address.league.is_none(), |viewer| !viewer.bot && !viewer.banned);
        Ok(Self {
            address,
            page,
            own,
            elsewhere,
            status,
            has_later,
            may_enter,
            version,
            utc_today,
            now,
            pause: pause(*connections),
        })
    }

    pub fn total(&self) -> u64 {
        self.page.total
    }

    /// The page's rows in rank order, with the viewer's before or after them if it belongs to another page.
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let (page, own) = (&self.page, self.own.as_ref());
        let is_own = move |entry: &Entry| own.is_some_and(|own| own.player.id == entry.player.id);
        let apart = own.filter(|_| !page.entries.iter().any(is_own));
        let (before, after) =
            if apart.is_some_and(|own| own.rank <= page.offset) { (apart, None) } else { (None, apart) };
        let row = move |apart| move |entry| Row { entry, own: is_own(entry), apart };
        let listed = page.entries.iter().map(row(false));
        before.map(row(true)).into_iter().chain(listed).chain(after.map(row(true)))
    }

    /// "better than 83%", of the other players. Whoever is last is not told so twice, and streaks mostly tie.
    pub fn better_than(&self) -> Option<String> {
        let below = self.total().checked_sub(self.own.as_ref()?.rank)?;
        (below > 0 && self.address.span != Span::Streaks).then(|| text::percent(below, self.total() - 1))
    }

    fn pages(&self) -> u64 {
        self.total().div_ceil(ROWS).max(1)
    }

    fn page_href(&self, page: impl Borrow<u64>) -> String {
        self.address.at_page(*page.borrow()).href()
    }

    fn page_of(entry: &Entry) -> u64 {
        entry.rank.div_ceil(ROWS)
    }

    /// The address of the events that announce its changes. A league's members change whatever dates it shows.
    fn events(&self) -> Option<String> {
        match (&self.address.league, self.status, self.address.span) {
            (None, Status::Upcoming | Status::Closed, _) => None,
            (None, Status::Open, Span::Day) if self.address.record.is_none() => {
                Some(format!("/api/v1/daily/{}/events", self.address.date()))
            }
            _ => Some("/api/v1/events".into()),
        }
    }

    /// The milliseconds until a day closes, of which its own events do not tell.
    fn closes_in(&self) -> Option<i64> {
        let is_open_day =
            self.status == Status::Open && self.address.span == Span::Day && self.address.record.is_none();
        is_open_day.then(|| (self.address.date().closes_at() - self.now).num_milliseconds())
    }

    pub fn play_href(&self) -> String {
        let address = &self.address;
        match address.record {
            Some(Record::Score5) => return "/sealed?size=5".into(),
            Some(_) => return "/sealed".into(),
            None if address.span == Span::Ratings => return "/race?match".into(),
            None => {}
        }
        let dated = address.span == Span::Day && !address.follows_calendar() && self.status != Status::Upcoming;
        if dated { format!("/daily/{}", address.date()) } else { "/daily".into() }
    }

    /// The headings after Player, each with its classes.
    fn columns(&self) -> &'static [(&'static str, &'static str)] {
        match (self.address.record, self.address.span) {
            (Some(Record::Average), _) => &[("Games", "wide"), ("Margin", ""), ("Mean", "")],
            (Some(Record::Fastest2048), _) => &[("Score", ""), ("Time", "")],
            (Some(_), _) | (None, Span::Day) => &[("Moves", "wide"), ("Tile", ""), ("Score", "")],
            (None, Span::Streaks) => &[("Days", "")],
            (None, Span::Ratings) => &[("Matches", ""), ("Rating", "")],
            (None, _) => &[("Days", ""), ("Score", "")],
        }
    }

    /// What the marks on this page's rows mean.
    fn legend(&self) -> Option<&'static str> {
        self.page.entries.iter().chain(&self.own).find_map(|entry| match entry.achieved {
            Achieved::Run { sealed_tile: Some(_), .. } => {
                Some("“Sealed” is the player’s highest tile in a game that the server dealt.")
            }
            Achieved::Game { checked: true, .. } => Some("A moderator has checked the games with a ✓."),
            _ => None,
        })
    }

    fn rule(&self) -> &'static str {
        match (self.address.record, self.address.division) {
            (None, _) if self.address.span == Span::Ratings => {
                "A rating is listed once it has settled, after about a dozen quick matches, and until two or three months pass without one."
            }
            (None, _) => self.daily_rule(),
            (Some(Record::Average), _) => {
                "The mean of all of a bot’s 4×4 games this month, from 20 games. The order is by the mean less its 95% margin."
            }
            (Some(_), Division::Freestyle) => "Sealed games that screening or a moderator moved here.",
            (Some(Record::Fastest2048), _) => {
                "From the first move to the first 2048 on 4×4, by the server’s clock. A game counts once it has ended; days are UTC."
            }
            (Some(_), _) => {
                "Each player’s best game that the server dealt. A game counts once it has ended; days are UTC."
            }
        }
    }

    fn daily_rule(&self) -> &'static str {
        match (self.address.span, self.address.division) {
            (Span::Streaks, _) => {
                "A day counts with a finished run or 100 moves, and a streak lasts until a missed day closes."
            }
            (_, Division::Bots) => "Runs by programs that registered as bots, each replayed by the server.",
            (_, Division::Freestyle) => "Legal runs that screening or a moderator moved here.",
            (Span::Day, Division::People) => {
                "Every score is a legal game; screening cannot notice every kind of help. Ties go to fewer moves, then the earlier run."
            }
            (_, Division::People) => "One run from each day, added up. Ties go to fewer days.",
        }
    }
}

struct Row<'a> {
    entry: &'a Entry,
    own: bool,
    /// It belongs to another page.
    apart: bool,
}

/// Every watcher holds a connection, so the more there are, the longer each waits.
fn pause(connections: usize) -> Duration {
    BETWEEN_REFRESHES.saturating_mul(connections.try_into().unwrap_or(u32::MAX)).max(MIN_PAUSE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_asks_no_more_often_than_a_hundred_watchers() {
        assert_eq!(pause(3), Duration::from_secs(1));
        for watchers in [100, 5000, 100_000] {
            assert!(watchers as f64 / pause(watchers).as_secs_f64() <= 100.0);
        }
    }
}
