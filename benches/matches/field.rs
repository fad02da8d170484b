//! Whether ratings find the order of a field of players of mixed skill and equal pace.

use std::{cmp::Ordering, collections::HashMap, rc::Rc};

use chrono::DateTime;
use skillratings::Outcomes;

use crate::{
    Rating,
    honest::{Honest, HonestPlayer},
    players::{Boards, Player, scores, win_rate},
    rating::{Encounter, Meetings},
    solver::random::SplitMix64,
    tastes::Taste,
};

const PLAYERS: usize = 200;
const MATCHES: usize = 30;
const PACE: f64 = 2.0;
/// Each is played by newcomers, on other boards.
const SEASONS: u32 = 5;
/// How many ask for a match at one time. Each is paired with a neighbour by rating, so two are paired by chance.
const QUEUES: [usize; 3] = [2, 10, PLAYERS];

pub fn report(boards: &Boards) {
    let mut random = SplitMix64(boards.series.into());
    let mut field = field(&mut random);
    let all: Vec<_> = field.iter_mut().map(|player| scores(&player.games(boards))).collect();
    let against_all = |own: &Vec<u64>| all.iter().map(|rival| win_rate(own, rival)).sum::<f64>() / PLAYERS as f64;
    let true_rates: Vec<_> = all.iter().map(against_all).collect();
    println!(
        "rank correlation of ratings after {MATCHES} matches with win rates: the mean and least of {SEASONS} seasons"
    );
    println!("in the queue  against the whole field  in those matches  settled");
    let seasons = Vec::from_iter((1..=SEASONS).map(|season| {
        let boards = Boards::new(1000 * season + boards.series, MATCHES as u32);
        Vec::from_iter(field.iter_mut().map(|player| scores(&player.games(&boards))))
    }));
    for queue in QUEUES {
        let (mut with_true, mut with_own, mut settled) = (Vec::new(), Vec::new(), 0);
        for scores in &seasons {
            let (ratings, wins) = season(scores, queue, &mut random);
            let values: Vec<_> = ratings.iter().map(|rating| rating.value).collect();
            with_true.push(rank_correlation(&values, &true_rates));
            with_own.push(rank_correlation(&values, &wins));
            settled += ratings.iter().filter(|rating| !rating.is_provisional()).count();
        }
        let [with_true, with_own] = [with_true, with_own].map(|all| {
            format!("{:.3} {:.3}", all.iter().sum::<f64>() / all.len() as f64, all.iter().copied().fold(1.0, f64::min))
        });
        println!("{queue:12} {with_true:>24} {with_own:>17} {:7}%", 100 * settled / (PLAYERS * SEASONS as usize));
    }
}

/// Each has one of four tastes, looks one or two moves ahead, and makes up to 15% of its moves at random.
fn field(random: &mut SplitMix64) -> Vec<Player> {
    let tastes = [Taste::Greedy, Taste::Smooth, Taste::Steady(2), Taste::Steady(3)];
    let kinds = tastes.map(|taste| [1, 2].map(|depth| Rc::new(HonestPlayer::new(Honest::Search(taste, depth)))));
    let player = |number: usize| {
        Player::honest(
            &number.to_string(),
            kinds[random.below(4)][random.below(2)].clone(),
            random.below(151) as u32,
            PACE,
        )
    };
    (0..PLAYERS).map(player).collect()
}

/// Each player's rating and wins, given their score on each round's board.
fn season(scores: &[Vec<u64>], queue: usize, random: &mut SplitMix64) -> (Vec<Rating>, Vec<f64>) {
    let (mut ratings, mut wins) = (vec![Rating::default(); PLAYERS], vec![0.0; PLAYERS]);
    let (mut order, mut leads) = (Vec::from_iter(0..PLAYERS), HashMap::new());
    for round in 0..MATCHES {
        order.sort_by_cached_key(|_| random.words());
        for waiting in order.chunks_mut(queue) {
            waiting.sort_by(|&a, &b| ratings[a].value.total_cmp(&ratings[b].value));
        }
        let (before, scores) = (ratings.clone(), Vec::from_iter(scores.iter().map(|own| own[round])));
        for (own, rival) in order.chunks(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]) {
            let (outcome, lead) = (outcome(scores[own], scores[rival]), leads.entry((own, rival)).or_default());
            let weight = Meetings { lead: *lead, with_house_bot: false }.weight(outcome);
            ratings[own] = before[own].after(&Encounter::new(DateTime::UNIX_EPOCH, before[rival], outcome, weight));
            *lead += i64::from(outcome == Outcomes::WIN) - i64::from(outcome == Outcomes::LOSS);
            wins[own] += outcome.to_chess_points();
        }
    }
    (ratings, wins)
}

pub fn outcome(own: u64, rival: u64) -> Outcomes {
    match own.cmp(&rival) {
        Ordering::Greater => Outcomes::WIN,
        Ordering::Equal => Outcomes::DRAW,
        Ordering::Less => Outcomes::LOSS,
    }
}

/// Spearman's, in which equal values share the mean of their ranks.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let from_the_middle = |all: &[f64]| {
        let rank = |own: &f64| all.iter().map(|other| f64::from(own.total_cmp(other) as i8)).sum::<f64>();
        Vec::from_iter(all.iter().map(rank))
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (from_the_middle(a), from_the_middle(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
