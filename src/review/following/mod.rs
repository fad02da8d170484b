//! Screening for moves that follow one of our solvers.
//!
//! Each solver at each depth is a judge. Good players agree with it when one move is clearly best, but of two nearly
//! equal moves only its follower keeps picking the one that it happens to prefer. That alone can be overwhelming. Moves
//! that hardly ever lose anything are evidence too, but a player may just be that good, so they only raise a doubt.
//!
//! Nothing here depends on the scale of a solver's values: a gap is measured against the other gaps nearby.

mod judge;
mod probe;
mod tally;
#[cfg(test)]
mod tests;

pub use self::judge::Judge;
use self::{judge::Opinion, probe::Probe, tally::Tally};
use crate::{
    engine::Size,
    game::{PlayedGame, Turn},
    solver::{Interrupt, Solver, SolverError},
};

/// The evidence from which a moderator is asked to look, and from which a game is moved.
pub const DOUBTFUL: f64 = 5.0;
pub const OVERWHELMING: f64 = 12.0;
/// A game is judged in equal parts of at least this many moves.
const PART: usize = 200;

/// Which judges take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Those that cost so little that a player can wait for them.
    Quick,
    Full,
}

/// The strongest evidence that any judge found over any run of moves, as the base-10 logarithm of how much likelier
/// those moves are from a follower than from the closest independent player that we allow for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Following {
    /// From picking the judge's move. The screening stops once it is [`OVERWHELMING`].
    pub picks: f64,
    /// From losing next to nothing.
    pub losses: f64,
    pub solver: Solver,
    /// `None` for a solver that adapts its depth.
    pub depth: Option<u8>,
}

impl Following {
    pub fn strength(&self) -> f64 {
        self.picks.max(self.losses)
    }

    pub fn is_overwhelming(&self) -> bool {
        self.picks >= OVERWHELMING
    }

    pub fn is_doubtful(&self) -> bool {
        self.strength() >= DOUBTFUL
    }
}

/// Each solver's depths: those that judge every move, the last of which guides the probes, and those that judge a part
/// only if it passes a probe.
fn depths(solver: Solver, effort: Effort) -> (&'static [Option<u8>], &'static [Option<u8>]) {
    match (effort, solver) {
        (Effort::Quick, _) => (&[Some(1)], &[]),
        (Effort::Full, Solver::Network) => (&[Some(1)], &[Some(2), Some(3), None]),
        (Effort::Full, Solver::Expectimax) => (&[Some(1), Some(2)], &[Some(3), None]),
        (Effort::Full, Solver::Snake) => (&[Some(1)], &[Some(2), Some(3), Some(4)]),
    }
}

/// The parts of a longer game are sampled. Every 4×4 game short of a 131072 tile is judged whole.
fn max_parts(size: Size) -> usize {
    if size == Size::Four { 300 } else { 50 }
}

/// The judges of every solver that plays a size, for one game.
pub struct Jury {
    size: Size,
    panels: Vec<Panel>,
}

impl Jury {
    /// It fails if the network is refused its memory: a game must not pass because a judge was missing.
    pub fn new(size: Size, effort: Effort) -> Result<Self, SolverError> {
        let solvers = Solver::ALL.into_iter().filter(|solver| solver.plays(size));
        Ok(Self { size, panels: solvers.map(|solver| Panel::new(size, solver, effort)).collect::<Result<_, _>>()? })
    }

    /// `None` if the work was cancelled.
    pub fn screen(self, game: &PlayedGame, interrupt: &dyn Interrupt) -> Option<Following> {
        self.screen_turns(game.moves().len(), game.turns(), interrupt)
    }

    /// As [`Self::screen`], for `total` turns that need not follow from one another.
    pub fn screen_turns(
        mut self,
        total: usize,
        mut turns: impl Iterator<Item = Turn>,
        interrupt: &dyn Interrupt,
    ) -> Option<Following> {
        let parts = (total / PART).max(1);
        for number in 0..parts {
            let part: Vec<Turn> = turns.by_ref().take((number + 1) * total / parts - number * total / parts).collect();
            if !number.is_multiple_of(parts.div_ceil(max_parts(self.size))) {
                continue;
            }
            // Even a probe is dear for a solver that adapts its depth.
            let probes_all = number < 2 || number.is_multiple_of(3) || number + 1 == parts;
            for panel in &mut self.panels {
                panel.examine(&part, probes_all, interrupt)?;
            }
            if self.findings().any(|found| found.is_overwhelming()) {
                break;
            }
        }
        let order = |found: &Following| (found.is_overwhelming(), found.strength());
        self.findings().reduce(|most, next| if order(&next) > order(&most) { next } else { most })
    }

    fn findings(&self) -> impl Iterator<Item = Following> {
        self.panels.iter().flat_map(Panel::findings)
    }
}

/// The judges of one solver.
struct Panel {
    cheap: Vec<(Judge, Tally)>,
    dear: Vec<(Judge, Tally)>,
}

impl Panel {
    fn new(size: Size, solver: Solver, effort: Effort) -> Result<Self, SolverError> {
        let judges = |depths: &[Option<u8>]| -> Result<_, SolverError> {
            depths.iter().map(|&depth| Ok((Judge::new(size, solver, depth)?, Tally::new(solver)))).collect()
        };
        let (cheap, dear) = depths(solver, effort);
        Ok(Self { cheap: judges(cheap)?, dear: judges(dear)? })
    }

    fn examine(&mut self, part: &[Turn], probes_all: bool, interrupt: &dyn Interrupt) -> Option<()> {
        let mut guide: Vec<Opinion> = Vec::new();
        for (judge, tally) in &mut self.cheap {
            guide = judge.opinions(part, interrupt)?;
            tally.add(&guide);
        }
        let (mut probe, mut second_guide) = (Probe::new(part, &guide), None);
        for (judge, tally) in &mut self.dear {
            let is_probed = probes_all || judge.depth.is_some();
            if tally.is_rising() || (is_probed && probe.passes(judge, second_guide.as_deref_mut(), interrupt)?) {
                tally.add(&judge.opinions(part, interrupt)?);
            } else {
                tally.restart();
            }
            second_guide.get_or_insert(judge);
        }
        Some(())
    }

    fn findings(&self) -> impl Iterator<Item = Following> {
        self.cheap.iter().chain(&self.dear).map(|(judge, tally)| {
            let (picks, losses) = tally.peaks();
            Following { picks, losses, solver: judge.solver(), depth: judge.depth }
        })
    }
}
