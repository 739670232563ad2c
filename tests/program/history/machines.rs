//! Runs that land on machines of several kinds.

use serde_json::json;

use super::nights::*;
use crate::support::{Scratch, warning_codes};

/// How a kind of machine moves a case: by up to 1.5 times either way, and always alike.
fn pattern(kind: usize, case: usize) -> f64 {
    noise(900 + kind, case).powi(20)
}

fn kind_of(night: usize) -> usize {
    [0, 1, 0, 2, 1][night % 5]
}

#[test]
fn a_regression_shows_among_machines_that_take_turns_unrecorded() {
    for (nights, slowdown, regressed) in [(28, 1.0, vec![]), (29, 1.0, vec![]), (29, 1.2, vec![name(7)])] {
        let tonight = |night, case| when(night == nights - 1 && case == 7, slowdown);
        let report =
            judge(&history(nights, |night, case| pattern(kind_of(night), case) * tonight(night, case)), &[]);
        assert_eq!(with_verdict(&report, "regressed"), regressed);
        assert_eq!(report["open"], json!([]));
    }
}

#[test]
fn a_new_kind_of_machine_is_doubtful() {
    let scratch = history(12, |night, case| when(night == 11, 1.3 * pattern(1, case)));
    for night in 0..12 {
        let model = if night == 11 { "Xeon" } else { "EPYC" };
        scratch.write(&format!("runs/n{night:02}/specs.txt"), format!("Host info:\n    cpu info: {model}\n"));
    }
    let report = judge(&scratch, &[]);
    assert_eq!(report["gate"]["decision"], "doubtful");
    assert_eq!(with_verdict(&report, "regressed"), [""; 0]);
    assert!(warning_codes(&report).contains(&"new-machine"));
}

#[test]
fn verdicts_do_not_depend_on_how_cases_are_grouped() {
    let factor =
        |night, case| pattern(kind_of(night), case) * when(night == 24 && (8..16).contains(&case), 3.0);
    let row = |night| {
        let cells = (0..CASES).map(|case| format!(",{}", factor(night, case) * noise(night, case)));
        format!("n{night:02}{}\n", cells.collect::<String>())
    };
    let wide = Scratch::new();
    wide.write(
        "runs.csv",
        format!("commit,{}\n{}", names(0..CASES).join(","), (0..25).map(row).collect::<String>()),
    );
    for report in [judge(&history(25, factor), &[]), wide.report(&["--history", "runs.csv", "--unit", "ms"])]
    {
        assert_eq!(with_verdict(&report, "regressed"), names(8..16));
    }
}

#[test]
fn replicates_overrule_a_noisy_history() {
    let scratch = history(12, |night, _| when(night % 3 == 1, 3.0));
    for repeat in 1..=6 {
        for (run, factor) in [("old", 1.0), ("new", 2.0)] {
            let rows = Vec::from_iter((0..10).map(|case| (name(case), [factor * noise(repeat, case)])));
            scratch.write_dat(&format!("{run}/run-{repeat}/group-0.dat"), &rows);
        }
    }
    assert_eq!(with_verdict(&judge(&scratch, &["old", "new"]), "regressed"), names(0..10));
}
