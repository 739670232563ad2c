//! Rates, counts, zeros and extremes.

use serde_json::{Value, json};

use super::nights::*;
use crate::support::{Scratch, assert_close};

/// The report on one case that has one value in each run.
fn judge_values(unit: &str, values: impl IntoIterator<Item = f64>) -> Value {
    let scratch = Scratch::new();
    for (night, value) in values.into_iter().enumerate() {
        scratch.write(&format!("runs/n{night:02}.txt"), format!("BenchmarkSort 100 {value} {unit}\n"));
    }
    judge(&scratch, &[])
}

fn only_case(report: &Value) -> &Value {
    &report["comparisons"][0]["cases"][0]
}

#[test]
fn a_falling_rate_is_a_regression() {
    let rate = |night| 100.0 * noise(night, 0) * when(night >= 6, 0.8) * when(night == 13, 0.5);
    let report = judge_values("ops/s", (0..14).map(rate));
    let case = only_case(&report);
    assert_eq!(case["verdict"], "regressed");
    assert_close(&case["low"], 0.495, 0.02);
    assert_close(&case["high"], 0.505, 0.02);
    assert_close(&report["open"][0]["speedup"], 0.8, 0.02);
}

#[test]
fn a_count_is_exact_and_steps_from_zero() {
    let report = judge_values("allocs/op", [0.0, 0.0, 0.0, 9.0, 0.0, 0.0, 0.0, 2.0, 2.0]);
    assert_eq!([&only_case(&report)["evidence"], &only_case(&report)["verdict"]], ["exact", "unchanged"]);
    assert_eq!((&report["open"][0]["run"], &report["open"][0]["speedup"]), (&json!("n07"), &Value::Null));
    assert_eq!(
        only_case(&judge_values("allocs/op", [4.0, 4.0, 4.0, 4.0, 4.0, 4.0, 5.0]))["verdict"],
        "regressed"
    );
}

#[test]
fn a_count_that_wanders_is_judged_against_its_noise() {
    let report = judge_values("allocs/op", [50.0, 53.0, 48.0, 51.0, 47.0, 52.0, 49.0, 53.0]);
    assert_eq!(
        [&only_case(&report)["evidence"], &only_case(&report)["verdict"]],
        ["history", "inconclusive"]
    );
}

#[test]
fn a_noisy_rise_from_zero_is_new_once() {
    let values = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 5.1, 5.3];
    assert_eq!(only_case(&judge_values("ns/op", values[..8].to_vec()))["verdict"], "regressed");
    let report = judge_values("ns/op", values);
    assert_quiet(&report);
    assert_eq!(report["open"][0]["run"], "n07");
}

#[test]
fn one_case_gets_nearly_the_textbook_prediction_interval() {
    // From scipy.stats.ttest_ind on the logarithms of the first eight values and of the last.
    let report = judge_values("ns/op", [100.0, 103.0, 98.0, 101.0, 97.0, 102.0, 99.0, 104.0, 110.0]);
    assert_close(&only_case(&report)["p"], 0.00995653363, 0.5);
    assert_close(&only_case(&report)["low"], 0.859217275, 0.01);
}

#[test]
fn odd_series_give_a_report() {
    for values in
        [[5.0; 4], [0.0; 4], [1e-290, 1e290, 1.0, 1e290], [0.0, 1.0, 0.0, 2.0], [1.0, 1.0, 1.0, 0.0]]
    {
        let report = judge_values("ns/op", values.into_iter().cycle().take(12));
        assert_ne!(only_case(&report)["verdict"], "regressed", "{values:?}");
    }
}
