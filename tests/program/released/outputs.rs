//! The commands of commands.tsv, against what 0.1 made of them.

use std::fs;

use serde_json::{Value, json};

use super::{recorded, rows, unexplained};
use crate::support::{Finished, Scratch, finish, project};

/// Runs a command line in the project's root, with outputs of these names in the scratch folder.
fn run(scratch: &Scratch, line: &str, outputs: &[&str]) -> Finished {
    let mut command = scratch.command(&line.split(' ').collect::<Vec<_>>());
    for output in outputs {
        command.arg("-o").arg(scratch.path(output));
    }
    finish(command.current_dir(project("")))
}

/// A CSV as a list of objects, as the JSON's cases are.
fn records(text: &str) -> Value {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let headers = reader.headers().unwrap().clone();
    let record = |row: csv::StringRecord| {
        let cell = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
        Value::Object(headers.iter().zip(&row).map(|(key, text)| (key.into(), cell(text))).collect())
    };
    reader.records().map(Result::unwrap).map(record).collect()
}

#[test]
fn the_status_the_json_and_the_csv_are_kept() {
    let scratch = Scratch::new();
    let mut found = Vec::new();
    for row in rows("commands.tsv") {
        let (name, line) = (&row[0], &row[1]);
        let status = run(&scratch, line, &["out.json", "out.csv"]).status;
        let (old_csv, csv) = (recorded(&format!("outputs/{name}.csv")), scratch.text("out.csv"));
        assert!(csv.starts_with(old_csv.lines().next().unwrap()), "{name}: the columns moved");

        let old_json: Value = serde_json::from_str(&recorded(&format!("outputs/{name}.json"))).unwrap();
        let old_status = i32::from(line.starts_with("check") && old_json["gate"]["passed"] == false);
        let then = json!({ "status": old_status, "json": old_json, "csv": records(&old_csv) });
        let now = json!({ "status": status, "json": scratch.json("out.json"), "csv": records(&csv) });
        found.extend(unexplained(name, &then, &now));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_wording_changes_only_on_purpose() {
    let scratch = Scratch::new();
    let shown =
        ["numpy", "numpy-three-runs", "numpy-alone", "nightly", "go-real", "go-procs", "hyperfine", "cost"];
    for row in rows("commands.tsv").iter().filter(|row| shown.contains(&&*row[0])) {
        let Finished { stdout, stderr, .. } = run(&scratch, &row[1], &["out.md"]);
        let terminal = (stderr + &stdout).replace(&scratch.path("").display().to_string(), "");
        let markdown = scratch.text("out.md").replace(env!("CARGO_PKG_VERSION"), "VERSION");
        for (extension, now) in [("txt", terminal), ("md", markdown)] {
            let path = project(&format!("tests/released/wording/{}.{extension}", row[0]));
            if std::env::var_os("PERFPRESS_BLESS").is_some() {
                fs::write(&path, &now).unwrap();
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), now, "{path}");
        }
    }
}
