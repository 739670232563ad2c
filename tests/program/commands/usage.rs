//! Exit statuses, flags and the standard streams.

use serde_json::json;

use super::{assert_has, assert_refused, pair, run};
use crate::support::{finish, numpy_pair};

#[test]
fn the_status_of_check_is_the_verdict() {
    let scratch = pair();
    let [old, new] = numpy_pair();
    assert_eq!(scratch.run(&["check", &old, &old]).status, 0);
    assert_eq!(scratch.run(&["check", &old, &new]).status, 1);
    run(&scratch, "check old new --threshold 300", 0);
    run(&scratch, "check old new --fail-on failed,removed", 0);
    run(&scratch, "check old new --filter hash --fail-on improved", 1);
}

#[test]
fn check_never_passes_with_nothing_to_compare() {
    let scratch = pair();
    std::fs::create_dir(scratch.path("empty")).unwrap();
    assert_refused(&scratch, "check old mistyped", &["mistyped"]);
    assert_refused(&scratch, "check old empty", &["empty"]);
    assert_refused(&scratch, "check old", &["two runs"]);
    assert_refused(&scratch, "check", &["no run"]);
    assert_refused(&scratch, "check old new --filter nothing", &["error"]);
    assert_refused(&scratch, "check old new --since old", &["--history"]);
}

#[test]
fn report_succeeds_whatever_it_finds_and_writes_a_pdf_by_default() {
    let scratch = pair();
    assert_has(&run(&scratch, "report old new", 0).stdout, &["sort", "3.00× slower", "Wrote report.pdf"]);
    assert!(scratch.bytes("report.pdf").starts_with(b"%PDF"));
}

#[test]
fn a_bad_value_is_refused_with_what_was_expected() {
    let scratch = pair();
    for (flag, expected) in [
        ("--alpha 0", "above 0 and below 1"),
        ("--alpha 5", "above 0 and below 1"),
        ("--alpha nan", "above 0 and below 1"),
        ("--threshold -1", "percentage"),
        ("--threshold inf", "percentage"),
        ("--warmup -1", "whole number"),
        ("--last 1", "2 or more"),
        ("--center mode", "median, mean"),
        ("--test anova", "mwu"),
        ("--fail-on regresed", "regressed"),
        ("--better time", "METRIC=higher"),
        ("--filter (", "not a valid pattern"),
        ("--exclude=", "empty"),
        ("--peak 1600", "1.6TB/s"),
        ("--peak 3GHz", "1.6TB/s"),
        ("--clock 0MHz", "1800MHz"),
        ("--degree many", "exact"),
        ("--paper a3", "a4, letter"),
        ("--logo absent.png", "absent.png"),
    ] {
        assert_refused(&scratch, &format!("check old new {flag}"), &[expected]);
    }
}

#[test]
fn flags_reach_the_settings() {
    let flags = "old new --center mean --test welch --correction none --alpha 0.01 --threshold 5% --warmup 2 \
        --better time=lower --fail-on removed,warning --exclude copy --peak 2GB/s --clock 1GHz --label a --label b";
    let report = pair().report(&flags.split_whitespace().collect::<Vec<_>>());
    let expected = json!({
        "center": "mean", "test": "welch", "correction": "none", "alpha": 0.01, "threshold": 5.0, "warmup": 2,
        "better": {"time": "lower"}, "fail_on": ["removed", "warning"], "exclude": ["copy"], "peak": 2e9, "clock": 1e9,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report["settings"][key], *value, "{key}");
    }
    assert_eq!(report["comparisons"][0]["candidate"], "b");
}

#[test]
fn warnings_go_to_standard_error_unless_quiet() {
    let scratch = pair();
    let loud = run(&scratch, "check old new", 1);
    assert_has(&loud.stderr, &["warning[single-process]", "hint:"]);
    assert!(!loud.stdout.contains("warning["));
    assert!(!loud.stderr.contains(['\r', '\x1b']), "a log gets no progress");
    let quiet = run(&scratch, "check old new -q", 1);
    assert_eq!(quiet.stdout + &quiet.stderr, "");
}

#[test]
fn verbose_lists_what_was_passed_over() {
    let scratch = pair();
    scratch.write("new/README.md", "Measured on a Tuesday.\n");
    assert!(!run(&scratch, "check old new", 1).stderr.contains("README.md"));
    assert_has(&run(&scratch, "check old new -v", 1).stderr, &["passed over", "README.md"]);
}

#[test]
fn timings_show_that_figures_are_drawn_only_when_needed() {
    let scratch = pair();
    let stages = |outputs: &str| -> Vec<String> {
        let finished = run(&scratch, &format!("check old new -q --timings {outputs}"), 1);
        finished.stderr.lines().map(|line| line.split(' ').next().unwrap().into()).collect()
    };
    assert_eq!(stages("-o r.json"), ["read", "analyse", "json", "write", "total"]);
    assert_eq!(stages("--figures f"), ["read", "analyse", "draw", "write", "total"]);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let scratch = pair();
    for (candidate, status) in [("old", 0), ("new", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished =
            finish(scratch.command(&["check", "old", candidate]).stdout(writer.try_clone().unwrap()));
        assert_eq!(finished.status, status);
        assert!(!finished.stderr.contains("pipe"), "{}", finished.stderr);
        assert_eq!(finish(scratch.command(&["check", "old", candidate]).stderr(writer)).status, status);
    }
}

#[test]
fn a_date_that_is_not_one_is_refused() {
    let finished = finish(pair().command(&["check", "old", "old"]).env("SOURCE_DATE_EPOCH", "yesterday"));
    assert_eq!(finished.status, 2);
    assert_has(&finished.stderr, &["SOURCE_DATE_EPOCH"]);
}
