//! How values that SQL has no common type for are read and written. Each encoding is the same in every release.

use chrono::{DateTime, Utc};
use serde::{Serialize, de::DeserializeOwned};

use super::{Error, Result};
use crate::{
    daily::Date,
    engine::{Board, Direction, Size},
    ranking::Place,
};

pub fn time(milliseconds: i64) -> Result<DateTime<Utc>> {
    DateTime::from_timestamp_millis(milliseconds).ok_or(Error::Damaged("a time"))
}

pub fn date(number: i64) -> Result<Date> {
    Date::from_number(number).ok_or(Error::Damaged("a date"))
}

pub fn place(bytes: &[u8]) -> Result<Place> {
    bytes.try_into().map(Place::from_bytes).map_err(|_| Error::Damaged("a place"))
}

pub fn daily_board(exponents: &[u8]) -> Result<Board> {
    if exponents.len() != Size::Four.cells() {
        return Err(Error::Damaged("a board"));
    }
    let mut board = Board::empty(Size::Four);
    board.exponents_mut().copy_from_slice(exponents);
    Ok(board)
}

/// Four moves in each byte from its low bits up, with 0 to 3 for U, D, L and R.
pub fn pack_moves(moves: &[Direction]) -> Vec<u8> {
    moves.chunks(4).map(|four| four.iter().rev().fold(0, |byte, &direction| byte << 2 | direction as u8)).collect()
}

pub fn unpack_moves(packed: &[u8], count: i64) -> Vec<Direction> {
    let four = |byte: &u8| [0, 2, 4, 6].map(|shift| Direction::ALL[usize::from(byte >> shift & 3)]);
    packed.iter().flat_map(four).take(count as usize).collect()
}

/// An enum as the word that the API uses for it.
pub fn word(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|word| word.as_str().map(String::from)).expect("a variant with no fields")
}

pub fn from_word<T: DeserializeOwned>(word: &str) -> Result<T> {
    serde_json::from_value(word.into()).map_err(|_| Error::Damaged("a word"))
}
