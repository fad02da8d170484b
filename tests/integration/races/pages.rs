//! A tournament's pages and its calendar file, as they leave the server.

use serde_json::json;

use super::seconds;
use crate::support::{Site, TODAY};

#[tokio::test]
async fn a_tournament_has_a_projector_and_until_its_start_a_calendar_file() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let start = format!("{TODAY}T20:30:00+02:00");
    let terms = json!({"seconds": 120, "tiles": "sealed", "begin": "midgame", "rounds": 3, "starts_at": start});
    let code = ada.race(terms).await;
    let summary = "A tournament of 3 rounds. Top score in 2 minutes, from one crowded board.";
    for path in [format!("/race/{code}"), format!("/race/{}/projector", code.to_lowercase())] {
        let page = site.page(&path).await;
        assert!(page.status == 200 && page.text.contains(summary) && page.text.contains("<svg class=\"qr\""), "{path}");
    }

    let path = format!("/race/{code}/event.ics");
    let file = site.page(&path).await;
    assert_eq!(file.header("content-type"), "text/calendar; charset=utf-8");
    let begins = format!("DTSTART:{}T183000Z", TODAY.replace('-', ""));
    for line in [&begins, "DURATION:PT7M", &format!("URL:{}/race/{code}", site.origin)] {
        assert!(file.text.lines().any(|found| found == line), "{line} in {}", file.text);
    }

    let (mut host, _guest) = (ada.socket(&code).await, bo.socket(&code).await);
    host.say("start_now").await;
    host.room("countdown").await;
    site.advance(seconds(3));
    host.room("running").await;
    let casual = ada.race(json!({"seconds": 60})).await;
    for path in [&path, &format!("/race/{casual}/event.ics"), "/race/NOROOM/event.ics", "/race/NOROOM/projector"] {
        assert_eq!(site.page(path).await.status, 404, "{path}");
    }
    assert_eq!(site.page("/race/tournament").await.status, 200);
}
