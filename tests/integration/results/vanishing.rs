//! Deleted and banned players, and hidden games.

use reqwest::Method;

use super::*;

/// Asserts that nothing which shows this tournament to Bo or to a visitor has the winner, and that the others stay put.
async fn assert_ada_is_gone(site: &Site, [ada, bo, _]: &[Player; 3], path: &str, stays_in_table: bool) {
    for viewer in [&**site, &**bo] {
        assert_eq!(standings(viewer, path).await, ["2 Bo", "3 Cy"]);
        let result = viewer.get(path).await.expect(200);
        assert_eq!((&result["total"], &result["winner"]), (&json!(3), &Value::Null));
        assert_eq!(places(&result["table"]), ["1 Ada", "2 Bo", "3 Cy"][usize::from(!stays_in_table)..]);
        viewer.get(&format!("{path}/games/1")).await.refused(404, "not_found", "no game in place 1");
        assert_says(&words(viewer, path).await, &["The race is over", "A place is missing"]);

        let mut addresses = vec![path.to_owned(), format!("{path}/games/2"), format!("/api/v1{path}/csv")];
        addresses.extend([format!("/players/{}", bo.id), format!("/api/v1/players/{}/results", bo.id)]);
        if !stays_in_table {
            addresses.extend([format!("/api/v1{path}"), format!("{path}/table"), format!("/api/v1{path}/table/csv")]);
        }
        for address in addresses {
            let answer = viewer.page(&address).await;
            assert!(
                answer.status == 200 && !answer.text.contains("Ada") && !answer.text.contains(&ada.id),
                "{address}"
            );
        }
    }
}

async fn first_round(site: &Site) -> ([Player; 3], String) {
    let racers = players(site, ["Ada", "Bo", "Cy"]).await;
    let path = race(site, tournament(2), &racers, &PODIUM).await;
    assert_says(&words(site, &format!("/players/{}", racers[1].id)).await, &["Ada 0 0 1", "Cy 1 0 0"]);
    (racers, path)
}

#[tokio::test]
async fn a_deleted_player_vanishes_and_the_last_takes_the_result_along() {
    let site = Site::start().await;
    let (racers, path) = first_round(&site).await;
    let picture = site.page(&format!("{path}/card.png")).await;
    racers[0].send(Method::DELETE, "/me").await.expect(204);
    assert_ada_is_gone(&site, &racers, &path, false).await;
    let after = site.page(&format!("{path}/card.png")).await;
    assert!(after.status == 200 && after.header("etag") != picture.header("etag") && after.text != picture.text);

    racers[1].send(Method::DELETE, "/me").await.expect(204);
    assert_eq!(standings(&site, &path).await, ["3 Cy"]);
    racers[2].send(Method::DELETE, "/me").await.expect(204);
    site.get(&path).await.refused(404, "not_found", "no result");
}

#[tokio::test]
async fn a_banned_player_is_seen_only_by_themselves_until_the_ban_is_lifted() {
    let site = Site::start().await;
    let (racers, path) = first_round(&site).await;
    let before = site.get(&path).await.expect(200);
    site.database.admin(&["ban", "Ada"]).await;
    assert_ada_is_gone(&site, &racers, &path, false).await;
    site.get(&format!("/players/{}/results", racers[0].id)).await.refused(404, "not_found", "no player");
    assert_eq!(racers[0].get(&path).await.expect(200), before);
    site.database.admin(&["unban", "Ada"]).await;
    assert_eq!(site.get(&path).await.expect(200), before);
}

#[tokio::test]
async fn a_hidden_games_place_is_seen_only_by_its_player() {
    let site = Site::start().await;
    let (racers, path) = first_round(&site).await;
    let game = site.get(&path).await.expect(200)["games"][0]["game"].take();
    site.database.admin(&["hide-game", game.as_str().unwrap()]).await;
    assert_ada_is_gone(&site, &racers, &path, true).await;
    assert_eq!(csv(&site, &format!("{path}/table/csv"), 2).await[1], "1,Ada,100,");
    assert!(listed(&site, &racers[0], "").await.is_empty());
    assert_eq!(listed(&racers[0], &racers[0], "").await, [&*path]);
    assert_says(&words(&racers[0], &path).await, &["Ada wins", "Only you can see your place."]);
}

#[tokio::test]
async fn a_rival_who_goes_is_not_named_and_the_rating_stays() {
    let site = Site::start().await;
    let [ada, bo] = players(&site, ["Ada", "Bo"]).await;
    let path = walkover(&site, &ada, &bo).await;
    let (list, before) = (format!("/players/{}/results", ada.id), site.get(&path).await.expect(200));
    assert_eq!(site.get(&list).await.expect(200)["results"][0]["rival"], before["standings"][1]);
    site.database.admin(&["ban", "Bo"]).await;
    assert_eq!(site.get(&list).await.expect(200)["results"][0]["rival"], Value::Null);
    bo.send(Method::DELETE, "/me").await.expect(204);
    let own = site.get(&list).await.expect(200)["results"][0].take();
    assert_eq!(own["rival"], Value::Null);
    assert_eq!(own["standing"]["rating"]["after"], before["standings"][0]["rating"]["after"]);
}
