//! JMH's `-rf json`. Each fork is a process of its own.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::benchmark::{Benchmark, GroupName};
use super::json::{self, Document, Number, Text};
use super::measure::{Measure, Metric};
use super::{Format, Part, Source};
use crate::model::{Better, Error, Sampling, Summary, Warning};

/// JMH's JSON.
pub const FORMAT: Format =
    Format { name: "JMH", sampling: Some(Sampling::Processes("-f 5")), recognise, read };

/// In bytes, on a 64-bit JVM.
const SMALLEST_OBJECT: f64 = 16.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RunResult {
    benchmark: Text,
    primary_metric: Score,
    #[serde(default)]
    secondary_metrics: IndexMap<String, Score>,
    #[serde(default)]
    mode: Text,
    #[serde(default)]
    threads: Number,
    #[serde(default)]
    forks: Number,
    params: Option<IndexMap<String, Text>>,
    #[serde(default)]
    jmh_version: Text,
    #[serde(default)]
    jdk_version: Text,
    #[serde(default)]
    vm_name: Text,
    #[serde(default)]
    vm_version: Text,
    jvm_args: Option<Vec<Text>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Score {
    score: Number,
    /// Half of a 99.9% interval.
    score_error: Number,
    /// By percent, such as `50.0`.
    score_percentiles: IndexMap<String, Number>,
    score_unit: Text,
    /// By fork and iteration.
    raw_data: Vec<Vec<Number>>,
    /// By fork and iteration, values with their counts.
    raw_data_histogram: Vec<Vec<Vec<(Number, Number)>>>,
}

impl Score {
    /// The iterations of each fork, or the bare score where raw output was off.
    fn forks(&self) -> Vec<Vec<f64>> {
        let weighted_mean = |bins: &Vec<(Number, Number)>| {
            let total: f64 = bins.iter().map(|(value, count)| value.0 * count.0).sum();
            total / bins.iter().map(|(_, count)| count.0).sum::<f64>()
        };
        let raw = self.raw_data.iter().map(|fork| fork.iter().map(|value| value.0).collect());
        let sampled = (self.raw_data_histogram.iter())
            .map(|fork| fork.iter().filter(|bins| !bins.is_empty()).map(weighted_mean).collect());
        let forks: Vec<Vec<f64>> = raw.chain(sampled).collect();
        if forks.iter().all(Vec::is_empty) { vec![vec![self.score.0]] } else { forks }
    }

    /// The iterations, or what JMH says of them where raw output was off.
    fn measure(&self) -> Measure {
        let metric = Metric::of_unit(&self.score_unit);
        let has_raw_data = self.raw_data.iter().any(|fork| !fork.is_empty())
            || self.raw_data_histogram.iter().any(|fork| !fork.is_empty());
        let Some(margin) = self.score_error.finite().filter(|_| !has_raw_data) else {
            return metric.replicates(self.forks()).with_histograms(self.histograms());
        };
        let percentile = |percent: &str| self.score_percentiles.get(percent)?.finite();
        let best = percentile(if metric.better == Some(Better::Higher) { "100.0" } else { "0.0" });
        metric.summary(Summary {
            mean: self.score.0,
            median: percentile("50.0"),
            best,
            margin: Some(margin),
            ..Summary::default()
        })
    }

    /// In sample mode, the values of all of each fork's iterations, with their counts.
    fn histograms(&self) -> impl Iterator<Item = Vec<(f64, u64)>> {
        let bin = |(value, count): &(Number, Number)| (value.0, count.0 as u64);
        self.raw_data_histogram.iter().map(move |fork| fork.iter().flatten().map(bin).collect())
    }
}

fn recognise(source: &Source) -> bool {
    let has = |paths| json::has_paths(source.text, paths);
    has(&["[]/benchmark", "[]/primaryMetric"]) || has(&["[]/jmhVersion"])
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut part) = (Document::new(source.text), Part::default());
    let list: Vec<&RawValue> = document.salvage(&mut part.warnings)?;
    let records: Vec<RunResult> = document.records(&list, &mut part.warnings, Ok);
    let threaded: FxHashSet<&str> =
        records.iter().filter(|record| record.threads.0 > 1.0).map(|record| &*record.benchmark).collect();
    part.add_benchmarks(
        records.iter().map(|record| benchmark(record, threaded.contains(&*record.benchmark))).collect(),
    );
    part.replicate_source = Some("JMH forks".into());
    if let Some(first) = records.first() {
        part.spec("Software", "jdk", &first.jdk_version);
        part.spec("Software", "jvm", format!("{} {}", first.vm_name, first.vm_version));
        let arguments: Vec<&str> = first.jvm_args.iter().flatten().map(|argument| &**argument).collect();
        part.spec("Software", "jvm options", arguments.join(" "));
        part.spec("Software", "JMH", &first.jmh_version);
    }
    if records.iter().any(|record| record.forks.0 == 0.0) {
        let message =
            "JMH ran without forking, so each benchmark inherited the compiled code of those before it.";
        part.warnings.push(Warning::caution("not-forked", message).hint("Run JMH with -f 5."));
    }
    Ok(vec![part])
}

fn benchmark(record: &RunResult, is_threaded: bool) -> Benchmark {
    let (class, method) = record.benchmark.rsplit_once('.').unwrap_or(("", &record.benchmark));
    // Throughput and average time differ in their metric; the other modes measure a time too.
    let mode = match &*record.mode {
        "sample" => " [sample]",
        "ss" => " [ss]",
        _ => "",
    };
    let suite = GroupName::new(class, class.rsplit('.').next().unwrap_or(class));
    let mut benchmark = Benchmark::new(&record.benchmark, &format!("{method}{mode}")).within(suite, ".");

    let mut settings = Vec::new();
    for (key, value) in record.params.iter().flatten() {
        benchmark.push_param(key, value);
        settings.push(format!("{key}={value}"));
    }
    if is_threaded {
        benchmark.push_param("threads", &record.threads.0.to_string());
    }
    if record.threads.0 > 1.0 {
        settings.push(format!("threads={}", record.threads.0));
    }
    benchmark.append_to_name(settings);
    benchmark.name += mode;

    let others = record.secondary_metrics.iter().filter_map(|(key, score)| secondary(key, score));
    Benchmark { measures: [record.primary_metric.measure()].into_iter().chain(others).collect(), ..benchmark }
}

fn secondary(key: &str, score: &Score) -> Option<Measure> {
    let key = key.trim_start_matches('·');
    let (metric, mut forks) = (Metric::of_unit(&score.score_unit), score.forks());
    forks.iter_mut().for_each(|fork| fork.retain(|value| value.is_finite()));
    // The other collector figures follow from the speed, and percentiles restate the primary metric.
    let is_restated = key.starts_with("gc.") || key.contains("p0.") || key.contains("p1.00");
    if forks.iter().all(Vec::is_empty) {
        None
    } else if key == "gc.alloc.rate.norm" {
        // The harness's own allocations are spread over the operations, and are pure noise.
        let cleaned = |bytes: f64| if bytes < SMALLEST_OBJECT / 2.0 { 0.0 } else { bytes.round() };
        forks.iter_mut().flatten().for_each(|bytes| *bytes = cleaned(*bytes));
        Some(metric.replicates(forks))
    } else {
        (!is_restated).then(|| Metric { better: None, ..metric.named(key) }.replicates(forks))
    }
}
