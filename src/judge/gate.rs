//! Whether `check` passes, and why not.

use crate::model::{Cause, Comparison, Decision, FailOn, Findings, Gate, Objection, Severity, Verdict};

/// The gate on findings whose warnings are final.
pub fn decide(findings: &Findings) -> Gate {
    let mut objections = Vec::new();
    for (at, comparison) in findings.comparisons.iter().enumerate() {
        objections.extend(
            causes(comparison, findings).into_iter().map(|cause| Objection { cause, comparison: Some(at) }),
        );
    }
    if findings.settings.fail_on.contains(&FailOn::Warning) && !findings.warnings.is_empty() {
        objections.push(Objection { cause: Cause::Warnings(findings.warnings.len()), comparison: None });
    }
    let decision =
        objections.iter().map(|objection| objection.cause.decision()).min().unwrap_or(Decision::Pass);
    Gate { decision, passed: decision == Decision::Pass, objections }
}

fn causes(comparison: &Comparison, findings: &Findings) -> Vec<Cause> {
    let fails_on = |verdict| findings.settings.fail_on.contains(&FailOn::Verdict(verdict));
    let mut causes = Vec::new();
    for &verdict in Verdict::ALL.iter().filter(|&&verdict| fails_on(verdict)) {
        let cases = comparison.with(verdict).filter(|case| case.accepted.is_none()).count();
        causes.extend((cases > 0).then_some(Cause::Cases(cases, verdict)));
    }
    let mut losses = findings.warnings.iter().filter(|warning| warning.severity == Severity::Loss);
    if losses.any(|warning| warning.run.as_deref() == Some(findings.label(comparison.candidate))) {
        causes.push(Cause::Loss);
    }
    // A suite that skipped everything, for want of a GPU say, has shown nothing.
    if causes.is_empty() && comparison.counts.judged() + comparison.counts.of(Verdict::Unjudged) == 0 {
        causes.push(Cause::NothingMeasured);
    }
    if comparison.suite.as_ref().is_some_and(|suite| suite.is_alone) && fails_on(Verdict::Regressed) {
        causes.push(Cause::Suite);
    }
    causes
}
