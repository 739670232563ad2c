//! The metrics of a table that have no direction. One may be the main result, so a large move in it is no pass.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::compare::by_metric;
use super::verdict::{LARGE, NOTABLE, ROUNDING, SUSPECT_ESTIMATE};
use crate::model::{Finding, Findings, Name, Verdict};

/// Counts below this, as of retries or pauses, double by chance.
const FEW: f64 = 10.0;

/// Those that moved far. Where a judged metric of the benchmark moved too, that one tells.
pub fn moved(cases: &[&Finding], findings: &Findings) -> Vec<String> {
    let is_open = |case: &&&Finding| {
        case.verdict == Verdict::Unjudged
            && findings.measurements(findings.row(case)).any(|it| it.wants_direction)
    };
    let mut metrics = by_metric(cases.iter().filter(is_open).copied(), |case| &case.metric);
    let told = LazyCell::new(|| {
        let telling = cases.iter().filter(|case| case.verdict.is_judged() && case.distance() > NOTABLE.ln());
        FxHashSet::from_iter(telling.map(|case| findings.benchmark(case)))
    });
    metrics.retain(|_, cases| {
        cases.retain(|case| !told.contains(&findings.benchmark(case)));
        let far = cases.iter().filter(|case| is_far(case));
        let (up, down): (Vec<&Finding>, Vec<_>) = far.partition(|case| case.candidate > case.baseline);
        // Single values of a noisy column stray both ways, and in few cases.
        up.iter().any(|case| case.low.is_some_and(|low| low > LARGE))
            || down.iter().any(|case| case.high.is_some_and(|high| high < 1.0 / LARGE))
            || 2 * up.len().max(down.len()) > cases.len()
    });
    metrics.keys().map(Name::to_string).collect()
}

fn is_far(case: &Finding) -> bool {
    let is_few = |value: Option<f64>| value.is_some_and(|it| it.fract() == 0.0 && it < FEW);
    // What can be negative is a difference, or lies around zero.
    case.baseline >= Some(0.0)
        && case.candidate >= Some(0.0)
        && case.distance() > SUSPECT_ESTIMATE.ln() + ROUNDING
        && !(is_few(case.baseline) && is_few(case.candidate))
}
