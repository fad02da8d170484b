//! `/results/{id}`: a round's result, a tournament's table after it, and the replay of each of its games.

mod history;
mod outline;
mod rating_chart;

use std::sync::Arc;

use askama::Template;
use axum::{Router, extract::State, response::Response, routing::get};

pub use history::RaceHistory;
pub use outline::Outline;
use outline::{badge, link_to};

use super::{board::BoardView, render_for_viewer, text};
use crate::{
    ids::ResultId,
    player::Player,
    race::{KeptPlace, KeptResult, RatedMatch, Total},
    service::{Client, ErrorCode, Length, Result, Results},
    web::{
        WebState,
        auth::{Caller, viewer},
        extract::Path,
        origin::Origin,
    },
};

#[derive(Template)]
#[template(path = "results/round.html")]
struct RoundPage {
    outline: Outline,
    result: KeptResult,
    viewer: Option<Player>,
    origin: Origin,
}

#[derive(Template)]
#[template(path = "results/table.html")]
struct TablePage {
    outline: Outline,
    result: KeptResult,
    /// For each line of the table, its points in each round.
    earned: Vec<Vec<Option<u32>>>,
    viewer: Option<Player>,
    origin: Origin,
}

#[derive(Template)]
#[template(path = "results/game.html")]
struct GamePage {
    outline: Outline,
    result: KeptResult,
    place: KeptPlace,
    board: BoardView,
    owner: bool,
}

pub fn router() -> Router<WebState> {
    Router::new()
        .route("/results/{id}", get(round))
        .route("/results/{id}/table", get(table))
        .route("/results/{id}/games/{rank}", get(game))
}

fn read_id(text: &str) -> Result<ResultId> {
    text.parse().map_err(|_| ErrorCode::NotFound.because("No result has this address. It may be cut short."))
}

async fn round(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    origin: Origin,
    Path(id): Path<String>,
) -> Result<Response> {
    let result = results.result(read_id(&id)?, viewer(&caller)).await?;
    let (outline, viewer) = (Outline::of_round(&result), viewer(&caller).cloned());
    Ok(render_for_viewer(&RoundPage { outline, result, viewer, origin }))
}

async fn table(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    (client, origin): (Client, Origin),
    Path(id): Path<String>,
) -> Result<Response> {
    client.admit(Length::Short)?;
    let result = results.with_table(read_id(&id)?, viewer(&caller)).await?;
    let earned = results.points_by_round(&result, viewer(&caller)).await?;
    let (outline, viewer) = (Outline::of_table(&result), viewer(&caller).cloned());
    Ok(render_for_viewer(&TablePage { outline, result, earned, viewer, origin }))
}

async fn game(
    State(results): State<Arc<Results>>,
    caller: Option<Caller>,
    Path((id, rank)): Path<(String, String)>,
) -> Result<Response> {
    let rank = rank.parse().map_err(|_| ErrorCode::NotFound.because("No game has this address."))?;
    let (result, place) = results.place(read_id(&id)?, rank, viewer(&caller)).await?;
    let board = BoardView::new(place.position.board.rows().concat(), "The board");
    let (outline, owner) = (Outline::of_round(&result), place.racer.is(viewer(&caller)));
    Ok(render_for_viewer(&GamePage { outline, result, place, board, owner }))
}

impl RoundPage {
    fn title(&self) -> String {
        self.outline.title()
    }

    fn summary(&self) -> String {
        self.outline.summary()
    }

    fn own(&self) -> Option<&KeptPlace> {
        self.result.places.iter().find(|place| self.is_own(place))
    }

    fn is_own(&self, place: &KeptPlace) -> bool {
        place.racer.is(self.viewer.as_ref())
    }

    fn points_writer(&self) -> text::PointsWriter {
        text::PointsWriter::of(self.result.places.iter().map(|place| place.points))
    }

    /// What the table cannot say by itself.
    fn notes(&self) -> impl Iterator<Item = &'static str> {
        let KeptResult { round, places, .. } = &self.result;
        let any_rating = |holds: fn(&RatedMatch) -> bool| places.iter().flat_map(|place| &place.rating).any(holds);
        let notes = [
            (
                places.len() < round.racers as usize,
                "A place is missing where its player has deleted their account, or a moderator has removed it.",
            ),
            (places.iter().any(|place| place.hidden), "Your game has been hidden. Only you can see your place."),
            (
                round.is_match() && !round.rated,
                "This match changed no rating: nobody played, or the server spoiled it.",
            ),
            (any_rating(|it| it.rating.is_provisional()), "A rating with a question mark has not settled yet."),
            (any_rating(|it| it.encounter.weight < 1.0), "Repeated wins over one rival count for less."),
            (any_rating(|it| it.is_undone() && it.gain() < 0), "The points lost in this match were given back."),
            (any_rating(|it| it.is_undone() && it.gain() > 0), "The points won in this match were taken back."),
        ];
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note))
    }

    /// What the result was for the viewer, unless the headline says so.
    fn own_sentence(&self) -> Option<String> {
        let (own, round) = (self.own().filter(|_| !self.result.round.drawn)?, &self.result.round);
        let (place, racers) = (text::ordinal(own.rank), round.racers);
        Some(match (own.walked_out, own.position.move_count) {
            _ if round.is_won_by(own) => "You won.".to_owned(),
            (true, _) if round.is_match() => "You left, which loses a match.".to_owned(),
            (_, 0) => "You made no move.".to_owned(),
            (true, _) => format!("You left, and came {place} of {racers}."),
            (false, _) => format!("You came {place} of {racers}."),
        })
    }
}

impl TablePage {
    fn title(&self) -> String {
        self.outline.title()
    }

    fn summary(&self) -> String {
        self.outline.summary()
    }

    /// The more rounds, the wider the screen that has room for their columns.
    fn round_class(&self) -> &'static str {
        match self.result.round.number {
            ..=2 => "",
            3..=5 => " wide",
            _ => " widest",
        }
    }

    fn points_writer(&self) -> text::PointsWriter {
        let totals = self.result.table.iter().map(|total| total.points);
        text::PointsWriter::of(totals.chain(self.earned.iter().flatten().flatten().copied()))
    }

    fn is_own(&self, total: &Total) -> bool {
        total.racer.is(self.viewer.as_ref())
    }

    fn own_sentence(&self) -> Option<String> {
        let own = self.result.table.iter().find(|total| self.is_own(total))?;
        let (place, points) = (text::ordinal(own.rank), text::points(own.points));
        Some(match self.result.round.is_last() {
            true => format!("You came {place}, with {points} points."),
            false => format!("You are {place}, with {points} points."),
        })
    }

    fn rounds_so_far(&self) -> &[(u32, ResultId)] {
        &self.result.rounds[..self.result.rounds.partition_point(|&(number, _)| number <= self.result.round.number)]
    }
}

impl GamePage {
    fn title(&self) -> String {
        format!("{} scored {}", self.place.racer.named().name, text::number(self.place.position.score))
    }

    fn summary(&self) -> String {
        self.outline.summary()
    }

    /// The nearest places that have a game to see: the one above, and the one below.
    fn neighbours(&self) -> [Option<&KeptPlace>; 2] {
        let played = || self.result.places.iter().filter(|place| place.position.move_count > 0);
        [played().rfind(|place| place.rank < self.place.rank), played().find(|place| place.rank > self.place.rank)]
    }
}
