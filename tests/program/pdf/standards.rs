//! PDF/A-3b and PDF/UA-1, as veraPDF judges them.

use std::process::Command;

use super::small_pair;
use crate::commands::has_program;
use crate::support::{finish, project};

#[test]
fn verapdf_passes_each_standard_and_fails_a_plain_report() {
    if !has_program("veraPDF", "verapdf", &["--version"]) {
        return;
    }
    let scratch = small_pair();
    let history = project("sample-runs/numpy-nightly");
    scratch.write("old/specs.txt", "Host info:\n    commit: 1a2b3c4");
    scratch.write("new/specs.txt", "Host info:\n    commit: 5d6e7f8");
    scratch.succeed(&["report", "old", "new", "-o", "plain.pdf"]);
    for (standard, flavour) in [("a-3b", "3b"), ("ua-1", "ua1")] {
        let report = [
            "report",
            "--pdf-standard",
            standard,
            "--sign-off",
            "QA",
            "--repo-url",
            "https://example.com/a/b",
        ];
        scratch.succeed(&[&report[..], &["old", "new", "-o", "pair.pdf"]].concat());
        scratch.succeed(&[&report[..], &["--history", &history, "--brief", "-o", "history.pdf"]].concat());

        let mut validator = Command::new("verapdf");
        validator.args([
            "--flavour",
            flavour,
            "--format",
            "text",
            "--verbose",
            "pair.pdf",
            "history.pdf",
            "plain.pdf",
        ]);
        let said = finish(validator.current_dir(scratch.path("."))).stdout;
        let verdict =
            |file: &str| said.lines().find(|line| line.contains(file)).and_then(|line| line.get(..4));
        let verdicts = ["pair.pdf", "history.pdf", "plain.pdf"].map(verdict);
        assert_eq!(verdicts, ["PASS", "PASS", "FAIL"].map(Some), "{standard}:\n{said}");
    }
}
