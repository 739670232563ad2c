//! Per-step logs: each phase by step, and how the phases moved.

use super::curve::position;
use super::{case_of, quoted};
use crate::analysis::estimate::after_warmup;
use crate::model::{Case, CaseComparison, Center, Group, Report, Run, Steps, Verdict, display};

/// One for each group that comes from a per-step log.
pub fn logs(report: &Report, runs: &[Run]) -> Vec<Steps> {
    report.groups.iter().enumerate().filter_map(|(at, group)| log(report, runs, at, group)).collect()
}

fn log(report: &Report, runs: &[Run], group_at: usize, group: &Group) -> Option<Steps> {
    let of_row = |row| (0..runs.len()).map(move |run| case_of(runs, row, run));
    let logged = || group.rows.iter().flat_map(of_row).flatten().filter(|case| !case.steps.is_empty());
    let kept = || logged().flat_map(|case| after_warmup(&case.steps, report.settings.warmup)).copied();
    let (first, last) = (kept().reduce(f64::min)?, kept().reduce(f64::max)?);
    let center = if report.settings.center == Center::Mean { "mean" } else { "median" };
    let steps = logged().flat_map(|case| case.steps.iter().copied());
    Some(Steps {
        group: group.name.clone(),
        group_at,
        used: if first == last {
            format!("step {}", position(first))
        } else {
            format!("{center} of steps {} to {}", position(first), position(last))
        },
        sentence: sentence(report, group),
        last_warmup_step: steps.filter(|step| *step < first).reduce(f64::max),
        series: group.rows.iter().map(|row| of_row(row).map(series).collect()).collect(),
    })
}

fn series(case: Option<&Case>) -> Vec<(f64, f64)> {
    let Some((case, first)) = case.and_then(|case| Some((case, case.replicates().first()?))) else {
        return Vec::new();
    };
    case.steps.iter().copied().zip(first.samples().iter().copied()).collect()
}

fn sentence(report: &Report, group: &Group) -> String {
    match &report.comparisons[..] {
        [] => largest(report, group).unwrap_or_default(),
        [_] => format!("{}.", changes(report, group, 0)),
        several => (several.iter().enumerate())
            .map(|(at, comparison)| {
                format!("In {}, {}.", quoted(&comparison.candidate), changes(report, group, at))
            })
            .collect::<Vec<_>>()
            .join(" "),
    }
}

/// For one run alone, the phase that takes longest.
fn largest(report: &Report, group: &Group) -> Option<String> {
    let values = group.rows.iter().filter_map(|row| Some((&row.label, report.summary(row, 0)?.center?)));
    let (label, value) = values.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let value = display::value(value, &group.unit);
    Some(match (group.rows.len(), &*group.unit) {
        (1, _) => format!("{label} is {value} at a typical step."),
        (_, "s") => format!("{label} takes longest, at {value} a step."),
        _ => format!("{label} is largest, at {value}."),
    })
}

/// The phases that moved most, in the log's order.
fn changes(report: &Report, group: &Group, comparison: usize) -> String {
    const NAMED: usize = 4;
    let cases = group.rows.iter().filter_map(|row| report.compared(row, comparison));
    let mut moved: Vec<(usize, &CaseComparison)> = cases.filter(|case| has_moved(case)).enumerate().collect();
    let size = |case: &CaseComparison| case.speedup.map_or(f64::INFINITY, |speedup| speedup.ln().abs());
    moved.sort_by(|a, b| size(b.1).total_cmp(&size(a.1)));
    let others = moved.split_off(NAMED.min(moved.len())).len();
    moved.sort_by_key(|(at, _)| *at);
    let mut clauses: Vec<String> = moved.iter().filter_map(|(_, case)| clause(case)).collect();
    if others > 0 {
        clauses.push(format!("{} moved less", display::counted(others, "other")));
    }
    match &group.rows[..] {
        _ if !clauses.is_empty() => clauses.join("; "),
        [row] => format!("{} shows no clear change", row.label),
        rows => format!("{} phases show no clear change", display::count(rows.len())),
    }
}

/// A log may have too few steps to prove anything, so a large move is told without proof too.
fn has_moved(case: &CaseComparison) -> bool {
    const LARGE: f64 = 1.1;
    let Some((before, after)) = case.baseline.zip(case.candidate) else { return false };
    let is_noise = case.low.zip(case.high).is_some_and(|(low, high)| low < 1.0 && 1.0 < high);
    let is_large = before != after && !(LARGE.recip()..LARGE).contains(&(after / before));
    match case.verdict {
        Verdict::Regressed | Verdict::Improved => true,
        Verdict::Unjudged if case.low.is_some() => before != after && !is_noise,
        _ => is_large && !is_noise,
    }
}

fn clause(case: &CaseComparison) -> Option<String> {
    let (label, before, after) = (&case.label, case.baseline?, case.candidate?);
    let value = |value| display::value(value, &case.unit);
    Some(match after / before {
        ratio if before <= 0.0 || !(0.01..1e6).contains(&ratio) => {
            format!("{label} went from {} to {}", value(before), value(after))
        }
        ratio @ 1.95.. => format!("{label} grew {} times", display::significant(ratio, 2)),
        ratio @ 1.0.. => format!("{label} grew by {}", display::percent(ratio - 1.0)),
        ratio => format!("{label} fell by {}", display::percent(1.0 - ratio)),
    })
}
