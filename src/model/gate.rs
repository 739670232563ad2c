//! Whether to ship, and why not.

use serde::Serialize;

use super::Verdict;

/// What a report comes to. The first that applies wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Decision {
    /// Something is worse.
    Fail,
    /// The benchmarks did not run properly.
    Broken,
    /// Nothing is worse.
    Pass,
}

/// The decision, with all that speaks against a pass.
#[derive(Clone, Debug)]
pub struct Gate {
    pub decision: Decision,
    /// `check` exits with 0.
    pub passed: bool,
    pub objections: Vec<Objection>,
}

/// One thing that speaks against a pass.
#[derive(Clone, Debug)]
pub struct Objection {
    pub cause: Cause,
    /// The position of the comparison that it concerns, unless it concerns all.
    pub comparison: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// So many cases have this verdict.
    Cases(usize, Verdict),
    /// The suite as a whole is worse.
    Suite,
    /// Results were unreadable or cut short.
    Loss,
    NothingMeasured,
    /// So many warnings, under `--fail-on warning`.
    Warnings(usize),
}

impl Cause {
    /// What it alone would decide.
    pub fn decision(&self) -> Decision {
        match self {
            Self::Cases(_, Verdict::Failed) | Self::Loss | Self::NothingMeasured => Decision::Broken,
            Self::Cases(..) | Self::Suite | Self::Warnings(_) => Decision::Fail,
        }
    }
}
