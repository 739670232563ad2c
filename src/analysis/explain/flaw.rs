//! The flaws that a case's samples can have, and the warnings about them.

use std::cmp::Ordering;

use super::distribution::samples;
use super::{is_rate, quoted};
use crate::model::{Case, Warning, display, listed};
use crate::stats::shape::{has_two_modes, is_coarse, trend};

/// What is wrong with a case's samples.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Trend,
    TwoModes,
    Coarse,
}

/// How much of a run has a flaw.
pub struct Extent<'a> {
    pub run: &'a str,
    /// The names of the cases that have it.
    pub flawed: Vec<&'a str>,
    pub examined: usize,
}

impl Flaw {
    /// In the order in which they are reported.
    pub const ALL: [Self; 3] = [Self::Trend, Self::TwoModes, Self::Coarse];

    /// The flaw that most of a case's processes show. A count or a reward may have any shape.
    pub fn of(case: &Case, warmup: usize) -> Option<Self> {
        let is_time = &*case.unit == "s";
        if !is_time && !is_rate(&case.unit) {
            return None;
        }
        let processes = samples(case, warmup);
        let total = processes.clone().count();
        let in_most = |test: &dyn Fn(&[f64]) -> bool| {
            2 * processes.clone().filter(|samples| test(samples)).count() > total
        };
        let trends: Vec<Ordering> = processes.clone().filter_map(trend).collect();
        let rising = trends.iter().filter(|direction| direction.is_gt()).count();
        // A coarse timer or a step also makes two modes, and is the better explanation.
        if is_time && in_most(&is_coarse) {
            Some(Self::Coarse)
        } else if 2 * rising.max(trends.len() - rising) > total {
            Some(Self::Trend)
        } else {
            in_most(&has_two_modes).then_some(Self::TwoModes)
        }
    }

    /// What follows `Samples` in a sentence.
    pub fn predicate(self) -> &'static str {
        match self {
            Self::Trend => "still trend",
            Self::TwoModes => "have two modes",
            Self::Coarse => "sit at the timer's resolution",
        }
    }

    fn code_and_remedy(self) -> (&'static str, &'static str) {
        match self {
            Self::Trend => (
                "trending-samples",
                "Warm up for longer, or drop the first samples with --warmup N. If the samples get slower, \
                 look for throttling or a leak.",
            ),
            Self::TwoModes => (
                "bimodal-samples",
                "The median can jump from one mode to the other. Fix the clock speed and pin the process to \
                 its cores, or use --center mean.",
            ),
            Self::Coarse => (
                "timer-resolution",
                "Time more iterations in each sample, or have the harness write more digits.",
            ),
        }
    }

    /// One warning for all the runs in which the flaw is more common than chance would make it.
    pub fn warning<'a>(self, extents: impl Iterator<Item = Extent<'a>>) -> Option<Warning> {
        /// Chance alone flags fewer cases than one in this many.
        const BY_CHANCE: usize = 1000;
        /// One case in this many is enough to cast doubt on the verdict.
        const WIDESPREAD: usize = 4;
        let extents: Vec<_> =
            extents.filter(|extent| extent.flawed.len() * BY_CHANCE > extent.examined).collect();
        let example = display::shortened(extents.first()?.flawed[0], 100);
        let place = |extent: &Extent| {
            let (flawed, examined) =
                (display::count(extent.flawed.len()), display::counted(extent.examined, "case"));
            format!("{flawed} of {examined} in {}", quoted(extent.run))
        };
        let places = listed(&extents.iter().map(place).collect::<Vec<_>>(), 3);
        let message = format!("Samples {} in {places}, such as `{example}`.", self.predicate());
        let (code, remedy) = self.code_and_remedy();
        let is_widespread = extents.iter().any(|extent| extent.flawed.len() * WIDESPREAD >= extent.examined);
        let warning =
            if is_widespread { Warning::caution(code, message) } else { Warning::note(code, message) };
        Some(warning.hint(remedy))
    }
}
