//! Short histories, broken nights, and cases that come and go.

use std::fs;

use super::nights::*;
use crate::support::{Scratch, named, warning_codes};

fn break_night(scratch: &Scratch, night: &str) {
    fs::remove_dir_all(scratch.path(night)).unwrap();
    scratch.write(&format!("{night}/results.json"), r#"{"context": {}, "benchmarks": [{"na"#);
}

#[test]
fn a_short_history_falls_back_to_ordinary_evidence() {
    for (nights, evidence) in [(2, "samples"), (5, "samples"), (6, "history")] {
        let report = judge(&history(nights, |_, _| 1.0), &[]);
        assert_eq!(report["comparisons"][0]["cases"][0]["evidence"], evidence);
        assert_eq!(warning_codes(&report).contains(&"short-history"), evidence != "history");
    }
    assert!(warning_codes(&judge(&history(1, |_, _| 1.0), &[])).contains(&"short-history"));
}

#[test]
fn a_broken_newest_run_never_passes() {
    let scratch = history(9, |_, _| 1.0);
    break_night(&scratch, "runs/n08");
    let finished = scratch.run(&["check", "--history", "runs"]);
    assert_ne!(finished.status, 0);
    assert!(finished.stderr.contains("n08"), "{}", finished.stderr);
}

#[test]
fn a_broken_earlier_run_costs_only_itself() {
    let scratch = history(12, |night, case| when(night >= 9 && case == 7, 1.3));
    break_night(&scratch, "runs/n10");
    let report = judge(&scratch, &[]);
    assert_quiet(&report);
    assert_eq!(names_in(&report["open"]), [name(7)]);
    assert!(report["history"]["runs"][10]["speedup"].is_null());
}

#[test]
fn only_tonights_comings_and_goings_are_news() {
    let is_absent = |night, case| match case {
        1 => night >= 5,
        2 => night == 11,
        3 => night < 11,
        4 => night == 10,
        5 => night < 9,
        _ => false,
    };
    let report = judge(&history(12, |night, case| when(is_absent(night, case), f64::NAN)), &[]);
    assert_eq!(with_verdict(&report, "removed"), [name(2)]);
    assert_eq!(with_verdict(&report, "added"), [name(3)]);
    let cases = &report["comparisons"][0]["cases"];
    assert_eq!(named(cases, &name(4))["evidence"], "history");
    assert_eq!(named(cases, &name(5))["evidence"], "samples");
}

#[test]
fn a_case_keeps_its_history_through_a_rename_and_a_new_file() {
    let scratch = Scratch::new();
    for night in 0..10 {
        let (name, time) = if night < 9 { ("old", noise(night, 0)) } else { ("new", 1.5) };
        scratch.write_dat(&format!("runs/n{night}/file-{night}.dat"), &[(name, [time])]);
    }
    scratch.write("perfpress.toml", "[renames]\nold = \"new\"\n");
    assert_eq!(with_verdict(&judge(&scratch, &[]), "regressed"), ["new"]);
}

#[test]
fn a_partial_night_is_doubtful_and_costs_the_next_nothing() {
    let factor =
        |night, case| when(night == 11 && case % 10 >= 5, f64::NAN) * when(night == 12 && case == 37, 1.3);
    assert_eq!(judge(&history(12, factor), &[])["gate"]["decision"], "doubtful");
    let report = judge(&history(13, factor), &[]);
    assert_eq!(with_verdict(&report, "regressed"), [name(37)]);
    assert_eq!(with_verdict(&report, "added"), [""; 0]);
}
