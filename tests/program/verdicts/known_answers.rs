//! Real measurements with SciPy's answers, and synthetic ones with planted changes.

use std::collections::HashMap;

use super::{cases, compare, noise, words};
use crate::support::{Scratch, assert_close, numpy_pair};

#[test]
fn the_numpy_pair_is_mixed_as_scipy_finds() {
    let [old, new] = numpy_pair();
    let report = Scratch::new().report(&[&old, &new]);
    let comparison = &report["comparisons"][0];
    assert_eq!(comparison["verdict"], "mixed");
    assert_eq!(comparison["headline"], "59 of 200 benchmarks are slower and 87 are faster");
    assert!(cases(&report).iter().all(|case| case["evidence"] == "replicates" && case["test"] == "welch"));
    assert!(words(&report, "sentence").contains("5.53× slower"));

    let geomean = &comparison["geomeans"]["time"];
    assert_close(&geomean["speedup"], 1.0037999, 1e-6);
    // Welch's interval on the geomeans of the five whole replicates of each version.
    assert_close(&geomean["low"], 0.9674167, 1e-6);
    assert_close(&geomean["high"], 1.0415514, 1e-6);
    assert_eq!((&geomean["cases"], &geomean["provisional"]), (&200.into(), &false.into()));
}

#[test]
fn each_candidate_is_compared_with_the_first_run() {
    let [old, new] = numpy_pair();
    let report = Scratch::new().report(&[&old, &old, &new]);
    assert_eq!(report["comparisons"][0]["counts"]["regressed"], 0);
    assert_eq!(report["comparisons"][1]["counts"]["regressed"], 59);
    assert!(words(&report, "sentence").contains("identical values"));
    assert_eq!(report["gate"]["reasons"][0], "59 benchmarks regressed in 2.4.6");
}

#[test]
fn planted_changes_are_found_among_outliers() {
    let (scratch, mut random) = (Scratch::new(), fastrand::Rng::with_seed(1));
    let mut planted = HashMap::new();
    let (mut old, mut new) = (Vec::new(), Vec::new());
    for at in 0..1000 {
        let name = format!("case_{at}");
        let mut speedup = 1.0;
        if at % 10 == 0 {
            speedup = (1.1 + 0.4 * random.f64()).powi(if random.bool() { 1 } else { -1 });
            planted.insert(name.clone(), if speedup > 1.0 { "improved" } else { "regressed" });
        }
        for (rows, level) in [(&mut old, 1.0), (&mut new, 1.0 / speedup)] {
            let sample = |_| {
                let stall = if random.f64() < 0.02 { 1.2 + 0.8 * random.f64() } else { 1.0 };
                level * stall * noise(&mut random, 0.01)
            };
            rows.push((name.clone(), (0..20).map(sample).collect::<Vec<f64>>()));
        }
    }
    scratch.write_dat("old/g.dat", &old);
    scratch.write_dat("new/g.dat", &new);

    let report = compare(&scratch, &[]);
    let changed =
        cases(&report).iter().filter(|case| case["verdict"] == "regressed" || case["verdict"] == "improved");
    let (found, invented): (Vec<_>, Vec<_>) = changed.partition(|case| {
        planted.get(case["name"].as_str().unwrap()).is_some_and(|truth| case["verdict"] == *truth)
    });
    assert!(found.len() >= 98 && invented.len() <= 2, "{} found, {} false", found.len(), invented.len());
}
