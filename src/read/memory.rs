//! A run that a program hands over, read as a file's results would be.

use indexmap::IndexMap;

use super::formats::{Benchmark, Metric, Part};
use super::vet::vet;
use crate::model::{Error, Run, RunInfo};

/// Results as they were given.
#[derive(Clone, Debug, Default)]
pub struct InMemory {
    pub label: String,
    /// By name and then by unit, each process's samples.
    pub benchmarks: IndexMap<String, IndexMap<String, Vec<Vec<f64>>>>,
    /// The reasons, by name.
    pub failures: IndexMap<String, String>,
    pub specs: IndexMap<String, String>,
}

impl InMemory {
    pub fn into_run(self) -> Result<Run, Error> {
        let benchmark = |(name, units): (String, IndexMap<String, Vec<Vec<f64>>>)| {
            let measures = match self.failures.get(&name) {
                Some(reason) => vec![Metric::seconds().failed(reason)],
                None => units
                    .into_iter()
                    .map(|(unit, processes)| Metric::of_unit(&unit).replicates(processes))
                    .collect(),
            };
            Benchmark { measures, ..Benchmark::from_path(&name, &name) }
        };
        let mut part = Part::default();
        part.add_benchmarks(self.benchmarks.into_iter().map(benchmark).collect());
        self.specs.iter().for_each(|(key, value)| part.spec("Run", key, value));
        vet(&mut part, None)?;
        let Part { cases, layouts, specs, warnings, .. } = part;
        Ok(Run {
            info: RunInfo { label: self.label, specs, ..RunInfo::default() },
            cases,
            layouts,
            warnings,
            ..Run::default()
        })
    }
}
