//! On simulated runs with a known speedup, 95% intervals cover it 93% to 97% of the time.

use serde_json::{Value, json};

use super::evidence::aggregates;
use super::{cases, compare, noise};
use crate::support::Scratch;

const SPEEDUP: f64 = 0.8;
const GROUPS: usize = 800;
const CASES: usize = 3;

/// Runs in which each group is an experiment of its own, whose processes share their luck.
fn simulate(processes: [usize; 2], samples: usize) -> Value {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let luck = if processes == [1, 1] { 0.0 } else { 0.03 };
    for (run, level, processes) in [("old", 100.0, processes[0]), ("new", 100.0 / SPEEDUP, processes[1])] {
        for process in 0..processes {
            let mut text = String::new();
            for group in 0..GROUPS {
                let shared = level * noise(&mut random, luck);
                for case in (0..CASES).flat_map(|case| std::iter::repeat_n(case, samples)) {
                    text += &format!(
                        "BenchmarkG{group}/c{case} 1 {:.5} ns/op\n",
                        shared * noise(&mut random, 0.04)
                    );
                }
            }
            scratch.write(&format!("{run}/run-{process}/bench.txt"), text);
        }
    }
    compare(&scratch, &[])
}

#[track_caller]
fn assert_covers(report: &Value, evidence: &str) {
    let coverage = |intervals: Vec<&Value>| {
        let covers =
            |it: &&&Value| (it["low"].as_f64().unwrap()..=it["high"].as_f64().unwrap()).contains(&SPEEDUP);
        intervals.iter().filter(covers).count() as f64 / intervals.len() as f64
    };
    assert!(cases(report).iter().all(|case| case["evidence"] == evidence));
    let groups = report["groups"].as_array().unwrap().iter().filter(|group| group["metric"] == "time");
    let geomeans: Vec<_> = groups.map(|group| &group["results"][0]["geomean"]).collect();
    assert_eq!(geomeans.len(), GROUPS);
    let (of_cases, of_geomeans) = (coverage(cases(report).iter().collect()), coverage(geomeans));
    assert!([of_cases, of_geomeans].iter().all(|it| (0.93..=0.97).contains(it)), "{of_cases}, {of_geomeans}");
}

#[test]
fn of_samples() {
    assert_covers(&simulate([1, 1], 10), "samples");
}

#[test]
fn of_replicates() {
    assert_covers(&simulate([5, 5], 1), "replicates");
}

#[test]
fn of_a_lone_process() {
    assert_covers(&simulate([5, 1], 1), "replicates");
}

#[test]
fn of_summaries() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    for (run, level) in [("old", 100.0), ("new", 100.0 / SPEEDUP)] {
        let summary = |at: usize| {
            let samples = [(); 10].map(|()| level * noise(&mut random, 0.04));
            let mean = samples.iter().sum::<f64>() / 10.0;
            let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / 9.0;
            aggregates(&format!("g{}/{}", at / CASES, at % CASES), mean, variance.sqrt(), 10)
        };
        let rows: Vec<Value> = (0..GROUPS * CASES).flat_map(summary).collect();
        scratch.write(&format!("{run}/r.json"), json!({"context": {}, "benchmarks": rows}).to_string());
    }
    assert_covers(&compare(&scratch, &["--metric", "time"]), "summary");
}
