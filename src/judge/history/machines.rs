//! The kinds of machine that runs record.

use indexmap::IndexSet;

use crate::model::{Name, RunInfo, is_hardware, is_host_name};

/// A number for each run's kind of machine, in one cell of a matrix; `None` where it records no hardware.
pub fn kinds(runs: &[&RunInfo], cell: &[Name]) -> Vec<Option<usize>> {
    let hardware = |run: &&RunInfo| {
        let lines = run.cell_specs.get(cell).unwrap_or(&run.specs).values().flatten();
        // Shared runners change their names every night.
        let lines = lines.filter(|(key, _)| is_hardware(key) && !is_host_name(key));
        Vec::from_iter(lines.map(|(key, value)| (key.clone(), value.clone())))
    };
    let all = Vec::from_iter(runs.iter().map(hardware));
    // A line that only some runs record, since a harness was upgraded say, must not make a new kind.
    let recorded = || all.iter().filter(|lines| !lines.is_empty());
    let is_common = |key: &String| recorded().all(|lines| lines.iter().any(|(other, _)| other == key));
    let keys = recorded().next().into_iter().flatten().map(|(key, _)| key).filter(|key| is_common(key));
    let value = |lines: &[(String, String)], key: &String| {
        lines.iter().find(|(it, _)| it == key).map(|it| it.1.clone())
    };
    // Nor must one that is seldom the same twice, such as a device's serial number.
    let repeats = |key: &&String| {
        2 * IndexSet::<_>::from_iter(recorded().map(|lines| value(lines, key))).len()
            <= recorded().count() + 2
    };
    let (keys, mut known) = (Vec::from_iter(keys.filter(repeats)), IndexSet::new());
    let kind = |lines: &Vec<_>| {
        let values: Vec<String> = keys.iter().map(|key| value(lines, key)).collect::<Option<_>>()?;
        (!values.is_empty()).then(|| known.insert_full(values).0)
    };
    all.iter().map(kind).collect()
}
