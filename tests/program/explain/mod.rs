//! What explains the numbers, against values worked out with SciPy, NumPy and Python's fractions.

mod causes;
mod cost;
mod distributions;
mod estimate;
mod steps;
mod throughput;

use serde_json::Value;

use crate::support::{Scratch, project};

/// The JSON of a report on the two runs of a sample.
fn sample_report(sample: &str, flags: &[&str]) -> Value {
    let [before, after] = ["before", "after"].map(|run| project(&format!("sample-runs/{sample}/{run}")));
    Scratch::new().report(&[&[&*before, &*after], flags].concat())
}

/// The first element of a list whose `key` has this value.
#[track_caller]
fn having<'a>(list: &'a Value, key: &str, value: &str) -> &'a Value {
    let found = list.as_array().unwrap().iter().find(|entry| entry[key] == value);
    found.unwrap_or_else(|| panic!("nothing has the {key} {value} in {list}"))
}

/// A table with one sweep, `copy`, of `column` against `n`.
fn write_sweep(scratch: &Scratch, file: &str, column: &str, points: &[(f64, f64)]) {
    let rows: String = points.iter().map(|(n, value)| format!("copy,{n},{value}\n")).collect();
    scratch.write(file, format!("name,n,{column}\n{rows}"));
}
