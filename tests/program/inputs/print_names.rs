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
fn whole_hundreds_are_a_setting_in_any_language() {
    let report = report_on("a.txt", "Tamanho: 1000\nTempo: 1.25 s\nTamanho: 2000\nTempo: 2.75 s\n", &[]);
    assert_eq!(texts(cases(&report), "group"), ["Tamanho: 1000", "Tamanho: 2000"]);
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
}

#[test]
fn the_statistics_of_one_subject_are_one_benchmark() {
    let text = "Average inference time: 14.25 ms\nMax inference time: 19.5 ms\nStandard deviation: 0.25 ms\n";
    let report = report_on("a.txt", text, &[]);
    assert_centers(&report, "time", &[("inference", 14.25e-3)]);
    assert_eq!(texts(cases(&report), "metric"), ["time"]);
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
