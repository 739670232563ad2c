//! An image's labels as Typst reads them fastest.
//!
//! Typst parses the font anew for each `text` element. With one for each label, a PDF of 100 sweeps takes a
//! tenth more CPU, and one of 100 groups of bars nearly twice as much. So the labels of a style share an element.
//! They are placed by relative moves, which hold only in the embedded font.

use std::fmt::Write;

use indexmap::IndexMap;

use super::image::{Image, Label, TextStyle};
use super::text;

pub fn elements(image: &Image) -> String {
    let mut elements = image.paths.clone();
    let mut by_style: IndexMap<TextStyle, Vec<&Label>> = IndexMap::new();
    for label in &image.labels {
        if has_a_glyph_for_each_character(&label.text) {
            by_style.entry(label.style).or_default().push(label);
        } else {
            elements += &label.element("");
        }
    }
    elements.extend(by_style.into_iter().map(|(style, labels)| shared_element(style, &labels)));
    elements
}

fn has_a_glyph_for_each_character(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_graphic() || " µ×−–…·←→".contains(c);
    let has_ligature = ["ff", "fi", "fl", "ft"].iter().any(|pair| text.contains(pair));
    text.chars().all(is_plain) && !has_ligature && !text.split(' ').any(str::is_empty)
}

/// One text in which each label is moved into place from the end of the one before.
fn shared_element(style: TextStyle, labels: &[&Label]) -> String {
    let space = text::ems(" ", style.bold) * f64::from(style.size);
    let (mut text, mut across, mut down) = (String::new(), String::new(), String::new());
    let mut pen = (0.0, 0);
    for label in labels {
        let (left, baseline) = (label.left, label.at.1);
        // The space after each label keeps them apart in extracted text.
        let unmoved = " 0".repeat(label.text.chars().count());
        let _ = write!(across, " {:.2}{unmoved}", left - pen.0);
        let _ = write!(down, " {}{unmoved}", baseline - pen.1);
        text.extend([&label.text, " "]);
        pen = (left + label.width + space, baseline);
    }
    style.element(&format!("dx=\"{across}\" dy=\"{down}\" style=\"font-kerning:none\""), &text)
}
