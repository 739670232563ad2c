//! The cases that share a figure, lined up across the runs.

use super::{Better, Counts, Geomean, Name, Scaling};
use crate::display;

/// The cases of one group and one metric.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: Name,
    /// The name as it is shown; unique among the groups of its metric.
    pub title: String,
    pub caption: Option<String>,
    pub metric: Name,
    pub unit: Name,
    pub better: Option<Better>,
    /// One for each comparison.
    pub results: Vec<GroupResult>,
    /// In the input's order.
    pub rows: Vec<Row>,
    /// Empty where the figure is bars. Otherwise each row is in exactly one.
    pub sweeps: Vec<Sweep>,
}

/// What became of a group in one comparison.
#[derive(Clone, Debug)]
pub struct GroupResult {
    pub counts: Counts,
    pub geomean: Option<Geomean>,
}

/// One case across all the runs.
#[derive(Clone, Debug)]
pub struct Row {
    /// Short, and unique in its group.
    pub label: Name,
    /// For each run, its position in `runs[i].cases`.
    pub in_run: Vec<Option<usize>>,
    /// For each comparison, its position in `comparisons[i].cases`.
    pub in_comparison: Vec<Option<usize>>,
}

/// Cases of a group that differ in one numeric parameter.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// Unique in the report for its metric: the group's name, then any `fixed` values.
    pub name: String,
    /// The key of the swept parameter.
    pub axis: Name,
    /// What sets it apart from the group's other sweeps, such as `poly=IEEE, align=0`.
    pub fixed: String,
    pub scaling: Option<Scaling>,
    /// By rising `x`.
    pub points: Vec<SweepPoint>,
}

/// A case's place in a sweep.
#[derive(Clone, Debug)]
pub struct SweepPoint {
    pub x: f64,
    /// The parameter as the harness wrote it.
    pub text: Name,
    /// Its position in [`Group::rows`].
    pub row: usize,
}

impl Group {
    /// The words for a speedup above and below 1. Where neither way is better, they only say which way it went.
    pub fn direction_words(&self) -> (&'static str, &'static str) {
        self.better.map_or(("higher", "lower"), |_| display::direction_words(&self.metric, &self.unit))
    }

    /// Whether a sweep's parameter is a number of bytes, going by its name or by its largest case's label.
    pub fn counts_bytes(&self, sweep: &Sweep) -> bool {
        let name = sweep.axis.to_lowercase();
        let says_so = |point: &SweepPoint| self.rows[point.row].label.contains(&binary_size(point.x));
        name.contains("byte") || sweep.points.last().is_some_and(says_so)
    }
}

impl Sweep {
    /// Whether every point is zero or a power of two, written out in digits.
    pub fn is_binary(&self) -> bool {
        self.points.iter().all(|SweepPoint { x, text, .. }| {
            text.bytes().all(|byte| byte.is_ascii_digit()) && (*x == 0.0 || x.log2().fract() == 0.0)
        })
    }
}

/// A number of bytes with a binary prefix: `4 MiB`, `22.9 KiB`.
pub fn binary_size(bytes: f64) -> String {
    const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];
    let step = ((bytes.log2() / 10.0) as usize).min(UNITS.len() - 1);
    display::value(bytes / 1024_f64.powi(step as i32), UNITS[step])
}
