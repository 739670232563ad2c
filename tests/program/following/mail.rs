//! `-o FILE.eml`, read back by Python's `email` package.

use std::process::Command;

use serde_json::{Value, json};

use crate::commands::{assert_has, has_program, pair, run};
use crate::support::{Scratch, finish};

/// What read_mail.py finds, if there is a Python.
pub fn parsed(scratch: &Scratch, name: &str) -> Option<Value> {
    has_program("Python", "python3", &["--version"]).then(|| {
        let script = include_str!("read_mail.py");
        let finished = finish(Command::new("python3").args(["-c", script]).arg(scratch.path(name)));
        assert_eq!(finished.status, 0, "{}", finished.stderr);
        let mail: Value = serde_json::from_str(&finished.stdout).unwrap();
        assert_eq!(mail["defects"], json!([]));
        mail
    })
}

#[test]
fn the_mail_has_the_decision_the_summary_and_the_pdf() {
    let scratch = pair();
    let line = ["check", "old", "new", "--brief", "--mail-to", "a@example.com, Büro <b@example.com>", "-o"];
    assert_eq!(scratch.run(&[&line[..], &["m.eml", "-o", "r.pdf"]].concat()).status, 1);
    assert_eq!(scratch.run(&[&line[..], &["again.eml"]].concat()).status, 1);
    assert!(scratch.bytes("m.eml") == scratch.bytes("again.eml"));
    assert!(scratch.text("m.eml").lines().all(|line| line.len() <= 78 && line.is_ascii()));

    let Some(mail) = parsed(&scratch, "m.eml") else { return };
    assert!(mail["subject"].as_str().unwrap().starts_with("Fail: 2 benchmarks "), "{}", mail["subject"]);
    assert_eq!(mail["to"], json!([["", "a@example.com"], ["Büro", "b@example.com"]]));
    assert_eq!(mail["date"], 1_798_156_800.0);
    let types = ["multipart/mixed", "multipart/alternative", "text/plain", "text/html", "application/pdf"];
    assert_eq!(mail["types"], json!(types));
    assert!(scratch.bytes("attached-report.pdf") == scratch.bytes("r.pdf"));
    let [text, html] = ["text", "html"].map(|part| mail[part].as_str().unwrap());
    for body in [text, html] {
        assert_has(body, &["sort", "× slower", "parse"]);
    }
    for unsafe_part in ["<style", "<script", "<svg", "<details", "src=", "class=", "\u{1b}"] {
        assert!(!html.contains(unsafe_part) && !text.contains(unsafe_part), "{unsafe_part}");
    }
}

#[test]
fn users_text_adds_no_header_or_markup_and_does_not_end_the_mail() {
    let scratch = pair();
    let (title, note) = ("=?utf-8?q?x?=\r\nBcc: x@example.com", "<img src=x>\n.\n.\nThe end");
    scratch.succeed(&["report", "old", "new", "--brief", "-o", "m.eml", "--title", title, "--note", note]);
    assert!(scratch.text("m.eml").lines().all(|line| line != "."));
    let Some(mail) = parsed(&scratch, "m.eml") else { return };
    let headers = ["Subject", "Date", "Message-ID", "Auto-Submitted", "MIME-Version", "Content-Type"];
    assert_eq!(mail["headers"], json!(headers));
    assert_has(mail["subject"].as_str().unwrap(), &[r"?utf-8?q?x?=\r\nBcc: x@example.com"]);
    assert_has(&mail["text"].as_str().unwrap().replace('\r', ""), &["<img src=x>\n\n.\n\n.\n\nThe end"]);
    assert_has(mail["html"].as_str().unwrap(), &["&lt;img src=x&gt;"]);
}

#[test]
fn what_is_no_address_is_refused() {
    let scratch = pair();
    let addresses = [
        "team",
        "a@example.com\nBcc: b@example.com",
        "a@example.com b@example.com",
        "A\r\nB <a@example.com>",
    ];
    for address in addresses {
        let finished = scratch.run(&["check", "old", "new", "-o", "m.eml", "--mail-to", address]);
        assert_eq!(finished.status, 2, "{address}");
        assert_has(&finished.stderr, &["expected an address"]);
    }
    run(&scratch, "check old new -o m.eml --mail-from nobody", 2);
    assert!(!scratch.path("m.eml").exists());
}
