//! The HTML page in Chromium. `probe.js` uses it as a reader would, in a frame of one page.

use std::process::Command;
use std::sync::LazyLock;

use quick_xml::escape::unescape;
use serde_json::{Value, json};

use super::write_pair;
use crate::following::history_with_a_step;
use crate::support::{Scratch, finish, numpy_pair, skip};

const MARKUP: &str =
    "</td></svg><img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>";

/// What the probe found; nothing without Chromium. One start of the browser serves every test.
static FOUND: LazyLock<Option<Value>> = LazyLock::new(|| {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let mut programs =
        folders.iter().flat_map(|folder| ["chromium", "chromium-browser"].map(|name| folder.join(name)));
    let mut chromium = Command::new(programs.find(|path| path.is_file())?);
    let scratch = Scratch::new();
    write_pages(&scratch);
    let script = include_str!("probe.js");
    scratch.write(
        "probe.html",
        format!("<!DOCTYPE html><meta charset=\"utf-8\"><pre id=\"found\"></pre><div id=\"frames\"></div><script>{script}</script>"),
    );

    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    chromium.args(["--allow-file-access-from-files", "--virtual-time-budget=60000"]);
    chromium.args(is_root(&scratch).then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", scratch.path("profile").display()));
    let finished = finish(chromium.arg(scratch.path("probe.html")));
    let found =
        finished.stdout.split_once("<pre id=\"found\">").and_then(|(_, rest)| rest.split_once("</pre>"));
    let (found, _) = found.unwrap_or_else(|| panic!("Chromium gave no page: {}", finished.stderr));
    Some(serde_json::from_str(&unescape(found).unwrap()).expect(found))
});

fn write_pages(scratch: &Scratch) {
    // By their text, the times and the changes would sort in other orders than by their values.
    let cases =
        [("medium", 30.0, 90.0), ("small", 0.9, 0.972), ("large", 2000.0, 2400.0), ("steady", 1.0, 1.0)];
    write_pair(scratch, "sizes", cases.map(|(name, old, new)| (name.into(), old, new)));
    write_pair(scratch, "others", [(MARKUP.into(), 1.0, 0.5), ("long".repeat(60), 1.0, 0.7)]);
    scratch.succeed(&["report", "old", "new", "-o", "pair.html", "--title", MARKUP, "--note", MARKUP]);
    scratch.succeed(&["report", "old", "new", "old", "-o", "three.html"]);
    let [old, new] = numpy_pair();
    scratch.succeed(&["report", &old, &new, "-o", "numpy.html"]);

    let (long, history) = (Scratch::new(), history_with_a_step());
    write_pair(&long, "many", (0..2100).map(|at| (format!("c{at}x"), 1.0, if at < 100 { 1.5 } else { 2.0 })));
    long.succeed(&["report", "old", "new", "-o", "page.html"]);
    history.succeed(&["report", "--history", "history", "-o", "page.html"]);
    scratch.write("long.html", long.bytes("page.html"));
    scratch.write("history.html", history.bytes("page.html"));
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
    assert_eq!(sorted["byInterval"], json!(["medium", "large", "small"]));
}

#[test]
fn the_filter_finds_folded_rows_and_their_groups_by_name_only() {
    let Some(filtered) = found("filtered") else { return };
    assert_eq!(filtered["folded"], json!({ "rows": ["steady"], "groups": ["sizes"] }), "{filtered}");
    assert_eq!(filtered["byGroup"]["rows"], json!(["medium", "large", "small", "steady"]));
    assert_eq!(filtered["byTime"], json!({ "rows": [], "groups": [] }));
    assert_eq!(filtered["afterwards"].as_array().unwrap().len(), 3);
}

#[test]
fn a_name_from_anywhere_finds_its_row_and_its_figure() {
    let Some(pasted) = found("pasted") else { return };
    // The sample has four files of powers of two, with 13 lengths in each.
    assert_eq!(*pasted, json!({ "fromVerdict": [1, 1], "fromTable": [1, 1], "byFile": [52, 4] }));
}

#[test]
fn a_regression_leads_to_its_figure_and_rows_and_groups_have_addresses() {
    let Some(linked) = found("linked") else { return };
    let expected = json!({
        "clicked": ["#group-sizes", true, ["large"]],
        "row": ["#case-steady", true],
        "group": true,
        "order": ["sizes", "others"],
    });
    assert_eq!(*linked, expected);
}

#[test]
fn a_filter_outlasts_a_reload_and_a_visit_elsewhere() {
    let Some(remembered) = found("remembered") else { return };
    assert_eq!(*remembered, json!({ "reloaded": ["small", ["small"]], "back": ["small", ["small"]] }));
}

#[test]
fn a_benchmark_keeps_its_event_and_leads_to_its_chart() {
    let Some(history) = found("history") else { return };
    assert_eq!(*history, json!({ "moved": 1, "steady": 0, "all": 1, "chart": true }));
}

#[test]
fn no_row_is_hidden_without_a_word() {
    let Some((long, printed)) = found("long").zip(found("printed")) else { return };
    assert_eq!((&long["hiddenHeight"], &long["groups"]), (&json!(0), &json!(["many"])), "{long}");
    assert!(long["title"].as_str().unwrap().contains("(2,100) This page has the first 2,000"), "{long}");
    assert!(
        long["filtered"].as_str().unwrap().contains("0 shown; the other 100 were not searched"),
        "{long}"
    );
    assert_eq!(*printed, json!([6, 3]));
}

#[test]
fn each_of_several_candidates_stands_beside_its_own_decision() {
    let Some(three) = found("three") else { return };
    assert_eq!((&three[0], three[1][1] == "Fail"), (&json!(["new", "Fail"]), false), "{three}");
}

#[test]
fn pointing_at_a_figure_shows_its_values() {
    let Some(tooltip) = found("tooltip") else { return };
    assert!(
        tooltip.as_str().unwrap().starts_with("medium\nold: 30.0 ms\nnew: 90.0 ms, 3.00× slower"),
        "{tooltip}"
    );
}

#[test]
fn a_phone_shows_whole_figures_and_separate_cells() {
    let Some(phone) = found("phone") else { return };
    assert_eq!(phone["overflow"], 0, "{phone}");
    assert!(phone["whole"].as_array().unwrap().iter().map(|it| it == true).min() == Some(true), "{phone}");
    assert!(phone["gap"].as_f64().unwrap() >= 8.0, "{phone}");
}

/// The least contrasts are WCAG's, for text and for graphics.
#[test]
fn dark_mode_is_light_on_dark_and_every_mark_shows() {
    let Some(dark) = found("dark") else { return };
    for (part, least) in [("text", 7.0), ("label", 7.0), ("baseline", 3.0), ("candidate", 3.0)] {
        assert!(dark[part].as_f64().is_some_and(|contrast| contrast >= least), "{dark}");
    }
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
