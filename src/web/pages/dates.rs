//! The ends of weeks and months, for pages that step through them.

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveTime, TimeDelta, Weekday};

use crate::daily::{Date, Period};

/// The date as chrono's type, which can name its weekday and month.
pub fn civil(date: Date) -> NaiveDate {
    DateTime::UNIX_EPOCH.date_naive() + TimeDelta::days(date.days_since(Date::of(DateTime::UNIX_EPOCH)))
}

fn puzzle(date: NaiveDate) -> Date {
    Date::of(date.and_time(NaiveTime::MIN).and_utc())
}

/// Monday and Sunday.
pub fn week_of(date: Date) -> (Date, Date) {
    let monday = date.plus(-i64::from(civil(date).weekday().num_days_from_monday()));
    (monday, monday.plus(6))
}

/// The first and last date.
pub fn month_of(date: Date) -> (Date, Date) {
    let first = date.plus(-i64::from(civil(date).day0()));
    (first, puzzle(civil(first) + Months::new(1)).plus(-1))
}

pub fn first_day(period: Period) -> Option<Date> {
    match period {
        Period::Week { year, week } => NaiveDate::from_isoywd_opt(year, week, Weekday::Mon).map(puzzle),
        Period::Month { year, month } => NaiveDate::from_ymd_opt(year, month, 1).map(puzzle),
        Period::AllTime => None,
    }
}
