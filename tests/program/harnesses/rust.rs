//! Criterion and libtest.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named, warning_codes};

#[test]
fn criterions_mean_is_reproduced_under_its_own_names() {
    let report = report(&["real/criterion/old", "real/criterion/new", "--center", "mean"]);
    let estimates = fixture_json("real/criterion/new/fib_ deep/new/estimates.json");
    let expected = estimates["mean"]["point_estimate"].as_f64().unwrap() * 1e-9;
    assert_close(&named(cases(&report), "fib: deep")["center"], expected, 1e-11);
    let sum = named(cases(&report), "sum/fold/512");
    assert_eq!((&sum["group"], &sum["n"]), (&json!("sum"), &json!(10)));
    assert_eq!(sum["params"], json!({"variant": "fold", "argument": 512}));
}

#[test]
fn a_run_is_never_compared_with_its_own_copy() {
    let report = report(&["real/criterion/old"]);
    assert_eq!(report["comparisons"], json!([]));
    assert!(warning_codes(&report).contains(&"copied-baseline"));
}

#[test]
fn named_baselines_are_runs() {
    assert_eq!(column(&report(&["real/criterion/named"])["runs"], "label"), ["main", "feature"]);
    let reversed = report(&["real/criterion/named", "--run", "feature", "--run", "main"]);
    assert!(compared(&reversed)[0]["speedup"].as_f64() > Some(2.0));
}

#[test]
fn an_old_sample_is_named_after_its_folders_and_may_be_given_a_unit() {
    let scratch = Scratch::new();
    scratch.write("criterion/parse/small/new/sample.json", "[[1.0, 2.0, 4.0], [10.0, 20.0, 40.0]]");
    let report = scratch.report(&["criterion", "--unit", "cycles"]);
    let case = named(cases(&report), "parse/small");
    assert_eq!((&case["unit"], &case["center"]), (&json!("cycles"), &json!(10.0)));
}

#[test]
fn libtest_gives_one_value_for_each_binary_and_name() {
    let report = report(&["synthetic/libtest/old.txt", "synthetic/libtest/new.txt"]);
    assert_close(&cases(&report)[0]["center"], 2048e-9, 1e-11);
    assert_close(&cases(&report)[3]["center"], 4096e-9, 1e-11);
    assert_eq!(compared(&report)[0]["evidence"], "summary");
    let counts = &report["comparisons"][0]["counts"];
    assert_eq!((&counts["failed"], &counts["skipped"]), (&json!(1), &json!(2)));
}

#[test]
fn repeated_runs_are_replicates_but_other_binaries_are_not() {
    let run = |other: &str| {
        format!(
            "running 2 tests\ntest a ... bench: 1,000 ns/iter (+/- 1)\ntest {other} ... bench: 5 ns/iter (+/- 1)\n"
        )
    };
    let report = report_on(&["b", "c", "b"].map(run).concat());
    assert_eq!(column(cases(&report), "name"), ["a", "b", "a #2", "c"]);
    assert_eq!(column(cases(&report), "replicates"), ["2", "2", "1", "1"]);
}

#[test]
fn criterions_imitation_of_libtest_is_read() {
    let report = report(&["real/libtest/criterion-old.txt", "real/libtest/criterion-new.txt"]);
    assert_eq!(column(cases(&report), "name"), ["fib: deep", "sum/fold/64", "sum/fold/512"]);
}
