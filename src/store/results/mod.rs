//! The results of rounds, which outlive their rooms.

mod reading;
mod rows;

use rows::spawn_byte;

use super::{
    Conn, Result, columns,
    sql::{Arg, row, sql, values},
};
use crate::{
    engine::{Position, RULES, Seed},
    game::Tiles,
    ids::{PlayerSerial, RaceSerial},
    race::{Place, Played, Racer, RoundResult, Strength},
};

/// Fails with `Taken` if this round of the room has a result already.
pub(super) async fn add(tx: &mut Conn, race: RaceSerial, result: &RoundResult) -> Result<()> {
    let RoundResult { id, settings, round, started_at, ended_at, rated, drawn, ref places, ref table } = *result;
    let is_shared = !settings.is_sealed();
    let seed = places.iter().find_map(open_seed).filter(|_| is_shared).map(Seed::as_str);
    let insert =
        sql("INSERT INTO results (id, race, round, format, rounds, dealing, seats, size, seconds, tile, rules,
                                           seed, racers, rated, drawn, started_at, ended_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
                      RETURNING serial");
    let insert = insert.bind(id).bind(race).bind(round).bind(settings.format).bind(settings.rounds());
    let insert = insert.bind(settings.dealing).bind(settings.seats as u64).bind(settings.size);
    let insert = insert.bind(settings.seconds()).bind(settings.tile()).bind(RULES).bind(seed);
    let insert = insert.bind(places.len() as u64).bind(rated).bind(drawn);
    let serial = insert.bind(started_at).bind(ended_at).number(tx).await?;

    let rows = places.iter().zip(1..).map(|(place, rank)| place_row(serial, rank, place, is_shared));
    let insert = "INSERT INTO places (result, rank, player, strength, walked_out, points, score, move_count, board,
                                      game, start, moves, spawns, trail) VALUES ...";
    values(insert, rows).run(tx).await?;
    let rows = table.iter().zip(1u32..).map(|(total, line)| {
        let (player, strength) = racer_columns(&total.racer);
        row![serial, line, total.rank, player, strength, total.points]
    });
    values("INSERT INTO totals (result, line, rank, player, strength, points) VALUES ...", rows).run(tx).await
}

fn open_seed(place: &Place) -> Option<&Seed> {
    let Played::InRoom(play) = &place.played else { return None };
    if let Tiles::Open(seed) = play.game.tiles() { Some(seed) } else { None }
}

fn racer_columns(racer: &Racer) -> (Option<PlayerSerial>, Option<Strength>) {
    match racer {
        Racer::Person(player) => (Some(player.serial), None),
        Racer::Opponent(strength) => (None, Some(*strength)),
    }
}

fn place_row(result: i64, rank: u32, place: &Place, is_shared: bool) -> [Arg; 14] {
    let Place { ref racer, ref played, walked_out, points } = *place;
    let (player, strength) = racer_columns(racer);
    let (Position { board, score, move_count, .. }, game, play) = match played {
        Played::InRoom(play) => (play.game.position(), None, Some(play)),
        Played::Sealed { game, position } => (*position, Some(*game), None),
    };
    let on_secret_seed = play.filter(|_| !is_shared).map(|play| &play.game);
    let start = on_secret_seed.map(|game| game.start());
    let spawns = on_secret_seed.map(|game| game.turns().map(|turn| spawn_byte(turn.spawn)).collect::<Vec<_>>());
    let moves = play.map(|play| columns::pack_moves(play.game.moves()));
    let trail = play.map(|play| &play.trail[..]);
    row![
        result, rank, player, strength, walked_out, points, score, move_count, board, game, start, moves, spawns, trail
    ]
}

/// Deletes the results that only this player is left in. Their places in the others go with their own row.
pub(super) async fn delete_solitary_results(tx: &mut Conn, player: PlayerSerial) -> Result<()> {
    let delete = sql("DELETE FROM results
                      WHERE serial IN (SELECT result FROM places WHERE player = $1
                                       UNION SELECT result FROM totals WHERE player = $1)
                      AND NOT EXISTS (SELECT 1 FROM places WHERE result = results.serial AND player <> $1)
                      AND NOT EXISTS (SELECT 1 FROM totals WHERE result = results.serial AND player <> $1)");
    delete.bind(player).run(tx).await.map(drop)
}
