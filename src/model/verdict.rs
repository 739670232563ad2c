//! The words of judgement, and their counts.

use serde::Serialize;
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

/// What became of a case.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    EnumCount,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Proven worse, by at least the threshold.
    Regressed,
    /// Far worse, though not proven.
    Suspect,
    /// It failed in the candidate.
    Failed,
    /// Proven better, by at least the threshold.
    Improved,
    /// Proven to be within the threshold.
    Unchanged,
    /// Too noisy to tell.
    Inconclusive,
    /// Its metric has no known direction.
    Unjudged,
    /// Only the candidate measured it.
    Added,
    /// The candidate lacks it.
    Removed,
    /// The candidate skipped it.
    Skipped,
}

impl Verdict {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    /// The word in the JSON.
    pub(crate) fn word(self) -> &'static str {
        self.into()
    }

    /// Regressed or suspect.
    pub(crate) fn is_worse(self) -> bool {
        matches!(self, Self::Regressed | Self::Suspect)
    }

    /// It fails the gate by default.
    pub(crate) fn is_grave(self) -> bool {
        self.is_worse() || self == Self::Failed
    }

    /// Both sides measured the case, and it has a direction.
    pub(crate) fn is_judged(self) -> bool {
        self.is_worse() || matches!(self, Self::Improved | Self::Unchanged | Self::Inconclusive)
    }
}

/// What became of a whole comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
#[non_exhaustive]
pub enum Evidence {
    /// The values have no noise.
    Exact,
    /// The noise of earlier runs.
    History,
    /// Several processes.
    Replicates,
    /// The samples of one process on each side.
    Samples,
    /// What one process on each side says of its samples.
    Summary,
    /// One value on each side.
    None,
}

impl Evidence {
    /// It comes from one process a side, which cannot show how much two processes differ.
    pub(crate) fn is_provisional(self) -> bool {
        matches!(self, Self::Samples | Self::Summary)
    }
}

/// The test that was applied to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Fisher,
    Moods,
    Mwu,
    Prediction,
    Threshold,
    Ttest,
    Welch,
}

/// How many cases have each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([usize; Verdict::COUNT]);

impl Counts {
    pub fn of(&self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }

    pub fn matching(&self, is_counted: impl Fn(Verdict) -> bool) -> usize {
        Verdict::ALL.iter().filter(|&&verdict| is_counted(verdict)).map(|&verdict| self.of(verdict)).sum()
    }

    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn judged(&self) -> usize {
        self.matching(Verdict::is_judged)
    }
}

impl FromIterator<Verdict> for Counts {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut counts = Self::default();
        verdicts.into_iter().for_each(|verdict| counts.0[verdict as usize] += 1);
        counts
    }
}
