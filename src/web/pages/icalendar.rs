//! Calendar files (RFC 5545), each with one event.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};

/// The most bytes in a line, without its ending.
const LINE: usize = 75;
const TIME: &str = "%Y%m%dT%H%M%S";

pub struct Event {
    pub title: String,
    pub description: String,
    /// The event's page. It also identifies the event, so a file that is imported twice adds only one.
    pub url: String,
    pub start: Start,
    pub length: TimeDelta,
    /// How long before the start the calendar rings.
    pub alarm: TimeDelta,
}

pub enum Start {
    Once(DateTime<Utc>),
    /// At this time on the calendar's own clock, wherever it is, and on every day after.
    Daily(NaiveDateTime),
}

impl Event {
    /// The answer that saves it as `{name}.ics`. The name must be plain ASCII.
    pub fn download(&self, name: &str, now: DateTime<Utc>) -> Response {
        let attachment = format!("attachment; filename=\"{name}.ics\"");
        let headers = [
            (header::CONTENT_TYPE, "text/calendar; charset=utf-8"),
            (header::CONTENT_DISPOSITION, &attachment),
            (header::CACHE_CONTROL, "private, no-cache"),
        ];
        (headers, self.file(now)).into_response()
    }

    fn file(&self, now: DateTime<Utc>) -> String {
        let mut text = String::new();
        let mut line = |name: &str, value: &str| fold(&mut text, &format!("{name}:{value}"));
        line("BEGIN", "VCALENDAR");
        line("VERSION", "2.0");
        line("PRODID", "-//daily2048//EN");
        line("BEGIN", "VEVENT");
        line("UID", &escape(&self.url));
        line("DTSTAMP", &format!("{}Z", now.format(TIME)));
        match self.start {
            Start::Once(time) => line("DTSTART", &format!("{}Z", time.format(TIME))),
            Start::Daily(time) => {
                line("DTSTART", &time.format(TIME).to_string());
                line("RRULE", "FREQ=DAILY");
                // A habit must not mark its owner as busy every day.
                line("TRANSP", "TRANSPARENT");
            }
        }
        line("DURATION", &format!("PT{}M", minutes(self.length).max(1)));
        line("SUMMARY", &escape(&self.title));
        // Some calendars do not show `URL`.
        line("DESCRIPTION", &escape(&format!("{}\n{}", self.description, self.url)));
        line("URL", &self.url);
        line("BEGIN", "VALARM");
        line("ACTION", "DISPLAY");
        line("DESCRIPTION", &escape(&self.title));
        line("TRIGGER", &format!("-PT{}M", minutes(self.alarm)));
        line("END", "VALARM");
        line("END", "VEVENT");
        line("END", "VCALENDAR");
        text
    }
}

/// Rounded up.
fn minutes(time: TimeDelta) -> u64 {
    time.num_seconds().unsigned_abs().div_ceil(60)
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n")
}

/// Appends a line, without control characters, and continued after a space wherever it would grow too long.
fn fold(text: &mut String, line: &str) {
    let mut length = 0;
    for character in line.chars().filter(|character| !character.is_control()) {
        if length + character.len_utf8() > LINE {
            text.push_str("\r\n ");
            length = 1;
        }
        text.push(character);
        length += character.len_utf8();
    }
    text.push_str("\r\n");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(title: &str) -> String {
        let start = "2027-01-13T18:30:00Z".parse().unwrap();
        let event = Event {
            title: title.into(),
            description: "Three rounds.".into(),
            url: "https://2048.example/race/CDFG".into(),
            start: Start::Once(start),
            length: TimeDelta::seconds(414),
            alarm: TimeDelta::minutes(10),
        };
        event.file(start - TimeDelta::days(1))
    }

    #[test]
    fn an_event_has_its_times_in_utc() {
        let file = file("Cup");
        for line in ["DTSTAMP:20270112T183000Z", "DTSTART:20270113T183000Z", "DURATION:PT7M", "TRIGGER:-PT10M"] {
            assert!(file.contains(&format!("\r\n{line}\r\n")), "{line} in {file}");
        }
        assert!(!file.contains("RRULE") && file.ends_with("END:VCALENDAR\r\n"));
    }

    #[test]
    fn text_cannot_start_a_line_of_its_own() {
        let file = file("a;b,c\\d\r\nEND:VEVENT\0");
        assert!(file.contains("\r\nSUMMARY:a\\;b\\,c\\\\d\\nEND:VEVENT\r\n"), "{file}");
    }

    #[test]
    fn long_lines_fold_between_characters_and_unfold_whole() {
        for character in ["x", "é", "虎", "🎲"] {
            for padding in 0..4 {
                let title = "x".repeat(padding) + &character.repeat(200);
                let file = file(&title);
                assert!(file.split("\r\n").all(|line| line.len() <= LINE), "{file}");
                assert!(file.replace("\r\n ", "").contains(&format!("\r\nSUMMARY:{title}\r\n")));
            }
        }
    }
}
