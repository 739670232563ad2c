//! JSON documents whose sections differ from each other.

use super::*;
use crate::support::warning_codes;

fn report_on_json(document: Value) -> Value {
    report_on("a.json", document.to_string(), &[])
}

#[test]
fn a_section_that_is_called_like_a_measure_is_a_benchmark_as_the_others_are() {
    let report = report_on_json(json!({
        "startup": {"duration_ms": 1.25},
        "throughput": {"events": 5000, "duration_ms": 2.75, "heap_mb": 30.5},
        "shutdown": {"duration_ms": 4.25, "errors": 0, "signal": "TERM"},
    }));
    assert_centers(&report, "time", &[("startup", 1.25e-3), ("throughput", 2.75e-3), ("shutdown", 4.25e-3)]);
}

#[test]
fn the_numbers_of_a_section_beside_records_are_its_metrics() {
    let report =
        report_on_json(json!({"search": {"time_ms": 1.25}, "index": {"kept": 0.88, "merged": 0.15}}));
    assert_centers(&report, "kept", &[("index", 0.88)]);
    assert!(!faults(&report).iter().any(|(code, _)| *code == "no-unit"));
}

#[test]
fn a_number_in_quotes_is_measured_only_if_it_has_a_unit() {
    let report =
        report_on_json(json!({"cuda_runtime": "12.6", "results": {"a": {"ms": 1.25}, "b": {"ms": 2.75}}}));
    assert_eq!(texts(cases(&report), "metric"), ["time", "time"]);
    let report = report_on_json(json!({"sort": "1.25 ms", "find": "2.75 ms"}));
    assert_centers(&report, "time", &[("sort", 1.25e-3), ("find", 2.75e-3)]);
}

#[test]
fn a_cells_unit_overrules_an_unknown_one_in_its_key() {
    let report = report_on_json(json!([{"name": "a", "nanos_per_scrub": "1250 ns"}]));
    assert_centers(&report, "time", &[("a", 1.25e-6)]);
}

#[test]
fn a_section_with_no_name_is_called_by_its_key() {
    let report = report_on_json(json!({
        "speech": {"model": "small", "time_ms": 1.25},
        "stream": {"packets": 7, "time_ms": 2.75, "lost": 0},
    }));
    assert_centers(&report, "time", &[("speech", 1.25e-3), ("stream", 2.75e-3)]);
}

#[test]
fn a_documents_own_time_is_a_result_where_nothing_else_is_timed() {
    let report = report_on_json(json!({"elapsed_s": 57.91, "resources": {"peak_memory_mb": 4011}}));
    assert_centers(&report, "time", &[("benchmark", 57.91)]);
}

#[test]
fn values_with_their_units_are_not_taken_for_benchers_format() {
    let report = report_on_json(json!({"metrics": {"latency": {"value": 201.5, "unit": "ms"}}}));
    assert_centers(&report, "time", &[("benchmark", 0.2015)]);
}

#[test]
fn lists_of_samples_are_numbered_cases() {
    let report =
        report_on_json(json!({"load_time": 120.25, "times_s": [[0.25, 0.75, 0.5], [1.25, null, 1.75]]}));
    let timed = cases(&report).as_array().unwrap().iter().filter(|case| case["unit"] == "s");
    assert_eq!(Vec::from_iter(timed.map(|case| case["center"].as_f64())), [Some(0.5), Some(1.5)]);
}

#[test]
fn the_unit_in_a_key_is_that_of_all_inside_it() {
    let report = report_on_json(json!({
        "start_ms": 0.75,
        "query_ms": {"median": 119.5, "p95": 337.5},
        "cache": {"hit_rate": 0.43, "misses": 17},
        "batching": {"mean_ms": 4.75},
    }));
    assert_centers(&report, "start", &[("benchmark", 0.75e-3)]);
    assert_centers(&report, "query_p95", &[("benchmark", 337.5e-3)]);
    let report = report_on_json(json!([{"name": "a", "memory_mb": {"load": 38.25}}]));
    assert_centers(&report, "memory_load", &[("a", 38.25e6)]);
}

#[test]
fn an_empty_list_of_skips_skips_nothing() {
    let report = report_on_json(json!({"skipped": [], "results": [{"name": "a", "time_ms": 1.25}]}));
    assert_centers(&report, "time", &[("a", 1.25e-3)]);
}

#[test]
fn a_histogram_is_no_part_of_a_name() {
    let record = |threads, time, bins: Value| json!({"model": "a", "threads": threads, "time_s": time, "size_distribution": bins});
    let report =
        report_on_json(json!([record(1, 1.25, json!({"4": 64})), record(2, 2.75, json!({"4": 32}))]));
    assert_centers(&report, "time", &[("a/threads=1", 1.25), ("a/threads=2", 2.75)]);
}

#[test]
fn a_fraction_of_many_digits_is_no_setting() {
    let record = |it: f64| json!({"level_drift": it, "mAP50-95": it, "time_ms": 1.25});
    let report = report_on_json(json!({"full": record(0.335347), "small": record(0.312219)}));
    assert_eq!(measured(&report, "full", "map50_95")["better"], "higher");
    assert_centers(&report, "level_drift", &[("full", 0.335347), ("small", 0.312219)]);
}

#[test]
fn a_remark_in_a_key_is_no_unit() {
    let report = report_on_json(json!({"query_ms": {"Files (JSON RAM)": 329.25, "SQLite (B-tree)": 2.25}}));
    assert_centers(&report, "time", &[("Files (JSON RAM)", 0.32925), ("SQLite (B-tree)", 2.25e-3)]);
}

#[test]
fn a_name_with_the_letters_of_a_metric_inside_is_a_name() {
    let report = report_on_json(json!({"unit": "ms", "results": {"streamAPI": 1.25, "forLoop": 0.25}}));
    assert_centers(&report, "time", &[("streamAPI", 1.25e-3), ("forLoop", 0.25e-3)]);
}

#[test]
fn an_inner_field_does_not_overwrite_its_namesake() {
    let report = report_on_json(json!([{"name": "a", "time_ms": 1.25, "metrics": {"time_ms": 0.75}}]));
    assert_centers(&report, "time", &[("a", 1.25e-3)]);
    assert_centers(&report, "metrics_time", &[("a", 0.75e-3)]);
}

#[test]
fn a_section_of_statistics_is_of_the_measure_that_its_key_names() {
    let report =
        report_on_json(json!({"summary": {"rps": 1200.4}, "latency": {"mean": 41.25, "p99": 120.5}}));
    assert_eq!(measured(&report, "benchmark", "latency_p99")["better"], "lower");
}

#[test]
fn a_count_of_what_was_done_stays_out_of_names() {
    let run = |rows: u32| json!({"ms": 32.5, "rows_scanned": rows});
    let report = report_on_json(
        json!({"ours": {"sum": run(30000), "top": run(5000)}, "theirs": {"sum": run(800), "top": run(400)}}),
    );
    assert_eq!(
        Vec::from_iter(centers(&report, "time").into_iter().map(|it| it.0)),
        ["ours/sum", "ours/top", "theirs/sum", "theirs/top"]
    );
}

#[test]
fn a_list_of_errors_fails_its_record_unless_that_has_a_status() {
    let failed = json!({"name": "b", "time_s": 999, "errors": ["HTTP 400"]});
    let report = report_on_json(json!([{"name": "a", "time_s": 1.25, "errors": []}, failed]));
    assert_centers(&report, "time", &[("a", 1.25)]);
    let report = report_on("a.csv", "name,time_s,status,errors\na,1.25,PASS,one retry\n", &[]);
    assert_centers(&report, "time", &[("a", 1.25)]);
    let report = report_on("a.csv", "name,time_s,errors\na,1.25,0\nb,2.75,1\n", &[]);
    assert_centers(&report, "errors", &[("a", 0.0), ("b", 1.0)]);
}

#[test]
fn lists_of_values_may_run_along_the_documents_list_of_sizes() {
    let report = report_on_json(
        json!({"sizes": [128, 256], "results": {"a": {"time_ms": [1.25, 4.75]}, "b": {"time_ms": [0.75, 2.25]}}}),
    );
    let expected = [
        ("a/sizes=128", 1.25e-3),
        ("a/sizes=256", 4.75e-3),
        ("b/sizes=128", 0.75e-3),
        ("b/sizes=256", 2.25e-3),
    ];
    assert_centers(&report, "time", &expected);
    let report = report_on_json(
        json!({"sizes": [128, 256], "results": {"n=128": {"time_ms": [1.25, 1.25]}, "n=256": {"time_ms": [2.25, 2.25]}}}),
    );
    assert_centers(&report, "time", &[("n=128", 1.25e-3), ("n=256", 2.25e-3)]);
}

#[test]
fn a_least_value_that_stands_alone_is_a_result_and_a_margin_of_error_is_none() {
    let report = report_on_json(
        json!([{"name": "sort", "time_ms": 1.25, "marginOfError": 0.8}, {"name": "find", "min_ms": 2.75}]),
    );
    assert_eq!(texts(cases(&report), "metric"), ["time", "min"]);
}

#[test]
fn a_quality_ahead_of_the_times_is_no_setting() {
    let report = report_on_json(
        json!({"old": {"faithfulness": 66.0, "latency_ms": 4.75}, "new": {"faithfulness": 82.0, "latency_ms": 4.25}}),
    );
    assert_eq!(measured(&report, "old", "faithfulness")["better"], "higher");
}

#[test]
fn a_count_of_failures_that_only_some_records_have_is_a_metric() {
    let report = report_on_json(
        json!([{"name": "a", "mode": "one", "time_ms": 1.25}, {"name": "a", "mode": "many", "time_ms": 2.75, "fail_count": 0}]),
    );
    assert_centers(&report, "fail_count", &[("a/mode=many", 0.0)]);
}

#[test]
fn columns_that_are_keyed_by_row_numbers_are_records() {
    let text = r#"{"algorithm": {"1": "merge", "0": "quick"}, "time_ms": {"1": 2.25, "0": 1.25}}"#;
    assert_centers(&report_on("a.json", text, &[]), "time", &[("merge", 2.25e-3), ("quick", 1.25e-3)]);
}

#[test]
fn a_documents_own_number_that_is_not_compared_is_named() {
    let text = r#"{"total_duration_s": 12.25, "seed": 7, "results": [{"name": "a", "time_ms": 1.25}]}"#;
    let report = report_on("a.json", text, &[]);
    let note =
        report["warnings"].as_array().unwrap().iter().find(|it| it["code"] == "column-left-out").unwrap();
    let message = note["message"].as_str().unwrap();
    assert!(message.contains("`total_duration_s`") && !message.contains("seed"), "{message}");
}

#[test]
fn a_records_unit_holds_for_its_percentiles() {
    let text = r#"[{"name": "a", "percentiles": {"50": 1.25, "99": 2.25}, "unit": "ms"}]"#;
    assert_centers(&report_on("a.json", text, &[]), "time p99", &[("a", 2.25e-3)]);
}

#[test]
fn keys_that_end_in_result_name_cases() {
    let text = r#"{"first_result": {"time_ms": 1.25}, "second_result": {"time_ms": 2.75}}"#;
    assert_centers(
        &report_on("a.json", text, &[]),
        "time",
        &[("first_result", 1.25e-3), ("second_result", 2.75e-3)],
    );
    let text = r#"{"latency_result": {"mean": 1.25}, "throughput_result": {"mean": 2.75}}"#;
    assert_eq!(texts(cases(&report_on("a.json", text, &[])), "better"), ["lower", "higher"]);
}

#[test]
fn objects_that_python_or_node_printed_are_json() {
    for (file, print) in [
        (
            "results.txt",
            "{'name': 'parse', 'ok': True, 'time_ms': 12.5}\n{'name': 'zip', 'ok': True, 'time_ms': 48.5}\n",
        ),
        (
            "a.json",
            "{'parse': {'time_ms': np.float64(12.5), 'note': None}, 'zip': {'time_ms': 48.5, 'note': 'a \"b\"'}}",
        ),
        ("results.txt", "{ name: 'parse', timeMs: 12.5 }\n{\n  name: 'zip',\n  timeMs: 48.5\n}\n"),
        (
            "results.txt",
            "{'name': 'parse', 'time_ms': 12.5, 'notes': (3, 4)}\n{'name': 'zip', 'time_ms': 48.5, 'notes': torch.half}\n",
        ),
        ("results.txt", "[\n  { name: 'parse', time_ms: 12.5 },\n  { name: 'zip', time_ms: 48.5 }\n]\n"),
        ("results.txt", "{\n  parse: { timeMs: 12.5 },\n  zip: { timeMs: 48.5 }\n}\n"),
    ] {
        assert_centers(&report_on(file, print, &[]), "time", &[("parse", 12.5e-3), ("zip", 48.5e-3)]);
    }
}

#[test]
fn a_print_below_an_object_is_still_a_print() {
    let report = report_on("results.txt", "{'n': 1000}\nparse took 12.5 ms\nzip took 48.5 ms\n", &[]);
    assert_centers(&report, "time", &[("parse", 12.5e-3), ("zip", 48.5e-3)]);
}

#[test]
fn nodes_big_integers_are_numbers() {
    assert_centers(
        &report_on("results.txt", "{ name: 'zip', ns: 12500n }\n", &[]),
        "time",
        &[("zip", 12.5e-6)],
    );
}

#[test]
fn a_note_says_that_summaries_beside_their_details_were_guessed() {
    let details =
        json!([{"query": "join", "rows": 7, "time_ms": 4.25}, {"query": "scan", "rows": 9, "time_ms": 1.75}]);
    let is_noted = |document: Value| warning_codes(&report_on_json(document)).contains(&"names-guessed");
    assert!(is_noted(json!({"summary": [{"name": "all", "time_ms": 3.01}], "details": details})));
    assert!(!is_noted(json!({"details": details})));
}

#[test]
fn an_improvement_beside_two_entries_is_no_benchmark() {
    let document = |tuned: f64, gain: f64| {
        json!({"plain": {"wait_time": 9.85}, "tuned": {"wait_time": tuned}, "improvement": {"wait_time": gain}}).to_string()
    };
    let report = report_on_pair("results.json", &document(8.07, 18.1), &document(3.05, 69.0));
    assert_eq!(alarms(&report), []);
    assert_eq!(texts(cases(&report), "name"), ["plain", "tuned"]);
    assert!(crate::support::warning_codes(&report).contains(&"column-left-out"));
}
