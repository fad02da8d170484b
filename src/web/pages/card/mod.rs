//! The picture that a run's link unfurls with: the final board, the score and the date.
//!
//! The player's name is left to the link's title, which can show any script and follows a rename.

mod png;

use std::sync::Arc;

use askama::Template;
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};

use super::text;
use crate::{
    ids::RunId,
    ranking::{Division, Run},
    service::{Analysis, Client, Daily, Error, Length, Result},
    web::{WebState, extract::Path},
};

/// A run never changes, but it can be deleted, hidden or moved to another division.
const CACHING: &str = "public, max-age=3600";

/// The column of text beside the board.
const LEFT: f64 = 650.0;
const WIDTH: f64 = 490.0;
/// A tile's side, and the distance from one tile to the next.
const TILE: f64 = 115.0;
const PITCH: f64 = 127.0;
/// The width of every digit of the font, as a share of its size.
const DIGIT_WIDTH: f64 = 0.572;

/// The fill, text and ring of each tile from 2 up, as in the dark theme of `board.css`.
const COLOURS: [(&str, &str, Option<&str>); 17] = [
    ("#364068", "#fff", None),
    ("#344f93", "#fff", None),
    ("#006e5e", "#fff", None),
    ("#007a93", "#fff", None),
    ("#008ed3", "#0d1030", None),
    ("#6d8cfe", "#0d1030", None),
    ("#bd85f1", "#0d1030", None),
    ("#f585ce", "#0d1030", None),
    ("#fe9ea5", "#0d1030", None),
    ("#feb782", "#0d1030", None),
    ("#ffce5b", "#3a2600", Some("#ffb300")),
    ("#ffd3c2", "#0d1030", Some("#ff7a3d")),
    ("#e3dbff", "#0d1030", Some("#b98aff")),
    ("#c6f58a", "#0d1030", Some("#3ecf72")),
    ("#cdf3ff", "#0d1030", Some("#3db8ff")),
    ("#fff0c4", "#0d1030", Some("#ff7fb5")),
    ("#fbfbff", "#0d1030", Some("#35d2ff")),
];

#[derive(Template)]
#[template(path = "card.svg")]
struct Card {
    tiles: Vec<Tile>,
    heading: &'static str,
    score: Number,
    date: String,
    facts: String,
}

struct Tile {
    x: f64,
    y: f64,
    fill: &'static str,
    ring: Option<&'static str>,
    ink: &'static str,
    number: Option<Number>,
}

struct Number {
    text: String,
    font_size: f64,
}

pub fn router() -> Router<WebState> {
    Router::new().route("/runs/{id}/card.png", get(show))
}

async fn show(
    State(daily): State<Arc<Daily>>,
    State(analysis): State<Arc<Analysis>>,
    client: Client,
    Path(id): Path<RunId>,
    request: HeaderMap,
) -> Result<Response> {
    // As a visitor sees it, whoever asks, since shared caches keep the answer.
    let run = daily.run(id, None).await?;
    let tag = format!("\"{}-{}\"", env!("CARGO_PKG_VERSION"), run.division.as_str());
    let headers = [(header::CACHE_CONTROL, CACHING), (header::ETAG, &tag)];
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok()).unwrap_or_default();
    if known.contains(&tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let svg = Card::of(&run).render().map_err(Error::internal)?;
    let png = analysis.compute(&client, Length::Long, move |_| png::of(&svg)).await?;
    Ok((headers, [(header::CONTENT_TYPE, "image/png")], png).into_response())
}

impl Card {
    fn of(run: &Run) -> Self {
        let outcome = &run.outcome;
        let mut facts = vec![text::counted(u64::from(outcome.move_count), "move")];
        facts.extend((run.attempt > 1).then(|| format!("attempt {}", run.attempt)));
        let heading = match run.division {
            Division::People => "SCORE",
            Division::Bots => "BOT SCORE",
            Division::Freestyle => "FREESTYLE SCORE",
        };
        Self {
            tiles: outcome.board.rows().concat().into_iter().enumerate().map(Tile::new).collect(),
            heading,
            score: Number::fitted(text::number(outcome.score), 160.0, WIDTH),
            date: text::long_date(run.date),
            facts: facts.join(" · "),
        }
    }
}

impl Tile {
    fn new((cell, value): (usize, u64)) -> Self {
        let (x, y) = ((cell % 4) as f64 * PITCH, (cell / 4) as f64 * PITCH);
        let Some(&(fill, ink, ring)) = value.checked_ilog2().and_then(|power| COLOURS.get(power as usize - 1)) else {
            return Self { x, y, fill: "#272e57", ring: None, ink: "none", number: None };
        };
        Self { x, y, fill, ring, ink, number: Some(Number::fitted(value.to_string(), 60.0, TILE * 0.8)) }
    }
}

impl Number {
    /// As large as `max_font_size` and `max_width` allow. A comma is half as wide as a digit.
    fn fitted(text: String, max_font_size: f64, max_width: f64) -> Self {
        let digits: f64 = text.chars().map(|c| if c == ',' { 0.5 } else { 1.0 }).sum();
        Self { font_size: max_font_size.min(max_width / (digits * DIGIT_WIDTH)), text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_shrinks_to_fit_and_a_short_one_does_not_grow() {
        assert_eq!(Number::fitted("4".into(), 160.0, WIDTH).font_size, 160.0);
        assert_eq!(Number::fitted("3,932,100".into(), 160.0, WIDTH).font_size.round(), 107.0);
    }

    #[test]
    fn the_longest_texts_are_drawn_and_keep_clear_of_the_edge() {
        let card = Card {
            tiles: (0..16).map(|cell| Tile::new((cell, 4 << cell))).collect(),
            heading: "FREESTYLE SCORE",
            score: Number::fitted("3,932,100".into(), 160.0, WIDTH),
            date: "30 September 2026".into(),
            facts: "131,072 moves · attempt 100".into(),
        };
        let png = png::of(&card.render().unwrap()).unwrap();
        let picture = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
        let has_ink = |x: u32, y: u32| picture.pixel(x, y) != picture.pixel(0, 0);
        for y in [230, 350, 500, 555] {
            let end = (0..1200).rfind(|&x| has_ink(x, y)).unwrap();
            assert!((900..=1145).contains(&end), "the line at {y} ends at {end}");
        }
    }

    #[test]
    fn tiles_have_the_colours_of_the_stylesheet() {
        let stylesheet = include_str!("../../../../static/css/board.css");
        for (power, (fill, ink, ring)) in (1..).zip(COLOURS) {
            let selector = format!(".tile[data-value='{}']", 1 << power);
            let rule = stylesheet.lines().find(|line| line.starts_with(&selector)).unwrap();
            let has_ink = rule.contains(&format!("{ink});")) || stylesheet.contains(&format!("--on-tile: {ink};"));
            assert!(rule.contains(&format!("{fill});")) && has_ink, "{rule}");
            assert!(ring.map_or(!rule.contains("--ring"), |ring| rule.contains(ring)), "{rule}");
        }
    }
}
