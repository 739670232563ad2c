//! `--export-json`. Each timing is a process of its own.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{PEAK_MEMORY, Timed, WALL_CLOCK, benchmarks, metric};
use crate::display;
use crate::model::{Error, Sampling, Summary, Warning};
use crate::read::formats::json::{self, Document, Number, Text};
use crate::read::formats::measure::{Measure, Metric};
use crate::read::formats::warnings::required_name;
use crate::read::formats::{Format, Part, Source, date};

/// hyperfine's JSON.
pub const JSON: Format =
    Format { name: "hyperfine JSON", sampling: Some(Sampling::Samples("--runs 10")), recognise, read };

/// Version 1 has only the results.
#[derive(Deserialize)]
struct JsonExport<'a> {
    #[serde(borrow)]
    results: Vec<&'a RawValue>,
    #[serde(default)]
    primary_metric: Text,
    #[serde(default)]
    metadata: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct CommandResult {
    /// In version 1, the name if it was given one.
    command: Text,
    name: Text,
    /// Text in version 1, and an object with a `value` in 2.
    parameters: IndexMap<String, Value>,
    /// Version 2's runs.
    measurements: Vec<Execution>,
    /// The rest is version 1's.
    times: Option<Vec<Number>>,
    exit_codes: Vec<ExitCode>,
    mean: Number,
    median: Number,
    min: Number,
    stddev: Number,
}

/// `null` stands for a signal.
type ExitCode = Option<Number>;

#[derive(Deserialize)]
struct Execution {
    #[serde(default = "success")]
    exit_code: ExitCode,
    /// By metric, a `value` and its `unit`.
    #[serde(flatten)]
    quantities: IndexMap<String, Value>,
}

fn success() -> ExitCode {
    Some(Number(0.0))
}

fn recognise(source: &Source) -> bool {
    let has = |path| json::has_paths(source.text, &["results/[]/command", path]);
    has("results/[]/mean")
        || has("results/[]/measurements/[]/time_wall_clock")
        || has("metadata/hyperfine_version")
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: JsonExport = document.salvage(&mut part.warnings)?;
    let records = document.records(&file.results, &mut part.warnings, |record: CommandResult| {
        required_name(record.name()).map(|()| record)
    });
    part.warnings.extend(records.iter().filter_map(|record| {
        let message = format!("`{}` failed: {}.", display::shortened(record.name(), 80), record.failure()?);
        Some(
            Warning::caution("exit-code", message)
                .hint("If that is expected, end the command with `|| true`."),
        )
    }));
    // The file holds every metric that the machine offers, but the user chose only the primary one.
    let metrics = IndexSet::from([WALL_CLOCK, PEAK_MEMORY, &file.primary_metric]);
    part.add_benchmarks(benchmarks(records.iter().map(|record| record.timed(&metrics)).collect()));
    part.replicate_source = Some("hyperfine's runs".into());

    let metadata = |pointer| file.metadata.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
    part.date = date::parse(metadata("/start_time"));
    part.spec("Host", "os", metadata("/platform/os"));
    part.spec("Host", "architecture", metadata("/platform/architecture"));
    part.spec("Software", "hyperfine", metadata("/hyperfine_version"));
    Ok(vec![part])
}

impl CommandResult {
    fn name(&self) -> &str {
        if self.name.is_empty() { &self.command } else { &self.name }
    }

    /// A command that fails early looks like a speedup, so its times are not used.
    fn failure(&self) -> Option<String> {
        let codes = self.exit_codes.iter().chain(self.measurements.iter().map(|run| &run.exit_code));
        let mut failures = codes.clone().filter(|&&code| code != success());
        let how =
            failures.next()?.map_or("killed by a signal".into(), |code| format!("exit code {}", code.0));
        Some(format!("{how} in {} of {}", 1 + failures.count(), display::counted(codes.count(), "run")))
    }

    fn timed(&self, metrics: &IndexSet<&str>) -> Timed {
        let param = |(key, value): (&String, &Value)| {
            (key.clone(), Text::deserialize(value.get("value").unwrap_or(value)).unwrap_or_default().0)
        };
        let measures = match self.failure() {
            Some(failure) => vec![Metric::seconds().failed(&failure)],
            None if self.measurements.is_empty() => vec![self.time_of_version_1()],
            None => metrics.iter().filter_map(|name| self.measure(name)).collect(),
        };
        Timed { command: self.name().into(), params: self.parameters.iter().map(param).collect(), measures }
    }

    /// `None` where the machine does not offer that metric. Every machine offers the time.
    fn measure(&self, name: &str) -> Option<Measure> {
        let quantities: Vec<&Value> =
            self.measurements.iter().filter_map(|run| run.quantities.get(name)).collect();
        let Some(first) = quantities.first() else {
            return (name == WALL_CLOCK).then(|| Metric::seconds().failed("no time was recorded"));
        };
        let values =
            quantities.iter().map(|it| vec![Number::deserialize(&it["value"]).unwrap_or_default().0]);
        Some(metric(name, first["unit"].as_str().unwrap_or_default()).replicates(values))
    }

    fn time_of_version_1(&self) -> Measure {
        match &self.times {
            Some(times) => Metric::seconds().replicates(times.iter().map(|time| vec![time.0])),
            None => Metric::seconds().summary(Summary {
                mean: self.mean.0,
                median: self.median.finite(),
                best: self.min.finite(),
                deviation: self.stddev.finite(),
                ..Summary::default()
            }),
        }
    }
}
