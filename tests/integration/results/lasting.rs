//! A result outlives its race, its room and its database.

use super::*;
use crate::support::{Database, run};

#[tokio::test]
async fn someone_who_was_offline_at_the_end_finds_the_result_after_a_rematch() {
    let site = Site::start().await;
    let racers = players(&site, ["Ada", "Bo"]).await;
    let mut room = Room::open(&site, shared(), &racers).await;
    let start = room.start().await.remove(0);
    let (bo, mut socket) = room.seats.pop().unwrap();
    socket.moves(0, &race_moves(&start, "", 40)).await;
    drop(socket);
    site.advance(seconds(20));
    let first = result_of(room.host()).await;
    site.advance(seconds(1));
    room.host().say("rematch").await;
    room.host().until("room", |room| room["round"] == 2).await;
    assert!(bo.page(&format!("/players/{}", bo.id)).await.text.contains(&format!("href=\"{first}\"")));

    room.seat(&bo).await;
    let second = room.round(&[100, 4]).await;
    assert_eq!(listed(&bo, &bo, "").await, [&*second, &first]);
    assert_eq!([standings(&bo, &first).await, standings(&bo, &second).await], [["1 Bo", "2 Ada"], ["1 Ada", "2 Bo"]]);
}

#[tokio::test]
async fn the_database_refuses_a_second_result_for_a_round() {
    let site = Site::start().await;
    race(&site, shared(), &players(&site, ["Ada", "Bo"]).await, &[]).await;
    let columns =
        "race, round, format, rounds, dealing, seats, size, rules, racers, rated, drawn, started_at, ended_at";
    let again = format!(
        "INSERT INTO results (id, {columns}) SELECT (SELECT id FROM players LIMIT 1), {columns} FROM results WHERE true
         ON CONFLICT (race, round) DO NOTHING"
    );
    site.database.sql(&again).await;
    assert_eq!(site.database.count("results").await, 1);
}

#[tokio::test]
async fn results_outlive_their_room_and_a_copy_gives_no_new_room_its_number() {
    let site = Site::start().await;
    let racers = players(&site, ["Ada", "Bo"]).await;
    let path = race(&site, sealed(), &racers, &[100, 4]).await;
    let (result, database) = (site.get(&path).await.expect(200), site.database.clone());
    site.stop().await;
    database.sql("DELETE FROM races").await;

    let target = Database::new();
    run(&["copy", "--from", &database.url, "--to", &target.url], "").await.json();
    let copy = Site::on(target, &["--no-rate-limit"]).await;
    assert_eq!(copy.get(&path).await.expect(200), result);
    let racers = racers.map(|player| player.at(&copy));
    let next = race(&copy, shared(), &racers, &[4, 100]).await;
    assert_eq!(listed(&copy, &racers[0], "").await, [next, path]);
}
