//! A rating after each match, as a line in inline SVG and as a table.
//!
//! As in the bar charts, widths are percentages and heights are pixels.

use askama::Template;

use crate::{race::RatedMatch, web::pages::text};

const TOP: f64 = 16.0;
const HEIGHT: f64 = 116.0;

#[derive(Template)]
#[template(path = "results/rating-chart.html")]
pub struct RatingChart<'a> {
    /// Oldest first.
    matches: &'a [RatedMatch],
    /// After each match. A player's first match has the newcomer's rating before it.
    values: Vec<f64>,
    /// The ratings that have a line across the chart, from the lowest.
    levels: Vec<f64>,
}

impl askama::filters::HtmlSafe for RatingChart<'_> {}

impl<'a> RatingChart<'a> {
    pub fn new(matches: &'a [RatedMatch]) -> Self {
        let first = matches.first().filter(|first| first.rating.games == 1).map(|first| first.before);
        let values = Vec::from_iter(first.into_iter().chain(matches.iter().map(|played| played.rating.value)));
        Self { matches, levels: levels(&values), values }
    }

    fn y(&self, value: &f64) -> f64 {
        let (lowest, highest) = (self.levels[0], self.levels[self.levels.len() - 1]);
        (TOP + HEIGHT * (highest - value) / (highest - lowest)).round()
    }

    fn points(&self) -> String {
        let step = 100.0 / (self.values.len().max(2) - 1) as f64;
        let point = |(index, value): (usize, &f64)| format!("{:.2},{}", index as f64 * step, self.y(value));
        Vec::from_iter(self.values.iter().enumerate().map(point)).join(" ")
    }

    fn summary(&self) -> String {
        let [first, last] = [self.values.first(), self.values.last()].map(|value| text::rating(value.unwrap_or(&0.0)));
        let highest = text::rating(self.values.iter().copied().fold(0.0, f64::max));
        format!("The rating after each match. It went from {first} to {last}, and the highest was {highest}.")
    }
}

/// Two to five round numbers that take in all the values.
fn levels(values: &[f64]) -> Vec<f64> {
    let (lowest, highest) = values.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let step = [25.0, 50.0, 100.0, 200.0, 500.0].into_iter().find(|step| highest - lowest <= 3.0 * step).unwrap_or(1e3);
    let (first, last) = ((lowest / step).floor() as i64, (highest / step).ceil() as i64);
    (first..=last.max(first + 1)).map(|level| level as f64 * step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_levels_are_few_and_take_in_every_rating() {
        assert_eq!(levels(&[1500.0, 1500.0]), [1500.0, 1525.0]);
        assert_eq!(levels(&[1500.0, 1662.3]), [1500.0, 1600.0, 1700.0]);
        assert_eq!(levels(&[1500.0, 480.0, 1520.0]), [0.0, 500.0, 1000.0, 1500.0, 2000.0]);
    }
}
