//! Boards as people type and paste them.

use std::str::FromStr;

use super::{Board, BoardError};

/// Why a text is not a [`Board`]. Rows and cells count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardTextError {
    #[error("the board is empty: give 4, 5 or 6 rows of tiles, with 0 or a dot for an empty cell")]
    Blank,
    #[error("row {row}, cell {cell}: {found:?} is not a tile: give a power of two, or 0 or a dot for an empty cell")]
    Cell { row: usize, cell: usize, found: String },
    #[error(transparent)]
    Board(#[from] BoardError),
}

impl BoardTextError {
    /// For a cell that is not a number, counted from 0.
    pub(crate) fn cell(y: usize, x: usize, found: &str) -> Self {
        Self::Cell { row: y + 1, cell: x + 1, found: found.chars().take(24).collect() }
    }
}

/// Rows end at a line break, a slash, a semicolon or a closing bracket, so JSON is read too; a single row of 16, 25 or
/// 36 cells is folded. Cells are parted by commas, tabs, pipes or spaces. An empty cell is `0`, `.`, `-`, `_`, `null`,
/// or nothing between two commas, tabs or pipes. The ruled lines of a drawn table are passed over.
impl FromStr for Board {
    type Err = BoardTextError;

    fn from_str(text: &str) -> Result<Self, BoardTextError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut rows: Vec<Vec<&str>> = if let Some(json) = bracketed(text) {
            json.split(']').map(|row| cells(row.rsplit('[').next().unwrap_or(row).trim_matches(is_gap))).collect()
        } else {
            let lines = || text.split(['\n', '\r']).filter(|line| !is_padding(line) && !is_ruled(line));
            // Over several lines a slash or a semicolon parts cells, as spreadsheets do; on one it parts rows.
            if lines().count() < 4 {
                lines().flat_map(|line| line.split(['/', ';'])).map(cells).collect()
            } else {
                lines().map(cells).collect()
            }
        };
        rows.retain(|row| !row.is_empty());
        if let [all] = &rows[..]
            && let Some(side) = (4..=6).find(|side| side * side == all.len())
        {
            rows = all.chunks(side).map(<[_]>::to_vec).collect();
        }
        // A spreadsheet may add blank rows below, and a line may end in its separator.
        let is_blank = |row: &Vec<&str>| row.iter().all(|cell| cell.is_empty());
        while rows.last().is_some_and(|row| is_blank(row) && rows.len() > row.len()) {
            rows.pop();
        }
        if rows.is_empty() {
            return Err(BoardTextError::Blank);
        }
        let side = rows.len();
        let mut tiles = Vec::new();
        for (y, row) in rows.iter_mut().enumerate() {
            while row.len() > side && row.last() == Some(&"") {
                row.pop();
            }
            let refuse = |x: usize| BoardTextError::cell(y, x, row[x]);
            tiles.push((0..row.len()).map(|x| tile(row[x]).ok_or_else(|| refuse(x))).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(Self::from_rows(&tiles)?)
    }
}

/// The outermost square brackets and what they hold.
fn bracketed(text: &str) -> Option<&str> {
    text.get(text.find('[')?..=text.rfind(']')?)
}

fn is_gap(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// Whether a line is only white space, and not the tabs of a row of empty cells.
fn is_padding(line: &str) -> bool {
    line.trim().is_empty() && line.matches('\t').count() < 3
}

/// Whether a line is a code fence or a table's border, such as `+--+`, and not a row of dashes for empty cells.
fn is_ruled(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '+' | '|' | ':' | '─'..='╿') || c.is_whitespace();
    line.starts_with("```")
        || line.chars().all(is_stroke) && ["--", "==", ":-", "─", "━", "═"].iter().any(|stroke| line.contains(stroke))
}

fn cells(row: &str) -> Vec<&str> {
    const PIPES: [char; 4] = ['|', '│', '┃', '║'];
    let bare = row.trim();
    let framed = bare.strip_prefix(PIPES).and_then(|row| row.strip_suffix(PIPES));
    // Tabs beside other marks are only padding.
    let marks: &[char] = &[',', ';', '/', '|', '│', '┃', '║'];
    let fields: Vec<_> = match framed {
        Some(row) => row.split(PIPES).collect(),
        None if row.contains(marks) => row.split(marks).collect(),
        None if row.contains('\t') => row.split('\t').collect(),
        None => return row.split_whitespace().collect(),
    };
    let words = |field| {
        let words: Vec<_> = str::split_whitespace(field).collect();
        if words.is_empty() { vec![""] } else { words }
    };
    fields.into_iter().flat_map(words).collect()
}

fn tile(cell: &str) -> Option<u64> {
    match cell.trim_matches(['"', '\'']) {
        "" | "." | "·" | "-" | "_" | "null" => Some(0),
        // A spreadsheet may write 4.0 or 2.048E+03. Every tile is exact as a float.
        number => number.parse::<f64>().ok().filter(|&n| n == n as u64 as f64).map(|n| n as u64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: [[u64; 4]; 4] = [[2, 0, 0, 4], [0; 4], [0, 8, 16, 0], [1024, 0, 0, 131072]];

    #[test]
    fn typed_boards_are_read() {
        for text in [
            "2 0 0 4\n0 0 0 0\n0 8 16 0\n1024 0 0 131072",
            "\u{feff}2,.,.,4\r\n.,.,.,.\r\n\r\n., 8, 16, .\r\n1024,.,.,131072,\r\n",
            "2 . . 4 / - - - - / _ 8 16 _ / 1024 0 0 131072\n",
            "2,0,0,4;0,0,0,0;0,8,16,0;1024,0,0,131072;",
            "2;;;4\n;;;\n;8;16;\n1024;;;131072\n;;;\n",
            "2/0/0/4\r0/0/0/0\r0/8/16/0\r1024/0/0/131072",
            "2\t\t\t4\n\t\t\t\n\t8\t16\t\n1024\t\t\t131072\n",
            "2\t0\t0\t4\n0\t0\t0\t0\n0\t8\t16\t0\n1024\t0\t0\t131072\n\t\n",
            "2 0 0 4 | 0 0 0 0 | 0 8 16 0 | 1024 0 0 131072",
            "+--+\n| 2 | | | 4 |\n|---|:-:|\n| | | | |\n| | 8 | 16 | |\n|1024|||131072|\n+--+",
            "```csv\n2,0,0,4.00\n0,0,0,0\n0,8,16,0\n1.024E+03,0,0,131072\n```",
            "2,0,0,4,0,0,0,0,0,8,16,0,1024,0,0,131072",
            "[[2,0,0,4],[0,0,0,0],\n[0,8,16,null],[1024,0,0,\n131072]]",
            r#"{"board": [[2,0,0,4.0],[0,0,0,0],[0,"8",16,0],[1024,0,0,131072]], "score": 12}"#,
        ] {
            assert_eq!(text.parse(), Ok(Board::from_rows(&ROWS).unwrap()), "{text:?}");
        }
    }

    #[test]
    fn a_refusal_names_the_row_and_the_cell() {
        for (text, start) in [
            (" \n", "the board is empty"),
            ("[]", "the board is empty"),
            ("2 0 0 0/0 0 0/0 0 0 0/0 0 0 0", "row 2 has 3 cells"),
            ("2 0 0 0/0 0 0 0/0 0 3 0/0 0 0 0", "row 3, cell 3: 3 is not a tile"),
            ("2 0 0 0/0 x 0 0/0 0 0 0/0 0 0 0", "row 2, cell 2: \"x\" is not a tile"),
            ("2 0 0 -4/0 0 0 0/0 0 0 0/0 0 0 0", "row 1, cell 4: \"-4\" is not a tile"),
            ("262144 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "row 1, cell 1: 262144 is not a tile"),
            ("0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "the board has no tile"),
            ("2 0 0/0 0 0/0 0 0", "a board has 4, 5 or 6 rows"),
        ] {
            let error = text.parse::<Board>().unwrap_err().to_string();
            assert!(error.starts_with(start), "{text}: {error}");
        }
    }
}
