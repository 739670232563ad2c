//! Records that are no CSV: JSON, workbooks, Markdown and a program's own print.

use serde_json::json;

use super::*;
use crate::support::{assert_close, warning_codes};

/// Each case of a file that has this metric, with its centre.
fn centers(report: &Value, metric: &str) -> Vec<(String, f64)> {
    let of_metric = cases(report).as_array().unwrap().iter().filter(|case| case["metric"] == metric);
    let center = |case: &Value| Some((case["name"].as_str()?.into(), case["center"].as_f64()?));
    of_metric.filter_map(center).collect()
}

#[track_caller]
fn assert_centers(report: &Value, metric: &str, expected: &[(&str, f64)]) {
    let found = centers(report, metric);
    assert_eq!(found.len(), expected.len(), "{metric} in {}", cases(report));
    for ((name, center), (expected_name, expected)) in found.iter().zip(expected) {
        assert_eq!(name, expected_name);
        assert_close(&json!(center), *expected, 1e-11);
    }
}

#[test]
fn nested_keys_name_the_cases_and_statistics_make_a_summary() {
    let report = Scratch::new().report(&[&fixture("nested.json")]);
    let times = [("parse/small", 1.25e-3), ("parse/large", 12.5e-3), ("write", 2.75e-3)];
    assert_centers(&report, "time", &times);
    assert_eq!(measured(&report, "write", "time")["n"], 20);
    assert_eq!(measured(&report, "write", "throughput")["better"], "higher");
}

#[test]
fn json_lines_hold_samples_parameters_and_failures() {
    let report = Scratch::new().report(&[&fixture("records.jsonl")]);
    assert_centers(&report, "time", &[("get/size=64", 1.5e-6), ("get/size=4096", 10.5e-6)]);
    assert_eq!(measured(&report, "get/size=64", "time")["n"], 3);
    assert!(measured(&report, "put", "time")["center"].is_null());
}

#[test]
fn the_same_records_read_alike_in_every_layout() {
    for (name, text) in [
        ("a.csv", "name,time_ms\nread,1.25\nwrite,2.75\n"),
        ("a.json", r#"[{"name": "read", "time_ms": 1.25}, {"name": "write", "time_ms": 2.75}]"#),
        ("a.json", r#"{"read": {"time_ms": 1.25}, "write": {"time_ms": 2.75}}"#),
        ("a.json", r#"{"time_ms": {"read": 1.25, "write": 2.75}}"#),
        ("a.json", r#"{"name": ["read", "write"], "time_ms": [1.25, 2.75]}"#),
        ("a.json", r#"{"results": [{"op": "read", "time": "1.25 ms"}, {"op": "write", "time": "2.75 ms"}]}"#),
        ("a.jsonl", "{\"name\": \"read\", \"ms\": 1.25}\n{\"name\": \"write\", \"ms\": 2.75}\n"),
        ("a.md", "Name | Time\n--- | ---\nread | 1.25 ms\nwrite | 2750 µs\n"),
        (
            "a.txt",
            "┌───┬───┐\n│ Name │ Time (ms) │\n├───┼───┤\n│ read │ 1.25 │\n│ write │ 2.75 │\n└───┴───┘\n",
        ),
        ("a.txt", "Name    Time (ms)\nread    1.25\nwrite   2.75\n"),
        ("results.txt", "read: 1.25 ms\nwrite took 2.75 ms\n"),
    ] {
        println!("{text}");
        assert_centers(&report_on(name, text, &[]), "time", &[("read", 1.25e-3), ("write", 2.75e-3)]);
    }
}

#[test]
fn each_sheet_of_a_workbook_is_a_group() {
    let report = Scratch::new().report(&[&fixture("workbook.xlsx")]);
    let times =
        [("scan/threads=1", 12.5e-3), ("scan/threads=2", 6.75e-3), ("seek", 0.375e-3), ("flush", 62.5)];
    assert_centers(&report, "time", &times);
    assert_eq!(measured(&report, "flush", "time")["group"], "write");
    assert_eq!(faults(&report), [("damaged-row", Some(6))]);
}

#[test]
fn markdown_cells_lose_their_marks_and_keep_their_units() {
    let report = Scratch::new().report(&[&fixture("results.md")]);
    let times = [("quick/size=1000", 812.5e-6), ("quick/size=100000", 1.2005), ("merge", 1.5e-3)];
    assert_centers(&report, "time", &times);
}

#[test]
fn markdown_in_a_folder_is_read_only_by_its_name_and_for_want_of_better() {
    let (scratch, table) = (Scratch::new(), std::fs::read(fixture("results.md")).unwrap());
    scratch.write("run/NOTES.md", &table);
    assert!(refusal(&scratch, &["run"]).contains("NOTES.md"));
    scratch.write("run/RESULTS.md", &table);
    assert_eq!(centers(&scratch.report(&["run"]), "time").len(), 3);
    scratch.write("run/times.csv", "name,time_s\na,1\n");
    let report = scratch.report(&["run"]);
    assert_centers(&report, "time", &[("a", 1.0)]);
    assert_eq!(faults(&report), []);
}

#[test]
fn printed_lines_are_grouped_by_their_titles() {
    let report = Scratch::new().report(&[&fixture("printed.txt")]);
    assert_centers(
        &report,
        "time",
        &[("sequential", 12.5e-3), ("random", 125.25e-3), ("sequential", 25.75e-3)],
    );
    assert_eq!(measured(&report, "random", "bandwidth")["group"], "Reading");
}

#[test]
fn settings_beside_the_results_are_no_results() {
    let scratch = Scratch::new();
    scratch.write("run/times.csv", "name,time_s\na,1\n");
    scratch.write("run/package.json", r#"{"name": "a", "version": "1.2.3", "jest": {"timeout": 5000}}"#);
    scratch.write("run/bench.json", r#"{"warmup_ms": 500, "duration_s": 30, "threads": 8}"#);
    scratch.write("run/cities.csv", "city,population\nOslo,709037\nBergen,291940\n");
    let report = scratch.report(&["run"]);
    assert_eq!(texts(cases(&report), "name"), ["a"]);
    assert!(!warning_codes(&report).contains(&"unrecognised"));
}

#[test]
fn a_documents_own_measurements_are_read_but_not_its_total() {
    let text = r#"{"total_time_s": 61.25, "recovery_ms": 18.25, "reads": {"mean_ms": 1.25}}"#;
    let report = report_on("a.json", text, &[]);
    let centers = cases(&report).as_array().unwrap().iter().map(|case| case["center"].as_f64());
    assert_eq!(Vec::from_iter(centers), [Some(0.00125), Some(0.01825)]);
}

#[test]
fn a_printed_line_that_is_half_understood_is_a_caution() {
    for line in ["plain   144.760k (± 5.4%) i/s - 729.757k in 5.057883s\n", "scan  2.70 ms → 1.82 ms\n"] {
        assert_eq!(faults(&report_on("a.txt", line, &[])), [("unclear-table", Some(1))], "{line}");
    }
}

#[test]
fn boxes_that_follow_each_other_are_not_pooled() {
    let rule = "+------+-------+\n";
    let drawn =
        |banner| format!("{rule}| {banner} | bits |\n{rule}| Name | ops/s |\n{rule}| get | 1.25 |\n{rule}");
    let report = report_on("a.txt", drawn("few") + &drawn("many"), &[]);
    assert_eq!(centers(&report, "throughput").len(), 2);
    assert_eq!(faults(&report), []);
}

#[test]
fn a_unit_that_powershell_garbled_is_restored() {
    assert_centers(&report_on("a.txt", "read: 1.25 ┬╡s\n", &[]), "time", &[("read", 1.25e-6)]);
}
