//! A verdict for each platform.

use serde_json::{Value, json};

use super::{around, column, platform, releases};
use crate::support::{Scratch, assert_close, shared, warning_codes};

fn decisions(report: &Value) -> Vec<String> {
    column(&report["matrix"]["cells"], "decision")
}

#[test]
fn the_planted_changes_are_found_where_they_are() {
    let [old, new] = releases();
    let report = Scratch::new().report(&[&old, &new, "--matrix", "device/compiler"]);
    let (cells, regressions) = (&report["matrix"]["cells"], &report["matrix"]["regressions"]);
    assert_eq!(decisions(&report), ["fail", "pass", "fail", "fail", "fail", "doubtful"]);
    assert_eq!(cells[3]["key"], json!({"device": "heron", "compiler": "gcc"}));
    assert_eq!([&cells[3]["counts"]["regressed"], &cells[3]["counts"]["improved"]], [2, 1]);
    assert_close(&cells[3]["geomeans"]["time"]["speedup"], (1.12 / 1.36_f64.powi(2)).powf(1.0 / 12.0), 0.005);
    assert_eq!(cells[5]["presence"], "missing");
    assert_eq!(column(regressions, "extent")[1..3], ["only with device heron", "only with compiler clang"]);

    let differing = |cell: usize| {
        Vec::from_iter(cells[cell]["specs"].as_array().unwrap().iter().filter(|line| line["differs"] == true))
    };
    assert_eq!((differing(1).len(), differing(3).len()), (0, 1));
    assert_eq!([&differing(3)[0]["baseline"], &differing(3)[0]["candidate"]], ["6.2.4", "6.3.0"]);
    assert_eq!(warning_codes(&report), [""; 0]);
}

#[test]
fn folders_with_the_same_cases_form_a_matrix_unasked() {
    let scratch = Scratch::new();
    for (seed, folder) in ["old/a100", "old/mi300", "new/out/a100"].into_iter().enumerate() {
        platform(&scratch, folder, if seed == 2 { 0.5 } else { 1.0 }, seed);
    }
    let report = scratch.report(&["old", "new"]);
    assert_eq!(report["matrix"]["dimensions"], json!(["platform"]));
    assert_eq!(decisions(&report), ["pass", "doubtful"]);
    assert_eq!(report["gate"]["decision"], "doubtful");
    assert!(report["gate"]["reasons"].to_string().contains("mi300"));
}

#[test]
fn folders_of_different_cases_form_none() {
    let scratch = Scratch::new();
    for (seed, run) in ["old", "new"].into_iter().enumerate() {
        platform(&scratch, &format!("{run}/transforms"), 1.0, seed);
        scratch.write_dat(&format!("{run}/sorts/sort.dat"), &[("z", around(1.0, seed))]);
    }
    assert_eq!(scratch.report(&["old", "new"])["matrix"], Value::Null);
}

#[test]
fn one_device_is_never_held_against_another() {
    let scratch = Scratch::new();
    for (seed, folder) in ["old/a", "old/b", "new/a", "new/c"].into_iter().enumerate() {
        platform(&scratch, folder, if folder == "new/c" { 3.0 } else { 1.0 }, seed);
    }
    let report = scratch.report(&["old", "new", "--matrix", "device"]);
    assert_eq!(column(&report["matrix"]["cells"], "presence"), ["compared", "missing", "new"]);
    assert_eq!(report["gate"]["decision"], "doubtful");
}

#[test]
fn a_regression_in_every_cell_is_everywhere() {
    let scratch = Scratch::new();
    for (seed, folder) in ["old/a/run-1", "old/b/run-1", "new/run-1/a", "new/run-1/b"].into_iter().enumerate()
    {
        platform(&scratch, folder, if seed > 1 { 1.3 } else { 1.0 }, seed);
    }
    let report = scratch.report(&["old", "new", "--matrix", "device"]);
    assert_eq!(column(&report["matrix"]["regressions"], "extent"), ["everywhere"; 3]);
}

/// Each of these is too small a part of the whole to show there.
#[test]
fn what_is_wrong_with_one_cell_decides_the_whole() {
    let scratch = Scratch::new();
    for device in 0..12 {
        platform(&scratch, &format!("old/d{device}"), 1.0, 0);
        platform(&scratch, &format!("new/d{device}"), 1.0, usize::from(device > 0));
    }
    let stale = scratch.report(&["old", "new"]);
    assert_eq!(
        (&decisions(&stale)[..2], &stale["gate"]["decision"]),
        (&["doubtful".into(), "pass".to_owned()][..], &json!("doubtful"))
    );

    scratch.write("new/d0/fft.dat", "# title: fft\na\t12\t1.0\t1.");
    let cut = scratch.report(&["old", "new"]);
    assert_eq!(decisions(&cut)[..2], ["broken", "pass"]);
}

#[test]
fn a_suite_that_is_slower_on_one_device_fails() {
    let scratch = Scratch::new();
    for (run, slow) in [("old", 1.0), ("new", 1.3)] {
        let row = |at: u8| {
            let (device, factor) = if at.is_multiple_of(2) { ("cpu", slow) } else { ("gpu", 1.0 / slow) };
            format!("case{},{device},{}\n", at / 2, f64::from(at + 1) * factor)
        };
        scratch.write(
            &format!("{run}.csv"),
            "name,target,time (ms)\n".to_owned() + &String::from_iter((0..16).map(row)),
        );
    }
    let report = scratch.report(&["old.csv", "new.csv", "--matrix", "target"]);
    assert_eq!((&decisions(&report)[0][..], &report["gate"]["decision"]), ("fail", &json!("fail")));
    assert_ne!(decisions(&report)[1], "fail");
}

#[test]
fn in_a_history_each_cell_is_held_against_its_own_past() {
    let scratch = Scratch::new();
    for night in 1..=12 {
        let wobble = 1.0 + (night % 3) as f64 * 0.002;
        platform(
            &scratch,
            &format!("h/n{night:02}/fast"),
            wobble * if night == 12 { 1.3 } else { 1.0 },
            night,
        );
        platform(&scratch, &format!("h/n{night:02}/slow"), wobble * 5.0, night);
    }
    let report = scratch.report(&["--history", "h", "--matrix", "device"]);
    assert_eq!(decisions(&report), ["fail", "pass"]);
    assert_eq!(column(&report["comparisons"][0]["cases"], "evidence"), ["history"; 6]);
}

#[test]
fn a_name_that_is_neither_a_dimension_nor_a_level_is_refused() {
    let [old, new] = releases();
    let finished = Scratch::new().run(&["check", &old, &new, "--matrix", "device/compiler/os"]);
    assert!(finished.status == 2 && finished.stderr.contains("`os`"), "{finished:?}");
}

#[test]
fn one_machines_bad_nights_do_not_excuse_anothers_regression() {
    let scratch = Scratch::new();
    for (night, device) in (1..=16).flat_map(|night| ["a", "b", "c", "d"].map(|device| (night, device))) {
        let time = |case: usize| {
            let factor = match (device, night) {
                ("a", 5 | 11) => 1.25,
                ("b", 16) if case < 4 => 1.3,
                _ => 1.0,
            };
            factor * (1.0 + ((night * 7 + case * 3 + night * case) % 11) as f64 * 0.002)
        };
        let rows = Vec::from_iter((0..16).map(|case| (format!("case{case}"), [time(case)])));
        scratch.write_dat(&format!("h/n{night:02}/{device}/fft.dat"), &rows);
    }
    let report = scratch.report(&["--history", "h", "--matrix", "device"]);
    assert_eq!(decisions(&report), ["pass", "fail", "pass", "pass"]);
    assert_eq!(report["matrix"]["cells"][1]["counts"]["regressed"], 4);
}

/// The geomeans are from Python, on the files' bandwidths.
#[test]
fn babelstream_has_a_cell_for_each_device_and_model() {
    let Some(folder) = shared("corpus/matrix/babelstream") else { return };
    let scratch = Scratch::new();
    scratch.write(
        "perfpress.toml",
        "[[readers]]\nfiles = '*.out'\nregex = '^(?<name>\\w+) +(?<bandwidth>\\d+\\.\\d+) '\n\
         dimensions = ['name']\nmetrics = { bandwidth = 'MB/s' }\n",
    );
    let report =
        scratch.report(&[&format!("{folder}/2019"), &format!("{folder}/2020"), "--matrix", "device/model"]);
    let cells = report["matrix"]["cells"].as_array().unwrap();
    assert_eq!(cells[5]["key"], json!({"device": "TX2", "model": "omp"}));
    for (cell, expected) in cells.iter().zip([1.008846, 0.993111, 0.997063, 1.069222, 0.966064, 0.954886]) {
        assert_close(&cell["geomeans"]["bandwidth"]["speedup"], expected, 1e-5);
    }
}

#[test]
fn an_open_regression_fails_its_own_cell_on_request() {
    let scratch = Scratch::new();
    for night in 1..=14 {
        let wobble = 1.0 + (night % 3) as f64 * 0.002;
        platform(&scratch, &format!("h/n{night:02}/a"), wobble * if night >= 10 { 1.3 } else { 1.0 }, night);
        platform(&scratch, &format!("h/n{night:02}/b"), wobble, night);
    }
    assert_eq!(decisions(&scratch.report(&["--history", "h", "--fail-on", "+open"])), ["fail", "pass"]);
}
