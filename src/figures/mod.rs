//! From the report to SVG, with plotters.
//!
//! Each kind of figure has a module. They share [`drawing`] for the canvas and the theme, [`axis`] for
//! scales and ticks, and [`changes`] for the marks of verdicts.

mod axis;
mod bars;
mod changes;
mod drawing;
mod group;
mod histogram;
mod lines;
mod multiples;
mod steps;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::model::{Figure, Report, Subject, display};

/// Every figure that the report supports; with `brief`, only those of its decision pages.
pub fn draw(report: &Report, brief: bool) -> Vec<Figure> {
    let comparisons = 0..report.comparisons.len();
    let mut figures: Vec<Figure> =
        comparisons.into_par_iter().filter_map(|at| histogram::draw(report, at)).collect();
    if !brief {
        figures
            .par_extend((0..report.groups.len()).into_par_iter().flat_map_iter(|at| group::draw(report, at)));
    }
    name(report, &mut figures);
    figures
}

/// A figure with its title and a background, to stand alone in a browser or a slide.
pub fn standalone(figure: &Figure) -> String {
    figure.svg.clone()
}

/// Gives each figure a slug from its subject, so that its file keeps its name from night to night.
fn name(report: &Report, figures: &mut [Figure]) {
    let group = |at: usize| match &report.groups[at] {
        group if group.metric == report.metric => group.name.to_string(),
        group => format!("{} {}", display::shortened(&group.name, 60), group.metric),
    };
    let mut taken = FxHashSet::default();
    let mut uses = rustc_hash::FxHashMap::<String, usize>::default();
    for figure in figures {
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

/// A title that admits what its figure leaves out.
fn with_omitted(title: String, omitted: usize) -> String {
    if omitted > 0 { format!("{title}; {} more not shown", display::count(omitted)) } else { title }
}
