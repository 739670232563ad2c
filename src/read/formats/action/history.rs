//! `data.js`: the runs of each suite, in the order in which they were added. It is parsed, never evaluated.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Bench, tools};
use crate::model::Error;
use crate::read::formats::benchmark::{Benchmark, GroupName};
use crate::read::formats::json::{self, Document, Number, Text};
use crate::read::formats::{Format, Part, Source, date};

/// The action's history, as `data.js` or as plain JSON.
pub const HISTORY: Format = Format {
    name: "github-action-benchmark history",
    sampling: None,
    recognise: |source| json::has_paths(without_assignment(source.text), &["lastUpdate", "entries"]),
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
    /// By job.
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
    // By commit, and by how often those benchmarks had been measured at that commit before.
    let mut nights: IndexMap<(String, usize), Night> = IndexMap::new();
    for (suite, entries) in &file.entries {
        let jobs: Vec<SuiteRun> = document.records(entries, &mut warnings, Ok);
        let mut repeats = Repeats::default();
        for job in &jobs {
            let date = date::from_milliseconds(job.date.0);
            let night = nights
                .entry((job.commit.id.clone(), repeats.count(job)))
                .or_insert(Night { date, benchmarks: Vec::new() });
            let benchmarks = tools::benchmarks(&job.tool, &job.benches)?.into_iter();
            night.benchmarks.push(benchmarks.map(|it| it.within(GroupName::plain(suite), ": ")).collect());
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

/// How often each name has been measured at each commit.
#[derive(Default)]
struct Repeats<'a>(FxHashMap<(&'a str, &'a str), usize>);

impl<'a> Repeats<'a> {
    /// How many runs of its commit precede this job's. Jobs that share no benchmark belong to one run.
    fn count(&mut self, job: &'a SuiteRun) -> usize {
        let keys = job.benches.iter().map(|bench| (&*job.commit.id, &*bench.name));
        let earlier = keys.clone().filter_map(|key| self.0.get(&key).copied()).max().unwrap_or(0);
        self.0.extend(keys.map(|key| (key, earlier + 1)));
        earlier
    }
}
