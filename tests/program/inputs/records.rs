//! Records that are no CSV: JSON, workbooks and drawn tables.

use super::*;
use crate::support::warning_codes;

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
        ("a.txt", "Results (time in ms):\nName    New\nread    1.25\nwrite   2.75\n"),
        ("a.csv", "Metric,read,write\nTime (ms),1.25,2.75\n"),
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
    scratch.write("run/times.csv", "name,time_s\nquick_sort,1\n");
    let report = scratch.report(&["run"]);
    assert_centers(&report, "time", &[("quick_sort", 1.0)]);
    assert_eq!(faults(&report), []);
}

#[test]
fn a_file_that_is_named_as_results_and_is_no_copy_is_not_passed_over_in_silence() {
    for (name, text) in [
        ("results.md", "| name | time (ms) |\n|---|---|\n| lex | 37.59 |\n| emit | 9.51 |\n"),
        ("timings.txt", "lex: 37.59 ms\n"),
        ("timings.txt", "size  gauss t(s)  own t(s)\n10  0.534  2.973\n100  4.743  7.683\n"),
    ] {
        let scratch = Scratch::new();
        scratch.write("run/times.csv", "name,time_s\nsort,1\n");
        scratch.write(&format!("run/{name}"), text);
        assert_eq!(Vec::from_iter(faults(&scratch.report(&["run"])).iter().map(|it| it.0)), ["unrecognised"]);
    }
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
fn boxes_that_follow_each_other_are_not_pooled() {
    let rule = "+------+-------+\n";
    let drawn =
        |banner| format!("{rule}| {banner} | bits |\n{rule}| Name | ops/s |\n{rule}| get | 1.25 |\n{rule}");
    let report = report_on("a.txt", drawn("few") + &drawn("many"), &[]);
    assert_eq!(centers(&report, "throughput").len(), 2);
    assert_eq!(faults(&report), []);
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
    assert_eq!(texts(&report["warnings"], "code"), ["no-direction"]);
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
fn a_key_that_a_field_repeats_is_named_once_and_a_table_is_not_numbered() {
    let text = r#"{"scan": {"8": {"rows": 8, "ms": 1.25}, "16": {"rows": 16, "ms": 2.75}}}"#;
    assert!(texts(cases(&report_on("a.json", text, &[])), "name").contains(&"scan/rows=8"));
    let report = report_on("a.json", r#"{"throughput": 81.63, "cache": {"misses": 3}}"#, &[]);
    assert!(!texts(cases(&report), "group").concat().contains("table"));
}

#[test]
fn objects_that_are_built_alike_are_read_alike_whatever_their_keys() {
    let text = r#"{"L4": {"ms": 1.25}, "A100-40GB": {"ms": 2.75}, "system": {"ms": 4.25}}"#;
    let times = [("L4", 1.25e-3), ("A100-40GB", 2.75e-3), ("system", 4.25e-3)];
    assert_centers(&report_on("a.json", text, &[]), "time", &times);

    let text =
        r#"[{"name": "a", "ttft": {"mean": 1.25}, "latency": {"mean": 2.75}, "queue": {"mean": 4.25}}]"#;
    assert_centers(&report_on("a.json", text, &[]), "queue_mean", &[("a", 4.25)]);
}

#[test]
fn a_rust_duration_is_one_value() {
    let text = r#"[{"name": "a", "elapsed": {"secs": 2, "nanos": 250000000}}]"#;
    assert_centers(&report_on("a.json", text, &[]), "time", &[("a", 2.25)]);
}

#[test]
fn what_a_record_found_makes_no_further_cases() {
    let text = r#"[{"query": "q", "ms": 1.25, "found": ["a", "b"], "distances": [0.125, 0.375]}]"#;
    assert_centers(&report_on("a.json", text, &[]), "time", &[("q", 1.25e-3)]);
}

#[test]
fn a_duration_beside_other_tables_durations_keeps_its_name() {
    let text = r#"[{"model": "m", "load_s": 11.75, "runs": [{"batch": 1, "elapsed_s": 1.25}]}]"#;
    assert_centers(&report_on("a.json", text, &[]), "load", &[("m", 11.75)]);
}

#[test]
fn a_value_that_is_given_in_two_units_is_one_sample() {
    let report = report_on("a.csv", "name,total (ns),total (ms)\na,1250000,1.25\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["a"]);
    assert_eq!(cases(&report)[0]["n"], 1);
}

#[test]
fn a_date_for_each_benchmark_makes_no_runs() {
    let report = report_on("a.csv", "name,date,ms\na,2026-01-15,1.25\nb,2026-02-20,2.75\n", &[]);
    assert_centers(&report, "time", &[("a", 1.25e-3), ("b", 2.75e-3)]);
}

#[test]
fn a_number_with_a_unit_that_is_the_same_in_both_runs_may_be_a_setting() {
    let scratch = Scratch::new();
    let table =
        |[a, b]: [f64; 2]| format!("rate_hz,clip_s,sla_target_ms,ms\n10,56.62,200,{a}\n20,56.62,200,{b}\n");
    scratch.write("old.csv", table([1.25, 2.75]));
    scratch.write("new.csv", table([1.26, 2.76]));
    let report = scratch.report(&["old.csv", "new.csv"]);
    assert_centers(&report, "time", &[("benchmark/rate=10", 1.25e-3), ("benchmark/rate=20", 2.75e-3)]);
    assert_eq!(centers(&report, "sla_target"), []);
    assert!(report["warnings"].to_string().contains("`clip_s` was read as a metric"));
}

#[test]
fn the_reason_of_an_ending_stays_out_of_names() {
    let text = "file,tool,time_s,reason\nx,a,1.25,ok\nx,a,1.75,ok after a retry\n";
    assert_centers(&report_on("a.csv", text, &[]), "time", &[("x", 1.5)]);
}

#[test]
fn a_metric_column_may_be_a_setting_of_what_was_measured() {
    let text = "method,metric,mean_ms,qps\na,cosine,1.25,812.5\nb,euclidean,2.75,361.5\n";
    let report = report_on("a.csv", text, &[]);
    assert_centers(&report, "time", &[("a", 1.25e-3), ("b", 2.75e-3)]);
    assert_centers(&report, "throughput", &[("a", 812.5), ("b", 361.5)]);
}

#[test]
fn neither_a_flag_nor_an_empty_header_gives_a_word_to_names() {
    let report = report_on("a.csv", "size,cached,ms\n8,True,1.25\n16,False,2.75\n", &[]);
    assert!(texts(cases(&report), "name").iter().all(|name| name.starts_with("benchmark/")));
    let report = report_on("a.csv", ",,ms\nroad,A*,1.25\nroad,BFS,2.75\nrail,BFS,4.25\n", &[]);
    assert_centers(&report, "time", &[("road/A*", 1.25e-3), ("road/BFS", 2.75e-3), ("rail", 4.25e-3)]);
}

#[test]
fn a_seed_tells_records_apart_before_an_outcome_does() {
    let text = "policy,left,wait_s,seed\na,9,1.25,42\na,35,2.75,123\n";
    assert_centers(&report_on("a.csv", text, &[]), "time", &[("a/seed=42", 1.25), ("a/seed=123", 2.75)]);
}

#[test]
fn hundreds_of_counted_runs_are_replicates() {
    let scratch = Scratch::new();
    let rows = String::from_iter((1..=300).map(|run| format!("a,{run},2026-01-15T10:00:00,{run}.25\n")));
    for path in ["old.csv", "new.csv"] {
        scratch.write(path, format!("name,run,started_at,seconds\n{rows}"));
    }
    assert_eq!(measured(&scratch.report(&["old.csv", "new.csv"]), "a", "time")["n"], 300);
}

#[test]
fn of_a_value_in_two_units_the_less_rounded_is_read() {
    let report = report_on("a.csv", "name,time_s,time_ms\na,0.01,8.25\nb,1.25,1251.5\n", &[]);
    assert_centers(&report, "time", &[("a", 8.25e-3), ("b", 1.2515)]);
}

#[test]
fn what_follows_a_throughput_does_not_turn_it_round() {
    let report = report_on("a.csv", "name,throughput_e2e\na,901.5\n", &[]);
    assert_eq!(cases(&report)[0]["better"], "higher");
}

#[test]
fn a_metric_with_a_row_for_each_setting_is_not_turned() {
    let report = report_on("a.csv", "metric,threads,observed\nlatency_ms,1,1.25\nlatency_ms,4,2.75\n", &[]);
    let centers = Vec::from_iter(cases(&report).as_array().unwrap().iter().map(|it| it["center"].as_f64()));
    assert_eq!(centers, [Some(1.25e-3), Some(2.75e-3)]);
}

#[test]
fn a_reason_beside_names_is_a_parameter() {
    let report = report_on("a.csv", "name,reason,time_s\ngc,alloc,1.25\ngc,idle,2.75\n", &[]);
    assert_centers(&report, "time", &[("gc/reason=alloc", 1.25), ("gc/reason=idle", 2.75)]);
}

#[test]
fn a_best_or_largest_value_is_a_spread_only_of_its_own_kind() {
    let report =
        report_on("a.csv", "name,time_s,max_value,best_cost,latency_cost\na,1.25,58.5,9.75,3.25\n", &[]);
    assert_eq!(texts(cases(&report), "metric"), ["time", "max_value", "best_cost", "latency_cost"]);
}

#[test]
fn the_deviation_of_a_percentile_is_not_judged() {
    let report =
        report_on("a.csv", "name,ops_per_sec_mean,p99_us_mean,p99_us_stddev\na,901.5,148.5,11.25\n", &[]);
    assert_eq!(texts(cases(&report), "metric"), ["mean", "time p99"]);
}

#[test]
fn plain_names_give_directions_and_a_check_gives_none() {
    for (header, better) in [
        ("test_acc", json!("higher")),
        ("cache_hit_rate", json!("higher")),
        ("edge_precision", json!("higher")),
        ("brier_score", json!("lower")),
        ("false_detection_rate", Value::Null),
        ("loss_of_precision", Value::Null),
        ("time_r2", json!("lower")),
        ("pass_latency", json!("lower")),
    ] {
        let report = report_on("a.csv", format!("name,{header},recall\na,0.875,0.625\n"), &[]);
        assert_eq!(measured(&report, "a", header)["better"], better, "{header}");
    }
    assert_eq!(cases(&report_on("a.csv", "name,pass_memory\na,1\nb,0\n", &[]))[0]["better"], Value::Null);
}

#[test]
fn a_pointer_to_git_lfs_is_called_that() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    assert!(refusal_of("a.csv", pointer).contains("git lfs pull"));
}

#[test]
fn a_row_with_a_time_in_it_is_no_header() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "Timings\nsort,1.25 ms,x\nfind,2.75 ms,y\n");
    assert!(refusal(&scratch, &["a.csv"]).contains("header"));
}

#[test]
fn times_too_short_for_the_clock_are_no_breakdown_beside_another_result() {
    for (other, is_broken) in [("accuracy", false), ("memory_mb", true)] {
        let scratch = Scratch::new();
        scratch.write("old.csv", format!("name,time_ms,{other}\na,0,0.875\nb,0,0.625\n"));
        scratch.write("new.csv", format!("name,time_ms,{other}\na,0,0.876\nb,0,0.625\n"));
        assert_eq!(
            scratch.report(&["old.csv", "new.csv"])["gate"]["decision"] == "broken",
            is_broken,
            "{other}"
        );
    }
}

#[test]
fn a_reports_footer_and_its_date_are_no_damage() {
    let report = report_on(
        "a.csv",
        "Operation,Count,Avg (ms)\ncreate,100,41.25\n\nSummary\nTotal Operations,200\nFailures,0\n",
        &[],
    );
    assert_centers(&report, "time", &[("create", 41.25e-3)]);
    assert_eq!(faults(&report), [("lines-left-out", Some(5))]);
    let report = report_on(
        "a.csv",
        "Metric,Value\nLatency (ms),61.25\nGenerated At,2026-01-15T10:22:31\nHost,alpha\n",
        &[],
    );
    assert_eq!((cases(&report).as_array().unwrap().len(), faults(&report)), (1, vec![]));
}

#[test]
fn a_short_row_after_a_gap_is_still_damage() {
    for rest in ["hash map,FAILED\n", "hash,3.5\n", "hash map,3.5\ntree,2.75,10\n"] {
        let report = report_on("a.csv", format!("name,time_ms,mem_mb\nsort,1.25,10\n\n{rest}"), &[]);
        assert_eq!(faults(&report), [("damaged-row", Some(4))], "{rest}");
    }
    let report = report_on("a.csv", "metric,value,unit\nsort,12.5,ms\nfind,undefined,ms\n", &[]);
    assert_eq!(faults(&report), [("damaged-row", Some(3))]);
}

#[test]
fn a_count_that_falls_with_the_speed_does_not_hinder_pairing() {
    let scratch = Scratch::new();
    let header = "name,clients,count,mean_ms,stddev_ms\n";
    scratch.write("old.csv", format!("{header}db,1,139,12.25,0.25\ndb,10,489,41.25,0.75\n"));
    scratch.write("new.csv", format!("{header}db,1,47,36.75,0.25\ndb,10,163,123.75,0.75\n"));
    let report = scratch.report(&["old.csv", "new.csv"]);
    assert_eq!(texts(&report["comparisons"][0]["cases"], "verdict"), ["regressed"; 2]);
}

#[test]
fn a_verdict_that_changes_renames_no_case() {
    let table = |time, verdict| format!("threads,time_s,goal\n1,2.5,FAIL\n2,{time},{verdict}\n");
    let report = report_on_pair("a.csv", &table(1.25, "PASS"), &table(3.75, "FAIL"));
    assert_eq!(alarms(&report), [("benchmark/threads=2", "suspect")]);
}

#[test]
fn a_time_below_a_bound_counts_as_that_bound() {
    let table = |time| format!("name,time\nsort,20.1 ms\nlookup,{time}\n");
    assert_eq!(alarms(&report_on_pair("a.csv", &table("<2 ms"), &table("<2 ms"))), []);
    assert_eq!(alarms(&report_on_pair("a.csv", &table("<2 ms"), &table("9.5 ms"))), [("lookup", "suspect")]);
}

#[test]
fn a_row_of_deviations_is_not_judged() {
    let table =
        |mean, deviation| format!("benchmark,stat,value_ms\nparse,mean,{mean}\nparse,stddev,{deviation}\n");
    assert_eq!(alarms(&report_on_pair("a.csv", &table(20.07, 0.11), &table(20.08, 0.52))), []);
    assert_eq!(
        alarms(&report_on_pair("a.csv", &table(20.07, 0.11), &table(60.08, 0.12))),
        [("parse", "suspect")]
    );
}

#[test]
fn a_column_flag_that_matches_nothing_is_pointed_out() {
    let is_told = |flags: &[&str]| {
        let report = report_on("a.csv", "name,time_ms\nsort,1.25\n", flags);
        crate::support::warning_codes(&report).contains(&"matches-nothing")
    };
    assert!(is_told(&["--value-column", "tme"]) && is_told(&["--name-column", "nme"]));
    assert!(!is_told(&["--value-column", "time_ms", "--name-column", "Name"]));
}

#[test]
fn the_time_of_a_preparation_does_not_lead() {
    for (header, lead) in [
        ("load_ms,warmup_ms,latency_avg", "latency_avg"),
        ("p99_ms,total_time_ms,mean_duration_ms", "time p99"),
        ("parse_ms,plan_ms,emit_ms", "parse"),
    ] {
        let report = report_on("a.csv", format!("name,{header}\na,1.25,2.25,3.25\nb,1.35,2.35,3.35\n"), &[]);
        assert_eq!(report["metric"], lead);
    }
}

#[test]
fn a_rate_leads_a_size_that_more_rows_have() {
    let table = "name,size_gb,rate (t/s)\na,1.22,363.63\nb,3.36,126.56\nc,3.07,n/a\n";
    assert_eq!(report_on("a.csv", table, &[])["metric"], "rate");
}

#[test]
fn a_text_of_several_lines_is_the_last_choice_for_a_name() {
    let table =
        "database,time_ms,query\nsongs,33.81,\"SELECT *\nFROM a\"\nalbums,91.41,\"SELECT *\nFROM b\"\n";
    assert_eq!(texts(cases(&report_on("a.csv", table, &[])), "name"), ["songs", "albums"]);
}
