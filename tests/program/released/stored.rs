//! The configuration, specifications and templates that users stored with 0.1.

use std::fs;

use serde_json::Value;

use super::{recorded, unexplained};
use crate::pdf::reader::Pdf;
use crate::pdf::typeset;
use crate::support::{Scratch, finish, project};

/// Between them, their documents have every section.
const DOCUMENTS: [(&str, &str); 4] = [
    ("pair", "sample-runs/cost/before sample-runs/cost/after --fit"),
    ("history", "--history sample-runs/numpy-nightly --filter *_1D_*"),
    ("alone", "sample-runs/go/new.txt"),
    ("candidates", "sample-runs/go/old.txt sample-runs/go/new.txt sample-runs/go/old.txt"),
];

fn with_template(scratch: &Scratch, arguments: &str) -> Pdf {
    let located = |word: &str| if word.starts_with("sample-runs") { project(word) } else { word.into() };
    let words: Vec<String> = arguments.split(' ').chain(["--template", "mine"]).map(located).collect();
    typeset(scratch, &words.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Each of 0.1's templates, by name.
fn templates() -> Vec<(String, String)> {
    let files = fs::read_dir(project("tests/released/0.1/templates")).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
        .collect()
}

#[test]
fn a_configuration_with_every_key_still_holds() {
    let scratch = Scratch::new();
    let mut command = scratch.command(&["check", "--config", "tests/released/0.1/perfpress.toml"]);
    for (flag, name) in [("-o", "out.json"), ("-o", "out.pdf"), ("--figures", "figures")] {
        command.arg(flag).arg(scratch.path(name));
    }
    let finished = finish(command.current_dir(project("")));
    assert_eq!(finished.status, 1, "{}", finished.stderr);
    let then = serde_json::from_str(&recorded("outputs/every-key.json")).unwrap();
    assert_eq!(unexplained("every-key", &then, &scratch.json("out.json")), [""; 0]);
    assert!(Pdf::read(scratch.bytes("out.pdf")).pages[0].text.contains("Nightly performance"));
}

#[test]
fn a_whole_folder_of_templates_still_typesets() {
    let scratch = Scratch::new();
    templates().iter().for_each(|(name, text)| scratch.write(&format!("mine/{name}"), text));
    for (name, arguments) in DOCUMENTS {
        assert!(with_template(&scratch, arguments).text().contains("Appendix"), "{name}");
    }
}

#[test]
fn any_one_template_works_among_todays() {
    for (name, text) in templates() {
        let scratch = Scratch::new();
        scratch.write(&format!("mine/{name}"), text);
        for (_, arguments) in &DOCUMENTS[..2] {
            assert!(with_template(&scratch, arguments).text().contains("Appendix"), "{name}");
        }
    }
}

#[test]
fn templates_export_the_names_that_they_did() {
    let scratch = Scratch::new();
    let definition = regex::Regex::new(r"(?m)^#let ([\w-]+)").unwrap();
    let mut source = String::new();
    for (name, text) in templates() {
        let exported: Vec<&str> =
            definition.captures_iter(&text).map(|it| it.get(1).unwrap().as_str()).collect();
        if !exported.is_empty() {
            source += &format!("#{{ import \"/builtin/{name}\": {} }}\n", exported.join(", "));
        }
    }
    scratch.write("mine/report.typ", source + "All are there.");
    assert_eq!(with_template(&scratch, DOCUMENTS[0].1).text().trim(), "All are there.");
}

/// The places of a value's fields, each with its type. A list's items share a place, and a null has none.
fn shape(value: &Value, place: &str, found: &mut std::collections::BTreeSet<String>) {
    match value {
        Value::Null => {}
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| shape(value, &format!("{place}/{key}"), found))
        }
        Value::Array(items) => items.iter().for_each(|item| shape(item, place, found)),
        Value::Bool(_) => drop(found.insert(format!("{place}: boolean"))),
        Value::Number(_) => drop(found.insert(format!("{place}: number"))),
        Value::String(_) => drop(found.insert(format!("{place}: text"))),
    }
}

#[test]
fn templates_receive_the_fields_that_they_did() {
    let scratch = Scratch::new();
    scratch.write(
        "mine/report.typ",
        r#"#pdf.attach("data.json", read("/data/document.json", encoding: none))."#,
    );
    let [mut then, mut now] = Default::default();
    for (name, arguments) in DOCUMENTS {
        shape(&serde_json::from_str(&recorded(&format!("documents/{name}.json"))).unwrap(), "", &mut then);
        for attached in with_template(&scratch, arguments).attachments {
            shape(&serde_json::from_slice(&attached).unwrap(), "", &mut now);
        }
    }
    assert!(then.len() > 150);
    assert_eq!(then.difference(&now).collect::<Vec<_>>(), [""; 0]);
}
