//! pyperf and pyperformance. Each of a benchmark's runs is a process of its own.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::benchmark::{Benchmark, Heading};
use super::json::{self, Document, Number, Text};
use super::measure::Metric;
use super::{Format, Part, Source, date, warnings};
use crate::model::{Error, Sampling, Warning};

/// pyperf's JSON.
pub const FORMAT: Format =
    Format { name: "pyperf", sampling: Some(Sampling::Processes("--processes=20")), recognise, read };

#[derive(Deserialize)]
struct File<'a, R> {
    benchmarks: Vec<R>,
    #[serde(borrow, default, alias = "common_metadata")]
    metadata: Metadata<'a>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    runs: Vec<Process<'a>>,
    #[serde(default, alias = "common_metadata")]
    metadata: Metadata<'a>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Process<'a> {
    /// Absent from a calibration run.
    #[serde(default, alias = "samples")]
    values: Vec<Number>,
    #[serde(default)]
    metadata: Metadata<'a>,
}

/// A key is stored at the outermost level at which it is the same throughout.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Metadata<'a> {
    name: Text<'a>,
    unit: Text<'a>,
    tags: serde_json::Value,
    date: Text<'a>,
    commit_id: Text<'a>,
    hostname: Text<'a>,
    cpu_model_name: Text<'a>,
    cpu_count: Text<'a>,
    cpu_config: Text<'a>,
    platform: Text<'a>,
    python_implementation: Text<'a>,
    python_version: Text<'a>,
    python_compiler: Text<'a>,
    python_config_args: Text<'a>,
    perf_version: Text<'a>,
    performance_version: Text<'a>,
}

/// The metadata of a run, its benchmark and its file, the innermost first.
struct Levels<'m, 'a>(Vec<&'m Metadata<'a>>);

impl<'m, 'a> Levels<'m, 'a> {
    fn get(&self, key: impl Fn(&'m Metadata<'a>) -> &'m Text<'a>) -> &'m str {
        self.0.iter().map(|level| &**key(level)).find(|value| !value.is_empty()).unwrap_or_default()
    }

    /// Old versions write the tags as one string.
    fn first_tag(&self) -> &str {
        let first = |level: &&'m Metadata| level.tags.get(0).unwrap_or(&level.tags).as_str();
        self.0.iter().find_map(first).unwrap_or_default()
    }
}

fn recognise(source: &Source) -> bool {
    let has = |keys| json::has_keys(source.text, keys);
    has(&["benchmarks", "runs"]) && (has(&["values"]) || has(&["warmups"]) || has(&["samples"]))
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let document = Document::new(source.text);
    let mut part = Part::default();
    let file = parse(&document, &mut part.warnings)?;
    let mut benchmarks = Vec::new();
    for record in &file.benchmarks {
        let inner = record.runs.first().map(|run| &run.metadata);
        let levels = Levels(inner.into_iter().chain([&record.metadata, &file.metadata]).collect());
        describe(&mut part, &levels);
        match benchmark(record, &levels) {
            Ok(benchmark) => benchmarks.push(benchmark),
            Err(cause) => part.warn(warnings::bad_record(&cause)),
        }
    }
    let no_tag = Heading::all();
    if benchmarks.iter().any(|benchmark| benchmark.suite != no_tag) {
        let untagged = benchmarks.iter_mut().filter(|benchmark| benchmark.suite == no_tag);
        untagged.for_each(|benchmark| benchmark.suite = Heading::plain("untagged"));
    }
    part.replicate_source = Some("pyperf's worker processes".into());
    part.add_benchmarks(benchmarks);
    Ok(vec![part])
}

/// The unit comes after the benchmarks, so a cut file cannot be salvaged.
fn parse<'a>(document: &'a Document, warnings: &mut Vec<Warning>) -> Result<File<'a, Record<'a>>, Error> {
    // Setting the records apart takes a second pass, which only a damaged file needs.
    document.parse().or_else(|_| {
        let File::<&RawValue> { benchmarks, metadata } = document.parse()?;
        Ok(File { benchmarks: document.records(&benchmarks, warnings, Ok), metadata })
    })
}

fn benchmark(record: &Record, levels: &Levels) -> Result<Benchmark, String> {
    let name = levels.get(|level| &level.name);
    warnings::required_name(name)?;
    let metric = match levels.get(|level| &level.unit) {
        "" => Metric::seconds(),
        "integer" => Metric::plain("count"),
        unit => Metric::of_unit(unit),
    };
    let processes = record.runs.iter().map(|run| run.values.iter().map(|value| value.0).collect());
    let suite = Heading::plain(levels.first_tag());
    Ok(Benchmark { suite, measures: vec![metric.replicates(processes)], ..Benchmark::new(name, name) })
}

/// Benchmarks that time a command know nothing of the interpreter, so each adds what it can.
fn describe(part: &mut Part, levels: &Levels) {
    part.date = part.date.or_else(|| date::parse(levels.get(|level| &level.date)));
    part.commit = Some(levels.get(|level| &level.commit_id).to_owned()).filter(|commit| !commit.is_empty());
    part.spec("Host", "hostname", levels.get(|level| &level.hostname));
    part.spec("Host", "cpu", levels.get(|level| &level.cpu_model_name));
    part.spec("Host", "logical cores", levels.get(|level| &level.cpu_count));
    part.spec("Host", "os", levels.get(|level| &level.platform));
    part.spec("Software", "python", levels.get(|level| &level.python_version));
    part.spec("Software", "implementation", levels.get(|level| &level.python_implementation));
    part.spec("Software", "compiler", levels.get(|level| &level.python_compiler));
    part.spec("Software", "pyperf", levels.get(|level| &level.perf_version));
    part.spec("Software", "pyperformance", levels.get(|level| &level.performance_version));
    let mut governors = levels.get(|level| &level.cpu_config).split("governor:").skip(1);
    let is_scaling = governors.any(|governor| !governor.starts_with("performance"));
    let is_debug = levels.get(|level| &level.python_config_args).contains("--with-pydebug");
    let debug_build = || warnings::debug_build("The Python interpreter");
    for caution in is_scaling.then(warnings::frequency_scaling).into_iter().chain(is_debug.then(debug_build))
    {
        if !part.warnings.contains(&caution) {
            part.warnings.push(caution);
        }
    }
}
