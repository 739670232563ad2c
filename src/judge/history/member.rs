//! One noisy case, as its panel has fitted it.

use super::course::Course;
use super::machine::Excuse;
use super::robust::LOUD;
use super::series::Series;
use crate::stats::change_points::Search;

/// Each list has one entry for each run. The numbers are costs, as [`Series::cost`] gives them.
pub struct Member<'a> {
    /// Its position in the set.
    pub at: usize,
    pub series: &'a Series<'a>,
    pub costs: Vec<f64>,
    /// Without the machine's part; a gap where that was large and most of the move.
    pub cleaned: Vec<f64>,
    /// How much further than usual the centre is from the best sample.
    pub slack: Vec<f64>,
    pub excuses: Vec<Excuse>,
    pub course: Course,
}

impl Member<'_> {
    /// What is left of a run's cost once its level and the machine's part are taken away.
    pub fn error(&self, run: usize) -> f64 {
        self.costs[run] - self.excuses[run].amount - self.course.at(run)
    }

    /// Fits the levels again without what the machine did. A move beyond `loud` stands out from its noise.
    pub fn refit(&mut self, loud: f64, past: usize, search: Search) {
        let cleaned = |(run, excuse): (usize, &Excuse)| {
            let is_spoilt = excuse.unrest > self.error(run).abs().max(LOUD * loud);
            if is_spoilt { f64::NAN } else { self.costs[run] - excuse.amount }
        };
        let cleaned: Vec<f64> = self.excuses.iter().enumerate().map(cleaned).collect();
        if let Some(course) = Course::fit(&cleaned, past, search) {
            (self.cleaned, self.course) = (cleaned, course);
        }
    }
}
