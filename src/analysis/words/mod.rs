//! The report's findings in plain English.

mod basis;
mod finding;
mod headline;
pub mod reason;
mod sentence;

use std::fmt::Display;

use rayon::prelude::*;

use super::cautions::UNDERPOWERED;
use crate::model::display::{count, counted, direction_words, shortened};
use crate::model::{CaseComparison, Comparison, Evidence, Report, TIME, Verdict};

/// Gives each group its finding.
pub fn title_figures(report: &mut Report) {
    let findings: Vec<String> = report.groups.par_iter().map(|group| finding::of(group, report)).collect();
    report.groups.iter_mut().zip(findings).for_each(|(group, finding)| group.finding = finding);
}

/// Gives each comparison its basis, headline and sentence.
pub fn state_verdicts(report: &mut Report) {
    for at in 0..report.comparisons.len() {
        let (basis, provisional) = basis::of(report, at);
        (report.comparisons[at].basis, report.comparisons[at].provisional) = (basis, provisional);
        let comparison = &report.comparisons[at];
        let (headline, sentence) = (headline::of(comparison, report), sentence::of(comparison, report));
        (report.comparisons[at].headline, report.comparisons[at].sentence) = (headline, sentence);
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// The first few names in backticks, and how many more there are.
pub fn quoted_list(names: impl ExactSizeIterator<Item = impl Display>, shown: usize) -> String {
    let more = names.len().saturating_sub(shown);
    let mut items: Vec<_> =
        names.take(shown).map(|name| format!("`{}`", shortened(&name.to_string(), 80))).collect();
    items.extend((more > 0).then(|| format!("{} more", count(more))));
    listed(&items)
}

/// `3 of 10 cases`, `all 10 cases`, `both cases`, `the one case`.
pub fn share(part: usize, whole: usize) -> String {
    match (part, whole) {
        (1, 1) => "the one case".into(),
        (2, 2) => "both cases".into(),
        _ if part == whole => format!("all {}", counted(whole, "case")),
        _ => format!("{} of {}", count(part), counted(whole, "case")),
    }
}

/// `3 cases regressed, 1 is suspect and 2 failed`, leaving out the zeros. The first may be a share of `whole`.
pub fn tally(counts: &[(usize, Verdict)], whole: Option<usize>) -> String {
    let clause = |(at, &(cases, verdict)): (usize, &(usize, Verdict))| {
        let subject = match (at, whole) {
            (0, Some(whole)) => share(cases, whole),
            (0, None) => counted(cases, "case"),
            _ => count(cases),
        };
        format!("{subject} {}", predicate(verdict, cases))
    };
    listed(&counts.iter().filter(|(cases, _)| *cases > 0).enumerate().map(clause).collect::<Vec<_>>())
}

fn predicate(verdict: Verdict, cases: usize) -> String {
    let (is, was) = if cases == 1 { ("is", "was") } else { ("are", "were") };
    match verdict {
        Verdict::Regressed | Verdict::Improved | Verdict::Failed => verdict.word().into(),
        Verdict::Added | Verdict::Removed | Verdict::Skipped => format!("{was} {}", verdict.word()),
        _ => format!("{is} {}", verdict.word()),
    }
}

/// The words for a gain and a loss that fit all of these cases.
fn shared_words<'a>(cases: impl Iterator<Item = &'a CaseComparison>) -> (&'static str, &'static str) {
    let of_speed = direction_words(TIME, "s");
    cases
        .map(|case| direction_words(&case.metric, &case.unit))
        .find(|&words| words != of_speed)
        .unwrap_or(of_speed)
}

/// A case that the baseline skipped too is no loss.
fn newly_skipped(comparison: &Comparison) -> (usize, Verdict) {
    (comparison.ranked(&[Verdict::Skipped]).filter(|case| case.baseline.is_some()).count(), Verdict::Skipped)
}

/// What kept most of the inconclusive cases from being proven however far they moved, if anything did.
fn handicap(comparison: &Comparison, report: &Report) -> Option<&'static str> {
    let untested = comparison.ranked(&[Verdict::Inconclusive]).filter(|case| case.evidence == Evidence::None);
    if untested.count() * 2 > comparison.counts.of(Verdict::Inconclusive) {
        return Some("one value a side");
    }
    let mut about_candidate =
        report.warnings.iter().filter(|it| it.run.as_ref() == Some(&comparison.candidate));
    about_candidate.any(|warning| warning.code == UNDERPOWERED).then_some("so few samples")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
