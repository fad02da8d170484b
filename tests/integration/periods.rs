use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Player, Site, column, games};

/// Plays a date at its noon, and returns the run.
async fn play(site: &Site, player: &Player, date: &str, style: u64, length: usize) -> Value {
    site.set_time(date);
    player.submit(date, &games::of_length(date, "", style, length)).await.expect(201)
}

fn sum(runs: &[&Value]) -> u64 {
    runs.iter().map(|run| run["score"].as_u64().unwrap()).sum()
}

/// Name, score and days of each entry.
async fn board(site: &Site, period: &str) -> Value {
    let page = site.get(&format!("/leaderboards/{period}")).await.expect(200);
    let entries = page["entries"].as_array().unwrap();
    assert_eq!(page["total"], entries.len());
    entries.iter().map(|entry| json!([entry["player"]["name"], entry["score"], entry["days"]])).collect()
}

async fn streak(player: &Player) -> Value {
    let streak = &player.get("/me").await.expect(200)["streak"];
    json!([streak["current"], streak["longest"]])
}

#[tokio::test]
async fn a_week_runs_across_new_year() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let sunday = play(&site, &ada, "2026-12-27", 1, 30).await;
    play(&site, &ada, "2026-12-31", 1, 10).await;
    let eve = play(&site, &ada, "2026-12-31", 2, 60).await;
    play(&site, &ada, "2026-12-31", 3, 20).await;
    // Sent on Monday, and counted for its own date.
    site.set_time("2027-01-04");
    let late = ada.submit("2027-01-03", &games::daily("2027-01-03", 1, 40)).await.expect(201);

    assert_eq!(board(&site, "2026-W53").await, json!([["Ada", sum(&[&eve, &late]), 2]]));
    assert_eq!(board(&site, "2027-W01").await, json!([]));
    assert_eq!(board(&site, "2026-12").await, json!([["Ada", sum(&[&sunday, &eve]), 2]]));
    assert_eq!(board(&site, "2027-01").await, json!([["Ada", sum(&[&late]), 1]]));
    assert_eq!(board(&site, "all-time").await, json!([["Ada", sum(&[&sunday, &eve, &late]), 3]]));
    site.database.assert_totals_are_true().await;
}

#[tokio::test]
async fn ties_go_to_fewer_days_and_then_the_older_player() {
    let site = Site::start().await;
    site.set_time("2026-01-01");
    let players = [site.player("Oldest").await, site.player("Older").await, site.player("Young").await];
    for player in players.iter().rev() {
        player.submit("2026-01-01", "DLDLRLL").await.expect(201);
    }
    let pointless =
        |moves: &&str| games::is_legal("2026-01-02", moves) && games::outcome("2026-01-02", moves).score == 0;
    players[0].submit("2026-01-02", ["U", "D", "L", "R"].into_iter().find(pointless).unwrap()).await.expect(201);
    assert_eq!(board(&site, "2026-01").await, json!([["Older", 16, 1], ["Young", 16, 1], ["Oldest", 16, 2]]));
}

#[tokio::test]
async fn a_streak_needs_the_leap_day() {
    let site = Site::start().await;
    let (ada, bob) = (site.player("Ada").await, site.player("Bob").await);
    for date in ["2028-02-28", "2028-02-29", "2028-03-01"] {
        play(&site, &ada, date, 1, 100).await;
        play(&site, &bob, date, 2, if date == "2028-02-29" { 99 } else { 100 }).await;
    }
    assert_eq!((streak(&ada).await, streak(&bob).await), (json!([3, 3]), json!([1, 1])));
    assert_eq!(board(&site, "streaks").await, json!([["Ada", null, 3], ["Bob", null, 1]]));
    assert_eq!(column(&board(&site, "2028-02").await, "/2"), json!([2, 2]));
}

#[tokio::test]
async fn a_streak_lives_until_the_first_missed_date_closes() {
    let site = Site::start().await;
    let (ada, bob) = (site.player("Ada").await, site.player("Bob").await);
    for (date, player) in [("2026-12-10", &ada), ("2026-12-10", &bob), ("2026-12-11", &ada), ("2026-12-11", &bob)] {
        play(&site, player, date, 1, 100).await;
    }
    // Bob skips the 12th for now: his old streak is alive beside a new one.
    play(&site, &bob, "2026-12-13", 1, 100).await;
    site.set_time("2026-12-13T23:59:59Z");
    assert_eq!(board(&site, "streaks").await, json!([["Ada", null, 2], ["Bob", null, 2]]));
    bob.submit("2026-12-12", &games::of_length("2026-12-12", "", 1, 100)).await.expect(201);
    assert_eq!((streak(&ada).await, streak(&bob).await), (json!([2, 2]), json!([4, 4])));

    site.set_time("2026-12-14T00:00:00Z");
    assert_eq!(streak(&ada).await, json!([0, 2]));
    assert_eq!(board(&site, "streaks").await, json!([["Bob", null, 4]]));
    site.database.assert_totals_are_true().await;
}

#[tokio::test]
async fn deletion_bans_and_divisions_reach_every_total() {
    let site = Site::start().await;
    let (ada, bob) = (site.player("Ada").await, site.player("Bob").await);
    let first = play(&site, &ada, "2026-12-15", 1, 150).await;
    let weak = play(&site, &ada, "2026-12-16", 1, 20).await;
    let strong = play(&site, &ada, "2026-12-16", 2, 150).await;
    let bobs = play(&site, &bob, "2026-12-16", 3, 100).await;
    let strong_id = strong["id"].as_str().unwrap();

    // Ada's counted runs in `people` and `freestyle`, and her streak.
    let expect = async |people: &[&Value], freestyle: &[&Value], days: u64| {
        let row = |name: &str, runs: &[&Value]| (!runs.is_empty()).then(|| json!([name, sum(runs), runs.len()]));
        let boards = |people: &[&Value]| {
            let mut rows: Vec<_> = [row("Ada", people), row("Bob", &[&bobs])].into_iter().flatten().collect();
            rows.sort_by_key(|row| std::cmp::Reverse(row[1].as_u64()));
            rows
        };
        // A fresh instance, since this one learns of the operator's changes only at its next poll.
        let site = site.another().await;
        for period in ["2026-W51", "2026-12", "all-time"] {
            assert_eq!(board(&site, period).await, json!(boards(people)), "{period}");
            assert_eq!(
                board(&site, &format!("{period}?division=freestyle")).await,
                json!(Vec::from_iter(row("Ada", freestyle)))
            );
        }
        let day = site.get("/daily/today/leaderboard").await.expect(200);
        let today = boards(people.get(1..).unwrap_or_default());
        assert_eq!(column(&day["entries"], "/score"), column(&json!(today), "/1"));
        assert_eq!(site.get("/daily/today/stats").await.expect(200)["total"], today.len());
        let streaks: Vec<_> = [days, 1].into_iter().filter(|&days| days > 0).collect();
        assert_eq!(column(&board(&site, "streaks").await, "/2"), json!(streaks));
        site.database.assert_totals_are_true().await;
    };

    expect(&[&first, &strong], &[], 2).await;
    assert_eq!(site.database.admin(&["set-division", strong_id, "freestyle"]).await["reasons"], json!(["operator"]));
    expect(&[&first, &weak], &[&strong], 2).await;
    site.database.admin(&["ban", "ada"]).await;
    expect(&[], &[], 0).await;
    site.database.admin(&["unban", &ada.id]).await;
    assert_eq!(site.database.admin(&["set-division", strong_id, "people"]).await["reasons"], json!([]));
    expect(&[&first, &strong], &[], 2).await;
    site.database.admin(&["hide-run", strong_id]).await;
    expect(&[&first, &weak], &[], 1).await;
    site.database.admin(&["unhide-run", strong_id]).await;
    expect(&[&first, &strong], &[], 2).await;
    assert_eq!(site.names("/leaderboards/all-time").await.len(), 2);
    ada.send(Method::DELETE, "/me").await.expect(204);
    assert_eq!(site.names("/leaderboards/all-time").await, ["Bob"]);
    expect(&[], &[], 0).await;
}
