//! How often a 95% interval holds the true speedup, for each kind of evidence that gives one.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use statrs::statistics::Statistics;

use crate::Result;
use crate::generator::Suite;
use crate::program::{Timings, cases, report, write_run};
use crate::synthetic::generate;

/// Nothing changes in it, and its cases differ in their noise.
const STEADY: Suite = Suite { groups: 200, changed: 0.0, drift: 2.0, ..Suite::NIGHTLY };

/// How much slower a changed case is made.
const SLOWDOWN: f64 = 1.25;

/// Writes the runs, and gives the arguments that compare them.
type Setup = fn(&Path) -> Result<Vec<&'static str>>;

/// Prints the table.
pub fn evaluate(folder: &Path) -> Result<()> {
    let setups: [(&str, &str, Setup); 7] = [
        ("samples", "20 samples of each version", samples),
        ("summary", "mean and deviation of those samples", |folder| summaries(folder, f64::INFINITY)),
        ("summary", "the same without the 2% of outliers", |folder| summaries(folder, 1.1)),
        ("replicates", "5 processes of each version", replicates),
        ("history", "5 earlier runs", |folder| history(folder, 5, &[])),
        ("history", "29 earlier runs", |folder| history(folder, 29, &[])),
        ("history", "two named runs, with 10 others", |folder| {
            history(folder, 11, &["runs/010", "runs/011"])
        }),
    ];
    println!("| Evidence | Data | Cases | Covered | Target |\n|---|---|--:|--:|---|");
    for (at, (evidence, data, setup)) in setups.into_iter().enumerate() {
        let folder = folder.join(at.to_string());
        let report = report(&folder, &setup(&folder)?)?;
        let judged: Vec<&Value> = cases(&report).iter().filter(|case| case["evidence"] == evidence).collect();
        let covered =
            100.0 * judged.iter().filter(|case| is_covered(case)).count() as f64 / judged.len() as f64;
        println!("| `{evidence}` | {data} | {} | {covered:.1}% | 93% to 97% |", judged.len());
    }
    Ok(())
}

/// About one case in ten is slowed, chosen by its name.
fn slowdown(name: &str) -> f64 {
    if name.bytes().map(usize::from).sum::<usize>().is_multiple_of(11) { SLOWDOWN } else { 1.0 }
}

fn is_covered(case: &Value) -> bool {
    let truth = slowdown(case["name"].as_str().unwrap_or_default()).recip();
    case["low"].as_f64().zip(case["high"].as_f64()).is_some_and(|(low, high)| (low..=high).contains(&truth))
}

/// The runs of a suite, with the slowdowns in those from `first_slow` on.
fn runs(suite: Suite, first_slow: usize) -> Result<Vec<Vec<Timings>>> {
    let (mut runs, _) = generate(suite)?;
    runs[first_slow..].iter_mut().flatten().for_each(|case| *case = case.slowed(slowdown(&case.name)));
    Ok(runs)
}

fn samples(folder: &Path) -> Result<Vec<&'static str>> {
    let sides = ["old", "new"];
    for (side, run) in sides.iter().zip(runs(Suite { drift: 0.0, ..STEADY }, 1)?) {
        write_run(&folder.join(side), &run)?;
    }
    Ok(sides.into())
}

/// As Google Benchmark writes them when it reports only aggregates. Samples beyond `cut` times
/// the least are left out.
fn summaries(folder: &Path, cut: f64) -> Result<Vec<&'static str>> {
    let aggregates = |Timings { name, samples, .. }: &Timings| {
        let least = samples.min();
        let samples: &[f64] = &samples.iter().copied().filter(|&it| it <= cut * least).collect::<Vec<_>>();
        [("mean", samples.mean()), ("stddev", samples.std_dev())].map(|(aggregate, time)| {
            json!({
                "name": format!("{name}_{aggregate}"), "run_name": name, "run_type": "aggregate",
                "aggregate_name": aggregate, "repetitions": samples.len(), "iterations": samples.len(),
                "real_time": time, "time_unit": "ms",
            })
        })
    };
    let sides = ["old.json", "new.json"];
    fs::create_dir_all(folder)?;
    for (side, run) in sides.iter().zip(runs(Suite { drift: 0.0, ..STEADY }, 1)?) {
        let benchmarks: Vec<Value> = run.iter().flat_map(aggregates).collect();
        fs::write(
            folder.join(side),
            json!({"context": {"num_cpus": 1}, "benchmarks": benchmarks}).to_string(),
        )?;
    }
    Ok(sides.into())
}

fn replicates(folder: &Path) -> Result<Vec<&'static str>> {
    let sides = ["old", "new"];
    for (at, run) in runs(Suite { nights: 10, ..STEADY }, 5)?.iter().enumerate() {
        write_run(&folder.join(format!("{}/run-{}", sides[at / 5], at % 5 + 1)), run)?;
    }
    Ok(sides.into())
}

fn history(folder: &Path, earlier: usize, named: &[&'static str]) -> Result<Vec<&'static str>> {
    for (at, run) in runs(Suite { nights: earlier + 1, ..STEADY }, earlier)?.iter().enumerate() {
        write_run(&folder.join(format!("runs/{at:03}")), run)?;
    }
    Ok([&["--history", "runs"], named].concat())
}
