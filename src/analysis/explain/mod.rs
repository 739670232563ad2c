//! What explains the numbers: shared causes, throughput, steps, distributions and cost models.

mod conventions;
mod cost;
mod curve;
mod distribution;
mod estimate;
mod factors;
mod flaw;
mod quality;
mod rollup;
mod scaling;
mod shared_cause;
mod steps;
mod throughput;

pub use estimate::estimate;

use crate::model::{Case, Explanation, Report, Row, Run, display};

/// Fills in the explanation and the cases' distributions, and adds their warnings.
///
/// `runs[i].cases` lines up with `report.runs[i].cases`, and still has its warm-up samples.
pub fn explain(report: &mut Report, runs: &[Run]) {
    distribution::fill(report, runs);
    let mut warnings = Vec::new();
    let throughput = throughput::curves(report, runs, &mut warnings);
    report.explanation = Explanation {
        rollups: rollup::rollups(report),
        conventions: conventions::of(&throughput, report, runs),
        throughput,
        scaling: scaling::curves(report),
        steps: steps::logs(report, runs),
        quality: quality::assess(report, runs, &mut warnings),
        fits: cost::fits(report, &mut warnings),
        sample_plots: distribution::sample_plots(report, runs),
        histograms: distribution::histograms(report, runs),
    };
    report.warnings.extend(warnings);
}

/// A row's case in one run, as it was read.
fn case_of<'a>(runs: &'a [Run], row: &Row, run: usize) -> Option<&'a Case> {
    Some(&runs[run].cases[row.in_run[run]?])
}

/// A run's label in a sentence. Without the quotes, one such as `before` would read as part of it.
fn quoted(run: &str) -> String {
    format!("“{}”", display::shortened(run, 40))
}

/// Whether a base unit is that of a rate.
fn is_rate(unit: &str) -> bool {
    unit.ends_with("/s")
}
