//! Move lists as text: written one way, read generously.
//!
//! The written form is what databases and browsers store, so it is the same in every release.

use std::{fmt, str::FromStr};

use super::{Action, Direction};

const MOST_ACTIONS: usize = 1_000_000;

/// Actions in the order played. Whether they are legal depends on the game: see [`replay`](super::replay).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(Vec<Action>);

/// Why a text is not a [`MoveList`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// `position` counts from 1: characters in a text, items in an array.
    #[error("{found} at position {position}: expected {expected}")]
    Unexpected { found: String, position: usize, expected: &'static str },
    #[error("a move list holds at most {MOST_ACTIONS} actions")]
    TooLong,
}

impl MoveList {
    pub fn actions(&self) -> &[Action] {
        &self.0
    }

    /// Reads the items of a JSON array, where `None` stands for an item that is not a string.
    pub(crate) fn from_items<'a>(items: impl IntoIterator<Item = Option<&'a str>>) -> Result<Self, NotationError> {
        let mut list = Self::default();
        for (index, item) in items.into_iter().enumerate() {
            let position = index + 1;
            let Some(item) = item else {
                return Err(NotationError::Unexpected { found: "the item".into(), position, expected: "a string" });
            };
            list.read(item, |_| position)?;
        }
        Ok(list)
    }

    /// The directions, or the number (from 1) of the first action that is a tool.
    pub(crate) fn directions(&self) -> Result<Vec<Direction>, usize> {
        let direction = |(index, action): (usize, &Action)| match *action {
            Action::Move(direction) => Ok(direction),
            _ => Err(index + 1),
        };
        self.0.iter().enumerate().map(direction).collect()
    }

    /// Appends the actions in `text`. `position` places an error, given the text before it.
    fn read(&mut self, text: &str, position: impl Fn(&str) -> usize) -> Result<(), NotationError> {
        let mut reader = Reader { rest: text };
        while let Some(action) = reader.action().map_err(|expected| NotationError::Unexpected {
            found: describe(reader.rest.chars().next()),
            position: position(&text[..text.len() - reader.rest.len()]),
            expected,
        })? {
            if self.0.len() == MOST_ACTIONS {
                return Err(NotationError::TooLong);
            }
            self.0.push(action);
        }
        Ok(())
    }
}

impl FromStr for MoveList {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let mut list = Self::default();
        list.read(text, |before| before.chars().count() + 1)?;
        Ok(list)
    }
}

impl FromIterator<Action> for MoveList {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().collect())
    }
}

impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|action| action.fmt(f))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(direction) => fmt::Write::write_char(f, direction.letter()),
            Self::Swap(a, b) => write!(f, "swap({a},{b})"),
            Self::Clear(value) => write!(f, "clear({value})"),
        }
    }
}

fn describe(found: Option<char>) -> String {
    match found {
        None => "the list ends".into(),
        Some(c) if c.is_alphanumeric() || c.is_ascii_graphic() => format!("'{c}'"),
        Some(c) => format!("{c:?} (U+{:04X})", u32::from(c)),
    }
}

/// On an error, which says what was expected, `rest` starts at the character to blame.
struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn action(&mut self) -> Result<Option<Action>, &'static str> {
        self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}'));
        let Some(first) = self.rest.chars().next() else { return Ok(None) };
        let direction = match first.to_ascii_uppercase() {
            'U' | '↑' => Direction::Up,
            'D' | '↓' => Direction::Down,
            'L' | '←' => Direction::Left,
            'R' | '→' => Direction::Right,
            _ => return self.tool().map(Some),
        };
        if !self.word(direction.word()) {
            self.rest = &self.rest[first.len_utf8()..];
        }
        Ok(Some(Action::Move(direction)))
    }

    fn tool(&mut self) -> Result<Action, &'static str> {
        if self.word("swap") {
            let cells = self.number_after('(').and_then(|a| Some((a, self.number_after(',')?)));
            cells.filter(|_| self.mark(')')).map(|(a, b)| Action::Swap(a, b)).ok_or("two cells, as in swap(3,7)")
        } else if self.word("clear") {
            self.number_after('(').filter(|_| self.mark(')')).map(Action::Clear).ok_or("a value, as in clear(8)")
        } else if self.rest.starts_with(['w', 'a', 's', 'W', 'A', 'S']) {
            Err("U, D, L or R (WASD is not read, since its D means right)")
        } else {
            Err("U, D, L or R, a word or arrow for one, swap(3,7) or clear(8)")
        }
    }

    fn word(&mut self, word: &str) -> bool {
        let found = self.rest.split_at_checked(word.len()).filter(|(head, _)| head.eq_ignore_ascii_case(word));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    fn mark(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn number_after<T: FromStr>(&mut self, mark: char) -> Option<T> {
        if !self.mark(mark) {
            return None;
        }
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
        self.rest = rest;
        Some(number)
    }
}
