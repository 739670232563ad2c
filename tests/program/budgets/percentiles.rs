//! Statistics of the samples as metrics.

use serde_json::Value;

use super::{check, service, up_to};
use crate::support::{Scratch, assert_close, warning_codes};

fn compare(scratch: &Scratch, flags: &[&str]) -> (i32, Value) {
    check(scratch, &[&[&service("before"), &service("after"), "--threshold=5"], flags].concat())
}

fn case<'a>(report: &'a Value, name: &str, metric: &str) -> &'a Value {
    let mut cases = report["comparisons"][0]["cases"].as_array().unwrap().iter();
    cases.find(|case| case["name"] == name && case["metric"] == metric).expect(metric)
}

#[test]
fn a_tail_regresses_while_the_median_holds() {
    let (status, report) = compare(&Scratch::new(), &["--stat", "p50,p99,max", "--lead", "p99"]);
    assert_eq!((status, &report["metric"]), (1, &"time p99".into()));
    let tail = case(&report, "checkout", "time p99");
    assert_eq!(tail["verdict"], "regressed");
    // `fisher_exact([[1997, 3], [1963, 37]])`, the counts up to and beyond the p99 of both runs.
    assert_close(&tail["p"], 1.688_290_987_6e-8, 1e-6);
    assert_close(&tail["speedup"], 159.902 / 276.597, 1e-9);
    assert_close(&case(&report, "checkout", "time max")["candidate"], 0.6957, 1e-9);
    assert_ne!(case(&report, "checkout", "time p50")["verdict"], "regressed");
    assert_close(&case(&report, "login", "time p99")["p"], 0.260_763_025_5, 1e-6);
    // Throughput and memory have samples too, but no tail that anyone asked for.
    assert_eq!(report["comparisons"][0]["geomeans"].as_object().unwrap().len(), 6);
}

#[test]
fn rules_and_acceptances_keep_to_their_metric() {
    let status = |configuration: &str| {
        let scratch = Scratch::new();
        scratch.write("perfpress.toml", configuration);
        compare(&scratch, &["--stat", "p99", "--filter", "checkout"]).0
    };
    for (metric, expected) in [("p99", 0), ("time", 1)] {
        assert_eq!(status(&format!("[[rules]]\nmetric = '{metric}'\nthreshold = 90")), expected);
        let accepted = format!("[[accepted]]\npattern = 'checkout'\nmetric = '{metric}'\nreason = 'Known.'");
        assert_eq!(status(&accepted), expected);
    }
    let scratch = Scratch::new();
    scratch.succeed(&["accept", "checkout", "--metric", "p99", "--reason", "Known."]);
    assert_eq!(compare(&scratch, &["--stat", "p99", "--strict"]).0, 0);
    assert!(scratch.text("perfpress.toml").contains("metric = \"p99\""));
}

#[test]
fn too_few_samples_are_said() {
    let scratch = Scratch::new();
    scratch.write_dat("old/api.dat", &[("get", up_to(50))]);
    scratch.write_dat("new/api.dat", &[("get", up_to(51))]);
    let (_, report) = check(&scratch, &["old", "new", "--stat", "p99"]);
    assert!(warning_codes(&report).contains(&"too-few-samples"));
    assert_eq!(report["gate"]["decision"], "doubtful");
}

#[test]
fn unlike_metrics_in_one_unit_keep_their_names_and_geomeans() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "name,p50_tpot_ms,p50_ttft_ms\nchat,20,300\ncode,10,200\n");
    scratch.write("new.csv", "name,p50_tpot_ms,p50_ttft_ms\nchat,40,150\ncode,20,100\n");
    let geomeans = &scratch.report(&["old.csv", "new.csv"])["comparisons"][0]["geomeans"];
    assert_close(&geomeans["p50_tpot"]["speedup"], 0.5, 1e-9);
    assert_close(&geomeans["p50_ttft"]["speedup"], 2.0, 1e-9);
}
