//! What a group's figure shows, as its title.

use super::{capitalised, share, tally};
use crate::analysis::verdict::limit;
use crate::model::display::{self, counted, direction_words, shortened};
use crate::model::{CaseComparison, Counts, Group, Report, Row, Verdict};

/// The finding for one run alone, for two, or for several candidates.
pub fn of(group: &Group, report: &Report) -> String {
    match report.comparisons.len() {
        0 => described(group, report),
        1 => capitalised(&compared(group, report, 0)),
        _ => among_candidates(group, report),
    }
}

/// A case's change in words; its two values where it has no speedup.
pub fn change(case: &CaseComparison) -> String {
    match (case.speedup, case.baseline, case.candidate) {
        (None, Some(before), Some(after)) if before != after => {
            format!("from {} to {}", display::value(before, &case.unit), display::value(after, &case.unit))
        }
        _ => case.change_text(),
    }
}

/// The range of one run's values.
fn described(group: &Group, report: &Report) -> String {
    let values = group.rows.iter().filter_map(|row| Some((report.summary(row, 0)?.center?, row)));
    let by_value = |a: &(f64, &Row), b: &(f64, &Row)| a.0.total_cmp(&b.0);
    let Some((least, most)) = values.clone().min_by(by_value).zip(values.clone().max_by(by_value)) else {
        return "No case was measured".into();
    };
    let [from, to] = [least, most].map(|(value, _)| display::value(value, &group.unit));
    let [first, last] = [least, most].map(|(_, row)| shortened(&row.label, 28));
    match values.count() {
        1 => format!("Measured at {from}"),
        cases if from == to => format!("{} measured {from}", capitalised(&share(cases, cases))),
        _ => format!("From {from} ({first}) to {to} ({last})"),
    }
}

fn members<'a>(
    group: &'a Group,
    report: &'a Report,
    comparison: usize,
) -> impl Iterator<Item = &'a CaseComparison> {
    group.rows.iter().filter_map(move |row| report.compared(row, comparison))
}

/// Of the cases with a verdict, the one that moved furthest. A move from or to zero is the furthest.
fn furthest<'a>(
    cases: impl Iterator<Item = &'a CaseComparison>,
    verdict: Verdict,
) -> Option<&'a CaseComparison> {
    let distance = |case: &CaseComparison| match case.speedup {
        Some(speedup) => speedup.ln().abs(),
        None if case.baseline == case.candidate => 0.0,
        None => f64::INFINITY,
    };
    cases.filter(|case| case.verdict == verdict).max_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// One comparison's outcome in the group, in lower case.
fn compared(group: &Group, report: &Report, comparison: usize) -> String {
    let counts = &group.results[comparison].counts;
    let of = |verdict| (counts.of(verdict), verdict);
    let moves = [Verdict::Regressed, Verdict::Suspect, Verdict::Improved];
    let losses = [Verdict::Failed, Verdict::Removed, Verdict::Skipped];
    let leader = moves.into_iter().find_map(|verdict| furthest(members(group, report, comparison), verdict));
    let (lead, mut rest) = match leader {
        Some(case) => {
            (moved(case, counts), moves.into_iter().filter(|&it| it != case.verdict).map(of).collect())
        }
        None => match unmoved(group, report, comparison) {
            Some(lead) => (lead, Vec::new()),
            None if counts.total() == 0 => return "not in this run".into(),
            None => return tally(&Verdict::ALL.map(of), Some(counts.total())),
        },
    };
    rest.extend(losses.map(of));
    match tally(&rest, None) {
        rest if rest.is_empty() => lead,
        rest => format!("{lead}; {rest}"),
    }
}

/// `7 of 10 cases regressed, the worst 5.5× slower`.
fn moved(furthest: &CaseComparison, counts: &Counts) -> String {
    let (verdict, change) = (furthest.verdict, change(furthest));
    let lead = tally(&[(counts.of(verdict), verdict)], Some(counts.total()));
    match counts.of(verdict) {
        _ if counts.total() == 1 => format!("{}: {change}", verdict.word()),
        1 => format!("{lead}: {change}"),
        _ if verdict == Verdict::Improved => format!("{lead}, the best {change}"),
        _ => format!("{lead}, the worst {change}"),
    }
}

/// The outcome where no case moved; `None` if none was measured on both sides.
fn unmoved(group: &Group, report: &Report, comparison: usize) -> Option<String> {
    let counts = &group.results[comparison].counts;
    let cases = || members(group, report, comparison);
    let (unchanged, judged) = (counts.of(Verdict::Unchanged), counts.judged());
    if judged == 0 {
        let change = change(furthest(cases(), Verdict::Unjudged)?);
        let lead = if counts.total() == 1 { "not judged" } else { "not judged; the largest move" };
        return Some(format!("{lead}: {change}"));
    }
    if unchanged == judged {
        return Some(if judged == 1 {
            "unchanged".into()
        } else {
            format!("{} are unchanged", share(judged, judged))
        });
    }
    let open = || cases().filter(|case| case.verdict == Verdict::Inconclusive);
    let is_slower =
        |case: &&CaseComparison| case.high.is_some_and(|high| -high.ln() > limit(report.settings.threshold));
    if let Some(worst) = furthest(open().filter(is_slower), Verdict::Inconclusive) {
        return Some(format!(
            "not proven, but {} reads {}",
            if judged == 1 { "it" } else { "the worst" },
            change(worst)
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
            format!("{lead}: {}", change(furthest(cases(), Verdict::Inconclusive)?))
        }
    })
}

/// The candidate with the gravest outcome, and how many others regressed too.
fn among_candidates(group: &Group, report: &Report) -> String {
    let with = |verdict| (0..group.results.len()).filter(move |&at| group.results[at].counts.of(verdict) > 0);
    let gravity =
        [Verdict::Regressed, Verdict::Suspect, Verdict::Failed, Verdict::Removed, Verdict::Improved];
    let Some(verdict) = gravity.into_iter().find(|&verdict| with(verdict).next().is_some()) else {
        let candidates = counted(group.results.len(), "candidate");
        return match (with(Verdict::Inconclusive).count(), with(Verdict::Unchanged).count()) {
            (0, 0) => capitalised(&compared(group, report, group.results.len() - 1)),
            (0, unchanged) if unchanged == group.results.len() => "Unchanged in every candidate".into(),
            _ => format!("No change detected in the {candidates}"),
        };
    };
    let extreme = furthest(with(verdict).flat_map(|at| members(group, report, at)), verdict);
    let holds_extreme =
        |&at: &usize| members(group, report, at).any(|case| extreme.is_some_and(|it| std::ptr::eq(it, case)));
    let at = with(verdict).find(holds_extreme).unwrap_or(0);
    let lead =
        format!("In {}, {}", shortened(&report.comparisons[at].candidate, 32), compared(group, report, at));
    match with(verdict).count() - 1 {
        0 => lead,
        others => format!("{lead}; also {} in {}", verdict.word(), counted(others, "other run")),
    }
}
