//! One solver at one depth, and what it makes of a played move.

use crate::{
    engine::Size,
    game::Turn,
    solver::{Budget, Interrupt, Searcher, Solver, SolverError},
};

/// Values are on the solver's scale.
#[derive(Clone, Copy, Debug)]
pub struct Opinion {
    /// Between the two best moves. It is 0 if they tie or the move was forced, and the choice then says nothing.
    pub gap: f32,
    /// Between the best move and the played one.
    pub loss: f32,
    /// Between the best move and the worst.
    pub range: f32,
    pub empty_cells: u8,
}

impl Opinion {
    pub fn is_best(&self) -> bool {
        self.loss == 0.0
    }

    pub fn is_among_best_two(&self) -> bool {
        self.loss <= self.gap
    }
}

/// The gaps of the real choices among `opinions`, smallest first.
pub fn sorted_gaps(opinions: &[Opinion]) -> Vec<f32> {
    let mut gaps: Vec<f32> = opinions.iter().map(|opinion| opinion.gap).filter(|&gap| gap > 0.0).collect();
    gaps.sort_unstable_by(f32::total_cmp);
    gaps
}

pub struct Judge {
    searcher: Searcher,
    pub depth: Option<u8>,
}

impl Judge {
    pub fn new(size: Size, solver: Solver, depth: Option<u8>) -> Result<Self, SolverError> {
        Ok(Self { searcher: Searcher::new(size, Some(solver), depth.map(i64::from))?, depth })
    }

    pub fn solver(&self) -> Solver {
        self.searcher.solver()
    }

    /// The percentage of `turns` on which the played move is the solver's, or `None` if the work was cancelled.
    pub fn agreement(&mut self, turns: &[Turn], interrupt: &dyn Interrupt) -> Option<f32> {
        let agreed = self.opinions(turns, interrupt)?.into_iter().filter(Opinion::is_best).count();
        Some(100.0 * agreed as f32 / turns.len().max(1) as f32)
    }

    /// One for each turn, or `None` if the work was cancelled.
    pub fn opinions(&mut self, turns: &[Turn], interrupt: &dyn Interrupt) -> Option<Vec<Opinion>> {
        turns.iter().map(|turn| self.opinion(turn, interrupt)).collect()
    }

    pub fn opinion(&mut self, Turn { board, played, .. }: &Turn, interrupt: &dyn Interrupt) -> Option<Opinion> {
        if interrupt.should_stop() {
            return None;
        }
        let mut options = self.searcher.solve(board, &mut Budget::unlimited()).options;
        options.sort_unstable_by(|a, b| b.value.total_cmp(&a.value));
        let short_of_best = |index: usize| options.get(index).map_or(0.0, |option| options[0].value - option.value);
        Some(Opinion {
            gap: short_of_best(1),
            loss: options.iter().position(|option| option.direction == *played).map_or(0.0, short_of_best),
            range: short_of_best(options.len().saturating_sub(1)),
            empty_cells: board.exponents().iter().filter(|&&exponent| exponent == 0).count() as u8,
        })
    }
}
