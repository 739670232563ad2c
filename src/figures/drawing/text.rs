//! Measures text in the embedded font, and shortens it to fit.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::palette::Colour;
use crate::display::{fitted, fitted_apart, printable};
use crate::figures::typeface;

/// How a text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// In points.
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
}

static REGULAR: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(typeface::REGULAR));
static SEMIBOLD: LazyLock<Metrics> = LazyLock::new(|| Metrics::new(typeface::SEMIBOLD));

struct Metrics {
    face: Face<'static>,
    ascii: [f64; 128],
}

impl Metrics {
    fn new(font: &'static [u8]) -> Self {
        let face = Face::parse(font, 0).expect("the embedded fonts are valid");
        Self { ascii: std::array::from_fn(|code| Self::look_up(&face, code as u8 as char)), face }
    }

    /// A character's advance in ems. One that comes from another font is taken to be square.
    fn look_up(face: &Face, c: char) -> f64 {
        let advance = face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph));
        advance.map_or(1.0, |advance| f64::from(advance) / f64::from(face.units_per_em()))
    }

    fn advance(&self, c: char) -> f64 {
        self.ascii.get(c as usize).copied().unwrap_or_else(|| Self::look_up(&self.face, c))
    }
}

/// The width of printable text in ems. Kerning, which mostly narrows, is left out.
pub fn ems(text: &str, bold: bool) -> f64 {
    let metrics = if bold { &*SEMIBOLD } else { &*REGULAR };
    text.chars().map(|c| metrics.advance(c)).sum()
}

impl Font {
    /// This font, semibold and in another colour.
    pub const fn strong(self, colour: Colour) -> Self {
        Self { colour, bold: true, ..self }
    }

    /// This font in another colour.
    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// The width in points.
    pub fn width(&self, text: &str) -> f64 {
        ems(&printable(text), self.bold) * self.size
    }

    /// The width of the widest text.
    pub fn widest(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// The text, without as much of its middle as it takes to fit.
    pub fn fit(&self, text: &str, room: f64) -> String {
        fitted(&printable(text), room, &|text| self.width(text))
    }

    /// Like [`Self::fit`] for texts that stand together: those that differ still do afterwards.
    pub fn fit_all<'a>(&self, texts: impl IntoIterator<Item = &'a str>, room: f64) -> Vec<String> {
        let texts = Vec::from_iter(texts.into_iter().map(printable));
        fitted_apart(&Vec::from_iter(texts.iter().map(|text| &**text)), room, &|text| self.width(text))
    }

    /// The text, or else as much of it as fits and the rest. It breaks after a separator if one is near.
    pub fn break_once<'a>(&self, text: &'a str, room: f64) -> Vec<&'a str> {
        if self.width(text) <= room {
            return vec![text];
        }
        let places = text.char_indices().map(|(at, _)| at).take_while(|&at| self.width(&text[..at]) <= room);
        let is_good =
            |&at: &usize| text[..at].ends_with([' ', '_', '/', '.', ':']) && self.width(&text[at..]) <= room;
        let at = places.clone().filter(is_good).last().or(places.last()).unwrap_or(0);
        vec![text[..at].trim_end(), &text[at..]]
    }

    /// The text in lines that fit, broken at spaces.
    pub fn wrap(&self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(self.fit(word, room)),
            }
        }
        lines
    }
}
