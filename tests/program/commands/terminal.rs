//! What `check` and `report` print.

use unicode_width::UnicodeWidthStr;

use super::{all_slower, assert_has, pair, run, write_run};
use crate::support::{Scratch, finish};

/// The cells of the line that starts with this one.
#[track_caller]
fn row<'a>(text: &'a str, first: &str) -> Vec<&'a str> {
    let cells =
        |line: &'a str| line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect::<Vec<_>>();
    text.lines().map(cells).find(|cells| cells.first() == Some(&first)).unwrap_or_else(|| panic!("{text}"))
}

#[test]
fn check_lists_the_worst_first_and_ends_with_the_gate() {
    let text = run(&pair(), "check old new", 1).stdout;
    assert_eq!(row(&text, "Regressed (2)")[1..4], ["old", "new", "change"]);
    assert_eq!(row(&text, "sort")[1..4], ["2.00 ms", "6.00 ms", "3.00× slower"]);
    assert_eq!(row(&text, "hash")[1..4], ["5.00 ms", "4.00 ms", "1.25× faster"]);
    assert!(["  sort", "  parse", "  hash", "  copy"].map(|name| text.find(name).unwrap()).is_sorted());
    assert!(text.lines().last().unwrap().starts_with("Check failed: 2 benchmarks regressed"), "{text}");
}

#[test]
fn columns_line_up_whatever_the_script() {
    let text =
        run(&all_slower(&["sort", "高速フーリエ変換", "e\u{301}te\u{301}"]), "check old new", 1).stdout;
    let columns: Vec<_> =
        text.lines().filter_map(|line| Some(line.split_once("  2.00 ms")?.0.width())).collect();
    assert_eq!(columns, [columns[0]; 3], "{text}");
}

#[test]
fn a_long_list_is_cut_until_all_cases_are_asked_for() {
    let scratch = all_slower(&(0..50).map(|at| format!("kernel{at}x")).collect::<Vec<_>>());
    let rows = |text: &str| text.lines().filter(|line| line.starts_with("  kernel")).count();
    let text = run(&scratch, "check old new", 1).stdout;
    assert_eq!(rows(&text), 20);
    assert_has(&text, &["and 30 more; --all-cases"]);
    assert_eq!(rows(&run(&scratch, "check old new --all-cases", 1).stdout), 50);
    assert_eq!(rows(&run(&scratch, "report old new -o r.csv", 0).stdout), 5);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let scratch = pair();
    let is_coloured = |flags: &[&str], variables: &[(&str, &str)]| {
        let mut command = scratch.command(&[&["check", "old", "new"], flags].concat());
        finish(command.envs(variables.iter().copied())).stdout.contains('\x1b')
    };
    assert!(!is_coloured(&[], &[]));
    assert!(is_coloured(&["--color", "always"], &[]));
    assert!(is_coloured(&[], &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[], &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(!is_coloured(&["--color", "never"], &[("CLICOLOR_FORCE", "1")]));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let scratch = all_slower(&["bell\x07and\u{202e}back", &"long".repeat(1000)]);
    let finished =
        scratch.run(&["check", "old", "new", "--color=always", "--label=\x1b[2Jold", "--label=new"]);
    assert_has(&finished.stdout, &[r"\u{1b}[2Jold", r"bell\u{7}and"]);
    let text = finished.stdout + &finished.stderr;
    assert!(!text.contains(['\x07', '\u{202e}']) && !text.contains("\x1b[2J"), "{text}");
    assert!(text.lines().all(|line| line.len() < 1000), "{text}");
}

#[test]
fn lost_cases_and_further_candidates_are_shown() {
    let scratch = pair();
    write_run(&scratch, "third", &[("copy", 1.0), ("fresh", 1.0)]);
    let text = run(&scratch, "check old new third", 1).stdout;
    assert_has(&text, &["old → new", "old → third", "Missing (3)", "New (1)", "  fresh"]);
}

#[test]
fn one_run_is_listed_with_its_values() {
    let text = run(&pair(), "report old -o r.csv", 0).stdout;
    assert_has(&text, &["4 benchmarks"]);
    assert_eq!(row(&text, "parse")[1], "20.0 ms");
}

#[test]
fn a_history_shows_what_is_still_open() {
    let scratch = Scratch::new();
    for night in 1..=16 {
        let wobble = 1.0 + 0.002 * f64::from(night % 3);
        let sort = if night < 10 { 2.0 } else { 3.0 };
        write_run(
            &scratch,
            &format!("nights/n{night}"),
            &[("sort", sort * wobble), ("copy", wobble), ("hash", wobble)],
        );
    }
    let text = run(&scratch, "check --history nights -o r.md", 0).stdout;
    assert_has(&text, &["Not yet fixed (1)", "1.50× slower", "n10", "Check passed"]);
    assert_has(&scratch.text("r.md"), &["Not yet fixed (1)", "| `sort` |"]);
}

#[test]
fn describe_takes_any_runs_and_is_silent_about_verdicts() {
    let scratch = pair();
    assert!(run(&scratch, "check old new", 1).stderr.contains("single-process"));
    assert!(!run(&scratch, "describe old new", 0).stderr.contains("single-process"));
    write_run(&scratch, "other", &[("encode", 1.0)]);
    assert_has(
        &run(&scratch, "describe old other -o both.pdf -o both.html -o both.md", 0).stdout,
        &["sort", "encode"],
    );
    run(&scratch, "check old other", 2);
}
