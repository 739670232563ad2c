use serde_json::Value;

use super::write_sweep;
use crate::support::{Scratch, assert_close};

const BANDWIDTH: &str = "bandwidth (GB/s)";

/// The estimates from a sweep, and what was said on standard error.
fn estimates(column: &str, points: &[(f64, f64)], flags: &str) -> (Value, String) {
    let scratch = Scratch::new();
    write_sweep(&scratch, "run.csv", column, points);
    let fixed = ["estimate", "run.csv", "-o", "out.json"];
    let finished = scratch.succeed(&fixed.into_iter().chain(flags.split(' ')).collect::<Vec<_>>());
    let estimates = scratch.json("out.json")["estimates"].take();
    assert!(finished.stdout.contains(estimates[0]["source"].as_str().unwrap()), "{}", finished.stdout);
    (estimates, finished.stderr)
}

#[track_caller]
fn assert_estimate(estimate: &Value, source: &str, value: f64) {
    assert_eq!(estimate["source"], source);
    assert_close(&estimate["value"], value, 1e-9);
}

#[test]
fn a_rate_is_measured_interpolated_or_saturated() {
    let points = [(1024.0, 10.0), (2048.0, 18.0), (4096.0, 36.0), (8192.0, 33.0)];
    let (found, warnings) = estimates(BANDWIDTH, &points, "--sweep copy --at 2KiB 2560 1e9 --clock 1800MHz");
    assert_estimate(&found[0], "measured", 18e9);
    assert_estimate(&found[1], "interpolated", 22.5e9);
    assert_estimate(&found[2], "saturated", 36e9);
    assert_close(&found[2]["bytes_per_cycle"], 20.0, 1e-12);
    assert_eq!(
        (&found[0]["at"], &found[0]["unit"], &found[0]["sweep"]),
        (&2048.0.into(), &"B/s".into(), &"copy".into())
    );
    assert_eq!(warnings, "");
}

#[test]
fn a_rate_that_has_fallen_stays_at_its_last_point() {
    let (found, warnings) =
        estimates(BANDWIDTH, &[(1.0, 10.0), (2.0, 40.0), (4.0, 30.0)], "--sweep copy --at 9");
    assert_estimate(&found[0], "saturated", 30e9);
    assert_eq!(found[0]["bytes_per_cycle"], Value::Null);
    assert!(warnings.contains("fallen to 75% of its peak"), "{warnings}");
}

#[test]
fn outside_its_points_a_curve_follows_its_cost_model() {
    let time = |n: f64| 5.0 + 0.5 * n * n;
    let (found, warnings) =
        estimates("time (s)", &[4.0, 8.0, 16.0, 32.0].map(|n| (n, time(n))), "--sweep copy --at 2 100");
    assert_estimate(&found[0], "extrapolated", 7.0);
    assert_estimate(&found[1], "extrapolated", 5005.0);
    assert_eq!(warnings.matches("5.00 s + 500 ms · n²").count(), 1, "{warnings}");

    let rate = |bytes: f64| bytes / (2000.0 + bytes / 10.0);
    let (found, _) =
        estimates(BANDWIDTH, &[1e3, 1e4, 1e5, 1e6].map(|n| (n, rate(n))), "--sweep copy --at 100");
    assert_estimate(&found[0], "extrapolated", rate(100.0) * 1e9);
}

#[test]
fn without_the_sweep_only_a_peak_answers() {
    let points = [(1.0, 1.0), (2.0, 2.0)];
    let (found, _) = estimates(BANDWIDTH, &points, "--sweep absent --at 5 --peak 2GiB/s");
    assert_estimate(&found[0], "theoretical", 2_147_483_648.0);

    let scratch = Scratch::new();
    write_sweep(&scratch, "run.csv", BANDWIDTH, &points);
    let finished = scratch.run(&["estimate", "run.csv", "--sweep", "absent", "--at", "5"]);
    assert_eq!(finished.status, 2);
    assert!(finished.stderr.contains("`copy`") && finished.stderr.contains("--peak"), "{}", finished.stderr);
}
