//! The report as text for a terminal. It carries ANSI styles, which the printer strips where unwanted.

pub mod layout;
mod messages;
pub mod style;

pub use messages::*;

use self::layout::{paragraph, tables};
use self::style::{BAD, DOUBT, FAINT, GOOD, PLAIN, STRONG, paint};
use super::listing::{self, Listing, summary};
use crate::model::display::printable;
use crate::model::{Gate, Overall, Report, Verdict};

/// A suite of up to this many cases is listed whole, as it fits on a screen.
const SMALL_SUITE: usize = 30;

/// How much of a report is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The verdict and the few worst cases, beside a document that has the rest.
    Summary,
    /// The largest changes of each kind.
    Changes,
    /// Every case.
    Everything,
}

impl Detail {
    /// How many cases of a verdict are listed, in a suite of this size.
    fn rows(self, verdict: Verdict, suite: usize) -> usize {
        match (self, verdict) {
            (Self::Summary, Verdict::Regressed | Verdict::Suspect | Verdict::Failed) => 5,
            (Self::Summary, _) => 0,
            (Self::Everything, _) => usize::MAX,
            (Self::Changes, _) if suite <= SMALL_SUITE => usize::MAX,
            (Self::Changes, Verdict::Regressed | Verdict::Suspect | Verdict::Failed) => 20,
            (Self::Changes, Verdict::Unchanged) => 0,
            (Self::Changes, Verdict::Improved) => 10,
            (Self::Changes, _) => 5,
        }
    }
}

/// The verdicts, fitted to a terminal of `width` columns; with none, lines are neither cut nor wrapped.
pub fn render(report: &Report, detail: Detail, width: Option<usize>) -> String {
    let listed = |mut listings: Vec<Listing>| {
        listings.retain(|listing| !listing.rows.is_empty());
        tables(&listings, width, if detail == Detail::Summary { "" } else { "; --all-cases lists them" })
    };
    if report.comparisons.is_empty() {
        let cases = listing::described(report, detail.rows(Verdict::Regressed, usize::MAX).max(10));
        return paragraph(STRONG, &summary::lone_run(report), width) + "\n" + &listed(Vec::from_iter(cases));
    }
    let mut text = String::new();
    if let Some(history) = &report.history {
        let mut earlier = listing::earlier(report, detail.rows(Verdict::Suspect, usize::MAX));
        earlier.retain(|listing| detail != Detail::Summary || listing.is_grave());
        text += &paragraph(STRONG, "Earlier runs", width);
        text += &(paragraph(PLAIN, &history.sentence, width) + "\n" + &listed(earlier));
    }
    // Each verdict follows its tables, so that it is what remains on the screen.
    for (at, comparison) in report.comparisons.iter().enumerate() {
        text += &(paragraph(STRONG, &summary::pair(comparison), width) + "\n");
        text += &listed(listing::compared(report, comparison, |verdict| {
            detail.rows(verdict, comparison.cases.len())
        }));
        text += &(layout::facts(&summary::facts(report, at), width) + "\n");
        let tone = match comparison.verdict {
            Overall::Regressed | Overall::Mixed => BAD,
            Overall::Improved | Overall::Unchanged => GOOD,
            Overall::Inconclusive => DOUBT,
        };
        text += &paragraph(tone.bold(), &comparison.headline, width);
        text += &(paragraph(PLAIN, &comparison.sentence, width) + "\n");
    }
    text
}

/// The line that names what was written, if anything was.
pub fn written(names: &[String]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!("{} {}\n", paint(FAINT, "Wrote"), printable(&names.join(", ")))
}

/// The last line of a check.
pub fn gate(gate: &Gate) -> String {
    if gate.passed {
        return paint(GOOD.bold(), "Check passed") + "\n";
    }
    format!("{}: {}\n", paint(BAD.bold(), "Check failed"), printable(&gate.reasons.join("; ")))
}
