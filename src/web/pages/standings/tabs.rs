//! The menus that lead from one leaderboard to its neighbours.

use super::address::{Address, Span};
use crate::ranking::{Division, Record};

pub struct Tab {
    pub label: &'static str,
    /// Empty where the label says it all.
    pub meaning: &'static str,
    pub href: String,
    pub current: bool,
}

impl Address {
    /// Each menu, with its name.
    pub fn tabs(&self) -> Vec<(&'static str, Vec<Tab>)> {
        let records = self.record.map(|_| ("Record", self.record_tabs()));
        let others = [("Period", self.span_tabs()), ("Players", self.division_tabs())];
        // An average is always of a month and of bots.
        records.into_iter().chain(others.into_iter().filter(|_| self.record != Some(Record::Average))).collect()
    }

    fn record_tabs(&self) -> Vec<Tab> {
        let tab = |record| {
            let (span, division) = match record {
                Record::Average => (Span::Month, Division::Bots),
                _ => (self.span, self.division),
            };
            let address = Self { record: Some(record), span, division, page: 1, ..self.clone() };
            let meaning = match record {
                Record::Score4 => "The highest scores",
                Record::Score5 => "The same, on a larger board",
                Record::Fastest2048 => "Against the clock",
                Record::Average => "The steadiest programs",
            };
            Tab { label: record_name(record), meaning, href: address.href(), current: self.record == Some(record) }
        };
        Record::ALL.map(tab).into()
    }

    /// From a past day they lead to its week and month; from the present week, back to the visitor's own today.
    fn span_tabs(&self) -> Vec<Tab> {
        let is_present =
            self.span != Span::Day && self.days().is_none_or(|(first, last)| (first..=last).contains(&self.today));
        let tab = |(span, label)| {
            let division = match (span, self.division) {
                (_, Division::Freestyle) if Span::is_of_players(span) => Division::People,
                (_, division) => division,
            };
            let address = Self { span, division, date: self.date.filter(|_| !is_present), page: 1, ..self.clone() };
            Tab { label, meaning: "", href: address.href(), current: span == self.span }
        };
        let spans = [
            (Span::Day, "Day"),
            (Span::Week, "Week"),
            (Span::Month, "Month"),
            (Span::AllTime, "All time"),
            (Span::Streaks, "Streaks"),
            (Span::Ratings, "Ratings"),
        ];
        spans.into_iter().filter(|&(span, _)| self.record.is_none() || !span.is_of_players()).map(tab).collect()
    }

    fn division_tabs(&self) -> Vec<Tab> {
        let divisions = Division::ALL.into_iter().filter(|&d| !self.span.is_of_players() || d != Division::Freestyle);
        let tab = |division| Tab {
            label: division_name(division),
            meaning: match division {
                Division::People => "Choosing their own moves",
                Division::Bots => "Programs that players wrote",
                Division::Freestyle => "Ranked apart after a check",
            },
            href: self.in_division(division).href(),
            current: division == self.division,
        };
        divisions.map(tab).collect()
    }
}

pub fn record_name(record: Record) -> &'static str {
    match record {
        Record::Score4 => "4×4",
        Record::Score5 => "5×5",
        Record::Fastest2048 => "Fastest 2048",
        Record::Average => "Bot average",
    }
}

pub fn division_name(division: Division) -> &'static str {
    match division {
        Division::People => "People",
        Division::Bots => "Bots",
        Division::Freestyle => "Freestyle",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::pages::standings::address::tests::address;

    #[test]
    fn leaving_the_bots_average_stays_among_bots() {
        let average = Address { record: Some(Record::Average), division: Division::Bots, ..address("month", None) };
        assert_eq!(average.record_tabs()[0].href, "/records/4x4?period=month&division=bots");
    }

    #[test]
    fn tabs_keep_a_past_date_and_otherwise_follow_the_calendar() {
        let tabs = |name, league| address(name, league).span_tabs().into_iter().map(|tab| tab.href).take(3);
        assert!(tabs("2026-03-04", None).eq([
            "/leaderboard/2026-03-04",
            "/leaderboard/2026-W10",
            "/leaderboard/2026-03"
        ]));
        assert!(tabs("2026-W53", None).eq(["/leaderboard", "/leaderboard/week", "/leaderboard/month"]));
        assert!(tabs("streaks", Some("C3")).eq(["/leagues/C3", "/leagues/C3?board=week", "/leagues/C3?board=month"]));
    }
}
