//! `--commentary`, in every document.

use super::{assert_says, small_pair, typeset};
use crate::following::mail::parsed;
use crate::support::Scratch;

const NOTES: &str = "# Why parse is slower

It now checks **every** byte; see [the ticket](https://example.com/7) and [this](javascript:alert(1)).

- First point
- <script>#panic(1)</script>

| Owner | Days |
|---|--:|
| Storage | 12 |
";

fn with_notes() -> Scratch {
    let scratch = small_pair();
    scratch.write("notes.md", NOTES);
    scratch
}

#[test]
fn it_follows_page_one() {
    let pdf = typeset(&with_notes(), &["old", "new", "--commentary", "notes.md"]);
    assert!(pdf.pages[1].text.starts_with("Commentary Why parse is slower It now checks every byte"));
    assert_says(&pdf.pages[1].text, &["First point", "<script>#panic(1)</script>", "Owner Days Storage 12"]);
}

#[test]
fn a_teams_own_document_does_not_lose_it() {
    let scratch = with_notes();
    scratch.write("mine/report.typ", "Ours.");
    let pdf = typeset(&scratch, &["old", "new", "--commentary", "notes.md", "--template", "mine"]);
    assert_says(&pdf.text(), &["Ours.", "Why parse is slower"]);
}

#[test]
fn the_other_documents_have_it_after_the_decision_with_only_its_safe_markup() {
    let scratch = with_notes();
    let outputs = ["-o", "r.html", "-o", "r.md", "-o", "r.eml"];
    scratch.succeed(&[&["report", "old", "new", "--commentary", "notes.md"][..], &outputs].concat());
    let mail = parsed(&scratch, "r.eml");
    let part = |name: &str| Some(mail.as_ref()?[name].as_str()?.to_owned());
    for text in [scratch.text("r.html"), scratch.text("r.md")].into_iter().chain(part("html")) {
        assert_says(&text, &["<b>every</b>", "https://example.com/7", "Storage"]);
        assert!(text.contains("&lt;script&gt;") || text.contains("```\n  <script>#panic(1)</script>\n  ```"));
        assert!(!text.contains("javascript:"));
        assert!(text.find("Next step").unwrap() < text.find("Why parse is slower").unwrap());
    }
    if let Some(text) = part("text") {
        assert_says(&text, &["the ticket <https://example.com/7>", "- First point", "Storage | 12"]);
    }
}

#[test]
fn a_file_that_is_absent_or_no_text_is_refused() {
    let scratch = small_pair();
    scratch.write("notes.pdf", "%PDF-1.7");
    for name in ["absent.md", "notes.pdf"] {
        let finished = scratch.run(&["report", "old", "new", "--commentary", name]);
        assert_eq!(finished.status, 2);
        assert_says(&finished.stderr, &[name]);
    }
}
