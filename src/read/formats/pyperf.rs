//! pyperf and pyperformance. Each of a benchmark's runs is a process of its own.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::benchmark::{Benchmark, GroupName};
use super::json::{self, Document, Number, Text};
use super::measure::Metric;
use super::{Format, Part, Source, date, warnings};
use crate::model::{Error, Sampling, Warning};

/// pyperf's JSON.
pub const FORMAT: Format =
    Format { name: "pyperf", sampling: Some(Sampling::Processes("--processes=20")), recognise, read };

#[derive(Deserialize)]
struct BenchmarkSuite<R> {
    benchmarks: Vec<R>,
    #[serde(default, alias = "common_metadata")]
    metadata: Metadata,
}

#[derive(Deserialize)]
struct BenchmarkRuns {
    runs: Vec<Worker>,
    #[serde(default, alias = "common_metadata")]
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Worker {
    /// Absent from a calibration run.
    #[serde(default, alias = "samples")]
    values: Vec<Number>,
    /// Most of a file, and needed of the first worker only.
    metadata: Option<Box<RawValue>>,
}

/// A key is stored at the outermost level at which it is the same throughout.
type Metadata = IndexMap<String, Value>;

/// The metadata of a run, its benchmark and its file, the innermost first.
struct Levels<'a>(Vec<&'a Metadata>);

impl Levels<'_> {
    fn values(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter_map(move |level| level.get(key))
    }

    fn get(&self, key: &str) -> Text {
        self.values(key).flat_map(Text::deserialize).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// Old versions write the tags as one string.
    fn first_tag(&self) -> &str {
        self.values("tags").find_map(|tags| tags.get(0).unwrap_or(tags).as_str()).unwrap_or_default()
    }
}

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["benchmarks/[]/runs/[]/values"])
        || has(&["benchmarks/[]/runs/[]/warmups"])
        || has(&["benchmarks/[]/runs/[]/samples"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let document = Document::new(source.text);
    let mut part = Part::default();
    let file = parse(&document, &mut part.warnings)?;
    let mut benchmarks = Vec::new();
    for record in &file.benchmarks {
        let inner = record.runs.first().and_then(|run| json::parse(run.metadata.as_ref()?.get()).ok());
        let levels = Levels(inner.iter().chain([&record.metadata, &file.metadata]).collect());
        describe(&mut part, &levels);
        match benchmark(record, &levels) {
            Ok(benchmark) => benchmarks.push(benchmark),
            Err(cause) => part.warn(warnings::bad_record(&cause)),
        }
    }
    let no_tag = GroupName::default();
    if benchmarks.iter().any(|benchmark| benchmark.suite != no_tag) {
        let untagged = benchmarks.iter_mut().filter(|benchmark| benchmark.suite == no_tag);
        untagged.for_each(|benchmark| benchmark.suite = GroupName::plain("untagged"));
    }
    part.replicate_source = Some("pyperf's worker processes".into());
    part.add_benchmarks(benchmarks);
    Ok(vec![part])
}

/// The unit comes after the benchmarks, so a cut file cannot be salvaged.
fn parse(document: &Document, warnings: &mut Vec<Warning>) -> Result<BenchmarkSuite<BenchmarkRuns>, Error> {
    // Setting the records apart takes a second pass, which only a damaged file needs.
    document.parse().or_else(|_| {
        let BenchmarkSuite::<&RawValue> { benchmarks, metadata } = document.parse()?;
        Ok(BenchmarkSuite { benchmarks: document.records(&benchmarks, warnings, Ok), metadata })
    })
}

fn benchmark(record: &BenchmarkRuns, levels: &Levels) -> Result<Benchmark, String> {
    let name = &levels.get("name");
    warnings::required_name(name)?;
    let metric = match &*levels.get("unit") {
        "" => Metric::seconds(),
        "integer" => Metric::plain("count"),
        unit => Metric::of_unit(unit),
    };
    let processes = record.runs.iter().map(|run| run.values.iter().map(|value| value.0).collect());
    let suite = GroupName::plain(levels.first_tag());
    Ok(Benchmark { suite, measures: vec![metric.replicates(processes)], ..Benchmark::new(name, name) })
}

/// Benchmarks that time a command know nothing of the interpreter, so each adds what it can.
fn describe(part: &mut Part, levels: &Levels) {
    part.date = part.date.or_else(|| date::parse(&levels.get("date")));
    part.commit = Some(levels.get("commit_id").0).filter(|commit| !commit.is_empty());
    part.spec("Host", "hostname", levels.get("hostname"));
    part.spec("Host", "cpu", levels.get("cpu_model_name"));
    part.spec("Host", "logical cores", levels.get("cpu_count"));
    part.spec("Host", "os", levels.get("platform"));
    part.spec("Software", "python", levels.get("python_version"));
    part.spec("Software", "implementation", levels.get("python_implementation"));
    part.spec("Software", "compiler", levels.get("python_compiler"));
    part.spec("Software", "pyperf", levels.get("perf_version"));
    part.spec("Software", "pyperformance", levels.get("performance_version"));
    let is_scaling =
        levels.get("cpu_config").split("governor:").skip(1).any(|name| !name.starts_with("performance"));
    let is_debug = levels.get("python_config_args").contains("--with-pydebug");
    let debug_build = || warnings::debug_build("The Python interpreter");
    for caution in is_scaling.then(warnings::frequency_scaling).into_iter().chain(is_debug.then(debug_build))
    {
        if !part.warnings.contains(&caution) {
            part.warnings.push(caution);
        }
    }
}
