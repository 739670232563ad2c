//! Finds the lines in a group: the cases that differ in one numeric parameter.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::labels::{assignments, varying_keys};
use crate::model::{Layout, Measurement, Name, Scaling, Sweep, SweepPoint, unit};
use crate::order::Sort;

/// No figure could tell apart lines that differ in more parameters than this.
const MOST_PARAMETERS: usize = 32;

/// The group's sweeps, or none where bars suit it better.
pub fn of(group: &str, cases: &[&Measurement], layout: &Layout) -> Vec<Sweep> {
    let mut keys = varying_keys(cases);
    if layout.bars || keys.len() > MOST_PARAMETERS {
        return Vec::new();
    }
    let Some((axis, points)) = axis(cases, &keys, layout) else { return Vec::new() };
    keys.retain(|&key| key != axis);
    let Some(keys) = splitting_keys(cases, &points, keys) else { return Vec::new() };

    let mut lines: IndexMap<String, Vec<SweepPoint>, FxBuildHasher> = IndexMap::default();
    for (case, point) in cases.iter().zip(points) {
        lines.entry(assignments(case, &keys)).or_default().push(point);
    }
    if lines.values().filter(|points| points.len() == 1).count() * 2 > cases.len() {
        return Vec::new();
    }
    let sweep = |(fixed, mut points): (String, Vec<SweepPoint>)| {
        points.order_by(|a, b| a.x.total_cmp(&b.x));
        Sweep {
            name: if fixed.is_empty() { group.into() } else { format!("{group} {fixed}") },
            axis: axis.clone(),
            fixed,
            scaling: layout.scaling.or(counts_workers(axis).then_some(Scaling::Strong)),
            points,
        }
    };
    lines.into_iter().map(sweep).collect()
}

/// The parameter that the layout names, or else the first of those with the most numeric values.
fn axis<'a>(
    cases: &[&Measurement],
    keys: &[&'a Name],
    layout: &Layout,
) -> Option<(&'a Name, Vec<SweepPoint>)> {
    let points = |key: &Name| {
        let point = |(row, case): (usize, &&Measurement)| {
            let param = case.key.parameters.get(key)?;
            Some(SweepPoint { x: param.number()?, text: param.value.clone(), row })
        };
        let points = cases.iter().enumerate().map(point).collect::<Option<Vec<_>>>()?;
        (!unit::are_versions(points.iter().map(|point| &*point.text))).then_some(points)
    };
    keys.iter().rev().filter_map(|&key| Some((key, points(key)?))).max_by_key(|(key, points)| {
        let distinct: FxHashSet<u64> = points.iter().map(|point| point.x.to_bits()).collect();
        (layout.axis.as_ref() == Some(key), distinct.len())
    })
}

/// Those of `keys` that separate the lines; `None` if even all of them leave two cases on one point.
///
/// A number that only follows the axis, like a batch that falls as the length grows, separates nothing.
fn splitting_keys<'a>(
    cases: &[&Measurement],
    points: &[SweepPoint],
    mut keys: Vec<&'a Name>,
) -> Option<Vec<&'a Name>> {
    let separates = |keys: &[&Name]| {
        let mut seen = FxHashSet::default();
        cases.iter().zip(points).all(|(case, point)| {
            let texts: Vec<_> =
                keys.iter().map(|key| case.key.parameters.get(key).map(|param| &param.value)).collect();
            seen.insert((point.x.to_bits(), texts))
        })
    };
    if !separates(&keys) {
        return None;
    }
    for at in (0..keys.len()).rev() {
        let key = keys.remove(at);
        let is_numeric = cases
            .iter()
            .all(|case| case.key.parameters.get(key).is_none_or(|param| param.number().is_some()));
        if !(is_numeric && separates(&keys)) {
            keys.insert(at, key);
        }
    }
    Some(keys)
}

/// Whether a parameter is a number of threads, processes or devices.
fn counts_workers(key: &str) -> bool {
    const WORKERS: &[&str] = &[
        "threads",
        "devices",
        "dev",
        "gpus",
        "cpus",
        "cpu",
        "cores",
        "procs",
        "processes",
        "ranks",
        "workers",
        "gomaxprocs",
    ];
    let key = key.to_ascii_lowercase().replace(['_', '-', ' '], "");
    ["", "n", "num"].iter().any(|prefix| key.strip_prefix(prefix).is_some_and(|rest| WORKERS.contains(&rest)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Outcome;

    /// Each sweep of cases such as `n=1 kind=a`, as its name, its axis and its number of points.
    fn sweeps(cases: &[&str]) -> Vec<String> {
        let case = |name: &&str| {
            let mut case = Measurement::time("g", *name, Outcome::samples(vec![1.0]));
            name.split(' ')
                .filter_map(|pair| pair.split_once('='))
                .for_each(|(key, text)| case.key.parameters.push(key, text));
            case
        };
        let cases: Vec<Measurement> = cases.iter().map(case).collect();
        let sweeps = of("g", &cases.iter().collect::<Vec<_>>(), &Layout::default());
        sweeps
            .iter()
            .map(|sweep| format!("{}: {} × {}", sweep.name, sweep.axis, sweep.points.len()))
            .collect()
    }

    #[test]
    fn a_number_that_follows_the_axis_does_not_split_it() {
        assert_eq!(sweeps(&["n=1 batch=8", "n=2 batch=4", "n=4 batch=2"]), ["g: n × 3"]);
    }

    #[test]
    fn a_parameter_that_crosses_the_axis_does() {
        let cases = ["align=0 n=1", "align=0 n=2", "align=0 n=4", "align=1 n=1", "align=1 n=2"];
        assert_eq!(sweeps(&cases), ["g align=0: n × 3", "g align=1: n × 2"]);
    }

    #[test]
    fn what_makes_no_lines_gets_bars() {
        for cases in
            [&["n=1"][..], &["kind=a", "kind=b"], &["n=1 kind=a", "n=2 kind=b"], &["n=1 a", "n=1 b", "n=2"]]
        {
            assert!(sweeps(cases).is_empty(), "{cases:?}");
        }
    }
}
