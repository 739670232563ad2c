//! Gives each run a short name that no other has.

use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::formats::split_extension;
use crate::display::counted;
use crate::model::{Error, Run};

/// A run, with what its label can be made from.
pub struct Unlabelled {
    pub path: PathBuf,
    /// Its name among the runs that the path holds.
    pub name: Option<String>,
    pub run: Run,
}

impl Unlabelled {
    /// Its possible labels, the shortest first.
    fn candidates(&self) -> Vec<String> {
        let mut parts = parts(&self.path);
        let mut labels = Vec::new();
        let whole_name = parts.last().cloned().unwrap_or_default();
        if let Some(name) = parts.last_mut().filter(|_| !self.path.is_dir()) {
            *name = split_extension(&whole_name).0.into();
        }
        parts.extend(self.name.clone());
        labels.extend((0..parts.len()).rev().map(|start| parts[start..].join("/")));
        // For `bench.old` beside `bench.new`.
        labels.push([whole_name].into_iter().chain(self.name.clone()).collect::<Vec<_>>().join("/"));
        labels
    }
}

/// The names along a path. Links keep their own names, but `.` and `..` are resolved.
fn parts(path: &Path) -> Vec<String> {
    let has_parent = path.components().any(|part| part == Component::ParentDir);
    let absolute = if has_parent { path.canonicalize() } else { std::path::absolute(path) };
    let name = |part: Component| {
        matches!(part, Component::Normal(_)).then(|| part.as_os_str().to_string_lossy().into())
    };
    absolute.as_deref().unwrap_or(path).components().filter_map(name).collect()
}

/// Labels the runs and their warnings. The `given` labels go to the first runs.
pub fn apply(runs: Vec<Unlabelled>, given: &[String]) -> Result<Vec<Run>, Error> {
    if given.len() > runs.len() {
        let (labels, runs) = (counted(given.len(), "label"), counted(runs.len(), "run"));
        return Err(Error::new(format!("there are {labels} for {runs}"))
            .hint("Give --label once for each run, in order."));
    }
    let mut labels = shortest(&runs.iter().map(Unlabelled::candidates).collect::<Vec<_>>());
    labels[..given.len()].clone_from_slice(given);
    let (mut taken, mut copies) = (FxHashSet::default(), FxHashMap::default());
    let label = |(Unlabelled { mut run, .. }, label): (Unlabelled, String)| {
        run.info.label.clone_from(&label);
        while !taken.insert(run.info.label.clone()) {
            let copy = copies.entry(label.clone()).and_modify(|copy| *copy += 1).or_insert(2_usize);
            run.info.label = format!("{label} ({copy})");
        }
        for warning in &mut run.warnings {
            warning.run = Some(run.info.label.clone());
        }
        run
    };
    Ok(runs.into_iter().zip(labels).map(label).collect())
}

/// For each run, the first candidate that no run from elsewhere has at the same length.
fn shortest(candidates: &[Vec<String>]) -> Vec<String> {
    let mut owners: FxHashMap<(usize, &String), FxHashSet<&Vec<String>>> = FxHashMap::default();
    for run in candidates {
        for label in run.iter().enumerate() {
            owners.entry(label).or_default().insert(run);
        }
    }
    let first_unshared = |run: &Vec<String>| {
        run.iter()
            .enumerate()
            .find(|label| owners[label].len() == 1)
            .map_or(&run[0], |(_, label)| label)
            .clone()
    };
    candidates.iter().map(first_unshared).collect()
}
