//! One directory or file of results.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Case, Name, Warning};

/// The machine and software of a run: section, then key, then value.
pub type Specs = IndexMap<String, IndexMap<String, String>>;

/// The results of one build on one machine.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub label: String,
    /// No two have the same group, name and metric.
    pub cases: Vec<Case>,
    /// What the input says about a group's figure, by the group's name.
    pub layouts: IndexMap<Name, Layout>,
    pub specs: Specs,
    /// Seconds since the Unix epoch, as the harness recorded them.
    pub date: Option<i64>,
    pub commit: Option<String>,
    /// What was taken for replicates, as a plural phrase: `folders run-1 to run-5`, `JMH forks`.
    pub replicate_source: Option<String>,
    /// The names of the formats that were read.
    pub formats: Vec<&'static str>,
    /// How to make each of those harnesses write samples, such as `-count=10`.
    pub sampling_flags: Vec<&'static str>,
    /// How many files were read.
    pub files: usize,
    /// SHA-256 over the names and contents of those files, in hexadecimal.
    pub digest: String,
    /// Files that hold no results.
    pub passed_over: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// What the input says about a group's figure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// A readable form of the group's name.
    pub title: Option<String>,
    /// Plain text: any mathematics is already in Unicode.
    pub caption: Option<String>,
    /// Bars are wanted even where there is a numeric parameter.
    pub bars: bool,
    /// The key of the swept parameter.
    pub axis: Option<Name>,
    pub scaling: Option<Scaling>,
}

/// What more threads or devices should do to the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    /// The work is fixed, so the time should fall in proportion.
    Strong,
    /// The work grows with them, so the time should stay level.
    Weak,
}
