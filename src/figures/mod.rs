//! From the report to SVG, with plotters.
//!
//! Each kind of figure has a module. They share [`drawing`] for the canvas and the theme, [`axis`] for
//! scales and ticks, and [`changes`] for the marks of verdicts.

mod axis;
mod bars;
mod changes;
mod drawing;
mod figure;
mod forest;
mod group;
mod histogram;
mod history;
mod lines;
mod multiples;
mod samples;
mod standalone;
mod steps;
pub mod typeface;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::drawing::theme::TICK;
use self::group::GroupView;
use crate::display;
use crate::report::Report;

pub use self::figure::{Detail, Figure, Hotspot, Subject, palette};
pub use self::standalone::standalone;

/// Typesetting a group takes about a megabyte of memory, and nobody leafs through more.
pub const MOST_GROUPS: usize = 1_200;

/// Every figure that the report supports; with `brief`, only those of its decision pages.
pub fn draw(report: &Report, brief: bool) -> Vec<Figure> {
    let comparisons = 0..report.findings.comparisons.len();
    let mut subjects =
        Vec::from_iter(comparisons.clone().map(|comparison| Subject::Histogram { comparison }));
    subjects.extend([Subject::Trend, Subject::Samples]);
    if !brief {
        subjects.extend([Subject::HeatMap, Subject::Tracks, Subject::Noise]);
        subjects.extend(comparisons.map(|comparison| Subject::Forest { comparison }));
        let mut groups = report.findings.worst_groups();
        groups.truncate(MOST_GROUPS);
        groups.sort_unstable();
        subjects.extend(
            groups.into_iter().flat_map(|group| [Subject::Group { group }, Subject::Steps { group }]),
        );
    }
    // Worked out once, before the threads all ask for them.
    let _ = (report.explanation(), report.rollups());
    let mut figures: Vec<Figure> =
        subjects.into_par_iter().flat_map_iter(|subject| figures_of(report, subject)).collect();
    name(report, &mut figures);
    figures
}

/// None where the report lacks the data, and several where one would be too tall.
fn figures_of(report: &Report, subject: Subject) -> Vec<Figure> {
    match (subject, &report.findings.history) {
        (Subject::Histogram { comparison }, _) => Vec::from_iter(histogram::draw(report, comparison)),
        (Subject::Group { group }, _) => GroupView::new(report, group).draw(),
        (Subject::Steps { group }, _) => steps::draw(&GroupView::new(report, group)),
        (Subject::Forest { comparison }, _) => forest::draw(report, comparison),
        (Subject::Samples, _) => Vec::from_iter(samples::draw(report)),
        (Subject::Trend, Some(history)) => Vec::from_iter(history::trend::draw(report, history)),
        (Subject::HeatMap, Some(history)) => Vec::from_iter(history::heat_map::draw(report, history)),
        (Subject::Tracks, Some(history)) => history::tracks::draw(report, history),
        (Subject::Noise, Some(history)) => Vec::from_iter(history::noise::draw(report, history)),
        (Subject::Trend | Subject::HeatMap | Subject::Tracks | Subject::Noise, None) => Vec::new(),
    }
}

/// The names of some runs for narrow columns. Of two runs, their roles say more than stumps of labels.
fn run_labels(report: &Report, runs: &[usize], room: f64) -> Vec<String> {
    let labels: Vec<&str> = runs.iter().map(|&run| &*report.findings.label(run)).collect();
    if report.findings.runs.len() == 2 && TICK.widest(&labels) > room {
        return runs.iter().map(|&run| if run == 0 { "baseline" } else { "candidate" }.into()).collect();
    }
    TICK.fit_all(&labels, room)
}

/// Gives each figure its topic, and a slug from its subject, so that its file keeps its name from night to night.
fn name(report: &Report, figures: &mut [Figure]) {
    let group = |at: usize| match &report.findings.groups[at] {
        group if group.metric == report.findings.metric => group.name.to_string(),
        group => format!("{} {}", display::shortened(&group.name, 60), group.metric),
    };
    let mut taken = FxHashSet::default();
    let mut uses = FxHashMap::<String, usize>::default();
    for figure in figures {
        figure.topic = topic(report, figure.subject);
        let stem = slug(&match figure.subject {
            Subject::Histogram { .. } => "histogram".into(),
            Subject::Group { group: at } => format!("group {}", group(at)),
            Subject::Steps { group: at } => format!("steps {}", group(at)),
            Subject::Forest { .. } => "forest".into(),
            Subject::Samples => "samples".into(),
            Subject::Trend => "trend".into(),
            Subject::HeatMap => "heat map".into(),
            Subject::Tracks => "tracks".into(),
            Subject::Noise => "noise".into(),
        });
        let number = uses.entry(stem.clone()).or_default();
        while figure.slug.is_empty() || !taken.insert(figure.slug.clone()) {
            *number += 1;
            figure.slug = if *number == 1 { stem.clone() } else { format!("{stem}-{number}") };
        }
    }
}

fn topic(report: &Report, subject: Subject) -> Option<String> {
    match subject {
        Subject::Group { group } | Subject::Steps { group } => {
            Some(report.findings.groups[group].title.clone())
        }
        Subject::Histogram { comparison } | Subject::Forest { comparison } => {
            let [baseline, candidate] = report.findings.labels(&report.findings.comparisons[comparison]);
            Some(format!("{candidate} against {baseline}"))
        }
        _ => None,
    }
}

fn slug(name: &str) -> String {
    let name = display::shortened(name, 100).to_ascii_lowercase();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// As few chunks of at most `most` items as there can be, of even size and in whole rows of `row`.
fn even_chunks<T>(items: &[T], most: usize, row: usize) -> std::slice::Chunks<'_, T> {
    let chunks = items.len().div_ceil(most.max(1)).max(1);
    items.chunks(items.len().div_ceil(chunks).max(1).next_multiple_of(row))
}

/// The title of one part of a figure that is split.
fn numbered(title: &str, part: usize, parts: usize) -> String {
    if parts > 1 { format!("{title} (part {} of {parts})", part + 1) } else { title.into() }
}

/// A title that admits how many things its figure leaves out.
fn with_omitted(title: String, omitted: usize, noun: &str) -> String {
    if omitted > 0 { format!("{title}; {} not shown", display::counted(omitted, noun)) } else { title }
}
