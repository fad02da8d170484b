//! Turns a drawing into a picture, and measures text as it will be drawn.

use std::sync::atomic::{AtomicBool, Ordering};

use askama::Template;
use resvg::{tiny_skia::Pixmap, usvg};

use crate::service::{Error, Result};

const SAMPLE_SIZE: f64 = 100.0;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<svg xmlns="http://www.w3.org/2000/svg"><text font-size="{{ SAMPLE_SIZE }}">{{ text }}</text></svg>"#
)]
struct Sample<'a> {
    text: &'a str,
}

pub fn of(svg: &str) -> Result<Vec<u8>> {
    let tree = EmbeddedFont::default().lay_out(svg).map_err(Error::internal)?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).ok_or_else(|| Error::internal("a vast drawing"))?;
    resvg::render(&tree, usvg::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(Error::internal)
}

/// As a multiple of the font's size. `None` if the font cannot draw all of it.
pub fn width_of(text: &str) -> Option<f64> {
    let font = EmbeddedFont::default();
    let tree = font.lay_out(&Sample { text }.render().ok()?).ok()?;
    let width = tree.root().children().first()?.bounding_box()?.width();
    (!font.lacks_a_character.into_inner()).then_some(f64::from(width) / SAMPLE_SIZE)
}

/// Noto Sans Bold for all text, so that a card looks the same on every server.
#[derive(Default)]
struct EmbeddedFont {
    lacks_a_character: AtomicBool,
}

impl EmbeddedFont {
    fn lay_out(&self, svg: &str) -> Result<usvg::Tree, usvg::Error> {
        usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers { font: self, ..Default::default() })
    }
}

impl usvg::FontResolver for EmbeddedFont {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        self.lacks_a_character.store(true, Ordering::Relaxed);
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(notosans::BOLD_TTF, 0))
    }
}
