//! The findings in plain English. The document, the figures' titles and the JSON all take their sentences from here.

mod basis;
mod change;
mod gate;
mod group;
mod headline;
mod history;
mod names;
mod reason;
mod sentence;

pub use self::basis::basis;
pub use self::gate::objections;
pub use self::group::group_finding;
pub use self::headline::headline;
pub use self::history::history_sentence;
pub use self::names::{CaseNames, group_title, subject};
pub use self::reason::{acceptance, reason};
pub use self::sentence::sentence;
use crate::display::{count, counted, direction_words, listed, share};
use crate::judge::UNDERPOWERED;
use crate::model::{Comparison, Evidence, Finding, Findings, TIME, Verdict};

/// `3 cases regressed, 1 is suspect and 2 failed`, leaving out the zeros. The first may be a share of `whole`.
fn tally(counts: &[(usize, Verdict)], whole: Option<usize>) -> String {
    let clause = |(at, &(cases, verdict)): (usize, &(usize, Verdict))| {
        let subject = match (at, whole) {
            (0, Some(whole)) => share(cases, whole),
            (0, None) => counted(cases, "case"),
            _ => count(cases),
        };
        format!("{subject} {}", predicate(verdict, cases))
    };
    listed(counts.iter().filter(|(cases, _)| *cases > 0).enumerate().map(clause), usize::MAX)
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
fn shared_words<'a>(cases: impl Iterator<Item = &'a Finding>) -> (&'static str, &'static str) {
    let of_speed = direction_words(TIME, "s");
    cases
        .map(|case| direction_words(&case.metric, &case.unit))
        .find(|&words| words != of_speed)
        .unwrap_or(of_speed)
}

/// A case that the baseline skipped too is no loss.
fn newly_skipped(comparison: &Comparison) -> (usize, Verdict) {
    (comparison.with(Verdict::Skipped).filter(|case| case.baseline.is_some()).count(), Verdict::Skipped)
}

/// What kept most of the inconclusive cases from being proven however far they moved, if anything did.
fn handicap(comparison: &Comparison, findings: &Findings) -> Option<&'static str> {
    let untested = comparison.with(Verdict::Inconclusive).filter(|case| case.evidence == Evidence::None);
    if untested.count() * 2 > comparison.counts.of(Verdict::Inconclusive) {
        return Some("one value a side");
    }
    let candidate = Some(findings.label(comparison.candidate));
    findings
        .warnings
        .iter()
        .any(|it| it.code == UNDERPOWERED && it.run.as_deref() == candidate)
        .then_some("so few samples")
}

/// How far a comparison's suite is worse, if it is.
fn suite_change(comparison: &Comparison, findings: &Findings) -> Option<String> {
    let suite = comparison.suite.as_ref()?;
    Some(crate::display::change(suite.speedup, &suite.metric, findings.unit(&suite.metric)))
}
