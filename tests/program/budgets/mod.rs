//! Percentiles, and the limits that a run must keep to. Expected values come from NumPy 2.4 and SciPy 1.17.

mod limits;
mod outputs;
mod percentiles;

use serde_json::Value;

use crate::support::{Scratch, project};

/// A path in the sample of a service.
fn service(path: &str) -> String {
    project(&format!("sample-runs/service/{path}"))
}

/// The exit status of `check`, with its JSON.
fn check(scratch: &Scratch, arguments: &[&str]) -> (i32, Value) {
    let finished = scratch.run(&[&["check", "-o", "check.json"], arguments].concat());
    assert!(finished.status < 2, "{arguments:?}: {}", finished.stderr);
    (finished.status, scratch.json("check.json"))
}

/// 1, 2 and so on.
fn up_to(last: u32) -> Vec<f64> {
    (1..=last).map(f64::from).collect()
}
