//! What a round or a table comes to, in a headline and a podium. Its page, its link's preview and its picture share it.

use crate::{
    race::{Format, KeptResult, Racer, Round},
    web::pages::{race_invitation::goal, text},
};

const NAME: &str = "{name}";

pub struct Outline {
    /// The address of its page.
    pub path: String,
    pub is_table: bool,
    /// What kind of race it was.
    pub kind: String,
    pub goal: String,
    pub date: String,
    /// `{name}` in it stands for the first on the podium.
    headline: String,
    /// Those of the first three who are shown and have something to show.
    pub podium: Vec<Step>,
}

pub struct Step {
    pub rank: u32,
    /// What is written on the step.
    pub label: String,
    pub racer: Racer,
    /// A score, or a tournament's points.
    pub figure: String,
}

impl Outline {
    pub fn of_round(result: &KeptResult) -> Self {
        let round = &result.round;
        let on_podium = result.places.iter().take_while(|place| place.rank <= 3);
        let podium =
            Vec::from_iter(on_podium.filter(|place| place.position.move_count > 0 || round.rated).map(|place| Step {
                rank: if round.drawn { 1 } else { place.rank },
                label: if round.drawn { "Draw".to_owned() } else { text::ordinal(place.rank) },
                racer: place.racer.clone(),
                figure: text::number(place.position.score),
            }));
        let is_whole = result.places.len() == round.racers as usize;
        let headline = match podium.first() {
            None if is_whole => "Nobody made a move".to_owned(),
            _ if round.drawn => "A draw".to_owned(),
            _ if result.winner().is_some() && round.settings.rounds() > 1 => {
                format!("{NAME} wins round {}", round.number)
            }
            _ if result.winner().is_some() => format!("{NAME} wins"),
            Some(first) if first.rank == 1 => format!("{NAME} left while ahead"),
            _ => "The race is over".to_owned(),
        };
        Self::new(round, format!("/results/{}", round.id), headline, podium)
    }

    pub fn of_table(result: &KeptResult) -> Self {
        let round = &result.round;
        let has_points = result.table.iter().any(|total| total.points > 0);
        let on_podium = result.table.iter().take_while(|total| total.rank <= 3 && has_points);
        let podium = Vec::from_iter(on_podium.map(|total| Step {
            rank: total.rank,
            label: text::ordinal(total.rank),
            racer: total.racer.clone(),
            figure: text::points(total.points),
        }));
        let headline = match (podium.first().is_some_and(|first| first.rank == 1), round.is_last()) {
            (true, true) => format!("{NAME} wins the tournament"),
            (true, false) => format!("{NAME} leads after round {}", round.number),
            (false, true) => "The final table".to_owned(),
            (false, false) => format!("The table after round {}", round.number),
        };
        let kind = format!("Tournament of {}", text::counted(u64::from(round.settings.rounds()), "round"));
        Self { is_table: true, kind, ..Self::new(round, format!("/results/{}/table", round.id), headline, podium) }
    }

    fn new(round: &Round, path: String, headline: String, podium: Vec<Step>) -> Self {
        let (goal, date) = (goal(&round.settings), text::moment(round.started_at));
        Self { path, is_table: false, kind: kind(round), goal, date, headline, podium }
    }

    /// The headline as what stands before the name, the name, and what stands after it.
    pub fn headline(&self) -> (&str, Option<String>, &str) {
        match self.headline.split_once(NAME).zip(self.podium.first()) {
            Some(((before, after), first)) => (before, Some(first.racer.named().name), after),
            None => (&self.headline, None, ""),
        }
    }

    pub fn title(&self) -> String {
        let (before, name, after) = self.headline();
        format!("{before}{}{after}", name.unwrap_or_default())
    }

    pub fn summary(&self) -> String {
        let steps =
            self.podium.iter().map(|step| format!("{} {}: {}", step.label, step.racer.named().name, step.figure));
        Vec::from_iter([self.kind.clone(), self.goal.clone()].into_iter().chain(steps)).join(" · ")
    }
}

pub fn kind(round: &Round) -> String {
    match round.settings.format {
        Format::Casual => "Race".to_owned(),
        Format::Match if round.rated => "Rated match".to_owned(),
        Format::Match => "Match, not rated".to_owned(),
        Format::Tournament { rounds: 1 } => "Tournament".to_owned(),
        Format::Tournament { rounds } => format!("Tournament, round {} of {rounds}", round.number),
    }
}

/// The server's own bots have no page.
pub fn link_to(racer: &Racer) -> Option<String> {
    if let Racer::Person(player) = racer { Some(format!("/players/{}", player.id)) } else { None }
}

pub fn badge(racer: &Racer) -> Option<&'static str> {
    match racer {
        Racer::Opponent(_) => Some("House bot"),
        Racer::Person(player) => player.bot.then_some("Bot"),
    }
}
