//! nccl-tests and the OSU micro-benchmarks.

use serde_json::json;

use super::*;
use crate::support::{assert_close, shared};

#[test]
fn nccl_gives_only_bus_bandwidth_by_size() {
    let report = Scratch::new().report(&[&fixture("all_reduce.log")]);
    let large = "out-of-place/float/sum/size=1073741824";
    assert_eq!(measured(&report, large, "bandwidth")["group"], "all_reduce");
    assert!(texts(cases(&report), "metric").iter().all(|&metric| metric == "bandwidth"));
    assert_close(&measured(&report, large, "bandwidth")["center"], 150e9, 1e-11);
    // Printed as 0.08: 1,024 bytes in 20.48 µs, times 2 (n − 1) / n for four ranks.
    assert_close(&measured(&report, "in-place/float/sum/size=1024", "bandwidth")["center"], 0.075e9, 1e-11);
    assert!(measured(&report, "in-place/float/sum/size=1048576", "bandwidth")["center"].is_null());
    assert_eq!(report["runs"][0]["specs"]["Device info"], json!({"device": "Example GPU", "ranks": "4"}));
}

#[test]
fn nccl_without_its_closing_lines_is_cut_short() {
    let log = std::fs::read_to_string(fixture("all_reduce.log")).unwrap();
    let report = report_on("a.log", &log[..log.find("  1073741824     2").unwrap()], &[]);
    assert_eq!(faults(&report), [("cut-short", Some(11))]);
}

#[test]
fn published_nccl_logs_keep_their_figures() {
    let Some(folder) = shared("corpus/bandwidth/superbenchmark") else { return };
    let report = Scratch::new().report(&[&folder]);
    // The logs of two other tools lie beside them.
    assert_eq!(Vec::from_iter(faults(&report).into_iter().map(|(code, _)| code)), ["unrecognised"; 2]);
    assert_close(
        &measured(&report, "out-of-place/float/sum/size=8589934592", "bandwidth")["center"],
        235.26e9,
        1e-11,
    );
}

#[test]
fn osu_tables_are_sweeps_and_their_repeats_are_replicates() {
    let report = Scratch::new().report(&[&fixture("osu_latency.txt")]);
    let latency = measured(&report, "OSU MPI Allreduce Latency/size=4096", "time");
    assert_eq!((&latency["replicates"], &latency["params"]), (&json!(2), &json!({"size": 4096})));
    assert_close(&latency["center"], 14e-6, 1e-11);
    let rate = measured(&report, "OSU MPI Multiple Bandwidth / Message Rate/size=1024", "bandwidth");
    assert_close(&rate["center"], 1024e6, 1e-11);
}
