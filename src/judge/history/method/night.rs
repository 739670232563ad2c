//! One run, as the method remembers it.

use super::gaps::{largest, middle, shared};

/// An error of this many of its case's scales stands out.
pub const OUTLYING: f64 = 3.0;

/// How many cases on either side of one, in the order of the input, share its luck.
const NEIGHBOURS: usize = 2;

/// How many of a run's largest errors can matter as spikes.
pub const SPIKES: usize = 25;

/// A run is disturbed if one case in so many stands out and is not proven to have changed.
const DISTURBED: usize = 4;

/// Its lists have a value for each case. `errors` has one more, at the end, for the suite.
#[derive(Clone, Default)]
pub struct Night {
    /// The kind of machine that it records.
    pub machine: Option<usize>,
    /// Less the steps up to this run, so that runs differ only by their machine and by noise.
    pub costs: Vec<f64>,
    /// No earlier run records that kind, so little can be expected of it.
    pub is_new_machine: bool,
    /// How much worse than expected: the suite by its median case, and each case beyond that.
    pub errors: Vec<f64>,
    /// The part of each error that the case's neighbours share. A gap where the error lasted, and so is no noise.
    pub stretches: Vec<f64>,
    /// Each case's scale at the time.
    pub scales: Vec<f64>,
    /// How many times as far as usual the cases strayed, and at least 1.
    pub dispersion: f64,
    pub is_disturbed: bool,
    /// Its largest errors, in scales. Empty until the run is settled.
    pub spikes: Vec<f64>,
    /// The furthest that a stretch moved; zero until then.
    pub widest: f64,
}

impl Night {
    /// The suite's error; zero where too few cases make a suite.
    pub fn shift(&self) -> f64 {
        self.errors.last().copied().filter(|shift| shift.is_finite()).unwrap_or(0.0)
    }

    /// How much worse than expected a case is in all.
    pub fn total(&self, case: usize) -> f64 {
        self.errors[case] + self.shift()
    }

    /// An error without what the machine explains, as it would have been in a calm run.
    pub fn calm_error(&self, case: usize) -> f64 {
        (self.errors[case] - self.stretches.get(case).unwrap_or(&0.0)) / self.dispersion
    }

    /// That of each case.
    pub fn calm_errors(&self) -> impl Iterator<Item = f64> {
        self.errors.iter().zip(&self.stretches).map(|(error, stretch)| (error - stretch) / self.dispersion)
    }

    /// The cases that have an error.
    pub fn measured(&self) -> Vec<usize> {
        (0..self.costs.len()).filter(|&case| self.errors[case].is_finite()).collect()
    }

    /// Finds the stretches of neighbours that moved together, and lays up to `limit` of that to the machine.
    pub fn find_stretches(&mut self, limit: f64) {
        let (cases, width) = (self.measured(), 2 * NEIGHBOURS + 1);
        self.stretches = vec![0.0; self.costs.len()];
        for (at, &case) in cases.iter().enumerate().filter(|_| cases.len() > 2 * width) {
            let (error, bound) = (self.errors[case], OUTLYING * self.scales[case]);
            if error.abs() > bound {
                let around = &cases[at.saturating_sub(NEIGHBOURS).min(cases.len() - width)..][..width];
                let stretch = shared(error, middle(around.iter().map(|&other| self.errors[other])));
                self.stretches[case] = if stretch.abs() > bound { stretch.clamp(-limit, limit) } else { 0.0 };
            }
        }
    }

    /// Whether a case stands out, where the suite usually strays by `usual`.
    pub fn is_outlier(&self, case: usize, usual: f64) -> bool {
        self.total(case).abs() > OUTLYING * self.scales[case].hypot(usual)
    }

    /// Whether so many outliers make it a disturbed run.
    pub fn is_disturbed_by(&self, outliers: usize) -> bool {
        self.is_new_machine || (outliers > NEIGHBOURS && DISTURBED * outliers >= self.measured().len())
    }

    /// Takes its errors for noise, now that no step can begin in it, but for those that the `later` runs kept.
    pub fn settle(&mut self, later: &[Night], usual: f64) {
        let mut passing = self.clone();
        let lasts = |&case: &usize| {
            self.errors[case].abs() > OUTLYING * self.scales[case]
                && later.iter().all(|night| night.errors[case] / self.errors[case] > 0.5)
        };
        let lasting = Vec::from_iter(self.measured().into_iter().filter(lasts));
        lasting.iter().for_each(|&case| passing.errors[case] = f64::NAN);
        passing.find_stretches(f64::INFINITY);
        let outliers = passing.measured().into_iter().filter(|&case| passing.is_outlier(case, usual)).count();
        self.is_disturbed = self.is_disturbed_by(outliers);
        self.stretches = passing.stretches;
        self.widest = self.stretches.iter().fold(0.0, |widest, it| it.abs().max(widest));
        lasting.iter().for_each(|&case| self.stretches[case] = f64::NAN);

        let scales = std::mem::take(&mut self.scales);
        self.spikes = largest(self.calm_errors().zip(scales).map(|(error, scale)| error / scale), SPIKES);
    }
}
