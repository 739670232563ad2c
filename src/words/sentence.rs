//! The sentences below a comparison's headline.

use super::{handicap, newly_skipped, shared_words, suite_change, tally};
use crate::display::{self, capitalised, count, counted, shortened};
use crate::judge::verdict::limit;
use crate::model::Findings;
use crate::model::{Comparison, Evidence, Finding, Overall, TIME, Verdict};
use crate::stats::location::{median_of_sorted, sorted};

/// The extreme case, the geomean, what could hide and how far to trust it, as far as each applies.
pub fn sentence(comparison: &Comparison, findings: &Findings, is_provisional: bool) -> String {
    let parts = [
        suite_change(comparison, findings).map(|change| {
            format!("The median case is {change}, more than the suite has ever moved by itself.")
        }),
        comparison.disturbance.as_ref().map(|_| "The machine looks disturbed, so a rerun is advised.".into()),
        extreme(comparison, findings),
        accepted(comparison),
        identical(comparison).or_else(|| overall(comparison, findings)),
        worst_reading(comparison, findings),
        hidden(comparison, findings),
        coverage(comparison),
        undirected(comparison),
        is_provisional.then(|| "The verdicts are provisional, since each side ran in one process.".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The worst regression, or else the worst suspect, or else the best improvement.
fn extreme(comparison: &Comparison, findings: &Findings) -> Option<String> {
    let (case, only, superlative) = if let Some(case) = comparison.with(Verdict::Regressed).next() {
        (case, "The regression", "The worst regression")
    } else if let Some(case) = comparison.with(Verdict::Suspect).next() {
        (case, "The suspect", "The worst suspect")
    } else {
        (comparison.with(Verdict::Improved).next_back()?, "The improvement", "The largest improvement")
    };
    let name = named(case, findings);
    // Another metric may have moved further.
    if comparison.with(case.verdict).any(|other| other.metric != case.metric)
        && case.metric == findings.metric
    {
        return Some(format!("{superlative} in {} is {name}: {}.", case.metric, case.change_or_values()));
    }
    let subject = if comparison.counts.of(case.verdict) == 1 { only } else { superlative };
    Some(format!("{subject} is {name}: {}.", change(case, findings)))
}

/// The harness's name where that is short and says as much as the label; otherwise the group with the label.
fn named(case: &Finding, findings: &Findings) -> String {
    const LONGEST: usize = 64;
    let title = &findings.groups[case.group_at].title;
    let is_readable = case.name.len() <= LONGEST && case.name.contains(&*case.label);
    match findings.settings.names.get(&*case.name) {
        Some(shown) => shortened(shown, LONGEST).into(),
        None if is_readable || case.label == case.name => shortened(&case.name, LONGEST).into(),
        None => format!("{} ({})", shortened(title, LONGEST), shortened(&case.label, LONGEST)),
    }
}

fn change(case: &Finding, findings: &Findings) -> String {
    let change = case.change_or_values();
    if case.metric == findings.metric && &*case.metric == TIME {
        change
    } else if case.speedup.is_none() {
        format!("{} {change}", case.metric)
    } else {
        format!("{change} in {}", case.metric)
    }
}

fn accepted(comparison: &Comparison) -> Option<String> {
    let accepted = comparison.cases.iter().filter(|case| case.accepted.is_some()).count();
    let all = comparison.counts.of(Verdict::Regressed) + comparison.counts.of(Verdict::Suspect);
    Some(match accepted {
        0 => return None,
        1 if all == 1 => "It is accepted.".into(),
        _ if accepted == all => "All the regressions are accepted.".into(),
        _ => format!(
            "Of the regressions, {} {} accepted.",
            count(accepted),
            if accepted == 1 { "is" } else { "are" }
        ),
    })
}

/// Noisy values never repeat, so a script may have compared a run with a copy of it.
fn identical(comparison: &Comparison) -> Option<String> {
    let noisy =
        comparison.cases.iter().filter(|case| case.speedup.is_some() && case.evidence != Evidence::Exact);
    (noisy.clone().count() > 2 && noisy.clone().all(|case| case.baseline == case.candidate))
        .then(|| "The two runs have identical values, and may be copies of one.".into())
}

/// The leading geomean, with a warning where it masks the changes beneath it.
fn overall(comparison: &Comparison, findings: &Findings) -> Option<String> {
    let (metric, geomean) = comparison.geomeans.first().filter(|(_, geomean)| geomean.cases > 1)?;
    let unit = &comparison.cases.iter().find(|case| case.metric == *metric)?.unit;
    let is_obvious = &**metric == TIME && comparison.geomeans.len() == 1;
    let what = if is_obvious { String::new() } else { format!(" in {metric}") };
    let cases = counted(geomean.cases, "case");
    let is_level = (geomean.speedup - 1.0).abs() < 0.0005;
    let change = if is_level { "level".into() } else { display::change(geomean.speedup, metric, unit) };
    let caveat = match geomean.low.zip(geomean.high) {
        Some((low, high)) if !is_level && low < 1.0 && high > 1.0 => ", which is within the noise",
        _ => "",
    };
    let is_small = geomean.speedup.ln().abs() < limit(findings.settings.threshold);
    let has = |verdict| comparison.cases.iter().any(|case| case.verdict == verdict && case.metric == *metric);
    Some(if is_small && has(Verdict::Regressed) && has(Verdict::Improved) {
        format!("Gains and losses{what} cancel out: the geometric mean of {cases} is {change}.")
    } else {
        format!("The geometric mean of {cases} is {change}{what}{caveat}.")
    })
}

/// Where nothing could have been proven, the largest slowdown is still worth a look.
fn worst_reading(comparison: &Comparison, findings: &Findings) -> Option<String> {
    handicap(comparison, findings)?;
    let worst = comparison.ranked(|it| it.is_worse() || it == Verdict::Inconclusive).next()?;
    let matters = worst.speedup.is_some_and(|speedup| -speedup.ln() > limit(findings.settings.threshold));
    (worst.verdict == Verdict::Inconclusive && matters)
        .then(|| format!("The worst reading is {}: {}.", named(worst, findings), change(worst, findings)))
}

/// How large a loss the inconclusive cases could hold. Beside proven regressions that is a detail.
fn hidden(comparison: &Comparison, findings: &Findings) -> Option<String> {
    if comparison.counts.of(Verdict::Regressed) > 0 {
        return None;
    }
    let open: Vec<&Finding> = comparison.with(Verdict::Inconclusive).collect();
    if open.iter().filter(|case| case.low.is_none()).count() * 2 > open.len() {
        return Some("Without repeated values, a change of any size could hide or be noise.".into());
    }
    let cases = if open.len() == 1 {
        "the inconclusive case".into()
    } else {
        format!("the {}", counted(open.len(), "inconclusive case"))
    };
    let lows = sorted(&open.iter().filter_map(|case| case.low).collect::<Vec<_>>());
    let &lowest = lows.first()?;
    if -lowest.ln() <= limit(findings.settings.threshold) {
        return Some(format!(
            "No loss beyond the {}% threshold could hide in {cases}.",
            findings.settings.threshold
        ));
    }
    let loss = if shared_words(open.iter().copied()).1 == "slower" { "slowdown" } else { "loss" };
    let (most, typical) = (display::size(lowest), median_of_sorted(&lows));
    let typically = match display::size(typical) {
        size if typical < 1.0 && size != most => format!(" ({size} in a typical one)"),
        _ => String::new(),
    };
    Some(format!("A {loss} of up to {most} could hide in {cases}{typically}."))
}

/// Lost and gained cases that the headline has not named.
fn coverage(comparison: &Comparison) -> Option<String> {
    let of = |verdict| (comparison.counts.of(verdict), verdict);
    let counts = match comparison.verdict {
        Overall::Mixed | Overall::Regressed => {
            vec![of(Verdict::Removed), newly_skipped(comparison), of(Verdict::Added)]
        }
        _ => vec![of(Verdict::Added)],
    };
    Some(tally(&counts, None)).filter(|text| !text.is_empty()).map(|text| capitalised(&text) + ".")
}

/// How to get verdicts, where no case has a direction.
fn undirected(comparison: &Comparison) -> Option<String> {
    let case = comparison.with(Verdict::Unjudged).next().filter(|_| comparison.counts.judged() == 0)?;
    Some(format!("No metric has a known direction; give one as in `--better {}=higher`.", case.metric))
}
