//! How far a case moves by itself when nothing changes, and how surprising a given move is.
//!
//! Calm runs give a t distribution. Real machines also spike, far more often than any t allows, so
//! a move must be rare among the earlier spikes as well.

use rayon::prelude::*;
use statrs::function::gamma::digamma;

use super::machine::Excuse;
use super::member::Member;
use super::robust::{LEAST_DEVIATION, LOUD, OUTLIER, calm_squares, present, reach};
use super::spikes::Spikes;
use crate::stats::location::Mean;
use crate::stats::student::{t_critical, t_p_value};

/// The tail of a case's first spike: one of twice the size is 16 times rarer.
const FIRST_TAIL: i32 = 4;

/// A case that often spikes tends to do so by the same amount, so that tail is far shorter.
const HABIT_TAIL: i32 = 8;

/// Fewer cases say too little about each other's noise.
pub const FEWEST_PEERS: usize = 5;

/// The noise of every case of one metric.
pub struct Noise {
    cases: Vec<CaseNoise>,
    /// Each case's largest spike: how often a case spikes that had not done so before.
    first_spikes: FirstSpikes,
    /// A disturbance hits cases unevenly, by this share of its size.
    unevenness: f64,
}

/// One case's spike is a precedent for another's only if it was as large by both measures.
struct FirstSpikes {
    in_deviations: Spikes,
    in_cost: Spikes,
}

struct CaseNoise {
    deviation: f64,
    freedom: f64,
    /// Its other spikes: how often this case does it again.
    habit: Spikes,
}

impl Noise {
    /// From the first `past` runs. `typical` is the median case's rough deviation.
    pub fn learn(members: &[Member], past: usize, typical: f64) -> Self {
        let variances: Vec<Variance> = members.par_iter().map(|case| case.variance(past, typical)).collect();
        let prior = Variance::prior(&variances);
        let unevenness = unevenness(members, past);
        let (mut first_spikes, mut chances) = (Vec::new(), 0);
        let mut cases = Vec::with_capacity(members.len());
        for (member, variance) in members.iter().zip(variances) {
            let Variance { value, freedom } = variance.with(prior);
            let deviation = value.sqrt().max(LEAST_DEVIATION);
            let runs = member.costs[..past].iter().filter(|cost| cost.is_finite()).count();
            let mut spikes = member.spikes(deviation, unevenness);
            first_spikes.extend(spikes.pop());
            chances += runs;
            cases.push(CaseNoise {
                deviation,
                freedom: freedom.round().max(1.0),
                habit: Spikes::of(spikes.into_iter().map(|(size, _)| size).collect(), runs, HABIT_TAIL),
            });
        }
        let [in_deviations, in_cost] = <[_; 2]>::from(first_spikes.into_iter().unzip())
            .map(|sizes| Spikes::of(sizes, chances, FIRST_TAIL));
        Self { cases, first_spikes: FirstSpikes { in_deviations, in_cost }, unevenness }
    }

    /// A case's deviation among calm runs.
    pub fn deviation(&self, case: usize) -> f64 {
        self.cases[case].deviation
    }

    /// Whether two of a case's moves differ by little, both for its noise and for their size.
    pub fn repeats(&self, case: usize, before: f64, after: f64) -> bool {
        (after - before).abs() <= (LOUD * 2_f64.sqrt() * self.deviation(case)).min(before.abs() / 5.0)
    }

    /// What a case's own move is judged against. `variance` is that of the move, in units of one run's.
    pub fn prediction(&self, case: usize, variance: f64, excuse: Excuse) -> Prediction<'_> {
        let CaseNoise { deviation, freedom, ref habit } = self.cases[case];
        let error = (deviation * variance.sqrt()).hypot(self.unevenness * excuse.unrest);
        // A spike strikes one case, so it cannot account for a whole group.
        let (habit, first) = (!excuse.unprecedented).then_some((habit, &self.first_spikes)).unzip();
        Prediction { variance, error, freedom, habit, first, runs: 1.0 }
    }
}

/// The distribution of a case's own move if nothing changed.
pub struct Prediction<'a> {
    /// That of the move, in units of one calm run's.
    pub variance: f64,
    error: f64,
    freedom: f64,
    habit: Option<&'a Spikes>,
    first: Option<&'a FirstSpikes>,
    /// How many runs would have had to spike.
    runs: f64,
}

impl Prediction<'_> {
    /// For a move that a second run has repeated. What causes one spike often causes the next, so
    /// that run counts as half.
    pub fn confirmed_if(self, is_repeated: bool) -> Self {
        Self { runs: if is_repeated { 1.5 } else { 1.0 }, ..self }
    }

    /// The chance of a move at least this large, in either direction.
    pub fn p_value(&self, moved: f64) -> f64 {
        t_p_value(moved.abs() / self.error, self.freedom).max(self.spike_chance(moved))
    }

    /// The chance of a spike at least this large.
    pub fn spike_chance(&self, moved: f64) -> f64 {
        let (cost, size) = (moved.abs(), moved.abs() / self.error);
        let first = self.first.map(|first| first.in_deviations.chance(size).min(first.in_cost.chance(cost)));
        first
            .into_iter()
            .chain(self.habit.map(|habit| habit.chance(size)))
            .fold(0.0, f64::max)
            .powf(self.runs)
    }

    /// The size of move whose p-value is `alpha`.
    pub fn margin(&self, alpha: f64) -> f64 {
        let each = alpha.powf(self.runs.recip());
        let first =
            self.first.map(|first| first.in_deviations.size(each).min(first.in_cost.size(each) / self.error));
        let sizes = first.into_iter().chain(self.habit.map(|habit| habit.size(each)));
        self.error * sizes.fold(t_critical(alpha, self.freedom), f64::max)
    }
}

impl Member<'_> {
    fn variance(&self, past: usize, typical: f64) -> Variance {
        let calm = (0..past).filter(|&run| self.excuses[run].unrest == 0.0);
        let errors = present(calm.map(|run| self.error(run)));
        let (squares, count) = calm_squares(&errors, reach(&errors, typical));
        match count.saturating_sub(self.course.parameters()) as f64 {
            0.0 => Variance { value: typical.powi(2), freedom: 0.0 },
            freedom => Variance { value: (squares / freedom).max(LEAST_DEVIATION.powi(2)), freedom },
        }
    }

    /// Each outlier in deviations and in cost, rising. One at either end may be a step, and is left out.
    fn spikes(&self, deviation: f64, unevenness: f64) -> Vec<(f64, f64)> {
        let size = |(run, excuse): (usize, &Excuse)| {
            let cost = self.error(run).abs();
            cost.is_finite().then(|| (cost / deviation.hypot(unevenness * excuse.unrest), cost))
        };
        let sizes: Vec<(f64, f64)> = self.excuses.iter().enumerate().filter_map(size).collect();
        let is_calm = |size: &(f64, f64)| size.0 <= OUTLIER;
        let inner = sizes.iter().position(is_calm).unwrap_or(0)..sizes.iter().rposition(is_calm).unwrap_or(0);
        let mut spikes: Vec<(f64, f64)> =
            sizes[inner].iter().copied().filter(|size| !is_calm(size)).collect();
        spikes.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        spikes
    }
}

/// The typical error of a disturbed case, as a share of the disturbance.
fn unevenness(members: &[Member], past: usize) -> f64 {
    let cells = members.iter().flat_map(|case| (0..past).map(|run| (case.error(run), case.excuses[run])));

    let disturbed = cells.filter(|(error, excuse)| excuse.unrest > 0.0 && error.is_finite());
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
