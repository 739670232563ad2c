//! Which cases are compared with which.

use serde_json::Value;

use super::{cases, compare, go_runs, runs, steady};
use crate::support::{Scratch, warning_codes};

fn verdicts(report: &Value) -> Vec<&str> {
    cases(report).iter().map(|case| case["verdict"].as_str().unwrap()).collect()
}

#[test]
fn a_files_name_is_not_identity() {
    let scratch = Scratch::new();
    scratch.write_dat("old/a1b2.dat", &[("kept", steady(1.0)), ("gone", steady(1.0))]);
    scratch.write_dat("new/c3d4.dat", &[("kept", steady(2.0))]);
    let report = compare(&scratch, &[]);
    assert_eq!(verdicts(&report), ["regressed", "removed"]);
    assert_eq!(report["groups"].as_array().unwrap().len(), 1);
}

#[test]
fn the_group_breaks_ties_and_a_tie_it_cannot_break_stays_unpaired() {
    let scratch = Scratch::new();
    for (file, time) in
        [("old/x", 1.0), ("old/y", 5.0), ("old/z", 9.0), ("new/w", 3.0), ("new/x", 1.0), ("new/y", 5.0)]
    {
        scratch.write_dat(&format!("{file}.dat"), &[("same", steady(time))]);
    }
    assert_eq!(verdicts(&compare(&scratch, &[])), ["unchanged", "unchanged", "removed", "added"]);
}

#[test]
fn runs_with_nothing_in_common_are_an_error_that_shows_their_names() {
    let scratch = Scratch::new();
    scratch.write_dat("old/g.dat", &[("apples", steady(1.0))]);
    scratch.write_dat("new/g.dat", &[("pears", steady(1.0))]);
    let finished = scratch.run(&["check", "old", "new"]);
    assert_eq!(finished.status, 2);
    assert!(
        ["no case in common", "apples", "pears"].iter().all(|text| finished.stderr.contains(text)),
        "{finished:?}"
    );
}

#[test]
fn different_units_never_pair() {
    let scratch = Scratch::new();
    for (run, unit) in [("old", "B"), ("new", "widgets")] {
        let table = format!("name,metric,value,unit\na,cost,5,{unit}\nb,time,5,ms\n");
        scratch.write(&format!("{run}/r.csv"), table);
    }
    let report = compare(&scratch, &[]);
    assert_eq!(verdicts(&report), ["inconclusive", "removed", "added"]);
    assert!(warning_codes(&report).contains(&"units-differ"));
}

#[test]
fn gos_suffix_is_set_aside_where_it_is_uniform() {
    let old = ["BenchmarkA-8 1 5 ns/op", "BenchmarkB/size-100-8 1 5 ns/op"];
    for new in [
        ["BenchmarkA-16 1 5 ns/op", "BenchmarkB/size-100-16 1 5 ns/op"],
        ["BenchmarkA 1 5 ns/op", "BenchmarkB/size-100 1 5 ns/op"],
    ] {
        let report = compare(&go_runs(&old, &new, 5), &[]);
        assert_eq!(verdicts(&report), ["unchanged", "unchanged"]);
        assert!(warning_codes(&report).contains(&"gomaxprocs-differs"));
    }
    let sweep = ["BenchmarkA 1 5 ns/op", "BenchmarkA-2 1 5 ns/op"];
    assert_eq!(go_runs(&old, &sweep, 5).run(&["check", "old", "new"]).status, 2);
}

#[test]
fn different_work_under_one_name_is_a_caution() {
    let report =
        compare(&go_runs(&["BenchmarkA 1 1000 ns/op 64 MB/s"], &["BenchmarkA 1 2000 ns/op 64 MB/s"], 5), &[]);
    assert!(warning_codes(&report).contains(&"work-differs"));
    let report =
        compare(&go_runs(&["BenchmarkA 1 1000 ns/op 64 MB/s"], &["BenchmarkA 1 2000 ns/op 32 MB/s"], 5), &[]);
    assert!(!warning_codes(&report).contains(&"work-differs"));
}

#[test]
fn what_both_runs_warn_of_is_said_once() {
    let scratch = Scratch::new();
    let results = r#"{"context": {"cpu_scaling_enabled": true}, "benchmarks":
        [{"name": "a", "iterations": 1, "real_time": 5, "cpu_time": 5, "time_unit": "ns"}]}"#;
    ["old/r.json", "new/r.json"].iter().for_each(|path| scratch.write(path, results));
    assert_eq!(warning_codes(&compare(&scratch, &[])), ["cpu-scaling", "single-value"]);
}

#[test]
fn other_hardware_is_a_caution_but_other_software_is_not() {
    for (key, is_caution) in
        [("cpu info", true), ("device", true), ("gpu driver version", false), ("date", false)]
    {
        let scratch = runs(&[("a", steady(1.0), steady(1.0))]);
        for run in ["old", "new"] {
            scratch.write(&format!("{run}/specs.txt"), format!("Host info:\n    {key}: {run}\n"));
        }
        assert_eq!(
            warning_codes(&compare(&scratch, &[])).contains(&"different-machine"),
            is_caution,
            "{key}"
        );
    }
}
