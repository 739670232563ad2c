//! What a reader is given, and what it gives back.

use indexmap::IndexMap;

use crate::model::{Case, Error, Layout, Name, Specs, Warning};

/// One input format.
pub struct Format {
    /// As a user knows it: `Google Benchmark JSON`.
    pub name: &'static str,
    /// How to make the harness write samples, such as `-count=10`.
    pub sampling_flag: Option<&'static str>,
    /// A cheap look at the content, which also holds for a file that is cut short.
    pub recognise: fn(&Source) -> bool,
    /// An error costs the whole file. No parts means that the file holds no results after all.
    pub read: fn(&Source) -> Result<Vec<Part>, Error>,
}

/// A file, decompressed and decoded, with no byte-order mark, colour codes or carriage returns.
pub struct Source<'a> {
    /// Its path inside the run, with `/` between the parts; for a run of one file, that file's name.
    pub path: &'a str,
    pub text: &'a str,
    pub neighbours: &'a dyn Neighbours,
    pub options: &'a ReadOptions,
}

/// The files around the one being read.
pub trait Neighbours: Sync {
    /// The bytes at a path relative to the folder of the file being read.
    fn bytes(&self, relative: &str) -> Option<Vec<u8>>;

    /// The same, decoded as [`Source::text`] is.
    fn text(&self, relative: &str) -> Option<String>;
}

/// What the user settled for files that do not say it.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// `--name-column`: the header of a table's names.
    pub name_column: Option<String>,
    /// `--value-column`: the headers of its values.
    pub value_columns: Vec<String>,
    /// `--unit`: the unit of values that have none, by metric or column; the key is empty for all.
    pub units: IndexMap<String, String>,
    /// `--decimal`: the decimal mark, where `1.234` or `1,234` could be read both ways.
    pub decimal: Option<char>,
}

/// What one file holds of one run. The loader adds the file's name to the warnings.
#[derive(Debug, Default)]
pub struct Part {
    /// The run's name, where the format holds several runs.
    pub run: Option<String>,
    /// No two have the same group, name and metric.
    pub cases: Vec<Case>,
    pub layouts: IndexMap<Name, Layout>,
    pub specs: Specs,
    /// Seconds since the Unix epoch.
    pub date: Option<i64>,
    pub commit: Option<String>,
    /// What the reader took for replicates, as a plural phrase: `JMH forks`.
    pub replicate_source: Option<String>,
    pub warnings: Vec<Warning>,
}

impl Part {
    /// Adds a line to the specifications, unless its value is blank.
    pub fn spec(&mut self, section: &str, key: &str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.specs.entry(section.into()).or_default().insert(key.into(), value.trim().into());
        }
    }
}
