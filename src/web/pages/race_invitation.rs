//! How a room is described to those who are asked to it: its terms in words, its link and its QR code.

use super::text::counted;
use crate::{
    player::Code,
    race::{Dealing, Format, Race, RaceSettings},
    service::Result,
    web::{origin::Origin, qr::Qr},
};

pub struct Invitation {
    pub code: Code,
    pub link: String,
    pub qr: Qr,
    /// The link works only on the server's own computer.
    pub is_local: bool,
    settings: RaceSettings,
}

impl Invitation {
    pub fn to(race: &Race, origin: &Origin) -> Result<Self> {
        let link = format!("{origin}/race/{}", race.code);
        Ok(Self {
            code: race.code.clone(),
            qr: Qr::of(&link)?,
            link,
            is_local: origin.is_local(),
            settings: race.room.settings,
        })
    }

    pub fn is_match(&self) -> bool {
        self.settings.format == Format::Match
    }

    pub fn is_tournament(&self) -> bool {
        self.settings.is_tournament()
    }

    pub fn name(&self) -> &'static str {
        match self.settings.format {
            Format::Casual => "Race",
            Format::Tournament { .. } => "Tournament",
            Format::Match => "Match",
        }
    }

    pub fn eyebrow(&self) -> String {
        let (name, side) = (self.name(), self.settings.size.side());
        match self.settings.format {
            Format::Tournament { rounds } => {
                format!("{name} · {} · {side}×{side}", counted(u64::from(rounds), "round"))
            }
            Format::Casual | Format::Match => format!("{name} · {side}×{side}"),
        }
    }

    pub fn goal(&self) -> String {
        goal(&self.settings)
    }

    pub fn summary(&self) -> String {
        let (goal, side) = (self.goal(), self.settings.size.side());
        let race = match self.settings.dealing {
            Dealing::Shared => format!("{goal} on {side}×{side}, with the same tiles for everyone."),
            Dealing::Sealed => format!("{goal} on {side}×{side}, with secret tiles."),
            Dealing::Midgame => format!("{goal}, from one crowded board."),
        };
        match self.settings.format {
            Format::Tournament { rounds } => format!("A tournament of {}. {race}", counted(u64::from(rounds), "round")),
            Format::Casual | Format::Match => race,
        }
    }

    /// What differs from a plain race.
    pub fn rules(&self) -> Option<String> {
        let tiles = match self.settings.dealing {
            Dealing::Shared => None,
            Dealing::Sealed => Some("The server deals each player’s tiles."),
            Dealing::Midgame => Some("Everyone starts on one crowded board, so careful play wins."),
        };
        let points = self.is_tournament().then_some("Your place in each round earns up to 100 points.");
        let sentences: Vec<_> = [tiles, points].into_iter().flatten().collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// Where the code is entered, as one would type it: `2048.example/race`.
    pub fn typed_address(&self) -> &str {
        let page = self.link.rsplit_once('/').map_or("", |(page, _)| page);
        page.split_once("://").map_or(page, |(_, rest)| rest)
    }
}

pub fn goal(settings: &RaceSettings) -> String {
    match (settings.tile(), settings.duration().num_seconds()) {
        (Some(tile), _) => format!("First to {tile}"),
        (_, 60) => "Top score in 1 minute".to_owned(),
        (_, seconds) if seconds % 60 == 0 => format!("Top score in {} minutes", seconds / 60),
        (_, seconds) => format!("Top score in {seconds} seconds"),
    }
}
