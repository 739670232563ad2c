//! The two promises: what was written against a release, or stored with it, keeps working.
//!
//! tests/released/README.md describes the recordings.

mod library;
mod outputs;
mod stored;

use std::fs::{self, File};
use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::Value;

use crate::support::project;

fn recorded(relative: &str) -> String {
    let file = File::open(project(&format!("tests/released/0.1/{relative}.gz"))).unwrap();
    read_to_string(GzDecoder::new(file)).unwrap()
}

/// The rows of a table in tests/released/.
fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(project(&format!("tests/released/{name}"))).unwrap();
    text.lines().map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Fields whose words are free to change.
#[rustfmt::skip]
const WORDING: &[&str] = &[
    "version", "headline", "sentence", "basis", "finding", "reason", "reasons", "message", "hint", "shared",
    "conventions", "replicate_source",
];

/// The places at which `now` has lost or changed something of `then`. It may have gained fields and warnings.
fn differences(then: &Value, now: &Value, place: &str) -> Vec<String> {
    let field = place.rsplit('/').next().unwrap();
    match (then, now) {
        (Value::Null, _) | (Value::String(_), Value::String(_)) | (Value::Array(_), Value::Array(_))
            if WORDING.contains(&field) =>
        {
            Vec::new()
        }
        (Value::Array(then), Value::Array(now)) if field == "warnings" => {
            let is_kept = |old: &&Value| now.iter().any(|new| differences(old, new, "").is_empty());
            let lost = then.iter().filter(|old| !is_kept(old));
            lost.map(|old| format!("{place}/{}: the warning is gone", old["code"].as_str().unwrap()))
                .collect()
        }
        (Value::Object(then), Value::Object(now)) => (then.iter())
            .flat_map(|(key, old)| match now.get(key) {
                Some(new) => differences(old, new, &format!("{place}/{key}")),
                None => vec![format!("{place}/{key}: the field is gone")],
            })
            .collect(),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            (then.iter().zip(now).enumerate())
                .flat_map(|(at, (old, new))| differences(old, new, &format!("{place}/{at}")))
                .collect()
        }
        _ if then == now => Vec::new(),
        _ => vec![format!("{place}: {:.60} became {:.60}", then.to_string(), now.to_string())],
    }
}

/// The first few differences from a recording that corrected.tsv does not account for.
fn unexplained(name: &str, then: &Value, now: &Value) -> Vec<String> {
    let corrected = rows("corrected.tsv");
    let places = corrected.iter().filter(|row| row[0].split(' ').any(|recording| recording == name));
    let places = regex::RegexSet::new(places.map(|row| format!("^(?:{})[/:]", row[1]))).unwrap();
    let found = differences(then, now, "").into_iter().filter(|difference| !places.is_match(difference));
    found.take(8).map(|difference| format!("{name}: {difference}")).collect()
}

#[test]
fn only_additions_and_new_wording_go_unnoticed() {
    let then = serde_json::json!({ "a": [1, 2], "headline": "x", "warnings": [{ "code": "c" }] });
    let gained =
        serde_json::json!({ "a": [1, 2], "b": 0, "headline": "y", "warnings": [{}, { "code": "c" }] });
    assert_eq!(differences(&then, &gained, ""), [""; 0]);
    let changed = serde_json::json!({ "a": [1, 3], "warnings": [] });
    assert_eq!(differences(&then, &changed, "").len(), 3);
}
