//! A synthetic suite, written as Google Benchmark, Go and Criterion write their results.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Value, json};
use statrs::statistics::{Data, Median, Statistics};

use crate::Result;
use crate::generator::{Planted, Suite};

const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

/// A case under a name such as `BM_Suite3/1024`, with each run's samples in nanoseconds.
struct Benchmark {
    family: String,
    size: usize,
    times: Vec<Vec<f64>>,
    planted: Option<Planted>,
}

impl Benchmark {
    fn name(&self) -> String {
        format!("{}/{}", self.family, self.size)
    }

    fn into_planted(self) -> Option<Planted> {
        let token = self.name();
        self.planted.map(|planted| Planted { token, ..planted })
    }
}

fn benchmarks(suite: &Suite) -> impl Iterator<Item = Benchmark> {
    (0..suite.groups).flat_map(move |group| {
        suite.series(group).enumerate().map(move |(at, mut series)| {
            series.times.iter_mut().flatten().for_each(|time| *time *= NANOSECONDS_PER_MILLISECOND);
            let family = format!("BM_Suite{group}");
            Benchmark { family, size: 64 * (at + 1), times: series.times, planted: series.planted }
        })
    })
}

/// Writes `RUN.json` for each run. The harness follows a case's repetitions with aggregate rows, which
/// cost compare.py far more than perfpress, so the comparison is made both with and without them.
pub fn write_google_benchmark(suite: &Suite, root: &Path, with_aggregates: bool) -> Result<Vec<Planted>> {
    let context = json!({
        "date": "2026-11-01T02:00:00+00:00", "host_name": "synthetic", "executable": "./synthetic",
        "num_cpus": 64, "mhz_per_cpu": 2400, "cpu_scaling_enabled": false, "library_build_type": "release",
    });
    for night in 0..suite.nights {
        let mut out = BufWriter::new(File::create(root.join(format!("{}.json", suite.run_name(night))))?);
        write!(out, "{{\n  \"context\": {context},\n  \"benchmarks\": [")?;
        let mut separator = "";
        for (at, benchmark) in benchmarks(suite).enumerate() {
            let times = &benchmark.times[night];
            let row = |time: f64| {
                json!({
                    "name": benchmark.name(), "family_index": at / suite.cases,
                    "per_family_instance_index": at % suite.cases, "run_name": benchmark.name(),
                    "run_type": "iteration", "repetitions": suite.samples, "threads": 1, "iterations": 1000,
                    "real_time": time, "cpu_time": time * 0.999, "time_unit": "ns",
                })
            };
            let repetitions = times.iter().enumerate().map(|(repetition, &time)| {
                let mut row = row(time);
                row["repetition_index"] = repetition.into();
                row
            });
            let aggregates =
                aggregates(times).into_iter().filter(|_| with_aggregates).map(|(name, value)| {
                    let mut row = row(value);
                    row["name"] = format!("{}_{name}", benchmark.name()).into();
                    row["run_type"] = "aggregate".into();
                    row["aggregate_name"] = name.into();
                    row["aggregate_unit"] = if name == "cv" { "percentage" } else { "time" }.into();
                    row["iterations"] = suite.samples.into();
                    row
                });
            for row in repetitions.chain(aggregates) {
                write!(out, "{separator}\n    {}", format!("{row:#}").replace('\n', "\n    "))?;
                separator = ",";
            }
        }
        writeln!(out, "\n  ]\n}}")?;
        out.flush()?;
    }
    Ok(benchmarks(suite).filter_map(Benchmark::into_planted).collect())
}

fn aggregates(times: &[f64]) -> [(&'static str, f64); 4] {
    let (mean, deviation) = (times.mean(), times.std_dev());
    [
        ("mean", mean),
        ("median", Data::new(times.to_vec()).median()),
        ("stddev", deviation),
        ("cv", deviation / mean),
    ]
}

/// Writes `RUN.txt` for each run, as `go test -bench . -benchmem` prints it.
pub fn write_go(suite: &Suite, root: &Path) -> Result<Vec<Planted>> {
    let name =
        |it: &Benchmark| format!("Benchmark{}/size={}-16", it.family.trim_start_matches("BM_"), it.size);
    for night in 0..suite.nights {
        let mut out = BufWriter::new(File::create(root.join(format!("{}.txt", suite.run_name(night))))?);
        writeln!(out, "goos: linux\ngoarch: amd64\npkg: example.com/synthetic\ncpu: Synthetic CPU")?;
        for benchmark in benchmarks(suite) {
            let (name, bytes, allocations) = (name(&benchmark), 8 * benchmark.size, benchmark.size.ilog2());
            for time in &benchmark.times[night] {
                let count = (1e9 / time).ceil();
                writeln!(
                    out,
                    "{name:<32}\t{count:>8}\t{time:>10.0} ns/op\t{bytes:>8} B/op\t{allocations:>8} allocs/op"
                )?;
            }
        }
        writeln!(out, "PASS\nok  \texample.com/synthetic\t1.000s")?;
        out.flush()?;
    }
    Ok(benchmarks(suite).filter_map(|it| Some(Planted { token: name(&it), ..it.planted? })).collect())
}

/// Writes `criterion/`, with each run as a saved baseline.
pub fn write_criterion(suite: &Suite, root: &Path) -> Result<Vec<Planted>> {
    for benchmark in benchmarks(suite) {
        let name = benchmark.name();
        let identity = json!({
            "group_id": benchmark.family, "function_id": null, "value_str": benchmark.size.to_string(),
            "throughput": null, "full_id": name, "directory_name": name, "title": name,
        });
        for (night, times) in benchmark.times.iter().enumerate() {
            let folder = root.join("criterion").join(&name).join(suite.run_name(night));
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("benchmark.json"), identity.to_string())?;
            fs::write(folder.join("sample.json"), criterion_sample(times).to_string())?;
            fs::write(folder.join("estimates.json"), criterion_estimates(times).to_string())?;
        }
    }
    Ok(benchmarks(suite).filter_map(Benchmark::into_planted).collect())
}

fn criterion_sample(times: &[f64]) -> Value {
    let iterations: Vec<f64> = (1..=times.len()).map(|batch| 10.0 * batch as f64).collect();
    let totals: Vec<f64> =
        times.iter().zip(&iterations).map(|(time, count)| (time * count).round()).collect();
    json!({ "sampling_mode": "Linear", "iters": iterations, "times": totals })
}

/// critcmp shows only the mean and the deviation, so they stand in for the other estimates.
fn criterion_estimates(times: &[f64]) -> Value {
    let (mean, deviation) = (times.mean(), times.std_dev());
    let error = deviation / (times.len() as f64).sqrt();
    let [center, spread] = [mean, deviation].map(|point| {
        let (low, high) = (point - 2.0 * error, point + 2.0 * error);
        let interval = json!({ "confidence_level": 0.95, "lower_bound": low, "upper_bound": high });
        json!({ "confidence_interval": interval, "point_estimate": point, "standard_error": error })
    });
    json!({ "mean": center, "median": center, "median_abs_dev": spread, "slope": center, "std_dev": spread })
}
