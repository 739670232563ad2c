//! `perfpress record`.

use std::fs;

use serde_json::{Value, json};

use super::log;
use crate::commands::{assert_has, assert_refused, run};
use crate::support::Scratch;

fn with_results() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("results/bench.txt", log(1000, 1));
    scratch
}

fn children(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(scratch.path(folder)).into_iter().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// One field of each run of the history `h`, oldest first.
fn of_runs(scratch: &Scratch, field: &str) -> Value {
    let report = scratch.report(&["--history", "h"]);
    report["history"]["runs"].as_array().unwrap().iter().map(|run| run[field].clone()).collect()
}

#[test]
fn a_night_is_a_plain_folder_with_its_date_commit_and_machine() {
    let scratch = with_results();
    run(&scratch, "record results --history h --commit 1a2b3c4", 0);
    assert_eq!(children(&scratch, "h"), ["2026-12-25"]);
    assert_eq!(children(&scratch, "h/2026-12-25"), ["bench.txt", "specs.txt"]);
    assert_eq!(children(&scratch, "results"), ["bench.txt"]);
    assert_eq!(scratch.text("h/2026-12-25/bench.txt"), log(1000, 1));
    let night = &scratch.report(&["h/2026-12-25"])["runs"][0];
    assert_eq!([&night["date"], &night["commit"]], ["2026-12-25T00:00:00Z", "1a2b3c4"]);
    assert!(night["specs"]["Host info"]["cpu info"].is_string());
}

#[test]
fn runs_of_one_second_keep_the_order_in_which_they_were_recorded() {
    let scratch = with_results();
    let commits = Vec::from_iter((1..=11).rev().map(|number| format!("c{number}")));
    for commit in &commits {
        assert_eq!(run(&scratch, &format!("record results --history h --commit {commit}"), 0).stderr, "");
    }
    assert_eq!(of_runs(&scratch, "commit"), json!(commits));
}

#[test]
fn the_given_date_and_commit_overrule_those_of_the_harness() {
    let scratch = Scratch::new();
    let results = json!({
        "context": { "date": "2020-05-05T10:00:00+00:00", "commit": "own", "num_cpus": 2 },
        "benchmarks": [{ "name": "BM_sort", "iterations": 9, "real_time": 5.0, "cpu_time": 5.0, "time_unit": "ns" }],
    });
    scratch.write("a.json", results.to_string());
    run(&scratch, "record a.json --history h", 0);
    run(&scratch, "record a.json --history h --label a --date 2026-03-03 --commit third", 0);
    let late = run(&scratch, "record a.json --history h --label b --date 2026-02-02 --commit second", 0);
    assert_has(&late.stderr, &["will judge a instead"]);
    assert_eq!(of_runs(&scratch, "label"), json!(["2020-05-05", "b", "a"]));
    assert_eq!(of_runs(&scratch, "commit"), json!(["own", "second", "third"]));
}

#[test]
fn results_keep_their_own_specifications_in_any_encoding() {
    let specs = "Host info:\r\n    cpu info: Über 9\r\n    date: 2001-01-01";
    let wide = Vec::from_iter(format!("\u{feff}{specs}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [specs.as_bytes(), &wide] {
        let scratch = with_results();
        scratch.write("results/specs.txt", bytes);
        run(&scratch, "record results --history h --date 2026-01-02", 0);
        let night = &scratch.report(&["h/2026-01-02"])["runs"][0];
        assert_eq!(night["specs"]["Host info"], json!({ "cpu info": "Über 9", "date": "2001-01-01" }));
        assert_eq!(night["date"], "2026-01-02T00:00:00Z");
        assert_eq!(scratch.bytes("results/specs.txt"), bytes);
    }
}

#[test]
fn the_configuration_names_the_history() {
    let scratch = with_results();
    scratch.write("perfpress.toml", "history = 'h'\nlabel = ['main', 'branch']");
    run(&scratch, "record results --no-specs", 0);
    assert!(!scratch.text("h/2026-12-25/specs.txt").contains("Host info"));
}

#[test]
fn what_is_refused_leaves_the_history_as_it_was() {
    let scratch = with_results();
    run(&scratch, "record results --history h --label first", 0);
    scratch.write("notes/todo.txt", "nothing was measured");
    scratch.write("bench.md", log(1000, 2));
    for (line, words) in [
        ("record results", "--history DIR"),
        ("record absent --history h", "no such file"),
        ("record notes --history h", "no benchmark results"),
        ("record bench.md --history h", "extension"),
        ("record results --history h --label first", "already has a run"),
        ("record results --history h --label ../up", "cannot name"),
        ("record results --history h --date tonight", "expected a date"),
        ("record h/first --history h", "already in the history"),
        ("record . --history h", "inside the results"),
        ("record results --history bench.md", "is a file"),
    ] {
        assert_refused(&scratch, line, &[words]);
        assert_eq!(children(&scratch, "h"), ["first"], "{line}");
    }
}

#[test]
fn a_night_that_undated_runs_would_hide_is_refused() {
    let scratch = with_results();
    scratch.write("h/night-1/bench.txt", log(1000, 2));
    scratch.write("h/night-2/bench.txt", log(1000, 3));
    assert_refused(&scratch, "record results --history h", &["`night-2`", "--label"]);
    assert_eq!(children(&scratch, "h"), ["night-1", "night-2"]);
    run(&scratch, "record results --history h --label night-3", 0);
    assert_eq!(of_runs(&scratch, "label"), json!(["night-1", "night-2", "night-3"]));
}

#[cfg(unix)]
#[test]
fn links_become_files_and_others_may_read_the_night() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    scratch.write("elsewhere.txt", log(1000, 1));
    scratch.write("results/.gitignore", "*");
    for (target, link) in
        [("../elsewhere.txt", "bench.txt"), ("..", "up"), (".", "latest"), ("gone", "stale")]
    {
        symlink(target, scratch.path(&format!("results/{link}"))).unwrap();
    }
    run(&scratch, "record results --history h --label n", 0);
    fs::remove_file(scratch.path("elsewhere.txt")).unwrap();
    assert_eq!(children(&scratch, "h/n"), ["bench.txt", "specs.txt"]);
    assert_eq!(scratch.text("h/n/bench.txt"), log(1000, 1));
    let mode = |path| fs::metadata(scratch.path(path)).unwrap().permissions().mode();
    assert_eq!(mode("h/n"), mode("results"));
}
