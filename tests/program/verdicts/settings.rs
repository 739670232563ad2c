//! What the flags and rules do to verdicts.

use super::{around, case, cases, check, compare, go_runs, runs, steady};
use crate::support::{assert_close, warning_codes};

#[test]
fn the_threshold_separates_what_matters() {
    let scratch = runs(&[("a", steady(1.0), steady(1.04))]);
    assert_eq!(check(&scratch, &[]), 1);
    assert_eq!(case(&compare(&scratch, &["--threshold", "5"]), "a")["verdict"], "unchanged");
}

#[test]
fn the_correction_counts_the_tested_cases() {
    // Five a side that do not overlap give p = 2/252.
    let moved = |name| (name, around(1.0, 5, 0.01), around(1.3, 5, 0.01));
    let level = |name| (name, around(1.0, 5, 0.01), around(1.0, 5, 0.011));
    let scratch = runs(&[moved("a"), moved("b"), level("c"), level("d"), ("untested", vec![1.0], vec![1.0])]);
    for (correction, factor) in [("none", 1.0), ("bh", 2.0), ("bonferroni", 4.0)] {
        assert_close(
            &case(&compare(&scratch, &["--correction", correction]), "a")["q"],
            factor * 2.0 / 252.0,
            1e-9,
        );
    }
    assert_eq!(check(&scratch, &["--alpha", "0.01"]), 0);
}

#[test]
fn warm_up_is_dropped_but_never_the_last_sample() {
    let scratch = runs(&[("a", vec![9.0, 9.0, 1.0, 3.0], vec![9.0, 9.0, 2.0, 6.0])]);
    let report = compare(&scratch, &["--warmup", "2", "--center", "mean"]);
    assert_close(&case(&report, "a")["baseline"], 2e-3, 1e-12);
    assert_eq!(report["runs"][0]["cases"][0]["n"], 2);

    let report = compare(&scratch, &["--warmup", "4"]);
    assert_close(&case(&report, "a")["baseline"], 3e-3, 1e-12);
    assert!(warning_codes(&report).contains(&"warmup-too-long"));
}

#[test]
fn a_selection_that_leaves_nothing_is_an_error() {
    let scratch = runs(&[("kept", steady(1.0), steady(1.0)), ("slow", steady(1.0), steady(2.0))]);
    assert_eq!(cases(&compare(&scratch, &["--filter", "kept"])).len(), 1);
    assert_eq!(check(&scratch, &["--exclude", "slow"]), 0);
    for (flags, hint) in [(["--filter", "typo"], "`kept`"), (["--metric", "typo"], "`time`")] {
        let finished = scratch.run(&[&["check", "old", "new"][..], &flags].concat());
        assert!(finished.status == 2 && finished.stderr.contains(hint), "{finished:?}");
    }
}

#[test]
fn any_warning_can_fail_the_gate() {
    let scratch = runs(&[("a", steady(1.0), steady(1.0))]);
    assert_eq!((check(&scratch, &[]), check(&scratch, &["--fail-on", "warning"])), (0, 1));
}

#[test]
fn renaming_a_family_renames_its_cases() {
    let scratch = go_runs(&["BenchmarkOld/8 1 5 ns/op"], &["BenchmarkNew/8 1 5 ns/op"], 5);
    scratch.write(
        "perfpress.toml",
        "[renames]\nBenchmarkOld = 'BenchmarkMiddle'\nBenchmarkMiddle = 'BenchmarkNew'",
    );
    assert_eq!(case(&compare(&scratch, &[]), "BenchmarkNew/8")["verdict"], "unchanged");
}
