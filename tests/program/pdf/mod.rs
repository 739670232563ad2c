//! The PDF: what it says, how it is laid out, and what a team can change.

mod commentary;
mod content;
mod groups;
pub mod layout;
mod metrics;
pub mod reader;
mod record;
mod standards;
mod templates;

use self::reader::Pdf;
use crate::support::Scratch;

/// The PDF of `perfpress report` with these arguments.
pub fn typeset(scratch: &Scratch, arguments: &[&str]) -> Pdf {
    scratch.succeed(&[&["report"], arguments].concat());
    Pdf::read(scratch.bytes("report.pdf"))
}

/// Twelve samples within half a percent of a time.
fn samples(time: f64) -> Vec<f64> {
    (0..12).map(|at| time * (1.0 + 0.001 * (f64::from(at) - 5.5))).collect()
}

/// Runs `old` and `new` of one group, in which each case's time is multiplied by its factor.
fn write_pair(scratch: &Scratch, group: &str, cases: &[(impl AsRef<str>, f64)]) {
    for (run, is_new) in [("old", false), ("new", true)] {
        let rows = cases.iter().enumerate().map(|(at, (name, factor))| {
            (name.as_ref(), samples((at + 1) as f64 * if is_new { *factor } else { 1.0 }))
        });
        scratch.write_dat(&format!("{run}/{group}.dat"), &Vec::from_iter(rows));
    }
}

/// A small pair in which `parse` takes 50% longer.
fn small_pair() -> Scratch {
    let scratch = Scratch::new();
    write_pair(&scratch, "codec", &[("parse", 1.5), ("print", 1.0), ("scan", 0.8)]);
    scratch
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in: {text}");
    }
}
