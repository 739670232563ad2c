//! The colours, type sizes and line weights of all figures.

use plotters::style::RGBColor;

use super::text::Font;
use super::{Layer, Mark, Pen, Shape};
use crate::figures::palette;
use crate::model::Verdict;

pub type Colour = RGBColor;

pub const PAPER: Colour = hex("#ffffff");
pub const INK: Colour = hex(palette::INK);
pub const MUTED: Colour = hex(palette::MUTED);
pub const RULE: Colour = hex(palette::RULE);
pub const WASH: Colour = hex(palette::WASH);
pub const REGRESSED: Colour = hex(palette::REGRESSED);
pub const IMPROVED: Colour = hex(palette::IMPROVED);
pub const SUSPECT: Colour = hex(palette::SUSPECT);
pub const UNCHANGED: Colour = hex(palette::UNCHANGED);
pub const INCONCLUSIVE: Colour = hex(palette::INCONCLUSIVE);
/// Behind what counts as no change: the threshold, or a case's usual noise.
pub const BAND: Colour = hex("#e6eaef");
/// Measurements that belong to no particular run, and those of the first candidate.
pub const ACCENT: Colour = hex("#14585a");

pub const HEADING: Font = Font { size: 8.5, colour: INK, bold: true };
pub const LABEL: Font = Font { size: 8.0, colour: INK, bold: false };
pub const NOTE: Font = Font { size: 8.0, colour: MUTED, bold: false };
pub const TICK: Font = Font { size: 7.5, colour: MUTED, bold: false };
/// The height of a line of text.
pub const LINE: f64 = 11.0;

pub const GRID: Pen = Pen { colour: hex("#e1e5ea"), width: 0.5, layer: Layer::Grid };
pub const AXIS: Pen = Pen { colour: MUTED, width: 0.5, layer: Layer::Guide };

/// The baseline, then the candidates. None is a verdict's colour, and neighbours differ in lightness.
const RUNS: [(Colour, Shape); 7] = [
    (hex("#aeb6c2"), Shape::Circle),
    (ACCENT, Shape::Square),
    (hex("#b06cc0"), Shape::Diamond),
    (hex("#86962a"), Shape::Plus),
    (hex("#7d2350"), Shape::Star),
    (hex("#4fb8b0"), Shape::Hourglass),
    (hex("#6b4a2a"), Shape::Bowtie),
];

/// Whether this many runs can each have a colour and a mark of their own.
pub fn tells_apart(runs: usize) -> bool {
    runs <= RUNS.len()
}

/// The mark of one run among `runs`. Where they are too many, candidates darken in order.
pub fn run_mark(run: usize, runs: usize) -> Mark {
    let (colour, shape) = match run {
        _ if runs == 1 => (ACCENT, Shape::Circle),
        _ if run == 0 || tells_apart(runs) => RUNS[run],
        _ => (blend(hex("#a9ddd3"), ACCENT, run as f64 / (runs - 1) as f64), Shape::Circle),
    };
    // The baseline is heavier, so that it still shows behind a candidate that did not move.
    let radius = if run == 0 && runs > 1 { 2.5 } else { 1.8 };
    Mark { shape, colour, radius, layer: Layer::Mark }
}

/// The colour of a verdict's marks and words.
pub fn verdict_colour(verdict: Verdict) -> Colour {
    match verdict {
        Verdict::Regressed | Verdict::Failed => REGRESSED,
        Verdict::Improved => IMPROVED,
        Verdict::Suspect => SUSPECT,
        _ => UNCHANGED,
    }
}

/// The type in which a change with this verdict is written.
pub fn verdict_font(verdict: Verdict) -> Font {
    match verdict {
        Verdict::Regressed | Verdict::Failed | Verdict::Improved => LABEL.strong(verdict_colour(verdict)),
        // Amber is too pale for small text.
        Verdict::Suspect => LABEL.strong(blend(SUSPECT, INK, 0.35)),
        _ => NOTE,
    }
}

/// The colour that lies `share` of the way from one to another.
pub fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

const fn hex(text: &str) -> Colour {
    match u32::from_str_radix(text.split_at(1).1, 16) {
        Ok(rgb) => RGBColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8),
        Err(_) => panic!("a colour is written #rrggbb"),
    }
}
