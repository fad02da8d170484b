use reqwest::Method;
use serde_json::json;

use crate::support::{Player, Site, TODAY, column, games};

async fn league(maker: &Player, counts: Option<&str>, members: &[&Player]) -> String {
    let made = maker.post("/leagues", json!({"name": "Office", "counts": counts})).await.expect(201);
    let code = made["code"].as_str().unwrap().to_owned();
    for member in members {
        member.send(Method::PUT, &format!("/leagues/{code}/members/me")).await.expect(204);
    }
    code
}

#[tokio::test]
async fn a_league_counts_first_or_best_attempts_of_its_members() {
    let site = Site::start().await;
    let (ada, bob, eve) = (site.player("Ada").await, site.player("Bob").await, site.player("Eve").await);
    let (first, best) = (league(&ada, None, &[&bob]).await, league(&ada, Some("best"), &[&bob]).await);
    let mut scores = Vec::new();
    for (player, style, length) in [(&ada, 1, 10), (&ada, 1, 30), (&ada, 2, 120), (&bob, 3, 70), (&eve, 4, 150)] {
        scores.push(player.submit(TODAY, &games::daily(TODAY, style, length)).await.expect(201)["score"].clone());
    }
    for board in ["/daily/today/leaderboard", "/leaderboards/2026-W51", "/leaderboards/2026-12"] {
        for (code, expected) in [(&first, [&scores[3], &scores[1]]), (&best, [&scores[2], &scores[3]])] {
            let page = site.get(&format!("{board}?league={}", code.to_lowercase())).await.expect(200);
            assert_eq!((&page["total"], column(&page["entries"], "/score")), (&json!(2), json!(expected)), "{board}");
        }
        assert_eq!(site.names(&format!("{board}?league={first}&around={}&limit=1", ada.id)).await, ["Ada"]);
        site.get(&format!("{board}?league={first}&around={}", eve.id)).await.refused(404, "not_found", "around");
    }
}

#[tokio::test]
async fn the_first_member_runs_the_league() {
    let site = Site::start().await;
    let (ada, bob, eve) = (site.player("Ada").await, site.player("Bob").await, site.player("Eve").await);
    site.post("/leagues", json!({"name": "Office"})).await.refused(401, "unauthorized", "player");
    ada.post("/leagues", json!({"name": ""})).await.refused(422, "bad_name", "character");
    let old = format!("/leagues/{}", league(&ada, None, &[&eve, &bob, &eve]).await);
    assert_eq!(column(&site.get(&old).await.expect(200)["members"], "/name"), json!(["Ada", "Eve", "Bob"]));

    bob.patch(&old, json!({"name": "Mine"})).await.refused(403, "forbidden", "first member");
    bob.send(Method::POST, &format!("{old}/code")).await.refused(403, "forbidden", "first member");
    bob.send(Method::DELETE, &format!("{old}/members/{}", eve.id)).await.refused(403, "forbidden", "first member");
    ada.send(Method::DELETE, &format!("{old}/members/{}", eve.id)).await.expect(204);
    let new = format!(
        "/leagues/{}",
        ada.send(Method::POST, &format!("{old}/code")).await.expect(200)["code"].as_str().unwrap()
    );
    eve.send(Method::PUT, &format!("{old}/members/me")).await.refused(404, "not_found", "replaced");

    ada.send(Method::DELETE, "/me").await.expect(204);
    let renamed = bob.patch(&new, json!({"name": "Mine"})).await.expect(200);
    assert_eq!((&renamed["name"], column(&renamed["members"], "/name")), (&json!("Mine"), json!(["Bob"])));
    assert_eq!(column(&bob.get("/me/leagues").await.expect(200)["leagues"], "/name"), json!(["Mine"]));
    bob.send(Method::DELETE, &format!("{new}/members/me")).await.expect(204);
    site.get(&new).await.refused(404, "not_found", "league");
}

#[tokio::test]
async fn leagues_and_members_are_limited() {
    let site = Site::start().await;
    let ada = site.player("Ada").await;
    let mut code = String::new();
    for _ in 0..20 {
        code = league(&ada, None, &[]).await;
    }
    ada.post("/leagues", json!({"name": "More"})).await.refused(409, "too_many_leagues", "20");
    assert_eq!(site.database.count("leagues").await, 20);

    let join = format!("/leagues/{code}/members/me");
    for index in 1..500 {
        site.player(&format!("Member {index}")).await.send(Method::PUT, &join).await.expect(204);
    }
    site.player("Late").await.send(Method::PUT, &join).await.refused(409, "league_full", "500");
    ada.send(Method::PUT, &join).await.expect(204);
}
