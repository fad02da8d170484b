use super::*;

/// Set to start in a minute, with the players from 1 up seated. Its host, 0, has no seat.
fn tournament(players: i64, rounds: u64) -> Table {
    let mut table = Table::with(sealed(200).with_rounds(rounds, true).unwrap(), Some(60_000));
    (1..=players).for_each(|player| table.join(player).unwrap());
    table
}

/// Plays the running round out, with the first of these players scoring most.
fn finish(table: &mut Table, order: &[i64]) {
    order.iter().zip(0..).for_each(|(&player, behind)| table.score(player, 1000 - 4 * behind));
    assert_eq!(table.serve(60_000), Status::Finished);
}

fn points(table: &Table) -> Vec<(i64, u32)> {
    table.room.table().into_iter().map(|seat| (seat.player().name.parse().unwrap(), seat.hundredths())).collect()
}

#[test]
fn it_starts_at_its_time_whoever_is_ready_or_away() {
    let mut table = tournament(3, 1);
    (1..3).for_each(|player| table.send(player, Event::Ready).unwrap());
    table.send(3, Event::Disconnect).unwrap();
    assert_eq!(
        [table.wait(56_999), table.wait(1), table.wait(3000)],
        [Status::Lobby, Status::Countdown, Status::Running]
    );
    assert_eq!(table.effects.games.len(), 3);
}

#[test]
fn it_waits_past_its_time_for_a_second_racer() {
    let mut table = tournament(1, 1);
    assert_eq!((table.command(Command::StartNow), table.wait(3_600_000)), (Err(Refusal::TooFew), Status::Lobby));
    table.join(2).unwrap();
    assert_eq!([table.wait(2999), table.wait(1)], [Status::Countdown, Status::Running]);
}

#[test]
fn a_start_that_the_server_missed_costs_no_playing_time() {
    let mut table = tournament(2, 1);
    assert_eq!((table.wait(600_000), table.room.starts_at()), (Status::Running, Some(table.now)));
}

#[test]
fn a_place_earns_its_share_of_the_rivals_below_and_a_latecomer_plays_the_next_round() {
    let mut table = tournament(3, 2);
    table.wait(60_000);
    table.join(4).unwrap();
    finish(&mut table, &[2, 3, 1]);
    assert_eq!(points(&table), [(2, 10_000), (3, 5000), (1, 0), (4, 0)]);
    assert_eq!(
        [table.wait(14_999), table.wait(1), table.wait(3000)],
        [Status::Finished, Status::Countdown, Status::Running]
    );
    assert_eq!((table.room.round, table.join(5)), (2, Err(Refusal::LastRound)));
    finish(&mut table, &[4, 3, 1, 2]);
    // 2 and 4 are level, and 2 has scored in both rounds.
    assert_eq!(points(&table), [(3, 11_667), (2, 10_000), (4, 10_000), (1, 3333)]);
    assert_eq!((table.wait(3_600_000), table.send(1, Event::Rematch)), (Status::Finished, Err(Refusal::NoRematch)));
}

#[test]
fn nobody_earns_points_by_arriving_before_others_who_never_moved() {
    let mut table = tournament(3, 1);
    table.wait(60_000);
    finish(&mut table, &[3]);
    assert_eq!(points(&table), [(3, 10_000), (1, 0), (2, 0)]);
}

#[test]
fn the_host_needs_no_seat_to_start_pause_and_resume() {
    let mut table = tournament(2, 3);
    assert_eq!(table.send(1, Event::Host(Command::StartNow)), Err(Refusal::NotHost));
    table.command(Command::StartNow).unwrap();
    assert_eq!(table.wait(3000), Status::Running);
    table.command(Command::Pause).unwrap();
    finish(&mut table, &[1, 2]);
    assert_eq!((table.wait(3_600_000), table.room.next_round_at()), (Status::Finished, None));
    table.command(Command::Resume).unwrap();
    assert_eq!([table.wait(2999), table.wait(1)], [Status::Countdown, Status::Running]);
    finish(&mut table, &[1, 2]);
    table.command(Command::StartNow).unwrap();
    assert_eq!((table.wait(3000), table.room.round), (Status::Running, 3));
    assert_eq!(table.command(Command::Pause), Err(Refusal::Finished));
}

#[test]
fn a_pause_does_not_outlast_its_host() {
    let mut table = tournament(2, 1);
    table.command(Command::Pause).unwrap();
    assert_eq!(table.wait(120_000), Status::Lobby);
    (table.room.maker, table.room.organiser) = (None, None);
    assert_eq!([table.wait(0), table.wait(3000)], [Status::Countdown, Status::Running]);
}

#[test]
fn one_who_is_removed_stays_out_and_one_who_leaves_can_come_back() {
    let mut table = tournament(3, 3);
    table.wait(60_000);
    table.command(Command::Remove(player_id(3))).unwrap();
    assert_eq!(table.join(3), Err(Refusal::Removed));
    finish(&mut table, &[1, 2]);
    table.send(1, Event::Leave).unwrap();
    table.wait(18_000);
    finish(&mut table, &[2]);
    assert_eq!((table.places(), points(&table)), (vec!["2"], vec![(1, 10_000), (2, 0)]));
    table.join(1).unwrap();
    table.wait(18_000);
    assert_eq!(table.room.standings().len(), 2);
}

/// At the start of its one round of ten minutes, with the players 1 to 3 and these bots.
fn long_round(bots: &[Strength]) -> Table {
    let ten_minutes = RaceSettings::new(Size::Four, Some(600), None).unwrap().with_seats(Dealing::Sealed, None);
    let mut table = Table::with(ten_minutes.unwrap().with_rounds(1, true).unwrap(), Some(60_000));
    (1..=3).for_each(|player| table.join(player).unwrap());
    bots.iter().for_each(|&bot| table.command(Command::AddOpponent(bot)).unwrap());
    assert_eq!(table.wait(60_000), Status::Running);
    table
}

#[test]
fn one_who_leaves_ends_no_round_for_those_who_are_cut_off() {
    let mut table = long_round(&[]);
    table.score(2, 4);
    table.send(1, Event::Leave).unwrap();
    (2..=3).for_each(|player| table.send(player, Event::Disconnect).unwrap());
    assert_eq!([table.serve(599_999), table.serve(1)], [Status::Running, Status::Finished]);
}

#[test]
fn once_no_person_can_move_a_bot_plays_only_until_it_is_past_them_all() {
    let mut table = long_round(&[Strength::Easy]);
    table.score(2, 100);
    table.send(1, Event::Leave).unwrap();
    (2..=3).for_each(|player| table.run_out_of_moves(player));
    while table.serve(100) == Status::Running {
        assert!(table.room.seats[3].score() <= 100);
    }
    assert_eq!(table.places()[..2], ["bot", "2"]);
    assert!(!table.room.seats[3].is_done());
}

#[test]
fn a_bot_holds_no_round_that_everyone_has_left() {
    let mut table = long_round(&[Strength::Easy]);
    table.score(2, 100);
    (1..=3).for_each(|player| table.send(player, Event::Leave).unwrap());
    assert_eq!(table.serve(0), Status::Finished);
}

#[test]
fn a_lobby_lasts_until_a_distant_start() {
    let month = 30 * 86_400_000;
    let table = Table::with(sealed(8).with_rounds(1, true).unwrap(), Some(month));
    assert!(table.room.expires_at > START + TimeDelta::milliseconds(month));
}
