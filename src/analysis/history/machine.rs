//! Which part of a case's move the machine explains.
//!
//! A busy machine leaves three marks that new code rarely does: the whole suite moves, cases that
//! were measured one after another move together, or a case's best sample stays where it was. Each
//! excuses a move only as far as this machine has shown that mark before and recovered.

use std::ops::Range;

use rayon::prelude::*;

use super::robust::{LOUD, middle};
use super::suite::Suite;

/// A record is beaten now and then by chance, so a move may exceed the largest one by this factor.
pub const MARGIN: f64 = 1.1;

/// A stretch is a majority of this many neighbours: the fewest that two real changes cannot fake.
const WINDOW: usize = 5;

/// How far something has moved in each direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    /// Not positive.
    pub better: f64,
    /// Not negative.
    pub worse: f64,
}

impl Span {
    /// Widens the span to hold a move; a gap changes nothing.
    pub fn admit(&mut self, moved: f64) {
        *self = Self { better: self.better.min(MARGIN * moved), worse: self.worse.max(MARGIN * moved) };
    }

    fn excludes(self, moved: f64) -> bool {
        moved < self.better || moved > self.worse
    }

    fn limit(self, moved: f64) -> f64 {
        moved.clamp(self.better, self.worse)
    }

    /// The span of the difference between two runs, either of which may be the disturbed one.
    fn of_difference(self) -> Self {
        let size = self.worse.hypot(self.better);
        Self { better: -size, worse: size }
    }
}

/// How one run departs from what was expected of it. Positive is worse.
#[derive(Clone, Debug)]
pub struct Departure {
    /// That of the median case.
    pub suite: f64,
    /// That of each case, in the order of measurement.
    pub moves: Vec<f64>,
    /// How much further than usual each case's centre is from its best sample.
    pub slack: Vec<f64>,
}

/// What the machine explains of one case's move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Excuse {
    pub amount: f64,
    /// The size of the disturbance around the case; zero where all is calm.
    pub unrest: f64,
    /// Its whole group or suite moved further than ever before.
    pub unprecedented: bool,
}

/// What the machine has done to earlier runs.
#[derive(Clone, Debug)]
pub struct Machine {
    pub suite: Suite,
    group: Span,
    stretch: Span,
    slack: Span,
    /// For each case, the move that stands out from its noise.
    loud: Vec<f64>,
    /// The groups that are large enough to have a move of their own.
    groups: Vec<Range<usize>>,
}

/// The marks of a disturbance on one run, by case, beyond what the suite shares.
struct Marks {
    moves: Vec<f64>,
    /// Zero outside a stretch.
    stretches: Vec<f64>,
    /// Zero where it is no more than noise.
    slack: Vec<f64>,
}

impl Machine {
    /// From every run's departure and each case's rough deviation.
    pub fn learn(
        mut suite: Suite,
        runs: &[Departure],
        deviations: &[f64],
        mut groups: Vec<Range<usize>>,
    ) -> Self {
        groups.retain(|group| group.len() >= WINDOW);
        let loud = deviations.iter().map(|deviation| LOUD * deviation).collect();
        // What has struck the whole suite can strike a part of it.
        let Span { better, worse } = suite.span;
        let [better, worse] = [better, worse].map(|end| if suite.is_loud(end) { end } else { 0.0 });
        let part = Span { better, worse };
        // A machine that is often busy may never yet have been idle, so it can also get faster.
        suite.span.better = suite.span.better.min(-worse);
        let mut machine = Self { suite, group: part, stretch: part, slack: Span::default(), loud, groups };
        let marks: Vec<Marks> =
            runs.par_iter().map(|run| machine.marks(run, machine.suite.shared(run.suite))).collect();

        // Only what a case came back from is the machine's: the rest may be a fresh regression.
        let is_calm = |run: &Marks, case: usize| run.moves[case].abs() <= machine.loud[case];
        let recovered: Vec<usize> = (0..deviations.len())
            .map(|case| marks.iter().rposition(|run| is_calm(run, case)).unwrap_or(0))
            .collect();
        for (run, marks) in marks.iter().enumerate() {
            let passed = |case: usize| if run < recovered[case] { marks.moves[case] } else { 0.0 };
            for case in (0..recovered.len()).filter(|&case| passed(case).abs() > machine.loud[case]) {
                machine.stretch.admit(within(marks.stretches[case], passed(case)));
                machine.slack.admit(within(marks.slack[case], passed(case)));
            }
            for group in &machine.groups {
                let moved = middle(group.clone().map(passed));
                machine.group.admit(moved);
                if machine.is_disturbed(runs[run].suite) {
                    machine.group.admit(runs[run].suite + moved);
                    machine.stretch.admit(runs[run].suite + moved);
                }
            }
        }
        machine
    }

    /// The same machine, as it bears on the difference between two runs.
    pub fn for_difference(&self) -> Self {
        let Suite { span, loud, .. } = self.suite;
        let mut machine = self.clone();
        (machine.suite.span, machine.suite.loud) = (span.of_difference(), loud * 2_f64.sqrt());
        for span in [&mut machine.group, &mut machine.stretch, &mut machine.slack] {
            *span = span.of_difference();
        }
        machine.loud.iter_mut().for_each(|loud| *loud *= 2_f64.sqrt());
        machine
    }

    /// The move that stands out from a case's noise.
    pub fn loud(&self, case: usize) -> f64 {
        self.loud[case]
    }

    /// Whether a case's move stands out, and is of a size that a stretch has had before.
    pub fn could_cause(&self, case: usize, moved: f64) -> bool {
        moved.abs() > self.loud[case] && !self.stretch.excludes(moved)
    }

    /// Whether the suite has never moved this far and come back.
    pub fn is_unprecedented(&self, suite: f64) -> bool {
        self.suite.span.excludes(suite)
    }

    /// Whether the suite's move is a disturbance of the kind seen before.
    pub fn is_disturbed(&self, suite: f64) -> bool {
        self.suite.is_loud(suite) && !self.is_unprecedented(suite)
    }

    /// Each case's excuse. `repeated` says which cases moved just as they did in the run before.
    pub fn excuses(&self, run: &Departure, repeated: &[bool]) -> Vec<Excuse> {
        let is_unprecedented = self.is_unprecedented(run.suite);

        let suite = if is_unprecedented { 0.0 } else { self.suite.shared(run.suite) };
        let unrest = if self.is_disturbed(suite) { suite.abs() } else { 0.0 };
        let marks = self.marks(run, suite);
        let excuse = |case: usize| {
            let moved = marks.moves[case];
            if is_unprecedented && self.suite.is_loud(run.suite) && moved * run.suite > 0.0 {
                return Excuse { unprecedented: true, ..Excuse::default() };
            }
            let stretch = within(self.stretch.limit(marks.stretches[case]), moved);
            let slack = within(self.slack.limit(marks.slack[case]), moved);
            let local = if stretch.abs() > slack.abs() { stretch } else { slack };
            // A disturbance may spare a case, which must not then seem to have moved the other way.
            let amount = if unrest > 0.0 { within(suite + local, run.moves[case]) } else { suite + local };
            Excuse { amount, unrest: unrest + local.abs(), unprecedented: false }
        };
        let mut excuses: Vec<Excuse> = (0..run.moves.len()).map(excuse).collect();

        for group in &self.groups {
            let moved = middle(marks.moves[group.clone()].iter().copied());
            let is_loud = moved.abs() > middle(self.loud[group.clone()].iter().copied());
            // Chance does not strike one group twice running by the same amount.
            let repeats = group.clone().filter(|&case| repeated.get(case) == Some(&true)).count();
            if is_loud && (self.group.excludes(moved) || 4 * repeats > 3 * group.len()) {
                excuses[group.clone()].fill(Excuse { amount: suite, unrest, unprecedented: true });
            }
        }
        excuses
    }

    fn marks(&self, run: &Departure, suite: f64) -> Marks {
        let moves: Vec<f64> = run.moves.iter().map(|moved| moved - suite).collect();
        let is_loud = |case: usize, moved: f64| moved.abs() > self.loud[case];
        let measured: Vec<usize> = (0..moves.len()).filter(|&case| moves[case].is_finite()).collect();
        let (mut stretches, mut slack) = (vec![0.0; moves.len()], vec![0.0; moves.len()]);
        for (place, &case) in measured.iter().enumerate().filter(|&(_, &case)| is_loud(case, moves[case])) {
            if is_loud(case, run.slack[case]) {
                slack[case] = run.slack[case];
            }
            let start = place.saturating_sub(WINDOW / 2).min(measured.len().saturating_sub(WINDOW));
            let Some(window) = measured.get(start..start + WINDOW) else { continue };
            let agrees = |&&other: &&usize| is_loud(other, moves[other]) && moves[other] * moves[case] > 0.0;
            if window.iter().filter(agrees).count() > WINDOW / 2 {
                stretches[case] = middle(window.iter().map(|&other| moves[other]));
            } else {
                // One neighbour is enough if its own samples show that it was disturbed.
                let beside = measured[place.saturating_sub(1)..measured.len().min(place + 2)].iter();
                let witnesses = beside
                    .filter(|&&other| other != case)
                    .filter(agrees)
                    .filter(|&&other| is_loud(other, run.slack[other]));
                let shown = witnesses.map(|&other| within(run.slack[other], moves[other]));
                stretches[case] = shown.fold(0.0, f64::max);
            }
        }
        Marks { moves, stretches, slack }
    }
}

/// As much of a mark as lies between zero and the move that it would excuse.
fn within(mark: f64, moved: f64) -> f64 {
    mark.clamp(moved.min(0.0), moved.max(0.0))
}
