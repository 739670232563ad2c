//! What is new, still open, recovered or drifting.

use serde_json::json;

use super::nights::*;
use crate::support::{Scratch, assert_close, named, project, warning_codes};

#[test]
fn tonights_changes_are_found_and_fail_the_check() {
    let scratch =
        history(12, |night, case| when(night == 11 && case == 7, 1.1) * when(night == 11 && case == 30, 0.8));
    let report = judge(&scratch, &[]);
    assert_eq!(with_verdict(&report, "regressed"), [name(7)]);
    assert_eq!(with_verdict(&report, "improved"), [name(30)]);
    let case = named(&report["comparisons"][0]["cases"], &name(7));
    assert_eq!((&case["evidence"], &case["test"]), (&json!("history"), &json!("prediction")));
    assert_close(&case["speedup"], 1.0 / 1.1, 0.02);
    assert_eq!(report["changes"], json!([]));
    assert_eq!(scratch.run(&["check", "--history", "runs"]).status, 1);
}

#[test]
fn an_earlier_step_is_open_and_not_new() {
    for start in [13, 12, 11, 5] {
        for cases in [7..8, 10..20, 0..CASES] {
            let report =
                judge(&history(15, |night, case| when(night >= start && cases.contains(&case), 1.3)), &[]);
            assert_quiet(&report);
            assert_eq!(names_in(&report["open"]), names(cases.clone()), "from night {start}");
            assert_eq!(names_in(&report["changes"]), names(cases));
            assert_eq!(report["open"][0]["run"], format!("n{start:02}"));
            assert_close(&report["open"][0]["speedup"], 1.0 / 1.3, 0.025);
        }
    }
}

#[test]
fn a_further_step_is_new_while_the_first_stays_open() {
    let scratch =
        history(14, |night, case| when(case == 7 && night >= 12, 1.2) * when(case == 7 && night == 13, 1.2));
    let report = judge(&scratch, &[]);
    assert_eq!(with_verdict(&report, "regressed"), [name(7)]);
    assert_eq!(names_in(&report["open"]), [name(7)]);
}

#[test]
fn a_single_bad_night_is_no_change_point() {
    for bad in [0, 6, 10] {
        let report = judge(&history(12, |night, case| when(night == bad && case == 7, 2.0)), &[]);
        assert_quiet(&report);
        assert_eq!(report["changes"], json!([]), "night {bad}");
    }
}

#[test]
fn a_regression_that_came_back_has_recovered() {
    for end in [10, 15] {
        let report =
            judge(&history(16, |night, case| when((6..end).contains(&night) && case == 7, 1.4)), &[]);
        assert_eq!(report["open"], json!([]));
        let recovered = &report["history"]["recovered"];
        assert_eq!(names_in(recovered), [name(7)]);
        assert_eq!([&recovered[0]["run"], &recovered[0]["recovered"]], ["n06", &format!("n{end}")]);
    }
}

#[test]
fn slow_drift_is_shown_though_no_night_reveals_it() {
    let report = judge(&history(24, |night, case| when(case == 7, 1.006_f64.powi(night as i32))), &[]);
    assert_quiet(&report);
    assert_eq!(report["changes"], json!([]));
    assert_eq!(names_in(&report["history"]["drifting"]), [name(7)]);
    assert_close(&report["history"]["drifting"][0]["speedup"], 1.006_f64.powi(-22), 0.02);
}

#[test]
fn since_judges_against_an_earlier_level() {
    let scratch = history(14, |night, case| when(night >= 8 && case == 7, 1.3));
    assert_eq!(with_verdict(&judge(&scratch, &["--since", "n03"]), "regressed"), [name(7)]);
    assert_quiet(&judge(&scratch, &["--since", "n09"]));

    let unknown = scratch.run(&["check", "--history", "runs", "--since", "v1"]);
    assert_eq!(unknown.status, 2);
    assert!(unknown.stderr.contains("n00, n01"), "{}", unknown.stderr);
}

#[test]
fn named_runs_are_judged_with_the_noise_of_the_others() {
    // The one slow night is among them, and must not pass for a precedent of itself.
    let scratch = history(12, |night, case| when(night == 6 && case < 10, 1.3));
    let report = judge(&scratch, &["runs/n02", "runs/n06"]);
    assert_eq!(report["comparisons"][0]["baseline"], "n02");
    assert_eq!(with_verdict(&report, "regressed"), names(0..10));
    assert_eq!(report["comparisons"][0]["cases"][0]["evidence"], "history");
    assert_eq!(report["history"]["runs"].as_array().unwrap().len(), 12);
    assert_quiet(&judge(&scratch, &["runs/n02", "runs/n09"]));
}

#[test]
fn an_event_has_its_commit_range() {
    let scratch = Scratch::new();
    let row = |night| format!("c{night:02},{}\n", when(night >= 6, 1.5) * noise(night, 0));
    scratch.write("runs.csv", format!("commit,sort\n{}", (0..12).map(row).collect::<String>()));
    let report = scratch.report(&["--history", "runs.csv", "--unit", "ms"]);
    let events = &report["history"]["events"];
    assert_eq!(events.as_array().unwrap().len(), 1);
    assert_eq!((&events[0]["commits"], &events[0]["regressed"]), (&json!("c05..c06"), &json!(1)));
}

#[test]
fn the_numpy_upgrade_is_one_event_and_the_rest_is_quiet() {
    let report = Scratch::new().report(&["--history", &project("sample-runs/numpy-nightly")]);
    assert_quiet(&report);
    let event = &report["history"]["events"][0];
    assert_eq!(event["run"], "night-13");
    assert_eq!(event["spec_changes"], json!(["numpy version 1.26.4 → 2.4.6"]));
    assert!(
        named(&report["open"], "complex_forward_len_64_single_op_batch_512")["speedup"].as_f64() < Some(0.25)
    );
    assert!(!warning_codes(&report).contains(&"short-history"));
}

#[test]
fn open_regressions_in_time_come_before_those_in_memory() {
    let scratch = Scratch::new();
    for night in 10..26 {
        let (time, bytes) = if night < 20 { (1000, 8) } else { (2000, 800) };
        let line = format!("BenchmarkA 10 {} ns/op {bytes} B/op\n", time + night * 7 % 10);
        scratch.write(&format!("nights/{night}/bench.txt"), line);
    }
    let open = &scratch.report(&["--history", "nights"])["open"];
    assert_eq!([&open[0]["metric"], &open[1]["metric"]], ["time", "memory"]);
}

#[test]
fn noisy_cases_do_not_blind_a_quiet_one() {
    let swing = |night, case| when(case >= 10, noise(night + 100, case).powi(25));
    let report =
        judge(&history(25, |night, case| swing(night, case) * when(night == 24 && case == 3, 1.15)), &[]);
    assert_eq!(with_verdict(&report, "regressed"), [name(3)]);
}

#[test]
fn a_new_regression_is_also_given_with_the_open_one_that_it_adds_to() {
    let scratch =
        history(16, |night, case| when(case == 0 && night >= 8, 2.0) * when(case == 0 && night == 15, 1.5));
    let output = scratch.run(&["check", "--history", "runs"]).stdout;
    let total = output.split("With what it had lost before, it is ").nth(1).expect(&output);
    assert!((total.split('×').next().unwrap().parse::<f64>().unwrap() - 3.0).abs() < 0.1, "{total}");
}
