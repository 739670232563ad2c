//! A group as its figure sees it, and the choice of that figure.

use super::{bars, lines};
use crate::display;
use crate::explain::{Reading, Steps, Throughput};
use crate::figures::{Figure, Subject};
use crate::model::{Better, Finding, Group};
use crate::report::Report;
use crate::words;

/// With more sweeps than this, small multiples would run to many pages.
const MOST_SWEEPS: usize = 27;

/// A group's values, or the rates that are drawn in their place.
pub struct GroupView<'a> {
    pub report: &'a Report,
    /// The group's position in the report.
    pub at: usize,
    pub group: &'a Group,
    /// Present if the figure shows rates.
    pub throughput: Option<&'a Throughput>,
    pub steps: Option<&'a Steps>,
    /// What the figure shows, as its title.
    pub finding: String,
}

impl<'a> GroupView<'a> {
    /// The group at a position of the report.
    pub fn new(report: &'a Report, at: usize) -> Self {
        let group = &report.findings.groups[at];
        let is_shown =
            |rates: &&Throughput| rates.group_at == at && (rates.drawn || rates.unit == group.unit);
        let throughput = report.explanation().throughput.iter().find(is_shown);
        let steps = report.explanation().steps.iter().find(|steps| steps.group_at == at);
        Self { report, at, group, throughput, steps, finding: words::group_finding(group, &report.findings) }
    }

    /// Its lines or bars.
    pub fn draw(&self) -> Vec<Figure> {
        match self.group.sweeps.len() {
            _ if self.group.rows.is_empty() => Vec::new(),
            1..=MOST_SWEEPS if self.steps.is_none() => lines::draw(self),
            _ => bars::draw(self),
        }
    }

    /// The rates that replace the group's own values, if any do.
    pub fn rates(&self) -> Option<&'a Throughput> {
        self.throughput.filter(|rates| rates.drawn)
    }

    pub fn runs(&self) -> usize {
        self.report.findings.runs.len()
    }

    pub fn unit(&self) -> &'a str {
        self.rates().map_or(&self.group.unit, |rates| &rates.unit)
    }

    /// What is drawn, as a heading: `Time`, `Bandwidth`.
    pub fn quantity(&self) -> String {
        let name: &str = self.rates().map_or(&self.group.metric, |rates| &rates.quantity);
        let is_word = name.chars().all(|c| c.is_ascii_lowercase() || c == ' ');
        let (first, rest) = name.split_at(usize::from(is_word).min(name.len()));
        first.to_uppercase() + rest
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
        match self.group.better {
            Some(_) => display::direction_words(&self.group.metric, &self.group.unit),
            None => ("higher", "lower"),
        }
    }

    pub fn reading(&self, row: usize, run: usize) -> Option<Reading> {
        if let Some(rates) = self.rates() {
            return rates.rates[run][row].filter(|reading| reading.center.is_finite());
        }
        let case = self.report.findings.summary(&self.group.rows[row], run)?;
        Some(Reading { center: case.center?, low: case.low, high: case.high })
    }

    /// Every run's reading of a row.
    pub fn readings(&self, row: usize) -> impl Iterator<Item = Reading> + Clone {
        (0..self.runs()).filter_map(move |run| self.reading(row, run))
    }

    /// A row in each comparison that has it, with that comparison's position.
    pub fn changes(&self, row: usize) -> impl Iterator<Item = (usize, &'a Finding)> + Clone {
        let (report, row) = (self.report, &self.group.rows[row]);
        (0..report.findings.comparisons.len())
            .filter_map(move |at| Some((at, report.findings.compared(row, at)?)))
    }

    /// Every row in every comparison.
    pub fn all_changes(&self) -> impl Iterator<Item = &'a Finding> + Clone {
        (0..self.group.rows.len()).flat_map(|row| self.changes(row).map(|(_, case)| case))
    }

    pub fn subject(&self) -> Subject {
        Subject::Group { group: self.at }
    }

    /// The title of one of the group's figures.
    pub fn title(&self, part: usize, parts: usize) -> String {
        super::numbered(&self.finding, part, parts)
    }

    /// The alternative text of a figure of this `kind`.
    pub fn alt(&self, kind: &str) -> String {
        let runs = match &self.report.findings.runs[..] {
            [only] => only.info.label.clone(),
            [baseline, candidate] => format!("{} and {}", baseline.info.label, candidate.info.label),
            runs => display::counted(runs.len(), "run"),
        };
        let (quantity, group) = (self.quantity(), self.group);
        format!("{quantity} of {} in {runs}, as {kind}. {}.", group.title, self.finding.trim_end_matches('.'))
    }
}

/// The ends of a reading's interval, if it has one of any length.
pub fn interval(reading: Reading) -> Option<(f64, f64)> {
    reading.low.zip(reading.high).filter(|(low, high)| low < high)
}

/// The range of some readings. An interval may widen it, but not so far as to flatten the values.
pub fn range(readings: impl Iterator<Item = Reading>) -> Option<(f64, f64)> {
    super::axis::extent(readings.flat_map(|reading| {
        let (center, slack) = (reading.center, reading.center.abs() * 0.3);
        let (low, high) = interval(reading).unwrap_or((center, center));
        [center, low.max(center - slack), high.min(center + slack)]
    }))
}
