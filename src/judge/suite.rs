//! Whether a suite as a whole is worse, though no single case may be proven so.

use super::verdict::{LARGE, limit};
use super::{acceptance, geomean};
use crate::model::{Evidence, Finding, Settings, SuiteChange};
use crate::stats::location::{mean, median};

/// The share of the cases that counts as nearly all.
const NEARLY_ALL: f64 = 0.9;

/// How many cases it takes, and how much worse the median one must then be.
///
/// A machine moves all the cases of a process by a few percent, so a smaller move says nothing of the code.
const SUFFICIENT: [(usize, f64); 2] = [(5, 1.1), (3, LARGE)];

/// The move of one metric's cases, if it is a regression. A history has a test of its own for the cases that it knows.
pub fn change(family: &[&Finding], settings: &Settings) -> Option<SuiteChange> {
    let judged = Vec::from_iter(family.iter().copied().filter(|case| case.counts_in_geomean()));
    let is_tested =
        |case: &&Finding| case.evidence != Evidence::History && !acceptance::covers(case, settings);
    let cases = Vec::from_iter(judged.iter().copied().filter(is_tested));
    if cases.len() < 2
        || 2 * judged.iter().filter(|case| case.evidence == Evidence::History).count() > judged.len()
    {
        return None;
    }
    let overall = geomean::of(cases.iter().copied(), settings.alpha)?;
    let threshold = mean(&Vec::from_iter(cases.iter().map(|case| limit(case.threshold))));
    let is_proven = !overall.provisional && overall.high.is_some_and(|high| -high.ln() > threshold);

    let apart = cases.iter().filter(|case| case.margin > limit(case.threshold)).count();
    let typical = median(&Vec::from_iter(cases.iter().filter_map(|case| case.speedup))).recip();
    let is_unanimous = apart as f64 >= NEARLY_ALL * cases.len() as f64
        && SUFFICIENT.iter().any(|&(fewest, factor)| cases.len() >= fewest && typical >= factor);
    let is_worse = (is_proven || is_unanimous) && overall.speedup < 1.0 && settings.procedure.judges_suite;
    is_worse.then(|| SuiteChange { metric: cases[0].metric.clone(), speedup: overall.speedup, since: None })
}
