//! Benchmarks with several metrics, or with one value each, as home-made tables have them.

use super::layout::assert_well_set;
use super::reader::Pdf;
use super::{assert_says, samples, typeset};
use crate::support::Scratch;

fn of_tables(old: &str, new: &str) -> Pdf {
    let scratch = Scratch::new();
    scratch.write("old/results.csv", old);
    scratch.write("new/results.csv", new);
    typeset(&scratch, &["old", "new"])
}

/// The text without white space, so that it matters not where a line wraps.
fn unwrapped(pdf: &Pdf) -> String {
    pdf.text().replace(char::is_whitespace, "")
}

#[test]
fn a_benchmark_that_failed_is_listed_once_whatever_its_metrics() {
    let table = |time: f64| {
        format!(
            "name,time_ms,peak_mb,nodes,status\nsort,{time},10.25,17.5,ok\nparse,2.25,11.25,18.5,ok\nsolve,,,,crashed\n"
        )
    };
    let pdf = of_tables(&table(1.25), &table(3.75));
    // On page one, and among the regressions.
    assert_eq!(pdf.text().matches("crashed (the baseline failed too)").count(), 2);
    assert_says(
        &pdf.text(),
        &["Fix the benchmarks that failed, too.", "Not drawn, as nothing further changed: 1 group in nodes."],
    );
}

#[test]
fn a_metric_that_is_lost_alone_is_listed_by_its_name() {
    let scratch = Scratch::new();
    scratch.write("old.csv", "name,time_ms,peak_mb,read_mb\nsort,1.25,10.25,3.25\nparse,2.25,11.25,4.25\n");
    scratch.write("new.csv", "name,time_ms\nsort,1.26\n");
    let output = scratch.run(&["check", "old.csv", "new.csv"]).stdout;
    assert_says(&output, &["Missing (3)", "peak", "read", "wholly or partly missing"]);
}

#[test]
fn long_metric_names_wrap_and_stay_whole() {
    for stem in ["scope_accuracy_of_the_classifier", "镜像的内存峰值大小"] {
        let header = String::from_iter(
            ["true", "false", "a", "b", "c"].map(|it| format!(",{stem}_{it}_positives_mb")),
        );
        let table = |time: f64| format!("name,time_ms{header}\nsort,{time},1.25,2.25,3.25,4.25,5.25\n");
        let pdf = of_tables(&table(1.25), &table(3.75));
        assert_well_set(&pdf);
        assert!(
            !stem.is_ascii()
                || unwrapped(&pdf).contains(&format!("{stem}_true_positives{stem}_false_positives"))
        );
    }
}

#[test]
fn single_values_are_called_probably_worse_throughout() {
    let table = |factor: f64| {
        let cases = ["a", "b", "c"].into_iter().flat_map(|name| [1, 2, 4].map(|threads| (name, threads)));
        let rows = cases.flat_map(|(name, threads)| {
            ["small", "large"]
                .map(|input| format!("{name},{threads},{input},{}\n", 1.25 * f64::from(threads) * factor))
        });
        format!("name,threads,input,time_ms\n{}", String::from_iter(rows))
    };
    let text = of_tables(&table(1.0), &table(3.0)).text();
    assert_says(
        &text,
        &["Every value of every parameter fared the same: 3.00× slower", "Probably worse: full names"],
    );
    assert!(!text.contains("Regressed") && !text.contains("shows a clear change"), "{text}");
}

#[test]
fn a_benchmark_is_not_counted_again_for_a_metric_with_one_value() {
    let table = |factor: f64| {
        let rows = samples(factor).into_iter().map(|time| format!("sort,time,{time},ms\n"));
        format!("name,metric,value,unit\n{}sort,startup,{},ms\n", String::from_iter(rows), 1.25 * factor)
    };
    let text = of_tables(&table(1.0), &table(3.0)).pages.remove(0).text;
    assert_says(&text, &["only one value of startup"]);
    assert!(!text.contains("is probably"), "{text}");
}

#[test]
fn a_lone_run_counts_benchmarks_and_not_their_metrics() {
    let scratch = Scratch::new();
    scratch.write(
        "a.csv",
        "name,time_ms,peak_mb,status\nsort,1.25,10.25,ok\nsort,1.35,10.25,ok\nsolve,,,crashed\n",
    );
    let text = typeset(&scratch, &["a.csv"]).pages.remove(0).text.replace(char::is_whitespace, "");
    assert_says(&text, &["2samples", "1failedorskipped"]);
}

#[test]
fn the_worst_benchmark_has_its_group_where_others_have_its_name() {
    let table = |time: f64| {
        format!("group,name,time_ms\norg.example.Disk,read,{time}\norg.example.Cache,read,1.25\n")
    };
    assert_says(&of_tables(&table(1.25), &table(3.75)).text(), &["read in Disk is 3.00× slower."]);
}
