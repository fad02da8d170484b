//! The picture that a link to a run or a sealed game unfurls with: the final board, the name and the score.
//!
//! A name that the font cannot draw is left to the link's title, which can show any script.

mod line;
mod png;
mod podium;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use askama::Template;
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};

use self::line::Line;
use super::text;
use crate::{
    daily::Date,
    ids::{GameId, RunId},
    ranking::Division,
    service::{Analysis, Client, Daily, Error, ErrorCode, Length, Live, Result},
    web::{WebState, extract::Path},
};

/// A score never changes, but it can be deleted, hidden or moved to another division, and its player renamed.
const CACHING: &str = "public, max-age=3600";

/// The column of text beside the board.
const LEFT: f64 = 650.0;
const WIDTH: f64 = 490.0;
/// A tile's side, and the distance from one tile to the next, on 4×4. Larger boards are scaled down.
const TILE: f64 = 115.0;
const PITCH: f64 = 127.0;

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

/// What a card tells.
#[derive(Hash)]
struct Score {
    rows: Vec<Vec<u64>>,
    name: String,
    score: u64,
    /// The date of a daily, or the kind of game.
    occasion: String,
    facts: Vec<String>,
}

#[derive(Template)]
#[template(path = "card.svg")]
struct Card {
    tiles: Vec<Tile>,
    board_scale: f64,
    name: Option<Line>,
    score: Line,
    occasion: Line,
    facts: Line,
}

struct Tile {
    x: f64,
    y: f64,
    fill: &'static str,
    ring: Option<&'static str>,
    ink: &'static str,
    number: Option<Line>,
}

pub fn router() -> Router<WebState> {
    Router::new()
        .route("/runs/{id}/card.png", get(of_run))
        .route("/games/{id}/card.png", get(of_game))
        .merge(podium::router())
}

async fn of_run(
    State(daily): State<Arc<Daily>>,
    State(analysis): State<Arc<Analysis>>,
    client: Client,
    Path(id): Path<RunId>,
    request: HeaderMap,
) -> Result<Response> {
    // As a visitor sees it, whoever asks, since shared caches keep the answer.
    let run = daily.run(id, None).await?;
    let attempt = (run.attempt > 1).then(|| format!("attempt {}", run.attempt));
    let score = Score {
        rows: run.outcome.board.rows(),
        name: run.player.name,
        score: run.outcome.score,
        occasion: text::long_date(run.date),
        facts: facts(run.division, run.outcome.move_count, attempt),
    };
    answer(&analysis, &client, &request, score, |score| Card::of(score).render()).await
}

async fn of_game(
    State(live): State<Arc<Live>>,
    State(analysis): State<Arc<Analysis>>,
    client: Client,
    Path(id): Path<GameId>,
    request: HeaderMap,
) -> Result<Response> {
    let game = live.game(id, None).await?;
    let finish = game.finish.ok_or_else(|| ErrorCode::NotFinished.because("a game has a picture once it has ended"))?;
    let score = Score {
        rows: game.position.board.rows(),
        name: game.player.name.clone(),
        score: game.position.score,
        occasion: format!("Sealed {0}×{0}", game.size().side()),
        facts: facts(game.division, game.position.move_count, Some(text::long_date(Date::of(finish.at)))),
    };
    answer(&analysis, &client, &request, score, |score| Card::of(score).render()).await
}

fn facts(division: Division, moves: u32, last: Option<String>) -> Vec<String> {
    let apart = match division {
        Division::People => None,
        Division::Bots => Some("Bot".to_owned()),
        Division::Freestyle => Some("Freestyle".to_owned()),
    };
    [apart, Some(text::counted(u64::from(moves), "move")), last].into_iter().flatten().collect()
}

/// The picture of what `draw` makes of `subject`, on a worker, unless the caller has it already.
async fn answer<Subject: Hash + Send + 'static>(
    analysis: &Analysis,
    client: &Client,
    request: &HeaderMap,
    subject: Subject,
    draw: impl FnOnce(Subject) -> askama::Result<String> + Send + 'static,
) -> Result<Response> {
    let mut hasher = DefaultHasher::new();
    subject.hash(&mut hasher);
    let tag = format!("\"{}-{:x}\"", env!("CARGO_PKG_VERSION"), hasher.finish());
    let headers = [(header::CACHE_CONTROL, CACHING), (header::ETAG, &tag)];
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok()).unwrap_or_default();
    if known.contains(&tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let png = analysis.compute(client, Length::Long, |_| png::of(&draw(subject).map_err(Error::internal)?)).await?;
    Ok((headers, [(header::CONTENT_TYPE, "image/png")], png).into_response())
}

impl Card {
    fn of(Score { rows, name, score, occasion, facts }: Score) -> Self {
        let side = rows.len();
        let tile = |(cell, value)| Tile::new(cell % side, cell / side, value);
        Self {
            tiles: rows.concat().into_iter().enumerate().map(tile).collect(),
            board_scale: (3.0 * PITCH + TILE) / ((side - 1) as f64 * PITCH + TILE),
            name: Line::name(&name, 64.0, WIDTH),
            score: Line::fitted(text::number(score), 160.0, WIDTH),
            occasion: Line::fitted(occasion, 48.0, WIDTH),
            facts: Line::fitted(facts.join(" · "), 32.0, WIDTH),
        }
    }
}

impl Tile {
    fn new(column: usize, row: usize, value: u64) -> Self {
        let (x, y) = (column as f64 * PITCH, row as f64 * PITCH);
        let Some(power) = value.checked_ilog2() else {
            return Self { x, y, fill: "#272e57", ring: None, ink: "none", number: None };
        };
        // Only the larger boards go beyond the last colour.
        let (fill, ink, ring) = COLOURS[(power as usize).min(COLOURS.len()) - 1];
        Self { x, y, fill, ring, ink, number: Some(Line::fitted(value.to_string(), 60.0, TILE * 0.8)) }
    }
}

#[cfg(test)]
mod tests {
    use resvg::tiny_skia::Pixmap;

    use super::*;

    fn drawing(name: &str, side: u32) -> String {
        let score = Score {
            rows: (0..side).map(|row| (0..side).map(|column| 4 << (row * side + column)).collect()).collect(),
            name: name.into(),
            score: 3_932_100,
            occasion: "30 September 2026".into(),
            facts: facts(Division::Freestyle, 1_000_000, Some("30 September 2026".into())),
        };
        Card::of(score).render().unwrap()
    }

    #[test]
    fn the_longest_texts_and_the_largest_board_keep_to_their_places() {
        let picture = Pixmap::decode_png(&png::of(&drawing(&"W".repeat(24), 6)).unwrap()).unwrap();
        let has_ink = |x: u32, y: u32| picture.pixel(x, y) != picture.pixel(0, 0);
        for y in [235, 350, 500, 558] {
            let end = (0..1200).rfind(|&x| has_ink(x, y)).unwrap();
            assert!((900..=1145).contains(&end), "the line at {y} ends at {end}");
            assert!(!(580..645).any(|x| has_ink(x, y)), "the board spills at {y}");
        }
    }

    #[test]
    fn a_name_is_text_and_one_that_cannot_be_drawn_leaves_a_heading() {
        let marked_up = drawing("</text><b>&", 4);
        assert!(marked_up.contains(">&#60;/text&#62;&#60;b&#62;&#38;</text>") && !marked_up.contains("SCORE"));
        assert!(png::of(&marked_up).is_ok());
        let unknown = drawing("李明", 4);
        assert!(unknown.contains(">SCORE<") && !unknown.contains('李'));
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
