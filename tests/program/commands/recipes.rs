//! The scripts and the workflow in `docs/recipes.md`.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use super::manual::{blocks, page};
use super::{assert_has, has_program};
use crate::support::{Finished, Scratch, finish};

fn write_program(scratch: &Scratch, name: &str, script: &str) {
    let path = format!("bin/{name}");
    scratch.write(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A stand-in for a benchmark, whose time differs a little from one execution to the next.
fn write_benchmark(scratch: &Scratch, name: &str, time: u32) {
    let script = format!(
        "echo >> executions; n=$(wc -l < executions)\n\
         printf 'BenchmarkSort 100 %d ns/op\\nPASS\\n' $(({time} + n % 7)) > \"${{1#*=}}\""
    );
    write_program(scratch, name, &script);
}

/// Runs the recipe that has this name in its usage line.
fn run_recipe(scratch: &Scratch, name: &str, arguments: [&str; 2]) -> Finished {
    let page = page("docs/recipes.md");
    let script = blocks(&page, "bash").into_iter().find(|block| block.contains(name)).unwrap();
    let program = Path::new(env!("CARGO_BIN_EXE_perfpress")).parent().unwrap().display();
    let path = format!("{}:{program}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    finish(shell.args(["-c", script, name]).args(arguments).env("PATH", path).current_dir(scratch.path(".")))
}

#[test]
fn alternating_the_builds_gives_replicates() {
    let scratch = Scratch::new();
    write_benchmark(&scratch, "base", 1000);
    write_benchmark(&scratch, "head", 1100);
    assert_eq!(run_recipe(&scratch, "alternate.sh", ["base", "head"]).status, 0);
    let report = scratch.report(&["results/base", "results/head"]);
    let case = &report["comparisons"][0]["cases"][0];
    assert_eq!([&case["evidence"], &case["verdict"]], ["replicates", "regressed"]);
}

#[test]
fn the_nightly_job_mails_a_regression() {
    let scratch = Scratch::new();
    write_program(&scratch, "mail", "{ echo \"$2\"; cat; } > mailed");
    write_program(&scratch, "date", "cat today");
    for (night, time, status) in [("2026-11-01", 1000, 2), ("2026-11-02", 1000, 0), ("2026-11-03", 1500, 1)] {
        scratch.write("today", night);
        write_benchmark(&scratch, "bench", time);
        assert_eq!(run_recipe(&scratch, "nightly.sh", ["bench", "team"]).status, status, "{night}");
    }
    assert_has(&scratch.text("mailed"), &["Performance regressed on 2026-11-03", "BenchmarkSort"]);
    assert!(scratch.bytes("reports/2026-11-03.pdf").starts_with(b"%PDF"));
}

#[test]
fn the_github_workflow_passes_actionlint() {
    if !has_program("actionlint", "actionlint", &["-version"]) {
        return;
    }
    let (scratch, page) = (Scratch::new(), page("docs/recipes.md"));
    let lint = |workflow: &str| {
        scratch.write("workflow.yml", workflow);
        finish(Command::new("actionlint").arg("workflow.yml").current_dir(scratch.path(".")))
    };
    let workflow = blocks(&page, "yaml").into_iter().find(|block| block.contains("runs-on")).unwrap();
    let linted = lint(workflow);
    assert_eq!(linted.status, 0, "{}", linted.stdout);
    assert_eq!(lint(&workflow.replace("runs-on", "run-on")).status, 1);
}
