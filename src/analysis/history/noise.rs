//! How far a case moves by itself when nothing changes, and how surprising a given move is.
//!
//! Calm runs give a t distribution. Real machines also spike, far more often than any t allows, so
//! a move must be rare among the earlier spikes as well.

use rayon::prelude::*;
use statrs::function::gamma::digamma;

use super::machine::Excuse;
use super::robust::{LEAST_DEVIATION, calm_squares, present, reach};
use crate::stats::location::Mean;
use crate::stats::student::{t_critical, t_p_value};

/// Beyond a spike that was seen, the chance of a larger one falls with this power of its size.
const TAIL: i32 = 4;

/// Fewer cases say too little about each other's noise.
pub const FEWEST_PEERS: usize = 5;

/// What one case did, once its levels and the machine's part are taken away.
pub struct Remainder {
    /// In each run, the one being judged included.
    pub errors: Vec<f64>,
    pub excuses: Vec<Excuse>,
    /// How many numbers were fitted to the case.
    pub parameters: usize,
}

/// The noise of every case of one metric.
pub struct Noise {
    cases: Vec<CaseNoise>,
    /// Each case's largest spike: how often a case spikes that had not done so before.
    first_spikes: Spikes,
    /// A disturbance hits cases unevenly, by this share of its size.
    unevenness: f64,
}

struct CaseNoise {
    deviation: f64,
    freedom: f64,
    /// Its other spikes: how often this case does it again.
    habit: Spikes,
}

impl Noise {
    /// From the first `past` runs. `typical` is the median case's rough deviation.
    pub fn learn(remainders: &[Remainder], past: usize, typical: f64) -> Self {
        let variances: Vec<Variance> =
            remainders.par_iter().map(|case| case.variance(past, typical)).collect();
        let prior = Variance::prior(&variances);
        let unevenness = unevenness(remainders, past);
        let (mut first_spikes, mut chances) = (Vec::new(), 0);
        let mut cases = Vec::with_capacity(remainders.len());
        for (remainder, variance) in remainders.iter().zip(variances) {
            let Variance { value, freedom } = variance.with(prior);
            let deviation = value.sqrt().max(LEAST_DEVIATION);
            let runs = remainder.errors[..past].iter().filter(|error| error.is_finite()).count();
            let mut spikes = remainder.spikes(deviation, unevenness);
            first_spikes.extend(spikes.pop());
            chances += runs;
            cases.push(CaseNoise {
                deviation,
                freedom: freedom.round().max(1.0),
                habit: Spikes::of(spikes, runs),
            });
        }
        first_spikes.sort_unstable_by(f64::total_cmp);
        Self { cases, first_spikes: Spikes::of(first_spikes, chances), unevenness }
    }

    /// A case's deviation among calm runs.
    pub fn deviation(&self, case: usize) -> f64 {
        self.cases[case].deviation
    }

    /// What a case's own move is judged against. `variance` is that of the move, in units of one run's.
    pub fn prediction(&self, case: usize, variance: f64, excuse: Excuse) -> Prediction<'_> {
        let CaseNoise { deviation, freedom, ref habit } = self.cases[case];
        let error = (deviation * variance.sqrt()).hypot(self.unevenness * excuse.unrest);
        // A spike strikes one case, so it cannot account for a whole group.
        let spikes = [habit, &self.first_spikes].map(|spikes| (!excuse.unprecedented).then_some(spikes));
        Prediction { variance, error, freedom, spikes }
    }
}

/// The distribution of a case's own move if nothing changed.
pub struct Prediction<'a> {
    /// That of the move, in units of one calm run's.
    pub variance: f64,
    error: f64,
    freedom: f64,
    spikes: [Option<&'a Spikes>; 2],
}

impl Prediction<'_> {
    /// For a move that a second run has confirmed, which is therefore no first spike.
    pub fn confirmed(self) -> Self {
        Self { spikes: [self.spikes[0], None], ..self }
    }

    /// The chance of a move at least this large, in either direction.
    pub fn p_value(&self, moved: f64) -> f64 {
        let size = moved.abs() / self.error;
        let chances = self.spikes.iter().flatten().map(|spikes| spikes.chance(size));
        chances.fold(t_p_value(size, self.freedom), f64::max)
    }

    /// The size of move whose p-value is `alpha`.
    pub fn margin(&self, alpha: f64) -> f64 {
        let sizes = self.spikes.iter().flatten().map(|spikes| spikes.size(alpha));
        self.error * sizes.fold(t_critical(alpha, self.freedom), f64::max)
    }
}

impl Remainder {
    fn variance(&self, past: usize, typical: f64) -> Variance {
        let calm = (0..past).filter(|&run| self.excuses[run].unrest == 0.0);
        let errors = present(calm.map(|run| self.errors[run]));
        let (squares, count) = calm_squares(&errors, reach(&errors, typical));
        match count.saturating_sub(self.parameters) as f64 {
            0.0 => Variance { value: typical.powi(2), freedom: 0.0 },
            freedom => Variance { value: (squares / freedom).max(LEAST_DEVIATION.powi(2)), freedom },
        }
    }

    /// The outliers' sizes in deviations, rising. One at either end may be a step, and is left out.
    fn spikes(&self, deviation: f64, unevenness: f64) -> Vec<f64> {
        let size =
            |(error, excuse): (&f64, &Excuse)| error.abs() / deviation.hypot(unevenness * excuse.unrest);
        let sizes = present(self.errors.iter().zip(&self.excuses).map(size));
        let is_calm = |size: &f64| *size <= 4.0;
        let inner = sizes.iter().position(is_calm).unwrap_or(0)..sizes.iter().rposition(is_calm).unwrap_or(0);
        let mut spikes: Vec<f64> = sizes[inner].iter().copied().filter(|size| !is_calm(size)).collect();
        spikes.sort_unstable_by(f64::total_cmp);
        spikes
    }
}

/// The typical error of a disturbed case, as a share of the disturbance.
fn unevenness(remainders: &[Remainder], past: usize) -> f64 {
    let cells = remainders.iter().flat_map(|case| case.errors[..past].iter().zip(&case.excuses));
    // An error of next to nothing means that the excuse was cut to fit, which says nothing of its size.
    let disturbed = cells.filter(|(error, excuse)| excuse.unrest > 0.0 && error.abs() > LEAST_DEVIATION);
    let (errors, unrest) = disturbed.fold((0.0, 0.0), |(errors, unrest), (error, excuse)| {
        (errors + error.abs().min(excuse.unrest).powi(2), unrest + excuse.unrest.powi(2))
    });
    if unrest > 0.0 { f64::sqrt(errors / unrest) } else { 0.0 }
}

#[derive(Clone, Copy)]
struct Variance {
    value: f64,
    freedom: f64,
}

impl Variance {
    /// What the cases say of any one of them, as in Smyth's moderated t (2004): their typical
    /// variance, worth more degrees of freedom the more alike they are.
    fn prior(cases: &[Self]) -> Self {
        let known: Vec<&Self> = cases.iter().filter(|case| case.freedom > 0.0).collect();
        if known.len() < FEWEST_PEERS {
            return Self { value: 0.0, freedom: 0.0 };
        }
        let bias = |freedom: f64| digamma(freedom / 2.0) - (freedom / 2.0).ln();
        let logs: Vec<f64> = known.iter().map(|case| case.value.ln() - bias(case.freedom)).collect();
        let logs = Mean::of(&logs);
        // The logarithm of a variance has a variance of about 2 / (freedom − 1).
        let sampling = known.iter().map(|case| 2.0 / (case.freedom - 1.0).max(0.4)).sum::<f64>();
        let excess = (logs.deviation.powi(2) - sampling / known.len() as f64).max(0.0);
        let freedom = (1.0 + 2.0 / excess).min(known.len().min(20) as f64);
        Self { value: (logs.value + bias(freedom)).exp(), freedom }
    }

    fn with(self, prior: Self) -> Self {
        let freedom = self.freedom + prior.freedom;
        if prior.freedom == 0.0 {
            return self;
        }
        Self { value: (self.value * self.freedom + prior.value * prior.freedom) / freedom, freedom }
    }
}

/// The spikes seen in some number of chances, in deviations.
struct Spikes {
    /// Rising.
    sizes: Vec<f64>,
    /// `powers[i]` sums the first `i` sizes, each to the power [`TAIL`].
    powers: Vec<f64>,
    chances: f64,
}

impl Spikes {
    fn of(sizes: Vec<f64>, chances: usize) -> Self {
        let mut powers = vec![0.0];
        sizes.iter().enumerate().for_each(|(at, size)| powers.push(powers[at] + size.powi(TAIL)));
        Self { sizes, powers, chances: chances.max(1) as f64 }
    }

    /// The chance of a spike of at least this size.
    fn chance(&self, size: f64) -> f64 {
        let smaller = self.sizes.partition_point(|&seen| seen < size);
        let near_misses = if smaller == 0 { 0.0 } else { self.powers[smaller] / size.powi(TAIL) };
        ((self.sizes.len() - smaller) as f64 + near_misses) / self.chances
    }

    /// The size whose chance is `alpha`; zero if spikes are rarer than that.
    fn size(&self, alpha: f64) -> f64 {
        let expected = alpha * self.chances;
        if self.sizes.len() as f64 <= expected {
            return 0.0;
        }
        let smaller = self.sizes.partition_point(|&seen| self.chance(seen) > alpha);
        let larger = (self.sizes.len() - smaller) as f64;
        (self.powers[smaller] / (expected - larger)).powf(f64::from(TAIL).recip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_size_has_the_chance_that_was_asked_for() {
        let spikes = Spikes::of(vec![5.0, 6.0, 6.0, 20.0], 100);
        assert_eq!(spikes.chance(5.0), 0.04);
        assert_eq!(spikes.size(0.05), 0.0);
        for alpha in [0.035, 0.02, 0.011, 1e-4] {
            assert!((spikes.chance(spikes.size(alpha)) / alpha - 1.0).abs() < 1e-9, "{alpha}");
        }
    }
}
