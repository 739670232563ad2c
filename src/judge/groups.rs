//! Gathers the cases into the groups that share a figure.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lineup::{Entry, Lineup};
use super::values::Column;
use super::{labels, sweeps};
use crate::model::{Group, Layout, Measurement, Name, Row, Settings};
use crate::order::Sort;
use crate::parallel;

/// The groups with their rows and sweeps, by metric and then in the input's order. They have no results yet.
pub fn arrange(lineup: &Lineup, runs: &[Column], pairs: &[[usize; 2]], settings: &Settings) -> Vec<Group> {
    let mut members: IndexMap<[&Name; 3], Vec<&Entry>, FxBuildHasher> = IndexMap::default();
    for entry in &lineup.entries {
        members.entry([entry.group, &entry.case.metric, &entry.case.unit]).or_default().push(entry);
    }
    let order: FxHashMap<&Name, usize> = lineup.metrics.iter().zip(0..).collect();
    let mut members: Vec<Vec<&Entry>> = members.into_values().collect();
    members.order_by_key(|entries| order[&entries[0].case.metric]);

    let mut groups: Vec<Group> = parallel::map(&members, |entries| group(entries, runs, settings));
    retitle_clashes(&mut groups, |group| group.name.to_string());
    retitle_clashes(&mut groups, |group| format!("{} ({})", group.name, group.unit));
    // Each row that either side of a comparison has gets the next position in it.
    let mut counts = vec![0..; pairs.len()];
    for Row { in_run, in_comparison, .. } in groups.iter_mut().flat_map(|group| &mut group.rows) {
        let positions = pairs.iter().zip(&mut counts);
        *in_comparison =
            positions.map(|(&[a, b], count)| in_run[a].or(in_run[b]).and_then(|_| count.next())).collect();
    }
    groups
}

fn group(entries: &[&Entry], runs: &[Column], settings: &Settings) -> Group {
    let (name, first) = (entries[0].group, entries[0].case);
    let no_layout = Layout::default();
    let layout = runs.iter().rev().find_map(|column| column.run.layouts.get(name)).unwrap_or(&no_layout);
    let cases: Vec<&Measurement> = entries.iter().map(|entry| entry.case).collect();
    let row = |(entry, label): (&&Entry, Name)| Row {
        label,
        in_run: entry.in_run.clone(),
        in_comparison: Vec::new(),
    };
    let title = settings.names.get(&**name).or(layout.title.as_ref()).map_or(&**name, String::as_str);
    Group {
        name: name.clone(),
        title: if title.is_empty() { &first.metric } else { title }.to_owned(),
        caption: layout.caption.clone(),
        metric: first.metric.clone(),
        unit: first.unit.clone(),
        better: first.better.filter(|_| cases.iter().all(|case| case.better == first.better)),
        results: Vec::new(),
        rows: entries.iter().zip(labels::of(name, &cases, settings)).map(row).collect(),
        sweeps: sweeps::of(name, &cases, layout),
    }
}

/// Gives another title to the groups that share theirs with another of the same metric.
fn retitle_clashes(groups: &mut [Group], title: impl Fn(&Group) -> String) {
    for at in labels::clashes(groups.iter().map(|group| (&group.metric, &group.title))) {
        groups[at].title = title(&groups[at]);
    }
}
