//! airspeed velocity: one file for each machine, commit and environment, in layout 1 or 2.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::benchmark::{Benchmark, Heading};
use super::json::{self, Document, Number, Text};
use super::measure::{Measure, Metric};
use super::{Format, Part, Source, date, warnings};
use crate::model::{Error, Summary, Warning, display};

/// asv's results.
pub const FORMAT: Format = Format { name: "asv", sampling_flag: Some("--record-samples"), recognise, read };

/// The standard error of a normal sample's median is this times its interquartile range, over √n.
const MEDIAN_ERROR_PER_IQR: f64 = 1.2533 / 1.349;

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct File<'a> {
    commit_hash: Text<'a>,
    results: IndexMap<String, Value>,
    /// The keys of each result's list; absent from layout 1.
    result_columns: Option<Vec<String>>,
    #[serde(default)]
    benchmark_version: IndexMap<String, Value>,
    /// Of the commit, in milliseconds since the Unix epoch.
    #[serde(default)]
    date: Number,
    #[serde(default)]
    env_name: Text<'a>,
    #[serde(default)]
    params: IndexMap<String, Text<'a>>,
}

/// One benchmark's results, with an element of each list for each combination of its parameters.
struct Results<'a> {
    row: &'a Value,
    columns: Option<&'a [String]>,
}

impl<'a> Results<'a> {
    fn column(&self, name: &str) -> &'a Value {
        match self.columns {
            Some(columns) => {
                columns.iter().position(|column| column == name).map_or(&Value::Null, |at| &self.row[at])
            }
            None if name == "result" && !self.row.is_object() => self.row,
            None => &self.row[name],
        }
    }

    fn element(&self, name: &str, combination: usize) -> &'a Value {
        let column = self.column(name);
        if column.is_array() { &column[combination] } else { column }
    }

    fn statistic(&self, name: &str, combination: usize) -> Option<f64> {
        match self.columns {
            Some(_) => self.element(&format!("stats_{name}"), combination).as_f64(),
            None => self.element("stats", combination)[name].as_f64(),
        }
    }

    fn measure(&self, metric: Metric, combination: usize) -> Measure {
        let result = self.element("result", combination);
        let Some(result) = result.as_f64() else {
            return if result.is_null() { metric.failed("") } else { metric.skipped("") };
        };
        if let Some(samples) = self.element("samples", combination).as_array().filter(|all| !all.is_empty()) {
            return metric.samples(samples.iter().map(|value| value.as_f64().unwrap_or(f64::NAN)).collect());
        }
        let statistic = |name| self.statistic(name, combination);
        let Some(repeats) = statistic("repeat") else { return metric.samples(vec![result]) };
        // The result is a median, so its error is what counts, and quartiles are all that layout 2 keeps.
        let deviation =
            statistic("q_75").zip(statistic("q_25")).map(|(high, low)| (high - low) * MEDIAN_ERROR_PER_IQR);
        metric.summary(Summary { mean: result, median: Some(result), deviation, n: Some(repeats as usize) })
    }
}

fn recognise(source: &Source) -> bool {
    let has = |keys| json::has_keys(source.text, keys);
    has(&["commit_hash", "results"]) && (has(&["params"]) || has(&["result_columns"]))
        || has(&["commit_hash", "env_name"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let document = Document::new(source.text);
    let file: File = document.parse()?;
    let declared =
        ["../benchmarks.json", "benchmarks.json"].iter().find_map(|path| source.neighbours.text(path));
    let declared: Value = declared.and_then(|text| json::parse(&text).ok()).unwrap_or_default();

    let (mut part, mut benchmarks) = (Part::default(), Vec::new());
    for (name, row) in &file.results {
        let results = Results { row, columns: file.result_columns.as_deref() };
        match combinations(name, &results, &declared[name], &file) {
            Ok(mut found) => benchmarks.append(&mut found),
            Err(cause) => part.warnings.push(warnings::bad_record(&cause)),
        }
    }
    part.add_benchmarks(benchmarks);
    if part.cases.iter().flat_map(|case| case.replicates()).any(|found| found.samples().is_empty()) {
        let message = "asv kept no samples, so each deviation was estimated from its quartiles.";
        part.warnings
            .push(Warning::note("estimated-deviation", message).hint("Run asv with --record-samples."));
    }
    file.params.iter().for_each(|(key, value)| describe(&mut part, key, value));
    part.run = Some(file.commit_hash.chars().take(8).collect());
    part.commit = Some(file.commit_hash.to_string());
    part.date = file.date.finite().and_then(date::from_milliseconds);
    Ok(vec![part])
}

/// A benchmark for each combination of parameters, the last of which varies fastest.
fn combinations(
    name: &str,
    results: &Results,
    declared: &Value,
    file: &File,
) -> Result<Vec<Benchmark>, String> {
    // A wholly failed benchmark has no list of results to bound the count.
    const MOST: usize = 10_000;
    let axes: Vec<&Vec<Value>> =
        results.column("params").as_array().into_iter().flatten().filter_map(Value::as_array).collect();
    let count = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.len()));
    if results.column("result").as_array().map_or(count > MOST, |values| values.len() != count) {
        return Err(format!("{name} does not have one value for each combination of its parameters"));
    }
    let (scope, function) = name.rsplit_once('.').unwrap_or(("", name));
    let metric = metric(function, declared["unit"].as_str());
    let version = results.column("version").as_str().or_else(|| file.benchmark_version.get(name)?.as_str());
    // One commit's files for several machines or environments must not collide.
    let machine = file.params.get("machine").map_or("", |machine| machine);
    let place = format!("{machine} {}", file.env_name);
    let heading = |name: &str, title: &str| Heading::new(&format!("{name} ({})", place.trim()), title);
    let class =
        if scope.is_empty() { "Benchmarks" } else { scope.strip_prefix("benchmarks.").unwrap_or(scope) };

    let benchmark = |combination: usize| {
        let mut benchmark = Benchmark::new(name, function);
        (benchmark.suite, benchmark.family) =
            (heading(class, class), heading(name, name.trim_start_matches("benchmarks.")));
        let mut stride = count;
        let values: Vec<String> = (axes.iter())
            .map(|axis| {
                stride /= axis.len();
                without_address(&axis[combination / stride % axis.len()])
            })
            .collect();
        for (index, value) in values.iter().enumerate() {
            match declared["param_names"][index].as_str() {
                Some(key) => benchmark.push_param(key, value.trim_matches('\'')),
                None => benchmark.push_unnamed(value.trim_matches('\'')),
            }
        }
        if !values.is_empty() {
            benchmark.name += &format!("({})", values.join(", "));
        }
        let measures = vec![results.measure(metric.clone(), combination)];
        Benchmark { revision: version.map(Into::into), measures, ..benchmark }
    };
    Ok((0..count).map(benchmark).collect())
}

/// A Python repr such as `<function f at 0x7f00>` differs from run to run.
fn without_address(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
    let mut pieces = text.split(" at 0x");
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_hexdigit()))).collect()
}

fn metric(function: &str, declared_unit: Option<&str>) -> Metric {
    let starts = |prefix: &str| function.to_ascii_lowercase().starts_with(prefix);
    if starts("time") {
        Metric::seconds()
    } else if starts("peakmem") {
        Metric::of_unit("B").named("peak memory")
    } else if starts("mem") {
        Metric::of_unit("B")
    } else {
        // asv's own default for a tracked value is the word "unit".
        Metric::of_unit(declared_unit.filter(|&unit| unit != "unit").unwrap_or_default())
    }
}

fn describe(part: &mut Part, key: &str, value: &str) {
    match key {
        "machine" => part.spec("Host", "hostname", value),
        "arch" => part.spec("Host", "architecture", value),
        "num_cpu" => part.spec("Host", "logical cores", value),
        "ram" => part.spec(
            "Host",
            "memory",
            value.parse().map_or(value.into(), |bytes| display::value(bytes, "B")),
        ),
        "cpu" | "os" => part.spec("Host", key, value),
        _ => part.spec("Software", key, value),
    }
}
