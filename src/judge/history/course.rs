//! The levels that one series has held.

use std::ops::Range;

use super::robust::{middle, present, reach};
use crate::stats::change_points::{self, Search};
use crate::stats::location::mean;

/// The runs between two change points.
#[derive(Clone, Debug)]
pub struct Stage {
    pub runs: Range<usize>,
    /// The earlier runs that set its level: those that are neither gaps nor outliers.
    pub calm: Vec<usize>,
    /// Its level at the mean of those runs.
    level: f64,
    middle: f64,
    /// The change from one run to the next; zero unless it drifts.
    slope: f64,
}

impl Stage {
    /// `None` if no earlier run among `runs` has a value.
    fn fit(values: &[f64], past: usize, runs: Range<usize>, drifts: bool, typical: f64) -> Option<Self> {
        let earlier = runs.start..runs.end.min(past);
        let centre = middle(values[earlier.clone()].iter().copied());
        let reach = reach(&present(earlier.clone().map(|run| values[run] - centre)), typical);
        let calm: Vec<usize> = earlier.filter(|&run| (values[run] - centre).abs() <= reach).collect();
        if calm.is_empty() {
            return None;
        }
        let (x, y): (Vec<f64>, Vec<f64>) = calm.iter().map(|&run| (run as f64, values[run])).unzip();
        let (middle, level) = (mean(&x), mean(&y));
        let covariance = |y: &[f64]| x.iter().zip(y).map(|(x, y)| (x - middle) * y).sum::<f64>();
        let slope = if drifts && calm.len() > 2 { covariance(&y) / covariance(&x) } else { 0.0 };
        Some(Self { runs, calm, level, middle, slope })
    }

    /// The level in one run.
    pub fn at(&self, run: usize) -> f64 {
        self.level + self.slope * (run as f64 - self.middle)
    }

    /// The variance of that level, in units of one run's.
    pub fn leverage(&self) -> f64 {
        // At either end, a fitted line is four times as uncertain as a mean.
        (if self.slope == 0.0 { 1.0 } else { 4.0 }) / self.calm.len() as f64
    }
}

/// One or more stages that cover every run.
#[derive(Clone, Debug)]
pub struct Course {
    pub stages: Vec<Stage>,
    /// How many of the runs are earlier than the one being judged.
    past: usize,
    /// The deviation of similar series.
    typical: f64,
}

impl Course {
    /// The candidate helps to tell a step from a spike, but has no part in any level.
    /// `None` if no earlier run has a value.
    pub fn fit(values: &[f64], past: usize, search: Search) -> Option<Self> {
        let runs: Vec<usize> = (0..values.len()).filter(|&run| values[run].is_finite()).collect();
        let changes = change_points::find(&present(values.iter().copied()), search);
        // A step that one earlier run alone has seen could hide a change that is new tonight.
        let seen_twice = |&&step: &&usize| runs[step + 1] < past;
        let steps: Vec<usize> = changes.steps.iter().filter(seen_twice).map(|&step| runs[step]).collect();
        let blank = Self { stages: Vec::new(), past, typical: search.typical.unwrap_or(0.0) };
        blank.with_steps(values, &steps, changes.drifts)
    }

    /// The same series with these steps instead, where each stage then has an earlier value.
    pub fn restep(&mut self, values: &[f64], steps: &[usize]) {
        let drifts = self.drifts() && steps.last() == self.steps().last();
        if let Some(course) = self.with_steps(values, steps, drifts) {
            *self = course;
        }
    }

    fn with_steps(&self, values: &[f64], steps: &[usize], drifts: bool) -> Option<Self> {
        let bounds = [&[0], steps, &[values.len()]].concat();
        let stage = |runs: &[usize]| {
            Stage::fit(values, self.past, runs[0]..runs[1], drifts && runs[1] == values.len(), self.typical)
        };
        Some(Self { stages: bounds.windows(2).map(stage).collect::<Option<_>>()?, ..*self })
    }

    /// The stage that holds a run.
    pub fn stage(&self, run: usize) -> &Stage {
        &self.stages[self.stages.partition_point(|stage| stage.runs.start <= run) - 1]
    }

    /// The level in one run. A slope is not carried on into the run being judged.
    pub fn at(&self, run: usize) -> f64 {
        self.stage(run).at(run.min(self.past - 1))
    }

    /// How far each value lies from its level.
    pub fn residuals(&self, values: &[f64]) -> Vec<f64> {
        values.iter().enumerate().map(|(run, value)| value - self.at(run)).collect()
    }

    /// The first run at each new level.
    pub fn steps(&self) -> Vec<usize> {
        self.stages[1..].iter().map(|stage| stage.runs.start).collect()
    }

    /// Whether it follows a slope at present.
    fn drifts(&self) -> bool {
        self.stage(self.past).slope != 0.0
    }

    /// How many numbers were fitted.
    pub fn parameters(&self) -> usize {
        self.stages.len() + self.stages.iter().filter(|stage| stage.slope != 0.0).count()
    }
}
