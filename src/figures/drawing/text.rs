//! Measures text in the embedded font, and shortens it to fit.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use ttf_parser::Face;

use super::palette::Colour;
use crate::display::{printable, shortened};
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
        let text = printable(text);
        if self.width(&text) <= room {
            return text.into_owned();
        }
        // No character that takes room is narrower than a fifth of an em.
        let limits: Vec<usize> = (1..=(room / self.size * 5.0) as usize).collect();
        let fitting = limits.partition_point(|&limit| self.width(&shortened(&text, limit)) <= room);
        shortened(&text, fitting.max(1)).into_owned()
    }

    /// Like [`Self::fit`] for texts that stand together: those that differ still do afterwards.
    pub fn fit_all<'a>(&self, texts: impl IntoIterator<Item = &'a str>, room: f64) -> Vec<String> {
        let texts = Vec::from_iter(texts);
        let mut fitted: Vec<String> = texts.iter().map(|text| self.fit(text, room)).collect();
        for clash in clashes(&texts, &fitted) {
            let differing = differing_parts(clash.iter().map(|&at| texts[at]).collect());
            for (at, part) in clash.into_iter().zip(differing) {
                let part = self.fit(&part, room * 0.7);
                let head = self.head(texts[at], room - self.width(&part));
                fitted[at] = if part.starts_with('…') { head + &part } else { part };
            }
        }
        for at in clashes(&texts, &fitted).into_iter().flatten() {
            let number = format!(" ({})", at + 1);
            fitted[at] = self.fit(&fitted[at], room - self.width(&number)) + &number;
        }
        fitted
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

    fn head(&self, text: &str, mut room: f64) -> String {
        let fits = |c: &char| {
            room -= self.width(c.encode_utf8(&mut [0; 4]));
            room >= 0.0
        };
        text.chars().take_while(fits).collect()
    }
}

/// The sets of positions whose texts differ but whose fitted forms do not.
fn clashes(texts: &[&str], fitted: &[String]) -> Vec<Vec<usize>> {
    let mut alike: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, text) in fitted.iter().enumerate() {
        alike.entry(text).or_default().push(at);
    }
    let differ = |set: &Vec<usize>| set.iter().map(|&at| texts[at]).collect::<FxHashSet<_>>().len() > 1;
    alike.into_values().filter(differ).collect()
}

/// Each text without what all begin and end with, but for a little context.
fn differing_parts(texts: Vec<&str>) -> Vec<String> {
    const CONTEXT: usize = 6;
    let texts: Vec<Vec<char>> = texts.into_iter().map(|text| text.chars().collect()).collect();
    let (first, shortest) = (&texts[0], texts.iter().map(Vec::len).min().unwrap_or(0));
    let head = (0..shortest).take_while(|&at| texts.iter().all(|text| text[at] == first[at])).count();
    let ends_alike =
        |back: &usize| texts.iter().all(|text| text[text.len() - back] == first[first.len() - back]);
    let tail = (1..=shortest - head).take_while(ends_alike).count();
    let (head, tail) = (head.saturating_sub(CONTEXT), tail.saturating_sub(CONTEXT));
    let dots = |cut: usize| if cut > 0 { "…" } else { "" };
    let part = |text: &Vec<char>| String::from_iter(&text[head..text.len() - tail]);
    texts.iter().map(|text| format!("{}{}{}", dots(head), part(text), dots(tail))).collect()
}

#[cfg(test)]
mod tests {
    use super::super::theme::LABEL;
    use super::*;

    #[test]
    fn shortened_names_fit_and_keep_what_tells_them_apart() {
        let names =
            ["alpha", "omega"].map(|word| format!("{}{word}{}", "prefix_".repeat(10), "_suffix".repeat(10)));
        let fitted = LABEL.fit_all([&*names[0], &names[1]], 150.0);
        assert!(fitted[0].contains("alpha") && fitted[1].contains("omega"), "{fitted:?}");
        assert!(LABEL.widest(&fitted) <= 150.0);
    }

    #[test]
    fn names_stay_distinct_in_hardly_any_room() {
        let names: Vec<String> =
            (0..30).map(|n| format!("{0}{1}{0}{2}{0}", "x".repeat(50), n / 6, n % 6)).collect();
        assert_eq!(FxHashSet::from_iter(LABEL.fit_all(names.iter().map(String::as_str), 40.0)).len(), 30);
    }
}
