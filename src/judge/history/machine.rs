//! Which part of a case's move the machine explains.
//!
//! A busy machine leaves three marks that new code rarely does: the whole suite moves, cases that
//! were measured one after another move together, or a case's best sample stays where it was. Each
//! excuses a move only as far as this machine has shown that mark before and recovered.

use std::ops::Range;

use rayon::prelude::*;

use super::marks::{Departure, Marks, WINDOW, within};
use super::robust::{LOUD, middle};
use super::span::Span;
use super::suite::Suite;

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
        let marks: Vec<Marks> = runs
            .par_iter()
            .map(|run| Marks::of(run, machine.suite.shared(run.suite), &machine.loud))
            .collect();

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
        let marks = Marks::of(run, suite, &self.loud);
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
}
