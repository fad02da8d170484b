//! The house bots' ratings, from a match of each against each other on every board.

use chrono::DateTime;
use skillratings::Outcomes;

use crate::{
    Rating, Strength,
    field::outcome,
    players::{Boards, Player, people, scores, win_rate},
    rating::{Encounter, Meetings},
    solver::random::SplitMix64,
};

/// The bot that is given a newcomer's rating.
const ANCHOR: Strength = Strength::Easy;
const CAREERS: usize = 200;
const MATCHES: usize = 60;

pub fn report(boards: &Boards) {
    let bots = Strength::ALL.map(|strength| scores(&Player::house_bot(strength).games(boards)));
    let fitted = fit(&bots);
    println!("bot                moves  measured  shipped  % won against each");
    for ((strength, own), fitted) in Strength::ALL.into_iter().zip(&bots).zip(fitted) {
        let Player { name, moves, .. } = Player::house_bot(strength);
        println!("{name:18} {moves:5} {fitted:9.0} {:8} {}", strength.rating().value, against_each(own, &bots));
    }
    println!(
        "\nalone with the bots: median rating after {MATCHES} matches, median matches to settle, % won against each"
    );
    let mut random = SplitMix64(boards.series.into());
    for mut player in people() {
        let own = scores(&player.games(boards));
        let careers: Vec<_> = (0..CAREERS).map(|_| career(&own, &bots, &mut random)).collect();
        let median = |mut values: Vec<i64>| *values.select_nth_unstable(CAREERS / 2).1;
        let (values, settling) = careers.into_iter().unzip();
        println!("{:32} {:5} {:3} {}", player.name, median(values), median(settling), against_each(&own, &bots));
    }
}

fn against_each(own: &[u64], bots: &[Vec<u64>]) -> String {
    bots.iter().map(|rival| format!("{:4.0}", 100.0 * win_rate(own, rival))).collect()
}

/// The ratings under which these results are likeliest, by Zermelo's iteration for the Bradley–Terry model.
fn fit(bots: &[Vec<u64>]) -> Vec<f64> {
    let wins = Vec::from_iter(bots.iter().map(|own| bots.iter().map(|rival| win_rate(own, rival)).sum::<f64>()));
    let mut odds = vec![1.0; bots.len()];
    for _ in 0..100_000 {
        let next = |(own, wins): (&f64, &f64)| wins / odds.iter().map(|rival| 1.0 / (own + rival)).sum::<f64>();
        odds = odds.iter().zip(&wins).map(next).collect();
    }
    odds.iter().map(|own| Rating::default().value + 400.0 * (own / odds[ANCHOR as usize]).log10()).collect()
}

/// A newcomer's rating after an evening against the nearest bots, and the matches that it took to settle.
fn career(own: &[u64], bots: &[Vec<u64>], random: &mut SplitMix64) -> (i64, i64) {
    let (mut rating, mut leads, mut provisional) = (Rating::default(), [0; Strength::ALL.len()], 0);
    for _ in 0..MATCHES {
        provisional += i64::from(rating.is_provisional());
        let (bot, board) = (Strength::nearest(rating.value), random.below(own.len()));
        let outcome = outcome(own[board], bots[bot as usize][board]);
        let weight = Meetings { lead: leads[bot as usize], with_house_bot: true }.weight(outcome);
        leads[bot as usize] += i64::from(outcome == Outcomes::WIN) - i64::from(outcome == Outcomes::LOSS);
        rating = rating.after(&Encounter::new(DateTime::UNIX_EPOCH, bot.rating(), outcome, weight));
    }
    (rating.value.round() as i64, provisional)
}
