//! How far the cases have strayed from what was expected of them, and so the chance of a move.

use std::f64::consts::FRAC_PI_2;

use super::gaps::{largest, middle, present, robust_deviation};
use super::night::Night;
use super::peers::MOST_PEERS;
use crate::stats::student::{t_critical, t_p_value};

/// How many runs in a row can be the evidence for a step.
pub const NIGHTS: usize = 3;

/// No measurement is taken to be steadier than this, as a fraction: a coarse timer only looks so.
const LEAST_DEVIATION: f64 = 1e-4;

/// Nor is it steadier than this share of a step in its last digit, for a move of one, two and three runs.
/// So one such step proves nothing unless it lasts.
const OF_ROUNDING: [f64; NIGHTS] = [0.4, 0.4, 0.3];

/// How many errors the median case's deviation is worth to each case.
const BORROWED: f64 = 8.0;

/// That deviation counts as at most this many times the case's own, so that noisy cases do not blind a quiet one.
const NOISIER: f64 = 5.0;

/// A quiet case's spikes are not as small as its deviation, so they are measured in a scale of at least this.
pub const LEAST_SCALE: f64 = 0.01;

/// The tail of the spikes is anchored at the size that some case reaches once in so many runs.
const RECURRENCE: f64 = 2.0;

/// Beyond that, their chance falls with this power of their size.
const TAIL: f64 = 3.0;

/// Spikes often last, so each further night of a move counts for this much of an independent one.
const FURTHER_NIGHT: f64 = 0.7;

/// The suite's errors have at most these degrees of freedom, for their heavy tails.
const SUITE_FREEDOM: f64 = 6.0;

/// For each further night of the suite's move, this share of its largest earlier errors is cut down to the next.
const SUITE_TRIM: f64 = 0.1;

/// A deviation, with its degrees of freedom.
#[derive(Clone, Copy)]
struct Deviation {
    value: f64,
    freedom: f64,
}

impl Deviation {
    fn score(self, errors: &[f64]) -> f64 {
        errors.iter().sum::<f64>() / (errors.len() as f64).sqrt() / self.value
    }

    fn p_value(self, errors: &[f64]) -> f64 {
        t_p_value(self.score(errors), self.freedom)
    }
}

/// The noise of some earlier runs.
pub struct Noise<'a> {
    nights: &'a [Night],
    roundings: &'a [f64],
    /// Each case's sum of squared errors and their number: in all the runs, without the last, and without two.
    squares: Vec<[(f64, f64); NIGHTS]>,
    /// That of the median case.
    typical: Deviation,
    /// A size of spike, in scales, and the share of errors that reach it.
    spike: (f64, f64),
}

impl<'a> Noise<'a> {
    /// `roundings` has each case's, as in [`super::Rules`].
    pub fn of(nights: &'a [Night], roundings: &'a [f64]) -> Self {
        let cases = roundings.len();
        let squares = squares(nights, cases);
        let oldest = squares.iter().filter_map(|all| all.iter().rfind(|(_, count)| *count > 0.0));
        let variances = Vec::from_iter(oldest.map(|(sum, count)| sum / count));
        let freedom = BORROWED.min(variances.len().saturating_sub(1) as f64);
        let typical = Deviation { value: middle(variances).sqrt(), freedom };

        let settled = nights.iter().filter(|night| !night.spikes.is_empty());
        let rank = (settled.clone().count() as f64 / RECURRENCE).ceil() as usize;
        let sizes = largest(settled.clone().flat_map(|night| night.spikes.iter().copied()), rank);
        let errors = settled
            .map(|night| night.errors[..cases].iter().filter(|it| it.is_finite()).count())
            .sum::<usize>();
        let spike =
            sizes.last().map_or((0.0, 0.0), |size| (size.max(0.0), sizes.len() as f64 / errors as f64));
        Self { nights, roundings, squares, typical, spike }
    }

    /// A case's deviation before a move of so many nights, drawn towards the typical one.
    fn before(&self, case: usize, nights: usize) -> Deviation {
        let ((sum, count), typical) = (self.squares[case][nights - 1], self.typical);
        let freedom = count + typical.freedom;
        // Without errors of its own the limit is a gap, which `min` passes over.
        let borrowed = typical.value.min((NOISIER * (sum / count).sqrt()).hypot(LEAST_SCALE));
        let variance = (sum + typical.freedom * borrowed.powi(2)) / freedom;
        let least = LEAST_DEVIATION.max(OF_ROUNDING[nights - 1] * self.roundings[case]);
        Deviation { value: variance.sqrt().clamp(least, f64::MAX), freedom }
    }

    /// How far a case strays in a calm run.
    pub fn deviation(&self, case: usize) -> f64 {
        self.before(case, 1).value
    }

    /// The unit in which a case's errors are compared with those of others.
    pub fn scale(&self, case: usize) -> f64 {
        self.before(case, NIGHTS).value.hypot(LEAST_SCALE)
    }

    /// The furthest that the machine has twice moved a stretch of neighbours.
    pub fn widest_stretch(&self) -> f64 {
        largest(self.nights.iter().map(|night| night.widest), 2).get(1).copied().unwrap_or(0.0)
    }

    /// The t statistic of a case's calm errors in as many nights in a row.
    pub fn score(&self, case: usize, errors: &[f64]) -> f64 {
        self.before(case, errors.len()).score(errors)
    }

    /// The chance of these calm errors, all positive, in a case in as many nights in a row.
    pub fn p_value(&self, case: usize, errors: &[f64]) -> f64 {
        if self.squares[case][errors.len() - 1].1 < 2.0 {
            return 1.0;
        }
        let least = errors.iter().copied().fold(f64::INFINITY, f64::min).max(0.0);
        let (size, share) = self.spike(case);
        let once = (share * (size / least).powf(TAIL)).min(1.0);
        let by_spikes = once.powf(1.0 + FURTHER_NIGHT * (errors.len() - 1) as f64);
        self.before(case, errors.len()).p_value(errors).max(by_spikes)
    }

    /// The chance that a case's level seems to move so far between so many runs and as many before them.
    pub fn p_value_of_step(&self, case: usize, size: f64, runs: usize) -> f64 {
        self.before(case, 1).p_value(&[size.abs() * (runs.min(MOST_PEERS) as f64 / 2.0).max(1.0).sqrt()])
    }

    /// The calm error that has this p-value in one night.
    pub fn margin(&self, case: usize, p: f64) -> f64 {
        let (Deviation { value, freedom }, (size, share)) = (self.before(case, 1), self.spike(case));
        (t_critical(p, freedom) * value).max(size * (share / p).powf(TAIL.recip()))
    }

    fn spike(&self, case: usize) -> (f64, f64) {
        let (size, share) = self.spike;
        (size * self.scale(case), share)
    }

    /// The same chance for a suite of so many cases. One bad night excuses another, but not three in a row.
    pub fn suite_p_value(&self, errors: &[f64], direction: f64, cases: usize) -> f64 {
        let earlier = &self.nights[..self.nights.len().saturating_sub(errors.len() - 1)];
        let all = present(earlier.iter().map(|night| direction * night.calm_error(self.squares.len())));
        // A machine that was sometimes much faster says nothing of how much slower it gets.
        let floor = -2.0 * robust_deviation(all.iter().copied());
        let sizes = largest(all.iter().map(|error| error.max(floor).abs()), all.len());
        let trimmed = (SUITE_TRIM * (sizes.len() * (errors.len() - 1)) as f64).ceil() as usize;
        let Some(limit) = sizes.get(trimmed).filter(|_| sizes.len() > 1) else { return 1.0 };
        let variance = sizes.iter().map(|size| size.min(*limit).powi(2)).sum::<f64>() / sizes.len() as f64;
        let of_median = self.typical.value * (FRAC_PI_2 / cases as f64).sqrt();
        let value = variance.sqrt().max(of_median).hypot(LEAST_SCALE / 2.0);
        Deviation { value, freedom: SUITE_FREEDOM.min(sizes.len() as f64) }.p_value(errors)
    }

    /// How far the suite strays in a calm run.
    pub fn suite_deviation(&self) -> f64 {
        robust_deviation(self.nights.iter().map(|night| night.errors[self.squares.len()])).max(0.0)
    }
}

fn squares(nights: &[Night], cases: usize) -> Vec<[(f64, f64); NIGHTS]> {
    let (mut all, mut sums) = (vec![[(0.0, 0.0); NIGHTS]; cases], vec![(0.0, 0.0); cases]);
    for (age, night) in nights.iter().rev().enumerate().rev() {
        for ((sum, count), error) in sums.iter_mut().zip(night.calm_errors()) {
            if (error * error).is_finite() {
                (*sum, *count) = (*sum + error * error, *count + 1.0);
            }
        }
        if age < NIGHTS {
            all.iter_mut().zip(&sums).for_each(|(own, sums)| own[age] = *sums);
        }
    }
    all
}
