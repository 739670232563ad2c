//! Why the check does not pass.

use super::{suite_change, tally};
use crate::display::counted;
use crate::model::{Cause, Findings, Gate, Objection};

/// A phrase for each objection, such as `59 cases regressed`.
pub fn objections(gate: &Gate, findings: &Findings) -> Vec<String> {
    let phrase = |objection: &Objection| {
        let comparison = objection.comparison.map(|at| &findings.comparisons[at]);
        let cause = match objection.cause {
            Cause::Cases(cases, verdict) => tally(&[(cases, verdict)], None),
            Cause::Suite => {
                format!(
                    "the suite as a whole is {}",
                    comparison.and_then(|it| suite_change(it, findings)).unwrap_or_default()
                )
            }
            Cause::Loss => "results were unreadable or cut short".into(),
            Cause::NothingMeasured => "no case was measured on both sides".into(),
            Cause::Warnings(warnings) => counted(warnings, "warning"),
        };
        match comparison.filter(|_| findings.comparisons.len() > 1) {
            Some(comparison) => format!("{cause} in {}", findings.label(comparison.candidate)),
            None => cause,
        }
    };
    gate.objections.iter().map(phrase).collect()
}
