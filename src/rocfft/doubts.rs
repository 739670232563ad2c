//! Reasons to doubt the counts, which stay rocfft-perf's all the same.

use std::collections::BTreeMap;

use super::arguments::{Judging, word};
use crate::display::{count, counted};
use crate::model::{Comparison, Correction, ExactRule, Findings, Warning};
use crate::stats::significance::least_p_value;

const DRIFT_REMEDY: &str =
    "`perfpress check` tells drift from change, given several runs of each build or `--history`.";

const FEW_SAMPLES_REMEDY: &str = "Such cases pass whatever their times. Take more samples, or use \
    `perfpress check`, which fails a large slowdown even where it cannot prove it.";

/// Adds this layer's warnings to the report's, and points their remedies at `perfpress check`.
pub fn add_to(findings: &mut Findings, judging: &Judging) {
    if findings.warnings.iter().all(|warning| warning.code != "underpowered") {
        let found: Vec<Warning> =
            (0..findings.comparisons.len()).filter_map(|at| underpowered(findings, at)).collect();
        findings.warnings.extend(found);
    }
    for warning in &mut findings.warnings {
        match warning.code {
            "single-process" => warning.hint = Some(DRIFT_REMEDY.into()),
            "single-value" | "underpowered" => warning.hint = Some(FEW_SAMPLES_REMEDY.into()),
            _ => {}
        }
    }
    findings.warnings.extend(unheeded_measure(judging));
}

/// A remedy may name a flag that these commands do not have.
pub fn place_flags(warnings: &mut [Warning]) {
    let hints = warnings.iter_mut().filter_map(|warning| warning.hint.as_mut());
    for hint in hints.filter(|hint| hint.contains("--") && !hint.contains("`perfpress ")) {
        *hint += " Such flags belong to `perfpress check` and `report`.";
    }
}

/// The analysis speaks only where no case could be found. Here even one such case is a hole in the
/// gate, since no `suspect` verdict stands behind the test.
fn underpowered(findings: &Findings, comparison: usize) -> Option<Warning> {
    let [baseline, candidate] = findings.comparisons[comparison].runs();
    let mut by_sizes: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for row in findings.groups.iter().flat_map(|group| &group.rows) {
        let size = |run| findings.summary(row, run).map(|case| case.n).filter(|&n| n > 0);
        if let Some(sizes) = size(baseline).zip(size(candidate)) {
            *by_sizes.entry(sizes).or_default() += 1;
        }
    }
    let (settings, compared) = (&findings.settings, by_sizes.values().sum::<usize>());
    let rivals = if settings.correction == Correction::Bonferroni { compared as f64 } else { 1.0 };
    // One value a side has a warning of its own.
    by_sizes.retain(|&(n, m), _| {
        n + m > 2 && least_p_value(settings.test, n, m, ExactRule::Scipy) * rivals >= settings.alpha
    });
    let &(n, m) = by_sizes.keys().next()?;
    let message = format!(
        "Too few samples (such as {n} against {m}) keep {} of {} from reaching significance, however large the change.",
        count(by_sizes.values().sum()),
        counted(compared, "case"),
    );
    Some(Warning::caution("underpowered", message).run(findings.label(candidate)))
}

fn unheeded_measure(judging: &Judging) -> Option<Warning> {
    let measure = judging.measure.filter(|&measure| measure != judging.centre())?;
    let (measure, method, centre) = (word(measure), word(judging.method), word(judging.centre()));
    let message = format!("`--measure {measure}` has no effect: `--method {method}` compares {centre}s.");
    Some(Warning::note("measure-ignored", message).hint("`perfpress check` takes `--center` with any test."))
}

/// Names each case that only one side has. A document lists these itself.
pub fn not_compared<'a>(
    comparison: &'a Comparison,
    [baseline, candidate]: [&'a str; 2],
) -> impl Iterator<Item = Warning> {
    comparison.cases.iter().filter_map(move |case| {
        let lacking = match (case.baseline, case.candidate) {
            (Some(_), Some(_)) => return None,
            (None, _) => baseline,
            (_, None) => candidate,
        };
        let message = format!("{} was not compared: `{lacking}` has no times for it.", case.name);
        Some(Warning::caution("not-compared", message).file(format!("{}.dat", case.group)))
    })
}
