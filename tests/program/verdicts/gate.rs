//! The decision: a pass means that it was measured and is no worse.

use std::fs;

use super::{around, case, check, compare, go_runs, noise, runs, steady};
use crate::support::{Scratch, shared, warning_codes};

/// Asserts the decision, and that the exit statuses and the closing line follow from it.
#[track_caller]
fn assert_decision(scratch: &Scratch, flags: &[&str], expected: &str) {
    let gate = compare(scratch, flags)["gate"].take();
    assert_eq!(gate["decision"], expected, "{gate}");
    assert_eq!(gate["reasons"].as_array().unwrap().is_empty(), expected == "pass", "{gate}");
    let finished = scratch.run(&[&["check", "old", "new"], flags].concat());
    assert_eq!(finished.status, i32::from(["fail", "broken"].contains(&expected)));
    assert_eq!(gate["passed"], finished.status == 0);
    assert_eq!(finished.stdout.contains("Check passed"), expected == "pass", "{}", finished.stdout);
    assert_eq!(check(scratch, &[flags, &["--strict"]].concat()), i32::from(expected != "pass"));
}

/// The runs `old` and `new`, whose cases have the same samples but for a factor each.
fn scaled(factors: &[f64], samples: &[f64]) -> Scratch {
    let names = Vec::from_iter((0..factors.len()).map(|at| format!("c{at}")));
    let times = |factor: f64| Vec::from_iter(samples.iter().map(|sample| sample * factor));
    runs(&Vec::from_iter(names.iter().zip(factors).map(|(name, &it)| (&**name, times(1.0), times(it)))))
}

#[test]
fn each_decision_has_its_status() {
    assert_decision(&scaled(&[1.001, 0.5], &steady(1.0)), &[], "pass");
    assert_decision(&scaled(&[1.1, 0.5], &steady(1.0)), &[], "fail");
    assert_decision(&scaled(&[0.0; 3], &steady(1.0)), &[], "broken");
    assert_decision(&scaled(&[1.0; 3], &steady(1.0)), &[], "doubtful");
}

#[test]
fn a_tenth_of_the_benchmarks_may_be_missing() {
    for (kept, decision) in [(9, "pass"), (8, "doubtful")] {
        let scratch = scaled(&[1.001; 10], &steady(1.0));
        let rows = Vec::from_iter((0..kept).map(|at| (format!("c{at}"), steady(1.001))));
        scratch.write_dat("new/g.dat", &rows);
        assert_decision(&scratch, &[], decision);
    }
}

#[test]
fn single_values_are_judged_as_a_suite() {
    assert_decision(&scaled(&[1.9; 20], &[1.0]), &[], "fail");
    assert_decision(&scaled(&[1.01, 0.99].repeat(10), &[1.0]), &[], "doubtful");
}

#[test]
fn without_a_test_the_threshold_decides() {
    let flags = ["--test", "none", "--threshold", "5"];
    assert_decision(&scaled(&[1.06, 1.0], &[1.0]), &flags, "fail");
    assert_decision(&scaled(&[1.04, 1.0], &[1.0]), &flags, "pass");
}

#[test]
fn the_best_sample_ignores_noise_that_only_adds_time() {
    let disturbed = (0..60).map(|at| if at % 4 == 0 { 1.0 + f64::from(at) * 1e-5 } else { 1.3 }).collect();
    let scratch = runs(&[("a", around(1.001, 60, 1e-5), disturbed)]);
    assert_decision(&scratch, &[], "fail");
    assert_decision(&scratch, &["--center", "min"], "pass");
    assert_eq!(case(&compare(&scratch, &["--center", "min"]), "a")["center"], "min");
}

#[test]
fn a_new_tail_is_a_doubt() {
    let tail = [around(1.0, 60, 1e-4), around(20.0, 15, 1e-4)].concat();
    assert_decision(&runs(&[("a", around(1.0, 75, 1e-4), tail)]), &[], "doubtful");
}

#[test]
fn what_fail_on_leaves_out_is_a_doubt() {
    let scratch = scaled(&[1.5, 1.001], &steady(1.0));
    assert_decision(&scratch, &["--fail-on", "removed"], "doubtful");
    assert!(
        compare(&scratch, &["--fail-on", "removed"])["gate"]["reasons"].to_string().contains("--fail-on")
    );
    assert_decision(&scratch, &["--fail-on", "+removed"], "fail");
}

#[test]
fn the_edge_of_resolution_raises_no_alarm() {
    for (before, after, status) in [(0, 1, 0), (2, 3, 0), (0, 56, 1), (16, 32, 1)] {
        let [old, new] = [before, after].map(|bytes| format!("BenchmarkA-8 100 50 ns/op {bytes} B/op"));
        assert_eq!(check(&go_runs(&[&old], &[&new], 6), &[]), status, "{before} to {after}");
    }
}

#[test]
fn an_acceptance_is_narrow_and_the_last_one_applies() {
    let entry =
        |pattern, limit| format!("[[accepted]]\npattern = '{pattern}'\nlimit = {limit}\nreason = 'r'\n");
    let scratch = runs(&[("sort/8", steady(1.0), steady(1.3)), ("sort/8192", steady(1.0), steady(1.3))]);
    for (entries, decision) in [
        (entry("sort/8", 50), "fail"),
        (entry("sort/*", 50) + &entry("sort/8", 10), "fail"),
        (entry("sort/8", 10) + &entry("sort/*", 50), "pass"),
    ] {
        scratch.write("perfpress.toml", entries);
        assert_decision(&scratch, &[], decision);
    }
}

#[test]
fn settings_that_match_nothing_are_named() {
    let scratch = scaled(&[1.001; 2], &steady(1.0));
    scratch.write("perfpress.toml", "[[rules]]\npattern = 'typo1'\nthreshold = 9\n[renames]\ntypo2 = 'c9'\n");
    let report =
        compare(&scratch, &["--filter", "c0", "--filter", "typo3", "--metric", "time", "--metric", "typo4"]);
    assert_eq!(warning_codes(&report).iter().filter(|&&code| code == "matches-nothing").count(), 4);
    (1..=4).for_each(|at| assert!(report["warnings"].to_string().contains(&format!("typo{at}"))));
}

#[test]
fn names_cannot_command_a_ci_system() {
    let names = ["::error::a", "##[error]b", "x ##vso[task.complete]c"];
    let finished = runs(&names.map(|name| (name, steady(1.0), steady(2.0)))).run(&["check", "old", "new"]);
    assert!(finished.stdout.contains("error") && finished.stdout.contains("task.complete"));
    for line in finished.stdout.lines().chain(finished.stderr.lines()) {
        assert!(
            !line.trim_start().starts_with("::") && !line.contains("##[") && !line.contains("##vso["),
            "{line}"
        );
    }
}

#[test]
fn more_values_that_agree_never_turn_a_failure_into_a_pass() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        // One case far worse among others that did not move, or all of them somewhat worse.
        let (cases, large) = (random.usize(6..40), 2.2 * 50_f64.powf(random.f64()));
        let factor = |at| if seed % 2 == 0 { [large, 1.0][usize::from(at > 0)] } else { 1.4 };
        let deviation = [0.002, 0.03][random.usize(..2)];
        for (processes, samples) in [(1, 1), (1, 2), (1, 3), (1, 5), (2, 1), (2, 4), (3, 1), (4, 2)] {
            let scratch = Scratch::new();
            for (run, process) in
                ["old", "new"].into_iter().flat_map(|run| (0..processes).map(move |at| (run, at)))
            {
                let rows = (0..cases).map(|at| {
                    let level = if run == "new" { factor(at) } else { 1.0 };
                    (
                        format!("c{at}"),
                        Vec::from_iter((0..samples).map(|_| level * noise(&mut random, deviation))),
                    )
                });
                scratch.write_dat(&format!("{run}/run-{process}/g.dat"), &Vec::from_iter(rows));
            }
            assert_eq!(check(&scratch, &[]), 1, "seed {seed}, {processes} processes of {samples} samples");
        }
    }
}

#[test]
fn one_build_against_itself_seldom_fails() {
    let Some(folder) = shared("data/numpy-fft/same-build") else { return };
    let paths = |folder: std::path::PathBuf| {
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()))
    };
    let (mut all, mut random) = (paths(folder.into()), fastrand::Rng::with_seed(0));
    all.sort();
    let mut fails = || {
        let scratch = Scratch::new();
        random.shuffle(&mut all);
        for (at, run) in all[..10].iter().enumerate() {
            for file in paths(run.clone()) {
                let name =
                    format!("{}/run-{at}/{}", ["old", "new"][at % 2], file.file_name().unwrap().display());
                scratch.write(&name, fs::read(file).unwrap());
            }
        }
        check(&scratch, &[]) != 0
    };
    assert!((0..20).filter(|_| fails()).count() <= 1);
}
