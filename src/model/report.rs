//! What the analysis finds. Serialised, it is `report.json`.

use serde::Serialize;

use super::{
    Better, Change, Comparison, Distribution, Explanation, Group, History, Name, Params, Settings, Specs,
    Standing, Warning,
};

/// The version of the JSON's format.
pub const SCHEMA: u32 = 1;

/// Every number and sentence that an output shows.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub schema: u32,
    pub version: &'static str,
    pub settings: Settings,
    pub gate: Gate,
    /// The metric that leads the report: `time` if there is one, else that with the most cases.
    pub metric: Name,
    /// The baseline comes first.
    pub runs: Vec<RunSummary>,
    /// `comparisons[i]` is `runs[i + 1]` against `runs[0]`.
    pub comparisons: Vec<Comparison>,
    /// Those of the leading metric come first.
    pub groups: Vec<Group>,
    /// The runs' specifications side by side.
    #[serde(skip)]
    pub spec_lines: Vec<SpecLine>,
    /// A history's change points.
    pub changes: Vec<Change>,
    /// A history's earlier regressions that have not come back: the leading metric first, then worst first.
    pub open: Vec<Standing>,
    pub history: Option<History>,
    #[serde(flatten)]
    pub explanation: Explanation,
    /// The gravest first.
    pub warnings: Vec<Warning>,
}

/// Whether `check` passes.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Gate {
    pub passed: bool,
    /// Why not, as phrases such as `59 cases regressed`.
    pub reasons: Vec<String>,
}

/// One run with an estimate for each case.
#[derive(Clone, Debug, Serialize)]
pub struct RunSummary {
    pub label: String,
    /// The most that any case has.
    pub replicates: usize,
    /// What was taken for replicates.
    pub replicate_source: Option<String>,
    pub specs: Specs,
    /// RFC 3339, in UTC.
    pub date: Option<String>,
    pub commit: Option<String>,
    pub formats: Vec<&'static str>,
    pub files: usize,
    /// SHA-256 over the run's input files.
    pub digest: String,
    pub cases: Vec<CaseSummary>,
}

/// A case's centre with its interval. A failed or skipped case has none.
#[derive(Clone, Debug, Serialize)]
pub struct CaseSummary {
    pub group: Name,
    pub name: Name,
    pub params: Params,
    pub metric: Name,
    pub unit: Name,
    pub better: Option<Better>,
    /// Samples, over all replicates.
    pub n: usize,
    pub replicates: usize,
    pub center: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub distribution: Option<Distribution>,
}

/// One line of the specifications, across the runs.
#[derive(Clone, Debug, Serialize)]
pub struct SpecLine {
    pub section: String,
    pub key: String,
    /// One for each run.
    pub values: Vec<Option<String>>,
    /// The values differ in a way that could matter; a date or a load average does not.
    pub differs: bool,
}
