use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{assert_refused, count_down, play_sealed, seconds};
use crate::support::{Client, Database, Player, Process, Site, Socket, column, eventually};

async fn ask(player: &Client) -> String {
    player.post("/matches", json!({})).await.expect(200)["code"].as_str().unwrap().to_owned()
}

/// A match that has started, in which Ada has made a move.
async fn running(site: &Site, other: &Site) -> ([Player; 2], [Socket; 2]) {
    let players = [site.player("Ada").await, other.player("Bo").await];
    let code = ask(&players[0]).await;
    assert_eq!(ask(&players[1]).await, code);
    let (mut ada, bo) = (players[0].socket(&code).await, players[1].socket(&code).await);
    let start = count_down(site, &mut ada).await;
    play_sealed(&players[0], &start, 1).await;
    (players, [ada, bo])
}

/// How many rated matches each player has had.
async fn games_rated(database: &Database) -> Vec<String> {
    database.sql("SELECT CAST(COUNT(*) AS TEXT) FROM ratings GROUP BY player").await
}

fn names(finished: &Value) -> Value {
    column(&finished["standings"], "/player/name")
}

#[tokio::test]
async fn two_on_two_instances_meet_unnamed_and_one_who_walks_out_loses() {
    let site = Site::start().await;
    let other = site.another().await;
    let (players, [mut ada, mut bo]) = running(&site, &other).await;
    let code = ask(&players[0]).await;
    let before =
        Vec::from_iter(ada.log.iter().filter(|room| room["status"] == "lobby" || room["status"] == "countdown"));
    let text = json!(before).to_string();
    assert!(!text.contains("Bo") && !text.contains(&players[1].id) && !text.contains("rating"), "{text}");
    assert_eq!(column(&bo.room("running").await["seats"], "/rating/games"), json!([0, 0]));
    assert!(site.player("Cy").await.socket(&code).await.next("room").await["you"].is_null());
    for refused in [json!({"type": "rematch"}), json!({"type": "add_bot", "strength": "easy"})] {
        ada.send(refused).await;
        assert_refused(&ada.next("error").await, "forbidden", "only", 0);
    }

    ada.say("leave").await;
    ada.until("room", |room| room["seats"][0]["left"] == true).await;
    assert_ne!(ask(&players[0]).await, code);
    let finished = bo.next("finished").await;
    assert_eq!((names(&finished), &finished["rated"]), (json!(["Bo", "Ada"]), &json!(true)));
    let ratings = column(&ada.room("finished").await["seats"], "/rating/value");
    assert!(ratings[0].as_f64() < ratings[1].as_f64() && games_rated(&site.database).await == ["1", "1"]);
}

#[tokio::test]
async fn many_who_ask_at_once_and_twice_get_one_seat_each_and_bots_meet_bots() {
    let site = Site::start().await;
    let other = site.another().await;
    let mut players = vec![site.bot("Bot one").await, site.bot("Bot two").await];
    for number in 0..10 {
        players.push(site.player(&format!("P{number}")).await);
    }
    let twice = async |player: &Player| {
        let elsewhere = player.at(&other);
        tokio::join!(ask(player), ask(&elsewhere))
    };
    let codes = join_all(players.iter().map(twice)).await;
    assert!(codes.iter().all(|(one, other)| one == other) && codes[0] == codes[1]);
    assert_eq!((site.database.count("races").await, site.database.count("seats").await), (6, 12));
}

#[tokio::test]
async fn a_distant_rating_is_paired_after_a_wait_and_keeps_no_two_near_ones_apart() {
    let site = Site::start().await;
    let ([ada, _], [_first, mut second]) = running(&site, &site).await;
    second.say("leave").await;
    second.next("finished").await;
    site.database.sql("UPDATE ratings SET value = 2400").await;
    let [cy, di, ed] = [site.player("Cy").await, site.player("Di").await, site.player("Ed").await];

    let distant = ask(&ada).await;
    let near = tokio::join!(ask(&cy), ask(&di));
    assert!(near.0 == near.1 && near.0 != distant);
    let wait = async {
        eventually("Ed waits", async || site.database.count("races").await == 4).await;
        site.advance(seconds(7));
    };
    assert_eq!((tokio::join!(ask(&ed), wait).0, site.database.count("races").await), (distant, 3));
}

#[tokio::test]
async fn a_house_bot_comes_when_nobody_else_does_and_plays_to_the_end_unwatched() {
    let site = Site::start().await;
    let (ada, absent) = (site.player("Ada").await, site.player("Bo").await);
    let code = ask(&ada).await;
    assert_eq!(ask(&absent).await, code);
    let mut room = ada.socket(&code).await;
    site.advance(seconds(8));
    count_down(&site, &mut room).await;
    let bot = room.room("running").await["seats"][1].take();
    assert!(bot["bot"] == true && bot["strength"].is_string() && bot["rating"]["value"].is_number());
    assert_ne!(ask(&absent).await, code);

    drop(room);
    site.advance(seconds(120));
    eventually("the match is rated", async || games_rated(&site.database).await == ["1"]).await;
    assert_eq!(site.get(&format!("/races/{code}")).await.expect(200)["standings"][0]["bot"], true);
}

#[tokio::test]
async fn a_cancelled_search_leaves_nothing_to_be_paired_with() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let code = ask(&ada).await;
    let mut room = ada.socket(&code).await;
    room.say("leave").await;
    assert_eq!(room.closed().await, Some(1000));
    assert_ne!(ask(&bo).await, code);
}

#[tokio::test]
async fn a_match_through_which_no_server_ran_is_not_rated() {
    let site = Site::start().await;
    let (players, sockets) = running(&site, &site).await;
    let code = ask(&players[0]).await;
    drop(sockets);
    let site = site.restart_after(seconds(130)).await;
    let finished = players[1].at(&site).socket(&code).await.next("finished").await;
    assert_eq!((&finished["rated"], games_rated(&site.database).await), (&json!(false), vec![]));
}

#[tokio::test]
async fn each_match_is_rated_once_when_instances_are_killed_as_it_ends() {
    let database = Database::new();
    let (mut doomed, mut other) = (Process::start(&database).await, Process::start(&database).await);
    let mut seats = Vec::new();
    for number in 0..12 {
        let player = if number % 2 == 0 { &doomed } else { &other }.player(&format!("P{number}")).await;
        let code = ask(&player).await;
        seats.push((player.socket(&code).await, player));
    }
    let mut resignations = Vec::new();
    for (socket, player) in seats.iter_mut().step_by(2) {
        resignations
            .push((player.clone(), format!("/games/{}/resign", socket.next("start").await["game"].as_str().unwrap())));
    }
    // The kills fall among the endings: some matches are rated, some are closing, and some have not heard.
    for (index, (player, path)) in resignations.iter().enumerate() {
        player.at(if index < 3 { &doomed } else { &other }).post(path, json!({})).await.expect(200);
        if index == 2 {
            doomed.child.kill().await.unwrap();
        }
    }
    other.child.kill().await.unwrap();

    let next = [Process::start(&database).await, Process::start(&database).await];
    for ((socket, player), instance) in seats.iter().zip(next.iter().cycle()) {
        player.at(instance).socket(socket.log[0]["code"].as_str().unwrap()).await.next("finished").await;
    }
    assert_eq!((database.count("results").await, games_rated(&database).await), (6, vec!["1".to_owned(); 12]));
}
