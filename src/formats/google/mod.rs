//! Google Benchmark. Its JSON and its CSV hold the same rows, which are gathered here.

mod csv;
mod json;

use std::borrow::Cow;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use csv::CSV;
pub use json::JSON;

use super::benchmark::Benchmark;
use super::measure::{Measure, Metric, work_at};
use crate::model::{Summary, Work, unit};

const SAMPLING_FLAG: Option<&str> = Some("--benchmark_repetitions=10");

/// Parts of a name that say how the benchmark was run, and are no parameters.
const SETTINGS: [&str; 7] =
    ["min_time", "min_warmup_time", "iterations", "repeats", "process_time", "real_time", "manual_time"];

/// One repetition of a benchmark, or one statistic of its repetitions.
#[derive(Default)]
struct Row<'a> {
    name: Cow<'a, str>,
    /// The name without an aggregate's suffix; empty in old files and in CSV.
    run_name: Cow<'a, str>,
    /// Whether it is a statistic; unknown in old files and in CSV.
    is_aggregate: Option<bool>,
    aggregate_name: Cow<'a, str>,
    iterations: Option<f64>,
    real_time: Option<f64>,
    cpu_time: Option<f64>,
    time_unit: Cow<'a, str>,
    bytes_per_second: Option<f64>,
    items_per_second: Option<f64>,
    failed: bool,
    skipped: bool,
    message: Cow<'a, str>,
    counters: Vec<(Cow<'a, str>, f64)>,
}

impl Row<'_> {
    /// The name of its benchmark, and the statistic that it holds, if any.
    fn subject(&self) -> (&str, Option<&str>) {
        let suffixed = self.name.rsplit_once('_').filter(|(_, suffix)| {
            self.is_aggregate != Some(false)
                && (*suffix == self.aggregate_name
                    || matches!(*suffix, "mean" | "median" | "stddev" | "cv" | "BigO" | "RMS"))
        });
        let name = if self.run_name.is_empty() {
            suffixed.map_or(&*self.name, |(name, _)| name)
        } else {
            &self.run_name
        };
        let statistic = Some(&*self.aggregate_name).filter(|statistic| !statistic.is_empty());
        (name, statistic.or(suffixed.map(|(_, suffix)| suffix)))
    }

    /// The seconds in its unit of time.
    fn scale(&self) -> Result<f64, String> {
        match &*self.time_unit {
            "" | "ns" => Ok(1e-9),
            other => (unit::parse(other).filter(|unit| unit.base == "s").map(|unit| unit.factor))
                .ok_or_else(|| format!("`{other}` is not a unit of time")),
        }
    }

    /// The rates are computed from CPU time, unless the name says otherwise.
    fn work(&self, scale: f64) -> Work {
        let uses_real_time = self.name.contains("/real_time") || self.name.contains("/manual_time");
        let time = if uses_real_time { self.real_time } else { self.cpu_time };
        let work = |rate: Option<f64>| work_at(rate?, time? * scale);
        Work { bytes: work(self.bytes_per_second), items: work(self.items_per_second), ..Work::default() }
    }
}

/// The values of one metric of one benchmark.
#[derive(Default)]
struct Series {
    samples: Vec<f64>,
    mean: Option<f64>,
    median: Option<f64>,
    deviation: Option<f64>,
}

impl Series {
    fn add(&mut self, statistic: Option<&str>, value: f64) {
        match statistic {
            None => self.samples.push(value),
            Some("mean") => self.mean = Some(value),
            Some("median") => self.median = Some(value),
            Some("stddev") => self.deviation = Some(value),
            Some(_) => {}
        }
    }

    fn measure(self, metric: Metric, n: Option<usize>) -> Option<Measure> {
        if !self.samples.is_empty() {
            return Some(metric.samples(self.samples));
        }
        let Self { mean, median, deviation, .. } = self;
        Some(metric.summary(Summary { mean: mean.or(median)?, median, deviation, n }))
    }
}

/// The rows of one benchmark.
#[derive(Default)]
struct Gathered {
    time: Series,
    counters: IndexMap<String, Series, FxBuildHasher>,
    repetitions: Option<usize>,
    work: Option<Work>,
    failure: Option<String>,
    skip: Option<String>,
}

/// The rows of a file, by benchmark.
#[derive(Default)]
struct Rows(IndexMap<String, Gathered, FxBuildHasher>);

impl Rows {
    fn add(&mut self, row: &Row) -> Result<(), String> {
        let (name, statistic) = row.subject();
        if name.is_empty() {
            return Err("it has no name".into());
        }
        if row.failed || row.skipped {
            let gathered = entry(&mut self.0, name);
            let reason = if row.failed { &mut gathered.failure } else { &mut gathered.skip };
            reason.get_or_insert_with(|| row.message.to_string());
            return Ok(());
        }
        if !matches!(statistic, None | Some("mean" | "median" | "stddev")) {
            return Ok(());
        }
        let (time, scale) = (row.real_time.ok_or_else(|| format!("{name} has no real_time"))?, row.scale()?);
        let gathered = entry(&mut self.0, name);
        gathered.time.add(statistic, time * scale);
        gathered.work.get_or_insert_with(|| row.work(scale));
        if statistic.is_some() {
            // An aggregate's `iterations` counts repetitions.
            gathered.repetitions = row.iterations.map(|count| count as usize);
        }
        for (key, value) in row.counters.iter().filter(|(_, value)| value.is_finite()) {
            entry(&mut gathered.counters, key).add(statistic, *value);
        }
        Ok(())
    }

    fn into_benchmarks(self) -> Vec<Benchmark> {
        let benchmark = |(name, gathered): (String, Gathered)| {
            let is_setting = |part: &str| SETTINGS.contains(&part.split(':').next().unwrap_or(part));
            let path: Vec<&str> = name.split('/').filter(|part| !is_setting(part)).collect();
            let work = gathered.work.unwrap_or_default();
            Benchmark { work, measures: gathered.measures(), ..Benchmark::from_path(&name, &path.join("/")) }
        };
        self.0.into_iter().map(benchmark).collect()
    }
}

impl Gathered {
    fn measures(self) -> Vec<Measure> {
        if let Some(reason) = self.failure {
            return vec![Metric::seconds().failed(&reason)];
        }
        let Some(time) = self.time.measure(Metric::seconds(), self.repetitions) else {
            return self.skip.iter().map(|reason| Metric::seconds().skipped(reason)).collect();
        };
        let counters = self.counters.into_iter();
        let counters = counters.filter_map(|(key, series)| series.measure(counter(&key), self.repetitions));
        [time].into_iter().chain(counters).collect()
    }
}

/// Only the counters of the library's memory manager have a known meaning.
fn counter(key: &str) -> Metric {
    match key {
        "allocs_per_iter" => Metric::of_unit("allocs"),
        "max_bytes_used" => Metric::of_unit("B").named("peak memory"),
        crate::model::TIME => Metric::plain("time (counter)"),
        _ => Metric::plain(key),
    }
}

/// Like `IndexMap::entry`, but copies the key only when it is new.
fn entry<'m, V: Default>(map: &'m mut IndexMap<String, V, FxBuildHasher>, key: &str) -> &'m mut V {
    let index = map.get_index_of(key).unwrap_or_else(|| map.insert_full(key.into(), V::default()).0);
    &mut map[index]
}
