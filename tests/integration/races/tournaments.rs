use serde_json::{Value, json};

use super::{assert_refused, count_down, play_sealed, seconds};
use crate::support::{Site, column};

fn table(room: &Value) -> (Value, Value) {
    (column(&room["table"], "/player/name"), column(&room["table"], "/points"))
}

#[tokio::test]
async fn a_host_without_a_seat_runs_two_rounds_across_two_instances() {
    let site = Site::start().await;
    let other = site.another().await;
    let (host, ada, bo) = (site.player("Host").await, site.player("Ada").await, other.player("Bo").await);
    let terms =
        json!({"seconds": 60, "tiles": "sealed", "seats": 30, "rounds": 2, "starts_at": "2026-12-16T13:00:00Z"});
    let code = host.race(terms).await;
    let mut desk = host.try_socket(&code, "?watch", &[]).await.unwrap();
    let (mut first, mut second) = (ada.socket(&code).await, bo.socket(&code).await);
    let lobby = second.next("room").await;
    assert_eq!((&lobby["host"], &lobby["starts_at"]), (&json!(host.id), &json!("2026-12-16T13:00:00Z")));
    first.say("start_now").await;
    assert_refused(&first.next("error").await, "forbidden", "host", 0);

    desk.say("start_now").await;
    count_down(&site, &mut first).await;
    play_sealed(&bo, &second.next("start").await, 12).await;
    let (cy, prankster) = (other.player("Cy").await, site.player("Prankster").await);
    let (mut late, mut removed) = (cy.socket(&code).await, prankster.socket(&code).await);
    assert_eq!(late.next("room").await["seats"][2]["playing"], false);
    desk.send(json!({"type": "remove", "player": prankster.id})).await;
    removed.until("room", |room| room["you"].is_null()).await;
    removed.say("join").await;
    assert_refused(&removed.next("error").await, "forbidden", "removed", 0);

    desk.say("pause").await;
    desk.until("room", |room| room["paused"] == true).await;
    site.advance(seconds(60));
    assert_eq!(table(&late.room("finished").await), (json!(["Bo", "Ada", "Cy"]), json!([100.0, 0.0, 0.0])));
    site.advance(seconds(600));
    assert_eq!(site.get(&format!("/races/{code}")).await.expect(200)["round"], 1);
    desk.say("resume").await;
    let start = count_down(&site, &mut late).await;
    play_sealed(&cy, &start, 60).await;
    play_sealed(&bo, &second.next("start").await, 8).await;
    site.advance(seconds(60));
    let last = desk.until("room", |room| room["round"] == 2 && room["status"] == "finished").await;
    assert_eq!(table(&last), (json!(["Bo", "Cy", "Ada"]), json!([150.0, 100.0, 0.0])));
    assert_eq!((site.database.count("results").await, site.database.count("standings").await), (2, 0));
}

#[tokio::test]
async fn it_starts_at_its_time_and_goes_from_round_to_round_by_itself_also_on_shared_tiles() {
    let site = Site::start().await;
    let (ada, bo) = (site.player("Ada").await, site.player("Bo").await);
    let (starts_at, request_id) = ("2026-12-19T12:00:00Z", uuid::Uuid::new_v4());
    let terms = json!({"seconds": 60, "rounds": 2, "starts_at": starts_at, "request_id": request_id});
    let code = ada.race(terms.clone()).await;
    assert_eq!(ada.race(terms).await, code);
    drop(bo.socket(&code).await);
    let mut room = ada.socket(&code).await;
    site.set_time(starts_at);
    let seed = room.next("start").await["seed"].take();
    site.advance(seconds(60));
    assert_eq!(room.room("finished").await["next_round_at"], "2026-12-19T12:01:18Z");
    site.advance(seconds(18));
    assert_ne!(room.next("start").await["seed"], seed);
}
