//! One line of text on a card, sized to fit.

use super::png;

pub struct Line {
    pub text: String,
    pub font_size: f64,
}

impl Line {
    /// A number, or the site's own words: as large as `max_font_size` and `max_width` allow.
    pub fn fitted(text: String, max_font_size: f64, max_width: f64) -> Self {
        Self::name(&text, max_font_size, max_width).unwrap_or(Self { text, font_size: max_font_size })
    }

    /// `None` if the font lacks any of its characters. What is left of a name could be someone else's.
    pub fn name(name: &str, max_font_size: f64, max_width: f64) -> Option<Self> {
        Some(Self { font_size: max_font_size.min(max_width / png::width_of(name)?), text: name.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_shrinks_to_fit_and_a_short_one_does_not_grow() {
        assert_eq!(Line::fitted("4".into(), 160.0, 490.0).font_size, 160.0);
        assert_eq!(Line::fitted("3,932,100".into(), 160.0, 490.0).font_size.round(), 107.0);
    }

    #[test]
    fn a_name_is_drawn_whole_or_not_at_all() {
        for name in ["Ada", "José Nuñez", "Nguyễn", "Ελένη", "Мария", "<b>&amp;\"x'"] {
            assert!(Line::name(name, 60.0, 490.0).is_some(), "{name}");
        }
        for name in ["李明", "مريم", "Ada 🎲", "Ada李", "a\u{fffe}"] {
            assert!(Line::name(name, 60.0, 490.0).is_none(), "{name}");
        }
    }
}
