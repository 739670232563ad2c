//! The names in a program's own print, which must be the same in the next run.

use super::*;

fn names(text: &str) -> Vec<String> {
    centers(&report_on("a.txt", text, &[]), "time").into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_subject_names_a_block_before_a_number_does() {
    let block = |(name, length)| format!("Algorithm: {name}\nPath length: {length}\nTime: 0.0125 s\n");
    let text = [("BFS", 98), ("DFS", 312), ("A*", 96)].map(block).concat();
    assert_eq!(names(&text), ["Algorithm: BFS", "Algorithm: DFS", "Algorithm: A*"]);
}

#[test]
fn the_shares_of_a_mix_and_a_scoped_name_are_titles() {
    let text = "Workload: 90% read / 10% write\nTime: 1.25 s\nWorkload: 50% read / 50% write\nTime: 2.75 s\n";
    assert_eq!(names(text), ["Workload: 90% read / 10% write", "Workload: 50% read / 50% write"]);
    let report = report_on("a.txt", "[spsc]\nTime: 1.25 s\n[boost::queue]\nTime: 2.75 s\n", &[]);
    assert_eq!(texts(cases(&report), "group"), ["Benchmarks"; 2]);
}

#[test]
fn numbered_benchmarks_are_not_always_hyperfines() {
    let text = "Benchmark 1: Insert\n  Time: 412 ms\nBenchmark 2: Lookup\n  Time: 207 ms\n";
    assert_eq!(names(text), ["Benchmark 1: Insert", "Benchmark 2: Lookup"]);
}

#[test]
fn namesakes_with_different_marks_are_no_samples() {
    assert_eq!(names("1. scan: 1.25 ms\n2. scan: 9.75 ms\n"), ["scan", "scan #2"]);
    assert_eq!(names("📤 copy: 1.25 ms\n📥 copy: 9.75 ms\n"), ["copy", "copy #2"]);
}

#[test]
fn an_offered_load_is_a_title() {
    let text = "Running at 100 requests per second\nLatency: 1.25 ms\nRunning at 200 requests per second\nLatency: 9.75 ms\n";
    assert_eq!(names(text), ["Running at 100 requests per second", "Running at 200 requests per second"]);
}

#[test]
fn a_name_before_a_loggers_level_is_kept() {
    let text = "2026-01-15 10:11:12,576 - query1 - INFO - Elapsed: 1.25 ms\n2026-01-15 10:11:13,576 - query2 - INFO - Elapsed: 9.75 ms\n";
    assert_eq!(
        Vec::from_iter(centers(&report_on("a.txt", text, &[]), "time").into_iter().map(|it| it.1)),
        [1.25e-3, 9.75e-3]
    );
}

#[test]
fn a_logged_print_keeps_its_titles_and_its_repetitions() {
    let bare = "=== sort ===\nTime: 1.25 ms\n=== find ===\nTime: 2.75 ms\n=== rest ===\ncopy (run 1): 3.25 ms\ncopy (run 2): 3.75 ms\n";
    for lead in [
        "2026-01-15 10:11:1#,123 INFO ",
        "2026-01-15T10:11:1#.1234567Z ",
        "2026-01-15 10:11:1#,576 - bench - INFO - ",
    ] {
        let lines =
            bare.lines().zip(0..).map(|(line, at)| format!("{}{line}\n", lead.replace('#', &at.to_string())));
        assert_eq!(names(&String::from_iter(lines)), ["sort", "find", "copy"], "{lead}");
    }
}

#[test]
fn ticks_and_ranks_are_no_part_of_a_name() {
    for text in [
        "✅ query: 12.5 ms\n⚠️ cache: 0.75 ms\n",
        "1. query - 12.5 ms\n2. cache - 0.75 ms\n",
        "├─ query: 12.5 ms\n└─ cache: 0.75 ms\n",
    ] {
        assert_eq!(names(text), ["query", "cache"], "{text}");
    }
    let report = report_on("a.txt", "✅ query: 12.5 ms\n❌ cache: 0.75 ms\n", &[]);
    assert_centers(&report, "time", &[("query", 12.5e-3), ("cache", 0.75e-3)]);
    assert_eq!(faults(&report), [("unclear-table", Some(2))]);
}

#[test]
fn several_completions_are_named_by_their_titles() {
    let text = "Testing insert...\n  Completed in 1.25s\nTesting read...\n  Completed in 0.75s\n";
    assert_eq!(names(text), ["Testing insert", "Testing read"]);
    assert_eq!(names(&format!("{text}sort: 1.25 ms\n")), ["sort"]);
}

#[test]
fn a_deviation_and_a_range_are_no_benchmarks() {
    let text = "Average inference time: 14.25 ms\nStandard deviation: 0.25 ms\nRange: [13.5 ms, 19.5 ms]\n";
    assert_eq!(texts(cases(&report_on("a.txt", text, &[])), "name"), ["Average inference"]);
}

#[test]
fn cycles_for_each_byte_are_a_cost() {
    let report =
        report_on("a.txt", "aes\n    64 bytes:  2.41 cycles/byte\n  1024 bytes:  0.72 cycles/byte\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["64 bytes", "1024 bytes"]);
    assert_eq!(texts(cases(&report), "better"), ["lower"; 2]);
    assert_eq!(texts(cases(&report_on("a.txt", "emulator: 3012345 cycles/s\n", &[])), "better"), ["higher"]);
}

#[test]
fn a_remark_with_a_time_does_not_hide_a_summary() {
    let text = "LOADING\nMean time: 0.45 s\nMin time: 0.43 s\nMax time: 0.48 s\nKeep latency under 100 ms\n";
    assert_centers(&report_on("a.txt", text, &[]), "mean_time", &[("LOADING", 0.45)]);
}

#[test]
fn a_rate_in_words_and_a_precision_are_read() {
    let report = report_on(
        "a.txt",
        "SET: 82644.5 requests per second\n\nForest:\nPrecision: 0.875\nRecall: 0.625\n",
        &[],
    );
    assert_centers(&report, "throughput", &[("SET", 82644.5)]);
    assert_eq!(measured(&report, "Forest", "precision")["better"], "higher");
    assert_eq!(
        texts(cases(&report_on("a.txt", "Precision: 0.001\nsort: 1.25 us per sector\n", &[])), "metric"),
        ["time"]
    );
}

#[test]
fn what_all_results_start_with_is_no_prefix_of_a_log() {
    assert_eq!(names("1 KB: 1.25 ms\n1 MB: 2.75 ms\n"), ["1 KB", "1 MB"]);
    assert_eq!(names("sort: n=100 time=1.25 ms\nsort: n=200 time=2.75 ms\n"), ["sort: n=100", "sort: n=200"]);
    let report =
        report_on("a.txt", "sort (run 1): 1.25 ms\nsort (run 2): FAILED\nsort (run 3): 1.75 ms\n", &[]);
    assert_eq!(texts(cases(&report), "name"), ["sort"]);
    assert!(cases(&report)[0]["center"].is_null());
}

#[test]
fn a_numbered_key_replaces_the_last_only_after_a_result() {
    assert_eq!(
        names("Query 1: scan\nTime: 1.25 ms\nQuery 2: join\nTime: 2.75 ms\n"),
        ["Query 1: scan", "Query 2: join"]
    );
    let block = |first| format!("Dataset 1: {first}\nDataset 2: orders\nTime: 1.25 ms\n");
    let report = report_on("a.txt", ["users", "items"].map(block).concat(), &[]);
    assert_eq!(texts(cases(&report), "group"), ["Dataset 1: users", "Dataset 1: items"]);
}

#[test]
fn a_ruled_title_below_a_preamble_tells_namesakes_apart() {
    let text = "run on one node\n\n---- double ----\n\nGPU\nsmall: 2.25 ms\n\n---- float ----\n\nGPU\nsmall: 1.25 ms\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("small", 2.25e-3), ("small", 1.25e-3)]);
    assert_eq!(texts(cases(&report), "group"), ["double", "float"]);
}

#[test]
fn a_ruled_footer_names_nothing_below_it() {
    let text =
        "Testing insert\nTime: 1.25 ms\n=== Found 12 ===\nTesting lookup\nTime: 2.25 ms\n=== Done ===\n";
    assert_centers(
        &report_on("a.txt", text, &[]),
        "time",
        &[("Testing insert", 1.25e-3), ("Testing lookup", 2.25e-3)],
    );
}

#[test]
fn what_stands_around_a_line_leaves_its_name_alone() {
    const RESULTS: &str = "parse: 12.5 ms\nzip: 48.5 ms\n";
    for print in [
        "parse -> avg 12.5 ms\nzip -> avg 48.5 ms\n".into(),
        " 20.5%   12.5 ms  parse\n 79.5%   48.5 ms  zip\n".into(),
        "sort  skipped  too slow\nparse  12.5 ms  1.5 GB/s\n\nzip  48.5 ms  2.5 GB/s\n".into(),
        format!("{RESULTS}Fastest: parse (by 36.0 ms)\n"),
        format!("added 412 packages, and audited 413 packages in 13s\n{RESULTS}"),
        format!(
            "Received 2222 of 2222 (100.0%), 61.2 MBs/sec\n  ━━━ 16.0/16.0 MB 45.1 MB/s eta 0:00:00\n{RESULTS}"
        ),
        format!("-- Configuring done (1.6s)\n-- Generating done (0.1s)\n{RESULTS}"),
    ] {
        let report = report_on("results.txt", &print, &[]);
        assert_centers(&report, "time", &[("parse", 12.5e-3), ("zip", 48.5e-3)]);
        assert!(texts(cases(&report), "name").iter().all(|name| ["parse", "zip"].contains(name)), "{print}");
    }
}

#[test]
fn results_that_resemble_a_chore_or_a_statistic_are_read() {
    for line in ["upload: 45.0 MB/s 0:00:12", "up to date check: 1.5 s", "filter -> max: 30.5 ms"] {
        let report = report_on("results.txt", format!("filter -> sum: 12.5 ms\n{line}\n"), &[]);
        assert_eq!(texts(cases(&report), "name").last(), line.split(':').next().as_ref());
    }
}

#[test]
fn a_label_that_looks_like_a_quantity_is_a_name() {
    assert_eq!(names("1AID : 569 ms\n1E4H : 389 ms\n5s: 12 ms\n"), ["1AID", "1E4H", "5s"]);
}

#[test]
fn a_round_size_with_an_exponent_stays_in_its_title() {
    let report =
        report_on("a.txt", "With 1e+06 keys:\nsort: 70 ms\n\nWith 2.5e+06 keys:\nsort: 205 ms\n", &[]);
    assert_eq!(texts(cases(&report), "group"), ["With 1e+06 keys", "With 2.5e+06 keys"]);
}

#[test]
fn indented_results_belong_to_the_title_straight_above_them() {
    let print =
        "Comparing two ciphers\n\nKEM-1\n  Sign: 3.6 ms\n\nKEM-2\n  Sign: 4.9 ms\n\nKEM-1 is the default\n";
    assert_eq!(texts(cases(&report_on("a.txt", print, &[])), "group"), ["KEM-1", "KEM-2"]);
}

#[test]
fn a_remark_above_an_indented_result_does_not_replace_its_title() {
    let print =
        "=== Jacobi ===\n\nUsing AVX2\n  Time: 50.5 ms\n=== LU ===\n\nFallback path\n  Time: 70.5 ms\n";
    assert_eq!(texts(cases(&report_on("a.txt", print, &[])), "name"), ["Jacobi", "LU"]);
}
