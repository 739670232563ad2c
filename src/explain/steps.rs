//! Per-step logs: each phase by step, and how the phases moved.

use super::curve::position;
use super::quoted;
use crate::display;
use crate::model::{
    Better, CaseSummary, Center, Finding, Findings, Group, Measurement, Name, Verdict, after_warmup,
};
use crate::order::Sort;
use crate::stats::location::extent;

/// Up to this many entries of a ranking, each is told against the first run.
const MOST_CONTRASTED: usize = 3;

/// A phase's label, and its value in two runs.
type Move<'a> = (&'a str, f64, f64);

/// The phases of a per-step log that share a unit.
#[derive(Clone, Debug)]
pub struct Steps {
    pub group: Name,
    /// Its position in [`Findings::groups`].
    pub group_at: usize,
    /// Such as `mean of steps 2 to 9`.
    pub used: String,
    /// Such as `update_weights is 2.20× slower; sleep is 2.90× slower`.
    pub sentence: String,
    /// Steps up to this one were dropped as warm-up.
    pub last_warmup_step: Option<f64>,
    /// By row, then by run: each step with its value, the warm-up included.
    pub series: Vec<Vec<Vec<(f64, f64)>>>,
}

/// One for each group that comes from a per-step log.
pub fn logs(findings: &Findings) -> Vec<Steps> {
    findings.groups.iter().enumerate().filter_map(|(at, group)| log(findings, at, group)).collect()
}

fn log(findings: &Findings, group_at: usize, group: &Group) -> Option<Steps> {
    let of_row = |row| (0..findings.runs.len()).map(move |run| findings.measurement(row, run));
    let logged =
        || group.rows.iter().flat_map(|row| findings.measurements(row)).filter(|case| !case.steps.is_empty());
    let kept = logged().flat_map(|case| after_warmup(&case.steps, findings.settings.warmup));
    let (first, last) = extent(kept.copied())?;
    let center = match findings.settings.center {
        Center::Median => "median",
        Center::Mean => "mean",
        Center::Min => "best",
    };
    let steps = logged().flat_map(|case| case.steps.iter().copied());
    Some(Steps {
        group: group.name.clone(),
        group_at,
        used: if first == last {
            format!("step {}", position(first))
        } else {
            format!("{center} of steps {} to {}", position(first), position(last))
        },
        sentence: sentence(findings, group),
        last_warmup_step: steps.filter(|step| *step < first).reduce(f64::max),
        series: group.rows.iter().map(|row| of_row(row).map(series).collect()).collect(),
    })
}

fn series(case: Option<&Measurement>) -> Vec<(f64, f64)> {
    let Some((case, first)) = case.and_then(|case| Some((case, case.replicates().first()?))) else {
        return Vec::new();
    };
    case.steps.iter().copied().zip(first.samples().iter().copied()).collect()
}

/// What moved in each candidate or, where nothing is compared, what takes longest in each run.
fn sentence(findings: &Findings, group: &Group) -> String {
    if findings.ranking.is_some() && findings.runs.len() <= MOST_CONTRASTED {
        return Vec::from_iter((1..findings.runs.len()).map(|run| contrast(findings, group, run))).join(" ");
    }
    let of_run = |run| match findings.comparison_of(run) {
        Some(comparison) => Some((run, changes(findings, group, comparison))),
        None if findings.comparisons.is_empty() => Some((run, largest(findings, group, run)?)),
        None => None,
    };
    let in_run = |(run, clause): &(usize, String)| format!("In {}, {clause}.", quoted(findings.label(*run)));
    match &Vec::from_iter((0..findings.runs.len()).filter_map(of_run))[..] {
        [(_, only)] => format!("{only}."),
        several => Vec::from_iter(several.iter().map(in_run)).join(" "),
    }
}

/// The phase that takes longest in a run.
fn largest(findings: &Findings, group: &Group, run: usize) -> Option<String> {
    let values = group.rows.iter().filter_map(|row| Some((&row.label, findings.summary(row, run)?.center?)));
    let (label, value) = values.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let value = display::value(value, &group.unit);
    Some(match (group.rows.len(), &*group.unit) {
        (1, _) => format!("{label} is {value} at a typical step"),
        (_, "s") => format!("{label} takes longest, at {value} a step"),
        _ => format!("{label} is largest, at {value}"),
    })
}

/// How each phase grew from the first run to another.
fn contrast(findings: &Findings, group: &Group, run: usize) -> String {
    let moved = group.rows.iter().filter_map(|row| {
        let (before, after) = (findings.summary(row, 0)?, findings.summary(row, run)?);
        let is_above =
            |one: &CaseSummary, other: &CaseSummary| one.low.or(one.center) > other.high.or(other.center);
        let values =
            before.center.zip(after.center).filter(|_| is_above(before, after) || is_above(after, before));
        values
            .filter(|&(before, after)| is_large(before, after))
            .map(|(before, after)| (&*row.label, before, after))
    });
    let [first, other] = [0, run].map(|run| quoted(findings.label(run)));
    format!("From {first} to {other}, {}.", told(moved, group))
}

fn changes(findings: &Findings, group: &Group, comparison: usize) -> String {
    let cases =
        group.rows.iter().filter_map(|row| findings.compared(row, comparison)).filter(|case| has_moved(case));
    told(cases.filter_map(|case| Some((&*case.label, case.baseline?, case.candidate?))), group)
}

/// The phases that moved most, in the log's order.
fn told<'a>(moved: impl Iterator<Item = Move<'a>>, group: &Group) -> String {
    const NAMED: usize = 4;
    let mut moved = Vec::from_iter(moved.enumerate());
    let size = |(_, before, after): Move| (after / before).ln().abs().min(f64::INFINITY);
    moved.order_by(|a, b| size(b.1).total_cmp(&size(a.1)));
    let others = moved.split_off(NAMED.min(moved.len())).len();
    moved.order_by_key(|(at, _)| *at);
    let mut clauses = Vec::from_iter(moved.iter().map(|&(_, it)| clause(it, group)));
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
fn has_moved(case: &Finding) -> bool {
    let Some((before, after)) = case.baseline.zip(case.candidate) else { return false };
    let is_noise = case.low.zip(case.high).is_some_and(|(low, high)| low < 1.0 && 1.0 < high);
    match case.verdict {
        Verdict::Regressed | Verdict::Improved => true,
        Verdict::Unjudged if case.low.is_some() => before != after && !is_noise,
        _ => is_large(before, after) && !is_noise,
    }
}

fn is_large(before: f64, after: f64) -> bool {
    const LARGE: f64 = 1.1;
    before != after && !(LARGE.recip()..LARGE).contains(&(after / before))
}

fn clause((label, before, after): Move, group: &Group) -> String {
    let value = |value| display::value(value, &group.unit);
    let speedup = if group.better == Some(Better::Lower) { before / after } else { after / before };
    match before > 0.0 && (1e-6..1e6).contains(&speedup) {
        true => format!("{label} is {}", display::worded(speedup, group.direction_words())),
        false => format!("{label} went from {} to {}", value(before), value(after)),
    }
}
