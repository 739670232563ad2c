//! Outputs are whole or untouched, and never disturb an input.

use std::fs;

use super::{assert_has, assert_refused, pair, run, write_run};
use crate::support::{Scratch, finish};

fn entries(scratch: &Scratch, folder: &str) -> Vec<String> {
    let listed = fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<String> =
        listed.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_output_is_written_even_when_the_check_fails() {
    let scratch = pair();
    run(&scratch, "check old new -o r.json -o r.MD -o r.csv -o r.html --figures out/figures", 1);
    assert_eq!(entries(&scratch, "."), ["new", "old", "out", "r.MD", "r.csv", "r.html", "r.json"]);
    assert_has(&scratch.text("r.html"), &["<svg"]);
    let figures = entries(&scratch, "out/figures");
    assert!(figures.len() >= 2, "{figures:?}");
    for name in figures {
        assert_has(&scratch.text(&format!("out/figures/{name}")), &["<svg", "http://www.w3.org/2000/svg"]);
    }
}

#[test]
fn a_brief_pdf_is_the_same_whatever_else_is_written() {
    let scratch = pair();
    run(&scratch, "report old new --brief -o alone.pdf", 0);
    run(&scratch, "report old new --brief -o beside.pdf -o r.html --figures figures", 0);
    assert!(scratch.bytes("alone.pdf") == scratch.bytes("beside.pdf"));
}

#[test]
fn an_unwritable_output_is_found_before_any_input_is_read() {
    let scratch = pair();
    scratch.write("folder.pdf/file", "");
    for (output, words) in [
        ("-o r.docx", ["r.docx", ".pdf"]),
        ("-o absent/r.pdf", ["absent/r.pdf", "folder does not exist"]),
        ("-o folder.pdf", ["folder.pdf", "is a folder"]),
        ("--figures folder.pdf/file", ["folder.pdf/file", "cannot be written"]),
    ] {
        assert_refused(&scratch, &format!("report mistyped -o r.json {output}"), &words);
    }
    assert_eq!(entries(&scratch, "."), ["folder.pdf", "new", "old"]);
}

#[test]
fn nothing_is_written_into_a_run() {
    let scratch = pair();
    for output in
        ["-o new/r.json", "-o old/../new/r.pdf", "--figures new/a/b", "--figures absent/../new/figures"]
    {
        assert_refused(&scratch, &format!("report old new {output}"), &["inside `new`", "outside"]);
    }
    assert_refused(&scratch, "report .", &["report.pdf", "inside `.`", "-o"]);
    assert_eq!(entries(&scratch, "new"), ["suite.dat"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::new();
    let table = "name,time_ms\nsort,1\n";
    scratch.write("results.csv", table);
    assert_refused(&scratch, "report results.csv -o ./results.csv", &["never overwritten"]);
    assert_refused(&scratch, "report --history results.csv -o results.csv", &["never overwritten"]);
    assert_eq!(scratch.text("results.csv"), table);
}

#[test]
fn a_document_may_lie_beside_the_runs_of_a_history() {
    let scratch = Scratch::new();
    for night in 1..=7 {
        write_run(&scratch, &format!("night-{night}"), &[("sort", 2.0 + 0.001 * f64::from(night % 3))]);
    }
    let first = run(&scratch, "check --history . -o summary.md", 0);
    let second = run(&scratch, "check --history . -o other.md", 0);
    assert_eq!((first.stderr, scratch.text("summary.md")), (second.stderr, scratch.text("other.md")));
    assert_refused(&scratch, "check --history . -o night-8.csv", &["inside"]);
    assert_refused(&scratch, "check --history . -o night-7/summary.md", &["inside"]);
}

#[test]
fn a_failure_of_one_output_leaves_the_others_as_they_were() {
    let scratch = pair();
    scratch.write("r.json", "earlier");
    scratch.write("logo.png", "not an image");
    run(&scratch, "report old new -o r.json -o r.pdf --logo logo.png", 2);
    assert_eq!(scratch.text("r.json"), "earlier");
    assert_eq!(entries(&scratch, "."), ["logo.png", "new", "old", "r.json"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    /// Runs the program after some commands of the shell.
    fn after(scratch: &Scratch, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_perfpress")]);
        shell.current_dir(scratch.path("."));
        shell
    }

    /// A limit on the size of files stands in for a full disk: the CSV fits under it and the JSON does not.
    #[test]
    fn a_full_disk_or_a_kill_in_mid_write_leaves_the_earlier_outputs() {
        let scratch = pair();
        let outputs = ["r.csv", "r.json"];
        outputs.iter().for_each(|name| scratch.write(name, "earlier"));
        let arguments = "report old new -o r.csv -o r.json";

        let full = finish(&mut after(&scratch, "trap '' XFSZ; ulimit -f 2", arguments));
        assert_eq!(full.status, 2);
        assert_has(&full.stderr, &["r.json: cannot be written"]);
        assert_eq!(entries(&scratch, "."), ["new", "old", "r.csv", "r.json"]);

        let killed = after(&scratch, "ulimit -c 0; ulimit -f 2", arguments).output().unwrap();
        assert!(!killed.status.success());
        assert_eq!(outputs.map(|name| scratch.text(name)), ["earlier"; 2]);
    }

    #[test]
    fn permissions_follow_the_umask_or_the_earlier_file() {
        let scratch = pair();
        scratch.write("kept.csv", "earlier");
        fs::set_permissions(scratch.path("kept.csv"), fs::Permissions::from_mode(0o600)).unwrap();
        assert_eq!(
            finish(&mut after(&scratch, "umask 022", "report old -o kept.csv -o fresh.csv")).status,
            0
        );
        let mode = |name| fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777;
        assert_eq!((mode("kept.csv"), mode("fresh.csv")), (0o600, 0o644));

        fs::set_permissions(scratch.path("kept.csv"), fs::Permissions::from_mode(0o444)).unwrap();
        assert_refused(&scratch, "report old -o kept.csv", &["read-only"]);
    }

    #[test]
    fn a_link_is_written_through_but_not_into_a_run() {
        let scratch = pair();
        scratch.write("archive/1.csv", "earlier");
        for (link, target) in [("latest.csv", "archive/1.csv"), ("next.csv", "archive/2.csv")] {
            symlink(target, scratch.path(link)).unwrap();
            run(&scratch, &format!("report old -o {link}"), 0);
            assert_has(&scratch.text(target), &["sort"]);
        }
        symlink("old/suite.dat", scratch.path("trap.csv")).unwrap();
        assert_refused(&scratch, "report old -o trap.csv", &["inside `old`"]);
        symlink("loop.csv", scratch.path("loop.csv")).unwrap();
        assert_refused(&scratch, "report old -o loop.csv", &["cannot be written"]);
    }
}
