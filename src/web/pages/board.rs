//! A board drawn by the server, for pages that are complete without JavaScript. It needs `board.css`.

use askama::Template;

#[derive(Template)]
#[template(path = "partials/board.html")]
pub struct BoardView {
    /// Tile values in cell order, 0 for an empty cell.
    cells: Vec<u64>,
    /// Its name for screen readers.
    label: String,
}

impl BoardView {
    pub fn new(cells: impl IntoIterator<Item = u64>, label: impl Into<String>) -> Self {
        Self { cells: cells.into_iter().collect(), label: label.into() }
    }

    fn size(&self) -> usize {
        self.cells.len().isqrt()
    }

    /// Only 4×4 boards are drawn here, and their tiles are short enough to write in full.
    fn face(value: &u64) -> String {
        if *value == 0 { "empty".into() } else { value.to_string() }
    }
}

impl askama::filters::HtmlSafe for BoardView {}
