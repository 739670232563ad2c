//! Criterion.rs: a `sample.json` in each baseline's folder of each benchmark.

use serde::Deserialize;
use serde_json::Value;

use super::benchmark::Benchmark;
use super::json::{self, Number};
use super::measure::Metric;
use super::{Format, Part, Source, split_extension};
use crate::model::{Error, TIME, Warning, Work};

/// Criterion's folders.
pub const FORMAT: Format = Format { name: "Criterion.rs", sampling: None, recognise, read };

/// The baseline that each run overwrites.
const LATEST: &str = "new";

/// Criterion 0.3.2 wrote the first two fields as a list, which serde reads as well.
#[derive(Deserialize)]
struct Sample {
    iters: Vec<Number>,
    /// The total of each batch of iterations.
    times: Vec<Number>,
}

/// `benchmark.json`.
#[derive(Default, Deserialize)]
struct BenchmarkId {
    full_id: String,
    group_id: String,
    function_id: Option<String>,
    value_str: Option<String>,
    #[serde(default)]
    throughput: Value,
    #[serde(default)]
    directory_name: String,
}

/// Looks at the start only, since a suite has thousands of files.
fn recognise(source: &Source) -> bool {
    let mut opening = json::body(source.text).into_iter().flat_map(json::tokens);
    match (opening.next(), opening.next()) {
        (Some("{"), Some(r#""sampling_mode""#)) => json::has_paths(source.text, &["iters"]),
        (Some("{"), Some(r#""iters""# | r#""times""#)) | (Some("["), Some("[")) => {
            split_extension(source.path).0.eq_ignore_ascii_case("sample")
        }
        _ => false,
    }
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let folders: Vec<&str> = source.path.split('/').collect();
    let folders = &folders[..folders.len() - 1];
    let mut part = Part::default();
    let identity = identity(source, folders, &mut part.warnings);
    let is_own_folder = |folder: &str| identity.directory_name.rsplit('/').next() == Some(folder);
    let baseline = folders.last().copied().filter(|folder| !is_own_folder(folder));
    if baseline == Some("base")
        && source.neighbours.text("../new/sample.json").as_deref() == Some(source.text)
    {
        // Comparing a run with its own copy would always pass.
        let message = "Criterion's baseline `base` is a copy of `new`, so it was left out.";
        let hint = "Keep a run for comparison with `cargo bench -- --save-baseline NAME`.";
        part.warnings.push(Warning::note("copied-baseline", message).hint(hint));
        return Ok(vec![part]);
    }

    let Sample { iters, times } = json::parse(source.text)?;
    if iters.len() != times.len() {
        let message = format!("There are {} iteration counts for {} times.", iters.len(), times.len());
        return Err(Error::new(message).hint("Run the benchmark again."));
    }
    // A custom measurement, such as cycles, records no unit.
    let unit = source.options.units.get(TIME).or(source.options.units.get(""));
    let metric = unit.map_or_else(Metric::nanoseconds, |unit| Metric::of_unit(unit));
    let measure = metric.samples(
        times.iter().zip(&iters).map(|(time, iters)| time.0 / iters.finite().unwrap_or(f64::NAN)).collect(),
    );
    part.add_member(Benchmark { measures: vec![measure], ..benchmark(&identity) });
    Ok(vec![Part { run: baseline.map(Into::into), latest: baseline == Some(LATEST), ..part }])
}

/// The folders' names are sanitised and shortened, so they are the last resort.
fn identity(source: &Source, folders: &[&str], warnings: &mut Vec<Warning>) -> BenchmarkId {
    if let Some(identity) = source.neighbours.text("benchmark.json").and_then(|text| json::parse(&text).ok())
    {
        return identity;
    }
    let message = "A benchmark.json is missing or damaged, so its benchmark is named after its folders.";
    warnings.push(Warning::note("unnamed-benchmark", message).hint("Copy Criterion's folders whole."));
    let path = folders.split_last().map_or(&[][..], |(_, path)| path);
    let path = path.rsplit(|folder| *folder == "criterion").next().unwrap_or(path);
    let part = |index: usize| path.get(index).map(|&folder| folder.to_owned());
    let group_id = part(0).unwrap_or_else(|| "benchmark".into());
    let full_id = if path.is_empty() { group_id.clone() } else { path.join("/") };
    BenchmarkId { full_id, group_id, function_id: part(1), value_str: part(2), ..BenchmarkId::default() }
}

/// Criterion's groups are made to be compared, so they are the figures.
fn benchmark(identity: &BenchmarkId) -> Benchmark {
    let (work, both) = (&identity.throughput, &identity.throughput["ElementsAndBytes"]);
    let bytes = [&work["Bytes"], &work["BytesDecimal"], &both["bytes"]].into_iter().find_map(Value::as_f64);
    let bytes = bytes.or(work["Bits"].as_f64().map(|bits| bits / 8.0));
    let items = work["Elements"].as_f64().or(both["elements"].as_f64());
    let mut benchmark = Benchmark::new(&identity.full_id, &identity.group_id);
    benchmark.work = Work { bytes, items, ..Work::default() };
    for part in [&identity.function_id, &identity.value_str].into_iter().flatten() {
        part.split('/').for_each(|argument| benchmark.push_argument(argument));
    }
    benchmark
}
