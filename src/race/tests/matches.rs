use super::*;

fn rated(value: f64) -> Rating {
    Rating { value, ..Rating::default() }
}

fn waiting(player: Player, value: f64) -> Table {
    Table::around(Room::for_match(player, rated(value), START, START), START)
}

/// Between 0 and 1.
fn running() -> Table {
    let mut table = waiting(player(0), 1500.0);
    table.room.reserve(player(1), rated(1500.0), START);
    (0..2).for_each(|player| table.join(player).unwrap());
    assert_eq!(table.wait(3000), Status::Running);
    table
}

#[test]
fn the_nearest_rating_is_paired_and_the_window_widens_with_the_wait() {
    let tables = [1200.0, 1350.0, 1900.0].map(|value| waiting(player(value as i64), value));
    let rooms = tables.each_ref().map(|table| &table.room);
    let at = |value, asked, now| {
        let time = |milliseconds| START + TimeDelta::milliseconds(milliseconds);
        pair(&rooms, &player(0), rated(value), time(asked), time(now))
    };
    assert_eq!(
        [at(1300.0, 0, 0), at(2300.0, 0, 1999), at(2300.0, 0, 2000)],
        [Pairing::With(1), Pairing::Soon, Pairing::With(2)]
    );
    assert_eq!([at(3000.0, 0, 0), at(1200.0, 8000, 8000)], [Pairing::Nobody; 2]);
}

#[test]
fn people_and_bots_never_meet() {
    let bot = |serial| Player { bot: true, ..player(serial) };
    let tables = [waiting(player(1), 1500.0), waiting(bot(2), 1500.0)];
    let rooms = tables.each_ref().map(|table| &table.room);
    let pairings = [player(3), bot(4)].map(|player| pair(&rooms, &player, rated(1500.0), START, START));
    assert_eq!(pairings, [Pairing::With(0), Pairing::With(1)]);
}

#[test]
fn the_nearest_house_bot_replaces_a_rival_who_does_not_come() {
    let mut table = waiting(player(0), 1700.0);
    table.join(0).unwrap();
    table.wait(7999);
    table.room.reserve(player(1), rated(1700.0), table.now);
    assert_eq!((table.join(2), table.wait(2999)), (Err(Refusal::Reserved), Status::Lobby));
    assert_eq!([table.wait(1), table.wait(3000)], [Status::Countdown, Status::Running]);
    assert_eq!(table.room.seats[1].racer, Racer::Opponent(Strength::nearest(1700.0)));
    assert_eq!(table.join(1), Err(Refusal::Reserved));
}

#[test]
fn a_rival_who_goes_in_the_countdown_delays_nothing() {
    for event in [Event::Leave, Event::Disconnect] {
        let mut table = waiting(player(0), 1500.0);
        table.room.reserve(player(1), rated(1500.0), START);
        (0..2).for_each(|player| table.join(player).unwrap());
        table.wait(2000);
        table.send(1, event).unwrap();
        assert_eq!((table.wait(1000), table.room.seats[1].is_person()), (Status::Running, false));
    }
}

#[test]
fn a_match_refuses_bots_and_a_rematch_and_closes_when_its_player_cancels() {
    let mut table = waiting(player(0), 1500.0);
    table.join(0).unwrap();
    assert_eq!(table.command(Command::AddOpponent(Strength::Easy)), Err(Refusal::NotHost));
    assert_eq!(table.send(0, Event::Rematch), Err(Refusal::NoRematch));
    table.send(0, Event::Leave).unwrap();
    assert_eq!(table.room.expires_at, table.now);
}

#[test]
fn walking_out_loses_whatever_the_score() {
    let ways: [fn(&mut Table); 2] = [|table| table.send(0, Event::Leave).unwrap(), |table| table.resign(0)];
    for walk_out in ways {
        let mut table = running();
        table.score(0, 5000);
        walk_out(&mut table);
        table.join(0).unwrap();
        table.serve(0);
        assert_eq!((table.serve(0), table.places(), table.result().rated), (Status::Finished, vec!["1", "0"], true));
    }
}

#[test]
fn one_who_is_out_and_leaves_neither_walks_out_nor_cuts_the_rival_short() {
    let mut table = running();
    table.score(0, 100);
    // The room hears of the leaving before it hears of the last move.
    table.send(0, Event::Leave).unwrap();
    assert!(!table.room.is_closing(table.now));
    table.run_out_of_moves(0);
    table.score(1, 100);
    assert_eq!(table.serve(1000), Status::Running);
    table.score(1, 4);
    assert_eq!((table.serve(0), table.places()), (Status::Finished, vec!["1", "0"]));
    assert!(table.result().places.iter().all(|place| !place.walked_out));
}

#[test]
fn a_winner_need_not_play_on_against_a_rival_who_is_out() {
    let mut table = running();
    table.score(1, 8);
    table.run_out_of_moves(0);
    table.send(1, Event::Leave).unwrap();
    assert_eq!((table.serve(0), table.places()), (Status::Finished, vec!["1", "0"]));
}

#[test]
fn equal_scores_draw_and_a_match_in_which_nobody_moved_is_not_rated() {
    let (mut level, mut idle) = (running(), running());
    (0..2).for_each(|player| level.score(player, 8));
    assert_eq!([level.serve(120_000), idle.serve(120_000)], [Status::Finished; 2]);
    assert!(level.result().drawn && level.result().rated && !idle.result().rated);
}

#[test]
fn a_house_bot_makes_all_its_moves_before_the_result() {
    let mut table = waiting(player(0), 1500.0);
    table.join(0).unwrap();
    assert_eq!(table.wait(11_000), Status::Running);
    table.wait(120_000);
    table.stop_games();
    assert_eq!((table.wait(0), table.serve(0)), (Status::Running, Status::Finished));
    assert_eq!((table.places(), table.result().rated), (vec!["bot", "0"], true));
}

#[test]
fn a_long_outage_or_a_crashed_instance_spoils_a_match_and_a_short_one_does_not() {
    let is_rated_after = |mishap: fn(&mut Table)| {
        let mut table = running();
        table.score(0, 8);
        table.wait(15_000);
        mishap(&mut table);
        table.serve(120_000);
        table.result().rated
    };
    assert!(is_rated_after(|table| table.room.note_outage(table.now - TimeDelta::seconds(1))));
    assert!(is_rated_after(|table| table.send(1, Event::Disconnect).unwrap()));
    assert!(!is_rated_after(|table| table.room.note_outage(table.now)));
    assert!(!is_rated_after(|table| table.send(1, Event::Lapse).unwrap()));
}
