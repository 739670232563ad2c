//! A regression from its alert to its end.

use serde_json::json;

use super::nights::*;
use crate::support::{Scratch, named};

fn status(scratch: &Scratch, arguments: &[&str]) -> i32 {
    scratch.run(&[&["check", "--history", "runs"], arguments].concat()).status
}

#[test]
fn a_regression_stays_open_however_old() {
    let scratch = history(90, |night, case| when(night >= 10 && case == 7, 1.3));
    assert_eq!(named(&judge(&scratch, &[])["open"], &name(7))["run"], "n10");
    assert_eq!([status(&scratch, &[]), status(&scratch, &["--fail-on", "+open"])], [0, 1]);
    assert_eq!(judge(&scratch, &["--last", "60"])["open"], json!([]));
}

#[test]
fn a_drift_fails_when_asked_to() {
    let scratch = history(30, |night, case| when(case == 7, 1.005_f64.powi(night as i32)));
    assert_eq!([status(&scratch, &[]), status(&scratch, &["--fail-on", "+drifting"])], [0, 1]);
}

#[test]
fn an_acceptance_limits_the_sum_of_the_steps() {
    for (nights, expected) in [(11, 0), (14, 0), (17, 1)] {
        let step = |night, case, from| when(case == 7 && night >= from, 1.12);
        let scratch = history(nights, |night, case| step(night, case, 10) * step(night, case, 16));
        scratch.succeed(&["accept", &name(7), "--limit", "15", "--reason", "Safer.", "--ticket", "P-1"]);
        assert_eq!(status(&scratch, &["--fail-on", "+open"]), expected, "{nights} nights");
        if nights == 14 {
            let open = &judge(&scratch, &[])["open"][0];
            assert_eq!([&open["accepted"], &open["ticket"]], ["Safer.", "P-1"]);
        }
    }
}

#[test]
fn findings_that_began_together_are_one_alert_with_what_changed() {
    let scratch = history(12, |night, case| when(night == 11 && [3, 17, 30].contains(&case), 1.4));
    for night in 0..12 {
        let specs = format!("Software:\n    commit: c0ffee{night:02}\n    gcc: {}\n", 13 + night / 11);
        scratch.write(&format!("runs/n{night:02}/specs.txt"), specs);
    }
    assert_eq!(
        judge(&scratch, &[])["history"]["alerts"],
        json!([{"run": "n11", "regressed": 3, "improved": 0, "commits": "c0ffee10..c0ffee11", "spec_changes": ["gcc 13 → 14"]}])
    );
}

#[test]
fn two_named_runs_are_apart_by_the_steps_between_them() {
    let busy = |night: usize, case: usize| when(night % 4 == 1, 1.4 * noise(night + 50, case).powi(15));
    let step = |night: usize, case: usize| when(night >= 14, 2.0 + (case % 4) as f64);
    let scratch = history(20, |night, case| busy(night, case) * step(night, case));
    assert_eq!(with_verdict(&judge(&scratch, &["runs/n03", "runs/n19"]), "regressed"), names(0..CASES));
}

#[test]
fn early_luck_is_no_open_regression_once_the_noise_is_known() {
    let swing = |night: usize| [1.17, 1.0, 1.25, 0.85, 1.1, 0.9, 1.05][night % 7];
    let scratch = history(30, |night, case| when(case == 7 && night >= 6, 1.04 * swing(night + 1)));
    assert_eq!(judge(&scratch, &[])["open"], json!([]));
}
