//! Tables that are drawn with bars, or lined up with spaces.

use super::*;

#[test]
fn the_first_column_between_bars_is_no_prefix_of_a_log() {
    for rule in ["", "----------------\n"] {
        let text = format!(
            "size | time (ms) | ops/s\n{rule}  10 | 1.25 | 9.5\n 500 | 2.75 | 8.5\n3000 | 4.25 | 7.5\n"
        );
        assert_eq!(centers(&report_on("a.txt", text, &[]), "time").len(), 3, "{rule}");
    }
}

#[test]
fn a_box_that_powershell_garbled_is_still_a_table() {
    let rule = "Γö£ΓöÇΓöÇΓöÇΓöÇΓöÇΓöÇΓöÇΓöÇΓö╝ΓöÇΓöÇΓöÇΓöÇΓöÇΓöÇΓöÇΓöÇΓöñ";
    let text = format!("Γöé Name Γöé Time Γöé\n{rule}\nΓöé read Γöé 1.25s Γöé\n");
    assert_centers(&report_on("a.txt", text, &[]), "time", &[("read", 1.25)]);
}

#[test]
fn a_name_that_overflows_its_column_is_parted_from_the_next() {
    let text = "Name   Kind   Time\n------------------\nlong (a) tree   1.25 s\nb      list   2.75 s\n";
    assert_centers(&report_on("a.txt", text, &[]), "time", &[("long (a)", 1.25), ("b", 2.75)]);
}

#[test]
fn a_lined_up_row_may_have_empty_cells_or_cells_that_touch() {
    let text = "Case      Time  Kind   Memory  Remark\n-------------------------------------\n\
                read     1.25s  tree     3 kB\n\
                seek     2.75s           5 kB  was slow\n\
                write  1130.25s list     7 kB  was slow\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("read", 1.25), ("seek", 2.75), ("write", 1130.25)]);
    assert_centers(&report, "memory", &[("read", 3e3), ("seek", 5e3), ("write", 7e3)]);
}

#[test]
fn a_row_that_overflows_and_lacks_a_cell_is_not_guessed_at() {
    let text = "Name   Size  Time (ms)  Mem (MB)\n--------------------------------\n\
                a         8       1.25      2.75\na_very_long_name  1024  99.50\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("a", 1.25e-3)]);
    assert!(faults(&report).contains(&("damaged-row", Some(4))));
}

#[test]
fn a_captions_unit_holds_where_the_first_value_is_whole() {
    let text =
        "Results (ms)\n\n| size | tree | list |\n|---|---|---|\n| 8 | 6 | 1.25 |\n| 16 | 7.5 | 2.75 |\n";
    assert_eq!(texts(cases(&report_on("a.md", text, &[])), "unit"), ["s"; 4]);
}

#[test]
fn a_unit_that_is_given_for_all_tables_is_that_of_their_statistics() {
    let text =
        "All values in nanoseconds (ns)\n\n== Queues ==\nName | Mean | Threads\n-----\npush | 142 | 4\n";
    assert_centers(&report_on("a.txt", text, &[]), "time", &[("push", 142e-9)]);
    assert_eq!(
        cases(&report_on("a.txt", text.replace("Queues", "Throughput").replace("142", "142.25"), &[]))[0]["unit"],
        ""
    );
    let text = "query    p50    p95  (ms)\nscan    1.25   2.75\n";
    assert_centers(&report_on("a.txt", text, &[]), "time p95", &[("scan", 2.75e-3)]);
}

#[test]
fn the_column_of_names_may_have_no_header() {
    let text = "        time_ms    peak_mb\nsort       1.25       30.5\nfind       2.75       10.5\n";
    assert_centers(&report_on("a.txt", text, &[]), "time", &[("sort", 1.25e-3), ("find", 2.75e-3)]);
    let text =
        "Throughput (req/s)\n        epoll     uring\n1       15906     18286\n10     129679    144092\n";
    let centers =
        Vec::from_iter(centers(&report_on("a.txt", text, &[]), "throughput").into_iter().map(|it| it.1));
    assert_eq!(centers, [15906.0, 18286.0, 129679.0, 144092.0]);
}

#[test]
fn a_name_may_have_runs_of_spaces_in_it() {
    let text = "Variant            ns/call   speedup\n------------------------------------\n\
                libc  exp(x)  v2     13.25\nown    exp(x)        11.75     1.13x\n";
    assert_centers(
        &report_on("a.txt", text, &[]),
        "time",
        &[("libc exp(x) v2", 13.25e-9), ("own exp(x)", 11.75e-9)],
    );
}

#[test]
fn single_spaces_part_columns_that_are_aligned_to_the_right() {
    let text = "Model  Accuracy   Recall  F1 Score\n tree  0.752459 0.745455  0.765303\n  své  0.852459 0.845455  0.865303\n";
    assert_centers(&report_on("a.txt", text, &[]), "recall", &[("tree", 0.745455), ("své", 0.845455)]);
}

#[test]
fn whole_numbers_under_settings_take_the_unit_of_the_file() {
    let text = "Time in milliseconds\n== Sort ==\nInput    T=1    T=2\n-----\nsmall   2000   1250\n";
    let report = report_on("a.txt", text, &[]);
    assert_eq!(
        Vec::from_iter(cases(&report).as_array().unwrap().iter().map(|it| &it["center"])),
        [2.0, 1.25]
    );
}

#[test]
fn single_spaces_may_part_the_columns() {
    let report = Scratch::new().report(&[&fixture("spaced.txt")]);
    assert_centers(&report, "time", &[("sort", 12.5e-3), ("find", 1.25e-3), ("copy", 0.75e-3)]);
    let report = report_on("a.txt", "# size time (ms)\n100 1.25\n200 2.75\n", &[]);
    assert_centers(&report, "time", &[("benchmark/size=100", 1.25e-3), ("benchmark/size=200", 2.75e-3)]);
}

#[test]
fn a_table_with_single_spaces_goes_on_past_gaps_and_longer_names() {
    let report =
        report_on("a.txt", "name ns/op\nsort 125\nfind 255\n# maps\n\ntree 1,250\nhash map 515\n", &[]);
    assert_centers(
        &report,
        "time",
        &[("sort", 125e-9), ("find", 255e-9), ("tree", 1.25e-6), ("hash map", 515e-9)],
    );
}

#[test]
fn settings_below_a_title_are_no_table() {
    let report = report_on("a.txt", "Measuring throughput\nThreads 4\nIterations 1000\nsort: 1.25 ms\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["sort"]);
}

#[test]
fn pandas_may_number_its_rows() {
    let text =
        "    Model  Accuracy  Time (s)\n0  LogReg    0.8512     0.412\n1  Forest    0.9210     4.120\n";
    assert_centers(&report_on("a.txt", text, &[]), "time", &[("LogReg", 0.412), ("Forest", 4.12)]);
}

#[test]
fn a_blank_line_may_follow_each_rule() {
    let text =
        "All values in ns\nName | Mean | p99.9\n----------\n\na | 1.25 | 4\n----------\n\nb | 2.75 | 9\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("a", 1.25e-9), ("b", 2.75e-9)]);
    assert_centers(&report, "time p99.9", &[("a", 4e-9), ("b", 9e-9)]);
}

#[test]
fn numbers_with_no_unit_are_read_so_that_one_can_be_given() {
    for text in ["sort:0.125\nfind:0.275\n", "model    pp128\nsort     0.125\nfind     0.275\n"] {
        let report = report_on("a.txt", text, &[]);
        assert!(cases(&report).as_array().unwrap().iter().all(|case| case["better"].is_null()), "{text}");
        assert_eq!(report["warnings"].as_array().unwrap().len(), 1, "{text}");
        let report = report_on("a.txt", text, &["--unit", "s"]);
        assert_centers(&report, "time", &[("sort", 0.125), ("find", 0.275)]);
    }
    for text in ["python: 3.11\ncuda: 12.1\nrate: 0.001\n", "count 100\nmean 12.51\nstd 1.212\n"] {
        assert!(refusal_of("a.txt", text).contains("no benchmark results"), "{text}");
    }
}

#[test]
fn a_failure_does_not_end_a_table_with_single_spaces() {
    let report =
        report_on("a.txt", "name time_ms\nsort 1.25\nfind 2.75\nhash crashed (SIGSEGV)\ntree 3.25\n", &[]);
    assert_centers(&report, "time", &[("sort", 1.25e-3), ("find", 2.75e-3), ("tree", 3.25e-3)]);
    assert!(measured(&report, "hash", "time")["center"].is_null());
}

#[test]
fn units_may_stand_in_a_line_below_the_header() {
    for rule in ["", "------------------------------\n"] {
        let text = format!(
            "Filter     Insert    Query\n           (ns/op)   (us)\n{rule}plain      41.25     38.5\nblocked    12.75     2.25\n"
        );
        let report = report_on("a.txt", text, &[]);
        assert_centers(&report, "insert", &[("plain", 41.25e-9), ("blocked", 12.75e-9)]);
        assert_centers(&report, "query", &[("plain", 38.5e-6), ("blocked", 2.25e-6)]);
    }
}

#[test]
fn a_plots_second_curve_is_no_sample_of_its_first() {
    let report = report_on("a.txt", "# n time_ms\n100 1.25\n200 2.75\n\n100 111.25\n200 422.75\n", &[]);
    assert_centers(&report, "time", &[("benchmark/n=100", 1.25e-3), ("benchmark/n=200", 2.75e-3)]);
    assert_eq!(faults(&report), [("lines-left-out", Some(5))]);
}

#[test]
fn a_captions_unit_may_be_followed_by_its_direction() {
    let text = "bigint (times in microseconds, lower is better)\n\nname   add     mul\nsmall  0.412   1.041\nlarge  0.819   3.122\n";
    assert_centers(&report_on("a.txt", text, &[]), "mul", &[("small", 1.041e-6), ("large", 3.122e-6)]);
}

#[test]
fn lined_up_settings_are_no_table() {
    let text = "CPU:      8 * Core i7 @ 3.20GHz\nCache:    12288 KB\nKeys:     16 bytes each\nfillseq    :  1.765 us/op\n";
    assert_eq!(texts(cases(&report_on("a.txt", text, &[])), "name"), ["fillseq"]);
}

#[test]
fn a_name_that_rich_wrapped_is_whole_and_a_row_without_values_is_not_part_of_one() {
    let report = |width: usize| {
        let rows = [("parse large", "12.5"), ("list", ""), ("parse large", "48.5"), ("map", "")];
        let rows = String::from_iter(rows.map(|(name, time)| format!("│ {name:11} │ {time:width$} │\n")));
        report_on("results.txt", format!("┃ Benchmark   ┃ {:width$} ┃\n┡━━━╇━━━┩\n{rows}", "Time (ms)"), &[])
    };
    assert_centers(&report(62), "time", &[("parse large list", 12.5e-3), ("parse large map", 48.5e-3)]);
    assert_eq!(texts(cases(&report(9)), "name"), ["parse large"]);
}

#[test]
fn a_labelled_value_beside_a_markdown_table_is_noted_and_prose_is_not() {
    let table = "| name | time (ms) |\n|---|---|\n| zip | 12.5 |\n\nZip takes 12.5 ms.\n\n**Peak memory:** 48.125 MB\n";
    assert_eq!(faults(&report_on("results.md", table, &[])), [("lines-left-out", Some(7))]);
}

#[test]
fn a_table_of_the_machines_state_is_no_result() {
    let tables = "| Item | Value |\n|---|---|\n| Host | runner |\n| Free RAM | 4.2 GB |\n| Uptime | 26 h |\n\n| name | time (ms) |\n|---|---|\n| zip | 12.5 |\n";
    assert_eq!(texts(cases(&report_on("results.md", tables, &[])), "name"), ["zip"]);
}

#[test]
fn columns_in_different_units_are_no_series() {
    let report = report_on("a.csv", "size,parse,heap\n100,12.5 ms,4096 B\n200,25.5 ms,8200 B\n", &[]);
    assert_eq!(texts(cases(&report), "name").iter().filter(|name| name.contains("series")).count(), 0);
    assert_centers(&report, "heap", &[("benchmark/size=100", 4096.0), ("benchmark/size=200", 8200.0)]);
}

#[test]
fn a_new_group_of_rows_goes_on_after_a_blank_line() {
    let text = "n  method  time (ms)\n------\n50  list  1.25\n50  tree  1.5\n\n100  list  2.75\n\nspeedup  all  4.0\n";
    let expected = [("list/n=50", 1.25e-3), ("tree", 1.5e-3), ("list/n=100", 2.75e-3)];
    assert_centers(&report_on("a.txt", text, &[]), "time", &expected);
}

#[test]
fn a_column_that_compares_the_others_is_no_case() {
    for (header, cell) in [("Δ", "↓ 11.8%"), ("Change (%)", "-11.8"), ("Speedup", "1.13x")] {
        let text = format!(
            "| Metric | Plain | Pooled | {header} |\n|-|-|-|-|\n| Time (ms) | 0.51 | 0.45 | {cell} |\n"
        );
        let report = report_on("a.md", text, &[]);
        assert_centers(&report, "time", &[("Plain", 0.51e-3), ("Pooled", 0.45e-3)]);
        assert_eq!(faults(&report), [("column-left-out", Some(1))], "{header}");
    }
    let report =
        report_on("a.csv", "metric,Copy,Scan,Reduction\ntime_ms,1.5,2.5,3.5\nutilization,75%,50%,88%\n", &[]);
    assert_centers(&report, "time", &[("Copy", 1.5e-3), ("Scan", 2.5e-3), ("Reduction", 3.5e-3)]);
}

#[test]
fn a_number_may_be_padded_before_its_unit() {
    let table = "Name    Time\n------------------\nsort    12.5      ms\nhash    1.25      s\n";
    assert_centers(&report_on("a.txt", table, &[]), "time", &[("sort", 12.5e-3), ("hash", 1.25)]);
}

#[test]
fn a_remark_below_a_table_needs_no_line_break() {
    let is_cut = |last: &str| {
        let table = format!("name | time (ms)\nsort a | 1.5\nsort b | 2.5\n{last}");
        crate::support::warning_codes(&report_on("results.txt", table, &[])).contains(&"cut-short")
    };
    assert_eq!([is_cut("\nGenerated: 2026-03-26"), is_cut("\nsort c")], [false, true]);
}
