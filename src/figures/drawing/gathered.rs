//! An axis's labels as one SVG text, for the PDF.
//!
//! Typst's SVG reader parses the font anew for each `text` element, and texts are most of a
//! figure's cost. One element whose letters are moved into place costs it once. The moves are relative,
//! so they hold only in the embedded font; browsers get an element for each label.

use std::fmt::Write;

use super::Align;
use super::svg::{Label, ZOOM};
use super::theme::{Colour, TICK};

/// From the middle of a text's digits to its baseline, in ems.
const MIDDLE_TO_BASELINE: f64 = 0.32;

/// Whether a label is in the font of ticks, and each of its characters is sure to be one glyph.
pub fn admits(label: &Label) -> bool {
    let Label { text, font, .. } = label;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " .,%/µ×−".contains(c);
    let has_ligature = ["ff", "fi", "fl", "ft"].iter().any(|pair| text.contains(pair));
    *font == TICK && text.chars().all(is_plain) && !has_ligature && !text.split(' ').any(str::is_empty)
}

/// One element that sets these labels, all of which [`admits`] has passed.
pub fn element(labels: &[Label]) -> String {
    let (mut text, mut across, mut down) = (String::new(), String::new(), String::new());
    let mut pen = (0.0, 0.0);
    for Label { text: label, at: (x, y), align, .. } in labels {
        let width = TICK.width(label);
        let left = match align {
            Align::Left => *x,
            Align::Centre => x - width / 2.0,
            Align::Right => x - width,
        };
        let baseline = y + TICK.size * MIDDLE_TO_BASELINE;
        // The space after each label keeps them apart in extracted text.
        let unmoved = " 0".repeat(label.chars().count());
        let _ = write!(across, " {:.2}{unmoved}", (left - pen.0) * ZOOM);
        let _ = write!(down, " {:.2}{unmoved}", (baseline - pen.1) * ZOOM);
        text.extend([label, " "]);
        pen = (left + width + TICK.width(" "), baseline);
    }
    let Colour { 0: red, 1: green, 2: blue } = TICK.colour;
    format!(
        "<text dx=\"{across}\" dy=\"{down}\" font-size=\"{}\" fill=\"#{red:02X}{green:02X}{blue:02X}\" \
         style=\"font-kerning:none\">{text}</text>\n",
        TICK.size * ZOOM
    )
}
