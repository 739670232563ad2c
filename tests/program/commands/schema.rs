//! `docs/report.schema.json` against real reports.

use std::process::Command;

use serde_json::{Value, json};

use super::{assert_has, has_program, pair, write_run};
use crate::support::{Scratch, finish, project};

/// Prints where each instance breaks the schema.
const VALIDATE: &str = "
import json, jsonschema
schema, instances = json.load(open('validate.json', encoding='utf-8'))
jsonschema.Draft202012Validator.check_schema(schema)
for instance in instances:
    for error in jsonschema.Draft202012Validator(schema).iter_errors(instance):
        print(list(error.absolute_path), ascii(error.message[-200:]))
";

fn has_validator() -> bool {
    has_program("python3 with jsonschema", "python3", &["-c", "from jsonschema import Draft202012Validator"])
}

/// The published schema lets fields be added. This one does not, so that none goes undescribed.
fn close(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(close),
        Value::Object(members) => {
            members.values_mut().for_each(close);
            if members.contains_key("properties") {
                members.insert("additionalProperties".into(), false.into());
            }
        }
        _ => {}
    }
}

fn violations(scratch: &Scratch, reports: &[Value]) -> String {
    let mut schema =
        serde_json::from_slice(&std::fs::read(project("docs/report.schema.json")).unwrap()).unwrap();
    close(&mut schema);
    scratch.write("validate.json", json!([schema, reports]).to_string());
    let finished = finish(Command::new("python3").args(["-c", VALIDATE]).current_dir(scratch.path(".")));
    assert_eq!(finished.status, 0, "{}", finished.stderr);
    finished.stdout
}

/// Reports that between them fill every part of the JSON.
fn varied_reports(scratch: &Scratch) -> Vec<Value> {
    write_run(scratch, "third", &[("copy", 1.0), ("fresh", 1.0)]);
    for night in 1..=20 {
        let wobble = 1.0 + 0.002 * f64::from(night % 3);
        let slow = |nights: std::ops::Range<i32>| if nights.contains(&night) { 1.5 * wobble } else { wobble };
        let cases = [("sort", slow(12..99)), ("parse", slow(7..13)), ("copy", wobble), ("hash", wobble)];
        write_run(scratch, &format!("nights/n{night}"), &cases);
    }
    scratch.write(
        "rules.toml",
        "[[rules]]\npattern = 'copy'\nthreshold = 9\n[names]\nhash = 'Checksum'\n[renames]\norder = 'sort'\n\
         [[accepted]]\npattern = 'parse'\nlimit = 50\nreason = 'Agreed.'\nexpires = 2030-01-01\n",
    );
    let samples = project("sample-runs");
    let report = |line: &str| {
        let words: Vec<_> = line.split(' ').map(|word| word.replace('~', &samples)).collect();
        let command = if line.contains("--by") { "rank" } else { "report" };
        scratch.succeed(&Vec::from_iter(
            [command, "-oreport.json"].into_iter().chain(words.iter().map(String::as_str)),
        ));
        scratch.json("report.json")
    };
    Vec::from(
        [
            "old",
            "old new third --config rules.toml --fail-on warning,removed",
            "--history nights",
            "~/numpy-fft/1.26.4 ~/numpy-fft/2.4.6 --filter square_2D --rate gflops",
            "~/bandwidth/before ~/bandwidth/after --peak 400GB/s --clock 1800MHz",
            "~/scaling/before ~/scaling/after",
            "~/service/before ~/service/after --stat p99 --lead p99 --budget p99<200ms --budget errors<1%",
            "~/cost/before ~/cost/after --degree 2",
            "~/training-log/lab.json --warmup 2",
            "~/matrix/6.2 ~/matrix/6.3 --matrix device/compiler",
            "~/ranking/sorts.csv --by library",
        ]
        .map(report),
    )
}

#[test]
fn real_reports_follow_the_schema() {
    if !has_validator() {
        return;
    }
    let scratch = pair();
    let reports = varied_reports(&scratch);
    for key in reports[0].as_object().unwrap().keys() {
        let is_filled = |report: &Value| !report[key].is_null() && report[key] != json!([]);
        assert!(reports.iter().any(is_filled), "no report has anything in `{key}`");
    }
    assert_eq!(violations(&scratch, &reports), "");
}

#[test]
fn a_wrong_report_breaks_the_schema() {
    if !has_validator() {
        return;
    }
    let scratch = pair();
    let mut report = scratch.report(&["old", "new"]);
    report["comparisons"][0]["cases"][0]["verdict"] = "fine".into();
    report["runs"][0]["cases"][0]["center"] = "NaN".into();
    report["gate"] = json!({"reasons": [], "undescribed": 1});
    assert_has(
        &violations(&scratch, &[report]),
        &["'fine'", "'NaN'", "'passed' is a required", "'undescribed'"],
    );
}
