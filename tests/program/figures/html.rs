//! The HTML page as a file.

use super::write_pair;
use crate::support::{Scratch, numpy_pair};

#[test]
fn the_page_has_the_verdict_and_every_figure_and_refers_to_nothing_outside() {
    let (scratch, [old, new]) = (Scratch::new(), numpy_pair());
    let report = scratch.report(&[&old, &new, "-o", "report.html", "--figures", "figures"]);
    let html = scratch.text("report.html");
    assert!(html.contains(report["comparisons"][0]["headline"].as_str().unwrap()));
    assert_eq!(html.matches("<figure>").count(), std::fs::read_dir(scratch.path("figures")).unwrap().count());
    for opening in ["src=\"", "href=\"", "url("] {
        for rest in html.split(opening).skip(1) {
            assert!(rest.starts_with("data:") || rest.starts_with('#'), "{opening}{:.40}", rest);
        }
    }
}

#[test]
fn a_long_table_says_what_it_left_out_unless_all_cases_are_asked_for() {
    let scratch = Scratch::new();
    write_pair(&scratch, "many", (0..2100).map(|at| (format!("case {at}x"), 1.0, 1.5)));
    for (flags, rows) in [(&[][..], 2000), (&["--all-cases"], 2100)] {
        scratch.succeed(&[&["report", "old", "new", "-o", "report.html"], flags].concat());
        let html = scratch.text("report.html");
        assert_eq!(html.matches("<td class=\"name\">").count(), rows);
        assert_eq!(html.contains("100 more rows"), rows == 2000);
    }
}

#[test]
fn of_very_many_groups_those_that_fared_worst_are_drawn() {
    let scratch = Scratch::new();
    for (run, last) in [("old", 1), ("new", 3)] {
        let row = |at| format!("g{at},case{at},{}\n", if at == 1200 { last } else { 1 });
        scratch.write(
            &format!("{run}/r.csv"),
            format!("group,name,time_ms\n{}", String::from_iter((0..=1200).map(row))),
        );
    }
    scratch.report(&["old", "new", "--figures", "figures"]);
    assert!(
        scratch.path("figures/group-g1200.svg").exists() && scratch.path("figures/group-g1198.svg").exists()
    );
    assert!(!scratch.path("figures/group-g1199.svg").exists());
}
