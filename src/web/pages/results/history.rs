//! A profile's races: the rating over time, the score against each rival, and the results.

use askama::Template;

use super::{
    outline::{badge, kind, link_to},
    rating_chart::RatingChart,
};
use crate::{
    player::Player,
    race::{OwnResult, RatedMatch, Rivalry},
    service::{MAX_RIVALS_IN_A_ROUND, Paging, RESULTS_WITH_RIVALS, Result, Results},
    web::pages::text,
};

const RESULTS_A_PAGE: u32 = 8;
const CHARTED_MATCHES: u32 = 100;
/// The rest are folded away.
const RIVALS_SHOWN: usize = 5;

#[derive(Template)]
#[template(path = "results/history.html")]
pub struct RaceHistory {
    /// One page of the results, newest first, its number from 1, and how many there are in all.
    results: Vec<OwnResult>,
    page: u64,
    count: u64,
    /// The latest, oldest first.
    matches: Vec<RatedMatch>,
    rivalries: Vec<Rivalry>,
}

impl askama::filters::HtmlSafe for RaceHistory {}

impl RaceHistory {
    /// `None` for a player who has never raced.
    pub async fn of(service: &Results, player: &Player, viewer: Option<&Player>, page: u32) -> Result<Option<Self>> {
        let page = u64::from(page.max(1));
        let paging = Paging { offset: (page - 1) * u64::from(RESULTS_A_PAGE), limit: RESULTS_A_PAGE };
        let (count, results) = service.results_of(player, viewer, paging).await?;
        if count == 0 {
            return Ok(None);
        }
        let matches = service.latest_matches(player, CHARTED_MATCHES).await?;
        Ok(Some(Self { results, page, count, matches, rivalries: service.rivalries(player, viewer).await? }))
    }

    /// From past the end, it is the last page.
    fn newer_page(&self) -> u64 {
        (self.page - 1).min(self.count.div_ceil(RESULTS_A_PAGE.into()))
    }

    fn has_older(&self) -> bool {
        self.page * u64::from(RESULTS_A_PAGE) < self.count
    }

    fn chart(&self) -> RatingChart<'_> {
        RatingChart::new(&self.matches)
    }

    fn rivals(&self) -> (&[Rivalry], &[Rivalry]) {
        self.rivalries.split_at(self.rivalries.len().min(RIVALS_SHOWN))
    }

    /// A word or two for how it went, and whether that was a win.
    fn verdict(own: &OwnResult) -> (String, bool) {
        let OwnResult { round, place, .. } = own;
        let words = match (place.walked_out, place.position.move_count) {
            _ if round.is_won_by(place) => "Won".to_owned(),
            (true, _) => "Left".to_owned(),
            (_, 0) if !round.rated => "No move".to_owned(),
            _ if round.drawn => "Draw".to_owned(),
            _ if round.racers == 2 => "Lost".to_owned(),
            _ => text::ordinal(place.rank),
        };
        (words, round.is_won_by(place))
    }
}
