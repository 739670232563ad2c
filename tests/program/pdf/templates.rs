//! A team's own templates.

use super::{assert_says, small_pair, typeset};
use crate::support::Scratch;

const WITH_TEMPLATE: &[&str] = &["report", "old", "new", "--template", "mine"];

fn refusal(scratch: &Scratch, source: &str) -> String {
    scratch.write("mine/specs.typ", source);
    let finished = scratch.run(WITH_TEMPLATE);
    assert_eq!(finished.status, 2, "{source}");
    assert!(!scratch.path("report.pdf").exists());
    finished.stderr
}

#[test]
fn the_written_templates_give_the_built_in_document() {
    let scratch = small_pair();
    scratch.succeed(&["template", "mine"]);
    assert_eq!(typeset(&scratch, &["old", "new"]).text(), typeset(&scratch, &WITH_TEMPLATE[1..]).text());
}

#[test]
fn a_section_can_be_extended_or_left_out() {
    let scratch = small_pair();
    scratch.write("mine/groups.typ", "");
    scratch.write("mine/specs.typ", "#include \"/builtin/specs.typ\"\nReference cooling.");
    let text = typeset(&scratch, &WITH_TEMPLATE[1..]).text();
    assert_says(&text, &["do not record their machines", "Reference cooling."]);
    assert!(!text.contains("Improvements"));
}

#[test]
fn a_theme_need_only_set_what_it_changes() {
    let scratch = small_pair();
    scratch.write("mine/theme.typ", "#let accent = purple\n#let footer = \"Internal use\"");
    let pdf = typeset(&scratch, &WITH_TEMPLATE[1..]);
    assert!(pdf.pages.iter().all(|page| page.text.contains("Internal use")));
    assert_says(&pdf.pages[0].text, &["1.50× slower"]);
}

#[test]
fn a_whole_new_document_gets_the_data_its_own_files_and_the_attachment() {
    let scratch = small_pair();
    scratch.write("mine/parts/motto.txt", "Measure twice");
    let source = r#"#json("/data/report.json").comparisons.first().counts.regressed of
        #json("/data/document.json").summary.scope #read("parts/motto.txt")"#;
    scratch.write("mine/report.typ", source);
    let pdf = typeset(&scratch, &WITH_TEMPLATE[1..]);
    assert_eq!(pdf.text().trim(), "1 of 3 benchmarks Measure twice");
    assert_eq!(pdf.attachments.len(), 1);
}

#[test]
fn an_error_has_its_file_line_and_hint() {
    let stderr = refusal(&small_pair(), "Fine.\n#let (a, b) = (2, 1)\n#(a-b)");
    assert_says(&stderr, &["mine/specs.typ:3", "unknown variable: a-b", "subtraction"]);
}

#[test]
fn a_template_reads_only_its_own_folder() {
    let scratch = small_pair();
    scratch.write("secret.txt", "hidden");
    let absolute = format!("#read({:?})", scratch.path("secret.txt"));
    for source in ["#read(\"../secret.txt\")", &absolute] {
        assert_says(&refusal(&scratch, source), &["mine/specs.typ:1"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(scratch.path("secret.txt"), scratch.path("mine/link.txt")).unwrap();
        assert_says(&refusal(&scratch, "#read(\"link.txt\")"), &["not found"]);
    }
}

#[test]
fn a_template_loads_no_package() {
    let stderr = refusal(&small_pair(), "#import \"@preview/example:0.1.0\": *");
    assert_says(&stderr, &["mine/specs.typ:1", "cannot load packages"]);
}

#[test]
fn a_mistyped_template_folder_is_an_error() {
    let finished = small_pair().run(WITH_TEMPLATE);
    assert_eq!(finished.status, 2);
    assert_says(&finished.stderr, &["mine", "no such folder"]);
}
