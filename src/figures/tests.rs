//! What no command can ask of the figures yet.

use super::{Extent, Palette, Subject, draw};
use crate::report::Report;
use crate::{Dataset, Run, Settings};

/// The group's figure, for runs that are not held against each other.
fn rivals(runs: usize, names: &[String], palette: &Palette) -> String {
    let run = |at: usize| {
        let mut run = Run::new(format!("rival {at}"));
        for (nth, name) in names.iter().enumerate() {
            run.add(name, "ms", [1.0, 1.01, 1.02].map(|noise| noise * ((at + 1) * (nth + 5)) as f64));
        }
        run
    };
    let dataset = Dataset::of_runs((0..runs).map(run)).unwrap();
    let mut findings = crate::judge::judge(dataset.0, &Settings::default()).unwrap();
    findings.comparisons.clear();
    findings.groups.iter_mut().for_each(|group| group.results.clear());
    let figures = draw(&Report::new(findings), Extent::Groups, palette, |_| 0.0);
    figures.iter().find(|figure| figure.subject == Subject::Group { group: 0 }).unwrap().svg()
}

#[test]
fn rivals_are_all_drawn_and_named_in_the_given_palette_and_none_as_a_baseline() {
    let palette = Palette { ink: super::drawing::palette::rgb(0x123456), ..Palette::default() };
    for (runs, cases, form) in [(2, 6, "size="), (9, 7, "size="), (3, 4, "x"), (9, 40, "x"), (3, 200, "x")] {
        let names = Vec::from_iter((1..=cases).map(|at| format!("sort/{form}{at}")));
        let svg = rivals(runs, &names, &palette);
        assert!((0..runs).all(|at| svg.contains(&format!(">rival {at}<"))), "{runs} by {cases}");
        assert!(
            svg.matches("<path fill=\"#").chain(svg.matches("linecap")).count() >= runs
                && !svg.contains("#AEB6C2"),
            "{runs} by {cases}"
        );
        assert!(svg.contains("#123456") && !svg.contains("#1B2330"), "{runs} by {cases}");
    }
}
