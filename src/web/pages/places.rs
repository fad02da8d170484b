//! The site's four places, and the pages in the menu of each.

pub struct Place {
    pub id: &'static str,
    pub name: &'static str,
    /// Each page's address and name, and what it is for.
    pub pages: &'static [(&'static str, &'static str, &'static str)],
    /// The address and name of each page that few players need.
    pub small_print: &'static [(&'static str, &'static str)],
}

impl Place {
    /// `current` is a page's address, or the id of a place for a page that is in no menu.
    pub fn holds(&self, current: &str) -> bool {
        self.id == current
            || self.pages.iter().any(|page| page.0 == current)
            || self.small_print.iter().any(|page| page.0 == current)
    }
}

pub const PLACES: [Place; 4] = [
    Place {
        id: "play",
        name: "Play",
        pages: &[
            ("/", "Free play", "Three sizes, with undo and hints"),
            ("/daily", "The daily", "Same tiles for everyone"),
            ("/sealed", "Play for a record", "No peeking, no undo"),
        ],
        small_print: &[],
    },
    Place {
        id: "compete",
        name: "Compete",
        pages: &[
            ("/race?match", "Quick match", "One rival, right now"),
            ("/race", "Races and tournaments", "Live, with friends or a class"),
            ("/leaderboard", "Leaderboard", "Who is ahead in the daily"),
            ("/records", "Records", "The best games of all time"),
            ("/ratings", "Ratings", "The best in quick matches"),
            ("/leagues", "Leagues", "A leaderboard of your own"),
        ],
        small_print: &[("/fair-play", "Fair play")],
    },
    Place {
        id: "learn",
        name: "Learn",
        pages: &[
            ("/how-to-play", "How to play", "The rules, and how to win"),
            ("/puzzles", "Puzzles", "Five new boards each day"),
            ("/review", "Review", "See where a game was lost"),
            ("/drills", "Drills", "Mend your own mistakes"),
            ("/endgames", "Endgames", "Practise on a crowded board"),
            ("/solver", "Solver", "Watch the computer play"),
        ],
        small_print: &[("/api/docs", "API")],
    },
    Place {
        id: "you",
        name: "You",
        pages: &[
            ("/profile", "Profile", "Your streak and best games"),
            ("/progress", "Progress", "How your play is changing"),
            ("/account", "Account", "Your name and your devices"),
        ],
        small_print: &[("/about", "About"), ("/privacy", "Privacy")],
    },
];
