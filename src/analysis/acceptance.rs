//! Regressions that the team has agreed to ship.

use super::verdict::{ROUNDING, limit};
use crate::model::{Acceptance, CaseComparison, Comparison, Settings, Verdict, Warning};

/// Marks the regressions that an acceptance covers, and warns of each acceptance that does nothing.
pub fn apply(comparisons: &mut [Comparison], settings: &Settings) -> Vec<Warning> {
    let (mut in_force, mut warnings) = (Vec::new(), Vec::new());
    for acceptance in settings.accepted.iter().filter(|_| !comparisons.is_empty()) {
        match lapse(acceptance, comparisons, settings) {
            Some(warning) => warnings.push(warning),
            None => in_force.push(acceptance),
        }
    }
    let cases = comparisons.iter_mut().flat_map(|comparison| &mut comparison.cases);
    for case in cases.filter(|case| matches!(case.verdict, Verdict::Regressed | Verdict::Suspect)) {
        let matching =
            in_force.iter().filter(|acceptance| acceptance.pattern.selects(&case.group, &case.name));
        match matching.max_by(|a, b| a.limit.total_cmp(&b.limit)) {
            Some(widest) if is_within(case, widest) => case.accepted = Some(widest.reason.clone()),
            Some(widest) => case.reason = Some(format!("Beyond the accepted limit of {}%.", widest.limit)),
            None => {}
        }
    }
    warnings
}

/// Why an acceptance is not in force, if it is not.
fn lapse(acceptance: &Acceptance, comparisons: &[Comparison], settings: &Settings) -> Option<Warning> {
    let pattern = acceptance.pattern.as_str();
    // Dates as `YYYY-MM-DD` sort as text.
    if let (Some(expires), Some(today)) = (&acceptance.expires, &settings.today)
        && expires < today
    {
        let message =
            format!("The accepted regression `{pattern}` expired on {expires}, and no longer applies.");
        return Some(Warning::caution("acceptance-expired", message).hint("Renew it, or remove it."));
    }
    let mut cases = comparisons.iter().flat_map(|comparison| &comparison.cases);
    (!cases.any(|case| acceptance.pattern.selects(&case.group, &case.name))).then(|| {
        let message = format!("The accepted regression `{pattern}` matches no case.");
        Warning::note("acceptance-unmatched", message).hint("Correct its pattern, or remove it.")
    })
}

/// A move from zero has no speedup, and is beyond any finite limit.
fn is_within(case: &CaseComparison, acceptance: &Acceptance) -> bool {
    case.speedup.map_or(f64::INFINITY, |speedup| -speedup.ln()) <= limit(acceptance.limit) + ROUNDING
}
