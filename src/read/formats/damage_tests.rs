//! Every harness's fixtures, cut short and corrupted.

use std::fs;

use super::{Neighbours, Part, ReadOptions, Source};
use crate::model::{Error, Severity};

/// Formats whose end shows.
const CLOSED: [&str; 14] = [
    "real/catch2/new.xml",
    "real/criterion/old/fib_ deep/new/sample.json",
    "real/google/aggregates-1.7.json",
    "real/hyperfine/new.json",
    "real/pyperf/new.json",
    "real/pytest/new.json",
    "synthetic/action/data.js",
    "synthetic/action/new.json",
    "synthetic/asv/bench/a9f8e7d6-py3.12.json",
    "synthetic/bencher/new.json",
    "synthetic/benchmarkdotnet/new/Example.Strings-report-full.json",
    "synthetic/jmh/new.json",
    "synthetic/nvbench/new/copy.json",
    "real/google/new.json",
];

/// Formats in which a cut between two records may not show.
const OPEN: [&str; 6] = [
    "real/go/new.txt",
    "real/go/new.jsonl",
    "real/go/cpu.txt",
    "real/google/new.csv",
    "real/hyperfine/new.csv",
    "synthetic/libtest/new.txt",
];

/// How many places in each file are tried.
const TRIALS: usize = 25;

struct Alone;

impl Neighbours for Alone {
    fn bytes(&self, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn text(&self, _: &str) -> Option<String> {
        None
    }
}

fn fixture(path: &str) -> String {
    fs::read_to_string(format!("{}/tests/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(path: &str, text: &str) -> Result<Vec<Part>, Error> {
    let source = Source { path, text, neighbours: &Alone, options: &ReadOptions::default() };
    Ok(crate::read::file::parse(&source)?.map(|(_, parts)| parts).unwrap_or_default())
}

fn places(text: &str) -> impl Iterator<Item = usize> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..TRIALS).map(move |_| text.floor_char_boundary(random.usize(..text.trim_end().len())))
}

fn samples(parts: &[Part]) -> impl Iterator<Item = (&str, &str, f64)> {
    parts.iter().flat_map(|part| &part.cases).flat_map(|case| {
        let values = case.replicates().iter().flat_map(|replicate| replicate.samples());
        values.map(|&value| (&*case.name, &*case.metric, value))
    })
}

#[test]
fn a_cut_is_reported_wherever_the_format_shows_it() {
    for path in CLOSED {
        let text = fixture(path);
        for end in places(&text) {
            let is_silent = |part: &Part| {
                !part.cases.is_empty()
                    && part.warnings.iter().all(|warning| warning.severity != Severity::Loss)
            };
            assert!(
                !read(path, &text[..end]).is_ok_and(|parts| parts.iter().any(is_silent)),
                "{path} cut at {end}"
            );
        }
    }
}

#[test]
fn a_cut_never_makes_up_a_value() {
    for path in OPEN {
        let text = fixture(path);
        let whole = read(path, &text).unwrap();
        let known: Vec<_> = samples(&whole).collect();
        for end in places(&text) {
            let parts = read(path, &text[..end]).unwrap_or_default();
            // A case that fails further on has no values in the whole file.
            let is_invented = |found: &(&str, &str, f64)| {
                known.iter().any(|(name, ..)| *name == found.0) && !known.contains(found)
            };
            assert_eq!(samples(&parts).find(is_invented), None, "{path} cut at {end}");
        }
    }
}

#[test]
fn corruption_never_panics_or_doubles_a_case() {
    const JUNK: [&str; 10] = ["", "\n", "\"", "é", "-", "NaN", "null", "]", "1e999", "/"];
    for path in CLOSED.into_iter().chain(OPEN) {
        let text = fixture(path);
        for (trial, at) in places(&text).enumerate() {
            let rest = &text[text.ceil_char_boundary(at + trial % 7)..];
            for part in
                read(path, &[&text[..at], JUNK[trial % JUNK.len()], rest].concat()).unwrap_or_default()
            {
                let mut keys = rustc_hash::FxHashSet::default();
                assert!(
                    part.cases.iter().all(|case| keys.insert((&case.group, &case.name, &case.metric))),
                    "{path}"
                );
            }
        }
    }
}
