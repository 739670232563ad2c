//! What to expect of a run: the costs of the earlier runs that are most like it.
//!
//! Each kind of machine moves every case in its own fixed way, so a run's pattern of cases tells its kind.

use super::gaps::{middle, present};
use super::night::{Night, OUTLYING};
use crate::parallel;
use crate::stats::location::mean;

/// A run is a peer if it is at most this many times as far away as the nearest.
const NEAR: f64 = 1.3;

/// Only the latest peers count, so that the expectation follows a slow drift.
pub const MOST_PEERS: usize = 8;

/// Fewer cases show no pattern, and cannot outvote one that really changed.
pub const FEWEST_CASES: usize = 5;

/// This many cases, spread evenly, show a pattern as well as all do.
const ENOUGH_CASES: usize = 256;

/// Whether two runs record the same kind of machine, or one records none.
pub fn are_alike(one: Option<usize>, other: Option<usize>) -> bool {
    one.zip(other).is_none_or(|(one, other)| one == other)
}

/// How unlike each run's pattern is to that of some costs. A run that is slower throughout has the same pattern.
pub fn distances(costs: &[f64], nights: &[&Night], scales: &[f64]) -> Vec<f64> {
    let measured = Vec::from_iter((0..costs.len()).filter(|&case| costs[case].is_finite()));
    let sample = Vec::from_iter(measured.iter().copied().step_by(1 + measured.len() / ENOUGH_CASES));
    let distance = |night: &&Night| {
        let difference = |&case: &usize| costs[case] - night.costs[case];
        let shift = middle(sample.iter().map(difference));
        // No case counts for much, so that a few regressions do not choose the peers.
        let size = |case: &usize| ((difference(case) - shift).abs() / scales[*case]).clamp(0.0, OUTLYING);
        let sizes = present(sample.iter().map(size));
        if sizes.len() < FEWEST_CASES { OUTLYING } else { mean(&sizes) }
    };
    // A few cases take less time than waking another core does.
    if sample.len() < 100 { nights.iter().map(distance).collect() } else { parallel::map(nights, distance) }
}

/// Some earlier runs, and the nearest among them. Both lists have the newest first.
pub struct Peers<'a> {
    earlier: Vec<&'a Night>,
    nearest: Vec<&'a Night>,
}

impl<'a> Peers<'a> {
    /// The runs come oldest first, each with its distance.
    pub fn among(runs: impl DoubleEndedIterator<Item = (&'a Night, f64)>) -> Self {
        let (earlier, distances): (Vec<_>, Vec<f64>) = runs.rev().unzip();
        let reach = NEAR * distances.iter().copied().fold(f64::INFINITY, f64::min);
        let nearest = earlier.iter().zip(distances).filter(|(_, distance)| *distance <= reach);
        Self { nearest: nearest.map(|(night, _)| *night).take(MOST_PEERS).collect(), earlier }
    }

    /// A case's median cost among the peers, or else in the last runs that have it.
    pub fn expected(&self, case: usize) -> f64 {
        let costs = |nights: &[&Night]| {
            let costs = nights.iter().map(|night| night.costs[case]);
            Vec::from_iter(costs.filter(|cost| cost.is_finite()).take(MOST_PEERS))
        };
        let nearest = costs(&self.nearest);
        middle(if nearest.len() < self.nearest.len().min(2) { costs(&self.earlier) } else { nearest })
    }
}
