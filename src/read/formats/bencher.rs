//! The Bencher Metric Format: benchmark, then measure, then `value`.
//!
//! `lower_value` and `upper_value` have no fixed meaning, so they are not read.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::benchmark::Benchmark;
use super::json::{self, Document, Number};
use super::measure::Metric;
use super::{Format, Part, Source};
use crate::model::Error;

/// Bencher's JSON.
pub const FORMAT: Format = Format { name: "Bencher Metric Format", sampling: None, recognise, read };

#[derive(Deserialize)]
struct Value {
    value: Number,
}

/// The first three keys open two objects and name a value.
fn recognise(source: &Source) -> bool {
    let opening: Vec<&str> = json::body(source.text).into_iter().flat_map(json::tokens).take(8).collect();
    matches!(
        opening[..],
        ["{", _, ":", "{", _, ":", "{", r#""value""# | r#""lower_value""# | r#""upper_value""#]
    )
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: IndexMap<String, &RawValue> = document.parse()?;
    let mut benchmarks = Vec::new();
    for (name, measures) in file {
        let name = name.strip_suffix("-bencher-ignore").unwrap_or(&name);
        benchmarks.extend(document.records(
            &[measures],
            &mut part.warnings,
            |measures: IndexMap<String, Value>| {
                let measures =
                    measures.iter().map(|(key, found)| metric(key, source).samples(vec![found.value.0]));
                Ok(Benchmark { measures: measures.collect(), ..Benchmark::from_path(name, name) })
            },
        ));
    }
    part.add_benchmarks(benchmarks);
    Ok(vec![part])
}

fn metric(key: &str, source: &Source) -> Metric {
    let units = &source.options.units;
    match &*key.to_ascii_lowercase() {
        "latency" => units.get(key).map_or_else(Metric::nanoseconds, |unit| Metric::of_unit(unit)),
        "throughput" => Metric::of_unit(units.get(key).map_or("ops/s", String::as_str)),
        _ => Metric::of_unit(units.get(key).or(units.get("")).map_or("", String::as_str)).named(key),
    }
}
