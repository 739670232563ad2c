//! The HTML page in Chromium. `probe.js` uses it as a reader would, in three frames of one page.

use std::process::Command;
use std::sync::LazyLock;

use quick_xml::escape::{escape, unescape};
use serde_json::{Value, json};

use super::write_pair;
use crate::support::{Scratch, finish, skip};

const MARKUP: &str =
    "</td></svg><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>";

/// What the probe found; nothing without Chromium. One start of the browser serves every test.
static FOUND: LazyLock<Option<Value>> = LazyLock::new(|| {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let mut programs =
        folders.iter().flat_map(|folder| ["chromium", "chromium-browser"].map(|name| folder.join(name)));
    let mut chromium = Command::new(programs.find(|path| path.is_file())?);
    let scratch = Scratch::new();
    scratch.write("probe.html", probe(&page(&scratch)));

    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    chromium.args(is_root(&scratch).then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    let finished = finish(chromium.arg(scratch.path("probe.html")));
    let found =
        finished.stdout.split_once("<pre id=\"found\">").and_then(|(_, rest)| rest.split_once("</pre>"));
    let (found, _) = found.unwrap_or_else(|| panic!("Chromium gave no page: {}", finished.stderr));
    Some(serde_json::from_str(&unescape(found).unwrap()).expect(found))
});

fn page(scratch: &Scratch) -> String {
    // By their text, the times and the changes would sort in other orders than by their values.
    let cases =
        [("medium", 30.0, 90.0), ("small", 0.9, 0.972), ("large", 2000.0, 2400.0), ("steady", 1.0, 1.0)];
    write_pair(scratch, "sizes", cases.map(|(name, old, new)| (name.into(), old, new)));
    write_pair(scratch, "others", [(MARKUP.into(), 1.0, 0.5), ("long".repeat(60), 1.0, 0.7)]);
    scratch.succeed(&["report", "old", "new", "-o", "report.html", "--title", MARKUP, "--note", MARKUP]);
    scratch.text("report.html")
}

fn probe(page: &str) -> String {
    let frame =
        |attributes| format!("<iframe {attributes} height=\"700\" srcdoc=\"{}\"></iframe>", escape(page));
    let frames = [
        "id=\"desk\" width=\"1100\" style=\"color-scheme: light\"",
        "id=\"phone\" width=\"360\" style=\"color-scheme: dark\"",
        "id=\"plain\" width=\"1100\" sandbox=\"allow-same-origin\"",
    ];
    let (frames, script) = (frames.map(frame).concat(), include_str!("probe.js"));
    format!(
        "<!DOCTYPE html><meta charset=\"utf-8\"><pre id=\"found\"></pre>{frames}<script>{script}</script>"
    )
}

/// Chromium refuses to start its sandbox as root.
#[cfg(unix)]
fn is_root(scratch: &Scratch) -> bool {
    std::os::unix::fs::MetadataExt::uid(&scratch.path("probe.html").metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Scratch) -> bool {
    false
}

fn found(part: &str) -> Option<&'static Value> {
    if FOUND.is_none() {
        skip("chromium");
    }
    FOUND.as_ref().map(|found| &found[part])
}

#[test]
fn tables_sort_by_value_and_not_by_text() {
    let Some(sorted) = found("sorted") else { return };
    assert_eq!(sorted["asWritten"], json!(["medium", "large", "small"]));
    assert_eq!(sorted["byName"], json!(["large", "medium", "small"]));
    assert_eq!(sorted["byBaseline"], json!(["small", "medium", "large"]));
    assert_eq!(sorted["byBaselineAgain"], json!(["large", "medium", "small"]));
    assert_eq!(sorted["byChange"], json!(["medium", "large", "small"]));
}

#[test]
fn the_filter_finds_folded_rows_and_their_groups() {
    let Some(filtered) = found("filtered") else { return };
    assert_eq!(filtered["rows"], json!(["steady"]));
    assert_eq!(filtered["groups"], json!(["sizes"]));
    assert_eq!(filtered["rowsAfterwards"].as_array().unwrap().len(), 3);
}

#[test]
fn pointing_at_a_figure_shows_its_values() {
    let Some(tooltip) = found("tooltip") else { return };
    assert!(
        tooltip.as_str().unwrap().starts_with("medium\nold: 30.0 ms\nnew: 90.0 ms, 3.0× slower"),
        "{tooltip}"
    );
}

#[test]
fn a_phone_does_not_scroll_sideways() {
    let Some(overflow) = found("phoneOverflow") else { return };
    assert_eq!(overflow, 0);
}

#[test]
fn dark_mode_is_light_on_dark() {
    let Some(lightness) = found("lightness") else { return };
    let of = |frame: &str, part: &str| lightness[frame][part].as_f64().unwrap();
    assert!(of("desk", "paper") > 240.0 && of("desk", "ink") < 60.0, "{lightness}");
    assert!(of("phone", "paper") < 40.0 && of("phone", "ink") > 200.0, "{lightness}");
    assert_eq!(
        (&lightness["desk"]["inverted"], &lightness["phone"]["inverted"]),
        (&json!(false), &json!(true))
    );
}

#[test]
fn markup_in_names_stays_text() {
    let Some(markup) = found("markup") else { return };
    assert_eq!(
        *markup,
        json!({ "title": MARKUP, "heading": MARKUP, "images": 0, "scripts": 1, "requests": 0 })
    );
}

#[test]
fn the_page_reads_without_its_script() {
    let Some(plain) = found("plain") else { return };
    assert_eq!(*plain, json!({ "rows": ["medium", "large", "small"], "controls": 0, "hasTooltips": true }));
}
