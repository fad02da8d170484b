//! The house bots' scores on a date's tiles.

use serde_json::json;

use crate::support::{Site, TODAY};

#[tokio::test]
async fn every_instance_gives_the_same_ladder_with_no_moves_and_ranks_none_of_it() {
    let site = Site::start().await;
    let path = format!("/daily/{TODAY}/house");
    let answer = site.get(&path).await.expect(200);
    let scores = answer["scores"].as_array().unwrap();
    for bot in scores {
        let mut fields = Vec::from_iter(bot.as_object().unwrap().keys());
        fields.sort();
        assert_eq!(fields, ["max_tile", "name", "score"]);
    }
    let points = Vec::from_iter(scores.iter().map(|bot| bot["score"].as_u64().unwrap()));
    assert!(points.len() == 6 && points.is_sorted() && points[0] < 3000 && points[5] > 30_000, "{points:?}");
    assert_eq!(site.another().await.get("/daily/today/house").await.expect(200), answer);
    for division in ["people", "bots", "freestyle"] {
        let leaderboard = site.get(&format!("/daily/{TODAY}/leaderboard?division={division}")).await.expect(200);
        assert_eq!(leaderboard["total"], 0);
    }
}

#[tokio::test]
async fn a_date_that_has_not_begun_has_none_and_the_operator_can_turn_them_off() {
    Site::start().await.get("/daily/2026-12-18/house").await.refused(409, "date_upcoming", "opens at");
    let without = Site::with_flags(&["--no-house-scores"]).await;
    assert_eq!(without.get("/daily/today/house").await.expect(200), json!({"date": TODAY, "scores": []}));
}
