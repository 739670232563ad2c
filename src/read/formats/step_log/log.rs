//! The series of a per-step log, whichever way it was written.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::model::{Error, Layout, Measurement, Outcome, TIME, Warning, unit};
use crate::order::Sort;
use crate::read::formats::heading::Heading;
use crate::read::formats::limits::Tally;
use crate::read::formats::{Metric, Part, ReadOptions};

/// The group of a log's timed phases.
const PHASES: &str = "Time per step";

/// Each key's steps and values.
type Series = IndexMap<String, Vec<(f64, f64)>, FxBuildHasher>;

/// A log as it is read.
pub struct StepLog<'a> {
    options: &'a ReadOptions,
    runs: IndexMap<Option<String>, Series, FxBuildHasher>,
    tally: Tally,
}

impl<'a> StepLog<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self { options, runs: IndexMap::default(), tally: Tally::default() }
    }

    /// Adds a key's value, as written, at one step of a run.
    pub fn add(&mut self, run: Option<&str>, key: &str, step: f64, value: f64) -> Result<(), Error> {
        let points = self.points(run, key)?;
        points.push((step, value));
        let samples = points.len();
        self.tally.samples(1, samples)
    }

    /// Makes sure of a key whose value was damaged. The loader fails it if it never gets one.
    pub fn declare(&mut self, run: Option<&str>, key: &str) -> Result<(), Error> {
        self.points(run, key).map(|_| ())
    }

    fn points(&mut self, run: Option<&str>, key: &str) -> Result<&mut Vec<(f64, f64)>, Error> {
        let series = self.runs.entry(run.map(str::to_owned)).or_default();
        let at = match series.get_index_of(key) {
            Some(at) => at,
            None => self.tally.case(key).map(|()| series.insert_full(key.into(), Vec::new()).0)?,
        };
        Ok(&mut series[at])
    }

    /// One part for each run, and one for the warnings, which concern them all.
    pub fn finish(self, warnings: Vec<Warning>) -> Vec<Part> {
        let part = |(run, series): (Option<String>, Series)| {
            let cases = series.into_iter().map(|(key, points)| case(&key, points, self.options)).collect();
            let layouts = [(PHASES.into(), Layout { bars: true, ..Layout::default() })].into();
            Part { run, cases, layouts, ..Part::default() }
        };
        self.runs.into_iter().map(part).chain(Part::of_warnings(warnings)).collect()
    }
}

/// Durations share a group, so that they share a figure. Any other number is a metric of its own.
fn case(key: &str, mut points: Vec<(f64, f64)>, options: &ReadOptions) -> Measurement {
    let heading = Heading::new(key);
    let written = heading.unit_with(options).unwrap_or_default();
    // What a model learns, such as its `error`, is no matter of performance unless the user says so.
    let metric = Metric { better: unit::parse(written).map(|unit| unit.better), ..heading.metric(written) };
    let (name, title) = (heading.case_name(), if heading.title.is_empty() { key } else { &heading.title });
    let (group, label, metric) = match &*metric.name {
        TIME => (PHASES, title.strip_suffix("_time").unwrap_or(title), metric),
        _ => (name, title, metric.named(name)),
    };
    points.order_by(|a, b| a.0.total_cmp(&b.0));
    let (steps, samples) = points.into_iter().map(|(step, value)| (step, value * metric.factor)).unzip();
    Measurement {
        label: Some(label.into()),
        steps,
        outcome: Outcome::samples(samples),
        ..metric.case(group, name)
    }
}
