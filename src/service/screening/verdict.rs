//! From the judges' evidence and a game's pace to a finding.

use crate::{
    game::PlayedGame,
    ranking::{EngineEvidence, Finding, Reason, Screening, Stage},
    review::{
        following::{Effort, Following, Jury},
        foresight::{self, Foresight},
    },
    sealed::{DealtMove, pace},
    service::{Result, workers::Job},
    solver::Interrupt,
};

/// Fewer cannot give overwhelming evidence.
const MIN_MOVES_FOR_QUICK_JUDGES: usize = 300;

/// What a person's run is screened with while they wait, and the reasons that it gives to rank the run apart.
pub fn before_the_answer(game: &PlayedGame, interrupt: &dyn Interrupt) -> Result<(Screening, Vec<Reason>)> {
    let foresight = Foresight::new().follow(game.turns().take_while(|_| !interrupt.should_stop()));
    let following = match game.moves().len() {
        ..MIN_MOVES_FOR_QUICK_JUDGES => None,
        _ => Some(judged(game, Effort::Quick, interrupt)?),
    };
    let engine = following.filter(Following::is_overwhelming).map(|following| evidence(following, game, None));
    let reasons = [(foresight >= foresight::THRESHOLD).then_some(Reason::Foresight), engine.map(|_| Reason::Engine)];
    Ok((Screening::begin(Some(foresight), engine), reasons.into_iter().flatten().collect()))
}

/// `dealt` has the times of a sealed game.
pub fn in_full(
    screening: Screening,
    game: &PlayedGame,
    dealt: Option<&[DealtMove]>,
    interrupt: &dyn Interrupt,
) -> Result<Screening> {
    let pace = dealt.and_then(|dealt| pace::fastest(&pace::marks(dealt)));
    let engine = evidence(judged(game, Effort::Full, interrupt)?, game, pace);
    // What the player has been told stands.
    let finding = engine.finding.max(screening.finding().unwrap_or(Finding::Clear));
    let engine = Some(EngineEvidence { finding, ..engine });
    Ok(Screening { method: Screening::METHOD, engine, next_stage: Some(Stage::Accuracy), ..screening })
}

fn judged(game: &PlayedGame, effort: Effort, interrupt: &dyn Interrupt) -> Result<Following> {
    Jury::new(game.size(), effort)?.screen(game, interrupt).ok_or_else(Job::cancellation)
}

fn evidence(following: Following, game: &PlayedGame, pace: Option<f64>) -> EngineEvidence {
    let of_moves = match (following.is_overwhelming(), following.is_doubtful()) {
        (true, _) => Finding::Overwhelming,
        (false, true) => Finding::Doubtful,
        (false, false) => Finding::Clear,
    };
    let followed = following.is_doubtful().then_some(following);
    EngineEvidence {
        finding: of_moves.max(pace::finding(game.size(), pace)),
        strength: Some(following.strength()),
        solver: followed.map(|followed| followed.solver),
        depth: followed.and_then(|followed| followed.depth),
        pace,
    }
}
