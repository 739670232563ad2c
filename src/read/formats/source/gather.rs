//! Gathers values, one at a time, into cases.

use std::hash::Hash;

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::limits::Tally;
use crate::model::{Error, Measurement, Outcome, Replicate};
use crate::read::formats::measure::Metric;

/// The cases of a file so far, each under a key of the reader's choosing.
pub struct Gathered<K> {
    cases: IndexMap<K, Growing, FxBuildHasher>,
    tally: Tally,
}

struct Growing {
    case: Measurement,
    /// By rising number.
    replicates: Vec<(usize, Vec<f64>)>,
    samples: usize,
    failure: Option<String>,
}

impl<K> Default for Gathered<K> {
    fn default() -> Self {
        Self { cases: IndexMap::default(), tally: Tally::default() }
    }
}

impl<K: Hash + Eq> Gathered<K> {
    /// Adds a value in base units, or the reason why there is none, to a replicate of a case.
    pub fn add(
        &mut self,
        key: K,
        replicate: usize,
        value: Result<f64, String>,
        new_case: impl FnOnce() -> Measurement,
    ) -> Result<(), Error> {
        let growing = self.growing(key, new_case)?;
        let replicates = growing.replicates.len();
        match value {
            Ok(value) => growing.push(replicate, value),
            Err(reason) => growing.failure = growing.failure.take().or(Some(reason)),
        }
        let (samples, added) = (growing.samples, growing.replicates.len() - replicates);
        self.tally.samples(1, samples).and(self.tally.replicates(added))
    }

    /// Makes sure of a case whose value was damaged. The loader fails it if it never gets one.
    pub fn declare(&mut self, key: K, new_case: impl FnOnce() -> Measurement) -> Result<(), Error> {
        self.growing(key, new_case).map(|_| ())
    }

    fn growing(&mut self, key: K, new_case: impl FnOnce() -> Measurement) -> Result<&mut Growing, Error> {
        Ok(match self.cases.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let case = new_case();
                self.tally.case(&case.name)?;
                entry.insert(Growing { case, replicates: Vec::with_capacity(1), samples: 0, failure: None })
            }
        })
    }

    /// The cases, in the order in which they first came. One that failed at all has failed.
    pub fn finish(self) -> impl Iterator<Item = (K, Measurement)> {
        self.cases.into_iter().map(|(key, Growing { case, replicates, failure, .. })| {
            let replicates = replicates.into_iter().map(|(_, samples)| Replicate::Samples(samples));
            (
                key,
                Measurement {
                    outcome: failure.map_or_else(|| Outcome::Measured(replicates.collect()), Outcome::Failed),
                    ..case
                },
            )
        })
    }
}

impl Growing {
    fn push(&mut self, replicate: usize, value: f64) {
        match self.replicates.binary_search_by_key(&replicate, |&(number, _)| number) {
            Ok(at) => self.replicates[at].1.push(value),
            Err(at) => self.replicates.insert(at, (replicate, vec![value])),
        }
        self.samples += 1;
    }
}

impl Metric {
    /// A case of this metric that has no values yet.
    pub fn case(&self, group: &str, name: &str) -> Measurement {
        let mut case = Measurement::time(group, name, Outcome::Measured(Vec::new()));
        case.key.suite = case.group.clone();
        Measurement {
            metric: self.name.as_str().into(),
            unit: self.unit.as_str().into(),
            better: self.better,
            ..case
        }
    }
}
