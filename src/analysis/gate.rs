//! Whether `check` passes, and why not.

use super::words::tally;
use crate::model::display::counted;
use crate::model::{Comparison, FailOn, Gate, Report, Severity, Verdict};

/// The gate on a report whose verdicts and warnings are final.
pub fn decide(report: &Report) -> Gate {
    let mut reasons = Vec::new();
    for comparison in &report.comparisons {
        let several = report.comparisons.len() > 1;
        let place = if several { format!(" in {}", comparison.candidate) } else { String::new() };
        reasons.extend(failures(comparison, report).into_iter().map(|reason| reason + &place));
    }
    if report.settings.fail_on.contains(&FailOn::Warning) && !report.warnings.is_empty() {
        reasons.push(counted(report.warnings.len(), "warning"));
    }
    Gate { passed: reasons.is_empty(), reasons }
}

fn failures(comparison: &Comparison, report: &Report) -> Vec<String> {
    let mut reasons = Vec::new();
    for verdict in
        Verdict::ALL.into_iter().filter(|&it| report.settings.fail_on.contains(&FailOn::Verdict(it)))
    {
        let cases =
            comparison.cases.iter().filter(|case| case.verdict == verdict && case.accepted.is_none()).count();
        if cases > 0 {
            reasons.push(tally(&[(cases, verdict)], None));
        }
    }
    let mut losses = report.warnings.iter().filter(|warning| warning.severity == Severity::Loss);
    if losses.any(|warning| warning.run.as_ref() == Some(&comparison.candidate)) {
        reasons.push("results were unreadable or cut short".into());
    }
    // A suite that skipped everything, for want of a GPU say, has shown nothing.
    if reasons.is_empty() && comparison.counts.judged() + comparison.counts.of(Verdict::Unjudged) == 0 {
        reasons.push("no case was measured on both sides".into());
    }
    reasons
}
