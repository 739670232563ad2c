//! The layouts that a harness's options and versions bring, and what tells its benchmarks apart.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named, warning_codes};

/// The report on these inputs of one folder of the variations.
fn variation(folder: &str, inputs: &[&str]) -> Value {
    let paths = Vec::from_iter(inputs.iter().map(|input| format!("synthetic/variations/{folder}/{input}")));
    report(&Vec::from_iter(paths.iter().map(String::as_str)))
}

/// The verdict of the compared case with these two centres.
#[track_caller]
fn verdict_of(report: &Value, [before, after]: [f64; 2]) -> &str {
    let is_near =
        |value: &Value, to: f64| value.as_f64().is_some_and(|value| (value / to - 1.0).abs() < 0.02);
    let mut cases = compared(report).as_array().unwrap().iter();
    let case = cases.find(|case| is_near(&case["baseline"], before) && is_near(&case["candidate"], after));
    case.unwrap_or_else(|| panic!("no {before} to {after} in {}", compared(report)))["verdict"]
        .as_str()
        .unwrap()
}

#[test]
fn planted_slowdowns_are_found_and_every_case_pairs() {
    let (json, text) = (&["old.json", "new.json"][..], &["old.txt", "new.txt"][..]);
    for (folder, inputs, centres) in [
        ("bencher-v1", json, [100e-9, 300e-9]),
        ("nccl-per-iter", &["old.log", "new.log"], [83.89e9, 27.96e9]),
        ("google-same-name", json, [1e-6, 5.02e-6]),
        ("bdn-description", json, [100e-9, 401e-9]),
        ("pytest-median-ignored", json, [1e-6, 1.5e-6]),
        ("go-p99-only", text, [300e-9, 901e-9]),
        ("go-p99-only", text, [0.1, 0.3]),
    ] {
        let report = variation(folder, inputs);
        assert!(matches!(verdict_of(&report, centres), "regressed" | "suspect"), "{folder}");
        let counts = &report["comparisons"][0]["counts"];
        assert_eq!((&counts["added"], &counts["removed"]), (&json!(0), &json!(0)), "{folder}");
    }
}

#[test]
fn harmless_variations_raise_no_alarm() {
    for (folder, inputs) in [
        ("bencher-ignore", &["old.json", "new.json"][..]),
        ("nccl-small-sizes", &["old", "new"]),
        ("osu-ibarrier", &["old", "new"]),
        ("action-complexity", &["data.js"]),
    ] {
        let report = variation(folder, inputs);
        assert_eq!(report["gate"]["passed"], true, "{folder}: {}", report["gate"]);
    }
    assert_eq!(verdict_of(&variation("bencher-ignore", &["old.json", "new.json"]), [1e-7, 3e-7]), "unjudged");
    verdict_of(&variation("osu-ibarrier", &["old", "new"]), [6.4e-6; 2]);
    verdict_of(&variation("action-complexity", &["data.js"]), [800e-9, 808e-9]);
}

#[test]
fn tables_for_different_numbers_of_ranks_are_no_replicates() {
    let report = variation("nccl-ranks", &["scaling.log"]);
    let has = |ranks: u8, center: f64| {
        let mut cases = cases(&report).as_array().unwrap().iter();
        cases.any(|case| case["params"]["ranks"] == ranks && case["center"] == center)
    };
    assert!(has(2, 167.77e9) && has(8, 58.72e9), "{}", cases(&report));
}

#[test]
fn osus_validation_is_found_among_further_columns() {
    let report = variation("osu-fail-tail", &["old.txt", "new.txt"]);
    assert_eq!(column(compared(&report), "verdict")[1], "failed");
    assert_close(&compared(&report)[0]["candidate"], 2e-6, 1e-11);
}

#[test]
fn one_name_in_two_crates_is_two_cases() {
    let report = report(&["real/libtest/workspace.txt"]);
    for (case, nanoseconds) in [3.59, 3.52, 338.11, 358.72].into_iter().enumerate() {
        assert_close(&cases(&report)[case]["center"], nanoseconds * 1e-9, 1e-11);
    }
}

#[test]
fn the_actions_jobs_of_one_commit_are_one_run_and_its_direction_is_heeded() {
    let jobs = variation("datajs-two-jobs", &["data.js"]);
    let last = jobs["comparisons"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["counts"]["added"], &last["counts"]["removed"]), (&json!(0), &json!(0)));
    assert_eq!(variation("action-direction", &["data.js"])["gate"]["decision"], "fail");
}

#[test]
fn a_key_of_the_users_does_not_change_the_format() {
    let report = variation("pytest-run-type", &["new.json"]);
    assert_eq!(report["runs"][0]["formats"], json!(["pytest-benchmark"]));
}

#[test]
fn hyperfine_2_gives_the_same_means_in_both_exports() {
    let written = fixture_json("real/hyperfine2/new.json");
    let mean = written["results"][0]["summary"]["time_wall_clock"]["mean"].as_f64().unwrap();
    for file in ["real/hyperfine2/new.json", "real/hyperfine2/new.csv"] {
        let report = report(&[file, "--center", "mean"]);
        assert_close(&measured(cases(&report), "wait", "time")["center"], mean, 1e-5);
        assert_close(&measured(cases(&report), "wait", "peak memory")["center"], 5_300_224.0, 1e-9);
    }
    let pair = report(&["real/hyperfine2/old.json", "real/hyperfine2/new.json"]);
    assert_eq!(measured(compared(&pair), "wait", "time")["verdict"], "regressed");
    assert_eq!(measured(compared(&pair), "fails", "time")["verdict"], "failed");
    for file in ["real/hyperfine2/sweep.json", "real/hyperfine2/sweep.csv"] {
        assert_eq!(named(cases(&report(&[file])), "seq 1 4")["params"], json!({"n": 4}));
    }
}

#[test]
fn asvs_memory_is_read_in_either_unit() {
    for ram in ["16777216", "17179869184"] {
        let report = report_on(&format!(
            r#"{{"commit_hash": "a1", "env_name": "e", "params": {{"ram": "{ram}"}}, "results": {{"a.time_b": 1}}}}"#
        ));
        assert_eq!(report["runs"][0]["specs"]["Host"]["memory"], "17.2 GB");
    }
}

#[test]
fn nvbenchs_csv_is_passed_over_beside_its_json() {
    let scratch = Scratch::new();
    scratch.write("run/copy.json", fixture_text("synthetic/nvbench/old/copy.json"));
    let alone = scratch.report(&["run"]);
    scratch.write("run/copy.csv", "Benchmark,Device,Device Name,Samples,GPU Time (sec)\ncopy,0,GPU,9,0.25\n");
    let both = scratch.report(&["run"]);
    assert_eq!((cases(&both), warning_codes(&both)), (cases(&alone), warning_codes(&alone)));
}
