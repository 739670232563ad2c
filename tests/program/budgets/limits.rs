//! What a budget is held against, and what it decides.

use super::{check, service, up_to};
use crate::support::{Scratch, assert_close, named, project};

#[test]
fn each_verdict_makes_its_decision() {
    // The p99 of `search` is 120.602 ms, and its interval ends at 123.8 ms.
    for (budget, verdict, decision, status) in [
        ("search:p99<120ms", "over", "fail", 1),
        ("search:p99<123ms", "unsure", "doubtful", 0),
        ("search:p99<0.124s", "within", "pass", 0),
        ("search:throughput>1k", "over", "fail", 1),
        ("search:throughput>900", "within", "pass", 0),
        ("search:memory<1GB", "over", "fail", 1),
        ("serach:p99<1s", "unmeasured", "broken", 1),
        ("error_rate<1%", "unmeasured", "broken", 1),
        ("search:p99<200", "unmeasured", "broken", 1),
        ("search:memory<5ms", "unmeasured", "broken", 1),
    ] {
        let (found, report) = check(&Scratch::new(), &[&service("after"), "--budget", budget]);
        assert_eq!(report["budgets"][0]["verdict"], verdict, "{budget}");
        assert_eq!((found, &report["gate"]["decision"]), (status, &decision.into()), "{budget}");
    }
    assert_eq!(check(&Scratch::new(), &[&service("after"), "--budget", "search:p99<123ms", "--strict"]).0, 1);
}

#[test]
fn a_budget_fails_where_the_medians_agree() {
    let (scratch, runs) = (Scratch::new(), [service("before"), service("after")]);
    let (status, report) = check(&scratch, &[&runs[0], &runs[1], "--threshold=5", "--budget=p99<200ms"]);
    assert_eq!((status, report["budgets"].as_array().unwrap().len()), (1, 3));
    let checkout = named(&report["budgets"], "checkout");
    for (field, expected) in
        [("limit", 0.2), ("value", 0.276_597), ("low", 0.2015), ("high", 0.3377), ("baseline", 0.159_902)]
    {
        assert_close(&checkout[field], expected, 1e-9);
    }
    assert_eq!(report["gate"]["reasons"][0], "checkout p99 is 277 ms, over its budget of 200 ms");
}

#[test]
fn too_few_samples_cannot_vouch_for_a_percentile() {
    let scratch = Scratch::new();
    scratch.write_dat("run/api.dat", &[("get", up_to(100))]);
    let (_, report) = check(&scratch, &["run", "--budget", "p99<10s"]);
    assert_eq!(report["budgets"][0]["verdict"], "unsure");
    assert_eq!(report["budgets"][0]["reason"], "Too few samples for p99: it has 100, and needs 368.");
}

#[test]
fn one_bad_repeat_is_not_averaged_away() {
    let scratch = Scratch::new();
    for (repeat, factor) in [(1, 0.1), (2, 0.1), (3, 1.0)] {
        let times = Vec::from_iter(up_to(500).iter().map(|time| time * factor));
        scratch.write_dat(&format!("run/run-{repeat}/api.dat"), &[("get", times)]);
    }
    let (status, report) = check(&scratch, &["run", "--budget", "p99<200ms"]);
    assert_close(&report["budgets"][0]["value"], 0.485_01, 1e-9);
    assert_eq!(status, 1);
}

#[test]
fn a_reported_percentile_is_found_by_its_name_and_never_guessed() {
    let scratch = Scratch::new();
    scratch
        .write("run.csv", "name,p99_ttft_ms,p99_tpot_ms,error_rate\nchat,310,22,0.02\ncode,280,19,0.004\n");
    let budget = |budget| check(&scratch, &["run.csv", "--budget", budget]).1["budgets"][0].clone();
    assert_close(&budget("p99_tpot_ms<20")["value"], 0.022, 1e-9);
    assert_close(&budget("ttft p99<0.3s")["value"], 0.31, 1e-9);
    assert_eq!(budget("p99<1s")["verdict"], "unmeasured");
    assert_eq!(budget("chat:error_rate<1%")["verdict"], "over");
    assert_eq!(budget("code:error_rate<1%")["verdict"], "within");
}

#[test]
fn a_benchmark_that_failed_meets_no_budget() {
    let scratch = Scratch::new();
    scratch.write("run.txt", "BenchmarkGet-8 100 50 ns/op\n--- FAIL: BenchmarkPut-8\nFAIL\n");
    let (status, report) = check(&scratch, &["run.txt", "--budget", "time<1us"]);
    assert_eq!((status, &report["gate"]["decision"]), (1, &"broken".into()));
    assert_eq!(report["budgets"][0]["verdict"], "unmeasured");
}

#[test]
fn the_configuration_and_the_flags_add_up() {
    let scratch = Scratch::new();
    scratch.write(
        "perfpress.toml",
        "[[budgets]]\npattern = 'login'\nmetric = 'throughput'\nmin = 2000\nmax = 3000\n",
    );
    let (status, report) = check(&scratch, &[&service("after"), "--budget", "login:p50<25ms"]);
    assert_eq!((status, report["budgets"].as_array().unwrap().len()), (0, 3));
    scratch.succeed(&["rank", &service("before"), &service("after"), "-o", "rank.json"]);
    assert_eq!(scratch.json("rank.json")["budgets"], serde_json::json!([]));

    scratch.write("perfpress.toml", "[[budgets]]\nmetric = 'p99'\n");
    let finished = scratch.run(&["check", &service("after")]);
    assert!(finished.status == 2 && finished.stderr.contains("has no limit"), "{}", finished.stderr);
}

#[test]
fn a_budget_fails_every_night_until_it_is_met() {
    let arguments = ["check", "--history", &service("nightly.csv"), "--budget", "checkout:p99<200ms"];
    let finished = Scratch::new().run(&arguments);
    assert_eq!(finished.status, 1);
    assert!(finished.stdout.contains("2026-11-21: none of the last 4 runs met it"), "{}", finished.stdout);
}

#[test]
fn a_cell_of_a_matrix_fails_with_its_budget() {
    let scratch = Scratch::new();
    for (path, time) in [("old/x", 1.0), ("old/y", 3.0), ("new/x", 1.001), ("new/y", 3.001)] {
        let times = Vec::from_iter(up_to(12).iter().map(|step| time + step / 1e3));
        scratch.write_dat(&format!("{path}/api.dat"), &[("get", times)]);
    }
    let (_, report) = check(&scratch, &["old", "new", "--matrix", "device", "--budget", "time<2ms"]);
    let decisions = report["matrix"]["cells"].as_array().unwrap().iter().map(|cell| &cell["decision"]);
    assert_eq!(Vec::from_iter(decisions), ["pass", "fail"]);
    assert_eq!(report["gate"]["reasons"][0], "time of get on y is 3.01 ms, over its budget of 2 ms");
}

#[test]
fn a_histogram_of_jmh_gives_the_percentile() {
    // The samples are 1, 1, 1, 2, 2, 2, 2 and 5 µs.
    let run = project("tests/fixtures/synthetic/jmh/new.json");
    let (_, report) = check(&Scratch::new(), &[&run, "--budget", "MapBench.put:p90<2us"]);
    assert_close(&report["budgets"][0]["value"], 2.9e-6, 1e-9);
}

/// What fio writes of one job. Only `json+` has the bins.
fn fio(bins: &str) -> String {
    let latency =
        format!(r#"{{"mean": 1490, "percentile": {{"50.000000": 1000, "99.000000": 2000}}{bins}}}"#);
    let read = format!(r#"{{"bw_bytes": 4096, "iops": 1, "total_ios": 1000, "clat_ns": {latency}}}"#);
    format!(r#"{{"fio version": "fio-3.33", "jobs": [{{"jobname": "scan", "error": 0, "read": {read}}}]}}"#)
}

#[test]
fn a_histogram_of_fio_gives_what_fio_does_not_report() {
    let scratch = Scratch::new();
    scratch.write("run.json", fio(r#", "bins": {"1000": 600, "2000": 398, "47000": 2}"#));
    let (status, report) = check(&scratch, &["run.json", "--budget", "max<40us"]);
    assert_eq!(status, 1);
    assert_close(&report["budgets"][0]["value"], 47e-6, 1e-9);
    let (_, report) = check(&scratch, &["run.json", "--stat", "p99", "--budget", "p99<40us"]);
    assert_close(&report["budgets"][0]["high"], 2e-6, 1e-9);
}

#[test]
fn averages_are_not_taken_for_requests() {
    let scratch = Scratch::new();
    (1..=3).for_each(|repeat| scratch.write(&format!("run/run-{repeat}/fio.json"), fio("")));
    let (_, report) = check(&scratch, &["run", "--stat", "max", "--budget", "max<1.5us"]);
    assert_eq!(report["budgets"][0]["verdict"], "unmeasured");
}

#[test]
fn an_error_rate_is_that_of_all_its_samples() {
    let scratch = Scratch::new();
    scratch.write("run.csv", format!("name,error_rate\n{}{}", "get,0\n".repeat(18), "get,0.5\n".repeat(2)));
    let (_, report) = check(&scratch, &["run.csv", "--budget", "error_rate<1%"]);
    assert_close(&report["budgets"][0]["value"], 0.05, 1e-9);
    assert_eq!(report["gate"]["reasons"][0], "get error_rate is 5.00%, over its budget of 1%");
    assert_eq!(check(&scratch, &["run.csv", "--budget", "error_rate<0.01"]).0, 1);
}

#[test]
fn a_unit_names_only_a_metric_in_that_unit() {
    let scratch = Scratch::new();
    scratch.write("run.txt", "BenchmarkGet-8 100 50 ns/op 64 B/op 2 allocs/op\n");
    for (budget, verdict) in
        [("B/op<60", "over"), ("allocs<3", "within"), ("ns/op<60", "within"), ("cycles<1s", "unmeasured")]
    {
        assert_eq!(check(&scratch, &["run.txt", "--budget", budget]).1["budgets"][0]["verdict"], verdict);
    }
}
