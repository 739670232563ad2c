//! `data.js`: the runs of each suite, in the order in which they were added. It is parsed, never evaluated.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Bench, benchmark};
use crate::model::{Better, Error};
use crate::read::formats::benchmark::{Benchmark, GroupName};
use crate::read::formats::json::{self, Document, Number, Text};
use crate::read::formats::{Format, Part, Source, date};

/// The action's history, as `data.js` or as plain JSON.
pub const HISTORY: Format = Format {
    name: "github-action-benchmark history",
    sampling: None,
    recognise: |source| json::has_keys(without_assignment(source.text), &["lastUpdate", "entries"]),
    read,
};

#[derive(Deserialize)]
struct DataJs<'a> {
    #[serde(borrow)]
    entries: IndexMap<String, Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct SuiteRun {
    commit: Commit,
    /// Milliseconds since the Unix epoch.
    date: Number,
    #[serde(default)]
    tool: Text,
    benches: Vec<Bench>,
}

#[derive(Deserialize)]
struct Commit {
    id: String,
}

/// What all the suites measured of one commit.
struct Night {
    date: Option<i64>,
    /// By suite.
    benchmarks: Vec<Vec<Benchmark>>,
}

fn without_assignment(text: &str) -> &str {
    let head = &text[..text.floor_char_boundary(4096)];
    let assignment = head.find("window.BENCHMARK_DATA").and_then(|at| text[at..].split_once('='));
    assignment.map_or(text, |(_, value)| value)
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (document, mut warnings) = (Document::new(without_assignment(source.text)), Vec::new());
    let file: DataJs = document.parse()?;
    // By commit, and by how often the suite had measured that commit before.
    let mut nights: IndexMap<(String, usize), Night> = IndexMap::new();
    for (suite, entries) in &file.entries {
        let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
        for entry in document.records(entries, &mut warnings, Ok::<SuiteRun, _>) {
            let repeat = repeats.entry(entry.commit.id.clone()).or_default();
            let date = date::from_milliseconds(entry.date.0);
            let night = nights
                .entry((entry.commit.id.clone(), *repeat))
                .or_insert(Night { date, benchmarks: Vec::new() });
            night.benchmarks.push(benchmarks(suite, &entry));
            *repeat += 1;
        }
    }
    nights.sort_by(|_, a, _, b| a.date.cmp(&b.date));

    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    let part = |((commit, _), night): ((String, usize), Night)| {
        let short: String = commit.chars().take(7).collect();
        let count = uses.entry(short.clone()).and_modify(|count| *count += 1).or_insert(1);
        let run = if *count == 1 { short } else { format!("{short} ({count})") };
        let mut part = Part { run: Some(run), date: night.date, commit: Some(commit), ..Part::default() };
        night.benchmarks.into_iter().for_each(|suite| part.add_benchmarks(suite));
        part
    };
    let mut parts: Vec<Part> = nights.into_iter().map(part).collect();
    if let Some(last) = parts.last_mut() {
        last.warnings.append(&mut warnings);
    }
    Ok(parts)
}

fn benchmarks(suite: &str, entry: &SuiteRun) -> Vec<Benchmark> {
    let declared = match &*entry.tool {
        "customBiggerIsBetter" => Some(Better::Higher),
        "customSmallerIsBetter" => Some(Better::Lower),
        _ => None,
    };
    // A Go line with several units is stored whole, and also as one `name - unit` for each.
    let is_go = &*entry.tool == "go";
    let split = |bench: &'_ Bench| {
        bench.name.strip_suffix(&*bench.unit)?.strip_suffix(" - ").filter(|_| is_go).map(str::to_owned)
    };
    let itemised: FxHashSet<String> = entry.benches.iter().filter_map(split).collect();
    let convert = |bench: &Bench| {
        let unit = bench.unit.split('\t').next().unwrap_or_default();
        let name = split(bench).unwrap_or_else(|| bench.name.to_string());
        benchmark(&name, bench.value, unit, declared).within(GroupName::plain(suite), ": ")
    };
    let is_restated = |bench: &Bench| is_go && (itemised.contains(&*bench.name) || &*bench.unit == "MB/s");
    entry.benches.iter().filter(|bench| !is_restated(bench)).map(convert).collect()
}
