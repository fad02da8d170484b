//! `/how-to-play`. The engine works out what each example's move does, so the pictures cannot drift from the rules.

use askama::Template;
use axum::{Router, routing::get};

use super::{board::BoardView, render};
use crate::engine::{Board, Direction};

#[derive(Template)]
#[template(path = "guide.html")]
struct Guide;

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    Router::new().route("/how-to-play", get(async || render(&Guide)))
}

/// Reads a diagram of the template: rows parted by slashes, with a dot for an empty cell.
fn board(diagram: &str) -> askama::Result<Board> {
    let row = |row: &str| row.split_whitespace().map(|cell| cell.parse().unwrap_or(0)).collect::<Vec<u64>>();
    Board::from_rows(&diagram.split('/').map(row).collect::<Vec<_>>()).map_err(askama::Error::custom)
}

fn drawn(diagram: &str, label: &str) -> askama::Result<BoardView> {
    Ok(BoardView::new(board(diagram)?.rows().concat(), label))
}

/// The board after moves written as letters, without the new tiles.
fn drawn_after(diagram: &str, moves: &str) -> askama::Result<BoardView> {
    let slide = |board: Board, letter: char| {
        let direction = Direction::ALL.into_iter().find(|direction| direction.letter() == letter)?;
        Some(board.slide(direction)?.0)
    };
    let after = moves.chars().try_fold(board(diagram)?, slide);
    let after = after.ok_or_else(|| askama::Error::custom(format!("{moves} cannot be played on {diagram}")))?;
    Ok(BoardView::new(after.rows().concat(), "After"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_legal_and_shows_its_result() {
        let html = Guide.render().unwrap();
        assert!(html.contains(r#"data-cells="4,2,0,0,0,0,0,0,4,4,0,0,0,0,0,0""#), "three and four in a row");
    }
}
