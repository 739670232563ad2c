//! Google Benchmark. Its JSON and its CSV hold the same rows, which are gathered here.

mod csv;
mod json;
mod reading;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub use csv::CSV;
pub use json::JSON;
pub use reading::Reading;

use super::benchmark::Benchmark;
use super::measure::{Measure, Metric};
use super::{limits, warnings};
use crate::model::{Error, Sampling, Summary, TIME, Work};

const SAMPLING: Option<Sampling> = Some(Sampling::Samples("--benchmark_repetitions=10"));

/// Parts of a name that say how the benchmark was run, and are no parameters.
const SETTINGS: [&str; 7] =
    ["min_time", "min_warmup_time", "iterations", "repeats", "process_time", "real_time", "manual_time"];

/// The values of one metric of one benchmark.
#[derive(Default)]
struct MetricValues {
    samples: Vec<f64>,
    mean: Option<f64>,
    median: Option<f64>,
    least: Option<f64>,
    deviation: Option<f64>,
}

impl MetricValues {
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
        let Self { mean, median, least: best, deviation, .. } = self;
        Some(metric.summary(Summary {
            mean: mean.or(median)?,
            median,
            best,
            deviation,
            n,
            ..Summary::default()
        }))
    }
}

/// The rows of one benchmark.
#[derive(Default)]
struct Repetitions {
    family_index: Option<usize>,
    time: MetricValues,
    counters: IndexMap<String, MetricValues, FxBuildHasher>,
    repetitions: Option<usize>,
    work: Option<Work>,
    /// A statistic of the user's own, such as a maximum, in case there is nothing else.
    custom: Option<(String, f64)>,
    failure: Option<String>,
    skip: Option<String>,
}

/// The rows of a file, by benchmark.
#[derive(Default)]
pub struct Readings {
    /// By name, each benchmark that was registered under it.
    benchmarks: IndexMap<String, Vec<Repetitions>, FxBuildHasher>,
    /// The benchmarks that have a row named `…_stddev`.
    aggregated: FxHashSet<String>,
    /// How many benchmarks and counters there are. Past the limit, further rows are dropped.
    cases: usize,
    name_bytes: usize,
}

impl Readings {
    /// Takes the names of the rows that do not say their type, before those are added.
    pub fn foresee<'a>(&mut self, untyped: impl Iterator<Item = &'a str>) {
        self.aggregated.extend(untyped.filter_map(|name| name.strip_suffix("_stddev")).map(str::to_owned));
    }

    fn latest(&self, name: &str) -> Option<&Repetitions> {
        self.benchmarks.get(name)?.last()
    }

    /// The name of a row's benchmark, and the statistic that the row holds, if any.
    fn subject<'r>(&self, row: &'r Reading) -> (&'r str, Option<&'r str>) {
        let split = (row.is_aggregate != Some(false)).then(|| row.name.rsplit_once('_')).flatten();
        let suffixed = split.filter(|&(name, suffix)| match suffix {
            "BigO" | "RMS" => true,
            _ if suffix == row.aggregate_name => true,
            // A benchmark's own name may end so too: `BM_geometric_mean`.
            "mean" | "median" | "stddev" | "cv" => {
                let is_repeated = |gathered: &Repetitions| gathered.time.samples.len() > 1;
                row.is_aggregate.is_some()
                    || self.aggregated.contains(name)
                    || self.latest(name).is_some_and(is_repeated)
            }
            // A statistic of the user's own follows the others, with the same count.
            _ => {
                let repetitions = self.latest(name).and_then(|gathered| gathered.repetitions);
                repetitions.is_some_and(|count| row.iterations == Some(count as f64))
            }
        });
        let own_name = suffixed.map_or(&*row.name, |(name, _)| name);
        let statistic = Some(&*row.aggregate_name).filter(|statistic| !statistic.is_empty());
        let name = if row.run_name.is_empty() { own_name } else { &row.run_name };
        (name, statistic.or(suffixed.map(|(_, suffix)| suffix)))
    }

    pub fn add(&mut self, row: &Reading) -> Result<(), String> {
        if self.cases > limits::RUN_CASES || self.name_bytes > limits::ALL_NAMES_BYTES {
            return Ok(());
        }
        let (name, statistic) = self.subject(row);
        warnings::required_name(name)?;
        if matches!(statistic, Some("BigO" | "RMS" | "cv")) {
            return Ok(());
        }
        let namesakes = entry(&mut self.benchmarks, name);
        let at = match row.family_index {
            // Kept in the order of registration, which interleaving does not change.
            Some(_) => namesakes.binary_search_by_key(&row.family_index, |known| known.family_index),
            // A benchmark's statistics come last, so a repetition after them is another's.
            None => match namesakes.last() {
                Some(last) if statistic.is_some() || last.time.mean.is_none() => Ok(namesakes.len() - 1),
                _ => Err(namesakes.len()),
            },
        };
        let at = at.unwrap_or_else(|at| {
            self.cases += 1;
            self.name_bytes += name.len();
            // Nearly every name has one.
            namesakes.reserve_exact(usize::from(namesakes.is_empty()));
            namesakes.insert(at, Repetitions { family_index: row.family_index, ..Repetitions::default() });
            at
        });
        let gathered = &mut namesakes[at];
        let counters = gathered.counters.len();
        gathered.add(row, statistic).map_err(|cause| format!("{name} {cause}"))?;
        self.cases += gathered.counters.len() - counters;
        Ok(())
    }

    fn check_size(&self) -> Result<(), Error> {
        limits::check_run(self.cases)?;
        limits::check(self.name_bytes, limits::ALL_NAMES_BYTES, "bytes in all its names")
    }

    pub fn into_benchmarks(self) -> Result<Vec<Benchmark>, Error> {
        self.check_size()?;
        let mut benchmarks = Vec::with_capacity(self.benchmarks.len());
        for (name, namesakes) in self.benchmarks {
            let is_setting = |part: &str| SETTINGS.contains(&part.split(':').next().unwrap_or(part));
            let path = name.split('/').filter(|part| !is_setting(part)).collect::<Vec<_>>().join("/");
            benchmarks.extend(namesakes.into_iter().map(|gathered| Benchmark {
                work: gathered.work.unwrap_or_default(),
                measures: gathered.measures(),
                ..Benchmark::from_path(&name, &path)
            }));
        }
        Ok(benchmarks)
    }
}

impl Repetitions {
    fn add(&mut self, row: &Reading, statistic: Option<&str>) -> Result<(), String> {
        // Early releases repeated the benchmark's own iterations in its aggregates.
        const MOST_UNTYPED_REPETITIONS: f64 = 1000.0;
        if row.failed || row.skipped {
            let reason = if row.failed { &mut self.failure } else { &mut self.skip };
            reason.get_or_insert_with(|| row.message.to_string());
            return Ok(());
        }
        let (time, scale) = (row.real_time.ok_or("has no real_time")?, row.scale()?);
        if let Some(custom) = statistic.filter(|&name| !matches!(name, "mean" | "median" | "stddev")) {
            if custom == "min" {
                self.time.least = Some(time * scale);
            }
            self.custom.get_or_insert((custom.into(), if row.is_fraction { time } else { time * scale }));
            return Ok(());
        }
        self.time.add(statistic, time * scale);
        self.work.get_or_insert_with(|| row.work(scale));
        if statistic.is_some() {
            let is_count = |&count: &f64| row.is_aggregate.is_some() || count <= MOST_UNTYPED_REPETITIONS;
            self.repetitions = row.iterations.filter(is_count).map(|count| count as usize);
        }
        for (key, value) in row.counters.iter().filter(|(_, value)| value.is_finite()) {
            entry(&mut self.counters, key).add(statistic, *value);
        }
        Ok(())
    }

    fn measures(self) -> Vec<Measure> {
        if let Some(reason) = self.failure {
            return vec![Metric::seconds().failed(&reason)];
        }
        let Some(time) = self.time.measure(Metric::seconds(), self.repetitions) else {
            return vec![match (self.skip, self.custom) {
                (Some(reason), _) => Metric::seconds().skipped(&reason),
                (None, Some((statistic, value))) => Metric::plain(&statistic).samples(vec![value]),
                (None, None) => Metric::seconds().failed("no time was recorded"),
            }];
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
        TIME => Metric::plain("time (counter)"),
        _ => Metric::plain(key),
    }
}

/// Like `IndexMap::entry`, but copies the key only when it is new.
fn entry<'m, V: Default>(map: &'m mut IndexMap<String, V, FxBuildHasher>, key: &str) -> &'m mut V {
    let last = map.last().filter(|(last, _)| *last == key).map(|_| map.len() - 1);
    let index =
        last.or_else(|| map.get_index_of(key)).unwrap_or_else(|| map.insert_full(key.into(), V::default()).0);
    &mut map[index]
}
