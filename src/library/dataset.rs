//! Results from files or from memory.

use std::path::Path;

use crate::model::{self, Error};
use crate::read::{self, InMemory};

/// The runs that a report is made from.
#[derive(Clone, Debug)]
pub struct Dataset(pub(crate) model::Dataset);

impl Dataset {
    /// Runs to compare with the first of them.
    ///
    /// # Errors
    /// If one is past the limits on names and samples.
    pub fn of_runs(runs: impl IntoIterator<Item = Run>) -> Result<Self, Error> {
        let runs = runs.into_iter().map(|run| run.0.into_run()).collect::<Result<_, _>>()?;
        Ok(Self(model::Dataset { runs, history: None }))
    }

    /// Runs from the oldest to the newest, which is judged against the others.
    ///
    /// # Errors
    /// As for [`Dataset::of_runs`].
    pub fn of_history(runs: impl IntoIterator<Item = Run>) -> Result<Self, Error> {
        Ok(Self(model::Dataset { runs: Vec::new(), history: Some(Self::of_runs(runs)?.0.runs) }))
    }

    /// Reads each directory or file as a run.
    ///
    /// # Errors
    /// If one has nothing readable.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned()));
        Ok(Self(model::Dataset { runs: read::runs(&paths, &read::Options::default())?, history: None }))
    }

    /// Reads the newest `last` runs of a directory of runs, or of a file that holds several.
    ///
    /// # Errors
    /// If it holds none.
    pub fn read_history(path: impl AsRef<Path>, last: usize) -> Result<Self, Error> {
        Self::read_newest(path.as_ref(), Some(last))
    }

    pub(super) fn read_newest(path: &Path, last: Option<usize>) -> Result<Self, Error> {
        let history = read::history(path, last, &read::Options::default())?;
        Ok(Self(model::Dataset { runs: Vec::new(), history: Some(history) }))
    }

    pub(crate) fn runs_of_history(&self) -> usize {
        self.0.history.as_ref().map_or(0, Vec::len)
    }
}

/// The results of one build, gathered in memory.
#[derive(Clone, Debug)]
pub struct Run(InMemory);

impl Run {
    /// A run with no results yet.
    pub fn new(label: impl Into<String>) -> Self {
        Self(InMemory { label: label.into(), ..InMemory::default() })
    }

    /// Adds what one process measured of a benchmark. Another call for the same benchmark and unit adds a replicate.
    ///
    /// The name may have parameters, as in `sort/random/size=1024`. The unit, such as `ms`, `B` or `GB/s`, gives the
    /// metric and its direction.
    pub fn add(&mut self, name: &str, unit: &str, samples: impl IntoIterator<Item = f64>) -> &mut Self {
        let metrics = self.0.benchmarks.entry(name.into()).or_default();
        metrics.entry(unit.into()).or_default().push(samples.into_iter().collect());
        self
    }

    /// Records that a benchmark failed.
    pub fn fail(&mut self, name: &str, reason: &str) -> &mut Self {
        self.0.benchmarks.entry(name.into()).or_default();
        self.0.failures.insert(name.into(), reason.into());
        self
    }

    /// Records a line of the machine's or the build's specifications, such as `("compiler", "gcc 14")`.
    pub fn describe(&mut self, key: &str, value: &str) -> &mut Self {
        self.0.specs.insert(key.into(), value.into());
        self
    }
}
