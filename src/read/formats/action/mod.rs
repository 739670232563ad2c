//! github-action-benchmark: its custom JSON, and the history that it keeps in `data.js`.

mod history;

use serde::Deserialize;
use serde_json::value::RawValue;

pub use history::HISTORY;

use super::benchmark::Benchmark;
use super::json::{self, Document, Number, Text};
use super::measure::Metric;
use super::warnings::required_name;
use super::{Format, Part, Source};
use crate::model::{Better, Error};

/// The JSON of the tools `customSmallerIsBetter` and `customBiggerIsBetter`.
pub const CUSTOM: Format = Format { name: "github-action-benchmark JSON", sampling: None, recognise, read };

/// `range` is free text, so it is not read.
#[derive(Deserialize)]
struct Bench {
    name: Text,
    value: Number,
    #[serde(default)]
    unit: Text,
}

fn recognise(source: &Source) -> bool {
    json::body(source.text).is_some_and(|body| body.starts_with('['))
        && json::has_keys(source.text, &["name", "value", "unit"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let list: Vec<&RawValue> = document.salvage(&mut part.warnings)?;
    let benchmarks = document.records(&list, &mut part.warnings, |bench: Bench| {
        required_name(&bench.name)?;
        Ok(benchmark(&bench.name, bench.value, &bench.unit, None))
    });
    part.add_benchmarks(benchmarks);
    Ok(vec![part])
}

/// A unit that is known wins over the direction that the workflow declared.
fn benchmark(name: &str, value: Number, unit: &str, declared: Option<Better>) -> Benchmark {
    let metric = Metric::of_unit(unit);
    let metric = Metric { better: metric.better.or(declared), ..metric };
    Benchmark { measures: vec![metric.samples(vec![value.0])], ..Benchmark::from_path(name, name) }
}
