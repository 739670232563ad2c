//! From the report to SVG, with plotters.
//!
//! Each kind of figure has a module. They share [`drawing`] for the canvas and the theme, [`axis`] for
//! scales and ticks, [`runs`] for the marks of runs, and [`changes`] for those of verdicts.

mod arrangement;
mod axis;
mod bars;
mod budget_trends;
mod budgets;
mod changes;
mod drawing;
mod figure;
mod forest;
mod group;
mod histogram;
mod history;
mod lines;
mod multiples;
mod other_groups;
mod percentiles;
mod platforms;
mod ranking;
mod runs;
mod samples;
mod standalone;
mod steps;
#[cfg(test)]
mod tests;
pub mod typeface;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::group::GroupView;
use crate::model::{Findings, Group};
use crate::parallel;
use crate::report::Report;
use crate::{display, words};

pub use self::arrangement::{Arrangement, Extent, MOST_GROUPS};
pub use self::drawing::{Palette, image};
pub use self::figure::{Detail, Figure, Subject};
pub use self::ranking::MOST_RANKED;
pub use self::standalone::standalone;

/// By how many points the figure of a group may grow, given what else is on its page.
pub type SpareHeight = fn(&Group) -> f64;

/// The figures that the report supports.
pub fn draw(report: &Report, extent: Extent, palette: &Palette, spare_height: SpareHeight) -> Vec<Figure> {
    let comparisons = 0..report.findings.comparisons.len();
    let mut subjects =
        Vec::from_iter(comparisons.clone().map(|comparison| Subject::Histogram { comparison }));
    subjects.extend([Subject::Trend, Subject::WorstTracks, Subject::Samples]);
    subjects.extend([Subject::Budgets, Subject::BudgetTrends]);
    if extent == Extent::Brief {
        subjects.extend(Arrangement::leading(&report.findings).map(|group| Subject::Group { group }));
    } else {
        subjects.push(Subject::Percentiles);
        subjects.extend([Subject::HeatMap, Subject::Tracks, Subject::Noise]);
        subjects.extend(comparisons.map(|comparison| Subject::Forest { comparison }));
        subjects.extend((extent != Extent::Groups).then_some(Subject::OtherGroups));
        let mut groups = if extent == Extent::Short {
            Arrangement::of(report).full
        } else {
            report.findings.worst_groups()
        };
        groups.truncate(MOST_GROUPS);
        groups.sort_unstable();
        subjects.extend(
            groups.into_iter().flat_map(|group| [Subject::Group { group }, Subject::Steps { group }]),
        );
    }
    subjects.push(Subject::Ranking);
    let side_by_side = report.findings.matrix.iter().flat_map(|matrix| matrix.side_by_side(&report.findings));
    subjects.extend(side_by_side.map(|group| Subject::Platforms { group }));
    // Worked out once, before the threads all ask for them.
    let _ = (report.explanation(), report.rollups());
    let of_subject = |subject| numbered(figures_of(report, subject, palette, spare_height));
    let mut figures: Vec<Figure> = parallel::flat_map(subjects, of_subject);
    name(&report.findings, &mut figures);
    figures
}

/// None where the report lacks the data, and several where one would be too tall.
fn figures_of(
    report: &Report,
    subject: Subject,
    palette: &Palette,
    spare_height: SpareHeight,
) -> Vec<Figure> {
    let (findings, explanation) = (&report.findings, report.explanation());
    let view = |group| GroupView::new(findings, explanation, group, palette);
    match (subject, &findings.history) {
        (Subject::Histogram { comparison }, _) => {
            Vec::from_iter(histogram::draw(findings, comparison, palette))
        }
        (Subject::Group { group }, _) => match view(group) {
            view if view.group.rows.is_empty() => Vec::new(),
            view if lines::suit(&view) => lines::draw(&view, spare_height(view.group)),
            view => bars::draw(&view),
        },
        (Subject::OtherGroups, _) => {
            other_groups::draw(&Vec::from_iter(Arrangement::of(report).small.into_iter().map(view)))
                .into_iter()
                .collect()
        }
        (Subject::Steps { group }, _) => steps::draw(&view(group)),
        (Subject::Forest { comparison }, _) => {
            Vec::from_iter(forest::draw(findings, comparison, &report.rollups()[comparison].slices, palette))
        }
        (Subject::Platforms { group }, _) => Vec::from_iter(
            findings.matrix.iter().map(|matrix| platforms::draw(findings, matrix, group, palette)),
        ),
        (Subject::Ranking, _) => {
            Vec::from_iter(findings.ranking.iter().map(|it| ranking::draw(findings, it, palette)))
        }
        (Subject::Samples, _) => Vec::from_iter(samples::draw(findings, &explanation.sample_plots, palette)),
        (Subject::Budgets, _) => Vec::from_iter(budgets::draw(findings, palette)),
        (Subject::BudgetTrends, _) => Vec::from_iter(budget_trends::draw(findings, palette)),
        (Subject::Percentiles, _) => Vec::from_iter(percentiles::draw(findings, palette)),
        (Subject::Trend, Some(history)) => Vec::from_iter(history::trend::draw(findings, history, palette)),
        (Subject::HeatMap, Some(history)) => {
            Vec::from_iter(history::heat_map::draw(findings, history, palette))
        }
        (Subject::Tracks, Some(history)) => history::tracks::draw(findings, history, palette),
        (Subject::WorstTracks, Some(history)) => {
            Vec::from_iter(history::tracks::worst(findings, history, palette))
        }
        (Subject::Noise, Some(history)) => Vec::from_iter(history::noise::draw(findings, history, palette)),
        (
            Subject::Trend | Subject::HeatMap | Subject::Tracks | Subject::WorstTracks | Subject::Noise,
            None,
        ) => Vec::new(),
    }
}

/// Says in the title of each further part which it is.
fn numbered(mut parts: Vec<Figure>) -> Vec<Figure> {
    let count = parts.len();
    for (at, part) in parts.iter_mut().enumerate().skip(1) {
        part.title += &format!(" (part {} of {count})", at + 1);
        part.continues = true;
    }
    parts
}

/// Gives each figure its topic, and a slug from its subject, so that its file keeps its name from night to night.
fn name(findings: &Findings, figures: &mut [Figure]) {
    let mut taken = FxHashSet::default();
    let mut uses = FxHashMap::<String, usize>::default();
    for figure in figures {
        let mut name = <&str>::from(figure.subject).to_owned();
        match figure.subject {
            Subject::Group { group } | Subject::Steps { group } => {
                let group = &findings.groups[group];
                figure.topic = Some(words::group_title(group, findings));
                name = if group.metric == findings.metric {
                    format!("{name} {}", group.name)
                } else {
                    format!("{name} {} {}", display::shortened(&group.name, 60), group.metric)
                };
            }
            Subject::Platforms { group: at } => {
                let group = &findings.groups[at];
                let bare = findings.matrix.as_ref().map_or("", |matrix| matrix.within_cell(at, &group.name));
                name = format!("{name} {} {}", display::shortened(bare, 60), group.metric);
            }
            Subject::Histogram { comparison } | Subject::Forest { comparison } => {
                let [baseline, candidate] = findings.labels(&findings.comparisons[comparison]);
                figure.topic = Some(format!("{candidate} against {baseline}"));
            }
            _ => {}
        }
        let stem = slug(&name);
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

/// Splits `count` items into as few parts of at most `most` as there can be, of even size and in whole rows of `row`.
fn parts(count: usize, most: usize, row: usize) -> impl Iterator<Item = Range<usize>> {
    let parts = count.div_ceil(most.max(1)).max(1);
    let size = count.div_ceil(parts).max(1).next_multiple_of(row);
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// A title that admits how many things its figure leaves out.
fn with_omitted(title: String, omitted: usize, noun: &str) -> String {
    if omitted > 0 { format!("{title}; {} not shown", display::counted(omitted, noun)) } else { title }
}
