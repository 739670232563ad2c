//! The colours, type sizes and line weights of all figures.

use super::palette::{Colour, rgb};
use super::text::Font;
use super::{Layer, Pen};
use crate::model::Verdict;

pub const PAPER: Colour = Colour::Fixed(rgb(0xffffff));
pub const WASH: Colour = Colour::Fixed(rgb(0xf3f5f8));
/// Behind what counts as no change: the threshold, or a case's usual noise.
pub const BAND: Colour = Colour::Fixed(rgb(0xe6eaef));

pub const HEADING: Font = Font { size: 8.5, colour: Colour::Ink, bold: true };
pub const LABEL: Font = Font { size: 8.0, colour: Colour::Ink, bold: false };
pub const NAME: Font = LABEL.strong(Colour::Ink);
pub const NOTE: Font = LABEL.coloured(Colour::Muted);
pub const TICK: Font = Font { size: 7.5, colour: Colour::Muted, bold: false };
/// What is written inside a plot.
pub const VALUE: Font = TICK.coloured(Colour::Ink);
/// The height of a line of text.
pub const LINE: f64 = 11.0;

pub const GRID: Pen = Pen { colour: Colour::Fixed(rgb(0xe1e5ea)), width: 0.5, layer: Layer::Grid };
pub const AXIS: Pen = Pen { colour: Colour::Muted, width: 0.5, layer: Layer::Guide };

/// The colour of a verdict's marks.
pub fn verdict_colour(verdict: Verdict) -> Colour {
    match verdict {
        Verdict::Regressed | Verdict::Failed => Colour::Regressed,
        Verdict::Improved => Colour::Improved,
        Verdict::Suspect => Colour::Suspect,
        _ => Colour::Unchanged,
    }
}

/// The type in which a change with this verdict is written.
pub fn verdict_font(verdict: Verdict) -> Font {
    match verdict_colour(verdict) {
        Colour::Unchanged => NOTE,
        Colour::Suspect => LABEL.strong(Colour::SuspectText),
        colour => LABEL.strong(colour),
    }
}
