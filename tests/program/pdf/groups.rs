//! The order of the groups, the room that each gets, and what its figure claims.

use super::{assert_says, samples, small_pair, typeset, write_pair};
use crate::support::Scratch;

/// Groups `g0x`, `g1x` and so on, each with twelve cases of which the first few are multiplied by its factor.
fn groups(changes: &[(usize, f64)]) -> Scratch {
    let scratch = Scratch::new();
    for (group, &(changed, factor)) in changes.iter().enumerate() {
        let case = |at| (format!("g{group}c{at}x"), if at < changed { factor } else { 1.0 });
        write_pair(&scratch, &format!("g{group}x"), &Vec::from_iter((0..12).map(case)));
    }
    scratch
}

#[test]
fn groups_come_worst_first_each_on_one_page_with_its_table() {
    let pdf = typeset(&groups(&[(3, 0.5), (9, 1.2), (1, 3.0), (4, 1.5), (7, 1.3)]), &["old", "new"]);
    let place = |finding: &str| {
        let pages = pdf.pages.iter().enumerate().skip(1);
        let mut found = pages.filter_map(|(page, it)| Some((page, it.text.find(finding)?)));
        let (page, at) = found.next().unwrap_or_else(|| panic!("no page has `{finding}`"));
        assert_says(&pdf.pages[page].text[at..], &["95% interval"]);
        (page, at)
    };
    let findings = ["1 of 12", "4 of 12", "7 of 12", "9 of 12", "3 of 12"];
    assert!(findings.map(|count| place(&format!("{count} benchmarks"))).is_sorted());
}

#[test]
fn groups_without_a_change_share_a_page_unless_all_are_asked_for() {
    let scratch = groups(&[&[(2, 1.5)][..], &[(0, 1.0); 24]].concat());
    let [short, whole] =
        [&[][..], &["--all-cases"]].map(|flags| typeset(&scratch, &[&["old", "new"], flags].concat()));
    assert_says(&short.text(), &["24 groups with no proven change", "g24x", "12 unchanged"]);
    assert!(short.pages.len() <= 6, "{} pages", short.pages.len());
    assert!(whole.pages.len() > 12 && !whole.text().contains("24 groups with"));
}

#[test]
fn of_many_groups_that_only_improved_the_least_share_a_page_and_a_table() {
    let improved = (0..30).map(|at| (1, 0.5 + 0.01 * at as f64));
    let text = typeset(&groups(&Vec::from_iter(improved.chain([(2, 1.5)]))), &["old", "new"]).text();
    let (full, small) = text.rsplit_once("7 groups with no proven change for the worse").unwrap();
    assert_says(full, &["g30c1x", "g22c0x"]);
    let table = small.split_once("Improvements in these groups").unwrap().1.split("Appendix").next().unwrap();
    assert_says(table, &["g23c0x", "1.37× faster", "g29c0x", "1.27× faster"]);
    assert!(!table.contains("g22c0x"), "{table}");
}

#[test]
fn a_brief_report_keeps_the_figure_of_page_one() {
    assert_says(&typeset(&small_pair(), &["old", "new", "--brief"]).pages[0].text, &["lower is better"]);
}

#[test]
fn every_page_has_one_notation() {
    let scratch = Scratch::new();
    for precision in ["single", "double"] {
        let name = |length| format!("complex_forward_len_{length}_{precision}_op_batch_1");
        write_pair(&scratch, precision, &[8, 16, 32, 64, 128, 256].map(|length| (name(length), 2.0)));
    }
    let text = typeset(&scratch, &["old", "new"]).text();
    assert_says(&text, &["Changes by parameter", "geometric mean 2.00× slower"]);
    assert!(!text.contains("0.500") && !text.contains("% slower"), "{text}");
}

#[test]
fn a_threshold_that_is_shown_is_the_benchmarks_own() {
    let scratch = Scratch::new();
    write_pair(
        &scratch,
        "sweep",
        &[8, 16, 32].map(|length| (format!("complex_forward_len_{length}_single_op_batch_1"), 1.5)),
    );
    scratch.write("perfpress.toml", "[[rules]]\npattern = \"*\"\nthreshold = 15\n");
    let text = typeset(&scratch, &["old", "new"]).text();
    assert_says(&text, &["within 15%", "reaches 15%"]);
    assert!(!text.contains("within 2%") && !text.contains("reaches 2%"));
}

#[test]
fn a_metric_without_a_direction_is_only_higher_or_lower() {
    let scratch = Scratch::new();
    for (run, factor) in [("old", 1.0), ("new", 2.0)] {
        let line =
            |size, value: f64| format!("BenchmarkFill/n={size} 1 {value} ns/op {} widgets\n", value * factor);
        let lines =
            [8, 16, 32].into_iter().flat_map(|size| samples(100.0).into_iter().map(move |it| line(size, it)));
        scratch.write(&format!("{run}.txt"), String::from_iter(lines));
    }
    scratch.succeed(&["report", "old.txt", "new.txt", "-o", "r.json", "--figures", "figures"]);
    let svg = scratch.text("figures/group-fill-widgets.svg");
    assert_says(&svg, &["× higher"]);
    assert!(
        ["better", "worse", "faster", "slower", "within"].iter().all(|word| !svg.contains(word)),
        "{svg}"
    );
}

#[test]
fn a_version_keeps_its_zero_and_a_bare_size_gets_no_unit() {
    let scratch = Scratch::new();
    let version = |it| format!("BenchmarkRun/python={it} 1 100 ns/op\n");
    let size = |it| format!("BenchmarkCopy/size={it} 1 100 ns/op 50 MB/s\n");
    scratch.write(
        "run.txt",
        ["3.9", "3.10", "3.11"].map(version).concat() + &[1024, 2048, 4096].map(size).concat(),
    );
    let text = typeset(&scratch, &["run.txt"]).text();
    assert_says(&text, &["3.10", "2048"]);
    assert!(!text.contains("3.1 ") && !text.contains("KiB"), "{text}");
}

#[test]
fn a_themes_colours_reach_the_figures() {
    let scratch = small_pair();
    scratch.write(
        "mine/theme.typ",
        "#let regressed = rgb(\"#123456\")\n#let candidate = regressed.negate(space: rgb)",
    );
    scratch.succeed(&["report", "old", "new", "--template", "mine", "-o", "r.html", "--figures", "figures"]);
    for text in [scratch.text("figures/group-codec.svg"), scratch.text("r.html")] {
        assert_says(&text, &["fill=\"#123456\"", "fill=\"#EDCBA9\""]);
        assert!(!text.contains("#C2410C"));
    }
}
