//! airspeed velocity: one file for each machine, commit and environment, in layout 1 or 2.

mod results;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::benchmark::{Benchmark, GroupName};
use super::json::{self, Document, Number, Text};
use super::measure::Metric;
use super::{Format, Part, Source, date, warnings};
use crate::display;
use crate::model::{DEFAULT_GROUP, Dimension, Dimensions, Error, Measurement, Sampling, Warning};
use results::Results;

/// asv's results.
pub const FORMAT: Format =
    Format { name: "asv", sampling: Some(Sampling::Samples("--record-samples")), recognise, read };

#[derive(Deserialize)]
struct CommitResults {
    commit_hash: Text,
    results: IndexMap<String, Value>,
    /// The keys of each result's list; absent from layout 1.
    result_columns: Option<Vec<String>>,
    #[serde(default)]
    benchmark_version: IndexMap<String, Value>,
    /// Of the commit, in milliseconds since the Unix epoch.
    #[serde(default)]
    date: Number,
    #[serde(default)]
    env_name: Text,
    #[serde(default)]
    params: IndexMap<String, Text>,
}

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["commit_hash", "env_name"])
        || has(&["commit_hash", "results/*", "params"])
        || has(&["commit_hash", "result_columns"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let document = Document::new(source.text);
    let file: CommitResults = document.parse()?;
    let declared =
        ["../benchmarks.json", "benchmarks.json"].iter().find_map(|path| source.neighbours.text(path));
    let declared: Value = declared.and_then(|text| json::parse(&text).ok()).unwrap_or_default();

    let (mut part, mut benchmarks) = (Part::default(), Vec::new());
    for (name, row) in &file.results {
        let results = Results { row, columns: file.result_columns.as_deref() };
        part.started = part.started.or(results.started().and_then(date::from_milliseconds));
        match file.benchmarks(name, &results, &declared[name]) {
            Ok(mut found) => benchmarks.append(&mut found),
            Err(cause) => part.warnings.push(warnings::bad_record(&cause)),
        }
    }
    part.add_benchmarks(benchmarks);
    let machine = Dimension::new("machine", file.params.get("machine").map_or("", |machine| machine));
    let conditions = Dimensions::from_iter([machine, Dimension::new("environment", &file.env_name)]);
    for Measurement { key, .. } in &mut part.cases {
        let function = key.benchmark.split('(').next().unwrap_or_default();
        (key.suite, key.conditions) =
            (function.rsplit_once('.').unwrap_or_default().0.into(), conditions.clone());
    }
    if part.cases.iter().flat_map(|case| case.replicates()).any(|found| found.samples().is_empty()) {
        let message = "asv kept no samples, so each deviation was estimated from its quartiles.";
        part.warnings
            .push(Warning::note("estimated-deviation", message).hint("Run asv with --record-samples."));
    }
    file.params.iter().for_each(|(key, value)| describe(&mut part, key, value));
    part.run = Some(file.commit_hash.chars().take(8).collect());
    part.commit = Some(file.commit_hash.to_string());
    part.date = date::from_milliseconds(file.date.0);
    Ok(vec![part])
}

impl CommitResults {
    /// A benchmark for each combination of parameters. `declared` is its entry in `benchmarks.json`.
    fn benchmarks(&self, name: &str, results: &Results, declared: &Value) -> Result<Vec<Benchmark>, String> {
        let mismatch = || format!("{name} does not have one value for each combination of its parameters");
        let combinations = results.combinations().ok_or_else(mismatch)?;
        let (class, function) = name.rsplit_once('.').unwrap_or((DEFAULT_GROUP, name));
        let metric = metric(function, declared["unit"].as_str());
        let version = results.version().or_else(|| self.benchmark_version.get(name)?.as_str());

        let benchmark = |(combination, values): (usize, Vec<String>)| {
            let mut benchmark = Benchmark {
                suite: self.group_name(class),
                family: self.group_name(name),
                revision: version.map(Into::into),
                measures: vec![results.measure(metric.clone(), combination)],
                ..Benchmark::new(name, function)
            };
            for (index, value) in values.iter().map(|value| value.trim_matches('\'')).enumerate() {
                match declared["param_names"][index].as_str() {
                    Some(key) => benchmark.push_param(key, value),
                    None => benchmark.push_unnamed(value),
                }
            }
            if !values.is_empty() {
                benchmark.name += &format!("({})", values.join(", "));
            }
            benchmark
        };
        Ok(combinations.into_iter().enumerate().map(benchmark).collect())
    }

    /// One commit's files for several machines or environments must not share groups.
    fn group_name(&self, name: &str) -> GroupName {
        let machine = self.params.get("machine").map_or("", |machine| machine);
        let place = format!("{machine} {}", self.env_name);
        GroupName::new(&format!("{name} ({})", place.trim()), name.trim_start_matches("benchmarks."))
    }
}

fn metric(function: &str, declared_unit: Option<&str>) -> Metric {
    let starts = |prefix: &str| function.to_ascii_lowercase().starts_with(prefix);
    if starts("time") {
        Metric::seconds()
    } else if starts("peakmem") {
        Metric::of_unit("B").named("peak memory")
    } else if starts("mem") {
        Metric::of_unit("B")
    } else {
        // asv's own default for a tracked value is the word "unit".
        Metric::of_unit(declared_unit.filter(|&unit| unit != "unit").unwrap_or_default())
    }
}

fn describe(part: &mut Part, key: &str, value: &str) {
    match key {
        "machine" => part.spec("Host", "hostname", value),
        "arch" => part.spec("Host", "architecture", value),
        "num_cpu" => part.spec("Host", "logical cores", value),
        "ram" => match value.parse() {
            // A small number was typed by hand, in some other unit.
            Ok(size) if size > 1 << 16 => {
                part.spec("Host", "memory", display::value(memory_bytes(size), "B"))
            }
            _ => part.spec("Host", "memory", value),
        },
        "cpu" | "os" => part.spec("Host", key, value),
        _ => part.spec("Software", key, value),
    }
}

/// On Linux, asv wrote kibibytes before 0.6.6 and bytes since, and its files do not record its version.
fn memory_bytes(size: u64) -> f64 {
    // No machine has less in bytes. Above it, a size in bytes is always a whole number of kibibytes.
    const LEAST_BYTES: u64 = 1 << 28;
    let is_bytes = size >= LEAST_BYTES && size.is_multiple_of(1024);
    size as f64 * if is_bytes { 1.0 } else { 1024.0 }
}
