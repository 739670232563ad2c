//! The commands that need no results.

use super::{assert_has, assert_refused, run};
use crate::support::Scratch;

#[test]
fn the_demo_needs_no_data() {
    let scratch = Scratch::new();
    run(&scratch, "demo", 0);
    assert!(scratch.bytes("demo.pdf").starts_with(b"%PDF"));
    run(&scratch, "demo -o demo.json", 0);
    let report = scratch.json("demo.json");
    assert_eq!(report["comparisons"][0]["verdict"], "mixed");
    assert_eq!(report["runs"][1]["replicates"], 5);
}

#[test]
fn template_keeps_a_changed_file() {
    let scratch = Scratch::new();
    run(&scratch, "template ours/report", 0);
    run(&scratch, "template ours/report", 0);
    let built_in = scratch.text("ours/report/theme.typ");
    scratch.write("ours/report/theme.typ", "mine");
    assert_refused(&scratch, "template ours/report", &["theme.typ", "--force"]);
    assert_eq!(scratch.text("ours/report/theme.typ"), "mine");
    run(&scratch, "template ours/report --force", 0);
    assert_eq!(scratch.text("ours/report/theme.typ"), built_in);
}

#[test]
fn specs_are_read_back_as_a_runs_specifications() {
    let scratch = super::pair();
    run(&scratch, "specs -o old/specs.txt", 0);
    let report = scratch.report(&["old"]);
    assert!(!report["runs"][0]["specs"].as_object().unwrap().is_empty());
}

#[test]
fn help_completions_and_manual_pages_know_the_flags() {
    let scratch = Scratch::new();
    assert_has(&run(&scratch, "--help", 0).stdout, &["Examples:", "Exit status:"]);
    assert_has(&run(&scratch, "check --help", 0).stdout, &["Verdicts:", "--threshold", "Examples:"]);
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&run(&scratch, &format!("completions {shell}"), 0).stdout, &["threshold", "bonferroni"]);
    }
    assert_has(&run(&scratch, "man", 0).stdout, &[".TH", "check", "threshold"]);
    run(&scratch, "man pages", 0);
    assert_has(&scratch.text("pages/perfpress-check.1"), &["threshold"]);
}
