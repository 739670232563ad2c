//! The several runs that one input can hold by its format, and the choice among them.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::file::ParsedFile;
use super::formats::Part;
use super::replicates;
use crate::display::listed;
use crate::model::{Error, Warning};
use crate::order::Sort;

/// Parts, each with the position of its file.
pub type Parts = Vec<(usize, Part)>;

/// Runs with their names. One that stands for its whole input has none.
pub type Chosen = Vec<(Option<String>, Parts)>;

/// How many names a message lists.
const LISTED: usize = 12;

/// An input's parts, sorted by the run that they name.
#[derive(Default)]
pub struct NamedRuns {
    /// Those that name none, and so belong to all.
    common: Parts,
    /// Oldest first.
    runs: IndexMap<String, Parts>,
}

impl NamedRuns {
    /// Takes the parts out of the files.
    pub fn take(files: &mut [ParsedFile]) -> Self {
        let mut named = Self::default();
        for (at, file) in files.iter_mut().enumerate() {
            for part in std::mem::take(&mut file.parts) {
                match part.run.clone() {
                    Some(name) => named.runs.entry(name).or_default().push((at, part)),
                    None => named.common.push((at, part)),
                }
            }
        }
        named.separate_reruns(files);
        let all_dated = named.all_dated();
        named.runs.sort_by_cached_key(|_, parts| (is_latest(parts), date(parts).filter(|_| all_dated)));
        named
    }

    /// Makes a run of its own, `NAME (2)`, of what was measured again in the same place.
    fn separate_reruns(&mut self, files: &[ParsedFile]) {
        let conditions = |part: &Part| Some(part.started.and(part.cases.first())?.key.conditions.clone());
        let all = Vec::from_iter(self.runs.values().flatten().filter_map(|(_, part)| conditions(part)));
        let machines = IndexSet::<_>::from_iter(all.iter().filter_map(|it| it.get("machine")));
        // Shared runners have a new name nearly every time, and are no platforms.
        let are_runners = self.runs.len() > 2 && 2 * machines.len() > all.len();
        for (name, mut parts) in std::mem::take(&mut self.runs) {
            parts.order_by_key(|(_, part)| part.started);
            let mut measured: FxHashMap<_, (usize, Option<i64>)> = FxHashMap::default();
            for (at, part) in parts {
                let times = conditions(&part).map_or(1, |conditions| {
                    let file = &files[at].entry.name;
                    let machine = (file.rsplit_once('/').map(|it| it.0), conditions.get("machine").cloned());
                    let environment = conditions.get("environment").cloned();
                    let place =
                        (replicates::place(file, false), environment, (!are_runners).then_some(machine));
                    let (times, started) = measured.entry(place).or_default();
                    *times += usize::from(std::mem::replace(started, part.started) != part.started);
                    *times
                });
                let name = if times == 1 { name.clone() } else { format!("{name} ({times})") };
                self.runs.entry(name).or_default().push((at, part));
            }
        }
    }

    /// The runs that are picked, else all if they may `expand`, else the one that the input must stand
    /// for, with a note if that took a choice. There is always at least one.
    pub fn choose(mut self, picks: &[String], expand: bool) -> Result<(Chosen, Option<Warning>), Error> {
        let names: IndexSet<&str> = self.runs.keys().map(String::as_str).collect();
        let picked = picks.iter().filter_map(|pick| find(&names, pick));
        let picked: Vec<String> = picked.map(str::to_owned).collect();
        let (mut chosen, note) = if !picked.is_empty() {
            (with_names(self.take_runs(&picked)), None)
        } else if expand && self.drop_saved_latest() > 1 {
            (with_names(self.runs.drain(..).collect()), None)
        } else {
            let (parts, note) = self.only_run()?;
            (vec![(None, parts)], note)
        };
        for (_, parts) in &mut chosen[1..] {
            parts.extend(self.common.iter().cloned());
        }
        chosen[0].1.append(&mut self.common);
        Ok((chosen, note))
    }

    /// Whether the runs' names only count them.
    pub fn are_repetitions(&self) -> bool {
        // A larger number is more likely a build's.
        let largest = self.runs.len().max(255) as u32;
        self.runs.keys().all(|name| replicates::is_repetition(name, largest))
    }

    /// A run that is picked twice is copied.
    fn take_runs(&mut self, names: &[String]) -> Vec<(String, Parts)> {
        let take = |(at, name): (usize, &String)| {
            let parts = &mut self.runs[name];
            (name.clone(), if names[at + 1..].contains(name) { parts.clone() } else { std::mem::take(parts) })
        };
        names.iter().enumerate().map(take).collect()
    }

    fn all_dated(&self) -> bool {
        self.runs.values().all(|parts| date(parts).is_some())
    }

    /// Where the latest run was also saved under a name, keeps only that, as the last. Returns how many remain.
    fn drop_saved_latest(&mut self) -> usize {
        let Some((_, latest)) = self.runs.last().filter(|(_, parts)| is_latest(parts)) else {
            return self.runs.len();
        };
        let is_copy =
            |parts: &Parts| parts.iter().map(|(_, a)| &a.cases).eq(latest.iter().map(|(_, b)| &b.cases));
        if let Some(saved) = self.runs.values().take(self.runs.len() - 1).position(is_copy) {
            self.runs.pop();
            self.runs.move_index(saved, self.runs.len() - 1);
        }
        self.runs.len()
    }

    fn only_run(&mut self) -> Result<(Parts, Option<Warning>), Error> {
        if self.runs.len() <= 1 || self.are_repetitions() {
            return Ok((self.runs.drain(..).flat_map(|(_, parts)| parts).collect(), None));
        }
        let (names, all_dated) = (listed(self.runs.keys(), LISTED), self.all_dated());
        let hint = "Choose with --run NAME, or give this path alone to compare its runs with each other.";
        match self.runs.pop() {
            Some((name, parts)) if all_dated || is_latest(&parts) => {
                let message = format!("It holds the runs {names}; the newest, {name}, was taken.");
                Ok((parts, Some(Warning::note("run-chosen", message).hint(hint))))
            }
            _ => Err(Error::new(format!("it holds several runs: {names}")).hint(hint)),
        }
    }
}

/// Names the runs, leaving out a folder in which they all lie, such as pytest-benchmark's platform.
fn with_names(runs: Vec<(String, Parts)>) -> Chosen {
    // A number is no folder: `2026/01/16`.
    let folder = runs[0].0.split_once('/').filter(|(folder, _)| folder.parse::<u32>().is_err());
    let folder = folder.map(|(folder, _)| format!("{folder}/"));
    let shared = folder.filter(|folder| runs.iter().all(|(name, _)| name.starts_with(folder)));
    let skipped = shared.map_or(0, |folder| folder.len());
    runs.into_iter().map(|(name, parts)| (Some(name[skipped..].to_owned()), parts)).collect()
}

fn is_latest(parts: &Parts) -> bool {
    parts.iter().any(|(_, part)| part.latest)
}

fn date(parts: &Parts) -> Option<i64> {
    parts.iter().filter_map(|(_, part)| part.date).min()
}

/// Fails if a pick is among the names of no input.
pub fn check_picks(inputs: &[IndexSet<&str>], picks: &[String]) -> Result<(), Error> {
    let is_unknown = |pick: &&String| inputs.iter().all(|names| find(names, pick).is_none());
    let Some(pick) = picks.iter().find(is_unknown) else { return Ok(()) };
    let all: IndexSet<&str> = inputs.iter().flatten().copied().collect();
    let hint = match all.len() {
        0 => "--run picks among the runs that one file or folder holds; here each path is one run.".into(),
        _ => format!("The runs are {}.", listed(all, LISTED)),
    };
    Err(Error::new(format!("there is no run named `{pick}`")).hint(hint))
}

/// The run of that name, or the only one that starts so, as with a commit or a saved run's number.
fn find<'a>(names: &IndexSet<&'a str>, pick: &str) -> Option<&'a str> {
    // `1` must not pass for `10`.
    const SHORTEST_START: usize = 4;
    let only = |matches: &dyn Fn(&str) -> bool| {
        let mut found = names
            .iter()
            .copied()
            .filter(|name| matches(name) || name.rsplit('/').next().is_some_and(matches));
        found.next().filter(|_| found.next().is_none())
    };
    (names.get(pick).copied())
        .or_else(|| only(&|name| name == pick))
        .or_else(|| only(&|name| pick.len() >= SHORTEST_START && name.starts_with(pick)))
}
