//! The PDF as a document of record.

use std::fs;

use super::reader::Pdf;
use super::{assert_says, small_pair, typeset, write_pair};
use crate::support::{Scratch, finish, numpy_pair, project, skip};

fn holds(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

#[test]
fn the_json_is_attached_and_the_inputs_are_named() {
    let scratch = small_pair();
    let pdf = typeset(&scratch, &["old", "new", "--threshold", "7.5", "-o", "report.pdf", "-o", "out.json"]);
    assert_eq!(pdf.attachments, [scratch.bytes("out.json")]);
    assert!(pdf.names.iter().any(|name| name == "report.json"));

    let report = scratch.json("out.json");
    let digests = [0, 1].map(|run| report["runs"][run]["digest"].as_str().unwrap());
    assert_eq!(digests.map(str::len), [64, 64]);
    assert_says(&pdf.text(), &digests);
    assert_says(&pdf.text(), &[concat!("perfpress ", env!("CARGO_PKG_VERSION")), "threshold 7.5"]);
}

#[test]
fn the_same_inputs_give_the_same_bytes_on_any_number_of_threads() {
    let [old, new] = numpy_pair();
    let [one, several] = ["1", "5"].map(|threads| {
        let scratch = Scratch::new();
        assert_eq!(
            finish(scratch.command(&["report", &old, &new]).env("RAYON_NUM_THREADS", threads)).status,
            0
        );
        scratch.bytes("report.pdf")
    });
    assert!(one == several);
}

#[test]
fn a_team_adds_its_title_note_logo_and_sign_off() {
    let scratch = small_pair();
    let logo =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">ACME</text></svg>"#;
    scratch.write("logo.svg", logo);
    let flags = [
        "--title",
        "Codec 2.0",
        "--note",
        "Second attempt",
        "--logo",
        "logo.svg",
        "--sign-off",
        "Release manager",
    ];
    let pdf = typeset(&scratch, &[&["old", "new"][..], &flags].concat());
    let phrases = [
        "Codec 2.0",
        "new against old",
        "Second attempt",
        "ACME",
        "25 December 2026",
        "Name Decision Date Release manager",
    ];
    assert_says(&pdf.pages[0].text, &phrases);
}

#[test]
fn a_logo_that_is_no_image_is_an_error() {
    let scratch = small_pair();
    scratch.write("logo.png", "not an image");
    let finished = scratch.run(&["report", "old", "new", "--logo", "logo.png"]);
    assert_eq!(finished.status, 2);
    assert_says(&finished.stderr, &["logo"]);
}

#[test]
fn a_standard_is_declared_only_when_asked_for() {
    let scratch = small_pair();
    let declares = |flags: &[&str]| {
        typeset(&scratch, &[&["old", "new"], flags].concat());
        ["pdfaid:part", "pdfuaid:part"].map(|claim| holds(&scratch.bytes("report.pdf"), claim))
    };
    assert_eq!(declares(&[]), [false, false]);
    assert_eq!(declares(&["--pdf-standard", "a-3b"]), [true, false]);
    assert_eq!(declares(&["--pdf-standard", "ua-1"]), [false, true]);
}

#[test]
fn a_glyph_that_no_font_has_is_a_warning_and_stays_distinct() {
    let scratch = Scratch::new();
    // Unassigned code points, which no font on any machine has.
    write_pair(&scratch, "codec", &[("case\u{50001}", 2.0), ("case\u{50002}", 2.0)]);
    let finished = scratch.succeed(&["report", "old", "new", "--pdf-standard", "a-3b"]);
    assert_says(&finished.stderr, &["U+50001", "--font-dir"]);
    let text = Pdf::read(scratch.bytes("report.pdf")).text();
    assert_says(&text, &["case[U+50001]", "case[U+50002]", "missing-glyph"]);
}

#[test]
fn other_scripts_are_set_in_the_system_fonts() {
    let scratch = Scratch::new();
    write_pair(&scratch, "sorting", &[("מיון", 2.0), ("فرز سريع", 2.0)]);
    if scratch.succeed(&["report", "old", "new"]).stderr.contains("missing-glyph") {
        return skip("font for Hebrew and Arabic");
    }
    // Glyphs are drawn from left to right.
    assert_says(&Pdf::read(scratch.bytes("report.pdf")).pages[0].text, &["ןוימ"]);
}

#[test]
fn the_tags_are_there_and_are_compressed() {
    let scratch = small_pair();
    assert!(typeset(&scratch, &["old", "new"]).names.iter().any(|name| name == "TD"));
    assert!(!holds(&scratch.bytes("report.pdf"), "StructElem"));
}

#[test]
fn a_theme_can_use_a_font_from_the_font_folder() {
    let scratch = small_pair();
    // The embedded monospaced font under another family name of the same length.
    let mut font = fs::read(project("fonts/JetBrainsMono-Regular.ttf")).unwrap();
    let wide = |name: &str| Vec::from_iter(name.encode_utf16().flat_map(u16::to_be_bytes));
    for at in Vec::from_iter(memchr::memmem::find_iter(&font, &wide("JetBrains"))) {
        font[at..at + 18].copy_from_slice(&wide("Teamsfont"));
    }
    scratch.write("fonts/team.ttf", font);
    scratch.write("mine/theme.typ", "#let mono-font = \"Teamsfont Mono\"");

    let without = scratch.succeed(&["report", "old", "new", "--template", "mine"]);
    assert_says(&without.stderr, &["unknown font family"]);
    let with = scratch.succeed(&["report", "old", "new", "--template", "mine", "--font-dir", "fonts"]);
    assert!(!with.stderr.contains("unknown font family"), "{}", with.stderr);
    assert!(Pdf::read(scratch.bytes("report.pdf")).names.iter().any(|name| name.contains("Teamsfont")));
}
