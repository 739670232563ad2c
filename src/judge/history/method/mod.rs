//! The method of docs/history.md, on numbers alone: the runs are judged in order, each on those before it.
//!
//! A cost is the logarithm of a value, signed so that more is worse. A run's [`peers`] say what to expect of it, and
//! its errors are tested ([`testing`]) against the [`noise`] of earlier ones. What is proven becomes a [`Step`], which is
//! expected from then on, and so is news only once. Each case's [`segments`] are drawn in hindsight.

pub mod gaps;
mod night;
mod noise;
mod peers;
mod segments;
mod testing;

use std::f64::consts::SQRT_2;

use self::gaps::{middle, present};
use self::night::{Night, OUTLYING};
pub use self::noise::Noise;
use self::noise::{LEAST_SCALE, NIGHTS};
pub use self::peers::MOST_PEERS;
use self::peers::{FEWEST_CASES, Peers, are_alike};
pub use self::segments::Segments;
use self::testing::{Tests, dispersion};
use crate::model::Correction;
use crate::stats::location::mean;

/// How many earlier runs give the peers and the noise.
pub const WINDOW: usize = 50;

/// What counts as proven.
#[derive(Clone)]
pub struct Rules {
    /// The smallest cost that matters in each case, and then in the suite.
    pub thresholds: Vec<f64>,
    /// For each case, the cost of a move by one in its last digit.
    pub roundings: Vec<f64>,
    pub alpha: f64,
    pub correction: Correction,
    /// How many cells of a matrix share `alpha`.
    pub panels: usize,
}

/// A lasting change in a case or in the whole suite.
#[derive(Clone, Copy)]
struct Step {
    /// The first run at the new level.
    run: usize,
    /// The run that proved it.
    proven: usize,
    size: f64,
}

/// What the method makes of one case in one run.
#[derive(Clone, Copy)]
pub struct Move {
    /// How much worse it is than expected.
    pub total: f64,
    /// The same without what the machine may have done.
    pub own: f64,
    /// Half the width of that one's interval.
    pub margin: f64,
    pub p: f64,
    pub q: f64,
    /// For how many runs it has lasted, if it is proven.
    pub nights: Option<usize>,
    /// It stands out, but the machine may be the cause.
    pub is_disturbed: bool,
}

/// What the method makes of one run.
#[derive(Clone, Default)]
pub struct Judged {
    /// `None` for a case that lacks a cost or an expectation.
    pub cases: Vec<Option<Move>>,
    /// The median case's move.
    pub shift: f64,
    /// For how many runs that has lasted, if it is proven.
    pub suite_nights: Option<usize>,
    /// No earlier run records its kind of machine.
    pub is_new_machine: bool,
    /// The machine is new, or may explain the moves of many cases.
    pub is_disturbed: bool,
}

/// The runs so far, and the steps proven in them. The position after the last case stands for the suite.
#[derive(Clone)]
pub struct Method {
    rules: Rules,
    cases: usize,
    nights: Vec<Night>,
    steps: Vec<Vec<Step>>,
    /// The sum of each one's steps.
    offsets: Vec<f64>,
}

impl Method {
    pub fn new(rules: Rules) -> Self {
        let all = rules.thresholds.len();
        let (steps, offsets) = (vec![Vec::new(); all], vec![0.0; all]);
        Self { rules, cases: all - 1, nights: Vec::new(), steps, offsets }
    }

    /// Judges the next run, and remembers it.
    pub fn add(&mut self, costs: &[f64], machine: Option<usize>) -> Judged {
        self.judge_next(costs, machine, true)
    }

    /// The same for a run whose verdicts nobody sees, in less time.
    pub fn learn(&mut self, costs: &[f64], machine: Option<usize>) {
        self.judge_next(costs, machine, false);
    }

    fn judge_next(&mut self, costs: &[f64], machine: Option<usize>, is_shown: bool) -> Judged {
        let now = self.nights.len();
        let mut noise = self.noise(now);
        let mut night = self.night(costs, machine, &noise);
        let reviews = self.reviews(&night);
        if !reviews.is_empty() {
            self.nights.push(night);
            for (case, amount, is_refuted) in reviews {
                self.grow_step(case, amount);
                self.steps[case].pop_if(|_| is_refuted);
            }
            night = self.nights.remove(now);
            noise = self.noise(now);
        }
        let ((judged, steps), usual) =
            (self.judge(&mut night, &noise, NIGHTS, is_shown), noise.suite_deviation());
        if judged.is_new_machine {
            night.errors.fill(f64::NAN);
        }
        self.nights.push(Night { is_disturbed: judged.is_disturbed, ..night });
        for (case, nights) in steps.into_iter().enumerate().filter_map(|(case, it)| Some((case, it?))) {
            let run = now + 1 - nights;
            self.steps[case].push(Step { run, proven: now, size: 0.0 });
            self.grow_step(case, mean(&Vec::from_iter(self.nights[run..].iter().map(|it| it.errors[case]))));
        }
        if let Some(oldest) = (now + 1).checked_sub(NIGHTS)
            && let [night, later @ ..] = &mut self.nights[oldest..]
        {
            night.settle(later, usual);
        }
        judged
    }

    /// Judges one run against another, each with its costs and its machine. Neither is among the runs so far.
    pub fn compare(&self, runs: [(&[f64], Option<usize>); 2]) -> Judged {
        let noise = self.noise(self.nights.len());
        let [before, after] = runs.map(|(costs, machine)| self.night(costs, machine, &noise));
        let is_one_machine = are_alike(before.machine, after.machine);
        let side =
            |night: &Night, case: usize| if is_one_machine { night.costs[case] } else { night.total(case) };
        // The difference of two runs strays further than one run does.
        let moves = (0..self.cases).map(|case| (side(&after, case) - side(&before, case)) / SQRT_2);
        let is_new_machine = !is_one_machine && (before.is_new_machine || after.is_new_machine);
        let mut night = Night { errors: split(moves.collect()), is_new_machine, ..after };
        let mut judged = self.judge(&mut night, &noise, 1, true).0;
        judged.shift *= SQRT_2;
        for it in judged.cases.iter_mut().flatten() {
            [it.total, it.own, it.margin] = [it.total, it.own, it.margin].map(|size| size * SQRT_2);
        }
        judged
    }

    /// The noise of the runs before the one at this position.
    pub fn noise(&self, run: usize) -> Noise<'_> {
        Noise::of(self.window(run), &self.rules.roundings)
    }

    /// How much worse than expected a case was in those runs, with all that the machine did.
    pub fn errors(&self, case: usize, run: usize) -> Vec<f64> {
        self.window(run).iter().map(|night| night.total(case)).collect()
    }

    pub fn was_disturbed(&self, run: usize) -> bool {
        self.nights[run].is_disturbed
    }

    fn window(&self, end: usize) -> &[Night] {
        &self.nights[end.saturating_sub(WINDOW)..end]
    }

    /// A run with its errors.
    fn night(&self, costs: &[f64], machine: Option<usize>, noise: &Noise) -> Night {
        let scales = Vec::from_iter((0..self.cases).map(|case| noise.scale(case)));
        let costs = costs.iter().zip(&self.offsets).map(|(cost, own)| cost - own - self.offsets[self.cases]);
        let (costs, window) = (Vec::from_iter(costs), self.window(self.nights.len()));
        let is_alike = |night: &&Night| are_alike(night.machine, machine);
        let is_known = window.is_empty() || window.iter().any(|night| is_alike(&night));
        // The last runs may be the start of a step, so they count only where there are hardly any others.
        let older = window.iter().rev().skip(NIGHTS - 1).filter(is_alike).count();
        let earlier = match is_known {
            true => Vec::from_iter(window.iter().filter(is_alike).take(older.max(NIGHTS))),
            false => Vec::from_iter(window),
        };
        let peers = Peers::among(earlier.iter().copied().zip(peers::distances(&costs, &earlier, &scales)));
        let errors = split((0..self.cases).map(|case| costs[case] - peers.expected(case)).collect());
        Night {
            machine,
            costs,
            is_new_machine: !is_known,
            errors,
            scales,
            dispersion: 1.0,
            ..Night::default()
        }
    }

    /// What a run says of each step that only the run before has shown: how much to add, and whether that undoes it.
    fn reviews(&self, night: &Night) -> Vec<(usize, f64, bool)> {
        let review = |case: usize| {
            // A machine can move the suite for three runs in a row, so any step of the suite needs one more.
            let shown = |step: &Step| if case == self.cases { step.proven } else { step.run };
            let step = self.steps[case]
                .last()
                .filter(|step| shown(step) + 1 == self.nights.len() && !night.is_new_machine)?;
            let runs = (1 + self.nights.len() - step.run) as f64;
            let (error, scale) = (night.errors[case], night.scales.get(case).copied().unwrap_or(LEAST_SCALE));
            match (-2.0..-0.5).contains(&(error / step.size)) {
                true => Some((case, -step.size, true)),
                false => (error.abs() < OUTLYING * scale).then_some((case, error / runs, false)),
            }
        };
        (0..=self.cases).filter_map(review).collect()
    }

    /// Adds to the last step of a case or of the suite, and takes as much from the runs since it began.
    fn grow_step(&mut self, case: usize, amount: f64) {
        let Some(step) = self.steps[case].last_mut() else { return };
        step.size += amount;
        self.offsets[case] += amount;
        let cases = if case == self.cases { 0..case } else { case..case + 1 };
        for night in &mut self.nights[step.run..] {
            night.errors[case] -= amount;
            night.costs[cases.clone()].iter_mut().for_each(|cost| *cost -= amount);
            night.stretches.get_mut(case).into_iter().for_each(|stretch| *stretch = 0.0);
        }
    }

    /// Judges a run, with as many before it as make `nights`.
    fn judge(
        &self,
        night: &mut Night,
        noise: &Noise,
        nights: usize,
        is_shown: bool,
    ) -> (Judged, Vec<Option<usize>>) {
        let (now, window) = (self.nights.len(), self.window(self.nights.len()));
        night.find_stretches(noise.widest_stretch());
        night.dispersion = dispersion(night, window, |case| night.errors[case] - night.stretches[case]);
        let suite_dispersion = dispersion(night, window, |case| night.errors[case]);
        let recent = [&*night].into_iter().chain(self.nights.iter().rev()).take(nights).collect();
        Tests { rules: &self.rules, noise, recent, now, steps: &self.steps, suite_dispersion, is_shown }
            .judge()
    }
}

/// The moves without their median, and then that median.
fn split(moves: Vec<f64>) -> Vec<f64> {
    let measured = present(moves.iter().copied());
    let shift = (measured.len() >= FEWEST_CASES).then(|| middle(measured));
    let own = moves.into_iter().map(|total| total - shift.unwrap_or(0.0));
    own.chain([shift.unwrap_or(f64::NAN)]).collect()
}
