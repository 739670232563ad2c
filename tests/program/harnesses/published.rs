//! The answers that other tools have published for the reference data.

use std::fs;

use super::*;
use crate::support::{assert_close, named, shared};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A speedup as benchstat shows it: the change in time, in percent.
fn time_change(speedup: &Value) -> String {
    format!("{:+.2}%", (1.0 / number(speedup) - 1.0) * 100.0)
}

/// Asserts that a time rounds to one such as `46.55n`.
#[track_caller]
fn assert_shown_as(seconds: &Value, shown: &str) {
    let (digits, scale) =
        shown.strip_suffix('n').map_or((shown.trim_end_matches('µ'), 1e6), |digits| (digits, 1e9));
    let last_place = 0.1_f64.powi(digits.split_once('.').unwrap().1.len() as i32);
    let error = (number(seconds) * scale - digits.parse::<f64>().unwrap()).abs();
    assert!(error <= 0.501 * last_place, "{seconds} is not {shown}");
}

#[test]
fn benchstats_table_for_old_and_new() {
    let Some(folder) = shared("corpus/go-bench/benchstat") else { return };
    let report = report(&[&format!("{folder}/old.txt"), &format!("{folder}/new.txt")]);
    let table = fs::read_to_string(format!("{folder}/csvOldNew.stdout")).unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().filter(|row| row.contains("p=")).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 2);
    for row in rows {
        let case = named(compared(&report), &format!("Benchmark{}", row[0]));
        assert_close(&case["baseline"], row[1].parse().unwrap(), 1e-11);
        assert_close(&case["candidate"], row[3].parse().unwrap(), 1e-11);
        assert!(row[5] == "~" || row[5] == time_change(&case["speedup"]), "{row:?}");
        assert_eq!(format!("p={:.3} n=10", number(&case["p"])), row[6]);
    }
    assert_eq!(time_change(&report["comparisons"][0]["geomeans"]["time"]["speedup"]), "-8.94%");
}

#[test]
fn benchstats_table_for_crc32() {
    let Some(folder) = shared("corpus/go-bench/benchstat") else { return };
    let report = report(&[&format!("{folder}/crc-old.txt"), &format!("{folder}/crc-new.txt")]);
    let table = fs::read_to_string(format!("{folder}/crcIgnore.stdout")).unwrap();
    let times = table.lines().take_while(|row| !row.starts_with("geomean")).filter(|row| row.contains("(p="));
    let rows: Vec<Vec<&str>> = times.map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 36);
    for row in rows {
        let [name, old, _, _, new, _, _, change, p, _] = row[..] else { panic!("{row:?}") };
        let case = named(compared(&report), &format!("Benchmark{name}"));
        assert_shown_as(&case["baseline"], old);
        assert_shown_as(&case["candidate"], new);
        assert!(change == "~" || change == time_change(&case["speedup"]), "{row:?}");
        assert_eq!(format!("(p={:.3}", number(&case["p"])), p, "{name}");
    }
    assert_eq!(time_change(&report["comparisons"][0]["geomeans"]["time"]["speedup"]), "-31.05%");
}

#[test]
fn cpython_3_11_is_a_quarter_faster_but_for_coverage() {
    let Some(folder) = shared("corpus/pyperf/cpython-3.10-vs-3.11") else { return };
    let report = report(&[
        &format!("{folder}/bm-20220323-linux-x86_64-python-9d38120e335357a3b294-3.10.4-9d38120.json"),
        &format!("{folder}/bm-20221024-linux-x86_64-python-deaf509e8fc6e0363bd6-3.11.0-deaf509.json"),
    ]);
    assert_close(&report["comparisons"][0]["geomeans"]["time"]["speedup"], 1.25, 0.01);
    assert_eq!(named(compared(&report), "coverage")["verdict"], "regressed");
}

#[test]
fn criterions_stored_changes_for_swap_queue() {
    let Some(folder) = shared("corpus/criterion/swap-queue") else { return };
    let report = report(&[&format!("{folder}/before"), &format!("{folder}/after"), "--center", "mean"]);
    assert_eq!(compared(&report).as_array().unwrap().len(), 12);
    for case in compared(&report).as_array().unwrap() {
        let benchmark = case["name"].as_str().unwrap().replace(':', "_").replace("swap-queue", "swap_queue");
        let stored = fs::read(format!("{folder}/after/{benchmark}/change/estimates.json")).unwrap();
        let change = number(&serde_json::from_slice::<Value>(&stored).unwrap()["mean"]["point_estimate"]);
        assert_close(&case["speedup"], 1.0 / (1.0 + change), 1e-9);
    }
}
