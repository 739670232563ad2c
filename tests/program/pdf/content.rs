//! What the document says.

use super::{assert_says, samples, small_pair, typeset, write_pair};
use crate::support::{Scratch, numpy_pair, project};

#[test]
fn page_one_alone_decides_the_numpy_release() {
    let [old, new] = numpy_pair();
    let pdf = typeset(&Scratch::new(), &[&old, &new]);
    // The figures are SciPy's, by the design's rules.
    assert_says(
        &pdf.pages[0].text,
        &[
            "2.4.6 against 1.26.4",
            "Fail: 59 of 200 benchmarks are slower",
            "1.004× faster",
            "59 slower 87 faster",
            "5.53× slower",
            "5 runs of each version",
            "numpy version 1.26.4 → 2.4.6",
            "nothing else that the runs record",
            "The check fails when",
            "Do not ship",
        ],
    );
    assert!(pdf.pages[1].text.starts_with("Contents"));

    let text = pdf.text();
    let mut rest = &text[pdf.pages[0].text.len() + pdf.pages[1].text.find("Groups, worst first").unwrap()..];
    for heading in
        ["Regressions", "Device specifications", "Groups", "Improvements", "Appendix", "Method", "full names"]
    {
        rest = &rest[rest.find(heading).unwrap_or_else(|| panic!("{heading} is missing or out of order"))..];
    }
    assert!(!text.contains("0.000 "));
}

#[test]
fn every_changed_case_is_named_in_full() {
    let scratch = Scratch::new();
    let [old, new] = numpy_pair();
    let text = typeset(&scratch, &[&old, &new, "-o", "report.pdf", "-o", "report.json"]).text();
    let report = scratch.json("report.json");
    for case in report["comparisons"][0]["cases"].as_array().unwrap() {
        let has_changed = ["regressed", "suspect", "improved"].contains(&case["verdict"].as_str().unwrap());
        let name = format!(" {} ", case["name"].as_str().unwrap());
        assert!(text.contains(&name) || !has_changed, "{name}");
    }
}

#[test]
fn a_table_gives_both_values_and_the_change() {
    let text = typeset(&small_pair(), &["old", "new"]).text();
    assert_says(
        &text,
        &["parse 1.00 ms 1.50 ms 1.50× slower", "scan 3.00 ms 2.40 ms 1.25× faster", "ran only once"],
    );
}

#[test]
fn unchanged_cases_are_tabulated_only_on_request() {
    let scratch = small_pair();
    assert!(!typeset(&scratch, &["old", "new"]).text().contains("Others"));
    assert_says(
        &typeset(&scratch, &["old", "new", "--all-cases"]).text(),
        &["Others", "print 2.00 ms 2.00 ms"],
    );
}

#[test]
fn lost_coverage_and_damaged_rows_are_on_page_one() {
    let scratch = Scratch::new();
    scratch.write_dat("old/codec.dat", &[("parse", samples(1.0)), ("vanishing", samples(2.0))]);
    scratch.write("new/codec.dat", "# title: codec\nparse\t3\t1\t1.01\t0.99\nvanishing\t3\t2\tnan\t2\n");
    assert_says(
        &typeset(&scratch, &["old", "new"]).pages[0].text,
        &["Broken run", "vanishing 2.00 ms missing", "codec.dat:3"],
    );
}

#[test]
fn one_run_is_described() {
    let pdf = typeset(&small_pair(), &["old"]);
    assert_says(&pdf.pages[0].text, &["One run, described", "Slowest", "scan 3.00 ms"]);
    assert!(!pdf.text().contains("gate"));
}

#[test]
fn page_one_features_the_worst_of_several_candidates() {
    let scratch = small_pair();
    scratch.write("again/codec.dat", scratch.bytes("old/codec.dat"));
    let pdf = typeset(&scratch, &["old", "new", "again"]);
    assert_says(&pdf.pages[0].text, &["new and again against old", "Doubtful", "new Fail", "1.50× slower"]);
}

#[test]
fn every_one_of_many_candidates_has_its_verdict() {
    let arguments = [&["old"][..], &["new"; 20], &["--brief"]].concat();
    let pdf = typeset(&small_pair(), &arguments);
    assert_says(&pdf.pages[0].text, &["20 runs against old", "and 16 more"]);
    assert_says(&pdf.text(), &["new (20) Fail"]);
}

#[test]
fn of_very_many_groups_the_worst_are_kept() {
    let scratch = Scratch::new();
    for (run, growth) in [("old", 0.0), ("new", 0.01)] {
        let rows = (0..1250).map(|at| format!("g{at}x,c{at},{}\n", 1.0 + growth * f64::from(at % 100)));
        scratch.write(&format!("{run}.csv"), format!("group,name,time_ms\n{}", String::from_iter(rows)));
    }
    let listing = r#"#let data = json("/data/document.json")
        #data.more_groups left out: #data.groups.map(group => group.title).join(" ")"#;
    scratch.write("mine/report.typ", listing);
    let text = typeset(&scratch, &["old.csv", "new.csv", "--template", "mine"]).text();
    assert_says(&text, &["50 left out", " g1199x", " g1249x"]);
    assert!(!text.contains(" g100x"));
}

#[test]
fn a_caption_is_shown_with_its_mathematics() {
    let scratch = Scratch::new();
    scratch
        .write("run/fft.dat", "# title: fft\n# caption: Real transforms, $N \\times M$\nplan\t2\t1\t1.1\n");
    assert_says(&typeset(&scratch, &["run"]).text(), &["Real transforms, N × M"]);
}

#[test]
fn markup_in_names_stays_text() {
    let scratch = Scratch::new();
    let names = ["a #panic(1)", "*a* _b_ $c$", "<x> & \"y\" @z", "\\u{41} // no", "= ]) --"];
    write_pair(&scratch, "odd", &names.map(|name| (name, 2.0)));
    let pdf = typeset(&scratch, &["old", "new", "--title", "#read(\"x\")", "--note", "`a` <b>"]);
    assert_says(&pdf.pages[0].text, &names);
    assert_says(&pdf.pages[0].text, &["#read(\"x\")", "`a` <b>"]);
}

#[test]
fn a_brief_report_has_the_decision_pages_only() {
    let [old, new] = numpy_pair();
    let pdf = typeset(&Scratch::new(), &[&old, &new, "--brief"]);
    assert_says(&pdf.text(), &["Fail: 59 of 200", "Worst first", "Device specifications", "SHA-256"]);
    assert!(pdf.pages.len() <= 4 && !pdf.text().contains("Contents"), "{} pages", pdf.pages.len());
}

#[test]
fn a_flood_of_regressions_is_cut_and_says_where_the_rest_are() {
    let scratch = Scratch::new();
    write_pair(&scratch, "flood", &Vec::from_iter((0..2100).map(|at| (format!("case{at}"), 1.5))));
    let pdf = typeset(&scratch, &["old", "new", "--correction", "none"]);
    assert_says(&pdf.text(), &["500 of 2,100", "1,600 more are in the attached report.json"]);
}

#[test]
fn a_history_has_its_section() {
    let pdf = typeset(&Scratch::new(), &["--history", &project("sample-runs/numpy-nightly")]);
    assert_says(&pdf.text(), &["History", "Events, newest first", "1.26.4 → 2.4.6"]);
}

#[test]
fn page_one_shows_a_metric_that_moved_and_has_no_direction() {
    let scratch = Scratch::new();
    scratch.write("old/a.csv", "name,time_ms,load\npage,10.25,111.5\n");
    scratch.write("new/a.csv", "name,time_ms,load\npage,10.26,337.2\n");
    let first = &typeset(&scratch, &["old", "new"]).pages[0].text;
    assert!(first.contains("Changed, with no known direction") && first.contains("337"), "{first}");
}
