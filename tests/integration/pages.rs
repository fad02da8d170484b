//! Leaderboards, profiles, leagues and the account as a browser without JavaScript gets them.

use reqwest::Method;
use serde_json::json;

use crate::support::{Answer, Client, Player, Site, TODAY, games};

const MARKUP: &str = "<b>x</b>\"'";

async fn html(client: &Client, path: &str) -> String {
    let page = client.page(path).await;
    assert_eq!((page.status, page.header("content-type")), (200, "text/html; charset=utf-8"), "{path}: {}", page.text);
    page.text
}

/// Each piece that stands between `start` and the next `end`.
fn between<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    html.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

/// What a reader sees, on one line.
fn words(html: &str) -> String {
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn ranked(html: &str) -> Vec<&str> {
    let rows = between(html, "<tr id=\"player-", "</tr>");
    rows.into_iter().map(|row| between(row, "<bdi translate=\"no\">", "</bdi>")[0]).collect()
}

#[track_caller]
fn assert_says(html: &str, text: &str) {
    assert!(words(html).contains(text), "{text:?} is not in: {}", words(html));
}

/// Players `P0`, `P1`, … with the same run, so that they rank in that order.
async fn crowd(site: &Site, count: usize) -> Vec<Player> {
    let (moves, mut players) = (games::daily(TODAY, 1, 40), Vec::new());
    for index in 0..count {
        players.push(site.player(&format!("P{index}")).await);
        players[index].submit(TODAY, &moves).await.expect(201);
    }
    players
}

#[tokio::test]
async fn the_viewers_row_is_on_every_page_of_a_board() {
    let site = Site::start().await;
    let players = crowd(&site, 55).await;
    let names = |range: std::ops::Range<usize>| range.map(|index| format!("P{index}")).collect::<Vec<_>>();
    assert_eq!(ranked(&html(&site, "/leaderboard").await), names(0..25));

    let own = || vec!["P29".to_owned()];
    for (page, rows) in [(1, [names(0..25), own()].concat()), (2, names(25..50)), (3, [own(), names(50..55)].concat())]
    {
        let page = html(&players[29], &format!("/leaderboard?page={page}")).await;
        assert_eq!(ranked(&page), rows);
        assert_eq!(page.matches("class=\"you").count(), 1);
        assert_says(&page, "You are #30, better than 46%");
    }
    assert_says(&html(&players[0], "/leaderboard").await, "You did better than 100% of the other players");
    assert!(!html(&players[54], "/leaderboard").await.contains("better than"));

    let beyond = html(&site, "/leaderboard?page=4000000000").await;
    assert!(ranked(&beyond).is_empty() && beyond.contains(&format!("href=\"/leaderboard/{TODAY}?page=3\"")));
}

#[tokio::test]
async fn a_days_page_shows_the_spread_and_marks_the_viewer() {
    let site = Site::start().await;
    let players = crowd(&site, 3).await;
    let (ada, moves) = (site.player("Ada").await, games::of_length(TODAY, "", 2, 190));
    let run = ada.submit(TODAY, &moves).await.expect(201);
    let page = html(&ada, "/leaderboard").await;

    let bands = site.get(&format!("/daily/{TODAY}/stats")).await.expect(200)["histogram"].clone();
    let rows = between(between(&page, "<details", "</details>")[0], "<tr><td>", "</tr>");
    assert_eq!(rows.len(), bands.as_array().unwrap().len());
    assert!(rows[0].ends_with(">3</td>") && !rows[0].contains("You"));
    assert!(rows[rows.len() - 1].ends_with(">1</td>") && rows[rows.len() - 1].contains("You"));
    assert_says(between(&page, "id=\"reached\"", "</section>")[0], &format!("tile {} 25%", run["max_tile"]));
    assert!(page.contains(&format!("href=\"/runs/{}\"", run["id"].as_str().unwrap())));

    assert!(html(&players[0], "/leaderboard").await.contains("class=\"marked\""));
    assert!(!html(&site, "/leaderboard").await.contains("class=\"marked\""));
}

#[tokio::test]
async fn each_period_and_division_has_its_page_and_its_csv() {
    let site = Site::start().await;
    let (ada, bo, bot) = (site.player("Ada").await, site.player("Bo").await, site.bot("Hal").await);
    for (player, date, length) in [(&ada, "2026-12-15", 150), (&ada, TODAY, 100), (&bo, TODAY, 160), (&bot, TODAY, 100)]
    {
        player.submit(date, &games::of_length(date, "", 1, length)).await.expect(201);
    }
    for (board, names) in [
        ("", &["Bo", "Ada"][..]),
        ("/2026-12-15", &["Ada"]),
        ("?today=2026-12-15", &["Ada"]),
        ("?today=soon&utm_source=chat&fbclid=1", &["Bo", "Ada"]),
        ("?division=bots", &["Hal"]),
        ("/week", &["Ada", "Bo"]),
        ("/2026-W51", &["Ada", "Bo"]),
        ("/month", &["Ada", "Bo"]),
        ("/2026-12?division=bots", &["Hal"]),
        ("/all-time", &["Ada", "Bo"]),
        ("/streaks", &["Ada", "Bo"]),
    ] {
        let page = html(&site, &format!("/leaderboard{board}")).await;
        assert_eq!(ranked(&page), names, "{board}");
        let csv = site.get(between(&page, "href=\"/api/v1", "\"")[0]).await;
        assert_eq!((csv.status, csv.text.lines().count()), (200, names.len() + 1), "{board}");
    }
    assert_says(&html(&bot, "/leaderboard").await, "You are ranked in Bots");
}

#[tokio::test]
async fn an_empty_board_says_why_and_only_an_open_one_is_watched() {
    let site = Site::start().await;
    for (board, text, watched, has_next) in [
        (TODAY, "First place is free", true, true),
        ("2026-12-17", "First place is free", true, false),
        ("2026-12-18", "This day has not begun", false, false),
        ("2026-12-14", "Nobody was ranked here", false, true),
        ("2027-01", "This month has not begun", false, false),
        ("0000-01-01", "Nobody was ranked here", false, true),
        ("9999-W52", "This week has not begun", false, false),
        ("all-time?division=freestyle", "No freestyle runs", true, false),
    ] {
        let page = html(&site, &format!("/leaderboard/{board}")).await;
        assert_says(&page, text);
        assert_eq!((page.contains("data-watch"), page.contains("rel=\"next\"")), (watched, has_next), "{board}");
    }
}

#[tokio::test]
async fn pages_are_told_to_wait_longer_as_watchers_gather() {
    let site = Site::start().await;
    let pause = async || between(&html(&site, "/leaderboard").await, "data-pause=\"", "\"")[0].parse::<u32>().unwrap();
    assert_eq!(pause().await, 1000);
    let mut watchers = Vec::new();
    for _ in 0..150 {
        watchers.push(site.api(Method::GET, "/daily/today/events").send().await.unwrap().error_for_status().unwrap());
    }
    assert!(pause().await >= 1500);
}

#[tokio::test]
async fn a_wrong_address_gets_a_page_that_names_the_cause() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    for (path, status, cause) in [
        ("/leaderboard/2026-02-30", 404, "Write a day as"),
        ("/leaderboard?division=pets", 400, "The “division=pets” in this address"),
        ("/leaderboard?page=-1", 400, "The “page=-1” in this address"),
        ("/players/ada", 404, "player"),
        ("/players/00000000-0000-0000-0000-000000000000", 404, "no player"),
        (&format!("/players/{}?month=May", ada.id), 400, "2026-12"),
        ("/leagues/CDFG", 404, "have been replaced"),
        ("/leagues?code=CDFG", 404, "No league has that code"),
        ("/runs/00000000-0000-0000-0000-000000000000/card.png", 404, "no run"),
    ] {
        let page = site.page(path).await;
        assert_eq!((page.status, page.header("content-type")), (status, "text/html; charset=utf-8"), "{path}");
        assert_says(&page.text, cause);
    }
}

#[tokio::test]
async fn a_profile_has_streaks_a_calendar_and_each_days_best() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let path = format!("/players/{}", ada.id);
    assert_says(&html(&site, &path).await, "No runs yet");

    let mut runs = Vec::new();
    for (date, length) in [("2027-12-30", 100), ("2027-12-31", 130), ("2028-01-01", 160), ("2028-02-29", 190)] {
        site.set_time(date);
        let best = ada.submit(date, &games::of_length(date, "", 1, length)).await.expect(201);
        ada.submit(date, &games::of_length(date, "", 2, 20)).await.expect(201);
        runs.push(best["id"].as_str().unwrap().to_owned());
    }
    let links = |page: &str, part| -> Vec<String> {
        between(between(page, part, "</section>")[0], "href=\"/runs/", "\"").into_iter().map(String::from).collect()
    };
    let page = html(&site, &path).await;
    assert_says(&page, "Current streak1 day Longest streak3 days Days played4");
    assert_eq!(links(&page, "id=\"calendar\""), runs[3..]);
    assert!(links(&page, "id=\"best-runs\"").iter().eq(runs.iter().rev()));
    // February 2028 begins on a Tuesday, and so does its 29th.
    let cells = between(between(&page, "class=\"played\"", "</table>")[0], "<td>", "</td>");
    assert_eq!((cells.len(), cells[0], words(cells[1]).as_str()), (35, "", "1"));
    assert!(cells[29].contains(&runs[3]) && page.contains("?month=2028-01") && !page.contains("rel=\"next\""));
    assert_eq!(links(&html(&site, &format!("{path}?month=2027-12")).await, "id=\"calendar\""), runs[..2]);
}

#[tokio::test]
async fn a_league_shows_each_visitor_what_they_may_do() {
    let site = Site::with_flags(&["--public-url", "https://2048.example"]).await;
    let [maker, member, stranger] = crowd(&site, 3).await.try_into().ok().unwrap();
    let league = maker.post("/leagues", json!({"name": "Office"})).await.expect(201);
    let code = league["code"].as_str().unwrap();
    let path = format!("/leagues/{code}");
    member.send(Method::PUT, &format!("{path}/members/me")).await.expect(204);

    for (client, actions) in [
        (&*maker, &["share", "remove", "rename", "replace", "leave"][..]),
        (&*member, &["share", "leave"]),
        (&*stranger, &["join"]),
        (&*site, &[]),
    ] {
        assert_eq!(between(&html(client, &path).await, "data-action=\"", "\""), actions);
    }
    for board in ["", "?board=week", "?board=2026-12", "?board=streaks&division=bots"] {
        let expected: &[&str] = if board.contains("bots") { &[] } else { &["P0", "P1"] };
        assert_eq!(ranked(&html(&stranger, &format!("{path}{board}")).await), expected);
    }
    let page = html(&member, &path).await;
    assert_says(&page, &format!("https://2048.example{path}"));
    assert!(page.contains("<svg class=\"qr\"") && page.contains(&format!("csv?league={code}")));
    for listing in ["/leagues", "/leaderboard", "/account"] {
        assert!(html(&member, listing).await.contains(&path) && !html(&stranger, listing).await.contains(code));
    }
    assert_says(&html(&site, "/leagues").await, "up to 500 members, and you can be in up to 20 leagues");

    let spaced = format!("{}+{}", &code[..4].to_lowercase(), &code[4..]);
    for typed in [spaced, format!("https://2048.example{path}/%3Fboard%3Dweek")] {
        let answer = site.page(&format!("/leagues?code={typed}")).await;
        assert_eq!((answer.status, answer.header("location")), (303, path.as_str()));
    }

    let replaced = maker.send(Method::POST, &format!("{path}/code")).await.expect(200);
    let (old, new_code) = (member.page(&path).await, replaced["code"].as_str().unwrap());
    assert!(old.status == 404 && old.text.contains(new_code) && !stranger.page(&path).await.text.contains(new_code));
}

#[tokio::test]
async fn names_stay_text_and_personal_pages_stay_out_of_shared_caches() {
    let site = Site::start().await;
    let (player, other) = (site.player(MARKUP).await, site.player("Ada").await);
    player.submit(TODAY, &games::of_length(TODAY, "", 1, 100)).await.expect(201);
    let league = other.post("/leagues", json!({"name": MARKUP})).await.expect(201);
    let league = format!("/leagues/{}", league["code"].as_str().unwrap());
    player.send(Method::PUT, &format!("{league}/members/me")).await.expect(204);

    let profile = format!("/players/{}", player.id);
    for path in ["/leaderboard", "/leaderboard/streaks", "/account", "/leagues", &league, &profile] {
        for client in [&player, &other] {
            let page = client.page(path).await;
            assert!(page.text.contains("&#60;b&#62;x&#60;/b&#62;&#34;&#39;") && !page.text.contains("<b>x"), "{path}");
            assert_eq!(page.header("cache-control"), "private, no-cache");
        }
    }
    assert!(!site.page("/leagues?code=%22%3E%3Cb%3Ex").await.text.contains("<b>x"));
}

#[tokio::test]
async fn a_runs_card_is_a_png_that_caches_may_keep_until_the_run_is_gone() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let run = ada.submit(TODAY, &games::of_length(TODAY, "", 1, 150)).await.expect(201);
    let page = html(&site, &format!("/runs/{}", run["id"].as_str().unwrap())).await;
    let path = between(&page, "og:image\" content=\"", "\"")[0].strip_prefix(&site.origin).unwrap();

    let answer = site.request(Method::GET, path).send().await.unwrap();
    let headers = answer.headers().clone();
    assert_eq!(headers["content-type"], "image/png");
    assert_eq!(headers["cache-control"], "public, max-age=3600");
    let card = resvg::tiny_skia::Pixmap::decode_png(&answer.bytes().await.unwrap()).unwrap();
    assert_eq!((card.width(), card.height()), (1200, 630));
    // Two cells have the same colour exactly when they hold the same tile.
    let cells: Vec<Vec<u64>> = serde_json::from_value(run["board"].clone()).unwrap();
    let colour = |cell: u32| card.pixel(124 + cell % 4 * 127, 80 + cell / 4 * 127).unwrap();
    for (a, b) in (0..16).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert_eq!(colour(a) == colour(b), cells.concat()[a as usize] == cells.concat()[b as usize], "{a} and {b}");
    }

    let again = || Answer::of(site.request(Method::GET, path).header("if-none-match", &headers["etag"]));
    assert_eq!(again().await.status, 304);
    ada.patch("/me", json!({"name": "Grace"})).await.expect(200);
    assert_eq!(again().await.status, 200);
    ada.send(Method::DELETE, "/me").await.expect(204);
    assert_eq!(again().await.status, 404);
}

#[tokio::test]
async fn the_api_page_has_every_route_and_no_broken_link() {
    let site = Site::start().await;
    let (page, document) = (html(&site, "/api/docs").await, site.get("/openapi.json").await.expect(200));
    let operations = document["paths"].as_object().unwrap().values().flat_map(|methods| methods.as_object().unwrap());
    let ids: Vec<_> = operations.map(|(_, operation)| operation["operationId"].as_str().unwrap()).collect();
    assert_eq!(between(&page, "<pre translate=\"no\">curl ", "</pre>").len(), ids.len());
    for id in ids.into_iter().chain(between(&page, "href=\"#", "\"")) {
        assert_eq!(page.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
    }
    let examples = between(&page, "href=\"/api/v1", "\"");
    assert!(examples.len() > 5);
    for path in examples {
        site.get(path).await.expect(200);
    }
}

#[tokio::test]
async fn only_the_site_itself_has_qr_codes_made() {
    let site = Site::start().await;
    let ask = |from, text: String| {
        Answer::of(site.request(Method::POST, "/qr").header("sec-fetch-site", from).json(&json!({"text": text})))
    };
    assert_eq!(ask("same-origin", "hello".into()).await.expect(200)["size"], 29);
    assert_eq!(ask("cross-site", "hello".into()).await.status, 403);
    assert_eq!(ask("same-origin", "x".repeat(513)).await.status, 413);
}
