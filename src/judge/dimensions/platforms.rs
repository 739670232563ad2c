//! Finds the matrix that folders with the same cases form unasked.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::source::{Source, folders, origins};
use crate::model::{Name, Run};

/// The platforms' folders, if the newest run has one of them in common with an earlier run.
pub fn find(runs: &[&mut Run]) -> Option<Source> {
    let (mut known, mut newest_levels) = (IndexSet::<Vec<Name>>::new(), None);
    for run in runs {
        let Some(levels) = telling_levels(run) else { continue };
        let platform = |origin| {
            let folders = folders(origin, run);
            Vec::from_iter(levels.iter().filter_map(|&at| Some(Name::from(*folders.get(at)?))))
        };
        known.extend(origins(run).map(platform).filter(|platform| !platform.is_empty()));
        newest_levels = Some(levels);
    }
    known.sort_by(|a, b| b.len().cmp(&a.len()));
    let source = Source::Folders { known: known.into_iter().collect(), levels: newest_levels? };
    // Folders that are named anew in every run, as with a date, are left to pair by their contents.
    let platforms =
        |run: &Run| IndexSet::<_>::from_iter(run.cases.iter().filter_map(|it| source.value(it, run)));
    let (newest, earlier) = runs.split_last()?;
    let newest = platforms(newest);
    earlier.iter().rev().any(|run| !platforms(run).is_disjoint(&newest)).then_some(source)
}

/// The folder levels at which lookalikes differ, if most of the run's cases have one.
fn telling_levels(run: &Run) -> Option<Vec<usize>> {
    if run.prefixed.is_empty() {
        return None;
    }
    let mut lookalikes: IndexMap<_, Vec<Vec<&str>>, FxBuildHasher> = IndexMap::default();
    for case in &run.cases {
        let group = run.prefixed.get(&case.group).unwrap_or(&case.group);
        let paths = lookalikes.entry((group, &case.name, &case.metric)).or_default();
        paths.extend(case.key.origin.iter().map(|origin| folders(origin, run)));
    }
    lookalikes.retain(|_, paths| paths.iter().any(|path| *path != paths[0]));
    let differs = |level: &usize| {
        lookalikes.values().any(|paths| paths.iter().any(|path| path.get(*level) != paths[0].get(*level)))
    };
    let depth = lookalikes.values().flatten().map(Vec::len).max()?;
    (2 * lookalikes.values().map(Vec::len).sum::<usize>() > run.cases.len())
        .then(|| (0..depth).filter(differs).collect())
}
