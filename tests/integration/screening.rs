use daily2048::engine::{Action, Direction, Game, Size};
use serde_json::json;

use crate::support::{Site, TODAY};

/// The most room that a few more moves can keep, with the tiles that will really come.
fn room_ahead(game: &mut Game, moves: u32) -> Option<(u64, Direction)> {
    let try_move = |direction| {
        game.apply(Action::Move(direction)).ok()?;
        let empty = game.outcome().board.rows().concat().into_iter().filter(|&tile| tile == 0).count() as u64;
        let later = if moves > 1 { room_ahead(game, moves - 1).map_or(0, |(room, _)| room + 100) } else { 0 };
        game.undo().unwrap();
        Some((empty + 2 * later, direction))
    };
    Direction::ALL.into_iter().filter_map(try_move).max_by_key(|&(room, _)| room)
}

#[tokio::test]
async fn a_run_that_peeks_is_kept_and_ranked_in_freestyle() {
    let mut game = Game::new(&format!("daily:{TODAY}").parse().unwrap(), Size::Four);
    while let Some((_, direction)) = room_ahead(&mut game, 4).filter(|_| game.outcome().move_count < 1500) {
        game.apply(Action::Move(direction)).unwrap();
    }
    let (site, moves) = (Site::start().await, game.moves().to_string());
    let ada = site.player("Ada").await;
    assert_eq!(ada.submit(TODAY, &moves[..200]).await.expect(201)["division"], "people");
    let run = ada.submit(TODAY, &moves).await.expect(201);
    assert_eq!(json!([run["division"], run["reasons"], run["rank"]]), json!(["freestyle", ["foresight"], 1]));
    assert_eq!(site.get("/daily/today/leaderboard").await.expect(200)["entries"][0]["move_count"], 200);
    assert_eq!(site.bot("Robo").await.submit(TODAY, &moves).await.expect(201)["reasons"], json!([]));

    let stored = &ada.get("/me/export").await.expect(200)["runs"][1];
    assert!(stored["screening"].is_u64() && stored["foresight"].as_f64() >= Some(6.0), "{stored}");
    site.database.admin(&["set-division", run["id"].as_str().unwrap(), "people"]).await;
    assert_eq!(ada.submit(TODAY, &moves).await.expect(200)["division"], "people", "a verdict is not made again");
}
