//! Fonts for a document's text, and stand-ins for the characters that no font has.
//!
//! Typst draws such a character as a silent box, and refuses it under PDF/A and PDF/UA.

use std::collections::BTreeSet;

use typst::foundations::Bytes;
use typst::text::Font;

use crate::display;
use crate::document::Print;
use crate::figures::typeface;
use crate::model::Warning;

/// The fonts of one document.
pub struct Fonts {
    faces: Vec<Font>,
    missing: BTreeSet<char>,
}

impl Fonts {
    /// The embedded fonts and the user's, and the system's only for what those lack: most reports
    /// are then the same on every machine, and never pay for the search.
    pub fn covering<'a>(
        texts: impl Iterator<Item = &'a str>,
        print: &Print,
        search: super::FontSearch,
    ) -> Self {
        let unusual = texts.filter(|text| !text.is_ascii()).flat_map(str::chars).filter(|c| !c.is_ascii());
        let mut fonts = Self { faces: Vec::new(), missing: unusual.collect() };
        let embedded = [typeface::REGULAR, typeface::SEMIBOLD, typeface::ITALIC, typeface::MONO];
        fonts.add(embedded.map(Bytes::new));
        fonts.add(print.fonts.iter().cloned().map(Bytes::new));
        if !fonts.missing.is_empty() {
            let found = search(&Vec::from_iter(fonts.missing.iter().copied()));
            fonts.add(found.into_iter().map(Bytes::new));
        }
        fonts
    }

    fn add(&mut self, files: impl IntoIterator<Item = Bytes>) {
        for face in files.into_iter().flat_map(Font::iter) {
            // A private-use character means nothing outside its own font, and the standards forbid it.
            self.missing.retain(|&c| is_private(c) || !face.info().coverage.contains(c.into()));
            self.faces.push(face);
        }
    }

    /// Names the characters that no font has, if there are any.
    pub fn warning(&self) -> Option<Warning> {
        self.missing.first()?;
        let list = display::listed(self.missing.iter().map(|&c| code_point(c)), 6);
        let message = format!("No font has {list}; the PDF shows the code in tables and `?` in figures.");
        Some(
            Warning::note("missing-glyph", message)
                .hint("Install a font for that script, or name its folder with --font-dir."),
        )
    }

    /// Text with each missing character as its code, so that names stay distinct.
    pub fn spell_out_missing(&self, text: &str) -> String {
        let mut spelt = String::with_capacity(text.len());
        for c in text.chars() {
            if self.missing.contains(&c) { spelt += &format!("[{}]", code_point(c)) } else { spelt.push(c) }
        }
        spelt
    }

    /// A figure with `?` for each missing character, since its labels have no room to grow.
    pub fn mask_missing(&self, svg: &str) -> String {
        if self.missing.is_empty() { svg.to_owned() } else { svg.replace(|c| self.missing.contains(&c), "?") }
    }

    pub fn into_faces(self) -> Vec<Font> {
        self.faces
    }
}

fn is_private(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..)
}

fn code_point(c: char) -> String {
    format!("U+{:04X}", u32::from(c))
}
