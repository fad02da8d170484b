//! Numbers and dates as the pages write them, to match `static/js/core/format.js`.

use std::borrow::Borrow;

use chrono::{DateTime, Utc};

use super::dates::civil;
use crate::{daily::Date, race};

/// 20,480.
pub fn number(value: impl Borrow<u64>) -> String {
    let mut text = value.borrow().to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

pub fn rounded(value: impl Borrow<f64>) -> String {
    number(value.borrow().round() as u64)
}

/// 1500. Without a comma it is not taken for a score.
pub fn rating(value: impl Borrow<f64>) -> String {
    value.borrow().round().to_string()
}

/// +12, −7 or ±0.
pub fn signed(value: impl Borrow<i64>) -> String {
    let sign = match value.borrow() {
        1.. => '+',
        0 => '±',
        _ => '−',
    };
    format!("{sign}{}", number(value.borrow().unsigned_abs()))
}

/// 1st, 12th, 103rd.
pub fn ordinal(rank: impl Borrow<u32>) -> String {
    let ending = match (rank.borrow() % 100, rank.borrow() % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{}{ending}", rank.borrow())
}

/// A tournament's millionths of a point: 100, or 66.67.
pub fn points(millionths: impl Borrow<u32>) -> String {
    race::points(*millionths.borrow()).to_string()
}

/// How a table writes its points so that their digits line up: all with two decimals, unless all are whole.
pub struct PointsWriter {
    decimals: usize,
}

impl PointsWriter {
    pub fn of(mut all: impl Iterator<Item = u32>) -> Self {
        Self { decimals: if all.all(|millionths| race::points(millionths).fract() == 0.0) { 0 } else { 2 } }
    }

    pub fn write(&self, millionths: impl Borrow<u32>) -> String {
        format!("{:.*}", self.decimals, race::points(*millionths.borrow()))
    }
}

/// A time in which tenths matter: 7:05.3, or 1:07:05.3.
pub fn split_time(milliseconds: impl Borrow<u64>) -> String {
    let tenths = milliseconds.borrow() / 100;
    let (hours, minutes, seconds) =
        (tenths / 36_000, tenths / 600 % 60, format!("{:02}.{}", tenths / 10 % 60, tenths % 10));
    if hours == 0 { format!("{minutes}:{seconds}") } else { format!("{hours}:{minutes:02}:{seconds}") }
}

/// "1 move", "1,200 moves".
pub fn counted(count: impl Borrow<u64>, noun: &str) -> String {
    format!("{} {noun}{}", number(count.borrow()), if *count.borrow() == 1 { "" } else { "s" })
}

/// For the round numbers on a chart's axis: 700, 1.5k, 20k, 2M.
pub fn brief(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        1000..1_000_000 => format!("{}k", value as f64 / 1e3),
        _ => format!("{}M", value as f64 / 1e6),
    }
}

/// A share that says 0% only of none and 100% only of all.
pub fn percent(part: u64, whole: u64) -> String {
    match part * 100 / whole.max(1) {
        0 if part > 0 => "<1%".into(),
        percent => format!("{percent}%"),
    }
}

/// 25 December 2026.
pub fn long_date(date: impl Borrow<Date>) -> String {
    date_as(date, "%-d %B %Y")
}

/// 25 Dec 2026, 14:05 UTC.
pub fn moment(time: impl Borrow<DateTime<Utc>>) -> String {
    time.borrow().format("%-d %b %Y, %H:%M UTC").to_string()
}

/// By a pattern of `strftime`.
pub fn date_as(date: impl Borrow<Date>, pattern: &str) -> String {
    civil(*date.borrow()).format(pattern).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_shortened() {
        assert_eq!([0, 999, 1000, 123_456, 1_234_567].map(number), ["0", "999", "1,000", "123,456", "1,234,567"]);
        assert_eq!([700, 1500, 20_000, 1_500_000].map(brief), ["700", "1.5k", "20k", "1.5M"]);
        assert_eq!([0, 425_399, 4_025_300].map(split_time), ["0:00.0", "7:05.3", "1:07:05.3"]);
        assert_eq!([1, 1200].map(|count| counted(count, "move")), ["1 move", "1,200 moves"]);
    }

    #[test]
    fn places_points_and_changes_are_written_as_people_say_them() {
        assert_eq!([1, 2, 3, 4, 11, 21, 112, 103].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 21st 112th 103rd");
        assert_eq!([0, 66_666_666, 99_999_999].map(points), ["0", "66.67", "100"]);
        assert_eq!([1499.5, 2270.4].map(rating), ["1500", "2270"]);
        assert_eq!([12, 0, -7].map(signed), ["+12", "±0", "−7"]);
    }

    #[test]
    fn a_share_is_not_rounded_to_none_or_all() {
        assert_eq!([0, 1, 500, 999, 1000].map(|part| percent(part, 1000)), ["0%", "<1%", "50%", "99%", "100%"]);
    }
}
