//! An alphabet of strokes, so that a card needs no font and looks the same on every server.
//!
//! Each glyph is the path of a round pen's centre, in a box 100 high with the baseline at the bottom.

use std::fmt::Write;

const PEN: f64 = 19.0;

/// The width and path of a character. Those that no card uses are blank.
#[rustfmt::skip]
fn glyph(character: char) -> (f64, &'static str) {
    match character {
        '0' => (58.0, "M29 0C9 0 0 20 0 50S9 100 29 100 58 80 58 50 49 0 29 0Z"),
        '1' => (30.0, "M0 19 28 0V100"),
        '2' => (56.0, "M2 21C5 8 15 0 28 0 44 0 54 11 54 26 54 49 28 68 2 100H56"),
        '3' => (56.0, "M3 15C8 5 17 0 28 0 42 0 52 9 52 23 52 38 40 47 24 47 44 47 56 57 56 73S44 100 28 100C15 100 5 94 0 83"),
        '4' => (63.0, "M47 100V0L0 73H63"),
        '5' => (56.0, "M50 0H9L4 46C10 40 18 37 28 37 45 37 56 50 56 68 56 88 44 100 27 100 15 100 5 94 1 85"),
        '6' => (57.0, "M50 8C45 3 38 0 31 0 10 0 0 22 0 58 0 86 11 100 29 100 46 100 57 87 57 69S46 39 30 39C15 39 3 49 0 64"),
        '7' => (52.0, "M0 0H54L17 100"),
        '8' => (58.0, "M29 46C14 46 4 37 4 23S14 0 29 0 54 9 54 23 44 46 29 46C11 46 0 57 0 73S11 100 29 100 58 89 58 73 47 46 29 46Z"),
        '9' => (57.0, "M7 92C12 97 19 100 26 100 47 100 57 78 57 42 57 14 46 0 28 0 11 0 0 13 0 31S11 61 27 61C42 61 54 51 57 36"),
        ',' => (4.0, "M5 96-2 116"),
        '·' => (0.0, "M0 50v.1"),
        'A' => (72.0, "M0 100 36 0 72 100M12 70H60"),
        'B' => (58.0, "M0 47H28C44 47 53 38 53 23S44 0 28 0H0V100H31C48 100 58 89 58 73S48 47 28 47"),
        'C' => (72.0, "M72 15C65 5 55 0 43 0 16 0 0 21 0 50S16 100 43 100C55 100 65 95 72 85"),
        'D' => (68.0, "M0 0V100H24C52 100 68 81 68 50S52 0 24 0Z"),
        'E' => (52.0, "M52 0H0V100H52M0 49H45"),
        'F' => (50.0, "M52 0H0V100M0 51H44"),
        'G' => (76.0, "M71 14C64 5 54 0 43 0 16 0 0 21 0 50S15 100 41 100C63 100 76 84 76 55H46"),
        'H' => (64.0, "M0 0V100M64 0V100M0 49H64"),
        'I' => (0.0, "M0 0V100"),
        'J' => (44.0, "M44 0V73C44 91 35 100 21 100 11 100 4 95 0 86"),
        'L' => (48.0, "M0 0V100H50"),
        'M' => (84.0, "M0 100V0L42 74 84 0V100"),
        'N' => (66.0, "M0 100V0L66 100V0"),
        'O' => (82.0, "M41 0C15 0 0 21 0 50S15 100 41 100 82 79 82 50 67 0 41 0Z"),
        'P' => (57.0, "M0 100V0H28C46 0 57 11 57 29S46 58 28 58H0"),
        'R' => (59.0, "M0 100V0H28C46 0 57 11 57 28S46 56 28 56H0M31 56 59 100"),
        'S' => (58.0, "M54 13C49 4 40 0 29 0 13 0 3 10 3 24 3 56 58 40 58 74 58 90 46 100 29 100 16 100 5 95 0 85"),
        'T' => (64.0, "M0 0H64M32 0V100"),
        'U' => (64.0, "M0 0V66C0 88 12 100 32 100S64 88 64 66V0"),
        'V' => (70.0, "M0 0 35 100 70 0"),
        'Y' => (66.0, "M0 0 33 55 66 0M33 55V100"),
        'a' => (62.0, "M62 30V100M62 65C62 44 49 30 31 30S0 44 0 65 13 100 31 100 62 86 62 65"),
        'd' => (62.0, "M62-4V100M62 65C62 44 49 30 31 30S0 44 0 65 13 100 31 100 62 86 62 65"),
        'i' => (0.0, "M0 32V100M0 0v.1"),
        'l' => (0.0, "M0-4V100"),
        'y' => (56.0, "M-2 31 28 98M56 31 22 117C18 126 12 129 4 128"),
        _ => (8.0, ""),
    }
}

/// One line of text.
pub struct Line<'a> {
    text: &'a str,
    /// Of a capital, in pixels.
    height: f64,
    /// Between two glyphs' ink, in the glyphs' units.
    gap: f64,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, height: f64) -> Self {
        Self { text, height, gap: 12.0 }
    }

    /// Small capitals read better apart.
    pub fn spaced(self) -> Self {
        Self { gap: 22.0, ..self }
    }

    /// Smaller if it would be wider than this.
    pub fn within(self, width: f64) -> Self {
        Self { height: self.height * (width / self.width()).min(1.0), ..self }
    }

    fn scale(&self) -> f64 {
        self.height / (100.0 + PEN)
    }

    pub fn width(&self) -> f64 {
        (self.text.chars().map(|character| glyph(character).0 + PEN + self.gap).sum::<f64>() - self.gap) * self.scale()
    }

    pub fn centred(&self, x: f64, y: f64, colour: &str) -> String {
        self.at(x - self.width() / 2.0, y + self.height / 2.0, colour)
    }

    /// As SVG, with the ink starting at `left` and standing on `baseline`.
    pub fn at(&self, left: f64, baseline: f64, colour: &str) -> String {
        let (top, scale) = (baseline - self.height, self.scale());
        let mut svg = format!(
            r#"<g transform="translate({left:.1} {top:.1}) scale({scale:.4})" fill="none" stroke="{colour}"
               stroke-width="{PEN}" stroke-linecap="round" stroke-linejoin="round">"#
        );
        let mut x = PEN / 2.0;
        for (width, path) in self.text.chars().map(glyph) {
            let _ = write!(svg, r#"<path transform="translate({x} {})" d="{path}"/>"#, PEN / 2.0);
            x += width + PEN + self.gap;
        }
        svg + "</g>"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_a_card_has_a_glyph() {
        let months = (1..=12).map(|month| chrono::Month::try_from(month).unwrap().name().to_uppercase());
        let text: String = months.chain(["daily0123456789,·SCOREMOVESATTEMPTBOTFREESTYLE".into()]).collect();
        for character in text.chars() {
            assert!(!glyph(character).1.is_empty(), "{character}");
        }
    }

    #[test]
    fn a_long_line_shrinks_to_fit_and_a_short_one_does_not_grow() {
        assert!((Line::new("3,932,100", 130.0).within(480.0).width() - 480.0).abs() < 0.01);
        assert_eq!(Line::new("4", 130.0).within(480.0).height, 130.0);
    }
}
