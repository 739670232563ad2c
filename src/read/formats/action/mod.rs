//! github-action-benchmark: its custom JSON, and the history that it keeps in `data.js`.

mod history;
mod range;
mod tools;

use serde::Deserialize;
use serde_json::value::RawValue;

pub use history::HISTORY;

use super::benchmark::Benchmark;
use super::json::{self, Document, Number, Text};
use super::measure::Metric;
use super::warnings::required_name;
use super::{Format, Part, Source};
use crate::model::Error;

/// The JSON of the tools `customSmallerIsBetter` and `customBiggerIsBetter`.
pub const CUSTOM: Format = Format { name: "github-action-benchmark JSON", sampling: None, recognise, read };

/// One result.
#[derive(Deserialize)]
struct Bench {
    name: Text,
    /// Absent from the rows that Google Benchmark writes for a complexity.
    value: Option<Number>,
    #[serde(default)]
    unit: Text,
    #[serde(default)]
    range: Text,
    /// Lines such as `rounds: 20`.
    #[serde(default)]
    extra: Text,
}

impl Bench {
    fn value(&self) -> f64 {
        self.value.unwrap_or_default().0
    }

    /// The number that follows a label in `extra`.
    fn extra(&self, label: &str) -> Option<f64> {
        self.extra.lines().find_map(|line| line.strip_prefix(label))?.trim().parse().ok()
    }

    /// Its value with its range, as a benchmark of this name.
    fn benchmark(&self, name: &str, metric: Metric) -> Benchmark {
        let margin = range::margin(&self.range, self.value(), &metric);
        Benchmark { measures: vec![metric.value(self.value(), margin)], ..Benchmark::from_path(name, name) }
    }
}

fn recognise(source: &Source) -> bool {
    json::has_paths(source.text, &["[]/name", "[]/value", "[]/unit"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let list: Vec<&RawValue> = document.salvage(&mut part.warnings)?;
    let benchmarks = document.records(&list, &mut part.warnings, |bench: Bench| {
        required_name(&bench.name)?;
        Ok(bench.benchmark(&bench.name, Metric::of_unit(&bench.unit)))
    });
    part.add_benchmarks(benchmarks);
    Ok(vec![part])
}
