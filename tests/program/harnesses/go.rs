//! Go's benchmark text and events.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named, warning_codes};

#[test]
fn failures_pair_with_their_results_and_printing_loses_none() {
    for extension in ["txt", "jsonl"] {
        let report = report(&[&format!("real/go/old.{extension}"), &format!("real/go/new.{extension}")]);
        for name in ["BenchmarkBreaks/early-2", "BenchmarkBreaks/late-2"] {
            assert_eq!(named(compared(&report), name)["verdict"], "failed");
        }
        assert_eq!(report["comparisons"][0]["counts"]["failed"], 2);
        assert_eq!(
            named(cases(&report), "BenchmarkChatty-2")["n"],
            named(cases(&report), "BenchmarkSteady-2")["n"]
        );
        assert_eq!(measured(compared(&report), "BenchmarkSteady-2", "hits/op")["verdict"], "unjudged");
        assert_eq!(report["runs"][1]["specs"]["Host"]["cpu"], "AMD EPYC");
    }
}

#[test]
fn events_keep_their_packages_and_show_skips() {
    let report = report(&["real/go/old.jsonl", "real/go/new.jsonl"]);
    assert_eq!(named(compared(&report), "BenchmarkSkips-2")["verdict"], "skipped");
    assert_eq!(named(cases(&report), "BenchmarkCRC-2")["group"], "example.com/text/sums");
}

#[test]
fn several_suffixes_are_a_sweep_but_a_number_in_a_name_is_not_one() {
    let swept = report(&["real/go/cpu.txt"]);
    assert_eq!(column(cases(&swept), "params")[..3], [r#"{"procs":1}"#, r#"{"procs":2}"#, r#"{"procs":4}"#]);
    let sized = report_on("BenchmarkA/size-10 5 1 ns/op\nBenchmarkA/size-100 5 9 ns/op\n");
    assert_eq!(cases(&sized)[1]["params"], json!({"size": 100}));
}

#[test]
fn each_execution_is_a_replicate_and_packages_may_share_a_name() {
    let run = |package: &str| {
        format!("goos: linux\npkg: {package}\nBenchmark_x 5 2 ns/op\nlog: x\nBenchmark_x 5 2 ns/op\nPASS\n")
    };
    let report = report_on(&["a", "b", "a"].map(run).concat());
    assert_eq!(column(cases(&report), "group"), ["a", "b"]);
    assert_eq!(column(cases(&report), "replicates"), ["2", "1"]);
    assert_eq!(column(cases(&report), "n"), ["4", "2"]);
}

#[test]
fn units_are_metrics_but_for_the_rate_that_restates_the_time() {
    let scratch = Scratch::new();
    for (file, hits) in [("old.txt", 100), ("new.txt", 50)] {
        let line = format!("BenchmarkA-4 10 2000 ns/op 512 MB/s 16 B/op 1 allocs/op {hits} hits");
        scratch.write(file, format!("Unit hits better=higher assume=exact\n{line}\n"));
    }
    let report = scratch.report(&["old.txt", "new.txt"]);
    assert_eq!(column(cases(&report), "metric"), ["time", "memory", "allocations", "hits"]);
    assert_close(&cases(&report)[0]["center"], 2e-6, 1e-11);
    let hits = measured(compared(&report), "BenchmarkA-4", "hits");
    assert_eq!((&hits["evidence"], &hits["verdict"]), (&json!("exact"), &json!("regressed")));
}

#[test]
fn a_panic_fails_its_benchmark_and_the_check() {
    let scratch = Scratch::new();
    scratch.write("old.txt", "BenchmarkA-4 5 1 ns/op\nBenchmarkB-4 5 1 ns/op\nPASS\n");
    scratch.write(
        "new.txt",
        "BenchmarkA-4 5 1 ns/op\nBenchmarkB-4 \tpanic: oops\nexit status 2\nFAIL\tpkg\t1s\n",
    );
    let report = scratch.report(&["old.txt", "new.txt"]);
    assert_eq!(named(compared(&report), "BenchmarkB-4")["verdict"], "failed");
    assert!(warning_codes(&report).contains(&"harness-failed"));
    assert_eq!(report["gate"]["passed"], false);
}
