//! A comparison's verdict in one line.

use super::{handicap, newly_skipped, shared_words, suite_change, tally};
use crate::display::share;
use crate::model::Findings;
use crate::model::{Comparison, Overall, Verdict};

/// The verdict in a few words. Good news never stands without the bad news beside it.
pub fn headline(comparison: &Comparison, findings: &Findings) -> String {
    if comparison.suite_alone().is_some() {
        return format!(
            "Regressed: the suite as a whole is {}",
            suite_change(comparison, findings).unwrap_or_default()
        );
    }
    let counts = &comparison.counts;
    let of = |verdict| (counts.of(verdict), verdict);
    let (regressed, improved) = (of(Verdict::Regressed), of(Verdict::Improved));
    let (suspect, failed, removed) = (of(Verdict::Suspect), of(Verdict::Failed), of(Verdict::Removed));
    let troubles = tally(&[suspect, failed, removed, newly_skipped(comparison)], None);
    let but = |good_news: String| {
        if troubles.is_empty() { good_news } else { format!("{good_news}, but {troubles}") }
    };
    let judged = counts.judged();
    match comparison.verdict {
        Overall::Mixed => format!("Mixed: {}", tally(&[regressed, improved, suspect, failed], None)),
        Overall::Regressed if suspect.0 + failed.0 == 0 => {
            format!("Regressed: {}", moved(comparison, regressed))
        }
        Overall::Regressed => format!("Regressed: {}", tally(&[regressed, suspect, failed], Some(judged))),
        Overall::Improved if troubles.is_empty() => {
            format!("Improved: {}, and none regressed", moved(comparison, improved))
        }
        Overall::Improved => but(format!("Improved: {}", moved(comparison, improved))),
        Overall::Unchanged => but(format!("Unchanged in {}", share(counts.of(Verdict::Unchanged), judged))),
        Overall::Inconclusive if suspect.0 > 0 => {
            format!("Inconclusive: no change is proven, but {troubles}")
        }
        Overall::Inconclusive if judged > 0 => but(match handicap(comparison, findings) {
            Some(handicap) => format!("Inconclusive: no change detected, as {handicap} cannot prove any"),
            None => "Inconclusive: no change detected".into(),
        }),
        Overall::Inconclusive if troubles.is_empty() => "Inconclusive: no case could be judged".into(),
        Overall::Inconclusive => format!("Inconclusive: {troubles}"),
    }
}

/// `3 of 200 cases are slower`.
fn moved(comparison: &Comparison, (cases, verdict): (usize, Verdict)) -> String {
    let (gain, loss) = shared_words(comparison.with(verdict));
    let (is, word) =
        (if cases == 1 { "is" } else { "are" }, if verdict == Verdict::Improved { gain } else { loss });
    format!("{} {is} {word}", share(cases, comparison.counts.judged()))
}
