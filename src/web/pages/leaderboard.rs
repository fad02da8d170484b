//! The public leaderboards, with how a day's scores are spread.

use askama::Template;
use axum::{Router, response::Response, routing::get};

use super::{
    chart::{Bar, Chart},
    render_for_viewer,
    standings::{Address, AddressQuery, Source, Span, Standings},
    text::{self, number},
};
use crate::{
    ranking::Membership,
    service::Result,
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::{Path, Query},
        wire::DayStats,
    },
};

const MAX_TILES: usize = 7;
const MAX_TICKS: usize = 6;

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct Leaderboard {
    standings: Standings,
    spread: Option<Spread>,
    leagues: Vec<Membership>,
}

struct Spread {
    histogram: Chart,
    /// The highest first.
    tiles: Vec<Reached>,
}

struct Reached {
    tile: u64,
    players: u64,
    percent: String,
    /// Of its bar, in percent.
    width: u64,
}

pub fn router() -> Router<WebState> {
    Router::new()
        .route("/leaderboard", get(|source, caller, query| show(source, caller, Path("day".into()), query)))
        .route("/leaderboard/{board}", get(show))
}

async fn show(
    source: Source,
    caller: Option<Caller>,
    Path(name): Path<String>,
    Query(query): Query<AddressQuery>,
) -> Result<Response> {
    let viewer = viewer(&caller);
    let standings = Standings::load(&source, Address::read(&name, &query, None, source.clock.today())?, viewer).await?;
    let address = &standings.address;
    let mut spread = None;
    // One score has no spread.
    if address.span == Span::Day && standings.total() > 1 {
        let stats =
            DayStats::new(address.date(), &source.leaderboards.day_stats(address.date(), address.division).await?);
        spread = Some(Spread::of(&stats, standings.own.as_ref().map(|own| own.key.score)));
    }
    let leagues = match viewer {
        Some(player) => source.leaderboards.leagues_of(player).await?,
        None => Vec::new(),
    };
    Ok(render_for_viewer(&Leaderboard { standings, spread, leagues }))
}

impl Spread {
    fn of(stats: &DayStats, own_score: Option<u64>) -> Self {
        let bands = &stats.histogram;
        let bars = bands.iter().map(|band| Bar {
            name: format!("{} to {}", number(band.from), number(band.to - 1)),
            value: band.players,
            mark: own_score.filter(|score| (band.from..band.to).contains(score)).map(|_| "You".into()),
        });
        let bars: Vec<Bar> = bars.collect();
        let edges = bands.iter().map(|band| band.from).chain(bands.last().map(|band| band.to));
        let ticks = edges.enumerate().step_by((bands.len() + 1).div_ceil(MAX_TICKS));
        let ticks = ticks.map(|(index, score)| (index as f64, text::brief(score))).collect();
        let commonest = bars.iter().max_by_key(|bar| bar.value).map_or("", |bar| &bar.name);
        let summary = format!("Players by score. The largest group scored {commonest}.");
        let tiles = stats.tiles.iter().rev().take(MAX_TILES).map(|share| Reached {
            tile: share.tile,
            players: share.players,
            percent: text::percent(share.players, stats.total),
            width: (share.players * 100 / stats.total.max(1)).max(3),
        });
        Self {
            histogram: Chart { summary, headings: ["Score", "Players"], marked: "You", bars, ticks },
            tiles: tiles.collect(),
        }
    }
}
