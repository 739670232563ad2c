//! `--export-json`. Each timing is a process of its own.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Timed, benchmarks};
use crate::display;
use crate::model::{Error, Sampling, Summary, Warning};
use crate::read::formats::json::{self, Document, Number, Text};
use crate::read::formats::measure::{Measure, Metric};
use crate::read::formats::warnings::required_name;
use crate::read::formats::{Format, Part, Source};

/// hyperfine's JSON.
pub const JSON: Format = Format {
    name: "hyperfine JSON",
    sampling: Some(Sampling::Samples("--runs 10")),
    recognise: |source| json::has_keys(source.text, &["results", "command", "mean"]),
    read,
};

#[derive(Deserialize)]
struct JsonExport<'a> {
    #[serde(borrow)]
    results: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct CommandResult {
    command: Text,
    mean: Number,
    #[serde(default)]
    median: Number,
    times: Option<Vec<Number>>,
    /// `null` stands for a signal.
    #[serde(default)]
    exit_codes: Vec<Option<Number>>,
    #[serde(default)]
    parameters: IndexMap<String, Text>,
}

impl CommandResult {
    /// A command that fails early looks like a speedup, so its times are not used.
    fn failure(&self) -> Option<String> {
        let mut failures = self.exit_codes.iter().filter(|&&code| code != Some(Number(0.0)));
        let how =
            failures.next()?.map_or("killed by a signal".into(), |code| format!("exit code {}", code.0));
        Some(format!(
            "{how} in {} of {}",
            1 + failures.count(),
            display::counted(self.exit_codes.len(), "run")
        ))
    }

    fn measure(&self) -> Measure {
        match (self.failure(), &self.times) {
            (Some(failure), _) => Metric::seconds().failed(&failure),
            (None, Some(times)) => Metric::seconds().replicates(times.iter().map(|time| vec![time.0])),
            (None, None) => {
                let summary = Summary {
                    mean: self.mean.0,
                    median: self.median.finite(),
                    deviation: None,
                    n: None,
                    ..Summary::default()
                };
                Metric::seconds().summary(summary)
            }
        }
    }
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: JsonExport = document.salvage(&mut part.warnings)?;
    let records: Vec<CommandResult> =
        document.records(&file.results, &mut part.warnings, |record: CommandResult| {
            required_name(&record.command).map(|()| record)
        });
    part.warnings.extend(records.iter().filter_map(|record| {
        let message = format!("`{}` failed: {}.", display::shortened(&record.command, 80), record.failure()?);
        Some(
            Warning::caution("exit-code", message)
                .hint("If that is expected, end the command with `|| true`."),
        )
    }));
    let timed = |record: &CommandResult| Timed {
        command: record.command.to_string(),
        params: record.parameters.iter().map(|(key, value)| (key.clone(), value.to_string())).collect(),
        measure: record.measure(),
    };
    part.add_benchmarks(benchmarks(records.iter().map(timed).collect()));
    part.replicate_source = Some("hyperfine's runs".into());
    Ok(vec![part])
}
