//! Each kind of evidence. The expected figures are SciPy's.

use serde_json::{Value, json};

use super::{around, case, cases, compare, go_runs, runs, steady, words};
use crate::support::{Scratch, assert_close, warning_codes};

/// One case whose processes have these centres.
fn replicated(old: &[f64], new: &[f64]) -> Scratch {
    let scratch = Scratch::new();
    for (run, centers) in [("old", old), ("new", new)] {
        for (at, &center) in centers.iter().enumerate() {
            scratch.write_dat(&format!("{run}/run-{at}/g.dat"), &[("a", around(center, 21, 1e-3))]);
        }
    }
    scratch
}

#[track_caller]
fn assert_basis(case: &Value, evidence: &str, test: &str) {
    assert_eq!((&case["evidence"], &case["test"]), (&evidence.into(), &test.into()));
}

#[test]
fn replicates_are_tested_on_the_logarithms_of_their_centres() {
    let scratch = replicated(&[10.0, 10.4, 9.7], &[12.0, 12.9, 12.2, 11.8]);
    let report = compare(&scratch, &[]);
    let a = case(&report, "a");
    assert_basis(a, "replicates", "welch");
    for (field, expected) in
        [("baseline", 0.01002925), ("p", 0.001118326), ("low", 0.7629393), ("high", 0.8831619)]
    {
        assert_close(&a[field], expected, 1e-5);
    }
    assert!(!warning_codes(&report).contains(&"single-process"));

    for (test, p) in [("ttest", 0.0009516618), ("mwu", 0.05714286)] {
        let report = compare(&scratch, &["--test", test]);
        assert_basis(case(&report, "a"), "replicates", test);
        assert_close(&case(&report, "a")["p"], p, 1e-5);
    }
}

#[test]
fn a_lone_process_is_predicted_from_the_other_sides_replicates() {
    let report = compare(&replicated(&[10.0, 10.4, 9.7], &[13.0]), &[]);
    let a = case(&report, "a");
    assert_basis(a, "replicates", "prediction");
    for (field, expected) in [("p", 0.0233283), ("low", 0.6485645), ("high", 0.9176918)] {
        assert_close(&a[field], expected, 1e-5);
    }
}

#[test]
fn samples_of_one_process_give_a_provisional_verdict() {
    let report = compare(&runs(&[("a", steady(1.0), steady(1.5))]), &[]);
    assert_basis(case(&report, "a"), "samples", "mwu");
    assert_close(&case(&report, "a")["p"], 2.0 / 137_846_528_820.0, 1e-9);
    assert!(words(&report, "sentence").contains("provisional"));
    assert!(warning_codes(&report).contains(&"single-process"));
}

/// Google Benchmark's aggregates of one case, without the repetitions.
pub fn aggregates(name: &str, mean: f64, deviation: f64, n: usize) -> [Value; 2] {
    [("mean", mean), ("stddev", deviation)].map(|(aggregate, value)| {
        json!({"name": format!("{name}_{aggregate}"), "run_name": name, "run_type": "aggregate",
               "aggregate_name": aggregate, "iterations": n, "real_time": value, "cpu_time": value, "time_unit": "ns"})
    })
}

#[test]
fn summaries_get_welchs_test() {
    let scratch = Scratch::new();
    for (run, rows) in [("old", aggregates("a", 100.0, 4.0, 10)), ("new", aggregates("a", 106.0, 5.0, 12))] {
        scratch.write(&format!("{run}/r.json"), json!({"context": {}, "benchmarks": rows}).to_string());
    }
    let report = compare(&scratch, &["--metric", "time"]);
    assert_basis(case(&report, "a"), "summary", "welch");
    assert_close(&case(&report, "a")["p"], 0.005322243, 1e-5);
    assert_eq!(case(&report, "a")["verdict"], "regressed");
}

#[test]
fn one_value_a_side_proves_nothing_but_can_be_suspect() {
    let report = compare(&runs(&[("a", vec![1.0], vec![1.9]), ("b", vec![1.0], vec![2.1])]), &[]);
    assert!(cases(&report).iter().all(|case| case["evidence"] == "none" && case["p"].is_null()));
    assert_eq!(case(&report, "a")["verdict"], "inconclusive");
    assert_eq!(case(&report, "b")["verdict"], "suspect");
    assert_eq!(warning_codes(&report), ["single-value"]);
}

#[test]
fn constant_counts_are_exact_but_constant_times_are_not() {
    let old = ["BenchmarkAt 1 5 ns/op 100 allocs/op", "BenchmarkBelow 1 5 ns/op 100 allocs/op"];
    let new = ["BenchmarkAt 1 6 ns/op 102 allocs/op", "BenchmarkBelow 1 5 ns/op 101 allocs/op"];
    for count in [1, 3] {
        let report = compare(&go_runs(&old, &new, count), &[]);
        let (times, counts): (Vec<_>, Vec<_>) =
            cases(&report).iter().partition(|case| case["metric"] == "time");
        assert!(times.iter().all(|case| case["evidence"] != "exact"));
        counts.iter().for_each(|case| assert_basis(case, "exact", "threshold"));
        assert_eq!(
            counts.iter().map(|case| &case["verdict"]).collect::<Vec<_>>(),
            ["regressed", "unchanged"]
        );
    }
}
