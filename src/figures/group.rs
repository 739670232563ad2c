//! A group as its figure sees it.

use super::drawing::{Canvas, Mark, Palette};
use super::{Figure, Subject, changes, runs};
use crate::explain::{Explanation, Reading, Steps, Throughput};
use crate::model::{Better, Finding, Findings, Group};
use crate::stats::location::extent;
use crate::{display, words};

/// A group's values, or the rates that are drawn in their place.
pub struct GroupView<'a> {
    pub findings: &'a Findings,
    pub explanation: &'a Explanation,
    pub palette: &'a Palette,
    /// The group's position in the report.
    pub at: usize,
    pub group: &'a Group,
    /// Present if the figure shows rates.
    pub throughput: Option<&'a Throughput>,
    pub steps: Option<&'a Steps>,
}

impl<'a> GroupView<'a> {
    /// The group at a position of the report.
    pub fn new(
        findings: &'a Findings,
        explanation: &'a Explanation,
        at: usize,
        palette: &'a Palette,
    ) -> Self {
        let group = &findings.groups[at];
        let is_shown =
            |rates: &&Throughput| rates.group_at == at && (rates.drawn || rates.unit == group.unit);
        let throughput = explanation.throughput.iter().find(is_shown);
        let steps = explanation.steps.iter().find(|steps| steps.group_at == at);
        Self { findings, explanation, palette, at, group, throughput, steps }
    }

    /// The rates that replace the group's own values, if any do.
    pub fn rates(&self) -> Option<&'a Throughput> {
        self.throughput.filter(|rates| rates.drawn)
    }

    pub fn runs(&self) -> usize {
        self.findings.runs.len()
    }

    /// Whether there are several runs and none is held against another.
    pub fn has_rivals(&self) -> bool {
        self.runs() > 1 && self.findings.comparisons.is_empty()
    }

    pub fn mark(&self, run: usize) -> Mark {
        runs::mark(self.findings, run)
    }

    pub fn unit(&self) -> &'a str {
        self.rates().map_or(&self.group.unit, |rates| &rates.unit)
    }

    /// What is drawn, as a heading: `Time`, `Bandwidth`.
    pub fn quantity(&self) -> String {
        let name: &str = self.rates().map_or(&self.group.metric, |rates| &rates.quantity);
        let is_word = name.chars().all(|c| c.is_ascii_lowercase() || c == ' ');
        if is_word { display::capitalised(name) } else { name.into() }
    }

    /// What stands beside the heading: the steps used, which way is better, and `more`.
    pub fn note(&self, more: Option<&str>) -> String {
        let better = match self.rates().map_or(self.group.better, |_| Some(Better::Higher)) {
            Some(Better::Lower) => Some("lower is better"),
            Some(Better::Higher) => Some("higher is better"),
            None => None,
        };
        let parts = [self.steps.map(|steps| &*steps.used), better, more];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The words for a speedup above and below 1.
    pub fn words(&self) -> (&'static str, &'static str) {
        self.group.direction_words()
    }

    /// The words for the two ends of a ranking.
    pub fn ends(&self) -> (&'static str, &'static str) {
        if self.group.better.is_some() { ("worst", "best") } else { ("lowest", "highest") }
    }

    /// A row's own threshold as a factor, which is 1 if it is not judged.
    pub fn threshold(&self, row: usize) -> f64 {
        self.changes(row).find_map(|(_, case)| changes::threshold_of(case)).unwrap_or(1.0)
    }

    pub fn reading(&self, row: usize, run: usize) -> Option<Reading> {
        if let Some(rates) = self.rates() {
            return rates.rates[run][row].filter(|reading| reading.center.is_finite());
        }
        Reading::of(self.findings.summary(&self.group.rows[row], run)?)
    }

    /// Every run's reading of a row.
    pub fn readings(&self, row: usize) -> impl Iterator<Item = Reading> + Clone {
        (0..self.runs()).filter_map(move |run| self.reading(row, run))
    }

    /// The range of some rows' readings. An interval may widen it, but not so far as to flatten the values.
    pub fn range(&self, rows: impl IntoIterator<Item = usize>) -> (f64, f64) {
        let ends = rows.into_iter().flat_map(|row| self.readings(row)).flat_map(|reading| {
            let (center, slack) = (reading.center, reading.center.abs() * 0.3);
            let (low, high) = reading.interval().unwrap_or((center, center));
            [center, low.max(center - slack), high.min(center + slack)]
        });
        extent(ends).unwrap_or_default()
    }

    /// A row in each comparison that has it, with that comparison's position.
    pub fn changes(&self, row: usize) -> impl Iterator<Item = (usize, &'a Finding)> + Clone {
        let (findings, row) = (self.findings, &self.group.rows[row]);
        (0..findings.comparisons.len()).filter_map(move |at| Some((at, findings.compared(row, at)?)))
    }

    /// Every row in every comparison.
    pub fn all_changes(&self) -> impl Iterator<Item = &'a Finding> + Clone {
        (0..self.group.rows.len()).flat_map(|row| self.changes(row).map(|(_, case)| case))
    }

    /// Ends one of the group's figures, which its alternative text calls `kind`.
    pub fn finish(&self, canvas: Canvas, height: f64, kind: &str) -> Figure {
        let runs = match &self.findings.runs[..] {
            [only] => only.info.name().into(),
            [first, second] => format!("{} and {}", first.info.name(), second.info.name()),
            runs => display::counted(runs.len(), "run"),
        };
        let (quantity, group) = (self.quantity(), &self.group.title);
        let title = match &self.findings.ranking {
            Some(ranking) => words::leads::finding(self.at, ranking, self.findings),
            None => words::group_finding(self.group, self.findings),
        };
        let alt = format!("{quantity} of {group} in {runs}, as {kind}. {}.", title.trim_end_matches('.'));
        canvas.finish(height, Subject::Group { group: self.at }, title, alt)
    }
}
