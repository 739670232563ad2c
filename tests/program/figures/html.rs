//! The HTML page as a file.

use super::write_pair;
use crate::pdf::typeset;
use crate::support::{Scratch, numpy_pair, project};

#[test]
fn the_page_has_the_verdict_and_every_figure_and_refers_to_nothing_outside() {
    let (scratch, [old, new]) = (Scratch::new(), numpy_pair());
    let report = scratch.report(&[&old, &new, "-o", "report.html", "--figures", "figures"]);
    let html = scratch.text("report.html");
    assert!(
        html.contains(&format!(
            "Fail: {} of 200 benchmarks",
            report["comparisons"][0]["counts"]["regressed"]
        ))
    );
    // The worst group's is also at the top.
    assert_eq!(
        html.matches("<figure>").count(),
        std::fs::read_dir(scratch.path("figures")).unwrap().count() + 1
    );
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

#[test]
fn a_small_suite_makes_a_small_page_that_begins_as_the_pdf_does() {
    let scratch = Scratch::new();
    let [old, new] = ["old", "new"].map(|run| project(&format!("sample-runs/go/{run}.txt")));
    let pdf = typeset(&scratch, &[&old, &new, "-o", "report.pdf", "-o", "report.html"]);
    let html = scratch.text("report.html");
    assert!(html.len() < 300_000, "{} bytes", html.len());

    let top = &html[html.find("<h1>").unwrap()..html.find("<figure>").unwrap()];
    let texts = Vec::from_iter(top.split('<').filter_map(|it| Some(it.split_once('>')?.1.trim())));
    assert!(texts.contains(&"Next step") && texts.contains(&"Machine"));
    for text in texts {
        let text = quick_xml::escape::unescape(text).unwrap();
        assert!(pdf.pages[0].text.replace([' ', '’'], "").contains(&text.replace([' ', '\''], "")), "{text}");
    }
}
