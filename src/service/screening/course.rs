//! A game's accuracy, and its figures stretch by stretch.

use crate::{
    game::PlayedGame,
    ranking::{Screening, Stretch},
    review::{
        analysis::{Reviewer, Totals},
        following::Judge,
        foresight::Foresight,
    },
    service::{Result, workers::Job},
    solver::Interrupt,
};

const MIN_STRETCH: usize = 100;
const MAX_STRETCHES: usize = 40;
/// Of each stretch. So the accuracy is exactly the review's up to 40,000 moves, and an even sample's beyond.
const MAX_REVIEWED: usize = 1000;
/// Of each stretch, with the solver that the game seems to follow, which may be a slow one.
const MAX_COMPARED: usize = 40;

pub fn with_course(screening: Screening, game: &PlayedGame, interrupt: &dyn Interrupt) -> Result<Screening> {
    let mut foresight = screening.foresight.map(|_| Foresight::new());
    let mut reviewer = Reviewer::new(game.size(), None)?;
    let followed = screening.engine.and_then(|engine| Some((engine.solver?, engine.depth)));
    let mut followed = followed.map(|(solver, depth)| Judge::new(game.size(), solver, depth)).transpose()?;
    let (total, mut turns) = (game.moves().len(), game.turns());
    let (count, mut whole, mut course) = ((total / MIN_STRETCH).clamp(1, MAX_STRETCHES), Totals::default(), Vec::new());
    for range in (0..count).map(|number| number * total / count..(number + 1) * total / count) {
        let all = Vec::from_iter(turns.by_ref().take(range.len()));
        let sample = |most: usize| Vec::from_iter(all.iter().step_by(all.len().div_ceil(most).max(1)).copied());
        let steps = reviewer.steps(&sample(MAX_REVIEWED), interrupt).ok_or_else(Job::cancellation)?;
        let agreement = match &mut followed {
            Some(judge) => judge.agreement(&sample(MAX_COMPARED), interrupt).ok_or_else(Job::cancellation)?,
            None => 100.0 * steps.iter().filter(|step| step.loss == 0.0).count() as f32 / steps.len().max(1) as f32,
        };
        let totals = Totals::of(&steps);
        course.push(Stretch {
            from: range.start as u32,
            moves: range.len() as u32,
            agreement: tenths(agreement.into()),
            accuracy: tenths(totals.accuracy()),
            foresight: foresight.as_mut().map(|foresight| tenths(foresight.follow(all.iter().copied()))),
        });
        whole += totals;
    }
    Ok(Screening { accuracy: Some(whole.accuracy()), course, next_stage: None, ..screening })
}

fn tenths(value: f64) -> f32 {
    ((10.0 * value).round() / 10.0) as f32
}
