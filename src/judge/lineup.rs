//! The cases of all the runs, side by side.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::values::Column;
use crate::display::quoted_list;
use crate::model::{Error, Measurement, MetricName, Name, TIME, Warning};

/// Every measurement of every run, each in exactly one entry.
pub struct Lineup<'a> {
    /// In the order in which the runs have them.
    pub entries: Vec<Entry<'a>>,
    /// The leading metric, then the others in the order in which they appear.
    pub metrics: Vec<Name>,
}

/// One case across the runs that measure it in one unit.
pub struct Entry<'a> {
    /// As the last run that measured it has it, so that a renamed case goes by its present label.
    pub case: &'a Measurement,
    pub group: &'a Name,
    /// Its position in each run.
    pub in_run: Vec<Option<usize>>,
    /// The position of the entry that has the same case in another unit.
    pub other_unit: Option<usize>,
}

impl<'a> Lineup<'a> {
    pub fn of(columns: &'a [Column]) -> Result<Self, Error> {
        let mut entries: Vec<Entry> = Vec::new();
        let cases = columns.iter().flat_map(|column| &column.numbers).max().map_or(0, |last| last + 1);
        let (mut firsts, mut in_other_units) = (vec![None; cases], FxHashMap::default());
        for (run, column) in columns.iter().enumerate() {
            for (at, (case, &number)) in column.run.cases.iter().zip(&column.numbers).enumerate() {
                let first = *firsts[number].get_or_insert(entries.len());
                let clashes =
                    |it: &Entry| it.case.unit != case.unit && it.case.is_measured() && case.is_measured();
                let other_unit = entries.get(first).is_some_and(clashes).then_some(first);
                let position = other_unit
                    .map_or(first, |_| *in_other_units.entry((number, &case.unit)).or_insert(entries.len()));
                if position == entries.len() {
                    entries.push(Entry {
                        case,
                        group: &case.group,
                        in_run: vec![None; columns.len()],
                        other_unit,
                    });
                }
                let entry = &mut entries[position];
                entry.in_run[run] = Some(at);
                if case.is_measured() {
                    (entry.case, entry.group) = (case, &case.group);
                }
            }
        }
        if entries.is_empty() {
            return Err(Error::new("there are no results to analyse"));
        }
        reunite_groups(&mut entries, columns);
        Ok(Self { metrics: metrics(&entries), entries })
    }

    /// Puts first the one metric that a name fits best, or says why there is none.
    pub fn lead_with(&mut self, name: &str) -> Option<Warning> {
        let wanted = MetricName::new(name);
        let fits = Vec::from_iter(self.metrics.iter().map(|metric| wanted.fit(&MetricName::new(metric))));
        let best = fits.iter().flatten().min();
        let found = Vec::from_iter((0..fits.len()).filter(|&at| best.is_some() && fits[at].as_ref() == best));
        if let [at] = found[..] {
            self.metrics[..=at].rotate_right(1);
            return None;
        }
        let problem = if found.is_empty() { "matches no metric" } else { "fits several metrics" };
        let mut hint = format!("The metrics are {}.", quoted_list(&self.metrics, 12));
        hint.extend(
            wanted.statistic.filter(|_| found.is_empty()).map(|it| format!(" `--stat {it}` adds it.")),
        );
        Some(Warning::caution("matches-nothing", format!("`--lead {name}` {problem}.")).hint(hint))
    }
}

/// Where a group goes by another name in one run, moves its unpaired cases in with the paired ones.
fn reunite_groups<'a>(entries: &mut [Entry<'a>], columns: &'a [Column]) {
    let (mut in_use, mut present_names) = (FxHashSet::default(), FxHashMap::default());
    for entry in entries.iter().filter(|entry| entry.in_run.iter().flatten().count() > 1) {
        in_use.insert(entry.group);
        let groups =
            columns.iter().zip(&entry.in_run).filter_map(|(column, at)| Some(&column.case(*at)?.group));
        for former in groups.filter(|&group| group != entry.group) {
            present_names.entry(former).or_insert(entry.group);
        }
    }
    present_names.retain(|former, _| !in_use.contains(former));
    for entry in entries {
        entry.group = present_names.get(entry.group).unwrap_or(&entry.group);
    }
}

/// Time leads; failing that, the metric with the most cases that can be judged. One that two runs share goes before both.
/// Among equals the first leads, unless it only times a preparation.
fn metrics(entries: &[Entry]) -> Vec<Name> {
    #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
    struct Rank {
        is_compared: bool,
        is_time: bool,
        directed: usize,
        is_work: bool,
        all: usize,
    }
    let mut ranks: IndexMap<&Name, Rank, FxBuildHasher> = IndexMap::default();
    for Entry { case, in_run, .. } in entries {
        let rank = ranks.entry(&case.metric).or_default();
        rank.is_compared |= case.better.is_some() && in_run.iter().flatten().count() > 1;
        rank.is_time = &*case.metric == TIME;
        // A table's sizes are often those of its inputs, and so are filled in more rows than its results.
        let weight = if case.column.is_some() && &*case.unit == "B" { 1 } else { 2 };
        rank.directed += weight * usize::from(case.better.is_some());
        rank.all += 1;
    }
    ranks.iter_mut().for_each(|(metric, rank)| rank.is_work = !is_preparation(metric));
    if let Some((at, _)) = ranks.values().enumerate().rev().max_by_key(|(_, rank)| **rank) {
        ranks.move_index(at, 0);
    }
    ranks.into_keys().cloned().collect()
}

/// Whether a metric is like `model_load_time` or `warmup`, which come first in a table because they come first in a run.
fn is_preparation(metric: &str) -> bool {
    metric.split(['_', ' ']).any(|word| ["load", "warmup", "init", "setup"].contains(&word))
}
