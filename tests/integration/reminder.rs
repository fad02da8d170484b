//! The daily's calendar file.

use crate::support::Site;

#[tokio::test]
async fn the_reminder_repeats_every_day_on_the_players_own_clock() {
    let site = Site::with_flags(&["--no-rate-limit", "--public-url", "https://2048.example"]).await;
    for (query, start) in [("", "20261217T090000"), ("?from=2026-12-18&at=21:30", "20261218T213000")] {
        let file = site.page(&format!("/daily.ics{query}")).await;
        assert_eq!((file.status, file.header("content-type")), (200, "text/calendar; charset=utf-8"));
        assert_eq!(file.header("content-disposition"), "attachment; filename=\"daily2048.ics\"");
        for line in [&format!("DTSTART:{start}"), "RRULE:FREQ=DAILY", "URL:https://2048.example/daily"] {
            assert!(file.text.contains(&format!("\r\n{line}\r\n")), "{line} in {}", file.text);
        }
    }
}

#[tokio::test]
async fn a_wrong_date_or_time_is_refused_with_the_right_form() {
    let site = Site::start().await;
    for (query, form) in [("at=25:00", "09:00"), ("at=", "09:00"), ("from=tomorrow", "YYYY-MM-DD")] {
        let page = site.page(&format!("/daily.ics?{query}")).await;
        assert!(page.status == 400 && page.text.contains(form), "{query}: {} {}", page.status, page.text);
    }
}
