//! pytest-benchmark, pyperf and asv.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named, warning_codes};

#[test]
fn pytests_median_is_reproduced_and_objects_are_named_by_their_id() {
    let (report, file) = (report(&["real/pytest/old.json"]), fixture_json("real/pytest/old.json"));
    for benchmark in file["benchmarks"].as_array().unwrap() {
        let case = named(cases(&report), benchmark["fullname"].as_str().unwrap());
        assert_close(&case["center"], benchmark["stats"]["median"].as_f64().unwrap(), 1e-11);
    }
    assert_eq!(
        column(cases(&report), "params"),
        [r#"{"size":10}"#, r#"{"size":100}"#, r#"{"variant":"opaque"}"#, "{}"]
    );
    assert_eq!(report["runs"][0]["specs"]["Software"]["python"], "3.11.7");
}

#[test]
fn pytests_storage_holds_runs_of_summaries() {
    let report = report(&["real/pytest/storage"]);
    assert_eq!(column(&report["runs"], "label"), ["0001_old", "0002_new"]);
    let case = named(compared(&report), "test_text.py::test_sort[100]");
    assert_eq!((&case["evidence"], &case["verdict"]), (&json!("summary"), &json!("regressed")));
}

#[test]
fn pyperfs_processes_are_replicates_without_calibration_or_warm_up() {
    let report = report(&["real/pyperf/old.json", "real/pyperf/new.json", "--center", "mean"]);
    let file = fixture_json("real/pyperf/new.json");
    let runs =
        file["benchmarks"][0]["runs"].as_array().unwrap().iter().filter(|run| run["values"].is_array());
    let product: f64 = runs.map(|run| mean(&run["values"])).product();
    let sort = named(cases(&report), "sort");
    assert_eq!((&sort["n"], &sort["replicates"]), (&json!(8), &json!(4)));
    assert_close(&sort["center"], product.powf(0.25), 1e-9);
    assert_eq!(named(compared(&report), "sort")["verdict"], "regressed");
}

#[test]
fn old_pyperf_files_and_sizes_are_read() {
    let report = report_on(
        r#"{"version": 5, "benchmarks": [{"common_metadata": {"name": "a", "unit": "byte"}, "runs": [{"samples": [64]}]}]}"#,
    );
    let case = measured(cases(&report), "a", "memory");
    assert_eq!((&case["unit"], &case["center"]), (&json!("B"), &json!(64.0)));
}

#[test]
fn asv_commits_are_runs_in_order_of_date() {
    let report = report(&["synthetic/asv"]);
    assert_eq!(column(&report["runs"], "label"), ["b1a2c3d4", "a9f8e7d6"]);
    let verdict = |name: &str| &named(compared(&report), &format!("sorting.Sort.{name}"))["verdict"];
    assert_eq!(verdict("time_sort(10, 'random')"), "regressed");
    assert_eq!(verdict("time_sort(10, <function shuffle>)"), "unchanged");
    assert_eq!(verdict("time_sort(100, <function shuffle>)"), "skipped");
    assert_eq!(verdict("time_merge"), "failed");
    assert_eq!(verdict("track_swaps"), "unjudged");

    let case = named(cases(&report), "sorting.Sort.time_sort(100, 'random')");
    assert_eq!((&case["params"], &case["center"]), (&json!({"size": 100, "order": "random"}), &json!(0.01)));
    assert_eq!(named(cases(&report), "sorting.Sort.peakmem_sort")["unit"], "B");
    assert!(warning_codes(&report).contains(&"benchmark-changed"));
}
