//! One night judged by perfpress and by the rules that other tools use.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use statrs::statistics::{Data, Median, OrderStatistics, Statistics};

use crate::Result;
use crate::program::{Timings, changed, names, report, write_run};

/// The head of a table with a column for each rule.
pub fn print_header(subject: &str) {
    println!("| {subject} | perfpress | Mann-Whitney, two runs | z-score above 5 | Q3 + 3 IQR | Target |");
    println!("|---|--:|--:|--:|--:|---|");
}

/// A row of that table; a rule with no cell has a dash.
pub fn print_row(label: &str, cells: &[String], target: &str) {
    let cell = |rule: usize| cells.get(rule).map_or("–", String::as_str);
    println!("| {label} | {} | {target} |", [0, 1, 2, 3].map(cell).join(" | "));
}

/// A history on disk that grows by one run at a time. Every run has the same cases in the same order.
pub struct Nights<'a> {
    folder: &'a Path,
    /// By run, then by case.
    medians: Vec<Vec<f64>>,
}

/// The cases that each rule calls changed, in the header's order, and perfpress's whole report.
pub struct Judged {
    pub changed: [BTreeSet<String>; 4],
    pub report: Value,
}

impl<'a> Nights<'a> {
    /// An empty history in `folder`.
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, medians: Vec::new() }
    }

    /// The label of a run, counted from 0.
    pub fn label(night: usize) -> String {
        format!("night-{night:03}")
    }

    /// Adds a run to the past.
    pub fn add(&mut self, run: &[Timings]) -> Result<()> {
        self.write_next(run)?;
        self.medians.push(run.iter().map(median).collect());
        Ok(())
    }

    /// Judges a run as the next one, without adding it.
    pub fn judge(&self, run: &[Timings]) -> Result<Judged> {
        let newest = self.write_next(run)?;
        let previous = format!("history/{}", Self::label(self.medians.len() - 1));
        let two_runs = report(self.folder, &[&previous, &newest, "--test", "mwu"])?;
        let mann_whitney = names(&two_runs, |case| case["p"].as_f64().is_some_and(|p| p <= 0.05));
        let by_rule = |rule: fn(&[f64], f64) -> bool| {
            let past = |case: usize| self.medians.iter().map(|run| run[case]).collect::<Vec<_>>();
            let flagged = run.iter().enumerate().filter(|&(at, case)| rule(&past(at), median(case)));
            flagged.map(|(_, case)| case.name.clone()).collect()
        };
        let report = report(self.folder, &["--history", "history"])?;
        Ok(Judged { changed: [changed(&report), mann_whitney, by_rule(z_score), by_rule(fence)], report })
    }

    fn write_next(&self, run: &[Timings]) -> Result<String> {
        let path = format!("history/{}", Self::label(self.medians.len()));
        write_run(&self.folder.join(&path), run)?;
        Ok(path)
    }
}

fn median(case: &Timings) -> f64 {
    Data::new(case.samples.clone()).median()
}

/// The value is more than five deviations from the mean of the earlier ones.
fn z_score(past: &[f64], value: f64) -> bool {
    (value - past.mean()).abs() > 5.0 * past.std_dev()
}

/// The relative change from the last run is beyond Q3 + 3 IQR of the earlier ones.
fn fence(past: &[f64], value: f64) -> bool {
    let change = |before: f64, after: f64| (after / before - 1.0).abs();
    let mut changes = Data::new(past.windows(2).map(|pair| change(pair[0], pair[1])).collect::<Vec<_>>());
    change(past[past.len() - 1], value) > changes.upper_quartile() + 3.0 * changes.interquartile_range()
}
