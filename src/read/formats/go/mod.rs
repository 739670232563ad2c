//! The output of `go test -bench`, as text or as the events of `-json`.

mod events;
mod failures;
mod log;
mod procs;

use memchr::memmem;
use rustc_hash::FxHashSet;

pub use events::EVENTS;

use super::benchmark::{Benchmark, GroupName};
use super::measure::{Measure, Metric, work_at};
use super::{Format, Part, Source};
use crate::model::{Dimension, Dimensions, PROCS, Sampling, TIME, Work};
use log::{Printed, TestLog};
use procs::Procs;

const SAMPLING: Option<Sampling> = Some(Sampling::Samples("-count=10"));

/// Go's benchmark text.
pub const TEXT: Format = Format {
    name: "Go benchmark text",
    sampling: SAMPLING,
    recognise,
    read: |source| {
        let mut log = TestLog::default();
        log.read("", source.text);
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
    let measured = log.entries.iter().filter(|(_, entry)| !entry.values.is_empty());
    let procs = Procs::of(&measured.map(|((_, name), _)| &**name).collect::<Vec<_>>());
    if let Some(count) = procs.uniform() {
        part.spec("Software", "GOMAXPROCS", count);
    }
    if log.entries.values().flat_map(|entry| entry.values.values()).any(|processes| processes.len() > 1) {
        part.replicate_source = Some("separate runs of go test".into());
    }
    name_stops_in_full(&mut log, &procs);

    let uniform = Dimensions::from_iter([Dimension::new(PROCS, procs.uniform().unwrap_or("1"))]);
    let benchmark = |((package, name), entry): (&(String, String), &Printed)| {
        let (bare, count) = procs.split(name);
        let path = bare.strip_prefix("Benchmark").unwrap_or(bare).trim_start_matches('_');
        let mut benchmark = Benchmark::from_path(name, path).within(group_name(package), ".");
        match count {
            Some(count) => benchmark.push_param(PROCS, count),
            None => benchmark.conditions = uniform.clone(),
        }
        benchmark.bare_name = Some(bare.into());
        Benchmark { work: work(entry), measures: measures(entry, &log), ..benchmark }
    };
    part.add_benchmarks(log.entries.iter().map(benchmark).collect());
    part
}

/// `--- FAIL` may name a benchmark without its `-N`, and is repeated for each of its parents.
fn name_stops_in_full(log: &mut TestLog, procs: &Procs) {
    // Keeps the work linear in the length of a name.
    const DEEPEST: usize = 16;
    let parents: FxHashSet<(String, String)> = (log.entries.keys())
        .flat_map(|(package, name)| {
            name.match_indices('/').take(DEEPEST).map(|(end, _)| (package.clone(), name[..end].into()))
        })
        .collect();
    for (key, entry) in std::mem::take(&mut log.entries) {
        if !entry.values.is_empty() {
            let earlier = log.entries.entry(key).or_default();
            *earlier = Printed { values: entry.values, stop: entry.stop.or(earlier.stop.take()) };
        } else if !parents.contains(&key) {
            log.entries.entry((key.0, procs.complete(key.1))).or_default().stop = entry.stop;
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

fn measures(entry: &Printed, log: &TestLog) -> Vec<Measure> {
    match &entry.stop {
        Some(log::Stop::Failed(reason)) => return vec![Metric::seconds().failed(reason)],
        Some(log::Stop::Skipped) if entry.values.is_empty() => return vec![Metric::seconds().skipped("")],
        _ => {}
    }
    let is_timed = entry.values.contains_key("ns/op");
    let measure = |(unit, processes): (&String, &Vec<log::Process>)| {
        let mut metric = Metric::of_go_unit(unit);
        let is_standard = log::STANDARD_UNITS.contains(&&**unit);
        if !is_standard && (is_timed || metric.name != TIME || !unit.ends_with("/op")) {
            metric = metric.named(unit);
        }
        if let Some(declared) = log.units.get(unit) {
            metric.better = declared.better.or(metric.better);
            metric.exact = declared.exact;
        }
        metric.replicates(processes.iter().map(|process| process.values.clone()))
    };
    entry.values.iter().filter(|(unit, _)| !(is_timed && *unit == "MB/s")).map(measure).collect()
}

/// `MB/s` restates the time, with the count that `b.SetBytes` was given.
fn work(entry: &Printed) -> Work {
    let values =
        |unit: &str| entry.values.get(unit).into_iter().flatten().flat_map(|process| &process.values);
    let products: Vec<f64> = values("MB/s").zip(values("ns/op")).map(|(rate, time)| rate * time).collect();
    let mean = products.iter().sum::<f64>() / products.len() as f64;
    Work { bytes: work_at(mean * 1e6, 1e-9), ..Work::default() }
}
