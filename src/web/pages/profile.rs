//! A player's public page: streaks, a calendar, a chart of scores, their best runs, their races and their sealed games.

use std::sync::Arc;

use std::cmp::Reverse;

use askama::Template;
use axum::{
    Router,
    extract::State,
    http::header,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use serde::Deserialize;

use super::{
    chart::{Bar, Chart},
    dates::{first_day, month_of, week_of},
    render_for_viewer,
    results::RaceHistory,
    standings::{division_name, record_name},
    text,
};
use crate::{
    daily::Date,
    ranking::{Achieved, DailyBest, Division, Record},
    sealed::SealedGame,
    service::{
        Accounts, Clock, Daily, ErrorCode, Leaderboards, Live, Moderation, Paging, PlayerRecord, Result, Results,
    },
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::{Path, Query},
        wire::Profile,
    },
};

const CHARTED_DAYS: usize = 60;
const BEST_RUNS: usize = 5;
const GAMES_A_PAGE: u32 = 8;

#[derive(Template)]
#[template(path = "profile.html")]
struct ProfilePage {
    profile: Profile,
    own: bool,
    may_judge: bool,
    /// Oldest first.
    days: Vec<DailyBest>,
    /// Any date of the month on the calendar.
    month: Date,
    records: Vec<PlayerRecord>,
    /// One page of the sealed games, newest first, its number from 1, and how many there are in all.
    games: Vec<SealedGame>,
    games_page: u64,
    game_count: u64,
    races: Option<RaceHistory>,
}

#[derive(Deserialize)]
struct ProfileQuery {
    month: Option<String>,
    games: Option<u32>,
    races: Option<u32>,
}

pub fn router() -> Router<WebState> {
    Router::new().route("/players/{id}", get(show)).route("/profile", get(go_to_own))
}

/// For the menu, which is the same for everyone. A visitor is taken to where a name is made.
async fn go_to_own(caller: Option<Caller>) -> impl IntoResponse {
    let address = viewer(&caller).map_or("/account".into(), |player| format!("/players/{}", player.id));
    ([(header::CACHE_CONTROL, "no-store")], Redirect::to(&address))
}

async fn show(
    State(accounts): State<Arc<Accounts>>,
    (State(daily), State(results)): (State<Arc<Daily>>, State<Arc<Results>>),
    (State(live), State(leaderboards)): (State<Arc<Live>>, State<Arc<Leaderboards>>),
    (State(moderation), State(clock)): (State<Arc<Moderation>>, State<Clock>),
    caller: Option<Caller>,
    Path(id): Path<String>,
    Query(query): Query<ProfileQuery>,
) -> Result<Response> {
    let id = id.parse().map_err(|_| ErrorCode::NotFound.because("No player has this address. It may be cut short."))?;
    let player = accounts.player(id, viewer(&caller)).await?;
    let games_page = u64::from(query.games.unwrap_or(1).max(1));
    let paging = Paging { offset: (games_page - 1) * u64::from(GAMES_A_PAGE), limit: GAMES_A_PAGE };
    let (game_count, games) = live.games_of(&player, viewer(&caller), None, paging).await?;
    let records = if game_count > 0 { leaderboards.records_of(&player).await? } else { Vec::new() };
    let races = RaceHistory::of(&results, &player, viewer(&caller), query.races.unwrap_or(1)).await?;
    let (days, profile) = (daily.daily_bests(&player).await?, accounts.profile(player).await?.into());
    let month = match query.month {
        Some(month) => first_day(month.parse()?),
        None => None,
    };
    let month = month.or(days.last().map(|day| day.date)).unwrap_or(clock.today());
    let own = viewer(&caller).is_some_and(|viewer| viewer.id == id);
    let may_judge = moderation.may_judge(viewer(&caller), id).await?;
    Ok(render_for_viewer(&ProfilePage {
        profile,
        own,
        may_judge,
        days,
        month,
        records,
        games,
        games_page,
        game_count,
        races,
    }))
}

/// A place in the calendar: a date with its run, if any.
type Cell<'a> = (Date, Option<&'a DailyBest>);

impl ProfilePage {
    fn place(&self) -> &'static str {
        if self.own { "/profile" } else { "compete" }
    }

    /// From past the end, it is the last page.
    fn newer_games_page(&self) -> u64 {
        (self.games_page - 1).min(self.game_count.div_ceil(GAMES_A_PAGE.into()))
    }

    fn has_older_games(&self) -> bool {
        self.games_page * u64::from(GAMES_A_PAGE) < self.game_count
    }

    fn since(&self) -> String {
        text::date_as(Date::of(self.profile.created_at), "%B %Y")
    }

    /// The month by weeks from Monday, with `None` for the days of other months.
    fn weeks(&self) -> Vec<Vec<Option<Cell<'_>>>> {
        let (first, last) = month_of(self.month);
        let (start, end) = (week_of(first).0, week_of(last).1);
        let run_on = |date| self.days.binary_search_by_key(&date, |day| day.date).ok().map(|index| &self.days[index]);
        let cell = |date| (first..=last).contains(&date).then(|| (date, run_on(date)));
        let cells: Vec<_> = (0..=end.days_since(start)).map(|offset| cell(start.plus(offset))).collect();
        cells.chunks(7).map(Vec::from).collect()
    }

    fn days_in_month(&self) -> u64 {
        self.days.iter().filter(|day| day.date.month() == self.month.month()).count() as u64
    }

    fn has_day_without_streak(&self) -> bool {
        self.days.iter().any(|day| day.date.month() == self.month.month() && !day.fed_streak)
    }

    /// Months with nothing to show are passed over.
    fn earlier_month(&self) -> Option<String> {
        self.days.iter().rfind(|day| day.date < month_of(self.month).0).map(|day| day.date.month().to_string())
    }

    fn later_month(&self) -> Option<String> {
        self.days.iter().find(|day| day.date > month_of(self.month).1).map(|day| day.date.month().to_string())
    }

    fn best_runs(&self) -> Vec<&DailyBest> {
        let mut runs: Vec<_> = self.days.iter().collect();
        runs.sort_by_key(|run| Reverse(run.score));
        runs.truncate(BEST_RUNS);
        runs
    }

    fn charted(&self) -> &[DailyBest] {
        &self.days[self.days.len().saturating_sub(CHARTED_DAYS)..]
    }

    fn average(&self) -> u64 {
        self.charted().iter().map(|day| day.score).sum::<u64>() / self.charted().len().max(1) as u64
    }

    fn chart(&self) -> Chart {
        let days = self.charted();
        let best = days.iter().min_by_key(|day| Reverse(day.score));
        let bar = |day: &DailyBest| Bar {
            name: text::long_date(day.date),
            value: day.score,
            mark: best.filter(|best| best.date == day.date).map(|best| text::number(best.score)),
        };
        let mut labelled = vec![0, days.len() / 2, days.len().saturating_sub(1)];
        labelled.dedup();
        let tick = |index: usize| Some((index as f64 + 0.5, text::date_as(days.get(index)?.date, "%-d %b")));
        let summary =
            best.map(|best| format!("The highest is {} on {}.", text::number(best.score), text::long_date(best.date)));
        Chart {
            summary: format!("Best score of each day played. {}", summary.unwrap_or_default()),
            headings: ["Day", "Score"],
            marked: "Highest",
            bars: days.iter().map(bar).collect(),
            ticks: labelled.into_iter().filter_map(tick).collect(),
        }
    }
}
