//! Every real result file in the reference data loads.

use walkdir::WalkDir;

use super::*;
use crate::support::{shared, warning_codes};

/// What lies among the results but is none: published tables and metadata.
fn is_result(path: &str) -> bool {
    let is_output = path.contains("/benchstat/") && !path.ends_with(".txt");
    let endings = [".md", ".expected", "/machine.json", "/benchmarks.json"];
    !is_output && !endings.iter().any(|ending| path.ends_with(ending))
}

fn assert_loads(path: &str) {
    let report = Scratch::new().report(&[path]);
    assert!(!cases(&report).as_array().unwrap().is_empty(), "{path}");
    let is_damaged =
        |code: &&str| ["unreadable", "cut-short", "damaged-row", "bad-value", "unfinished"].contains(code);
    // That file tests the order of rows, and has no times in them.
    assert_eq!(warning_codes(&report).iter().any(is_damaged), path.ends_with("/test4_run.json"), "{path}");
}

fn assert_files_load(folders: &[&str]) {
    for folder in folders {
        let Some(root) = shared(&format!("corpus/{folder}")) else { return };
        let files =
            WalkDir::new(root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        let files: Vec<String> =
            files.map(|entry| entry.path().display().to_string()).filter(|path| is_result(path)).collect();
        assert!(!files.is_empty(), "{folder}");
        files.iter().for_each(|path| assert_loads(path));
    }
}

#[test]
fn python_results_load() {
    assert_files_load(&["asv", "pyperf", "pytest-benchmark"]);
}

#[test]
fn text_results_load() {
    assert_files_load(&["go-bench", "libtest", "catch2"]);
}

#[test]
fn other_results_load() {
    assert_files_load(&["benchmarkdotnet", "google-benchmark", "hyperfine", "jmh", "nvbench"]);
    for folder in ["alpha-micrograd", "swap-queue/before", "swap-queue/after"] {
        shared(&format!("corpus/criterion/{folder}")).inspect(|path| assert_loads(path));
    }
}
