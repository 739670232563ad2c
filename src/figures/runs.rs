//! How runs are told apart: a grey baseline if there is one, and a colour and a mark for each of the others.

use plotters::style::{RGBColor, WHITE};

use super::drawing::palette::{blend, rgb};
use super::drawing::theme::{LABEL, TICK};
use super::drawing::{Colour, Entry, Layer, Mark, Shape, Swatch};
use crate::display::counted;
use crate::model::Findings;
use crate::order::Sort;

/// None is a verdict's colour, and neighbours differ in lightness.
const LOOKS: [(RGBColor, Shape); 6] = [
    (rgb(0x14585a), Shape::Square),
    (rgb(0xb06cc0), Shape::Diamond),
    (rgb(0x86962a), Shape::Plus),
    (rgb(0x7d2350), Shape::Star),
    (rgb(0x4fb8b0), Shape::Hourglass),
    (rgb(0x6b4a2a), Shape::Bowtie),
];

/// The mark of a lone run, and of measurements that belong to no particular run.
pub const LONE: Mark =
    Mark { shape: Shape::Circle, colour: Colour::Candidate, radius: 1.8, layer: Layer::Mark };
/// Heavier, so that it still shows behind a candidate that did not move.
const BASELINE: Mark = Mark { colour: Colour::Baseline, radius: 2.5, ..LONE };
/// A ranking's lower entries, where they are many.
const ALSO_RAN: Mark = Mark { radius: 1.4, layer: Layer::Guide, ..BASELINE };

/// Whether the runs are too many for a look each, and darken in order instead.
/// Rivals have no order, so they first use each colour a second time, paler.
pub fn form_gradient(findings: &Findings) -> bool {
    let most = if findings.baseline().is_some() { LOOKS.len() + 1 } else { LOOKS.len() * 2 };
    findings.runs.len() > most && findings.ranking.is_none()
}

/// Of a ranking with more entries than there are looks, the runs that get one, the best first.
fn front_runners(findings: &Findings) -> Option<impl Iterator<Item = usize>> {
    let entries = &findings.ranking.as_ref()?.entries;
    (entries.len() > LOOKS.len() + 2).then(|| entries.iter().take(LOOKS.len()).map(|entry| entry.run))
}

/// Whether a run is one of so many that it gets only a thin line.
pub fn is_in_crowd(findings: &Findings, run: usize) -> bool {
    form_gradient(findings) || front_runners(findings).is_some_and(|mut runs| runs.all(|it| it != run))
}

pub fn mark(findings: &Findings, run: usize) -> Mark {
    let (nth, others) = match findings.baseline() {
        Some(baseline) if baseline == run => return BASELINE,
        Some(baseline) => (run - usize::from(baseline < run), findings.runs.len() - 1),
        None if findings.runs.len() == 1 => return LONE,
        None => match front_runners(findings).map(|mut runs| runs.position(|it| it == run)) {
            Some(None) => return ALSO_RAN,
            place => (place.flatten().unwrap_or(run), findings.runs.len()),
        },
    };
    let (colour, shape) = if form_gradient(findings) {
        (blend(rgb(0xa9ddd3), LOOKS[0].0, (nth + 1) as f64 / others as f64), Shape::Circle)
    } else {
        let (colour, shape) = LOOKS[nth % LOOKS.len()];
        (if nth < LOOKS.len() { colour } else { blend(colour, WHITE, 0.55) }, shape)
    };
    let colour = if colour == LOOKS[0].0 { Colour::Candidate } else { Colour::Fixed(colour) };
    Mark { shape, colour, ..LONE }
}

/// An entry for each run or, where they form a gradient, for the baseline and the gradient's ends.
pub fn legend(findings: &Findings, swatch: impl Fn(Mark) -> Swatch) -> Vec<Entry> {
    if let Some(runs) = front_runners(findings) {
        let entry = |run| Entry::new(swatch(mark(findings, run)), LABEL.fit(findings.label(run), 130.0));
        let others = Entry::new(swatch(ALSO_RAN), counted(findings.runs.len() - LOOKS.len(), "other"));
        return runs.map(entry).chain([others]).collect();
    }
    let mut shown = Vec::from_iter(0..findings.runs.len());
    shown.order_by_key(|&run| findings.baseline() != Some(run));
    let first = usize::from(findings.baseline().is_some());
    if form_gradient(findings) {
        shown.drain(first + 1..shown.len() - 1);
    }
    let mut labels = LABEL.fit_all(shown.iter().map(|&run| findings.label(run)), 130.0);
    if form_gradient(findings) {
        labels[first].push_str(", darkening in order to");
    }
    shown.into_iter().zip(labels).map(|(run, label)| Entry::new(swatch(mark(findings, run)), label)).collect()
}

/// The names of some runs for narrow columns. Of a pair, their roles say more than stumps of labels.
pub fn labels(findings: &Findings, runs: &[usize], room: f64) -> Vec<String> {
    let labels = runs.iter().map(|&run| findings.label(run));
    let role = |&run: &usize| if findings.baseline() == Some(run) { "baseline" } else { "candidate" };
    if findings.comparisons.len() == 1 && TICK.widest(labels.clone()) > room {
        return runs.iter().map(role).map(String::from).collect();
    }
    TICK.fit_all(labels, room)
}
