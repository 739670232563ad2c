//! Where the values of a dimension are found.

use std::ops::RangeFrom;

use indexmap::IndexSet;

use crate::display::quoted_list;
use crate::model::{Error, Measurement, Name, Origin, Run};

/// What gives each measurement its value of a dimension.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A parameter or a condition.
    Named(Name),
    /// The benchmark's name, without its parameters.
    Benchmark,
    Suite,
    Metric,
    /// A folder below the run, counted from 0, or after the last of them the file's stem.
    Level(usize),
    /// The first of these sets of folders that the file lies in, or else its folders at these levels.
    Folders {
        known: Vec<Vec<Name>>,
        levels: Vec<usize>,
    },
}

impl Source {
    /// The dimension of this name, or else the next of the folder levels.
    pub fn of_matrix(name: &str, runs: &[&mut Run], levels: &mut RangeFrom<usize>) -> Result<Self, Error> {
        if let Some(source) = Self::named(name, runs) {
            return Ok(source);
        }
        let level = levels.next().unwrap_or_default();
        let has_level = |run: &&mut Run| {
            let paths = IndexSet::<_>::from_iter(origins(run).map(|origin| path(origin, run)));
            // The stem of a run's only file names the run, and no platform.
            paths.iter().any(|path| level + usize::from(paths.len() == 1) < path.len())
        };
        if runs.iter().any(has_level) { Ok(Self::Level(level)) } else { Err(unknown(name, runs)) }
    }

    /// The dimension of this name, or else the first folder level from `first` on that has several values.
    pub fn of_entries(name: &str, runs: &[&mut Run], first: usize) -> Result<Self, Error> {
        let varying = |run: &&mut Run| {
            let paths = Vec::from_iter(origins(run).map(|origin| path(origin, run)));
            (first..paths.iter().map(Vec::len).max()?)
                .find(|&level| paths.iter().any(|path| path.get(level) != paths[0].get(level)))
        };
        (Self::named(name, runs).or_else(|| runs.iter().filter_map(varying).min().map(Self::Level)))
            .ok_or_else(|| unknown(name, runs))
    }

    /// Capitals and punctuation do not count, since readers respell a table's headers.
    pub fn named(name: &str, runs: &[&mut Run]) -> Option<Self> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let all = dimensions(runs);
        let found = all.iter().find(|it| &****it == name);
        match found.or_else(|| all.iter().find(|it| letters(it) == letters(name))) {
            Some(&found) => Some(Self::Named(found.clone())),
            None => match &*letters(name) {
                "name" | "benchmark" => Some(Self::Benchmark),
                "suite" | "group" if cases(runs).any(|case| !case.key.suite.is_empty()) => Some(Self::Suite),
                "metric" => Some(Self::Metric),
                _ => None,
            },
        }
    }

    /// A measurement's value, if it has one.
    pub fn value(&self, case: &Measurement, run: &Run) -> Option<Name> {
        let origin = case.key.origin.as_deref();
        let value = match self {
            Self::Named(name) => case.key.get(name).cloned(),
            Self::Benchmark => Some(case.key.benchmark.clone()),
            Self::Suite => Some(case.key.suite.clone()),
            Self::Metric => Some(case.metric.clone()),
            Self::Level(level) => path(origin?, run).get(*level).map(|&part| part.into()),
            Self::Folders { known, levels } => {
                let folders = folders(origin?, run);
                let holds = |wanted: &&Vec<Name>| {
                    let mut rest = folders.iter();
                    wanted.iter().all(|wanted| rest.any(|folder| *folder == &**wanted))
                };
                let at_levels = || Vec::from_iter(levels.iter().filter_map(|&at| folders.get(at).copied()));
                Some(known.iter().find(holds).map_or_else(|| at_levels().join("/"), |it| it.join("/")).into())
            }
        };
        value.filter(|value| !value.is_empty())
    }

    /// Whether the value is part of a file's path.
    pub fn is_path(&self) -> bool {
        matches!(self, Self::Level(_) | Self::Folders { .. })
    }
}

/// A file's folders, without those of replicates, and without one around the whole run as an archive has.
pub fn folders<'a>(origin: &'a Origin, run: &Run) -> Vec<&'a str> {
    let is_wrapper = origin.folders.first().is_some_and(|folder| **folder == run.info.label);
    let folders = origin.folders[usize::from(is_wrapper)..].iter().map(|folder| unnumbered(folder));
    folders.filter(|folder| !folder.is_empty()).collect()
}

/// The same, and then its stem.
fn path<'a>(origin: &'a Origin, run: &Run) -> Vec<&'a str> {
    let mut path = folders(origin, run);
    path.extend(Some(unnumbered(&origin.stem)).filter(|stem| !stem.is_empty()));
    path
}

/// `gcc` from `gcc-run-#` and from `run#_gcc`.
pub fn unnumbered(part: &str) -> &str {
    let is_mark = |c: char| !c.is_alphanumeric();
    let Some((before, after)) = part.split_once('#') else { return part };
    let before = before.trim_end_matches(is_mark).trim_end_matches(char::is_alphabetic);
    if before.is_empty() { after } else { before }.trim_matches(is_mark)
}

/// Each file of a run that has a case.
pub fn origins(run: &Run) -> impl Iterator<Item = &Origin> {
    let files = run.cases.chunk_by(|a, b| a.key.origin == b.key.origin);
    files.filter_map(|cases| cases[0].key.origin.as_deref())
}

fn cases<'a>(runs: &'a [&mut Run]) -> impl Iterator<Item = &'a Measurement> {
    runs.iter().flat_map(|run| &run.cases)
}

/// The names of all the parameters and conditions.
pub fn dimensions<'a>(runs: &'a [&mut Run]) -> IndexSet<&'a Name> {
    let all = cases(runs).flat_map(|case| case.key.parameters.iter().chain(&*case.key.conditions));
    all.map(|dimension| &dimension.name).collect()
}

/// What there is to choose from.
pub fn choices(runs: &[&mut Run]) -> String {
    let names = Vec::from_iter(dimensions(runs).into_iter().map(|name| &**name).chain(["name"]));
    format!("The input's dimensions are {}.", quoted_list(names, 20))
}

fn unknown(name: &str, runs: &[&mut Run]) -> Error {
    Error::new(format!("`{name}` is no dimension of the input, and no level of folders is left for it"))
        .hint(choices(runs))
}
