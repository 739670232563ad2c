//! A program may spell a value in another way as it slows down.

use super::*;
use crate::support::warning_codes;

#[test]
fn a_print_may_spell_a_duration_in_several_units_or_as_a_clock() {
    for (written, seconds) in [
        ("1 min 33 s", 93.0),
        ("2 minutes and 5 seconds", 125.0),
        ("1h35m0s", 5700.0),
        ("1h 5m", 3900.0),
        ("1.5 hrs", 5400.0),
        ("0:00:00.412300", 0.4123),
        ("1:33.600 (m:ss.mmm)", 93.6),
        ("01:34 min", 94.0),
        ("**9.75 ms**", 9.75e-3),
        ("1\u{202f}236\u{202f}500 us", 1.2365),
    ] {
        let report = report_on("a.txt", format!("Start time: 0:15:12.34\nsort: {written}\n"), &[]);
        assert_centers(&report, "time", &[("sort", seconds)]);
    }
}

#[test]
fn a_rate_that_falls_to_a_smaller_multiple_is_still_compared() {
    for [old, new] in [
        ["1.40M tok/s", "467K tok/s"],
        ["1.40 M/s", "467 K/s"],
        ["1.40K/s", "467/s"],
        ["1.40 million ops/sec", "467 thousand ops/sec"],
        ["1.40B msg/sec", "467M msg/sec"],
        ["1.40 Mops", "467 Kops"],
        ["1.40M", "467K"],
        ["1.40 GB / s", "467 MB / s"],
        ["1.40 Mb/s", "467 Kb/s"],
        ["1401 H/s", "467 H/s"],
    ] {
        let [old, new] = [old, new].map(|rate| format!("sort:\n  Throughput: {rate}\n"));
        let report = report_on_pair("results.txt", &old, &new);
        assert_eq!(alarms(&report), [("sort", "suspect")], "{old}");
        assert_close(&report["comparisons"][0]["cases"][0]["speedup"], 1.0 / 3.0, 1e-3);
    }
}

/// Twelve benchmarks with samples, so that the loss of one more is no doubt in itself.
fn print(time: f64, last: &str) -> String {
    let lines = ('a'..='l').flat_map(|name| TIMES.map(|it| format!("{name}: {} ms\n", it * time)));
    format!("{}{last}", String::from_iter(lines))
}

#[test]
fn a_spelling_that_is_not_understood_makes_the_run_doubtful() {
    for (old, new, code) in [
        ("sort: 1.41 Mrec/s\n", "sort: 467 Krec/s\n", Some("metrics-differ")),
        ("sort: 31.2s\n", "sort: 1.56m\n", Some("unclear-table")),
        ("sort: 31.2s\n", "", None),
    ] {
        let report = report_on_pair("results.txt", &print(1.0, old), &print(1.001, new));
        assert_eq!(report["gate"]["decision"], if code.is_some() { "doubtful" } else { "pass" }, "{new}");
        assert!(code.is_none_or(|code| warning_codes(&report).contains(&code)), "{new}");
    }
}

#[test]
fn it_is_doubtful_beside_a_history_too() {
    let scratch = Scratch::new();
    for night in 1..=9 {
        let text = print(1.0 + f64::from(night % 3) / 1000.0, "sort: 31.2s\n");
        scratch.write(&format!("nights/2026-03-0{night}.txt"), text);
    }
    for (last, decision) in [("sort: 1.56m\n", "doubtful"), ("", "pass")] {
        scratch.write("results.txt", print(1.0005, last));
        let report = scratch.report(&["results.txt", "--history", "nights"]);
        assert_eq!(report["gate"]["decision"], decision, "{last}");
    }
}

#[test]
fn fewer_requests_in_much_the_same_time_are_a_slowdown() {
    let [old, new] = ["get: 50012 requests in 10.02s\n", "get: 16671 requests in 10.01s\n"];
    let report = report_on_pair("results.txt", old, new);
    assert_eq!(alarms(&report), [("get: requests", "suspect")]);
    assert_centers(&report_on("a.txt", old, &[]), "throughput", &[("get: requests", 50012.0 / 10.02)]);

    let [old, new] = ["load: 1873 queries in 4.52s\n", "load: 213 queries in 1.91s\n"];
    assert_eq!(alarms(&report_on_pair("results.txt", old, new)), []);
}

#[test]
fn settings_estimates_and_names_are_not_respelt() {
    let print = "range=1h0m0s p50=12.5ms\nrange=6h0m0s p50=90.5ms\nETA: 0:01:12.500\nVideo: 0:01:30\n\
        Sorted 1 million ints: 4.5 ms\n";
    let report = report_on("a.txt", print, &[]);
    assert_eq!(texts(cases(&report), "name"), ["range=1h0m0s", "range=6h0m0s", "Sorted 1 million ints"]);
}

#[test]
fn a_rate_with_no_noun_has_the_direction_of_its_label() {
    for [old, new] in [
        ["Error rate: 21/s", "Error rate: 95/s"],
        ["Error rate: 21 req/s", "Error rate: 95 req/s"],
        ["Page faults: 950/s", "Page faults: 4.5K/s"],
    ] {
        let [old, new] = [old, new].map(|line| format!("sort:\n  {line}\n"));
        assert_eq!(alarms(&report_on_pair("results.txt", &old, &new)), [("sort", "suspect")], "{old}");
    }
}
