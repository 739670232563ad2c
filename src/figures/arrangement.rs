//! Which groups the PDF draws in full, and which as small multiples.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::model::{Findings, Verdict};
use crate::order::Sort;
use crate::report::Report;
use crate::words::Benchmarks;

/// Nobody leafs through more groups.
pub const MOST_GROUPS: usize = 1_200;
/// With their tables, these fill some 50 pages.
const MOST_IN_FULL: usize = 100;
/// An improvement decides no release, so it earns a figure only within the first dozen pages of them.
const MOST_BEFORE_IMPROVED: usize = 24;
/// Fewer groups than fill a row of small multiples save hardly a page.
const FEWEST_SMALL: usize = 3;
/// A matrix of more groups leaves most of them to its figures of the platforms side by side.
const FEW_OF_A_MATRIX: usize = 8;

/// Which figures are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Those of the decision pages.
    Brief,
    /// All, with the groups as their [`Arrangement`] has them.
    Short,
    /// All, with every group in full.
    Groups,
    /// Every group in full, and the small multiples too.
    Both,
}

/// Positions in the report's groups.
pub struct Arrangement {
    /// Those that fared worst first.
    pub full: Vec<usize>,
    /// The same, within each metric.
    pub small: Vec<usize>,
}

impl Arrangement {
    /// The group of each comparison's worst benchmark, which page one may show.
    pub fn leading(findings: &Findings) -> impl Iterator<Item = usize> {
        let worst = |comparison| Some(Benchmarks::of(comparison, findings).all().first()?.case.group_at);
        BTreeSet::from_iter(findings.comparisons.iter().filter_map(worst)).into_iter()
    }

    pub fn of(report: &Report) -> Self {
        let (findings, explanation) = (&report.findings, report.explanation());
        let mut groups = findings.worst_groups();
        groups.truncate(MOST_GROUPS);
        if findings.comparisons.is_empty() {
            return Self { full: groups, small: Vec::new() };
        }
        if let Some(matrix) = findings.matrix.as_ref().filter(|_| groups.len() > FEW_OF_A_MATRIX) {
            return Self { full: matrix.notable(groups, findings), small: Vec::new() };
        }
        let quiet = findings.quiet_groups();
        groups.retain(|&at| !quiet[at]);

        // These figures show more than the changes.
        let mut explained = FxHashSet::from_iter(explanation.steps.iter().map(|it| it.group_at));
        explained
            .extend(explanation.throughput.iter().filter(|it| !it.peaks.is_empty()).map(|it| it.group_at));
        explained.extend(explanation.scaling.iter().map(|it| it.group_at));
        explained.extend(explanation.fits.iter().map(|it| it.group_at));

        let (mut full, mut small) = (Vec::new(), Vec::new());
        for &at in &groups {
            let has = |test: fn(Verdict) -> bool| {
                findings.groups[at].results.iter().any(|result| result.counts.matching(test) > 0)
            };
            let is_wanted = has(|it| it.is_grave() || matches!(it, Verdict::Added | Verdict::Removed))
                || (has(|it| it == Verdict::Improved) && full.len() < MOST_BEFORE_IMPROVED)
                || explained.contains(&at);
            if is_wanted && full.len() < MOST_IN_FULL { full.push(at) } else { small.push(at) }
        }
        if small.len() < FEWEST_SMALL {
            return Self { full: groups, small: Vec::new() };
        }
        small
            .order_by_key(|&at| (findings.groups[at].metric != findings.metric, &findings.groups[at].metric));
        Self { full, small }
    }
}
