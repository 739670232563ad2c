//! A comparison rolled up by each parameter.

use std::cmp::Reverse;

use super::factors::{Factor, GROUP, Level, factors};
use super::shared_cause;
use crate::judge::geomean;
use crate::model::{Counts, Finding, Findings, Geomean, Measurement, Verdict};
use crate::order::Sort;
use crate::parallel;

/// A comparison's leading metric, rolled up by each parameter.
#[derive(Clone, Debug, Default)]
pub struct Rollup {
    pub candidate: String,
    /// What sets the regressions apart well beyond chance, if anything does, as a sentence.
    pub shared: Option<String>,
    /// Those of one parameter are adjacent.
    pub slices: Vec<Slice>,
}

/// The cases that have one value of one parameter.
#[derive(Clone, Debug)]
pub struct Slice {
    pub parameter: String,
    pub value: String,
    pub counts: Counts,
    pub geomean: Geomean,
    /// That of the geomean: regressed, suspect, improved or inconclusive.
    pub verdict: Verdict,
}

/// The rows that fit a page, and the most that one parameter may take.
const MOST_SLICES: usize = 32;
const MOST_LEVELS: usize = 8;

/// One for each comparison, over the judged cases of the leading metric.
pub fn rollups(findings: &Findings) -> Vec<Rollup> {
    parallel::map(0..findings.comparisons.len(), |comparison| rollup(findings, comparison))
}

fn rollup(findings: &Findings, comparison: usize) -> Rollup {
    use Verdict::Regressed;
    let candidate = findings.comparisons[comparison].candidate;
    let groups = findings.groups.iter().filter(|group| group.metric == findings.metric);
    let (cases, summaries): (Vec<&Finding>, Vec<&Measurement>) = (groups.flat_map(|group| &group.rows))
        .filter_map(|row| findings.compared(row, comparison).zip(findings.measurement(row, candidate)))
        .filter(|(case, _)| case.verdict.is_judged())
        .unzip();
    let factors = factors(&summaries);
    let regressed: Vec<bool> = cases.iter().map(|case| case.verdict == Regressed).collect();
    let comparison = &findings.comparisons[comparison];
    let covers_all = regressed.iter().filter(|is| **is).count() == comparison.counts.of(Regressed);
    let noun = if covers_all { "regressions".into() } else { format!("regressions in {}", findings.metric) };
    // A move from or to zero is as bad as can be.
    let speedup = |case: &&Finding| (case.verdict == Regressed).then(|| case.speedup.unwrap_or(0.0));
    let found = shared_cause::find(&factors, &cases.iter().map(speedup).collect::<Vec<_>>());
    let noun = if matches!(found, Some((_, true))) { format!("worst {noun}") } else { noun };
    let cause = found.map(|(cause, _)| cause);
    let slice = |(factor, at): (&Factor, usize)| {
        let cases = factor.levels[at].cases.iter().map(|&case| cases[case]);
        let geomean = geomean::of(cases.clone(), findings.settings.alpha)?;
        let counts = cases.map(|case| case.verdict).collect();
        Some(Slice {
            verdict: verdict(geomean, &counts, findings.settings.threshold),
            parameter: factor.name.clone(),
            value: factor.text(at..at + 1),
            counts,
            geomean,
        })
    };
    let has_groups = cases.iter().any(|case| case.group_at != cases[0].group_at);
    let is_cause = |factor: &Factor| cause.as_ref().is_some_and(|cause| cause.involves(factor));
    Rollup {
        candidate: findings.label(candidate).into(),
        shared: cause.as_ref().map(|cause| cause.sentence(&noun)),
        slices: parallel::flat_map(shown(&factors, &regressed, is_cause, has_groups), slice),
    }
}

/// A geomean is a change only if all of its interval is one, and it reaches the threshold, in percent.
/// With no such proof, it is as suspect as most of its cases are.
fn verdict(mean: Geomean, counts: &Counts, threshold: f64) -> Verdict {
    let factor = 1.0 + threshold / 100.0;
    match mean.low.zip(mean.high) {
        Some((_, high)) if high < 1.0 && mean.speedup <= factor.recip() => Verdict::Regressed,
        Some((low, _)) if low > 1.0 && mean.speedup >= factor => Verdict::Improved,
        _ if 2 * counts.matching(Verdict::is_worse) > counts.total() && mean.speedup <= factor.recip() => {
            Verdict::Suspect
        }
        _ => Verdict::Inconclusive,
    }
}

/// The levels that fit a page: those of a shared cause first, then the factors that cover most cases.
fn shown<'a>(
    factors: &'a [Factor],
    regressed: &[bool],
    is_cause: impl Fn(&Factor) -> bool,
    has_groups: bool,
) -> Vec<(&'a Factor, usize)> {
    let covered = |factor: &Factor| factor.levels.iter().map(|level| level.cases.len()).sum::<usize>();
    // The groups have their own sections, and a level of one case only repeats that case.
    let adds_something =
        |factor: &&Factor| factor.name != GROUP && covered(factor) >= 2 * factor.levels.len();
    let mut factors: Vec<&Factor> = factors.iter().filter(adds_something).collect();
    if factors.len() == 1 && !has_groups {
        // One sweep in bands says less than its own figure.
        return Vec::new();
    }
    factors.order_by_key(|factor| Reverse((is_cause(factor), covered(factor))));
    let mut shown = Vec::new();
    for factor in factors {
        let weight =
            |level: &Level| (level.cases.iter().filter(|&&at| regressed[at]).count(), level.cases.len());
        let mut levels: Vec<usize> = (0..factor.levels.len()).collect();
        levels.order_by_key(|&at| Reverse(weight(&factor.levels[at])));
        levels.truncate(MOST_LEVELS);
        levels.order_by(Ord::cmp);
        if shown.len() + levels.len() <= MOST_SLICES {
            shown.extend(levels.into_iter().map(|at| (factor, at)));
        }
    }
    shown
}
