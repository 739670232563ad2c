//! Statistics and verdicts: what the analysis makes of runs whose truth is known.

mod cases;
mod coverage;
mod evidence;
mod gate;
mod known_answers;
mod pairing;
mod properties;
mod settings;

use serde_json::Value;

use crate::support::{Scratch, named};

/// Values around `center`, each `step` (a fraction) above the last, so that none are tied.
fn around(center: f64, n: usize, step: f64) -> Vec<f64> {
    (0..n).map(|at| center * (1.0 + step * (at as f64 - (n - 1) as f64 / 2.0))).collect()
}

/// Twenty samples within 0.1% of `center`.
fn steady(center: f64) -> Vec<f64> {
    around(center, 20, 1e-4)
}

/// A factor whose logarithm is normal, with the given deviation.
fn noise(random: &mut fastrand::Rng, deviation: f64) -> f64 {
    let radius = (-2.0 * (1.0 - random.f64()).ln()).sqrt();
    (deviation * radius * (std::f64::consts::TAU * random.f64()).cos()).exp()
}

/// The runs `old` and `new`, from each case's name and its samples on the two sides.
fn runs(cases: &[(&str, Vec<f64>, Vec<f64>)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write_dat("old/g.dat", &cases.iter().map(|(name, old, _)| (name, old)).collect::<Vec<_>>());
    scratch.write_dat("new/g.dat", &cases.iter().map(|(name, _, new)| (name, new)).collect::<Vec<_>>());
    scratch
}

/// The runs `old` and `new` as Go's output, each line repeated `count` times.
fn go_runs(old: &[&str], new: &[&str], count: usize) -> Scratch {
    let scratch = Scratch::new();
    for (run, lines) in [("old", old), ("new", new)] {
        let text: String = lines.iter().map(|line| format!("{line}\n").repeat(count)).collect();
        scratch.write(&format!("{run}/bench.txt"), text);
    }
    scratch
}

/// The report on `old` and `new`.
fn compare(scratch: &Scratch, flags: &[&str]) -> Value {
    scratch.report(&[&["old", "new"], flags].concat())
}

/// The exit status of `check` on `old` and `new`.
fn check(scratch: &Scratch, flags: &[&str]) -> i32 {
    scratch.run(&[&["check", "old", "new"], flags].concat()).status
}

/// The cases of the first comparison.
fn cases(report: &Value) -> &[Value] {
    report["comparisons"][0]["cases"].as_array().unwrap()
}

#[track_caller]
fn case<'a>(report: &'a Value, name: &str) -> &'a Value {
    named(&report["comparisons"][0]["cases"], name)
}

/// A field of the first comparison that holds text.
fn words<'a>(report: &'a Value, field: &str) -> &'a str {
    report["comparisons"][0][field].as_str().unwrap()
}
