//! What a group's figure shows, as its title.

use super::tally;
use crate::display::{self, capitalised, counted, direction_words, share_of, shortened};
use crate::judge::verdict::limit;
use crate::model::Findings;
use crate::model::{Counts, Finding, Group, Reason, Row, Verdict};

/// The finding for one run alone, for two, or for several candidates.
pub fn group_finding(group: &Group, findings: &Findings) -> String {
    match findings.comparisons.len() {
        0 => described(group, findings),
        1 => capitalised(&compared(group, findings, 0)),
        _ => among_candidates(group, findings),
    }
}

/// The range of one run's values.
fn described(group: &Group, findings: &Findings) -> String {
    let values = group.rows.iter().filter_map(|row| Some((findings.summary(row, 0)?.center?, row)));
    let by_value = |a: &(f64, &Row), b: &(f64, &Row)| a.0.total_cmp(&b.0);
    let Some((least, most)) = values.clone().min_by(by_value).zip(values.clone().max_by(by_value)) else {
        return "Nothing was measured".into();
    };
    let [from, to] = [least, most].map(|(value, _)| display::value(value, &group.unit));
    let [first, last] = [least, most].map(|(_, row)| shortened(&row.label, 28));
    match values.count() {
        1 => format!("Measured at {from}"),
        cases if from == to => {
            format!("{} measured {from}", capitalised(&share_of(cases, cases, "benchmark")))
        }
        _ => format!("From {from} ({first}) to {to} ({last})"),
    }
}

fn members<'a>(
    group: &'a Group,
    findings: &'a Findings,
    comparison: usize,
) -> impl Iterator<Item = &'a Finding> {
    group.rows.iter().filter_map(move |row| findings.compared(row, comparison))
}

/// Of the cases with a verdict, the one that moved furthest. A move from or to zero is the furthest.
fn furthest<'a>(cases: impl Iterator<Item = &'a Finding>, verdict: Verdict) -> Option<&'a Finding> {
    cases.filter(|case| case.verdict == verdict).max_by(|a, b| a.distance().total_cmp(&b.distance()))
}

/// One comparison's outcome in the group, in lower case.
fn compared(group: &Group, findings: &Findings, comparison: usize) -> String {
    let counts = &group.results[comparison].counts;
    let of = |verdict| (counts.of(verdict), verdict);
    let moves = [Verdict::Regressed, Verdict::Suspect, Verdict::Improved];
    let losses = [Verdict::Failed, Verdict::Removed, Verdict::Skipped];
    let leader =
        moves.into_iter().find_map(|verdict| furthest(members(group, findings, comparison), verdict));
    let (lead, mut rest) = match leader {
        Some(case) => {
            (moved(case, counts), moves.into_iter().filter(|&it| it != case.verdict).map(of).collect())
        }
        None => match unmoved(group, findings, comparison) {
            Some(lead) => (lead, Vec::new()),
            None if counts.total() == 0 => return "not in this run".into(),
            None => {
                return tally(&Vec::from_iter(Verdict::ALL.iter().copied().map(of)), Some(counts.total()));
            }
        },
    };
    rest.extend(losses.map(of));
    match tally(&rest, None) {
        rest if rest.is_empty() => lead,
        rest => format!("{lead}; {rest}"),
    }
}

/// `7 of 10 benchmarks regressed, the worst 5.53× slower`.
fn moved(furthest: &Finding, counts: &Counts) -> String {
    let (verdict, change) = (furthest.verdict, furthest.change_text());
    let lead = tally(&[(counts.of(verdict), verdict)], Some(counts.total()));
    match counts.of(verdict) {
        _ if counts.total() == 1 => format!("{}: {change}", verdict.label()),
        1 => format!("{lead}, {change}"),
        _ if verdict == Verdict::Improved => format!("{lead}, the best {change}"),
        _ => format!("{lead}, the worst {change}"),
    }
}

/// The outcome where no case moved; `None` if none was measured on both sides.
fn unmoved(group: &Group, findings: &Findings, comparison: usize) -> Option<String> {
    let counts = &group.results[comparison].counts;
    let cases = || members(group, findings, comparison);
    let (unchanged, judged) = (counts.of(Verdict::Unchanged), counts.judged());
    if judged == 0 {
        let change = furthest(cases(), Verdict::Unjudged)?.change_text();
        let lead = if counts.total() == 1 { "not judged" } else { "not judged; the largest move" };
        return Some(format!("{lead}: {change}"));
    }
    if unchanged == judged {
        return Some(if judged == 1 {
            "unchanged".into()
        } else {
            format!("{} are unchanged", share_of(judged, judged, "benchmark"))
        });
    }
    let open = || cases().filter(|case| case.verdict == Verdict::Inconclusive);
    if open().any(|case| matches!(case.reason, Some(Reason::Tail { .. }))) {
        return Some("typical samples held, but the slowest became far slower".into());
    }
    let is_slower = |case: &&Finding| case.high.is_some_and(|high| -high.ln() > limit(case.threshold));
    if let Some(worst) = furthest(open().filter(is_slower), Verdict::Inconclusive) {
        return Some(format!(
            "not proven, but {} reads {}",
            if judged == 1 { "it" } else { "the worst" },
            worst.change_text()
        ));
    }
    let lows = open().filter_map(|case| case.low);
    Some(match lows.reduce(f64::min) {
        Some(low) if low < 1.0 => {
            let (_, loss) = direction_words(&group.metric, &group.unit);
            format!("no change detected, though up to {} {loss} is possible", display::size(low))
        }
        Some(_) => "no change detected".into(),
        None => {
            let lead = if judged == 1 { "not proven" } else { "not proven; the largest move" };
            format!("{lead}: {}", furthest(cases(), Verdict::Inconclusive)?.change_text())
        }
    })
}

/// The candidate with the gravest outcome, and how many others regressed too.
fn among_candidates(group: &Group, findings: &Findings) -> String {
    let with = |verdict| (0..group.results.len()).filter(move |&at| group.results[at].counts.of(verdict) > 0);
    let gravity =
        [Verdict::Regressed, Verdict::Suspect, Verdict::Failed, Verdict::Removed, Verdict::Improved];
    let Some(verdict) = gravity.into_iter().find(|&verdict| with(verdict).next().is_some()) else {
        let candidates = counted(group.results.len(), "candidate");
        return match (with(Verdict::Inconclusive).count(), with(Verdict::Unchanged).count()) {
            (0, 0) => capitalised(&compared(group, findings, group.results.len() - 1)),
            (0, unchanged) if unchanged == group.results.len() => "Unchanged in every candidate".into(),
            _ => format!("No change detected in the {candidates}"),
        };
    };
    let extreme = furthest(with(verdict).flat_map(|at| members(group, findings, at)), verdict);
    let holds_extreme = |&at: &usize| {
        members(group, findings, at).any(|case| extreme.is_some_and(|it| std::ptr::eq(it, case)))
    };
    let at = with(verdict).find(holds_extreme).unwrap_or(0);
    let lead = format!(
        "In {}, {}",
        shortened(findings.label(findings.comparisons[at].candidate), 32),
        compared(group, findings, at)
    );
    match with(verdict).count() - 1 {
        0 => lead,
        others => format!("{lead}; also {} in {}", verdict.label(), counted(others, "other run")),
    }
}
