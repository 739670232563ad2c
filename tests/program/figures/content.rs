//! Figures show what was planted, in the right place.

use super::svg::{IMPROVED, REGRESSED, Svg, UNITS, figures};
use super::{fft, write_pair};
use crate::support::{Scratch, project};

const BASELINE: &str = "#AEB6C2";

fn centre(corners: &[(f64, f64)]) -> (f64, f64) {
    let mean = |pick: fn(&(f64, f64)) -> f64| corners.iter().map(pick).sum::<f64>() / corners.len() as f64;
    (mean(|corner| corner.0), mean(|corner| corner.1))
}

/// The centres of the shapes with this fill that lie below the legend with this text.
fn shapes_below(svg: &Svg, fill: &str, legend: &str) -> Vec<(f64, f64)> {
    let centres = svg.polygons(fill).into_iter().map(|corners| centre(&corners));
    centres.filter(|centre| centre.1 > svg.text(legend).bottom).collect()
}

#[test]
fn a_change_is_marked_at_its_parameter_and_its_size() {
    let scratch = Scratch::new();
    let cases = [(64, 1.0), (128, 1.5), (256, 1.0), (512, 1.0 / 1.5)];
    write_pair(&scratch, "sweep", cases.map(|(length, new)| (fft(length), 1.0, new)));
    let svg = &figures(&scratch, &["old", "new"])["group-sweep"];
    for (fill, length, change) in [(REGRESSED, "128", "1.50× slower"), (IMPROVED, "512", "1.50× faster")] {
        let [(x, y)] = shapes_below(svg, fill, "regressed")[..] else { panic!("not one mark for {change}") };
        assert!((x - svg.text(length).middle().0).abs() < UNITS / 2.0, "{change}");
        assert!((y - svg.text(change).middle().1).abs() < UNITS / 2.0, "{change}");
    }
}

#[test]
fn thinning_keeps_every_regression_and_the_figure_light() {
    let scratch = Scratch::new();
    write_pair(&scratch, "sweep", (1..=3000).map(|at| (fft(at), 1.0, if at % 10 == 0 { 1.5 } else { 1.0 })));
    let svg = &figures(&scratch, &["old", "new"])["group-sweep"];
    assert_eq!(shapes_below(svg, REGRESSED, "regressed").len(), 300);
    assert!(svg.elements() < 60, "{} elements", svg.elements());
}

#[test]
fn bars_are_as_long_as_their_values() {
    let scratch = Scratch::new();
    write_pair(&scratch, "bars", [("short".into(), 1.0, 1.0), ("long".into(), 4.0, 4.0)]);
    let svg = &figures(&scratch, &["old", "new"])["group-bars"];
    let bars = svg.polygons(BASELINE).into_iter().filter(|bar| bar[0].1 > svg.text("old").bottom);
    let lengths: Vec<f64> = bars.map(|bar| bar[1].0 - bar[0].0).collect();
    assert!((lengths[1] / lengths[0] - 4.0).abs() < 0.02, "{lengths:?}");
    svg.text("4.00 ms");
}

#[test]
fn a_large_group_names_its_worst_case_first() {
    let scratch = Scratch::new();
    let new = |at| [(123, 1.4), (321, 3.0)].iter().find(|case| case.0 == at).map_or(1.0, |case| case.1);
    write_pair(&scratch, "many", (0..500).map(|at| (format!("case {at}x"), 1.0, new(at))));
    let svg = &figures(&scratch, &["old", "new"])["group-many"];
    assert!(svg.text("case 321x").top < svg.text("case 123x").top);
}

#[test]
fn an_outlier_is_named_and_does_not_squash_the_histogram() {
    let scratch = Scratch::new();
    let case =
        |at: i32| (format!("case {at}x"), 1.0, if at == 0 { 1000.0 } else { 1.0 + f64::from(at) / 100.0 });
    write_pair(&scratch, "all", (0..30).map(case));
    let svg = &figures(&scratch, &["old", "new"])["histogram"];
    svg.text("up to 1000× slower");
    let bars = shapes_below(svg, REGRESSED, "regressed");
    assert!(bars.len() > 20 && bars.iter().all(|bar| bar.0 < svg.text("no change").middle().0), "{bars:?}");
}

#[test]
fn names_stay_text_and_stay_distinct() {
    let scratch = Scratch::new();
    let long = |word| format!("{0}{word}{0}", "long_name_".repeat(8));
    write_pair(
        &scratch,
        "names",
        ["</text><script>&\"".into(), long("alpha"), long("omega")].map(|name| (name, 1.0, 1.0)),
    );
    let svg = &figures(&scratch, &["old", "new"])["group-names"];
    svg.text("</text><script>&\"");
    for word in ["alpha", "omega"] {
        assert!(svg.texts.iter().any(|text| text.text.contains(word)), "{word}");
    }
}

#[test]
fn groups_whose_names_make_one_slug_keep_a_file_each() {
    let scratch = Scratch::new();
    for (at, group) in ["a+b", "a-b", "a-b-2"].into_iter().enumerate() {
        write_pair(&scratch, group, [(format!("only {at}x"), 1.0, 1.0)]);
    }
    assert_eq!(
        figures(&scratch, &["old", "new"]).keys().filter(|name| name.starts_with("group-a-b")).count(),
        3
    );
}

#[test]
fn a_step_log_shows_its_warm_up_and_the_steps_used() {
    let log = project("sample-runs/training-log/lab.json");
    let arguments = [&*log, "--run", "small", "--run", "large", "--warmup", "2", "--center", "mean"];
    let figures = figures(&Scratch::new(), &arguments);
    let has = |kind: &str, words: &str| {
        let mut texts =
            figures.iter().filter(|(name, _)| name.starts_with(kind)).flat_map(|(_, svg)| &svg.texts);
        texts.any(|text| text.text.contains(words))
    };
    assert!(has("group-", "mean of steps 2 to"));
    assert!(has("steps-", "warm-up"));
}
