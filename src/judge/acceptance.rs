//! Regressions that the team has agreed to ship.

use super::verdict::{ROUNDING, limit};
use crate::model::{
    Acceptance, Change, Comparison, Finding, Reason, Settings, Standing, Warning, applies_to,
};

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

/// Whether a case's change is within what is accepted for it, whatever its verdict. Steps of a history add up.
pub fn covers(case: &Finding, settings: &Settings) -> bool {
    in_force(&case.group, &case.name, &case.metric, settings)
        .is_some_and(|at| allows(&settings.accepted[at], case.speedup, case.earlier_loss))
}

/// A case that is worse than it was in a history, marked if an acceptance covers that.
pub fn mark(standing: Standing, settings: &Settings) -> Standing {
    let Change { group, name, metric, speedup, .. } = &standing.change;
    let applies = standing.is_worse && standing.recovered.is_none();
    let covers = |&at: &usize| applies && allows(&settings.accepted[at], *speedup, 0.0);
    Standing { accepted: in_force(group, name, metric, settings).filter(covers), ..standing }
}

/// Whether a change and an earlier loss together stay within its limit.
fn allows(acceptance: &Acceptance, speedup: Option<f64>, earlier_loss: f64) -> bool {
    // A move from zero has no speedup, and is beyond any finite limit.
    speedup.map_or(f64::INFINITY, |speedup| earlier_loss - speedup.ln()) <= limit(acceptance.limit) + ROUNDING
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
