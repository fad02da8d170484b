//! A tournament's rounds and its table.

use super::*;

#[tokio::test]
async fn each_round_keeps_the_table_as_it_then_stood() {
    let site = Site::start().await;
    let ([ada, bo, cy], di) = (players(&site, ["Ada", "Bo", "Cy"]).await, site.bot("Di").await);
    let mut room = Room::open(&site, tournament(2), &[ada, bo.clone(), cy]).await;
    let first = room.round(&PODIUM).await;
    assert_says(
        &words(&bo, &format!("{first}/table")).await,
        &["Ada leads after round 1", "You are 2nd, with 50 points."],
    );
    room.seat(&di).await;
    let second = room.round(&[0, 400, 4, 100]).await;

    let [one, two] = [site.get(&first).await.expect(200), site.get(&second).await.expect(200)];
    assert_eq!(places(&one["table"]), ["1 Ada", "2 Bo", "3 Cy"]);
    assert_eq!(column(&two["standings"], "/points"), json!([100.0, 66.67, 33.33, 0.0]));
    assert_eq!(two["table"], site.get(&format!("/races/{}", room.code)).await.expect(200)["table"]);
    assert_eq!(column(&two["table"], "/bot"), json!([false, false, true, false]));
    assert_eq!(one["results"], json!([{"round": 1, "id": one["id"]}, {"round": 2, "id": two["id"]}]));
    assert_eq!(
        csv(&site, &format!("{second}/table/csv"), 1).await,
        [
            "rank,name,points,round_1,round_2,bot",
            "1,Bo,150,50,100,false",
            "2,Ada,100,100,0,false",
            "3,Di,66.67,,66.67,true",
            "4,Cy,33.33,0,33.33,false"
        ]
    );
    assert_eq!(csv(&site, &format!("{first}/table/csv"), 2).await[..2], ["rank,name,points,round_1", "1,Ada,100,100"]);

    let says = ["Bo wins the tournament", "1 Bo 50.00 100.00 150.00", "3 Di Bot – 66.67 66.67"];
    assert_says(&words(&di, &format!("{second}/table")).await, &says);
    assert_says(&words(&site, &first).await, &["Ada wins round 1", "Tournament, round 1 of 2"]);
    let html = site.page(&first).await.text;
    assert!(html.contains(&format!("href=\"{second}\"")) && html.contains(&format!("href=\"{second}/table\"")));
    assert_says(&words(&site, &format!("/players/{}", di.id)).await, &["3rd in the final table"]);
}

#[tokio::test]
async fn someone_who_is_removed_keeps_their_earlier_place_and_leaves_the_table() {
    let site = Site::start().await;
    let racers = players(&site, ["Ada", "Bo", "Cy"]).await;
    let mut room = Room::open(&site, tournament(2), &racers).await;
    let first = room.round(&[100, 4, 400]).await;
    room.host().send(json!({"type": "remove", "player": racers[2].id})).await;
    room.seats.pop();
    let second = room.round(&[100, 4]).await;
    assert_eq!(standings(&site, &first).await, ["1 Cy", "2 Ada", "3 Bo"]);
    assert_eq!(csv(&site, &format!("{second}/table/csv"), 2).await[1..], ["1,Ada,150,50,100", "2,Bo,0,0,0"]);
}

#[tokio::test]
async fn a_brief_result_has_the_leaders_and_the_callers_neighbours_and_no_games() {
    let site = Site::start().await;
    let mut racers = Vec::new();
    for number in 1..=30 {
        racers.push(site.player(&format!("P{number}")).await);
    }
    let path = Room::open(&site, tournament(2), &racers).await.round(&[100]).await;
    let (whole, brief) = (site.get(&path).await.expect(200), format!("{path}?brief"));

    let result = racers[21].get(&brief).await.expect(200);
    for list in ["table", "standings"] {
        let lines = whole[list].as_array().unwrap();
        assert_eq!(result[list], json!([&lines[..13], &lines[16..27]].concat()), "{list}");
    }
    assert_eq!([&result["games"], &result["total"], &result["winner"]], [&json!([]), &json!(30), &json!(racers[0].id)]);
    assert_eq!(places(&site.get(&brief).await.expect(200)["table"]).len(), 13);
    assert_eq!(site.get(&format!("{path}?brief=false")).await.expect(200), whole);
    site.get(&format!("{path}?brief=very")).await.refused(400, "bad_request", "brief is true or false");
}
