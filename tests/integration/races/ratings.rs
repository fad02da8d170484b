//! Ratings, their leaderboard, and the points that are given back.

use chrono::TimeDelta;
use daily2048::engine::{Board, Direction};
use reqwest::Method;
use serde_json::{Value, json};

use super::{count_down, play_sealed, seconds};
use crate::support::{Client, Player, Site, Socket, column, eventually};

/// A match that has started: each player's socket and `start`.
async fn begin(site: &Site, players: [&Player; 2]) -> [(Socket, Value); 2] {
    let ask = async |player: &Player| player.post("/matches", json!({})).await.expect(200)["code"].take();
    let code = ask(players[0]).await;
    // By now the first will take any rival.
    site.advance(seconds(7));
    assert_eq!(ask(players[1]).await, code);
    let code = code.as_str().unwrap();
    let (mut first, mut second) = (players[0].socket(code).await, players[1].socket(code).await);
    let starts = (count_down(site, &mut first).await, second.next("start").await);
    [(first, starts.0), (second, starts.1)]
}

fn game_of(start: &Value) -> String {
    start["game"].as_str().unwrap().to_owned()
}

/// The loser resigns. Returns the ids of the winner's game and of the loser's.
async fn beat(site: &Site, winner: &Player, loser: &Player) -> [String; 2] {
    let [(mut room, won), (_seat, lost)] = begin(site, [winner, loser]).await;
    loser.post(&format!("/games/{}/resign", game_of(&lost)), json!({})).await.expect(200);
    assert_eq!(room.next("finished").await["rated"], true);
    [game_of(&won), game_of(&lost)]
}

async fn rating(player: &Client) -> Value {
    player.get("/me").await.expect(200)["rating"].take()
}

async fn values<const N: usize>(players: [&Player; N]) -> [i64; N] {
    let mut values = [0; N];
    for (value, player) in values.iter_mut().zip(players) {
        *value = rating(player).await["value"].as_i64().unwrap();
    }
    values
}

/// Each refund that the player has been told of, oldest first.
async fn refunds(player: &Client) -> Value {
    let notices = player.get("/me/notices").await.expect(200)["notices"].take();
    let refunds = notices.as_array().unwrap().iter().rev().filter(|notice| notice["action"] == "refund");
    refunds.map(|notice| json!([notice["former_rating"], notice["rating"], notice["undoing"]])).collect()
}

/// They take turns to win, and the first wins last. Returns the games of that match.
async fn settle(site: &Site, first: &Player, second: &Player) -> [String; 2] {
    loop {
        beat(site, second, first).await;
        let games = beat(site, first, second).await;
        if rating(first).await["provisional"] == false {
            return games;
        }
    }
}

#[tokio::test]
async fn a_rating_begins_with_a_match_and_repeated_wins_count_for_less() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    assert_eq!(ada.get("/me").await.expect(200).get("rating"), Some(&Value::Null));
    beat(&site, &ada, &bo).await;
    let public = site.get(&format!("/players/{}", ada.id)).await.expect(200);
    assert_eq!(public["rating"], json!({"value": 1662, "deviation": 290, "games": 1, "provisional": true}));
    assert!(ada.page("/ratings").await.text.contains("It is provisional"));
    assert_eq!(site.names("/leaderboards/ratings").await, [""; 0]);

    // In full, the second win would bring 58 points.
    beat(&site, &ada, &bo).await;
    assert_eq!(values([&ada, &bo]).await, [1691, 1309]);
    beat(&site, &bo, &ada).await;
    beat(&site, &ada, &bo).await;
    let deviation = async || rating(&ada).await["deviation"].as_u64();
    let fresh = deviation().await;
    site.advance(TimeDelta::days(30));
    assert!(deviation().await > fresh);
    beat(&site, &ada, &bo).await;
    let weights = "SELECT CAST(CAST(100 * weight AS INTEGER) AS TEXT) FROM ratings ORDER BY player, number";
    assert_eq!(site.database.sql(weights).await, ["100", "50", "100", "50", "100"].repeat(2));
}

#[tokio::test]
async fn equal_scores_draw_and_the_database_refuses_to_rate_a_result_again() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let [(mut room, start), (_seat, other)] = begin(&site, [&ada, &bo]).await;
    let game = format!("/games/{}", game_of(&start));
    let board: Vec<Vec<u64>> = serde_json::from_value(ada.get(&game).await.expect(200)["board"].take()).unwrap();
    let board = Board::from_rows(&board).unwrap();
    let (way, points) = Direction::ALL
        .into_iter()
        .find_map(|way| Some((way, board.slide(way)?.1)))
        .expect("a match begins with a move to make");
    for (player, start) in [(&ada, &start), (&bo, &other)] {
        let path = format!("/games/{}/moves", game_of(start));
        assert_eq!(player.post(&path, json!({"from": 0, "move": way.letter()})).await.expect(200)["score"], points);
    }
    site.advance(seconds(120));
    assert_eq!(room.next("finished").await["drawn"], true);
    assert_eq!(rating(&bo).await, json!({"value": 1500, "deviation": 290, "games": 1, "provisional": true}));

    let columns =
        "result, game, played_at, rival_value, rival_deviation, outcome, weight, was, became, forfeited, refunded,
                   value, deviation, volatility, settled, player";
    let again = format!(
        "INSERT INTO ratings (number, {columns}) SELECT 2, {columns} FROM ratings WHERE true ON CONFLICT DO NOTHING"
    );
    site.database.sql(&again).await;
    assert_eq!(site.database.count("ratings").await, 2);
}

#[tokio::test]
async fn settled_ratings_are_ranked_with_bots_apart_until_their_players_leave_or_stay_away() {
    const RATINGS: &str = "/leaderboards/ratings";
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    assert!(site.page("/ratings").await.text.contains("Play a quick match"));
    let [last_win, last_loss] = settle(&site, &ada, &bo).await;
    settle(&site, &site.bot("Hal").await, &site.bot("Kit").await).await;

    let page = site.get(RATINGS).await.expect(200);
    assert_eq!(column(&page["entries"], "/rating"), json!([rating(&ada).await, rating(&bo).await]));
    let league = bo.post("/leagues", json!({"name": "Office"})).await.expect(201)["code"].take();
    let league = league.as_str().unwrap();
    for (query, names) in [
        ("division=bots".to_owned(), &["Hal", "Kit"][..]),
        ("division=freestyle".to_owned(), &[]),
        ("offset=1".to_owned(), &["Bo"]),
        (format!("limit=1&around={}", bo.id), &["Bo"]),
        (format!("league={league}"), &["Bo"]),
    ] {
        assert_eq!(site.names(&format!("{RATINGS}?{query}")).await, names, "{query}");
    }
    let [value, deviation, games] = ["value", "deviation", "games"].map(|field| &page["entries"][0]["rating"][field]);
    let csv = site.get(&format!("{RATINGS}/csv")).await.text;
    assert!(csv.contains(&format!("rank,name,rating,deviation,games,player_id\r\n1,Ada,{value},{deviation},{games},")));
    let html = bo.page("/ratings").await.text;
    assert!(html.contains("You are #2") && html.contains(&format!("/leagues/{league}?board=ratings")), "{html}");
    assert!(bo.page(&format!("/leagues/{league}?board=ratings")).await.text.contains("You are #1"));

    bo.post(&format!("/games/{last_win}/reports"), json!({"reason": "Too good"})).await.expect(204);
    bo.post(&format!("/games/{last_loss}/reports"), json!({"reason": "Too bad"})).await.expect(204);
    assert_eq!(column(&site.database.admin(&["queue"]).await["cases"], "/rank"), json!([1, 2]));
    site.database.admin(&["hide-game", &last_win]).await;
    assert_eq!(column(&site.database.admin(&["log"]).await["actions"], "/action"), json!(["refund", "hide"]));
    eventually("the refund is ranked", async || site.names(RATINGS).await == ["Bo", "Ada"]).await;
    site.database.admin(&["ban", "Bo"]).await;
    eventually("the ban is ranked", async || site.names(RATINGS).await == ["Ada"]).await;
    site.database.admin(&["unban", "Bo"]).await;
    ada.send(Method::DELETE, "/me").await.expect(204);
    assert_eq!(site.names(RATINGS).await, ["Bo"]);
    site.database.assert_totals_are_true().await;

    site.set_time("2027-02-28");
    assert_eq!(site.names(RATINGS).await, ["Bo"]);
    site.set_time("2027-03-01");
    assert_eq!(site.names(RATINGS).await, [""; 0]);
    beat(&site, &bo, &site.player("Cy").await).await;
    assert_eq!(site.names(RATINGS).await, ["Bo"]);
    site.database.assert_totals_are_true().await;
}

#[tokio::test]
async fn points_come_back_once_however_often_a_game_is_set_apart_and_an_appeal_restores_all() {
    let site = Site::start().await;
    let (cheat, ada, bo) = (site.player("Cheat").await, site.player("Ada").await, site.player("Bo").await);
    let [helped, lost] = beat(&site, &cheat, &ada).await;
    beat(&site, &ada, &bo).await;
    let before = values([&cheat, &ada, &bo]).await;

    site.database.admin(&["set-division", &helped, "freestyle"]).await;
    let after = values([&cheat, &ada, &bo]).await;
    assert_eq!((after[0], after[2]), (1500, before[2]));
    assert!(after[1] > 1600 && before[1] < 1550, "as if the win over Bo had been from 1500: {before:?} {after:?}");
    let notice = ada.get("/me/notices").await.expect(200)["notices"][0].take();
    assert_eq!((&notice["subject"]["id"], &notice["unread"]), (&json!(lost), &json!(true)));
    let html = ada.page("/account").await.text;
    assert!(
        html.contains("you have back the rating points") && html.contains(&format!("{} → {}", before[1], after[1]))
    );

    for decision in [["hide-game", &helped], ["ban", "Cheat"], ["unhide-game", &helped], ["unban", "Cheat"]] {
        site.database.admin(&decision).await;
        assert_eq!(values([&cheat, &ada, &bo]).await, after, "{decision:?}");
    }
    assert_eq!(refunds(&ada).await, json!([[before[1], after[1], false]]));

    cheat.post(&format!("/games/{helped}/appeal"), json!({})).await.expect(200);
    site.database.admin(&["grant", "Bo"]).await;
    let act = async |game: &str, action| {
        bo.post(&format!("/moderation/cases/{game}/actions"), json!({"action": action, "reason": "I looked"})).await
    };
    act(&lost, "refund").await.refused(400, "bad_request", "by themselves");
    let undo = format!("/moderation/log/{}/undo", notice["id"].as_str().unwrap());
    bo.post(&undo, json!({"reason": "No"})).await.refused(400, "bad_request", "cannot be undone");
    act(&helped, "move_to_people").await.expect(201);
    assert_eq!(values([&cheat, &ada, &bo]).await, before);
    assert_eq!(refunds(&ada).await, json!([[before[1], after[1], false], [after[1], before[1], true]]));
    assert_eq!((refunds(&cheat).await, refunds(&bo).await), (json!([]), json!([])));
}

#[tokio::test]
async fn a_ban_gives_back_every_loss_and_takes_no_win_and_a_deletion_changes_nothing() {
    let site = Site::start().await;
    let cheat = site.player("Cheat").await;
    let (ada, bo, cy) = (site.player("Ada").await, site.player("Bo").await, site.player("Cy").await);
    for (winner, loser) in [(&cheat, &ada), (&cheat, &ada), (&bo, &cheat), (&bo, &cy)] {
        beat(&site, winner, loser).await;
    }
    let [low, high, beaten] = values([&ada, &bo, &cy]).await;
    site.database.admin(&["ban", "Cheat"]).await;
    assert_eq!(values([&ada, &bo, &cy]).await, [1500, high, beaten]);
    assert!(values([&cheat]).await[0] < 1500);
    for leaving in [&cheat, &bo] {
        leaving.send(Method::DELETE, "/me").await.expect(204);
    }
    assert_eq!(values([&ada, &cy]).await, [1500, beaten]);
    assert_eq!((refunds(&ada).await, refunds(&cy).await), (json!([[low, 1500, false]]), json!([])));
}

#[tokio::test]
async fn a_game_that_is_set_apart_before_its_match_ends_wins_nothing() {
    let site = Site::start().await;
    let (cheat, ada) = (site.player("Cheat").await, site.player("Ada").await);
    let [(_room, helped), (mut room, _)] = begin(&site, [&cheat, &ada]).await;
    play_sealed(&cheat, &helped, 1).await;
    site.database.admin(&["set-division", &game_of(&helped), "freestyle"]).await;
    room.say("leave").await;
    room.next("finished").await;
    assert_eq!(values([&cheat, &ada]).await, [1500; 2]);
    assert_eq!(refunds(&ada).await, json!([[1338, 1500, false]]));
}

#[tokio::test]
async fn screening_finds_a_solvers_follower_in_a_match_and_the_victim_is_repaid() {
    const MOVES: usize = 600;
    let site = Site::start().await;
    let mut names = (0..).map(|number| format!("P{number}"));
    // The tiles are random, and now and then they defeat the solver early.
    let (cheat, ada, path) = 'matches: loop {
        let (cheat, ada) = (site.player(&names.next().unwrap()).await, site.player(&names.next().unwrap()).await);
        let [(mut room, start), _victim] = begin(&site, [&cheat, &ada]).await;
        let path = format!("/games/{}", game_of(&start));
        let mut game = cheat.get(&path).await.expect(200);
        for from in 0..MOVES {
            let advice = site.post("/solve", json!({"board": game["board"], "solver": "expectimax", "depth": 2})).await;
            let Some(best) = advice.expect(200)["best"].as_str().map(str::to_owned) else { continue 'matches };
            site.advance(TimeDelta::milliseconds(150));
            game = cheat.post(&format!("{path}/moves"), json!({"from": from, "move": best})).await.expect(200);
        }
        site.advance(seconds(30));
        room.next("finished").await;
        break (cheat, ada, path);
    };
    assert_eq!(values([&cheat, &ada]).await, [1662, 1338]);
    let review = site.get(&format!("{path}/review?limit=20")).await.expect(200);
    assert!(review["accuracy"].is_number(), "{review}");

    let _screening = site.another_with(&["--no-rate-limit", "--screening-threads", "1"]).await;
    eventually("the game is moved", async || site.get(&path).await.expect(200)["division"] == "freestyle").await;
    assert_eq!(values([&cheat, &ada]).await, [1500; 2]);
    assert_eq!(refunds(&ada).await, json!([[1338, 1500, false]]));
}
