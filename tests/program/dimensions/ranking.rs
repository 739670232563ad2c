//! `perfpress rank`.

use serde_json::Value;

use super::{around, column, sorts, uneven_sorts};
use crate::support::{Scratch, assert_close, shared, warning_codes};

fn rank(scratch: &Scratch, arguments: &[&str]) -> Value {
    scratch.succeed(&[&["rank", "-o", "ranking.json"], arguments].concat());
    scratch.json("ranking.json")
}

#[test]
fn the_published_ranking_of_rebar_is_reproduced() {
    let Some(folder) = shared("corpus/ranking/rebar") else { return };
    let report = rank(
        &Scratch::new(),
        &[&format!("{folder}/search.csv"), "--by", "engine", "--value-column", "median"],
    );
    let published = std::fs::read_to_string(format!("{folder}/published.tsv")).unwrap();
    let entries = report["ranking"]["entries"].as_array().unwrap();
    // The published list leaves this one out, though it counts in each benchmark's best.
    let listed = entries.iter().filter(|entry| entry["value"] != "rust/regexold");
    let row = |it: &Value| {
        format!("{}\t{:.2}\t{}", it["value"].as_str().unwrap(), it["geomean"].as_f64().unwrap(), it["cases"])
    };
    assert_eq!(Vec::from_iter(listed.map(row)), Vec::from_iter(published.lines().skip(1)));
    assert_eq!(entries.len(), 18);
}

/// The figures are from NumPy and SciPy: each replicate's mean logarithm, and Welch's interval of their sum.
#[test]
fn geomeans_intervals_wins_and_ties_match_scipy() {
    let scratch = Scratch::new();
    let report = rank(&scratch, &[uneven_sorts(&scratch), "--by", "library"]);
    let entries = &report["ranking"]["entries"];
    assert_eq!(column(entries, "value"), ["quick", "radix", "merge", "tim", "heap"]);
    assert_eq!(column(entries, "rank"), ["1", "2", "3", "3", "5"]);
    assert_eq!(column(entries, "wins"), ["10", "8", "0", "0", "0"]);
    assert_eq!(column(entries, "cases"), ["18", "12", "18", "18", "18"]);
    let expected = [
        [1.3986631, 1.3889064, 1.4084883],
        [1.5270772, 1.5177284, 1.5364836],
        [1.7063663, 1.687821, 1.7251154],
        [1.7240444, 1.7071148, 1.7411419],
        [3.0082804, 2.9727425, 3.0442431],
    ];
    for (at, expected) in expected.into_iter().enumerate() {
        for (field, expected) in ["geomean", "low", "high"].into_iter().zip(expected) {
            assert_close(&entries[at][field], expected, 1e-6);
        }
    }
    assert!(warning_codes(&report).contains(&"uneven-entries"));
}

#[test]
fn shared_keeps_the_cases_that_all_have() {
    let scratch = Scratch::new();
    let report = rank(&scratch, &[uneven_sorts(&scratch), "--by", "library", "--shared"]);
    assert_eq!(column(&report["ranking"]["entries"], "cases"), ["12"; 5]);
    assert_eq!(report["ranking"]["entries"][0]["value"], "radix");
    assert!(!warning_codes(&report).contains(&"uneven-entries"));
}

#[test]
fn runs_are_ranked_and_a_lead_within_the_noise_is_a_tie() {
    let scratch = Scratch::new();
    scratch.write_dat("slow/g.dat", &[("a", around(8.0, 0))]);
    scratch.write_dat("noisy/g.dat", &[("a", [1.5, 2.2, 2.9, 1.7, 2.6, 2.2])]);
    scratch.write_dat("fast/g.dat", &[("a", around(2.0, 1))]);
    let report = rank(&scratch, &["slow", "noisy", "fast"]);
    assert_eq!(column(&report["ranking"]["entries"], "value"), ["fast", "noisy", "slow"]);
    assert_eq!(column(&report["ranking"]["entries"], "rank"), ["1", "1", "3"]);
    assert_close(&report["ranking"]["entries"][2]["geomean"], 4.0, 0.005);
    assert_eq!(report["comparisons"], serde_json::json!([]));
}

#[test]
fn the_highest_rate_wins() {
    let scratch = Scratch::new();
    scratch.write("r.csv", "name,lib,bandwidth (GB/s)\ncopy,a,100\ncopy,b,400\nadd,a,300\nadd,b,300\n");
    let entries = &rank(&scratch, &["r.csv", "--by", "lib"])["ranking"]["entries"];
    assert_eq!(column(entries, "value"), ["b", "a"]);
    assert_close(&entries[1]["geomean"], 2.0, 1e-9);
}

#[test]
fn one_run_needs_a_dimension() {
    let finished = Scratch::new().run(&["rank", &sorts()]);
    assert!(finished.status == 2 && finished.stderr.contains("`library`"), "{finished:?}");
}

#[test]
fn numbered_runs_in_a_file_are_replicates_of_each_entry() {
    let scratch = Scratch::new();
    let row =
        |at: usize| format!("sort,{},{},{}\n", ["a", "b"][at % 2], at / 2 + 1, 10 * (at % 2 + 1) * 100 + at);
    scratch.write("r.csv", "name,lib,run,time (ms)\n".to_owned() + &String::from_iter((0..6).map(row)));
    let report = rank(&scratch, &["r.csv", "--by", "lib"]);
    assert_eq!(column(&report["runs"], "replicates"), ["3", "3"]);
    assert_eq!(column(&report["ranking"]["entries"], "cases"), ["1", "1"]);
}

#[test]
fn series_in_columns_are_ranked_and_the_change_of_lead_is_named() {
    let scratch = Scratch::new();
    scratch.write("r.csv", "size,Triton,Torch\n64,10,20\n128,30,40\n256,200,50\n512,400,50\n");
    let entries = &rank(&scratch, &["r.csv", "--better", "value=higher"])["ranking"]["entries"];
    assert_eq!(column(entries, "value"), ["Triton", "Torch"]);
    assert_close(&entries[1]["geomean"], 32_f64.powf(0.25), 1e-9);
    let text = scratch.succeed(&["rank", "r.csv", "--better", "value=higher", "-or.md"]).stdout;
    assert!(text.contains("Torch leads up to size 128, and Triton from 256"), "{text}");
}
