//! Counts of right and wrong findings.

use std::collections::BTreeSet;

/// A share as a whole percentage.
pub fn percent(part: usize, whole: usize) -> String {
    if whole == 0 { "–".into() } else { format!("{:.0}%", 100.0 * part as f64 / whole as f64) }
}

/// Findings against the truth, summed over trials.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub findings: usize,
    /// The findings that are true.
    pub right: usize,
    pub truths: usize,
    /// The truths that were found.
    pub found: usize,
}

impl Score {
    /// Adds a trial in which a finding is a case's name.
    pub fn add(&mut self, findings: &BTreeSet<String>, truths: &BTreeSet<String>) {
        let both = findings.intersection(truths).count();
        self.findings += findings.len();
        self.right += both;
        self.truths += truths.len();
        self.found += both;
    }

    pub fn precision(&self) -> String {
        percent(self.right, self.findings)
    }

    pub fn recall(&self) -> String {
        percent(self.found, self.truths)
    }
}
