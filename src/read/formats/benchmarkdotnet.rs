//! BenchmarkDotNet's JSON exports. Each launch is a process of its own.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::benchmark::{Benchmark, GroupName, add_dimension};
use super::json::{self, Document, Number, Text};
use super::measure::{Measure, Metric};
use super::{Format, Part, Source, warnings};
use crate::model::{Error, Sampling, Summary, Warning};

/// BenchmarkDotNet's JSON.
pub const FORMAT: Format = Format {
    name: "BenchmarkDotNet",
    sampling: Some(Sampling::Processes("--launchCount 5")),
    recognise,
    read,
};

/// The endings of the exports of one class, the most informative first.
const EXPORTS: [&str; 5] = [
    "-report-full.json",
    "-report-full-compressed.json",
    "-report.json",
    "-report-brief.json",
    "-report-brief-compressed.json",
];

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ClassExport<'a> {
    #[serde(default)]
    host_environment_info: IndexMap<String, Text>,
    #[serde(borrow)]
    benchmarks: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct BenchmarkReport {
    display_info: Text,
    namespace: Text,
    r#type: Text,
    method: Text,
    /// The method, or the description that it was given.
    method_title: Text,
    parameters: Text,
    full_name: Text,
    statistics: Option<Statistics>,
    memory: Option<Memory>,
    measurements: Option<Vec<Iteration>>,
}

/// In nanoseconds per operation.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Statistics {
    original_values: Vec<Number>,
    n: Number,
    mean: Number,
    median: Number,
    min: Number,
    standard_deviation: Number,
    interquartile_range: Number,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Memory {
    bytes_allocated_per_operation: Number,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Iteration {
    iteration_mode: Text,
    iteration_stage: Text,
    launch_index: Text,
    operations: Number,
    nanoseconds: Number,
}

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["HostEnvironmentInfo"]) || has(&["Benchmarks/[]/Statistics", "Benchmarks/[]/FullName"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    if has_better_export(source) {
        return Ok(Vec::new());
    }
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: ClassExport = document.salvage(&mut part.warnings)?;
    let records = document.records(&file.benchmarks, &mut part.warnings, |record: BenchmarkReport| {
        warnings::required_name(record.function()).map(|()| record)
    });
    let mut benchmarks: Vec<Benchmark> = records.iter().map(BenchmarkReport::benchmark).collect();
    add_dimension(&mut benchmarks, "job", &jobs(&records));
    part.add_benchmarks(benchmarks);
    part.replicate_source = Some("BenchmarkDotNet's launches".into());
    file.host_environment_info.iter().for_each(|(key, value)| describe(&mut part, key, value));
    part.specs.sort_keys();
    Ok(vec![part])
}

/// Each record's job, in full if the short forms do not tell a benchmark's jobs apart.
fn jobs(records: &[BenchmarkReport]) -> Vec<&str> {
    let mut seen = FxHashSet::default();
    let are_distinct =
        records.iter().all(|it| seen.insert((&*it.r#type, it.function(), &*it.parameters, it.job(false))));
    records.iter().map(|record| record.job(!are_distinct)).collect()
}

fn has_better_export(source: &Source) -> bool {
    let file = source.path.rsplit('/').next().unwrap_or(source.path);
    let own = EXPORTS.iter().enumerate().find_map(|(rank, ending)| Some((rank, file.strip_suffix(ending)?)));
    own.is_some_and(|(rank, class)| {
        EXPORTS[..rank].iter().any(|ending| source.neighbours.is_read(&format!("{class}{ending}")))
    })
}

impl BenchmarkReport {
    fn function(&self) -> &str {
        if self.method.is_empty() { &self.full_name } else { &self.method }
    }

    /// From `Type.Title: Job(Settings) [Parameters]`. A name such as `Job-QWERTY` is generated, and unstable.
    fn job(&self, with_settings: bool) -> &str {
        let after_title = self.display_info.split_once(&format!("{}: ", self.method_title));
        let job = after_title.or_else(|| self.display_info.split_once(": ")).map_or("", |(_, job)| job);
        let job = job.split_once(" [").map_or(job, |(job, _)| job);
        match job.split_once('(') {
            Some((name, settings)) if name.starts_with("Job-") => {
                settings.strip_suffix(')').unwrap_or(settings)
            }
            Some((name, _)) if !with_settings => name,
            _ => job,
        }
    }

    fn benchmark(&self) -> Benchmark {
        let class = format!("{}.{}", self.namespace, self.r#type);
        let class = class.trim_matches('.');

        let mut benchmark =
            Benchmark::new(&self.full_name, self.function()).within(GroupName::new(class, &self.r#type), ".");
        let params = split_parameters(&self.parameters);
        params.iter().for_each(|(key, value)| benchmark.push_param(key, value));
        if self.full_name.is_empty() {
            benchmark.name = format!("{class}.{}", self.method);
            benchmark.append_to_name(params.iter().map(|(key, value)| format!("{key}={value}")));
        }
        let Some(statistics) = &self.statistics else {
            return Benchmark { measures: vec![Metric::seconds().failed("")], ..benchmark };
        };
        let allocated = self.memory.as_ref().and_then(|memory| memory.bytes_allocated_per_operation.finite());
        // One figure is all there is, and the runtime counts it rather than sampling it.
        let memory =
            allocated.map(|bytes| Metric { exact: true, ..Metric::of_unit("B") }.samples(vec![bytes]));
        Benchmark { measures: [self.time(statistics)].into_iter().chain(memory).collect(), ..benchmark }
    }

    /// The `Result` rows are the `Actual` rows less outliers and overhead.
    fn time(&self, statistics: &Statistics) -> Measure {
        let mut launches: IndexMap<&str, Vec<f64>> = IndexMap::new();
        for row in self.measurements.iter().flatten() {
            if (&*row.iteration_mode, &*row.iteration_stage) == ("Workload", "Result") {
                launches.entry(&row.launch_index).or_default().push(row.nanoseconds.0 / row.operations.0);
            }
        }
        let metric = Metric::nanoseconds();
        if !launches.is_empty() {
            metric.replicates(launches.into_values())
        } else if !statistics.original_values.is_empty() {
            metric.samples(statistics.original_values.iter().map(|value| value.0).collect())
        } else {
            metric.summary(Summary {
                mean: statistics.mean.0,
                median: statistics.median.finite(),
                best: statistics.min.finite(),
                deviation: statistics.standard_deviation.finite(),
                quartile_range: statistics.interquartile_range.finite(),
                margin: None,
                n: statistics.n.finite().map(|n| n as usize),
            })
        }
    }
}

/// `A=1&B=x` is not escaped, so a piece with no `=` belongs to the value before it.
fn split_parameters(text: &str) -> Vec<(&str, String)> {
    let mut params: Vec<(&str, String)> = Vec::new();
    for piece in text.split('&') {
        match (piece.split_once('='), params.last_mut()) {
            (Some((key, value)), _) => params.push((key, value.into())),
            (None, Some((_, value))) => value.extend(["&", piece]),
            (None, None) => {}
        }
    }
    params
}

fn describe(part: &mut Part, key: &str, value: &str) {
    match key {
        "ProcessorName" => part.spec("Host", "cpu", value),
        "PhysicalCoreCount" => part.spec("Host", "physical cores", value),
        "LogicalCoreCount" => part.spec("Host", "logical cores", value),
        "Architecture" => part.spec("Host", "architecture", value),
        "OsVersion" => part.spec("Host", "os", value),
        "RuntimeVersion" => part.spec("Software", "runtime", value),
        "DotNetCliVersion" => part.spec("Software", ".NET SDK", value),
        "BenchmarkDotNetVersion" => part.spec("Software", "BenchmarkDotNet", value),
        "Configuration" if value == "DEBUG" => {
            part.warnings.push(warnings::debug_build("The benchmark program"))
        }
        "HasAttachedDebugger" if value == "true" => {
            let warning =
                Warning::caution("debugger", "A debugger was attached, which may distort the times.");
            part.warnings.push(warning.hint("Run the benchmarks from a terminal."));
        }
        _ => {}
    }
}
