//! The findings in plain English. The document, the figures' titles and the JSON all take their sentences from here.

mod advice;
mod basis;
mod benchmarks;
pub mod budget;
mod change;
mod gate;
mod group;
mod headline;
mod history;
pub mod leads;
pub mod matrix;
mod names;
pub mod ranking;
mod reason;
mod sentence;
mod subject;

pub use self::advice::{next_step, rule};
pub use self::basis::basis;
pub use self::benchmarks::{Benchmark, Benchmarks, State};
pub use self::gate::objections;
pub use self::group::group_finding;
pub use self::headline::{despite_geomean, further_clause, headline, state_clause};
pub use self::history::history_sentence;
pub use self::names::{CaseNames, group_title, named};
pub use self::reason::{acceptance, acceptance_note, reason, remark};
pub use self::sentence::{ruled_out, sentence};
pub use self::subject::{machine, subject};
use crate::display::{count, counted, listed, share_of};
use crate::model::{Comparison, Findings, Verdict};

/// `3 benchmarks regressed, 1 is missing and 2 failed`, leaving out the zeros. The first may be a share of `whole`.
fn tally(counts: &[(usize, Verdict)], whole: Option<usize>) -> String {
    let clause = |(at, &(cases, verdict)): (usize, &(usize, Verdict))| {
        let subject = match (at, whole) {
            (0, Some(whole)) => share_of(cases, whole, "benchmark"),
            (0, None) => counted(cases, "benchmark"),
            _ => count(cases),
        };
        format!("{subject} {}", predicate(verdict, cases))
    };
    listed(counts.iter().filter(|(cases, _)| *cases > 0).enumerate().map(clause), usize::MAX)
}

fn predicate(verdict: Verdict, cases: usize) -> String {
    let [is, was, has] = if cases == 1 { ["is", "was", "has"] } else { ["are", "were", "have"] };
    match verdict {
        Verdict::Regressed | Verdict::Improved | Verdict::Failed => verdict.label().into(),
        Verdict::Skipped => format!("{was} skipped"),
        Verdict::Inconclusive | Verdict::Unjudged => format!("{has} {}", verdict.label()),
        _ => format!("{is} {}", verdict.label()),
    }
}

/// How far a comparison's suite is worse, if it is.
fn suite_change(comparison: &Comparison, findings: &Findings) -> Option<String> {
    let suite = comparison.suite.as_ref()?;
    Some(crate::display::change(suite.speedup, &suite.metric, findings.unit(&suite.metric)))
}
