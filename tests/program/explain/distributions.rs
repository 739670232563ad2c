use serde_json::Value;

use super::having;
use crate::support::{Scratch, assert_close, named, project, warning_codes};

/// Twenty times around 1 ms that have no flaw.
fn steady() -> Vec<f64> {
    (0..20).map(|at| 1.0 + 0.001 * f64::from(at * 7 % 20)).collect()
}

#[test]
fn distributions_are_those_of_scipy() {
    let oracle: Value =
        serde_json::from_slice(&std::fs::read(project("tests/data/oracle.json")).unwrap()).unwrap();
    let pairs = oracle["pairs"].as_array().unwrap();
    let samples = |pair: &Value| serde_json::from_value::<Vec<f64>>(pair["baseline"].clone()).unwrap();
    let scratch = Scratch::new();
    let rows: Vec<_> =
        pairs.iter().enumerate().map(|(at, pair)| (format!("case{at}"), samples(pair))).collect();
    scratch.write_dat("run/oracle.dat", &rows);
    let report = scratch.report(&["run"]);
    for ((name, _), pair) in rows.iter().zip(pairs) {
        let (found, expected) =
            (&named(&report["runs"][0]["cases"], name)["distribution"], &pair["of_baseline"]);
        for (field, tolerance) in [("mean", 1e-11), ("geomean", 1e-11), ("sd", 1e-7)] {
            assert_close(&found[field], expected[field].as_f64().unwrap() * 1e-3, tolerance);
        }
        for field in ["skewness", "kurtosis"] {
            let error = found[field].as_f64().unwrap() - expected[field].as_f64().unwrap();
            assert!(error.abs() < 1e-6, "{name}: {field} is off by {error}");
        }
    }
}

#[test]
fn outliers_and_ranges_leave_out_the_warm_up() {
    let scratch = Scratch::new();
    let spiked = [&[50.0][..], &[2.0; 19], &[6.0]].concat();
    scratch.write_dat("run/g.dat", &[("spiked", spiked), ("zero", vec![50.0, 0.0, 1.0, 2.0, 5.0])]);
    let report = scratch.report(&["run", "--warmup", "1"]);
    let distribution = |name| &named(&report["runs"][0]["cases"], name)["distribution"];
    assert_eq!(
        (&distribution("spiked")["max"], &distribution("spiked")["outliers"]),
        (&0.006.into(), &0.05.into())
    );
    assert_eq!(distribution("zero")["geomean"], Value::Null);
    for quality in [&report["quality"][0], &report["quality"][0]["groups"][0]] {
        assert_close(&quality["range"]["min"], 4.0 / 2.2, 1e-7);
        assert_close(&quality["range"]["max"], 5.0 / 2.0, 1e-7);
        assert_close(&quality["dynamic_range"]["median"], (3.0 + 5.0) / 2.0, 1e-7);
        assert_close(&quality["outliers"]["mean"], 0.025, 1e-7);
    }
}

#[test]
fn each_flaw_gives_one_warning_with_a_remedy() {
    let scaled =
        |factor: fn(i32) -> f64| steady().iter().zip(0..).map(|(time, at)| time * factor(at)).collect();
    let mut rows: Vec<(String, Vec<f64>)> = vec![("steady".into(), steady())];
    for copy in 0..3 {
        rows.push((format!("warming{copy}"), scaled(|at| 1.0 + 0.85_f64.powi(at))));
        rows.push((format!("flipping{copy}"), scaled(|at| 1.0 + 0.4 * f64::from(at % 2))));
        rows.push((format!("ticking{copy}"), [0.001, 0.002].repeat(10)));
    }
    let scratch = Scratch::new();
    scratch.write_dat("run/g.dat", &rows);
    let report = scratch.report(&["run"]);
    assert_eq!(warning_codes(&report), ["trending-samples", "bimodal-samples", "timer-resolution"]);
    assert_eq!(
        ["trending", "bimodal", "coarse"].map(|flaw| report["quality"][0][flaw].as_u64().unwrap()),
        [3; 3]
    );
    let trend = having(&report["warnings"], "code", "trending-samples");
    assert_eq!(trend["message"], "Samples still trend in 3 of 10 cases in “run”, such as `warming0`.");
    assert!(trend["hint"].as_str().unwrap().contains("--warmup"));
}

#[test]
fn dropping_the_warm_up_ends_its_warning() {
    let scratch = Scratch::new();
    let warm_up = (0..20).map(|at| 3.0 - 0.1 * f64::from(at));
    scratch.write_dat("run/g.dat", &[("case", warm_up.chain(steady()).collect::<Vec<_>>())]);
    assert_eq!(warning_codes(&scratch.report(&["run"])), ["trending-samples"]);
    assert!(warning_codes(&scratch.report(&["run", "--warmup", "20"])).is_empty());
}

#[test]
fn describe_draws_the_runs_on_the_same_bins() {
    let scratch = Scratch::new();
    scratch.write_dat("old/g.dat", &[("narrow", vec![1.0, 1.0, 1.0, 1.0, 2.1]), ("wide", vec![1.0, 1000.0])]);
    scratch.write_dat("new/g.dat", &[("narrow", vec![5.0, 5.0])]);
    let printed = scratch.succeed(&["describe", "old", "new"]).stdout;
    let lines: Vec<String> =
        printed.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    assert_eq!(lines[2], "narrow old 5 1.00 ms 1.22 ms 2.10 ms 492 µs 1.16 ms 1.50 0.25 0% █···▂···········");
    assert_eq!(lines[3], "new 2 5.00 ms 5.00 ms 5.00 ms 0 s 5.00 ms – – 0% ···············█");
    assert!(lines[4].ends_with("█··············█ log"), "{printed}");
}
