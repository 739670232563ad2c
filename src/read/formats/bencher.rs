//! The Bencher Metric Format: benchmark, then measure, then `value`. Version 1 adds parameters and further values.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::benchmark::Benchmark;
use super::json::{self, Document, Number, Text};
use super::measure::{Measure, Metric};
use super::{Format, Part, Source, limits};
use crate::display::quoted_list;
use crate::model::{Error, Warning};

/// Bencher's JSON.
pub const FORMAT: Format = Format { name: "Bencher Metric Format", sampling: None, recognise, read };

/// The endings of a name that tell Bencher to raise no alert.
const IGNORE_SUFFIXES: [&str; 3] = ["-bencher-ignore", "_bencher_ignore", "BencherIgnore"];

/// Bencher's own measures, with their units.
const BUILT_IN: [(&str, &str); 7] = [
    ("latency", "ns"),
    ("throughput", "ops/s"),
    ("build-time", "s"),
    ("file-size", "B"),
    ("allocated", "B"),
    ("instructions", "instructions"),
    ("estimated-cycles", "cycles"),
];

/// By measure, `value` and its bounds, and in version 1 others such as `p99`.
type Measures = IndexMap<String, IndexMap<String, Option<Number>>>;

/// A benchmark with one set of parameters.
#[derive(Deserialize)]
struct Variant {
    #[serde(default)]
    parameters: IndexMap<String, Text>,
    measures: Measures,
}

/// In version 0, the first three keys open two objects and name a value.
fn recognise(source: &Source) -> bool {
    let opening: Vec<&str> = json::body(source.text).into_iter().flat_map(json::tokens).take(12).collect();
    match opening[..] {
        // Bencher's values have no units.
        ["{", _, ":", "{", .., r#""unit""#] => false,
        ["{", _, ":", "{", _, ":", "{", key, ..] => is_conventional(key.trim_matches('"')),
        ["{", _, ":", "[", ..] => json::has_paths(source.text, &["*/[]/measures/*/*"]),
        _ => false,
    }
}

fn is_conventional(key: &str) -> bool {
    matches!(key, "value" | "lower_value" | "upper_value")
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: IndexMap<String, &RawValue> = document.parse()?;
    let (mut benchmarks, mut ignored) = (Vec::new(), Vec::new());
    for (name, entry) in &file {
        let stripped = IGNORE_SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix));
        ignored.extend(stripped);
        for variant in variants(&document, entry, &mut part.warnings) {
            let mut benchmark = variant.benchmark(stripped.unwrap_or(name), source);
            if stripped.is_some() {
                benchmark.measures.iter_mut().for_each(|measure| measure.metric.better = None);
            }
            benchmarks.push(benchmark);
        }
        limits::check_run(benchmarks.len().max(file.len()))?;
    }
    part.add_benchmarks(benchmarks);
    if !ignored.is_empty() {
        let message = format!(
            "Bencher's suffix says to ignore {}, so no change there is judged.",
            quoted_list(ignored.into_iter(), 3)
        );
        part.warn(Warning::note("ignored-benchmark", message).hint("Remove the suffix to judge it again."));
    }
    Ok(vec![part])
}

/// A list of them in version 1, and a single one's measures in version 0.
fn variants<'s>(document: &'s Document, entry: &'s RawValue, warnings: &mut Vec<Warning>) -> Vec<Variant> {
    match serde_json::from_str::<Vec<&RawValue>>(entry.get()) {
        Ok(list) => document.records(&list, warnings, Ok),
        Err(_) => document.records(&[entry], warnings, |mut measures: Measures| {
            measures.values_mut().for_each(|values| values.retain(|key, _| is_conventional(key)));
            match measures.iter().find(|(_, values)| !values.contains_key("value")) {
                Some((measure, _)) => Err(format!("its {measure} has no value")),
                None => Ok(Variant { parameters: IndexMap::new(), measures }),
            }
        }),
    }
}

impl Variant {
    fn benchmark(mut self, name: &str, source: &Source) -> Benchmark {
        let mut benchmark = Benchmark::from_path(name, name);
        self.parameters.sort_keys();
        self.parameters.iter().for_each(|(key, value)| benchmark.push_param(key, value));
        benchmark.append_to_name(self.parameters.iter().map(|(key, value)| format!("{key}={value}")));
        for (measure, values) in &self.measures {
            benchmark.measures.extend(measures(&metric(measure, source), values));
        }
        benchmark
    }
}

/// `value` with its bounds, then each further value as a metric of its own: `time p99`.
fn measures(metric: &Metric, values: &IndexMap<String, Option<Number>>) -> Vec<Measure> {
    let bound = |key: &str| values.get(key).copied()??.finite();
    let margin = bound("upper_value").zip(bound("lower_value")).map(|(high, low)| (high - low) / 2.0);
    let measure = |(key, value): (&String, &Option<Number>)| {
        let (metric, Number(value)) = (metric.clone(), value.unwrap_or_default());
        match &**key {
            "value" => Some(metric.value(value, margin)),
            "lower_value" | "upper_value" => None,
            _ => Some(Metric { name: format!("{} {key}", metric.name), ..metric }.samples(vec![value])),
        }
    };
    values.iter().filter_map(measure).collect()
}

fn metric(measure: &str, source: &Source) -> Metric {
    let slug = measure.to_ascii_lowercase().replace(' ', "-");
    let built_in = BUILT_IN.iter().find(|(known, _)| *known == slug).map(|&(_, unit)| unit);
    let given = source.options.units.get(measure).map(String::as_str);
    let metric = Metric::of_unit(given.or(built_in).or(source.options.unit_for_all()).unwrap_or_default());
    if matches!(&*slug, "latency" | "throughput") { metric } else { metric.named(measure) }
}
