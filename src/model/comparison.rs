//! One candidate against the baseline.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Name;

/// What became of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Regressed,
    Suspect,
    Failed,
    Improved,
    Unchanged,
    Inconclusive,
    Unjudged,
    Added,
    Removed,
    Skipped,
}

impl Verdict {
    pub const ALL: [Self; 10] = [
        Self::Regressed,
        Self::Suspect,
        Self::Failed,
        Self::Improved,
        Self::Unchanged,
        Self::Inconclusive,
        Self::Unjudged,
        Self::Added,
        Self::Removed,
        Self::Skipped,
    ];

    /// The word in the JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Regressed => "regressed",
            Self::Suspect => "suspect",
            Self::Failed => "failed",
            Self::Improved => "improved",
            Self::Unchanged => "unchanged",
            Self::Inconclusive => "inconclusive",
            Self::Unjudged => "unjudged",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Skipped => "skipped",
        }
    }
}

/// What became of a whole comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Overall {
    Regressed,
    Mixed,
    Improved,
    Unchanged,
    Inconclusive,
}

/// What a verdict rests on, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Exact,
    History,
    Replicates,
    Samples,
    Summary,
    None,
}

impl Evidence {
    /// It comes from one process a side, which cannot show how much two processes differ.
    pub fn is_provisional(self) -> bool {
        matches!(self, Self::Samples | Self::Summary)
    }
}

/// How many cases have each verdict. In JSON, every verdict is present.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([usize; Verdict::ALL.len()]);

impl Counts {
    pub fn of(&self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// The cases that were measured on both sides and have a direction.
    pub fn judged(&self) -> usize {
        use Verdict::{Improved, Inconclusive, Regressed, Suspect, Unchanged};
        [Regressed, Suspect, Improved, Unchanged, Inconclusive].map(|verdict| self.of(verdict)).iter().sum()
    }

    /// What these verdicts come to.
    pub fn overall(&self) -> Overall {
        let unchanged = self.of(Verdict::Unchanged);
        match (self.of(Verdict::Regressed), self.of(Verdict::Improved)) {
            (1.., 1..) => Overall::Mixed,
            (1.., 0) => Overall::Regressed,
            (0, 1..) => Overall::Improved,
            _ if unchanged > 0 && unchanged * 10 >= self.judged() * 9 => Overall::Unchanged,
            _ => Overall::Inconclusive,
        }
    }
}

impl FromIterator<Verdict> for Counts {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut counts = Self::default();
        verdicts.into_iter().for_each(|verdict| counts.0[verdict as usize] += 1);
        counts
    }
}

impl Serialize for Counts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Verdict::ALL.map(|verdict| (verdict.word(), self.of(verdict))))
    }
}

/// The geometric mean of some cases' speedups.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Geomean {
    pub speedup: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub cases: usize,
    /// The interval combines the cases' errors, and so misses what a whole process shares.
    pub provisional: bool,
}

/// One candidate against the baseline.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub baseline: String,
    pub candidate: String,
    pub verdict: Overall,
    /// The verdict in a few words: `Mixed: 59 cases regressed and 87 improved`.
    pub headline: String,
    /// Two or three sentences below it: the worst case, the geomean, what could hide, whether
    /// the verdicts are provisional.
    pub sentence: String,
    /// The evidence of most cases, as a phrase: `5 replicates a side, Welch's t-test`.
    pub basis: String,
    /// Most verdicts rest on one process a side.
    pub provisional: bool,
    pub counts: Counts,
    /// By metric, the leading one first.
    pub geomeans: IndexMap<Name, Geomean>,
    pub cases: Vec<CaseComparison>,
    /// Positions in `cases`, from the worst change to the best; cases with no change to rank last.
    /// Losses and gains of the leading metric count as larger than those of any other.
    #[serde(skip)]
    pub ranking: Vec<usize>,
}

impl Comparison {
    /// The cases with one of these verdicts, from the worst change to the best.
    pub fn ranked<'a>(
        &'a self,
        verdicts: &'a [Verdict],
    ) -> impl DoubleEndedIterator<Item = &'a CaseComparison> {
        self.ranking.iter().map(|&at| &self.cases[at]).filter(|case| verdicts.contains(&case.verdict))
    }
}

/// One case in the baseline and the candidate.
#[derive(Clone, Debug, Serialize)]
pub struct CaseComparison {
    pub group: Name,
    pub name: Name,
    /// Short, and unique in its group.
    #[serde(skip)]
    pub label: Name,
    /// Its group's position in [`super::Report::groups`].
    #[serde(skip)]
    pub group_at: usize,
    pub metric: Name,
    pub unit: Name,
    pub baseline: Option<f64>,
    pub candidate: Option<f64>,
    /// Above 1 is better. For an unjudged case it is candidate / baseline.
    pub speedup: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub p: Option<f64>,
    pub q: Option<f64>,
    pub evidence: Evidence,
    /// `mwu`, `welch`, `ttest`, `moods`, `prediction` or `threshold`.
    pub test: Option<&'static str>,
    pub verdict: Verdict,
    /// Why, where the numbers do not say: the harness's error, or what could hide.
    pub reason: Option<String>,
    /// The team's reason, if this regression is accepted and so passes the gate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepted: Option<String>,
    #[serde(skip)]
    pub uncertainty: Uncertainty,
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
