//! The house bots' scores on a date's tiles: marks for a player to pass, from a first game to an expert's best.

use crate::{
    daily::Date,
    engine::{Deal, Position, Size},
    solver::{Budget, Interrupt, Searcher, Solver, SolverError},
};

struct Bot {
    name: &'static str,
    solver: Solver,
    depth: i64,
    /// At one move in this many it plays at random, which also makes its games differ.
    moves_to_a_lapse: u32,
    /// The middle one counts, so that luck leaves no wide gap between two bots. Longer games are fewer.
    games: u32,
}

/// The weakest first.
const BOTS: [Bot; 6] = [
    Bot { name: "Rookie", solver: Solver::Expectimax, depth: 2, moves_to_a_lapse: 1, games: 7 },
    Bot { name: "Casual", solver: Solver::Expectimax, depth: 2, moves_to_a_lapse: 2, games: 7 },
    Bot { name: "Keen", solver: Solver::Expectimax, depth: 2, moves_to_a_lapse: 6, games: 5 },
    Bot { name: "Skilled", solver: Solver::Expectimax, depth: 2, moves_to_a_lapse: 30, games: 5 },
    Bot { name: "Expert", solver: Solver::Network, depth: 1, moves_to_a_lapse: 70, games: 3 },
    Bot { name: "Master", solver: Solver::Network, depth: 1, moves_to_a_lapse: u32::MAX, games: 1 },
];

/// It holds no move, board or length, since the date may still be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseScore {
    pub name: &'static str,
    pub score: u64,
    pub max_tile: u64,
}

/// The lowest first. They follow from the date alone. `None` if the work was cancelled.
pub fn scores_of(date: Date, interrupt: &dyn Interrupt) -> Result<Option<Vec<HouseScore>>, SolverError> {
    ladder(&BOTS, date, interrupt)
}

fn ladder(bots: &[Bot], date: Date, interrupt: &dyn Interrupt) -> Result<Option<Vec<HouseScore>>, SolverError> {
    let mut scores = Vec::new();
    for bot in bots {
        let mut searcher = Searcher::new(Size::Four, Some(bot.solver), Some(bot.depth))?;
        let games = (0..bot.games).map(|game| bot.play(&mut searcher, date, game, interrupt));
        let Some(mut ends) = games.collect::<Option<Vec<_>>>() else { return Ok(None) };
        ends.sort_by_key(|end| end.score);
        let middle = ends[ends.len() / 2];
        scores.push(HouseScore { name: bot.name, score: middle.score, max_tile: middle.board.max_tile() });
    }
    scores.sort_by_key(|bot| bot.score);
    Ok(Some(scores))
}

impl Bot {
    /// One game to its end. The solver sees the board and nothing else.
    fn play(&self, searcher: &mut Searcher, date: Date, game: u32, interrupt: &dyn Interrupt) -> Option<Position> {
        let lapses = format!("{}:{date}:{game}", self.name).parse().expect("it is short and printable");
        let (mut tiles, mut lapses) = (Deal::new(&date.seed()), Deal::new(&lapses));
        let mut position = Position::opening(Size::Four, &mut tiles);
        while !interrupt.should_stop() {
            let advice = searcher.solve(&position.board, &mut Budget::unlimited());
            let Some(best) = advice.best else { return Some(position) };
            let [lapse, pick] = lapses.words(position.move_count);
            let at_random = advice.options[pick as usize % advice.options.len()].direction;
            let direction = if lapse.is_multiple_of(self.moves_to_a_lapse) { at_random } else { best };
            position.play(direction, &mut tiles).expect("a solver offers only legal moves");
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    fn weakest(date: &str, is_cancelled: bool) -> Option<Vec<HouseScore>> {
        ladder(&BOTS[..3], date.parse().unwrap(), &AtomicBool::new(is_cancelled)).unwrap()
    }

    #[test]
    fn the_scores_follow_from_the_date_and_rise() {
        let scores = weakest("2027-01-13", false).unwrap();
        assert_eq!(Vec::from_iter(scores.iter().map(|bot| bot.name)), ["Rookie", "Casual", "Keen"]);
        assert_eq!(weakest("2027-01-13", false).unwrap(), scores);
        assert_ne!(weakest("2027-01-14", false).unwrap(), scores);
    }

    #[test]
    fn cancelled_work_gives_no_scores() {
        assert_eq!(weakest("2027-01-13", true), None);
    }
}
