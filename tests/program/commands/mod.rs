//! The command line, the configuration file, the text outputs and the manual.

mod configuration;
pub mod manual;
mod schema;
mod setup;
mod spreadsheet;
mod summary;
mod terminal;
mod usage;
mod writing;

use crate::support::Scratch;

/// Twelve samples that lie within 1% of a time in milliseconds.
fn around(time: f64) -> Vec<f64> {
    (0..12).map(|at| time * (0.9945 + 0.001 * f64::from(at))).collect()
}

/// Writes a run of one group.
fn write_run(scratch: &Scratch, run: &str, cases: &[(impl AsRef<str>, f64)]) {
    let rows: Vec<_> = cases.iter().map(|(name, time)| (name.as_ref(), around(*time))).collect();
    scratch.write_dat(&format!("{run}/suite.dat"), &rows);
}

/// Runs `old` and `new`: `sort` is 3 times slower, `parse` 10% slower, `hash` 25% faster, `copy` the same.
pub fn pair() -> Scratch {
    let scratch = Scratch::new();
    write_run(&scratch, "old", &[("copy", 1.0), ("parse", 20.0), ("hash", 5.0), ("sort", 2.0)]);
    write_run(&scratch, "new", &[("copy", 1.0), ("parse", 22.0), ("hash", 4.0), ("sort", 6.0)]);
    scratch
}

/// Runs `old` and `new`, in which each of these cases is 50% slower.
fn all_slower(names: &[impl AsRef<str>]) -> Scratch {
    let scratch = Scratch::new();
    for (run, time) in [("old", 2.0), ("new", 3.0)] {
        write_run(&scratch, run, &names.iter().map(|name| (name, time)).collect::<Vec<_>>());
    }
    scratch
}

/// Runs the program on words that are separated by spaces. It must end with this status.
#[track_caller]
pub fn run(scratch: &Scratch, line: &str, status: i32) -> crate::support::Finished {
    let finished = scratch.run(&line.split_whitespace().collect::<Vec<_>>());
    assert_eq!(finished.status, status, "{line}\n{}{}", finished.stdout, finished.stderr);
    finished
}

/// Asserts that the program refuses, with nothing on standard output and these words on standard error.
#[track_caller]
pub fn assert_refused(scratch: &Scratch, line: &str, words: &[&str]) {
    let finished = run(scratch, line, 2);
    assert_eq!(finished.stdout, "", "{line}");
    assert_has(&finished.stderr, words);
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// Whether a program from outside the project can be run; if not, the test is skipped.
pub fn has_program(description: &str, program: &str, arguments: &[&str]) -> bool {
    let output = std::process::Command::new(program).args(arguments).output();
    let is_present = output.is_ok_and(|output| output.status.success());
    if !is_present {
        crate::support::skip(description);
    }
    is_present
}
