//! Whatever the input, a figure fits its page and no text touches another.

use super::svg::{UNITS, figures};
use super::{around, fft, write_pair};
use crate::support::{Scratch, numpy_pair, project};

#[track_caller]
fn assert_tidy(scratch: &Scratch, arguments: &[&str]) {
    let figures = figures(scratch, arguments);
    assert!(figures.keys().any(|name| name.starts_with("group-")));
    for (name, svg) in &figures {
        assert!(!svg.title.is_empty() && !svg.alt.is_empty(), "{name} lacks its words");
        assert!(svg.height <= 590.0 * UNITS, "{name} is too tall");
        for (at, text) in svg.texts.iter().enumerate() {
            let is_inside = text.left >= -2.0
                && text.right <= 495.2 * UNITS
                && text.top >= 0.0
                && text.bottom <= svg.height;
            assert!(is_inside, "{name}: {text:?} sticks out");
            assert!(!text.text.contains("NaN"), "{name}: {text:?}");
            for other in &svg.texts[..at] {
                let meets = text.left < other.right
                    && other.left < text.right
                    && text.top < other.bottom
                    && other.top < text.bottom;
                assert!(!meets, "{name}: {text:?} overlaps {other:?}");
            }
        }
    }
}

#[test]
fn the_samples_are_tidy() {
    let [old, new] = numpy_pair();
    let sample = |path: &str| project(&format!("sample-runs/{path}"));
    for arguments in [
        vec![&*old, &new],
        vec![&old],
        vec![&sample("bandwidth/before"), &sample("bandwidth/after")],
        vec![&sample("scaling/before"), &sample("scaling/after")],
        vec![&sample("cost/before"), &sample("cost/after"), "--fit"],
        vec![&sample("training-log/lab.json"), "--warmup", "2"],
    ] {
        assert_tidy(&Scratch::new(), &arguments);
    }
}

#[test]
fn extreme_values_and_long_names_are_tidy() {
    let scratch = Scratch::new();
    let times = [(1e-300, 1e-300), (1e300, 1e300), (1e-100, 1e100), (0.0, 1.0), (1.0, 0.0), (0.0, 0.0)];
    let name = |at: usize| format!("{0}{at}{0}", "a_long_name_".repeat(200));
    write_pair(&scratch, "bars", times.iter().enumerate().map(|(at, &(old, new))| (name(at), old, new)));
    write_pair(&scratch, "lines", times.iter().enumerate().map(|(at, &(old, new))| (fft(8 << at), old, new)));
    write_pair(&scratch, "zeros", (1..4).map(|at| (fft(3 << at), 0.0, 0.0)));
    assert_tidy(&scratch, &["old", "new"]);
    assert_tidy(&scratch, &["old"]);
}

#[test]
fn groups_of_every_size_are_tidy() {
    let scratch = Scratch::new();
    for size in [1, 27, 28, 130, 500] {
        let case = |at: usize| {
            (format!("case {at} of {size}x"), 1.0 + at as f64, 1.0 + at as f64 * [1.0, 1.3, 0.8][at % 3])
        };
        write_pair(&scratch, &format!("size {size}"), (0..size).map(case));
    }
    assert_tidy(&scratch, &["old", "new"]);
    assert_tidy(&scratch, &["new"]);
}

#[test]
fn many_runs_and_a_history_are_tidy() {
    let scratch = Scratch::new();
    let runs: Vec<String> = (0..50).map(|run| format!("nights/the build of night {run:02}")).collect();
    for (at, run) in runs.iter().enumerate() {
        let wobble = |case: usize| 1.0 + ((at * 7 + case * 3) % 5) as f64 * 0.002;
        let time =
            |case: usize| around(case as f64 * wobble(case) * if case == 2 && at > 40 { 1.5 } else { 1.0 });
        scratch
            .write_dat(&format!("{run}/lines.dat"), &[1, 2, 3, 4].map(|case| (fft(8 << case), time(case))));
        scratch.write_dat(&format!("{run}/bars.dat"), &[("first", time(1)), ("second", time(2))]);
    }
    for count in [3, 7, 8, 50] {
        assert_tidy(&scratch, &Vec::from_iter(runs[50 - count..].iter().map(String::as_str)));
    }
    assert_tidy(&scratch, &["--history", "nights"]);
    for name in ["trend", "heat-map", "tracks", "noise"] {
        assert!(scratch.path(&format!("figures/{name}.svg")).exists(), "{name}");
    }
}

#[test]
fn a_historys_charts_have_whole_dates_and_whole_names() {
    let scratch = Scratch::new();
    let name = |case| format!("simulation.bench_contacts.Case{case}.time_simulate");
    for day in 10..30 {
        let time = around(if day > 24 { 1.5 } else { 1.0 } + f64::from(day % 3) * 0.002);
        let cases = ["A", "B", "C", "D", "E", "F", "G", "H", "I"].map(|case| {
            (name(case), if case < "D" { time.clone() } else { around(1.0 + f64::from(day % 3) * 0.002) })
        });
        scratch.write_dat(&format!("nights/2026-08-{day}T02-08-02Z/suite.dat"), &cases);
    }
    let tracks = &figures(&scratch, &["--history", "nights"])["tracks"];
    let text = String::from_iter(tracks.texts.iter().map(|it| &*it.text));
    assert!(text.contains(&name("B")) && !text.contains('…'), "{text}");
    tracks.text("2026-08-29");
}
