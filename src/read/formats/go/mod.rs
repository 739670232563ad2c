//! The output of `go test -bench`, as text or as the events of `-json`.

mod events;
mod failures;
mod log;
mod procs;

use std::borrow::Cow;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

pub use events::EVENTS;

use super::benchmark::{Benchmark, GroupName};
use super::measure::{Measure, Metric, work_at};
use super::{Format, Part, Source};
use crate::model::{Dimension, Dimensions, PROCS, Sampling, TIME, Work};
use log::{Declared, Printed, Series, TestLog};
use procs::Procs;

const SAMPLING: Option<Sampling> = Some(Sampling::Samples("-count=10"));

/// Go's benchmark text.
pub const TEXT: Format = Format {
    name: "Go benchmark text",
    sampling: SAMPLING,
    recognise,
    read: |source| {
        let mut log = TestLog::default();
        log.read("", source.text)?;
        Ok(vec![into_part(log)])
    },
};

fn recognise(source: &Source) -> bool {
    let text = source.text;
    memmem::find(text.as_bytes(), b"Benchmark").is_some()
        && (text.starts_with("goos: ") || text.lines().any(log::is_outcome))
}

fn into_part(mut log: TestLog) -> Part {
    let mut part = std::mem::take(&mut log.part);
    let measured = log.entries.iter().filter(|(_, entry)| !entry.series.is_empty());
    let procs = Procs::of(&measured.map(|((_, name), _)| &**name).collect::<Vec<_>>());
    if let Some(count) = procs.uniform() {
        part.spec("Software", "GOMAXPROCS", count);
    }
    name_stops_in_full(&mut log, &procs);

    let uniform = Dimensions::from_iter([Dimension::new(PROCS, procs.uniform().unwrap_or("1"))]);
    let (mut suites, mut metrics) =
        (FxHashMap::default(), Metrics { declared: log.units, known: FxHashMap::default() });
    let benchmark = |((package, name), entry): ((_, Cow<str>), _)| {
        let (bare, count) = procs.split(&name);
        let path = bare.strip_prefix("Benchmark").unwrap_or(bare).trim_start_matches('_');
        let suite = suites.entry(package).or_insert_with(|| group_name(package)).clone();
        let mut benchmark = Benchmark::from_path(&name, path).within(suite, ".");
        match count {
            Some(count) => benchmark.push_param(PROCS, count),
            None => benchmark.conditions = uniform.clone(),
        }
        benchmark.bare_name = (bare != name).then(|| bare.into());
        Benchmark { work: work(&entry), measures: metrics.measures(entry), ..benchmark }
    };
    part.add_benchmarks(log.entries.into_iter().map(benchmark).collect());
    part.name_executions("separate runs of go test");
    part
}

/// `--- FAIL` may name a benchmark without its `-N`, and is repeated for each of its parents.
fn name_stops_in_full(log: &mut TestLog, procs: &Procs) {
    // Keeps the work linear in the length of a name.
    const DEEPEST: usize = 16;
    if log.entries.values().all(|entry| !entry.series.is_empty()) {
        return;
    }
    let entries = std::mem::take(&mut log.entries);
    let parents: FxHashSet<(&str, &str)> = (entries.keys())
        .flat_map(|(package, name)| {
            name.match_indices('/').take(DEEPEST).map(|(end, _)| (*package, &name[..end]))
        })
        .collect();
    let are_parents =
        Vec::from_iter(entries.keys().map(|(package, name)| parents.contains(&(*package, &**name))));
    for (((package, name), entry), is_parent) in entries.into_iter().zip(are_parents) {
        if !entry.series.is_empty() {
            let earlier = log.entries.entry((package, name)).or_default();
            *earlier = Printed { series: entry.series, stop: entry.stop.or(earlier.stop.take()) };
        } else if !is_parent {
            log.entries.entry((package, procs.complete(name.into()).into())).or_default().stop = entry.stop;
        }
    }
}

/// A package is shown by its last element, or two where that is a version or says little.
fn group_name(package: &str) -> GroupName {
    let is_vague = |element: &str| {
        element.strip_prefix('v').is_some_and(|version| version.parse::<u32>().is_ok())
            || element.contains("bench")
            || element.contains("test")
            || matches!(element, "cmd" | "core" | "internal" | "pkg")
    };
    let kept = if package.rsplit('/').next().is_some_and(is_vague) { 2 } else { 1 };
    let start = package.rmatch_indices('/').nth(kept - 1).map_or(0, |(slash, _)| slash + 1);
    GroupName::new(package, &package[start..])
}

/// What a log's units measure.
struct Metrics<'a> {
    declared: FxHashMap<&'a str, Declared>,
    /// By unit, and by whether its benchmark has `ns/op`. Parsing a unit takes longer than reading its values.
    known: FxHashMap<(&'a str, bool), Metric>,
}

impl<'a> Metrics<'a> {
    fn measures(&mut self, Printed { series, stop }: Printed<'a>) -> Vec<Measure> {
        match stop {
            Some(log::Stop::Failed(reason)) => return vec![Metric::seconds().failed(&reason)],
            Some(log::Stop::Skipped) if series.is_empty() => return vec![Metric::seconds().skipped("")],
            _ => {}
        }
        let is_timed = series.iter().any(|it| it.unit == "ns/op");
        let mut measures = Vec::with_capacity(series.len());
        for Series { unit, processes, .. } in series.into_iter().filter(|it| !(is_timed && it.unit == "MB/s"))
        {
            let new = || metric(unit, is_timed, self.declared.get(unit));
            measures
                .push(self.known.entry((unit, is_timed)).or_insert_with(new).clone().replicates(processes));
        }
        measures
    }
}

fn metric(unit: &str, is_timed: bool, declared: Option<&Declared>) -> Metric {
    let mut metric = Metric::of_go_unit(unit);
    if !log::STANDARD_UNITS.contains(&unit) && (is_timed || metric.name != TIME || !unit.ends_with("/op")) {
        metric = metric.named(unit);
    }
    if let Some(declared) = declared {
        metric.better = declared.better.or(metric.better);
        metric.exact = declared.exact;
    }
    metric
}

/// `MB/s` restates the time, with the count that `b.SetBytes` was given.
fn work(entry: &Printed) -> Work {
    let values = |unit: &'static str| {
        entry.series.iter().filter(move |it| it.unit == unit).flat_map(|it| it.processes.iter().flatten())
    };
    let products: Vec<f64> = values("MB/s").zip(values("ns/op")).map(|(rate, time)| rate * time).collect();
    let mean = products.iter().sum::<f64>() / products.len() as f64;
    Work { bytes: work_at(mean * 1e6, 1e-9), ..Work::default() }
}
