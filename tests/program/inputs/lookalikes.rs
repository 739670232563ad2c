//! Columns that look like something that they are not, so that a slowdown could hide in them.

use super::*;

/// The report on a table, and on the same with a slightly different last digit.
fn report_beside_its_copy(text: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("old.csv", text);
    scratch.write("new.csv", text.replace("5\n", "6\n"));
    scratch.report(&["old.csv", "new.csv"])
}

#[test]
fn columns_that_differ_only_in_their_units_are_different_metrics() {
    let report = report_on("a.csv", "name,tps,qps,seconds,ns/op\na,810.5,16098.5,1.25,80.5\n", &[]);
    for (metric, value) in [("throughput", 810.5), ("qps", 16098.5), ("time", 1.25), ("ns/op", 80.5e-9)] {
        assert_centers(&report, metric, &[("a", value)]);
    }
}

#[test]
fn bytes_under_the_name_of_a_rate_are_better_when_higher() {
    let report = report_on("a.csv", "name,Transfer/sec,throughput_gb\na,12.25MB,1.25\n", &[]);
    assert_eq!(texts(cases(&report), "better"), ["higher", "higher"]);
}

#[test]
fn seconds_that_may_be_a_rate_are_a_caution() {
    assert_eq!(faults(&report_on("a.csv", "name,inserts_sec\na,810.5\n", &[])), [("unclear-table", Some(1))]);
    assert_eq!(faults(&report_on("a.csv", "name,compress_s,time_inserts_s\na,1.25,2.75\n", &[])), []);
}

#[test]
fn a_sweep_may_have_an_uneven_value() {
    let report = report_beside_its_copy("sparsity,time_ms\n0.5,1.25\n0.875,2.75\n");
    assert_centers(
        &report,
        "time",
        &[("benchmark/sparsity=0.5", 1.25e-3), ("benchmark/sparsity=0.875", 2.75e-3)],
    );
    assert_eq!(
        centers(&report_beside_its_copy("memory_mb,duration_ms\n128,124.25\n1769,12.75\n"), "time").len(),
        2
    );
}

#[test]
fn a_column_that_is_headed_like_a_spread_may_be_a_result() {
    let report = report_on("a.csv", "name,std_sort_ms,radix_sort_ms\na,12.25,3.25\n", &[]);
    assert_centers(&report, "std_sort", &[("a", 12.25e-3)]);
    assert_centers(
        &report_on("a.csv", "name,compile_ms,best_ms\na,810.25,1.25\n", &[]),
        "best",
        &[("a", 1.25e-3)],
    );
    assert_eq!(
        texts(cases(&report_on("a.csv", "name,sort_ms,best_ms\na,1.75,1.25\n", &[])), "metric"),
        ["time"]
    );
}
