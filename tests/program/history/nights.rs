//! Writes small synthetic histories, and reads what the program says of them.

use std::ops::Range;

use serde_json::Value;

use crate::support::Scratch;

/// Four groups of ten.
pub const CASES: usize = 40;

/// The name of a case, counted from 0.
pub fn name(case: usize) -> String {
    format!("case-{case:02}")
}

/// The names of a range of cases.
pub fn names(cases: Range<usize>) -> Vec<String> {
    cases.map(name).collect()
}

/// A factor within 2% of 1 that depends only on its two arguments, and is nearly normal.
pub fn noise(night: usize, case: usize) -> f64 {
    let mut rng = fastrand::Rng::with_seed((night * 1000 + case) as u64).fork();
    1.0 + 0.01 * ((0..4).map(|_| rng.f64()).sum::<f64>() - 2.0)
}

/// `runs/n00` and so on. `factor` is how much slower a case is in a night; NaN leaves it out.
pub fn history(nights: usize, factor: impl Fn(usize, usize) -> f64) -> Scratch {
    let scratch = Scratch::new();
    for night in 0..nights {
        for group in 0..CASES / 10 {
            let cases = (10 * group..10 * group + 10).filter(|&case| !factor(night, case).is_nan());
            let times =
                |case| [0.999, 1.0, 1.001].map(|jitter| jitter * factor(night, case) * noise(night, case));
            let rows: Vec<_> = cases.map(|case| (name(case), times(case))).collect();
            scratch.write_dat(&format!("runs/n{night:02}/group-{group}.dat"), &rows);
        }
    }
    scratch
}

/// `factor` where the condition holds, and otherwise 1.
pub fn when(condition: bool, factor: f64) -> f64 {
    if condition { factor } else { 1.0 }
}

/// The report on `runs`, with further arguments.
pub fn judge(scratch: &Scratch, arguments: &[&str]) -> Value {
    scratch.report(&[&["--history", "runs"], arguments].concat())
}

/// The sorted names in a list of cases.
pub fn names_in(cases: &Value) -> Vec<String> {
    let mut names: Vec<_> =
        cases.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

/// The sorted names of the cases that have a verdict.
pub fn with_verdict(report: &Value, verdict: &str) -> Vec<String> {
    let cases = report["comparisons"][0]["cases"].as_array().unwrap();
    names_in(&cases.iter().filter(|case| case["verdict"] == verdict).cloned().collect())
}

/// Asserts that the gate passes and that no case is called changed.
#[track_caller]
pub fn assert_quiet(report: &Value) {
    assert_eq!(report["gate"]["passed"], true, "{}", report["gate"]);
    assert_eq!(with_verdict(report, "improved"), [""; 0]);
}
