//! `perfpress.toml`.

use serde_json::json;

use super::{assert_has, assert_refused, pair, run, write_run};
use crate::support::{Scratch, named};

fn configured(text: &str) -> Scratch {
    let scratch = pair();
    scratch.write("perfpress.toml", text);
    scratch
}

#[test]
fn the_file_sets_flags_and_the_command_line_wins() {
    let scratch = configured(
        "\u{feff}threshold = 300\r\nfail_on = ['failed', 'regressed']\r\nexclude = 'copy'\r\npeak = '2GB/s'\r\n\
         better = { time = 'lower' }\r\nquiet = true\r\n",
    );
    assert_eq!(run(&scratch, "check old new", 0).stdout, "");
    assert_ne!(run(&scratch, "check old new -v", 0).stdout, "");
    run(&scratch, "check old new --threshold 2", 1);
    run(&scratch, "check old new --no-config", 1);

    let settings = &scratch.report(&["old", "new", "--exclude", "hash"])["settings"];
    assert_eq!(settings["exclude"], json!(["hash"]));
    assert_eq!(settings["fail_on"], json!(["failed", "regressed"]));
    assert_eq!((&settings["peak"], &settings["better"]), (&json!(2e9), &json!({"time": "lower"})));
}

#[test]
fn paths_are_relative_to_the_file() {
    let scratch = pair();
    scratch.write("ci/settings.toml", "output = ['verdict.md']\ntitle = 'Nightly'\n");
    run(&scratch, "describe old --config ci/settings.toml", 0);
    assert!(!scratch.path("ci/verdict.md").exists());
    run(&scratch, "--config ci/settings.toml report old new", 0);
    assert!(scratch.text("ci/verdict.md").starts_with("# Nightly\n"));
    assert!(!scratch.path("report.pdf").exists());
    assert_refused(&scratch, "check old new --config absent.toml", &["absent.toml", "cannot be read"]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, line, words) in [
        ("alpha = 0.1\n\ntreshold = 5", 3, "Did you mean `threshold`?"),
        ("\n[[rule]]\npattern = 'a'", 2, "Did you mean `rules`?"),
        ("[[rules]]\npattern = 'a'\nignore = true\n[[rules]]\npatern = 'b'", 5, "Did you mean `pattern`?"),
        ("[[accepted]]\npattern = 'a'\nexpiry = 2030-01-01", 3, "Did you mean `expires`?"),
        ("[[rules]]\npattern = 'a'\nwarmup = 2", 3, "above the first table"),
        ("[rules]\npattern = 'a'", 1, "[[rules]]"),
        ("[[rules]]\npattern = 'a'", 2, "does nothing"),
        ("[[rules]]\npattern = '('\nignore = true", 2, "not a valid pattern"),
        ("[[rules]]\npattern = 'a'\nthreshold = -1", 3, "percentage"),
        ("[[accepted]]\npattern = 'a'\nlimit = 5", 2, "has no `reason`"),
        ("[[accepted]]\npattern = 'a'\nlimit = 5\nreason = 'r'\nexpires = '2030-02-30'", 5, "a day"),
        ("[names]\nsort = 1", 1, "`sort`"),
        ("\nalpha = 5", 2, "above 0 and below 1"),
        ("center = 'mode'", 1, "median, mean"),
        ("threshold = [1, 2]", 1, "single value"),
        ("brief = 'yes'", 1, "true or false"),
        ("fail-on = 'failed'\nfail_on = 'failed'", 2, "twice"),
        ("alpha = 0.1\ntitle = Nightly", 2, "not valid TOML"),
    ] {
        assert_refused(&configured(text), "check old new", &[&format!("perfpress.toml:{line}: "), words]);
    }
}

#[test]
fn rules_names_and_renames_apply() {
    let scratch = configured(
        "[[rules]]\npattern = 'par*'\nthreshold = 20\n[[rules]]\npattern = 'copy'\nignore = true\n\
         [[rules]]\npattern = 'hash'\nbetter = 'higher'\n[names]\nhash = 'Checksum'\n[renames]\nsort = 'order'\n",
    );
    write_run(&scratch, "new", &[("copy", 9.0), ("parse", 22.0), ("hash", 4.0), ("order", 6.0)]);
    assert_has(&run(&scratch, "check old new -o r.json", 1).stdout, &["Checksum"]);
    let cases = &scratch.json("r.json")["comparisons"][0]["cases"];
    assert_eq!(cases.as_array().unwrap().len(), 3);
    for (name, verdict) in [("parse", "unchanged"), ("hash", "regressed"), ("order", "regressed")] {
        assert_eq!(named(cases, name)["verdict"], verdict, "{name}");
    }
}

/// The tests' date is 2026-12-25.
#[test]
fn an_accepted_regression_passes_within_its_limit_and_its_time() {
    let accepting = |limit: u32, expires: &str| {
        configured(&format!(
            "[[accepted]]\npattern = 'parse'\nlimit = {limit}\nreason = 'It checks UTF-8.'\n{expires}"
        ))
    };
    let check = "check old new --exclude sort -o r.md";
    for expires in ["", "expires = 2026-12-25", "expires = '2026-12-25'"] {
        let scratch = accepting(15, expires);
        assert_has(&run(&scratch, check, 0).stdout, &["Accepted (1)", "It checks UTF-8."]);
        assert_has(&scratch.text("r.md"), &["It checks UTF-8."]);
    }
    run(&accepting(5, ""), check, 1);
    assert_has(&run(&accepting(15, "expires = 2026-12-24"), check, 1).stderr, &["expired"]);
}

#[test]
fn init_writes_a_file_that_only_turns_strict_on_and_keeps_the_users() {
    let scratch = pair();
    let plain = scratch.report(&["old", "new", "--strict"]);
    run(&scratch, "init", 0);
    assert_eq!(scratch.report(&["old", "new"]), plain);

    scratch.write("perfpress.toml", "mine");
    assert_refused(&scratch, "init", &["perfpress.toml", "--force"]);
    assert_eq!(scratch.text("perfpress.toml"), "mine");
    run(&scratch, "init --force", 0);
    assert_has(&scratch.text("perfpress.toml"), &["[[accepted]]"]);
}
