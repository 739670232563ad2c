//! One directory or file of results.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::{Measurement, Name, Origin, Specs, Warning};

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
    /// For each group that has a prefix, such as its folder, its name without it.
    pub prefixed: IndexMap<Name, Name>,
    /// What each file says of the machine, where it says anything.
    pub specs_files: Vec<SpecsFile>,
    /// Files that hold no results.
    pub passed_over: Arc<[String]>,
    pub warnings: Vec<Warning>,
}

impl Run {
    /// A group's name behind a prefix. It keeps its layout.
    pub fn prefix_group(&mut self, group: &Name, prefix: &str) -> Name {
        if prefix.is_empty() {
            return group.clone();
        }
        let name = Name::from(format!("{prefix}/{group}"));
        let bare = self.prefixed.get(group).unwrap_or(group).clone();
        if self.prefixed.insert(name.clone(), bare).is_none()
            && let Some(layout) = self.layouts.get(group).cloned()
        {
            let title = layout.title.as_ref().map(|title| format!("{prefix}: {title}"));
            self.layouts.insert(name.clone(), Layout { title, ..layout });
        }
        name
    }
}

/// The specifications in one file of a run.
#[derive(Clone, Debug)]
pub struct SpecsFile {
    pub origin: Arc<Origin>,
    /// It has results, and describes only those. Otherwise it describes its whole folder.
    pub has_cases: bool,
    pub specs: Specs,
}

/// What a run is called, and where it came from.
#[derive(Clone, Debug, Default)]
pub struct RunInfo {
    pub label: String,
    /// What documents call it, where the label would puzzle a reader.
    pub alias: Option<String>,
    pub specs: Specs,
    /// Those of each cell of a matrix, by its values.
    pub cell_specs: IndexMap<Vec<Name>, Specs>,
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

impl RunInfo {
    /// What documents and messages call it.
    pub fn name(&self) -> &str {
        self.alias.as_ref().unwrap_or(&self.label)
    }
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
