//! What must hold for any runs, tried on seeded random ones with every kind of evidence.

use serde_json::Value;

use super::noise;
use crate::support::{Scratch, assert_close};

/// A case's name, and its samples in nanoseconds for each process.
type Case = (String, Vec<Vec<f64>>);

/// Processes a side, and the flags that choose the statistics.
const TRIALS: [([usize; 2], &[&str]); 6] = [
    ([1, 1], &[]),
    ([1, 1], &["--center", "mean", "--test", "welch"]),
    ([1, 1], &["--test", "moods", "--correction", "bonferroni"]),
    ([3, 4], &[]),
    ([5, 5], &["--test", "ttest", "--threshold", "0"]),
    ([4, 1], &[]),
];

fn random_run(random: &mut fastrand::Rng, processes: usize) -> Vec<Case> {
    let case = |at: usize| {
        let level = 1000.0 * noise(random, [0.0, 0.02, 0.5][at % 3]);
        // Rounding makes ties.
        let process = |_| (0..random.usize(1..30)).map(|_| (level * noise(random, 0.02)).round()).collect();
        (format!("g{}/c{at}", at % 4), (0..processes).map(process).collect())
    };
    (0..40).map(case).collect()
}

/// Writes a run as tables, with the cases spread over two files a process.
fn write(scratch: &Scratch, run: &str, cases: &[Case], (unit, nanoseconds): (&str, f64)) {
    for process in 0..cases[0].1.len() {
        for (file, cases) in cases.chunks(25).enumerate() {
            let mut text = format!("group,name,time ({unit})\n");
            for (name, processes) in cases {
                let rows = processes[process]
                    .iter()
                    .map(|time| format!("{},{name},{}\n", &name[..2], time / nanoseconds));
                text.extend(rows);
            }
            scratch.write(&format!("{run}/run-{process}/{}.csv", ["first", "second"][file]), text);
        }
    }
}

/// Calls `property` with the runs `old` and `new` in place, the second's cases and the flags.
fn for_all(property: impl Fn(&Scratch, Vec<Case>, &[&str])) {
    for (seed, (processes, flags)) in (0..).zip(TRIALS) {
        let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(seed));
        let [old, new] = processes.map(|processes| random_run(&mut random, processes));
        write(&scratch, "old", &old, ("ns", 1.0));
        write(&scratch, "new", &new, ("ns", 1.0));
        property(&scratch, new, flags);
    }
}

/// The cases by name, and then the geomean.
fn findings(scratch: &Scratch, runs: [&str; 2], flags: &[&str]) -> Vec<Value> {
    let report = scratch.report(&[&runs, flags].concat());
    let mut findings = super::cases(&report).to_vec();
    assert_eq!(findings.len(), 40);
    findings.sort_by_key(|case| case["name"].to_string());
    findings.push(report["comparisons"][0]["geomeans"]["time"].clone());
    findings
}

#[track_caller]
fn assert_same(actual: &Value, expected: Option<f64>) {
    match expected {
        Some(expected) => assert_close(actual, expected, 1e-7),
        None => assert!(actual.is_null(), "{actual}"),
    }
}

fn assert_alike(a: &[Value], b: &[Value]) {
    for (a, b) in a.iter().zip(b) {
        assert_eq!(a["verdict"], b["verdict"], "{a} and {b}");
        ["speedup", "low", "high", "p", "q"]
            .iter()
            .for_each(|field| assert_same(&a[field], b[field].as_f64()));
    }
}

#[test]
fn swapping_the_runs_inverts_every_speedup() {
    for_all(|scratch, _, flags| {
        for (forth, back) in
            findings(scratch, ["old", "new"], flags).iter().zip(findings(scratch, ["new", "old"], flags))
        {
            for (field, mirror) in [("speedup", "speedup"), ("low", "high"), ("high", "low")] {
                assert_same(&forth[field], back[mirror].as_f64().map(f64::recip));
            }
            assert_same(&forth["q"], back["q"].as_f64());
            assert_eq!(forth["verdict"] == "regressed", back["verdict"] == "improved");
            assert_eq!(forth["verdict"] == "unchanged", back["verdict"] == "unchanged");
        }
    });
}

#[test]
fn the_unit_changes_nothing() {
    for_all(|scratch, new, flags| {
        write(scratch, "other", &new, ("ms", 1e6));
        assert_alike(&findings(scratch, ["old", "new"], flags), &findings(scratch, ["old", "other"], flags));
    });
}

#[test]
fn the_order_of_files_and_rows_changes_nothing() {
    for_all(|scratch, mut new, flags| {
        let mut random = fastrand::Rng::with_seed(0);
        random.shuffle(&mut new);
        new.iter_mut().flat_map(|(_, processes)| processes).for_each(|samples| random.shuffle(samples));
        write(scratch, "other", &new, ("ns", 1.0));
        assert_alike(&findings(scratch, ["old", "new"], flags), &findings(scratch, ["old", "other"], flags));
    });
}

#[test]
fn a_run_against_itself_has_no_change() {
    for_all(|scratch, _, flags| {
        for finding in findings(scratch, ["new", "new"], flags) {
            assert_eq!(finding["speedup"], 1.0);
            assert!(
                ["regressed", "improved", "suspect"].iter().all(|verdict| finding["verdict"] != *verdict)
            );
        }
    });
}

#[test]
fn every_interval_contains_its_estimate() {
    for_all(|scratch, _, flags| {
        for finding in findings(scratch, ["old", "new"], flags).iter().filter(|it| !it["low"].is_null()) {
            assert!(
                ["low", "speedup", "high"].map(|field| finding[field].as_f64().unwrap()).is_sorted(),
                "{finding}"
            );
        }
    });
}
