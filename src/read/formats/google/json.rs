//! The JSON of `--benchmark_out`.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Reading, Readings, SAMPLING};
use crate::model::Error;
use crate::read::formats::json::{self, BorrowedScalar, Document, Number, Scalar, Text};
use crate::read::formats::{Format, Part, Source, date, warnings};

/// Google Benchmark's JSON.
pub const JSON: Format = Format { name: "Google Benchmark JSON", sampling: SAMPLING, recognise, read };

#[derive(Deserialize)]
struct GoogleOutput<T> {
    #[serde(default)]
    context: IndexMap<String, Text>,
    benchmarks: T,
}

/// The rows, gathered as they are parsed, since there can be millions.
#[derive(Default)]
struct FirstPass {
    rows: Readings,
    /// The benchmarks with a `_stddev` row that does not say its type. They change what earlier rows mean.
    aggregated: Vec<String>,
    has_fault: bool,
}

/// A row's key, borrowed, since a file can have millions.
#[derive(Deserialize)]
struct FieldName<'a>(#[serde(borrow)] Cow<'a, str>);

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["benchmarks/[]/real_time"]) || has(&["benchmarks/[]/run_type"]) || has(&["context/mhz_per_cpu"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let file: GoogleOutput<FirstPass> = document.salvage(&mut part.warnings)?;
    let FirstPass { mut rows, aggregated, has_fault } = file.benchmarks;
    rows.check_size()?;
    if has_fault || !aggregated.is_empty() {
        rows = Readings::default();
        rows.foresee(aggregated.iter().map(String::as_str));
        add_each(&document, &mut rows, &mut part)?;
    }
    let mut benchmarks = rows.into_benchmarks()?;
    let version = file.context.get("library_version");
    for benchmark in &mut benchmarks {
        if benchmark.params.get("threads").is_some_and(|threads| threads.number() > Some(1.0)) {
            benchmark.revision = threaded_timing(version.map(|version| &**version)).map(Into::into);
        }
    }
    part.add_benchmarks(benchmarks);
    file.context.iter().for_each(|(key, value)| describe(&mut part, key, value));
    Ok(vec![part])
}

/// Goes through the rows again, and warns of each damaged one at its line.
fn add_each(document: &Document, rows: &mut Readings, part: &mut Part) -> Result<(), Error> {
    let file: GoogleOutput<Vec<&RawValue>> = document.salvage(&mut Vec::new())?;
    for text in file.benchmarks {
        let row: Reading = serde_json::from_str(text.get()).unwrap_or_default();
        let Err(cause) = rows.add(&row) else { continue };
        // A row with a name leaves its case behind.
        let fault = if row.name.trim().is_empty() { warnings::bad_record } else { warnings::bad_sample };
        part.warn(document.located(&row.name, fault(&cause)));
    }
    Ok(())
}

/// Version 1.9.0 stopped dividing real time by the number of threads, which changes what is measured.
fn threaded_timing(version: Option<&str>) -> Option<&'static str> {
    // Releases before 1.8 did not record their version.
    let mut numbers = version.unwrap_or("1.7").trim_start_matches('v').split('.').map(str::parse::<u32>);
    match (numbers.next()?.ok()?, numbers.next()?.ok()?) {
        (0, _) => None,
        (1, ..9) => Some("real time divided by threads (Google Benchmark before 1.9)"),
        _ => Some("undivided real time (Google Benchmark 1.9 or later)"),
    }
}

fn describe(part: &mut Part, key: &str, value: &str) {
    match key {
        "date" => part.date = date::parse(value),
        "commit" | "git_commit" | "git_sha" | "git_hash" => part.commit = Some(value.into()),
        "host_name" => part.spec("Host", "hostname", value),
        "num_cpus" => part.spec("Host", "logical cores", value),
        "aslr_enabled" => {
            part.spec("Host", "address randomisation", if value == "true" { "on" } else { "off" })
        }
        "cpu_scaling_enabled" if value == "true" => {
            part.spec("Host", "frequency scaling", "on");
            part.warnings.push(warnings::frequency_scaling());
        }
        "cpu_scaling_enabled" => part.spec("Host", "frequency scaling", "off"),
        "library_version" => part.spec("Software", "Google Benchmark", value),
        "library_build_type" if value == "debug" => {
            part.warnings.push(warnings::debug_build("The Google Benchmark library"));
        }
        // The clock speed is a momentary reading, and the executable's path says nothing about the machine.
        "library_build_type" | "mhz_per_cpu" | "executable" | "json_schema_version" => {}
        _ => part.spec("Context", key, value),
    }
}

impl<'de> Deserialize<'de> for FirstPass {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for FirstPass {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of results")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(row) = list.next_element::<Reading>()? {
            if row.is_aggregate.is_none() && row.name.ends_with("_stddev") {
                self.aggregated.push(row.name.to_string());
            }
            self.has_fault |= self.rows.add(&row).is_err();
        }
        Ok(self)
    }
}

/// By hand, because any key may be a counter and a damaged row must not end the one pass over a large file.
impl<'de: 'a, 'a> Deserialize<'de> for Reading<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ReadingVisitor)
    }
}

struct ReadingVisitor;

impl<'de> Visitor<'de> for ReadingVisitor {
    type Value = Reading<'de>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a benchmark's result")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Reading<'de>, A::Error> {
        let mut row = Reading::default();
        let text = |fields: &mut A| fields.next_value().map(BorrowedScalar::into_text);
        let number = |fields: &mut A| fields.next_value::<Number>().map(|number| Some(number.0));
        while let Some(FieldName(key)) = fields.next_key()? {
            match &*key {
                "name" => row.name = text(&mut fields)?,
                "run_name" => row.run_name = text(&mut fields)?,
                "run_type" => row.is_aggregate = Some(text(&mut fields)? == "aggregate"),
                "aggregate_name" => row.aggregate_name = text(&mut fields)?,
                "aggregate_unit" => row.is_fraction = text(&mut fields)? == "percentage",
                "iterations" => row.iterations = number(&mut fields)?,
                "real_time" => row.real_time = number(&mut fields)?,
                "cpu_time" => row.cpu_time = number(&mut fields)?,
                "time_unit" => row.time_unit = text(&mut fields)?,
                "bytes_per_second" => row.bytes_per_second = number(&mut fields)?,
                "items_per_second" => row.items_per_second = number(&mut fields)?,
                "error_occurred" => row.failed = text(&mut fields)? == "true",
                "skipped" => row.skipped = text(&mut fields)? == "true",
                "error_message" | "skip_message" => row.message = text(&mut fields)?,
                "family_index" => row.family_index = number(&mut fields)?.map(|index| index as usize),
                "per_family_instance_index" | "repetitions" | "repetition_index" | "threads" => {
                    fields.next_value::<IgnoredAny>()?;
                }
                _ => {
                    if let Scalar::Number(value) = fields.next_value::<BorrowedScalar>()? {
                        row.counters.push((key, value));
                    }
                }
            }
        }
        Ok(row)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Reading<'de>, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Reading::default())
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Reading<'de>, E> {
        Ok(Reading::default())
    }

    fn visit_unit<E: de::Error>(self) -> Result<Reading<'de>, E> {
        Ok(Reading::default())
    }
}
