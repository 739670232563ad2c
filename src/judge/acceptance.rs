//! Regressions that the team has agreed to ship.

use super::verdict::{ROUNDING, limit};
use crate::model::{Acceptance, Comparison, Finding, Reason, Settings, Standing, Warning, applies_to};

/// The case, marked if it is a regression that an acceptance covers.
pub fn apply(case: Finding, settings: &Settings) -> Finding {
    match in_force(&case.group, &case.name, &case.metric, settings).filter(|_| case.verdict.is_worse()) {
        Some(at) if covers(&case, settings) => Finding { accepted: Some(at), ..case },
        Some(at) => Finding { reason: Some(Reason::BeyondAccepted(settings.accepted[at].limit)), ..case },
        None => case,
    }
}

/// The position of the acceptance that applies to a case. Of several, the last does.
pub fn in_force(group: &str, name: &str, metric: &str, settings: &Settings) -> Option<usize> {
    settings.accepted.iter().rposition(|it| {
        expiry(it, settings).is_none() && it.pattern.selects(group, name) && applies_to(&it.metric, metric)
    })
}

/// Whether a case's change is within what is accepted for it, whatever its verdict.
pub fn covers(case: &Finding, settings: &Settings) -> bool {
    // A move from zero has no speedup, and is beyond any finite limit.
    let loss = case.speedup.map_or(f64::INFINITY, |speedup| -speedup.ln());
    in_force(&case.group, &case.name, &case.metric, settings)
        .is_some_and(|at| loss <= limit(settings.accepted[at].limit) + ROUNDING)
}

/// The position of the acceptance that covers a case that is worse than it was in a history.
pub fn of_standing(Standing { change, .. }: &Standing, settings: &Settings) -> Option<usize> {
    let loss = change.speedup.map_or(f64::INFINITY, |speedup| -speedup.ln());
    let covers = |&at: &usize| loss > 0.0 && loss <= limit(settings.accepted[at].limit) + ROUNDING;
    in_force(&change.group, &change.name, &change.metric, settings).filter(covers)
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
