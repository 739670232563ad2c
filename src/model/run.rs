//! One directory or file of results.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Measurement, Name, Specs, Warning};

/// The results to report on.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    /// The runs to compare.
    pub runs: Vec<Run>,
    /// Earlier runs, oldest first. With no other runs, the newest of these is judged.
    pub history: Option<Vec<Run>>,
}

/// The results of one build.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub info: RunInfo,
    /// No two have the same group, name and metric.
    pub cases: Vec<Measurement>,
    /// What the input says about a group's figure, by the group's name.
    pub layouts: IndexMap<Name, Layout>,
    /// Files that hold no results.
    pub passed_over: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// What a run is called, and where it came from.
#[derive(Clone, Debug, Default)]
pub struct RunInfo {
    pub label: String,
    /// What documents call it, where the label would puzzle a reader.
    pub alias: Option<String>,
    pub specs: Specs,
    /// Seconds since the Unix epoch, as the harness recorded them.
    pub date: Option<i64>,
    pub commit: Option<String>,
    /// What was taken for replicates, as a plural phrase: `folders run-1 to run-5`, `JMH forks`.
    pub replicate_source: Option<String>,
    /// The names of the formats that were read.
    pub formats: Vec<&'static str>,
    /// How to make each of those harnesses measure repeatedly.
    pub sampling: Vec<Sampling>,
    /// How many files were read.
    pub files: usize,
    /// SHA-256 over the names and contents of those files, in hexadecimal.
    pub digest: String,
}

/// What to give a harness so that it measures repeatedly, such as `-count=10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampling {
    /// It then takes several samples in one process.
    Samples(&'static str),
    /// It then starts several processes.
    Processes(&'static str),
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
