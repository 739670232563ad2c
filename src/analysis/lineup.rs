//! The cases of all the runs, side by side.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::pairing::pair;
use crate::model::{Case, Error, Name, Run, Settings, TIME, Warning};

/// Every case of every run, each in exactly one entry.
pub struct Lineup<'a> {
    /// The baseline's cases in its order, then those that it lacks.
    pub entries: Vec<Entry<'a>>,
    /// The leading metric, then the others in the order in which they appear.
    pub metrics: Vec<Name>,
}

/// One case across the runs.
pub struct Entry<'a> {
    /// As the last run that measured it has it, so that a renamed case goes by its present label.
    pub case: &'a Case,
    pub group: &'a Name,
    /// Its position in each run.
    pub in_run: Vec<Option<usize>>,
}

impl<'a> Lineup<'a> {
    /// Pairs each run with the first.
    pub fn of(runs: &'a [Run], settings: &Settings, warnings: &mut Vec<Warning>) -> Result<Self, Error> {
        let baseline = (runs.first().filter(|run| !run.cases.is_empty()))
            .ok_or_else(|| Error::new("there are no results to analyse"))?;
        let mut entries: Vec<Entry> = Vec::with_capacity(baseline.cases.len());
        let mut added = FxHashMap::default();
        for (run_at, run) in runs.iter().enumerate() {
            let partners = if run_at == 0 { Vec::new() } else { pair(baseline, run, settings, warnings)? };
            for (at, case) in run.cases.iter().enumerate() {
                let position = match partners.get(at) {
                    None => at,
                    Some(Some(partner)) => *partner,
                    Some(None) => *added
                        .entry([&case.group, &case.name, &case.metric, &case.unit])
                        .or_insert(entries.len()),
                };
                if position == entries.len() {
                    entries.push(Entry { case, group: &case.group, in_run: vec![None; runs.len()] });
                }
                let entry = &mut entries[position];
                entry.in_run[run_at] = Some(at);
                if !case.replicates().is_empty() {
                    (entry.case, entry.group) = (case, &case.group);
                }
            }
        }
        reunite_groups(&mut entries, runs);
        Ok(Self { metrics: metrics(&entries), entries })
    }
}

/// Where a group goes by another name in one run, moves its unpaired cases in with the paired ones.
fn reunite_groups<'a>(entries: &mut [Entry<'a>], runs: &'a [Run]) {
    let (mut in_use, mut present_names) = (FxHashSet::default(), FxHashMap::default());
    for entry in entries.iter().filter(|entry| entry.in_run.iter().flatten().count() > 1) {
        in_use.insert(entry.group);
        let groups = runs.iter().zip(&entry.in_run).filter_map(|(run, at)| Some(&run.cases[(*at)?].group));
        for former in groups.filter(|&group| group != entry.group) {
            present_names.entry(former).or_insert(entry.group);
        }
    }
    present_names.retain(|former, _| !in_use.contains(former));
    for entry in entries {
        entry.group = present_names.get(entry.group).unwrap_or(&entry.group);
    }
}

/// Time leads; failing that, the metric with the most cases that can be judged.
fn metrics(entries: &[Entry]) -> Vec<Name> {
    let mut counts: IndexMap<&Name, (usize, usize), FxBuildHasher> = IndexMap::default();
    for Entry { case, .. } in entries {
        let (directed, all) = counts.entry(&case.metric).or_default();
        *directed += usize::from(case.better.is_some());
        *all += 1;
    }
    let leading =
        counts.iter().enumerate().rev().max_by_key(|(_, (metric, counts))| (&****metric == TIME, **counts));
    if let Some((at, _)) = leading {
        counts.move_index(at, 0);
    }
    counts.into_keys().cloned().collect()
}
