//! Regressions that the team has agreed to ship.

use super::verdict::{ROUNDING, limit};
use crate::model::{Acceptance, Comparison, Finding, Reason, Settings, Warning};

/// The case, marked if it is a regression that an acceptance covers.
pub fn apply(case: Finding, settings: &Settings) -> Finding {
    let matching = settings.accepted.iter().enumerate().filter(|(_, acceptance)| {
        case.verdict.is_worse()
            && expiry(acceptance, settings).is_none()
            && acceptance.pattern.selects(&case.group, &case.name)
    });
    // A move from zero has no speedup, and is beyond any finite limit.
    let loss = case.speedup.map_or(f64::INFINITY, |speedup| -speedup.ln());
    match matching.max_by(|a, b| a.1.limit.total_cmp(&b.1.limit)) {
        Some((at, widest)) if loss <= limit(widest.limit) + ROUNDING => {
            Finding { accepted: Some(at), ..case }
        }
        Some((_, widest)) => Finding { reason: Some(Reason::BeyondAccepted(widest.limit)), ..case },
        None => case,
    }
}

/// Its last day, if that has passed. Dates as `YYYY-MM-DD` sort as text.
fn expiry<'a>(acceptance: &'a Acceptance, settings: &Settings) -> Option<&'a String> {
    acceptance
        .expires
        .as_ref()
        .filter(|&expires| settings.today.as_ref().is_some_and(|today| expires < today))
}

/// A warning for each acceptance that does nothing.
pub fn lapsed(comparisons: &[Comparison], settings: &Settings) -> Vec<Warning> {
    let warning = |acceptance: &Acceptance| {
        let pattern = acceptance.pattern.as_str();
        if let Some(expires) = expiry(acceptance, settings) {
            let message =
                format!("The accepted regression `{pattern}` expired on {expires}, and no longer applies.");
            return Some(Warning::caution("acceptance-expired", message).hint("Renew it, or remove it."));
        }
        let mut cases = comparisons.iter().flat_map(|comparison| &comparison.cases);
        (!cases.any(|case| acceptance.pattern.selects(&case.group, &case.name))).then(|| {
            let message = format!("The accepted regression `{pattern}` matches no case.");
            Warning::note("acceptance-unmatched", message).hint("Correct its pattern, or remove it.")
        })
    };
    settings.accepted.iter().filter(|_| !comparisons.is_empty()).filter_map(warning).collect()
}
