//! One candidate against its reference.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Center, Counts, Evidence, Interval, Method, Name, Overall, Verdict};

/// One candidate against its reference.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Positions in [`super::Findings::runs`].
    pub baseline: usize,
    pub candidate: usize,
    pub verdict: Overall,
    pub counts: Counts,
    /// By metric, the leading one first.
    pub geomeans: IndexMap<Name, Geomean>,
    /// A metric in which the suite as a whole is worse.
    pub suite: Option<SuiteChange>,
    pub disturbance: Option<Disturbance>,
    /// The candidate has the very values of the run before it.
    pub is_copy: bool,
    pub cases: Vec<Finding>,
    /// Positions in `cases`, from the worst change to the best; cases with no change to rank last.
    /// Losses and gains of the leading metric count as larger than those of any other.
    pub ranking: Vec<usize>,
    /// For each case, whether it only says again, in a further metric, that a whole benchmark failed, is missing or is new.
    pub repetitions: Vec<bool>,
}

impl Comparison {
    /// The baseline, then the candidate.
    pub fn runs(&self) -> [usize; 2] {
        [self.baseline, self.candidate]
    }

    /// The cases whose verdicts are wanted, from the worst change to the best.
    pub fn ranked(
        &self,
        is_wanted: impl Fn(Verdict) -> bool + Clone,
    ) -> impl DoubleEndedIterator<Item = &Finding> + Clone {
        self.ranking.iter().map(|&at| &self.cases[at]).filter(move |case| is_wanted(case.verdict))
    }

    /// The suite's move, where that is a regression and no case that fails by itself is.
    pub fn suite_alone(&self) -> Option<&SuiteChange> {
        self.suite.as_ref().filter(|_| self.with(Verdict::Regressed).all(|case| case.accepted.is_some()))
    }

    /// The cases of one verdict, in the same order.
    pub fn with(&self, verdict: Verdict) -> impl DoubleEndedIterator<Item = &Finding> + Clone {
        self.ranked(move |other| other == verdict)
    }
}

/// The move of a whole suite in one metric.
#[derive(Clone, Debug)]
pub struct SuiteChange {
    pub metric: Name,
    pub speedup: f64,
    /// The label of the run of a history in which it began.
    pub since: Option<Name>,
}

/// Moves of the candidate that the machine may have caused.
#[derive(Clone, Debug)]
pub struct Disturbance {
    /// How many cases it leaves inconclusive.
    pub cases: usize,
    /// The metric in which the whole suite moved, if it did, with the speedup.
    pub suite: Option<(Name, f64)>,
    /// No earlier run records its kind of machine.
    pub is_new_machine: bool,
}

/// The geometric mean of some cases' speedups.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Geomean {
    /// Above 1 is better.
    pub speedup: f64,
    /// The low end of its interval, if it has one.
    pub low: Option<f64>,
    /// The high end.
    pub high: Option<f64>,
    /// How many cases it covers.
    pub cases: usize,
    /// The interval combines the cases' errors, and so misses what a whole process shares.
    pub provisional: bool,
}

impl Geomean {
    /// Whether its interval holds both a gain and a loss.
    pub(crate) fn is_within_noise(&self) -> bool {
        self.low.zip(self.high).is_some_and(|(low, high)| low < 1.0 && high > 1.0)
    }
}

/// One case in the baseline and the candidate.
#[derive(Clone, Debug)]
pub struct Finding {
    pub group: Name,
    pub name: Name,
    /// Short, and unique in its group.
    pub label: Name,
    /// Positions in [`super::Findings::groups`] and in that one's rows.
    pub group_at: usize,
    pub row_at: usize,
    pub metric: Name,
    pub unit: Name,
    pub baseline: Option<f64>,
    pub candidate: Option<f64>,
    /// Above 1 is better. For an unjudged case it is candidate / baseline.
    pub speedup: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The same change in logarithms, which a move from or to zero has too.
    pub gain: Option<Gain>,
    /// How much worse the candidate's best process is than the baseline's worst, as a logarithm.
    pub margin: f64,
    /// The statistic that stands for the candidate's samples. A summary may lack the one that was asked for.
    pub center: Option<Center>,
    /// The smallest change that matters in it, in percent.
    pub threshold: f64,
    /// How many independent values each side has.
    pub sizes: [usize; 2],
    pub p: Option<f64>,
    pub q: Option<f64>,
    pub evidence: Evidence,
    pub test: Option<Method>,
    pub verdict: Verdict,
    pub reason: Option<Reason>,
    /// The position in the settings of the acceptance that lets this regression pass the gate.
    pub accepted: Option<usize>,
    /// The label of the run of a history in which its change began.
    pub since: Option<Name>,
    /// What it had lost in a history before that and not made good, as a logarithm.
    pub earlier_loss: f64,
    pub uncertainty: Uncertainty,
}

impl Finding {
    /// Whether both sides measured it.
    pub fn is_paired(&self) -> bool {
        self.baseline.is_some() && self.candidate.is_some()
    }

    /// Whether it has a speedup that means something.
    pub fn counts_in_geomean(&self) -> bool {
        self.speedup.is_some()
            && self.verdict != Verdict::Unjudged
            && self.reason != Some(Reason::BelowResolution)
    }

    /// How far it moved either way, as a logarithm. A move from or to zero is the furthest.
    pub fn distance(&self) -> f64 {
        self.gain.map_or(0.0, |gain| gain.estimate.abs())
    }
}

/// How many benchmarks some findings are about: several metrics of one count once.
pub fn count_benchmarks<'a>(cases: impl IntoIterator<Item = &'a Finding>) -> usize {
    FxHashSet::from_iter(cases.into_iter().map(|case| (&case.group, &case.name))).len()
}

/// A change as the logarithm of its factor, positive where it is for the better.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    /// Infinite for a move from, to or across zero.
    pub estimate: f64,
    /// Contains the estimate.
    pub interval: Option<Interval>,
}

/// Why a case has its verdict, where its numbers do not say.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The harness's own words on a failure or a skip.
    Harness(Box<str>),
    FailedInBaseline,
    SkippedInBaseline,
    NoDirection,
    /// The evidence leaves it open.
    Unproven,
    /// The machine has moved like this before.
    Disturbed,
    /// Both values are at the edge of what can be measured.
    BelowResolution,
    /// Its time fell to zero, so it may not have run.
    ZeroTime,
    /// This share of its samples is worse than any were, and typically this many times the baseline's centre.
    Tail {
        share: f64,
        factor: f64,
    },
    /// It is past the limit, in percent, of the acceptance that matches it.
    BeyondAccepted(f64),
}

/// The error of the logarithm of a case's speedup, in the form that a geometric mean needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Uncertainty {
    #[default]
    Unknown,
    Exact,
    /// A standard error from inside one process a side, with its degrees of freedom.
    Own {
        error: f64,
        freedom: f64,
    },
    /// One term for each replicate or earlier run; their squares add up to the variance. Terms at
    /// the same position share a process, so those of several cases are added before squaring.
    Shared {
        baseline: Vec<f64>,
        candidate: Vec<f64>,
    },
}
