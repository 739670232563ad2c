//! pytest-benchmark's `--benchmark-json`, and the runs saved in its storage folder.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::benchmark::{Benchmark, GroupName};
use super::json::{self, Document, Number, Text};
use super::measure::Metric;
use super::{Format, Part, Source, date, split_extension, warnings};
use crate::model::{Error, Sampling, Summary};

/// pytest-benchmark's JSON.
pub const FORMAT: Format = Format {
    name: "pytest-benchmark",
    sampling: Some(Sampling::Samples("--benchmark-save-data")),
    recognise,
    read,
};

#[derive(Deserialize)]
struct PytestSession<'a> {
    #[serde(borrow)]
    benchmarks: Vec<&'a RawValue>,
    /// Hooks may rewrite these two at will.
    #[serde(default)]
    machine_info: Value,
    #[serde(default)]
    commit_info: Value,
    #[serde(default)]
    datetime: Text,
    #[serde(default)]
    version: Text,
}

#[derive(Deserialize)]
struct TestResult {
    #[serde(default)]
    fullname: Text,
    #[serde(default)]
    name: Text,
    #[serde(default)]
    group: Text,
    params: Option<IndexMap<String, Text>>,
    stats: Stats,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stats {
    data: Option<Vec<Number>>,
    mean: Number,
    median: Number,
    min: Number,
    stddev: Number,
    iqr: Number,
    rounds: Number,
}

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["machine_info", "benchmarks/[]/stats"])
        || has(&["benchmarks/[]/fullname", "benchmarks/[]/stats"])
        || has(&["machine_info/python_implementation"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: PytestSession = document.salvage(&mut part.warnings)?;
    let benchmarks = document.records(&file.benchmarks, &mut part.warnings, benchmark);
    part.add_benchmarks(benchmarks);
    describe(&mut part, &file);
    Ok(vec![Part { run: saved_run(source.path), ..part }])
}

/// A saved run is `PLATFORM/0001_name.json`, and each platform counts from 1.
fn saved_run(path: &str) -> Option<String> {
    let mut parts = path.rsplit('/');
    let stem = split_extension(parts.next()?).0;
    stem.split_once('_').filter(|(number, _)| number.len() == 4 && number.parse::<u16>().is_ok())?;
    let platform = parts.next().filter(|folder| folder.ends_with("bit"));
    Some(platform.map_or_else(|| stem.into(), |platform| format!("{platform}/{stem}")))
}

fn benchmark(record: TestResult) -> Result<Benchmark, String> {
    let name: &str = if record.fullname.is_empty() { &record.name } else { &record.fullname };
    warnings::required_name(name)?;
    let (test, id) = name.strip_suffix(']').and_then(|name| name.split_once('[')).unwrap_or((name, ""));
    let (scope, function) = test.rsplit_once("::").unwrap_or(("", test));
    let mut benchmark = Benchmark::new(name, function);
    benchmark.family = GroupName::new(test, function);
    benchmark.suite = match &*record.group {
        "" => GroupName::new(scope, scope.rsplit('/').next().unwrap_or(scope)),
        group => GroupName::plain(group),
    };

    // An object's value is its address in memory, but the test's id names it well.
    let is_readable = |value: &Text| !value.is_empty() && !value.starts_with("UNSERIALIZABLE[");
    match record.params.filter(|params| !params.is_empty() && params.values().all(is_readable)) {
        Some(params) => params.iter().for_each(|(key, value)| benchmark.push_param(key, value)),
        None if id.is_empty() => {}
        None => benchmark.push_unnamed(id),
    }

    let Stats { data, mean, median, min, stddev, iqr, rounds } = record.stats;
    let n = rounds.finite().map(|rounds| rounds as usize);
    // Samples that somebody has trimmed say less than the summary of all of them.
    benchmark.measures.push(
        match data.filter(|data| !data.is_empty() && n.is_none_or(|n| n == data.len())) {
            Some(data) => Metric::seconds().samples(data.iter().map(|time| time.0).collect()),
            None => Metric::seconds().summary(Summary {
                mean: mean.0,
                median: median.finite(),
                best: min.finite(),
                deviation: stddev.finite(),
                quartile_range: iqr.finite(),
                margin: None,
                n,
            }),
        },
    );
    Ok(benchmark)
}

fn describe(part: &mut Part, file: &PytestSession) {
    let info = |pointer: &str| file.machine_info.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
    part.spec("Host", "hostname", info("/node"));
    part.spec("Host", "cpu", info("/cpu/brand"));
    part.spec("Host", "cpu", info("/cpu/brand_raw"));
    if let Some(cores) = file.machine_info["cpu"]["count"].as_u64() {
        part.spec("Host", "logical cores", cores);
    }
    part.spec("Host", "architecture", info("/machine"));
    part.spec("Host", "os", format!("{} {}", info("/system"), info("/release")));
    part.spec("Software", "python", info("/python_version"));
    part.spec("Software", "implementation", info("/python_implementation"));
    part.spec("Software", "compiler", info("/python_compiler"));
    part.spec("Software", "pytest-benchmark", &file.version);
    part.date = date::parse(&file.datetime);
    let commit = file.commit_info["id"].as_str().filter(|id| !matches!(*id, "" | "unversioned" | "unknown"));
    part.commit = commit.map(Into::into);
    if file.commit_info["dirty"] == true {
        part.spec("Software", "working tree", "had uncommitted changes");
    }
}
