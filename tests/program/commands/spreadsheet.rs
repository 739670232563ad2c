//! The CSV output.

use std::collections::HashMap;

use super::{all_slower, pair, run};
use crate::support::{Scratch, assert_close, named};

fn rows(scratch: &Scratch) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(scratch.path("r.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_row_has_what_the_json_has() {
    let scratch = pair();
    run(&scratch, "report old new -o r.csv -o r.json", 0);
    let (rows, report) = (rows(&scratch), scratch.json("r.json"));
    assert_eq!(rows.len(), 4);
    for row in rows {
        let case = named(&report["comparisons"][0]["cases"], &row["name"]);
        for column in ["baseline", "candidate", "speedup", "low", "high", "p", "q"] {
            assert_eq!(row[column].parse().ok(), case[column].as_f64(), "{column}");
        }
        for column in ["group", "metric", "unit", "evidence", "test", "verdict"] {
            assert_eq!(case[column], row[column], "{column}");
        }
    }
}

#[test]
fn one_run_has_a_row_for_each_case() {
    let scratch = pair();
    run(&scratch, "report old -o r.csv", 0);
    let rows = rows(&scratch);
    assert_eq!(rows.len(), 4);
    let parse = rows.iter().find(|row| row["name"] == "parse").unwrap();
    assert_close(&parse["center"].parse().unwrap(), 0.02, 1e-9);
    assert_eq!((&*parse["unit"], &*parse["n"]), ("s", "12"));
}

#[test]
fn a_formula_stays_text() {
    let scratch = all_slower(&["=1+1", "+1", "-1", "@SUM(A1)", "a,\"b\""]);
    run(&scratch, "report old new -o r.csv", 0);
    let mut names: Vec<_> = rows(&scratch).iter().map(|row| row["name"].clone()).collect();
    names.sort();
    assert_eq!(names, ["'+1", "'-1", "'=1+1", "'@SUM(A1)", "a,\"b\""]);
}
