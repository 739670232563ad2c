//! The values of a dimension in the place of runs.

use serde_json::json;

use super::{around, column};
use crate::support::{Scratch, assert_close, warning_codes};

/// Go's text for some benchmarks, in nanoseconds.
fn go(benchmarks: &[(&str, f64)]) -> String {
    let lines = |(seed, (name, time)): (usize, &(&str, f64))| {
        String::from_iter(
            around(*time, seed).iter().map(|time| format!("Benchmark{name}-4 1000 {time} ns/op\n")),
        )
    };
    benchmarks.iter().enumerate().map(lines).collect()
}

fn three_stores() -> Scratch {
    let scratch = Scratch::new();
    let benchmarks = [
        ("Get/store=map/n=8", 100.0),
        ("Get/store=tree/n=8", 150.0),
        ("Get/store=trie/n=8", 50.0),
        ("Open", 9.0),
    ];
    scratch.write("bench.txt", go(&benchmarks));
    scratch
}

#[test]
fn each_value_is_held_against_the_first() {
    let report = three_stores().report(&["bench.txt", "--compare", "store"]);
    assert_eq!(column(&report["comparisons"], "candidate"), ["tree", "trie"]);
    assert_eq!(column(&report["comparisons"], "verdict"), ["regressed", "improved"]);
    assert_eq!(column(&report["comparisons"][0]["cases"], "name"), ["BenchmarkGet/n=8-4"]);
    assert_close(&report["comparisons"][0]["cases"][0]["speedup"], 100.0 / 150.0, 0.005);
    assert!(warning_codes(&report).contains(&"no-dimension"));
}

#[test]
fn the_baseline_and_the_values_can_be_picked() {
    let scratch = three_stores();
    let check = |more: &[&str]| scratch.run(&[&["check", "bench.txt", "--compare", "store"], more].concat());
    assert_eq!(check(&[]).status, 1);
    assert_eq!(check(&["--baseline", "tree"]).status, 0);
    assert_eq!(check(&["--run", "map", "--run", "trie"]).status, 0);
    assert_eq!(check(&["--baseline", "trie", "--run", "map"]).status, 1);
    let unknown = check(&["--baseline", "list"]);
    assert!(unknown.status == 2 && unknown.stderr.contains("map, tree and trie"), "{unknown:?}");
}

#[test]
fn a_mistyped_dimension_lists_the_real_ones() {
    let finished = three_stores().run(&["check", "bench.txt", "--compare", "stor"]);
    assert!(finished.status == 2 && finished.stderr.contains("`store`"), "{finished:?}");
}

#[test]
fn a_crash_before_the_variants_are_named_still_fails() {
    let scratch = Scratch::new();
    let passed = go(&[("Get/store=old", 100.0), ("Get/store=new", 100.0)]);
    scratch.write("bench.txt", passed + "--- FAIL: BenchmarkPut\n    put_test.go:9: no disk\nFAIL\n");
    assert_eq!(scratch.report(&["bench.txt", "--compare", "store"])["gate"]["decision"], "broken");
}

#[test]
fn names_are_compared_at_each_size() {
    let scratch = Scratch::new();
    scratch.write("bench.txt", go(&[("Old/8", 10.0), ("Old/64", 80.0), ("New/8", 10.0), ("New/64", 160.0)]));
    let comparison = &scratch.report(&["bench.txt", "--compare", "name"])["comparisons"][0];
    assert_eq!([&comparison["baseline"], &comparison["candidate"]], ["BenchmarkOld", "BenchmarkNew"]);
    assert_eq!(column(&comparison["cases"], "verdict"), ["unchanged", "regressed"]);
}

#[test]
fn folders_are_compared_with_their_own_specifications() {
    let scratch = Scratch::new();
    for (seed, (compiler, time)) in [("clang", 1.0), ("gcc", 1.3)].into_iter().enumerate() {
        scratch.write_dat(&format!("run/out/{compiler}/fft.dat"), &[("a", around(time, seed))]);
        scratch.write(&format!("run/out/{compiler}/specs.txt"), format!("Build:\n    cc: {compiler} 1\n"));
    }
    let report = scratch.report(&["run", "--compare", "compiler"]);
    assert_eq!(column(&report["comparisons"][0]["cases"], "group"), ["fft"]);
    assert_eq!(report["runs"][1]["specs"], json!({"Build": {"cc": "gcc 1"}}));
    assert_eq!(report["gate"]["decision"], "fail");
    assert!(!warning_codes(&report).contains(&"lookalikes"));
}

#[test]
fn a_version_that_follows_the_dimension_only_describes_it() {
    let scratch = Scratch::new();
    scratch.write("bench.txt", go(&[("Get/db=a/v=1.2/n=8", 100.0), ("Get/db=b/v=3.4/n=8", 200.0)]));
    let report = scratch.report(&["bench.txt", "--compare", "db"]);
    assert_eq!(column(&report["comparisons"][0]["cases"], "verdict"), ["regressed"]);
    assert_eq!(report["runs"][1]["specs"]["Described by"]["v"], "3.4");
}

#[test]
fn with_a_history_the_newest_run_is_compared() {
    let scratch = Scratch::new();
    for night in 1..=8 {
        let (old, new) = (100.0 + f64::from(night % 3) * 0.2, if night == 8 { 140.0 } else { 100.0 });
        scratch.write(&format!("h/n{night}.txt"), go(&[("Get/store=old", old), ("Get/store=new", new)]));
    }
    let report = scratch.report(&["--history", "h", "--compare", "store"]);
    assert_eq!(column(&report["comparisons"][0]["cases"], "verdict"), ["regressed"]);
    assert_close(&report["comparisons"][0]["cases"][0]["candidate"], 140e-9, 0.01);
}
