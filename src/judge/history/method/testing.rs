//! One run's errors, tested alone and together with those of the two runs before it.

use super::gaps::{largest, present, robust_deviation, shared};
use super::night::Night;
use super::noise::{NIGHTS, Noise};
use super::peers::FEWEST_CASES;
use super::{Judged, Move, Rules, Step};
use crate::model::Correction;
use crate::stats::correction::corrected;
use crate::stats::location::mean;
use crate::stats::student::z_critical;

/// The p-value of a move of several nights is multiplied by this over their number: it is a further try, and noise lingers.
const RETRY: f64 = 30.0;

/// The suite's test has this share of `alpha`.
const SUITE_SHARE: f64 = 0.2;

/// A run may be this many times as dispersed as any before it, and still be blamed on the machine.
const MORE_DISPERSED: f64 = 3.0;

/// It may also be as dispersed as one case in so many is faster. New code is seldom both, and a new machine is.
const FASTER: usize = 6;

/// Runs with more dispersion than this have left their peers' pattern.
const UNLIKE: f64 = 1.5;

/// A stretch that is this much worse, as a cost, is too much to excuse without a doubt.
const NOTABLE: f64 = 0.2;

/// Such a run also has stretches too short to find, so its p-values are multiplied by this.
const BUSY: f64 = 1.7;

/// How many times as far as usual a run's errors went, as far as the machine can be blamed for it.
pub fn dispersion(night: &Night, earlier: &[Night], error: impl Fn(usize) -> f64) -> f64 {
    let cases = || 0..night.costs.len();
    let gains = present(cases().map(|case| -night.total(case) / night.scales[case]));
    let faster = largest(gains.iter().copied(), 1 + gains.len() / FASTER).pop();
    let Some(faster) = faster.filter(|_| gains.len() >= FEWEST_CASES) else { return 1.0 };
    let before = earlier.iter().rev().skip(NIGHTS - 1).map(|night| night.dispersion).fold(1.0, f64::max);
    let dispersion = robust_deviation(cases().map(|case| error(case) / night.scales[case]));
    dispersion.min(faster.max(MORE_DISPERSED * before)).max(1.0)
}

/// What a run is judged on.
pub struct Tests<'a> {
    pub rules: &'a Rules,
    pub noise: &'a Noise<'a>,
    /// The run, and then any just before it.
    pub recent: Vec<&'a Night>,
    /// Its position among all runs.
    pub now: usize,
    /// Each case's steps, and then the suite's.
    pub steps: &'a [Vec<Step>],
    /// Its dispersion with the stretches left in, which they pull the suite's median by.
    pub suite_dispersion: f64,
    /// Otherwise only what is proven matters, so margins and large p-values are not computed.
    pub is_shown: bool,
}

/// A p-value, and for how many nights it holds.
type Evidence = (f64, usize);

impl Tests<'_> {
    /// The verdicts, and for each case and then the suite how many nights ago a step of its own began.
    pub fn judge(&self) -> (Judged, Vec<Option<usize>>) {
        let (night, Rules { thresholds, alpha, .. }) = (self.recent[0], self.rules);
        let (cases, suite, settled) = (night.measured(), night.costs.len(), self.disagreement());
        let (p, nights) = self.best(|nights| self.suite_p_value(nights, cases.len(), settled));
        let suite_nights = (p < SUITE_SHARE * alpha / self.rules.panels as f64
            && night.shift().abs() >= thresholds[suite])
            .then_some(nights);

        let is_busy = night.stretches.iter().any(|&stretch| stretch > NOTABLE);
        let critical = z_critical(*alpha);
        let test = |case: usize, nights: usize, error: &dyn Fn(&Night) -> f64| {
            let limit = if nights == NIGHTS { settled } else { f64::INFINITY };
            let errors = self.errors(case, nights, |night| (error(night), night.dispersion.min(limit)));
            let errors = errors.filter(|errors| self.is_shown || self.noise.score(case, errors) >= critical);
            let p = errors.map_or(1.0, |errors| self.noise.p_value(case, &errors));
            (if is_busy { (BUSY * p).min(1.0) } else { p }, nights)
        };
        let evidence = self.corrected(&cases, |case| match suite_nights {
            Some(nights) => test(case, nights, &|night| night.total(case)),
            // A stretch that lasts for three nights is the code's.
            None => self.best(|nights| test(case, nights, &|night| own(night, case, nights < NIGHTS)).0),
        });
        let (usual, mut moves, mut steps) =
            (self.noise.suite_deviation(), vec![None; suite], vec![None; suite]);
        for (&case, ((p, nights), q)) in cases.iter().zip(evidence) {
            let total = night.total(case);
            steps[case] = (q < *alpha && total.abs() >= thresholds[case]).then_some(nights);
            let is_proven = steps[case].is_some() || suite_nights.is_some();
            moves[case] = Some(Move {
                total,
                own: if is_proven { total } else { night.errors[case] - night.stretches[case] },
                margin: if self.is_shown { self.noise.margin(case, *alpha) * night.dispersion } else { 0.0 },
                p,
                q,
                nights: steps[case],
                is_disturbed: !is_proven && (night.is_new_machine || night.is_outlier(case, usual)),
            });
        }
        // A step of the suite is every case's, so a case has one of its own only where it differs.
        if let Some(nights) = suite_nights {
            let evidence = self.corrected(&cases, |case| test(case, nights, &|night| night.errors[case]));
            cases
                .iter()
                .zip(evidence)
                .for_each(|(&case, (_, q))| steps[case] = (q < *alpha).then_some(nights));
        }
        steps.push(suite_nights);

        let outliers = || cases.iter().filter(|&&case| moves[case].is_some_and(|it| it.is_disturbed));
        let has_stretch = outliers().any(|&case| night.stretches[case] > NOTABLE);
        let is_disturbed = has_stretch || night.is_disturbed_by(outliers().count());
        let is_new_machine = night.is_new_machine;
        (Judged { cases: moves, shift: night.shift(), suite_nights, is_new_machine, is_disturbed }, steps)
    }

    /// The least p-value over one, two and three nights.
    fn best(&self, p_value: impl Fn(usize) -> f64) -> Evidence {
        let retry = |nights: usize| ((RETRY / nights as f64 * p_value(nights)).min(1.0), nights);
        (2..=self.recent.len())
            .map(retry)
            .fold((p_value(1), 1), |best, it| if it.0 < best.0 { it } else { best })
    }

    fn corrected(&self, cases: &[usize], test: impl Fn(usize) -> Evidence) -> Vec<(Evidence, f64)> {
        let evidence = Vec::from_iter(cases.iter().map(|&case| test(case)));
        let p_values = Vec::from_iter(evidence.iter().map(|(p, _)| *p));
        let panels = if self.rules.correction == Correction::None { 1.0 } else { self.rules.panels as f64 };
        let q_values = corrected(&p_values, self.rules.correction).into_iter().map(|q| (q * panels).min(1.0));
        evidence.into_iter().zip(q_values).collect()
    }

    fn suite_p_value(&self, nights: usize, cases: usize, settled: f64) -> f64 {
        let (suite, limit) = (self.steps.len() - 1, if nights == NIGHTS { settled } else { f64::INFINITY });
        let dispersion =
            |night: &Night| if nights == 1 { self.suite_dispersion } else { night.dispersion.min(limit) };
        let errors = self.errors(suite, nights, |night| (night.errors[suite], dispersion(night)));
        errors.map_or(1.0, |errors| self.noise.suite_p_value(&errors, self.recent[0].shift().signum(), cases))
    }

    /// The sizes of the last nights' errors as a calm run would have them, if they could be one step.
    ///
    /// `error` gives a night's error and its dispersion.
    fn errors(&self, case: usize, nights: usize, error: impl Fn(&Night) -> (f64, f64)) -> Option<Vec<f64>> {
        let (recent, direction) = (&self.recent[..nights], error(self.recent[0]).0.signum());
        let mut sizes = Vec::from_iter(recent.iter().map(|night| direction * error(night).0));
        let is_known = self.steps[case].last().is_some_and(|step| step.run + nights > self.now);
        let half = mean(&sizes) / 2.0;
        if is_known
            || recent.iter().any(|night| night.is_new_machine)
            || !sizes.iter().all(|size| *size > half)
        {
            return None;
        }
        sizes.iter_mut().zip(recent).for_each(|(size, night)| *size /= error(night).1);
        Some(sizes)
    }

    /// A new pattern that holds for three nights is the code's, so only their disagreement is then dispersion.
    fn disagreement(&self) -> f64 {
        let scales = &self.recent[0].scales;
        let between = |(one, other): (&&Night, &&Night)| {
            let difference = |(case, scale): (usize, &f64)| (one.errors[case] - other.errors[case]) / scale;
            robust_deviation(scales.iter().enumerate().map(difference)) / 2_f64.sqrt()
        };
        match self.recent.iter().all(|night| night.dispersion > UNLIKE) {
            true => {
                self.recent.iter().zip(self.recent.iter().cycle().skip(1)).map(between).fold(1.0, f64::max)
            }
            false => f64::INFINITY,
        }
    }
}

/// A case's error, less its stretch if that is excused.
fn own(night: &Night, case: usize, excuses_stretch: bool) -> f64 {
    let error = night.errors[case];
    if excuses_stretch { shared(error, error - night.stretches[case]) } else { error }
}
