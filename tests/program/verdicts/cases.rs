//! Every verdict, and the words and exit status that follow from it.

use serde_json::json;

use super::{around, case, check, compare, go_runs, runs, steady, words};
use crate::support::{Scratch, assert_close, warning_codes};

#[test]
fn measured_cases_get_each_verdict() {
    let scratch = runs(&[
        ("regressed", steady(1.0), steady(1.25)),
        ("improved", steady(1.0), steady(0.8)),
        ("unchanged", steady(1.0), steady(1.01)),
        ("inconclusive", around(1.0, 20, 0.02), around(1.01, 20, 0.02)),
        ("suspect", around(1.0, 3, 0.01), around(1.8, 3, 0.01)),
    ]);
    let report = compare(&scratch, &[]);
    for verdict in ["regressed", "improved", "unchanged", "inconclusive", "suspect"] {
        assert_eq!(case(&report, verdict)["verdict"], verdict);
    }
    assert_close(&case(&report, "regressed")["speedup"], 0.8, 1e-12);
    let reason = case(&report, "inconclusive")["reason"].as_str().unwrap();
    assert!(reason.contains("could be up to") && reason.contains("samples of each version"), "{reason}");
    assert_eq!(
        words(&report, "headline"),
        "1 of 5 benchmarks is slower, 1 is probably slower and 1 is faster"
    );
    assert_eq!(report["gate"]["reasons"], json!(["1 benchmark regressed", "1 benchmark is probably worse"]));
}

#[test]
fn lost_and_gained_cases_are_results() {
    let scratch = Scratch::new();
    let row = |name: &str| json!({"name": name, "iterations": 1, "real_time": 5.0, "cpu_time": 5.0, "time_unit": "ns"});
    let (mut failed, mut skipped) = (row("failed"), row("skipped"));
    (failed["error_occurred"], failed["error_message"]) = (true.into(), "out of memory".into());
    (skipped["skipped"], skipped["skip_message"]) = (true.into(), "no GPU".into());
    let old = ["kept", "removed", "failed", "skipped"].map(row);
    scratch.write("old/a.json", json!({"context": {}, "benchmarks": old}).to_string());
    scratch.write(
        "new/b.json",
        json!({"context": {}, "benchmarks": [row("kept"), row("added"), failed, skipped]}).to_string(),
    );

    let report = compare(&scratch, &["--metric", "time"]);
    for verdict in ["added", "removed", "failed", "skipped"] {
        assert_eq!(case(&report, verdict)["verdict"], verdict);
    }
    assert_eq!(case(&report, "failed")["reason"], "out of memory");
    assert_eq!(
        words(&report, "headline"),
        "1 of 5 benchmarks failed to run and 2 are missing from the new run"
    );
    assert_eq!(check(&scratch, &[]), 1);
    assert_eq!(check(&scratch, &["--fail-on", "regressed"]), 0);
    assert_eq!(check(&scratch, &["--filter", "skipped"]), 1, "nothing at all was measured");
}

#[test]
fn a_metric_without_a_direction_is_unjudged_until_it_gets_one() {
    let scratch = go_runs(&["BenchmarkA 1 5 ns/op 100 widgets"], &["BenchmarkA 1 5 ns/op 150 widgets"], 5);
    for (flags, verdict) in [
        (&[][..], "unjudged"),
        (&["--better", "widgets=higher"], "improved"),
        (&["--better", "widgets=lower"], "regressed"),
    ] {
        let report = compare(&scratch, &[&["--metric", "widgets"], flags].concat());
        assert_eq!(case(&report, "BenchmarkA")["verdict"], verdict);
    }
}

#[test]
fn zero_and_negative_values_are_judged_by_direction() {
    let line = |name, score| format!("Benchmark{name} 1 5 ns/op {score} score");
    let old =
        [line("FromZero", 0), line("ToZero", 3), line("Zero", 0), line("Negative", -10), line("Plain", 4)];
    let new =
        [line("FromZero", 2), line("ToZero", 0), line("Zero", 0), line("Negative", -20), line("Plain", 2)];
    let scratch = go_runs(&old.each_ref().map(String::as_str), &new.each_ref().map(String::as_str), 3);
    let report = compare(&scratch, &["--metric", "score", "--better", "score=lower"]);
    for (name, verdict) in
        [("FromZero", "regressed"), ("ToZero", "improved"), ("Zero", "unchanged"), ("Negative", "improved")]
    {
        let case = case(&report, &format!("Benchmark{name}"));
        assert_eq!((&case["verdict"], case["speedup"].is_null()), (&verdict.into(), true), "{name}");
    }
    let geomean = &report["comparisons"][0]["geomeans"]["score"];
    assert_eq!((&geomean["speedup"], &geomean["cases"]), (&2.0.into(), &1.into()));
}

#[test]
fn extreme_values_are_judged_like_any_others() {
    let scratch = runs(&[
        ("tiny", steady(1e-300), steady(2e-300)),
        ("huge", steady(1e300), steady(2e300)),
        ("both", steady(1e-300), steady(1e300)),
        ("constant", vec![1.0; 20], vec![2.0; 20]),
    ]);
    for flags in [&[][..], &["--center", "mean", "--test", "welch"]] {
        let report = compare(&scratch, flags);
        assert_eq!(report["comparisons"][0]["counts"]["regressed"], 3, "{flags:?}");
        assert_eq!(case(&report, "tiny")["verdict"], "unchanged", "no clock resolves it");
    }
}

#[test]
fn noise_reads_as_no_change_detected_with_what_could_hide() {
    let report = compare(&runs(&[("a", around(1.0, 20, 0.02), around(1.01, 20, 0.02))]), &[]);
    assert_eq!(words(&report, "headline"), "No benchmark has clearly changed");
    let hidden = 1.0 / case(&report, "a")["low"].as_f64().unwrap();
    assert!(words(&report, "sentence").contains(&format!("{hidden:.2}×")), "{report}");
}

#[test]
fn a_comparison_is_unchanged_when_nine_in_ten_cases_are() {
    for (noisy, verdict) in [(1, "unchanged"), (2, "inconclusive")] {
        let samples = |at: usize| if at < noisy { around(1.0, 20, 0.02) } else { steady(1.0) };
        let names = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
        let cases: Vec<_> =
            names.into_iter().zip(0..).map(|(name, at)| (name, samples(at), samples(at))).collect();
        assert_eq!(words(&compare(&runs(&cases), &[]), "verdict"), verdict);
    }
}

#[test]
fn too_few_samples_say_how_many_are_needed() {
    // Three a side can be ordered in 20 ways, so p is at least 0.1; four give 2/70.
    let report = compare(&runs(&[("a", around(1.0, 3, 0.01), around(1.3, 3, 0.01))]), &[]);
    let warning =
        report["warnings"].as_array().unwrap().iter().find(|warning| warning["code"] == "underpowered");
    assert!(warning.unwrap()["message"].as_str().unwrap().contains("that takes 4"));
    assert_eq!(report["gate"]["decision"], "doubtful");
    assert!(words(&report, "sentence").contains("a looks 1.30× slower in time, but that is not proven."));
    assert_eq!(report["groups"][0]["finding"], "Not proven, but it reads 1.30× slower");

    let report = compare(&runs(&[("a", around(1.0, 4, 0.01), around(1.0, 4, 0.011))]), &[]);
    assert!(!warning_codes(&report).contains(&"underpowered"));
}

#[test]
fn a_cut_file_fails_the_gate_only_in_the_candidate() {
    for (run, status) in [("old", 0), ("new", 1)] {
        let scratch = runs(&[("a", steady(1.0), steady(1.0))]);
        scratch.write(
            &format!("{run}/cut.json"),
            r#"{"context": {"num_cpus": 2}, "benchmarks": [{"name": "b", "real_ti"#,
        );
        assert_eq!(check(&scratch, &[]), status, "{run}");
    }
}

#[test]
fn time_leads_however_far_another_metric_moved() {
    let old = ["BenchmarkA 10 100 ns/op 0 B/op", "BenchmarkB 10 100 ns/op 8 B/op"];
    let new = ["BenchmarkA 10 100 ns/op 56 B/op", "BenchmarkB 10 340 ns/op 8 B/op"];
    let scratch = go_runs(&old, &new, 8);
    let sentence = words(&compare(&scratch, &[]), "sentence").to_owned();
    assert!(sentence.starts_with("Worst: BenchmarkB is 3.40× slower in time."), "{sentence}");
    let listed = scratch.run(&["check", "old", "new"]).stdout;
    assert!(listed.find("BenchmarkB") < listed.find("BenchmarkA"), "{listed}");
    let reverse = scratch.report(&["new", "old"]);
    assert!(words(&reverse, "sentence").starts_with("Best: BenchmarkB is 3.40× faster in time"));
}

#[test]
fn a_time_that_falls_to_zero_is_doubted() {
    let report = compare(&runs(&[("gone", steady(2.0), vec![0.0; 20])]), &[]);
    assert!(warning_codes(&report).contains(&"zero-time"));
}
