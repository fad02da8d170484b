//! A player's results, on their profile, in the API and in their export.

use super::*;

#[tokio::test]
async fn results_are_paged_newest_first_and_add_up_against_each_rival() {
    let site = Site::start().await;
    let [ada, bo, cy] = players(&site, ["Ada", "Bo", "Cy"]).await;
    let profile = format!("/players/{}", ada.id);
    assert!(listed(&site, &ada, "").await.is_empty() && !words(&site, &profile).await.contains("Rivals"));
    // Cy makes no move in the first, so it does not count against them.
    let mut paths = vec![race(&site, shared(), &[ada.clone(), bo.clone(), cy.clone()], &[100, 4]).await];
    paths.insert(0, race(&site, shared(), &[ada.clone(), cy], &[4, 100]).await);
    for scores in [[100, 4], [4, 100], [100, 4], [4, 100], [100, 4], [100, 4], [100, 4]] {
        paths.insert(0, race(&site, shared(), &[ada.clone(), bo.clone()], &scores).await);
    }
    assert_eq!(listed(&site, &ada, "").await, paths);
    assert_eq!(listed(&site, &ada, "?limit=3&offset=7").await, paths[7..]);
    assert_eq!(
        site.get(&format!("{profile}/results?offset=99")).await.expect(200),
        json!({"total": 9, "offset": 99, "results": []})
    );

    let page = words(&site, &profile).await;
    assert_says(&page, &["9 results", "Bo 6 0 2 Cy 0 0 1", "Against Cy · 16 Dec 2026 Lost", "Older"]);
    assert_says(&words(&site, &format!("/players/{}", bo.id)).await, &["Ada 2 0 6"]);
    let older = site.page(&format!("{profile}?races=2")).await.text;
    assert!(older.contains(&paths[8]) && !older.contains(&paths[7]) && older.contains("?races=1#races"));
    assert!(site.page(&format!("{profile}?races=4000000000")).await.text.contains("?races=2#races"));
}

#[tokio::test]
async fn a_match_shows_what_it_did_to_each_rating() {
    let site = Site::start().await;
    let [ada, bo] = players(&site, ["Ada", "Bo"]).await;
    let path = walkover(&site, &ada, &bo).await;
    let result = site.get(&path).await.expect(200);
    assert_eq!(json!([result["format"], result["rated"], result["winner"]]), json!(["match", true, ada.id]));
    assert_eq!(column(&result["standings"], "/walked_out"), json!([false, true]));
    assert_eq!(column(&result["standings"], "/rating/before"), json!([1500, 1500]));
    let after = result["standings"][0]["rating"]["after"].as_f64().unwrap();
    let (shown, gain) = (after.to_string(), after - 1500.0);
    assert!(gain > 0.0);

    assert_says(
        &words(&bo, &path).await,
        &["Ada wins", "You left, which loses a match.", &format!("{shown}? +{gain}")],
    );
    assert!(csv(&site, &format!("{path}/csv"), 2).await[1].ends_with(&format!(",1500,{after}")));
    let profile = format!("/players/{}", ada.id);
    assert_says(&words(&site, &profile).await, &[&format!("Rating {shown} Provisional 1 match"), "Bo 1 0 0"]);
    assert!(site.page(&profile).await.text.contains(&format!("It went from 1500 to {shown}")));
}

#[tokio::test]
async fn an_export_has_the_players_own_share_of_each_result_and_nobody_elses() {
    let site = Site::start().await;
    let [ada, bo, cy] = players(&site, ["Ada", "Bo", "Cy"]).await;
    let casual = race(&site, shared(), &[ada.clone(), bo.clone()], &[100, 4]).await;
    let rated = walkover(&site, &ada, &bo).await;
    let mut room = Room::open(&site, tournament(2), &[bo.clone(), cy]).await;
    room.start().await;
    room.seat(&ada).await;
    site.advance(seconds(20));
    result_of(room.host()).await;

    let export = ada.get("/me/export").await;
    let results = export.expect(200)["results"].take();
    assert_eq!(column(&results, "/format"), json!(["casual", "match", "tournament"]));
    let [casual, rated] = [site.get(&casual).await.expect(200), site.get(&rated).await.expect(200)];
    assert_eq!([&results[0]["played"], &results[0]["seed"]], [&casual["games"][0], &casual["seed"]]);
    assert_eq!(results[1]["standing"], rated["standings"][0]);
    assert_eq!(results[1]["rating"]["value"], rated["standings"][0]["rating"]["after"]);
    assert_eq!(column(&export.expect(200)["games"], "/id"), json!([results[1]["played"]["game"]]));
    assert_eq!([&results[2]["standing"], &results[2]["overall"]["rank"]], [&Value::Null, &json!(3)]);
    assert!(!export.text.contains(&bo.id));
}

#[tokio::test]
async fn points_that_were_given_back_are_struck_out_and_the_chart_does_without_the_loss() {
    let site = Site::start().await;
    let [cheat, bo] = players(&site, ["Cheat", "Bo"]).await;
    let path = walkover(&site, &cheat, &bo).await;
    site.database.admin(&["ban", "Cheat"]).await;
    let rating = site.get(&path).await.expect(200)["standings"][0]["rating"].take();
    assert!(rating["refunded"] == true && rating["after"].as_i64() < rating["before"].as_i64());
    assert_says(&words(&bo, &path).await, &[", since undone", "The points lost in this match were given back."]);
    let profile = words(&site, &format!("/players/{}", bo.id)).await;
    assert_says(&profile, &["Rating 1500", ", since undone"]);
    assert!(!profile.contains("Cheat"));
}

#[tokio::test]
async fn a_draw_has_no_winner_and_counts_for_neither() {
    let site = Site::start().await;
    let [ada, bo] = players(&site, ["Ada", "Bo"]).await;
    let path = walkover(&site, &ada, &bo).await;
    // Equal scores cannot be arranged on sealed tiles.
    site.database.script("UPDATE results SET drawn = 1; UPDATE places SET walked_out = 0").await;
    assert_eq!(site.get(&path).await.expect(200)["winner"], Value::Null);
    let page = words(&ada, &path).await;
    assert!(page.contains("A draw") && !page.contains("1st") && !page.contains("You won"), "{page}");
    assert_says(&words(&site, &format!("/players/{}", ada.id)).await, &["Draw", "Bo 0 1 0"]);
}
