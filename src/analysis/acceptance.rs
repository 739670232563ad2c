//! Regressions that the team has agreed to ship.

use super::verdict::{ROUNDING, limit};
use crate::model::{Acceptance, CaseComparison, Comparison, Settings, Verdict, Warning};

/// Marks the regressions that an acceptance covers, and warns of each acceptance that has lapsed.
pub fn apply(comparisons: &mut [Comparison], settings: &Settings) -> Vec<Warning> {
    if comparisons.is_empty() {
        return Vec::new();
    }
    settings.accepted.iter().filter_map(|acceptance| accept(acceptance, comparisons, settings)).collect()
}

fn accept(acceptance: &Acceptance, comparisons: &mut [Comparison], settings: &Settings) -> Option<Warning> {
    let pattern = acceptance.pattern.as_str();
    // Dates as `YYYY-MM-DD` sort as text.
    if let (Some(expires), Some(today)) = (&acceptance.expires, &settings.today)
        && expires < today
    {
        let message =
            format!("The accepted regression `{pattern}` expired on {expires}, and no longer applies.");
        return Some(Warning::caution("acceptance-expired", message).hint("Renew it, or remove it."));
    }
    let mut cases = (comparisons.iter_mut().flat_map(|comparison| &mut comparison.cases))
        .filter(|case| acceptance.pattern.selects(&case.group, &case.name))
        .peekable();
    if cases.peek().is_none() {
        let message = format!("The accepted regression `{pattern}` matches no case.");
        return Some(
            Warning::note("acceptance-unmatched", message).hint("Correct its pattern, or remove it."),
        );
    }
    let excess = format!("Beyond the accepted limit of {}%.", acceptance.limit);
    for case in cases.filter(|case| matches!(case.verdict, Verdict::Regressed | Verdict::Suspect)) {
        if is_within(case, acceptance) {
            case.accepted = Some(acceptance.reason.clone());
            case.reason.take_if(|reason| reason.starts_with("Beyond the accepted limit"));
        } else if case.accepted.is_none() {
            case.reason.get_or_insert_with(|| excess.clone());
        }
    }
    None
}

/// A move from zero has no speedup, and is beyond any finite limit.
fn is_within(case: &CaseComparison, acceptance: &Acceptance) -> bool {
    case.speedup.map_or(f64::INFINITY, |speedup| -speedup.ln()) <= limit(acceptance.limit) + ROUNDING
}
