//! The report's findings in plain English.

mod basis;
mod finding;
mod outcome;
pub mod reason;

use std::fmt::Display;

use rayon::prelude::*;

use crate::model::display::{count, counted, shortened};
use crate::model::{Report, Verdict};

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
        let (headline, sentence) = (outcome::headline(comparison), outcome::sentence(comparison, report));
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

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
