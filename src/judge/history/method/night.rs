//! One run, as the method remembers it.

use super::gaps::{largest, middle, present, shared};

/// An error of this many of its case's scales stands out.
pub const LOUD: f64 = 3.0;

/// How many cases on either side of one, in the order of the input, share its luck.
const NEIGHBOURS: usize = 2;

/// The scales that divide quiet, middling and noisy cases. Each class has spikes of its own.
const CLASSES: [f64; 2] = [0.025, 0.06];

/// How many of a run's largest errors in each class can matter as spikes.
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
    /// How many runs its expectation came from; none on a new kind of machine.
    pub peers: usize,
    /// How much worse than expected: the suite by its median case, and each case beyond that.
    pub errors: Vec<f64>,
    /// The part of each error that the case's neighbours share. A gap where the error lasted, and so is no noise.
    pub stretches: Vec<f64>,
    /// Each case's scale at the time.
    pub scales: Vec<f64>,
    /// How many times as far as usual the cases strayed, and at least 1.
    pub unrest: f64,
    pub is_disturbed: bool,
    /// For each class, its largest errors in scales and how many errors it has. Empty until the run is settled.
    pub spikes: [(Vec<f64>, usize); 3],
    /// The furthest that a stretch moved; zero until then.
    pub widest: f64,
}

/// The class of noise of a case with this scale.
pub fn class(scale: f64) -> usize {
    CLASSES.partition_point(|&bound| bound < scale)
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
        (self.errors[case] - self.stretches.get(case).unwrap_or(&0.0)) / self.unrest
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
            let (error, loud) = (self.errors[case], LOUD * self.scales[case]);
            if error.abs() > loud {
                let around = &cases[at.saturating_sub(NEIGHBOURS).min(cases.len() - width)..][..width];
                let stretch = shared(error, middle(around.iter().map(|&other| self.errors[other])));
                self.stretches[case] = if stretch.abs() > loud { stretch.clamp(-limit, limit) } else { 0.0 };
            }
        }
    }

    /// Whether a case stands out, where the suite usually strays by `usual`.
    pub fn is_loud(&self, case: usize, usual: f64) -> bool {
        self.total(case).abs() > LOUD * self.scales[case].hypot(usual)
    }

    /// Whether so many loud cases make it a disturbed run.
    pub fn is_disturbed_by(&self, loud: usize) -> bool {
        self.peers == 0 || (loud > NEIGHBOURS && DISTURBED * loud >= self.measured().len())
    }

    /// Takes its errors for noise, now that no step can begin in it, but for those that the `later` runs kept.
    pub fn settle(&mut self, later: &[Night], usual: f64) {
        let mut passing = self.clone();
        let lasts = |&case: &usize| {
            self.errors[case].abs() > LOUD * self.scales[case]
                && later.iter().all(|night| night.errors[case] / self.errors[case] > 0.5)
        };
        let lasting = Vec::from_iter(self.measured().into_iter().filter(lasts));
        lasting.iter().for_each(|&case| passing.errors[case] = f64::NAN);
        passing.find_stretches(f64::INFINITY);
        let loud = passing.measured().into_iter().filter(|&case| passing.is_loud(case, usual)).count();
        self.is_disturbed = self.is_disturbed_by(loud);
        self.stretches = passing.stretches;
        self.widest = self.stretches.iter().fold(0.0, |widest, it| it.abs().max(widest));
        lasting.iter().for_each(|&case| self.stretches[case] = f64::NAN);

        let scales = std::mem::take(&mut self.scales);
        self.spikes = std::array::from_fn(|at| {
            let members = scales.iter().enumerate().filter(|(_, scale)| class(**scale) == at);
            let sizes = present(members.map(|(case, scale)| self.calm_error(case) / scale));
            (largest(sizes.iter().copied(), SPIKES), sizes.len())
        });
    }
}
