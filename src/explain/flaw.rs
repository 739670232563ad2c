//! The flaws that a case's samples can have, and the warnings about them.

use std::cmp::Ordering;

use super::distribution::samples;
use super::{is_rate, quoted};
use crate::display::{self, listed};
use crate::model::{Findings, Measurement, Warning};
use crate::parallel;
use crate::stats::shape::{has_two_modes, is_coarse, trend};

/// What is wrong with a case's samples.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Trend,
    TwoModes,
    Coarse,
}

/// How much of a run has a flaw.
struct Extent<'a> {
    run: &'a str,
    /// The names of the cases that have it.
    flawed: Vec<&'a str>,
    examined: usize,
}

/// At most one warning for each kind of flaw.
pub fn warnings(findings: &Findings) -> Vec<Warning> {
    let warmup = findings.settings.warmup;
    let is_examined = |case: &&Measurement| !case.exact && samples(case, warmup).flatten().nth(1).is_some();
    let flaws = findings.runs.iter().map(|run| {
        let examined = Vec::from_iter(run.cases.iter().map(|case| &case.measurement).filter(is_examined));
        (&run.info.label, parallel::map(examined, |case| (&*case.name, Flaw::of(case, warmup))))
    });
    let flaws: Vec<_> = flaws.collect();
    let warning = |flaw: Flaw| {
        flaw.warning(flaws.iter().map(|(run, cases)| {
            let flawed = cases.iter().filter(|case| case.1 == Some(flaw)).map(|case| case.0).collect();
            Extent { run, flawed, examined: cases.len() }
        }))
    };
    Flaw::ALL.into_iter().filter_map(warning).collect()
}

impl Flaw {
    /// In the order in which they are reported.
    pub const ALL: [Self; 3] = [Self::Trend, Self::TwoModes, Self::Coarse];

    /// The flaw that most of a case's processes show. A count or a reward may have any shape.
    pub fn of(case: &Measurement, warmup: usize) -> Option<Self> {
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
    fn warning<'a>(self, extents: impl Iterator<Item = Extent<'a>>) -> Option<Warning> {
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
        let places = listed(extents.iter().map(place), 3);
        let message = format!("Samples {} in {places}, such as `{example}`.", self.predicate());
        let (code, remedy) = self.code_and_remedy();
        let is_widespread = extents.iter().any(|extent| extent.flawed.len() * WIDESPREAD >= extent.examined);
        let warning =
            if is_widespread { Warning::caution(code, message) } else { Warning::note(code, message) };
        Some(warning.hint(remedy))
    }
}
