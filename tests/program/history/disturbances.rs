//! What the machine may be blamed for, and what it may not.

use serde_json::json;

use super::nights::*;
use crate::support::{Scratch, named, shared, warning_codes};

/// Fourteen nights, of which two were wholly slow, by up to 40%, and the last is as given.
fn busy_machine(tonight: impl Fn(usize) -> f64) -> Scratch {
    history(14, |night, case| {
        when(night == 3, 1.4) * when(night == 8, 1.25) * when(night == 13, tonight(case))
    })
}

/// Twice a stretch of neighbours was slow for a night. From night 13 on, another is.
fn slow_stretches(nights: usize) -> Scratch {
    let slow = |night, case| match night {
        3 => (2..9).contains(&case),
        8 => (25..33).contains(&case),
        _ => night >= 13 && (14..22).contains(&case),
    };
    history(nights, |night, case| when(slow(night, case), if night < 13 { 1.4 } else { 1.3 }))
}

#[test]
fn a_move_that_the_machine_has_made_before_is_a_disturbance() {
    // An earlier run stays marked only if a quarter of its cases moved, which these stretches fall short of.
    for (scratch, cases, disturbed) in
        [(busy_machine(|_| 1.3), 0..CASES, &[3, 8, 13][..]), (slow_stretches(14), 14..22, &[13])]
    {
        let report = judge(&scratch, &[]);
        assert_quiet(&report);
        assert_eq!(report["gate"]["decision"], "doubtful");
        assert!(warning_codes(&report).contains(&"disturbed-run"));
        let inconclusive = with_verdict(&report, "inconclusive");
        assert!(names(cases).iter().all(|name| inconclusive.contains(name)));
        let runs = report["history"]["runs"].as_array().unwrap();
        assert_eq!((0..14).filter(|&night| runs[night]["disturbed"] == true).collect::<Vec<_>>(), disturbed);
        assert_eq!(report["changes"], json!([]));
    }
}

#[test]
fn earlier_disturbances_do_not_excuse_a_slowdown_that_lasts() {
    let suite = |nights| {
        history(nights, |night, _| when(night == 3, 1.4) * when(night == 8, 1.25) * when(night >= 13, 1.2))
    };
    for scratch in [suite, slow_stretches] {
        let reports = (14..=18).map(|nights| judge(&scratch(nights), &[]));
        let failed = Vec::from_iter(reports.filter(|report| report["gate"]["decision"] == "fail"));
        assert_eq!(failed.len(), 1);
        assert!(failed[0]["history"]["runs"].as_array().unwrap().len() <= 16);
        assert_eq!(named(&failed[0]["comparisons"][0]["cases"], &name(15))["since"], "n13");
    }
}

#[test]
fn a_larger_move_than_ever_before_is_a_regression() {
    for cases in [0..CASES, 10..20] {
        let report = judge(&busy_machine(|case| when(cases.contains(&case), 1.6)), &[]);
        assert_eq!(with_verdict(&report, "regressed"), names(cases));
        assert!(!warning_codes(&report).contains(&"disturbed-run"));
    }
}

#[test]
fn a_calm_machine_excuses_nothing() {
    for cases in [0..CASES, 10..20, 14..18] {
        let report = judge(&history(12, |night, case| when(night == 11 && cases.contains(&case), 1.08)), &[]);
        assert_eq!(with_verdict(&report, "regressed"), names(cases));
    }
}

#[test]
fn a_regression_shows_through_a_disturbance() {
    let report = judge(&busy_machine(|case| 1.3 * when(case == 7, 1.25)), &[]);
    assert_eq!(with_verdict(&report, "regressed"), [name(7)]);
}

#[test]
fn a_suite_of_noisy_cases_can_regress_as_a_whole() {
    // Each case is up or down by 10% in turn, which hides a slowdown of 5% in any one of them.
    let swing = |night: usize, case: usize| 1.0 + 0.1 * ((7 * night + 11 * case) % CASES) as f64 / 20.0;
    let report = judge(&history(14, |night, case| swing(night, case) * when(night == 13, 1.05)), &[]);
    assert_eq!(report["comparisons"][0]["verdict"], "regressed");
    assert_eq!(report["gate"]["passed"], false);
}

#[test]
fn a_case_that_often_jumps_is_not_news_when_it_does_so_again() {
    let report = judge(&history(20, |night, case| when(case == 7 && night % 4 == 3, 1.8)), &[]);
    assert_quiet(&report);
}

#[test]
fn one_real_build_passes_on_a_busy_machine() {
    let Some(runs) = shared("data/numpy-fft/same-build") else { return };
    let report = Scratch::new().report(&["--history", &runs]);
    assert_quiet(&report);
    assert!(warning_codes(&report).contains(&"disturbed-run"));
    // The truth is none, but one case was slow in three runs in a row, which the method takes for a step.
    assert!(names_in(&report["open"]).len() <= 1, "{}", report["open"]);
}
