//! Google Benchmark.

use serde_json::json;

use super::*;
use crate::support::{assert_close, named, warning_codes};

const KERNEL: &str = "BM_kernel/iterations:4/manual_time";

#[test]
fn json_and_csv_tell_the_same_story() {
    for extension in ["json", "csv"] {
        let report =
            report(&[&format!("real/google/old.{extension}"), &format!("real/google/new.{extension}")]);
        // The kernel reports 1 ms in the old run and 2 ms in the new, by hand.
        assert_close(&named(compared(&report), KERNEL)["speedup"], 0.5, 1e-9);
        assert_close(&named(cases(&report), KERNEL)["center"], 2e-3, 1e-9);
        assert_eq!(named(compared(&report), "BM_breaks")["verdict"], "failed");
        assert_eq!(named(compared(&report), "BM_skips")["verdict"], "skipped");
        assert_eq!(measured(compared(&report), "BM_counter", "hit_rate")["verdict"], "unjudged");

        let sort = named(cases(&report), "BM_sort/size:64");
        assert_eq!(
            (&sort["group"], &sort["params"], &sort["n"]),
            (&json!("BM_sort"), &json!({"size": 64}), &json!(3))
        );
        assert_eq!(named(cases(&report), "BM_threads/real_time/threads:2")["params"], json!({"threads": 2}));
        // Aggregates, complexities, rates and the undefined counter are no cases.
        assert_eq!(cases(&report).as_array().unwrap().len(), 9, "{extension}");
    }
}

#[test]
fn the_centre_is_the_median_that_the_library_computed() {
    let file: Value =
        serde_json::from_str(&fixture_text("real/google/old.json").replace("NaN", "null")).unwrap();
    let median = named(&file["benchmarks"], "BM_sort/size:8_median")["real_time"].as_f64().unwrap();
    assert_close(
        &named(cases(&report(&["real/google/old.json"])), "BM_sort/size:8")["center"],
        median * 1e-9,
        1e-11,
    );
}

#[test]
fn aggregates_alone_are_a_summary_and_the_change_in_threaded_timing_is_pointed_out() {
    let report = report(&["real/google/aggregates-1.7.json", "real/google/old.json"]);
    assert_eq!(named(compared(&report), "BM_counter")["evidence"], "summary");
    assert_eq!(named(&report["runs"][0]["cases"], "BM_counter")["n"], 3);
    for code in ["debug-build", "benchmark-changed"] {
        assert!(warning_codes(&report).contains(&code), "{code}");
    }
}

#[test]
fn a_name_that_only_looks_like_an_aggregate_is_a_benchmark() {
    let report = report_on(
        "name,iterations,real_time,cpu_time\n\"BM_geometric_mean\",900,5,5\n\"BM_a\",700,1,1\n\"BM_a\",700,3,3\n\
         \"BM_a_mean\",2,2,2\n\"BM_a_stddev\",2,1,1\n\"BM_a_max\",2,3,3\n\"BM_a_fast\",800,1,1\n",
    );
    assert_eq!(column(cases(&report), "name"), ["BM_geometric_mean", "BM_a", "BM_a_fast"]);
    assert_close(&cases(&report)[1]["center"], 2e-9, 1e-11);
}

#[test]
fn a_damaged_row_costs_only_itself() {
    let report = report_on(
        "{\"context\": {\"cpu_scaling_enabled\": true}, \"benchmarks\": [\n{\"name\": \"a\", \"real_time\": 1},\n\
         {\"name\": \"a\", \"real_time\": 2, \"time_unit\": \"jiffies\"},\nnull,\n{\"name\": \"a\", \"real_time\": \"3\"}]}",
    );
    assert_eq!(cases(&report)[0]["n"], 2);
    let damaged =
        report["warnings"].as_array().unwrap().iter().filter(|warning| warning["code"] == "damaged-row");
    let damaged: Vec<_> =
        damaged.map(|warning| (warning["severity"].as_str(), warning["line"].as_u64())).collect();
    // The row with no name may have been the only one of its case.
    assert_eq!(damaged, [(Some("loss"), None), (Some("caution"), Some(3))]);
    assert!(warning_codes(&report).contains(&"cpu-scaling"));
}

#[test]
fn a_crashed_run_is_compared_as_far_as_it_got_and_fails_the_check() {
    let (scratch, whole) = (Scratch::new(), fixture_text("real/google/old.json"));
    scratch.write("cut.json", &whole[..whole.len() / 2]);
    let finished = scratch.run(&["check", &fixture("real/google/old.json"), "cut.json", "-o", "out.json"]);
    assert_eq!(finished.status, 1, "{finished:?}");
    assert!(finished.stderr.contains("cut short"), "{finished:?}");
    assert_eq!(named(compared(&scratch.json("out.json")), "BM_counter")["speedup"], 1.0);
}
