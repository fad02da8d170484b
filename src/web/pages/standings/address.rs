//! Which leaderboard an address names, and the addresses of its neighbours.

use std::cmp::Ordering;

use chrono::{DateTime, Utc};
use serde::Deserialize;

use crate::{
    daily::{Date, Period, Status},
    player::Code,
    ranking::{Division, Record, RecordPeriod, Scope},
    service::{ErrorCode, Result},
    web::pages::{
        dates::{first_day, month_of, week_of},
        text::{date_as, long_date},
    },
};

/// Other parameters are passed over, since shared links pick them up.
#[derive(Deserialize)]
pub struct AddressQuery {
    /// On a league's page, what the last part of the path is on a public one.
    pub board: Option<String>,
    /// On a record's page: the same, and a league's code.
    period: Option<String>,
    league: Option<String>,
    division: Option<Division>,
    page: Option<u32>,
    /// The date on the visitor's calendar, added by `local-date.js` when it is not the UTC one.
    today: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Day,
    Week,
    Month,
    AllTime,
    Streaks,
    Ratings,
}

impl Span {
    /// Whether it ranks how players stand now, and not their games. It then has no records and no freestyle division.
    pub fn is_of_players(self) -> bool {
        matches!(self, Self::Streaks | Self::Ratings)
    }
}

#[derive(Clone, Debug)]
pub struct Address {
    pub span: Span,
    /// A date inside the span. With none the address follows the visitor's calendar.
    pub(super) date: Option<Date>,
    pub today: Date,
    pub division: Division,
    /// From 1.
    pub page: u64,
    pub league: Option<String>,
    /// For sealed games, whose dates are UTC's wherever the visitor is.
    pub record: Option<Record>,
}

impl Address {
    /// `name` is a date, a week, a month, `all-time`, `streaks` or `ratings`; or `day`, `week` or `month` for the present one.
    pub fn read(name: &str, query: &AddressQuery, league: Option<&str>, utc_today: Date) -> Result<Self> {
        let (span, date) = match (name, name.parse::<Date>(), name.parse::<Period>()) {
            ("day", ..) => (Span::Day, None),
            ("week", ..) => (Span::Week, None),
            ("month", ..) => (Span::Month, None),
            ("streaks", ..) => (Span::Streaks, None),
            ("ratings", ..) => (Span::Ratings, None),
            (_, Ok(date), _) => (Span::Day, Some(date)),
            (.., Ok(Period::AllTime)) => (Span::AllTime, None),
            (.., Ok(period @ Period::Week { .. })) => (Span::Week, first_day(period)),
            (.., Ok(period @ Period::Month { .. })) => (Span::Month, first_day(period)),
            _ => {
                return Err(ErrorCode::NotFound.because(
                    "There is no such leaderboard. Write a day as 2026-12-25, a week as 2026-W52 or a month as 2026-12.",
                ));
            }
        };
        Ok(Self {
            span,
            date,
            today: query.today.as_deref().and_then(|text| text.parse().ok()).unwrap_or(utc_today),
            division: query.division.unwrap_or_default(),
            page: query.page.unwrap_or(1).max(1).into(),
            league: league.map(str::to_owned),
            record: None,
        })
    }

    pub fn read_record(name: &str, query: &AddressQuery, utc_today: Date) -> Result<Self> {
        let unknown = |what| ErrorCode::NotFound.because(what);
        let record = Record::named(name)
            .ok_or_else(|| unknown("There is no such record. They are 4x4, 5x5, fastest-2048 and average."))?;
        let usual = if record == Record::Average { "month" } else { "all-time" };
        let period = query.period.as_deref().map_or(usual, |period| if period == "today" { "day" } else { period });
        let league =
            query.league.as_deref().map(|code| Code::read(code).ok_or_else(|| unknown("No league has that code.")));
        let address = Self::read(period, query, league.transpose()?.as_ref().map(Code::as_str), utc_today)?;
        if address.span.is_of_players() || (record == Record::Average && address.span != Span::Month) {
            return Err(unknown("This record is not kept for such a period."));
        }
        if record == Record::Average && query.division == Some(Division::People) {
            return Err(unknown("Averages are kept for bots only."));
        }
        let address = Self { record: Some(record), today: utc_today, ..address };
        Ok(Self { division: query.division.unwrap_or(address.scope(utc_today).usual_division()), ..address })
    }

    pub fn date(&self) -> Date {
        self.date.unwrap_or(self.today)
    }

    /// Whether what it shows depends on the visitor's date.
    pub fn follows_calendar(&self) -> bool {
        self.date.is_none() && self.days().is_some()
    }

    /// Streaks and ratings lapse by the UTC date, whatever the visitor's is.
    pub fn scope(&self, utc_today: Date) -> Scope {
        match (self.record, self.period()) {
            (Some(record), period) => Scope::Record(record, period),
            (None, _) if self.span == Span::Streaks => Scope::Streaks(utc_today),
            (None, _) if self.span == Span::Ratings => Scope::Ratings(utc_today),
            (None, RecordPeriod::Day(date)) => Scope::Day(date),
            (None, RecordPeriod::Longer(period)) => Scope::Period(period),
        }
    }

    fn period(&self) -> RecordPeriod {
        match self.span {
            Span::Day => RecordPeriod::Day(self.date()),
            Span::Week => RecordPeriod::Longer(self.date().week()),
            Span::Month => RecordPeriod::Longer(self.date().month()),
            Span::AllTime | Span::Streaks | Span::Ratings => RecordPeriod::ALL_TIME,
        }
    }

    /// `Open` while a new result could count for it.
    pub fn status(&self, now: DateTime<Utc>) -> Status {
        let of_date = |date: Date| match (self.record, date.cmp(&Date::of(now))) {
            (None, _) => date.status(now),
            (Some(_), Ordering::Less) => Status::Closed,
            (Some(_), Ordering::Equal) => Status::Open,
            (Some(_), Ordering::Greater) => Status::Upcoming,
        };
        match self.days().map(|(first, last)| (of_date(first), of_date(last))) {
            Some((Status::Upcoming, _)) => Status::Upcoming,
            Some((_, Status::Closed)) => Status::Closed,
            _ => Status::Open,
        }
    }

    /// The first and last date, for the spans that have them.
    pub fn days(&self) -> Option<(Date, Date)> {
        let date = self.date();
        match self.span {
            Span::Day => Some((date, date)),
            Span::Week => Some(week_of(date)),
            Span::Month => Some(month_of(date)),
            Span::AllTime | Span::Streaks | Span::Ratings => None,
        }
    }

    pub fn title(&self) -> String {
        match (self.span, self.days()) {
            (Span::Day, _) => long_date(self.date()),
            (Span::Week, Some((first, last))) => {
                let start = if first.month() == last.month() { "%-d" } else { "%-d %b" };
                format!("{} – {}", date_as(first, start), date_as(last, "%-d %b %Y"))
            }
            (Span::Month, _) => date_as(self.date(), "%B %Y"),
            (Span::Streaks, _) => "Current streaks".into(),
            (Span::Ratings, _) => "Current ratings".into(),
            _ => "All time".into(),
        }
    }

    pub fn href(&self) -> String {
        let page = (self.page > 1).then(|| format!("page={}", self.page));
        if let Some(record) = self.record {
            let period = match (self.follows_calendar(), self.span) {
                (_, Span::AllTime) => None,
                (true, _) => Some(format!("period={}", self.unit())),
                (false, _) => Some(format!("period={}", self.period())),
            };
            return with_query(
                format!("/records/{}", record.as_str()),
                [period, self.division_parameter(), self.league_parameter(), page],
            );
        }
        let name = match (self.follows_calendar(), self.span) {
            (true, Span::Day) => None,
            (true, Span::Week) => Some("week".into()),
            (true, _) => Some("month".into()),
            (false, _) => Some(self.scope(self.today).to_string()),
        };
        let (path, name) = match (&self.league, name) {
            (Some(code), name) => (format!("/leagues/{code}"), name.map(|name| format!("board={name}"))),
            (None, _) if self.span == Span::Ratings => ("/ratings".into(), None),
            (None, Some(name)) => (format!("/leaderboard/{name}"), None),
            (None, None) => ("/leaderboard".into(), None),
        };
        with_query(path, [name, self.division_parameter(), page])
    }

    pub fn csv_href(&self) -> String {
        let path = match self.scope(self.today) {
            Scope::Record(record, _) => format!("/api/v1/records/{}/csv", record.as_str()),
            Scope::Day(date) => format!("/api/v1/daily/{date}/leaderboard/csv"),
            scope => format!("/api/v1/leaderboards/{scope}/csv"),
        };
        let period = self.record.map(|_| format!("period={}", self.period()));
        with_query(path, [period, self.division_parameter(), self.league_parameter()])
    }

    /// What the links to earlier and later step by.
    pub fn unit(&self) -> &'static str {
        match self.span {
            Span::Day => "day",
            Span::Week => "week",
            _ => "month",
        }
    }

    fn league_parameter(&self) -> Option<String> {
        self.league.as_ref().map(|code| format!("league={code}"))
    }

    fn division_parameter(&self) -> Option<String> {
        (self.division != self.scope(self.today).usual_division())
            .then(|| format!("division={}", self.division.as_str()))
    }

    /// The same leaderboard on the dates that it shows now, so that midnight does not change it under a reader.
    pub fn at_page(&self, page: u64) -> Self {
        Self { page, date: Some(self.date()), ..self.clone() }
    }

    pub fn in_division(&self, division: Division) -> Self {
        Self { division, page: 1, ..self.clone() }
    }

    pub fn in_league(&self, league: Option<&Code>) -> Self {
        Self { league: league.map(Code::to_string), page: 1, ..self.clone() }
    }

    pub fn earlier(&self) -> Option<Self> {
        self.days().map(|(first, _)| Self { date: Some(first.plus(-1)), page: 1, ..self.clone() })
    }

    pub fn later(&self) -> Option<Self> {
        self.days().map(|(_, last)| Self { date: Some(last.plus(1)), page: 1, ..self.clone() })
    }
}

/// No value needs escaping: each is a date, a word, a number or a league's code.
fn with_query<const N: usize>(path: String, parameters: [Option<String>; N]) -> String {
    let query = parameters.into_iter().flatten().collect::<Vec<_>>().join("&");
    if query.is_empty() { path } else { format!("{path}?{query}") }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn address(name: &str, league: Option<&str>) -> Address {
        let query = AddressQuery { board: None, period: None, league: None, division: None, page: None, today: None };
        Address::read(name, &query, league, "2027-01-01".parse().unwrap()).unwrap()
    }

    #[test]
    fn neighbours_cross_new_year_and_the_leap_day() {
        for (name, title, earlier, later) in [
            ("2028-02-29", "29 February 2028", "2028-02-28", "2028-03-01"),
            ("week", "28 Dec – 3 Jan 2027", "2026-W52", "2027-W01"),
            ("2026-W52", "21 – 27 Dec 2026", "2026-W51", "2026-W53"),
            ("2026-12", "December 2026", "2026-11", "2027-01"),
        ] {
            let address = address(name, None);
            assert_eq!(address.title(), title);
            assert_eq!(address.earlier().unwrap().href(), format!("/leaderboard/{earlier}"));
            assert_eq!(address.later().unwrap().href(), format!("/leaderboard/{later}"));
        }
    }
}
