//! `--compare`, `rank` and `--matrix`.

mod compare;
mod matrix;
mod outputs;
#[cfg(feature = "pdf")]
mod pages;
mod ranking;

use serde_json::Value;

use crate::support::{Scratch, project};

fn releases() -> [String; 2] {
    ["6.2", "6.3"].map(|release| project(&format!("sample-runs/matrix/{release}")))
}

fn sorts() -> String {
    project("sample-runs/ranking/sorts.csv")
}

/// Writes the sample of sorts without the strings of `radix`, and returns the file's name.
fn uneven_sorts(scratch: &Scratch) -> &'static str {
    let all = std::fs::read_to_string(sorts()).unwrap();
    scratch.write(
        "uneven.csv",
        String::from_iter(all.split_inclusive('\n').filter(|it| !it.starts_with("strings,radix"))),
    );
    "uneven.csv"
}

/// Writes a platform's three cases, each taking this many times as long as usual.
fn platform(scratch: &Scratch, folder: &str, factor: f64, seed: usize) {
    let rows = [("a", 1.0), ("b", 2.0), ("c", 4.0)].map(|(name, time)| (name, around(time * factor, seed)));
    scratch.write_dat(&format!("{folder}/fft.dat"), &rows);
}

/// Twelve samples within 0.6% of a time.
fn around(time: f64, seed: usize) -> Vec<f64> {
    (0..12)
        .map(|at| time * (1.0 + ((at * 7 + seed * 5) % 13) as f64 * 0.001 - 0.006) + seed as f64 * 1e-7)
        .collect()
}

/// One field of each element of a list, as text.
fn column(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    list.as_array().unwrap().iter().map(|element| text(&element[field])).collect()
}
