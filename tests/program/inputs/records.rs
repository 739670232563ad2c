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
        (
            "a.txt",
            "│ (index) │ Name │ Time │\n├──┼──┼──┤\n│ 0 │ 'read' │ '1.25ms' │\n│ 1 │ 'write' │ '2.75ms' │\n",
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

#[test]
fn a_records_inner_numbers_are_its_metrics_and_its_outcomes_are_not_passed_on() {
    let text = r#"[{"name": "a", "time_ms": 1.25, "metrics": {"gaps": 3.25, "moves": 7.75}}]"#;
    let report = report_on("a.json", text, &[]);
    assert_eq!(texts(cases(&report), "name"), ["a", "a", "a"]);
    assert_centers(&report, "moves", &[("a", 7.75)]);

    let text = r#"[{"model": "m", "fill": 0.8125, "runs": [{"n": 1, "ms": 1.25}, {"n": 2, "ms": 2.75}]}]"#;
    assert_centers(&report_on("a.json", text, &[]), "fill", &[("m", 0.8125)]);
}

#[test]
fn a_key_with_a_remark_names_a_case_and_the_first_key_no_group() {
    let text =
        r#"{"get": {"small": {"ms": 1.25}}, "scan (cold)": {"small": {"ms": 2.75}}, "all": {"ms": 4.25}}"#;
    let report = report_on("a.json", text, &[]);
    assert_centers(&report, "time", &[("get", 1.25e-3), ("scan (cold)", 2.75e-3), ("all", 4.25e-3)]);
    assert_eq!(measured(&report, "scan (cold)", "time")["group"], "Benchmarks");
}

#[test]
fn a_documents_own_result_is_read_even_when_it_is_round() {
    let text = r#"{"accuracy": 1.0, "ram_gb": 16, "reads": {"mean_ms": 1.25}}"#;
    let report = report_on("a.json", text, &[]);
    assert_eq!(texts(cases(&report), "metric"), ["time", "accuracy"]);
}

#[test]
fn a_plain_name_gives_a_direction_and_any_other_is_asked_about() {
    let report = report_on("a.csv", "name,ttfb,f1_score,time_p,read_p95\na,1.25,0.875,0.0125,2.75\n", &[]);
    assert_eq!(measured(&report, "a", "ttfb")["better"], "lower");
    assert_eq!(measured(&report, "a", "f1_score")["better"], "higher");
    assert!(measured(&report, "a", "time_p")["better"].is_null());
    assert_eq!(faults(&report), [("no-direction", None)]);
    assert!(report["warnings"].to_string().contains("read_p95"));
}

#[test]
fn a_table_with_a_row_for_each_metric_is_turned_round() {
    let text = "metric | fast | slow\n---+---+---\nmodel | a | a\ntime (ms) | 1.25 | 2.75\nops/s | 800.5 | n/a (slow)\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("fast", 1.25e-3), ("slow", 2.75e-3)]);
    assert_centers(&report, "throughput", &[("fast", 800.5)]);
    assert_eq!(faults(&report), []);
}

#[test]
fn printed_lines_keep_their_thousands_their_memory_and_their_labels() {
    let text = "scan   147.5 µs/op  1,472 B/op\nseek   1,500 ns/op   242 B/op\npoll (50 ms): 1.25 ms\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("scan", 147.5e-6), ("seek", 1.5e-6), ("poll (50 ms)", 1.25e-3)]);
    assert_centers(&report, "memory", &[("scan", 1472.0), ("seek", 242.0)]);
}

#[test]
fn counted_repetitions_are_samples() {
    for text in [
        "sort:\nRun 1: 1.25 ms\nRun 2: 1.75 ms\nRun 3: 1.5 ms\n",
        "sort\n\nRun 1\n1.25 ms\nRun 2\n1.75 ms\nRun 3\n1.5 ms\n",
        "--- Trial 1/3 ---\nsort: 1.25 ms\n--- Trial 2/3 ---\nsort: 1.75 ms\n--- Trial 3/3 ---\nsort: 1.5 ms\n",
    ] {
        let report = report_on("a.txt", text, &[]);
        assert_centers(&report, "time", &[("sort", 1.5e-3)]);
        assert_eq!(measured(&report, "sort", "time")["n"], 3);
    }
    let again = "Run 1\nsort: 1.25 ms\n\nRun 1\nsort: 2.75 ms\n";
    assert_centers(&report_on("a.txt", again, &[]), "time", &[("sort", 1.25e-3), ("sort #2", 2.75e-3)]);
}

#[test]
fn lines_that_were_not_read_are_named() {
    let table = "Name    Time (ms)\nread    1.25\n\n";
    for (text, expected) in [
        ("read: 1.25 ms\nwrite: 2.75 ms\n3.125\n".into(), ("lines-left-out", Some(3))),
        (format!("{table}write: 2.75 ms\n"), ("lines-left-out", Some(4))),
        (format!("{table}a: 2.75 ms\nb: 3.25 ms\nc: 4.25 ms\n"), ("unclear-table", Some(4))),
    ] {
        assert_eq!(faults(&report_on("a.txt", &text, &[])), [expected], "{text}");
    }
}

#[test]
fn a_time_in_brackets_is_the_result_unless_another_follows() {
    let report = report_on("a.txt", "Search (913 ms): 70 games\nInput tokens: 2036453\nTime: 1.25 ms\n", &[]);
    assert_centers(&report, "time", &[("Search", 0.913), ("benchmark", 1.25e-3)]);
}

#[test]
fn a_benchmark_of_compiling_is_no_line_of_the_build() {
    let report = report_on("a.txt", "Compiling a in 2.25 s\ncompile regex: 1.25 ms\n", &[]);
    assert_centers(&report, "time", &[("compile regex", 1.25e-3)]);
}

#[test]
fn lined_up_pairs_are_no_table() {
    let text = "start  rss= 6356 KB  heap=   73384 B\nbusy   rss= 7296 KB  heap=  144864 B\n";
    assert_centers(&report_on("a.txt", text, &[]), "rss", &[("start", 6356e3), ("busy", 7296e3)]);
}

#[test]
fn a_cell_in_an_unknown_unit_is_a_measurement() {
    let report = report_on("a.csv", "name,time_ms,drift\na,1.25,1.95 px\nb,2.75,2 px\n", &[]);
    assert_centers(&report, "drift", &[("a", 1.95), ("b", 2.0)]);

    let scratch = Scratch::new();
    scratch.write("old.csv", "name,time_ms,area\na,1.25,1.95 acres\nb,2.75,2.15 acres\n");
    scratch.write("new.csv", "name,time_ms,area\na,1.26,3.95 acres\nb,2.76,4.15 acres\n");
    assert!(warning_codes(&scratch.report(&["old.csv", "new.csv"])).contains(&"column-left-out"));
}

#[test]
fn an_answer_names_no_case() {
    let report = report_on("a.csv", "size,best_solver,time_ms\n10,greedy,1.25\n20,exact,2.75\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["benchmark/size=10", "benchmark/size=20"]);
}

#[test]
fn the_total_time_of_a_single_load_test_is_a_result() {
    let text = r#"{"total_time_s": 61.25, "throughput": 81.63, "cache": {"misses": 3}}"#;
    assert_centers(&report_on("a.json", text, &[]), "time", &[("benchmark", 61.25)]);
}

#[test]
fn a_spreadsheets_error_in_the_first_column_is_no_comment() {
    for cell in ["\"#DIV/0!\"", "#DIV/0!"] {
        let report = report_on("a.csv", format!("time_ms,name\n1.25,a\n{cell},a\n# 2.75,a\n"), &[]);
        assert_eq!(faults(&report), [("damaged-row", Some(3))]);
    }
}

#[test]
fn a_text_that_only_some_rows_have_stays_out_of_names() {
    let text = "scene,solver,time_ms,checked\nmaze,a,1.25,True\nmaze,b,2.75,\nroom,a,3.25,True\n";
    let report = report_on("a.csv", text, &[]);
    assert_eq!(texts(cases(&report), "name"), ["maze/solver=a", "maze/solver=b", "room"]);
}

#[test]
fn remarks_and_places_in_a_print_are_no_units_labels_or_values() {
    let report = report_on("a.txt", "Run time (harmonic): 6173.25 cycles\nerror at main.c:41\n", &[]);
    assert_eq!(texts(cases(&report), "unit"), ["cycles"]);
    assert_eq!(faults(&report), [("names-guessed", None)]);

    let report = report_on("a.txt", "sort: 1.25 ms total, 0.25 µs/op\n", &[]);
    assert_centers(&report, "total", &[("sort", 1.25e-3)]);
    assert_centers(&report, "time", &[("sort", 0.25e-6)]);
}

#[test]
fn a_reading_that_no_header_vouches_for_is_told() {
    for (name, text, is_told) in [
        ("a.txt", "read: 1.25 ms\nwrite: 2.75 ms (800.5 ops/s)\n", false),
        ("a.txt", "Cold start\nTime: 1.25 ms\n", true),
        ("a.txt", "read: 1.25 ms\n\nread: 2.75 ms\n", true),
        ("a.json", r#"{"get": {"small": {"ms": 1.25}}, "all": {"ms": 4.25}}"#, false),
        ("a.json", r#"{"runs": [{"op": "get", "ms": 1.25}], "cache": {"misses": 3}}"#, true),
    ] {
        assert_eq!(warning_codes(&report_on(name, text, &[])).contains(&"names-guessed"), is_told, "{text}");
    }
}

#[test]
fn namesakes_are_told_apart_by_what_stands_above_them() {
    for body in ["== Results ==\nread: 1.25 ms\n", "Name    Time (ms)\nread    1.25\n"] {
        let report = report_on("a.txt", format!("No cache\n{body}\nWarm cache\n{body}"), &[]);
        assert_eq!(texts(cases(&report), "name"), ["read", "read"]);
        let groups = texts(cases(&report), "group");
        assert!(groups[0].starts_with("No cache") && groups[1].starts_with("Warm cache"), "{groups:?}");
    }
}

#[test]
fn only_lines_with_the_same_words_are_samples() {
    let report = report_on("a.txt", "find: 1.25 ms for apples\nfind: 2.75 ms for pears\n", &[]);
    assert_centers(&report, "time", &[("find", 1.25e-3), ("find #2", 2.75e-3)]);
}

#[test]
fn a_failure_in_place_of_a_printed_value_fails_the_check() {
    let scratch = Scratch::new();
    scratch.write("old.txt", "read: 1.25 ms\nwrite: 2.75 ms\n");
    scratch.write("new.txt", "read: 1.26 ms\nwrite: FAILED (disk full)\n");
    assert_eq!(scratch.run(&["check", "old.txt", "new.txt"]).status, 1);
    let report = report_on("a.txt", "read: 1.25 ms\nWarning: failed to pin the thread\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["read"]);
}

#[test]
fn the_first_of_several_pairs_is_a_metric_like_the_others() {
    let report = report_on("a.txt", "small  read=1.25ms write=2.75ms\n", &[]);
    assert_centers(&report, "read", &[("small", 1.25e-3)]);
    assert_centers(&report, "write", &[("small", 2.75e-3)]);
}

#[test]
fn a_key_that_a_field_repeats_is_named_once_and_a_table_is_not_numbered() {
    let text = r#"{"setup": {"s": 1.25}, "results": {"8": {"rows": 8, "ms": 1.25}, "16": {"rows": 16, "ms": 2.75}}}"#;
    assert!(texts(cases(&report_on("a.json", text, &[])), "name").contains(&"benchmark/rows=8"));
    let report = report_on("a.json", r#"{"throughput": 81.63, "cache": {"misses": 3}}"#, &[]);
    assert!(!texts(cases(&report), "group").concat().contains("table"));
}
