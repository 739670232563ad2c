//! Several executions of a harness in one file, under headings that their author wrote.

use super::*;
use crate::support::warning_codes;

/// One execution of `go test` for each heading and time.
fn pasted(executions: &[(&str, u32)]) -> String {
    let execution = |(heading, time): &(&str, u32)| {
        format!(
            "{heading}\ngoos: linux\npkg: app\nBenchmarkParse-8 1000 {time} ns/op\nBenchmarkWrite-8 1000 70 ns/op\nPASS\n"
        )
    };
    executions.iter().map(execution).collect()
}

#[test]
fn different_headings_make_different_groups() {
    for [before, after] in
        [["## Plain", "## SIMD"], ["--- Plain", "--- SIMD"], ["=====\nPlain\n=====", "=====\nSIMD\n====="]]
    {
        let text = pasted(&[(before, 800), (after, 400), (before, 810), (after, 410)]);
        let report = report_on("a.txt", &text, &[]);
        let groups = texts(cases(&report), "group");
        assert!(groups[0].starts_with("Plain") && groups[2].starts_with("SIMD"), "{groups:?}");
        let found = centers(&report, "time");
        assert_eq!(found.len(), 4, "{text}");
        assert_close(&json!(found[0].1), 805e-9, 1e-4);
        assert_close(&json!(found[2].1), 405e-9, 1e-4);
        assert_eq!(report["runs"][0]["replicates"], 2);
    }
}

#[test]
fn headings_that_count_or_date_the_executions_make_none() {
    for [first, second] in [
        ["=== Run 1 ===", "=== Run 2 ==="],
        ["=== Attempt 1/2 ===", "=== Attempt 2/2 ==="],
        ["## Wed 23:59:10", "## Thu 00:01:20"],
        ["## at 1a2b3c4", "## at 5d6e7f8"],
        ["## seed 42", "## seed 7"],
        ["=== r1 ===", "=== r3 ==="],
        ["=== Pass A ===", "=== Pass B ==="],
        ["# Mon Mar 3", "# Tue Mar 4"],
        ["## first pass", "## second pass"],
    ] {
        let report = report_on("a.txt", pasted(&[(first, 800), (second, 810)]), &[]);
        assert_eq!(texts(cases(&report), "name"), ["BenchmarkParse-8", "BenchmarkWrite-8"], "{first}");
        assert!(!warning_codes(&report).contains(&"rows-pooled"));
    }
}

#[test]
fn a_failure_under_one_heading_keeps_the_groups() {
    let old = pasted(&[("## Plain", 800), ("## SIMD", 400)]);
    let new = old.replacen(
        "BenchmarkWrite-8 1000 70 ns/op",
        "--- FAIL: BenchmarkWrite-8\n{\"level\": \"error\"}",
        1,
    );
    assert_eq!(alarms(&report_on_pair("a.txt", &old, &new)), [("BenchmarkWrite-8", "failed")]);
}

#[test]
fn headings_that_the_runs_do_not_share_make_no_groups() {
    let old = pasted(&[("## worker oak", 800), ("## worker elm", 810)]);
    for new in
        [pasted(&[("## worker fir", 2400), ("## worker ash", 2430)]), pasted(&[("## worker oak", 2400)])]
    {
        let report = report_on_pair("a.txt", &old, &new);
        assert_eq!(texts(cases(&report), "group"), ["app", "app"]);
        assert_eq!(Vec::from_iter(alarms(&report).iter().map(|it| it.0)), ["BenchmarkParse-8"]);
    }
}

#[test]
fn packages_keep_their_groups_under_headings() {
    let text =
        pasted(&[("=== json ===", 800), ("=== xml ===", 400)]).replacen("pkg: app", "pkg: app/json", 1);
    assert_eq!(texts(cases(&report_on("a.txt", text, &[])), "group"), ["app/json", "app/json", "app", "app"]);
}

#[test]
fn a_heading_that_a_benchmark_prints_makes_no_group() {
    let text = pasted(&[("", 800), ("", 810)]).replace("BenchmarkWrite", "=== writing ===\nBenchmarkWrite");
    let report = report_on("a.txt", format!("## Results\n{text}"), &[]);
    assert_eq!(texts(cases(&report), "name"), ["BenchmarkParse-8", "BenchmarkWrite-8"]);
}

#[test]
fn executions_that_are_pooled_though_far_apart_get_a_note() {
    let report =
        report_on("a.txt", pasted(&[("$ STORE=disk go test", 800), ("$ STORE=memory go test", 100)]), &[]);
    assert!(warning_codes(&report).contains(&"rows-pooled"));
}

#[test]
fn the_authors_own_results_beside_go_get_a_note() {
    for own in ["cold start: 120.5 ms\n", "Case    Time (ms)\n-----------------\ncold    120.5\n"] {
        let report = report_on("a.txt", pasted(&[("", 800)]) + own, &[]);
        assert_eq!(faults(&report), [("lines-left-out", Some(7))], "{own}");
    }
}
