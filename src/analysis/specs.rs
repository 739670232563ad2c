//! The runs' specifications side by side, and whether they describe one machine.

use indexmap::IndexMap;

use super::words::listed;
use crate::model::display::shortened;
use crate::model::{Run, SpecLine, Warning};

/// Words in the keys of lines that differ between any two runs.
const FLEETING: &[&str] = &[
    "date",
    "datetime",
    "time",
    "timestamp",
    "started",
    "duration",
    "load",
    "loadavg",
    "uptime",
    "pid",
    "mhz",
    "actual",
    "current",
    "temperature",
    "free",
    "available",
    "used",
    "executable",
];

/// Words in the keys of lines that identify a machine.
const HARDWARE: &[&str] = &[
    "cpu",
    "cpus",
    "processor",
    "processors",
    "cores",
    "gpu",
    "gpus",
    "device",
    "devices",
    "host",
    "hostname",
    "machine",
    "node",
    "arch",
    "architecture",
    "goarch",
];

/// Words that make such a line a setting or software instead.
const NOT_HARDWARE: &[&str] = &[
    "version",
    "driver",
    "runtime",
    "scaling",
    "governor",
    "clock",
    "frequency",
    "affinity",
    "config",
    "flags",
];

/// One line for each key of any run, with a section's lines together.
pub fn side_by_side(runs: &[Run]) -> Vec<SpecLine> {
    let mut sections: IndexMap<&String, IndexMap<&String, Vec<Option<String>>>> = IndexMap::new();
    for (at, run) in runs.iter().enumerate() {
        for (section, lines) in &run.specs {
            let section = sections.entry(section).or_default();
            for (key, value) in lines {
                section.entry(key).or_insert_with(|| vec![None; runs.len()])[at] = Some(value.clone());
            }
        }
    }
    let line = |section: &String, key: &String, values: Vec<Option<String>>| SpecLine {
        section: section.clone(),
        key: key.clone(),
        differs: first_difference(&values).is_some() && !is_fleeting(key),
        values,
    };
    (sections.into_iter())
        .flat_map(|(section, lines)| lines.into_iter().map(move |(key, values)| line(section, key, values)))
        .collect()
}

/// Whether a line changes from run to run without bearing on the results, as a date or a load does.
pub fn is_fleeting(key: &str) -> bool {
    mentions(key, FLEETING)
}

/// A caution if the runs were made on different hardware.
pub fn different_machines(lines: &[SpecLine]) -> Option<Warning> {
    let differences: Vec<String> = (lines.iter())
        .filter(|line| line.differs && mentions(&line.key, HARDWARE) && !mentions(&line.key, NOT_HARDWARE))
        .filter_map(|line| {
            let (before, after) = first_difference(&line.values)?;
            Some(format!("{} {} → {}", line.key, shortened(before, 48), shortened(after, 48)))
        })
        .take(3)
        .collect();
    (!differences.is_empty()).then(|| {
        let message = format!("The runs come from different machines: {}.", listed(&differences));
        Warning::caution("different-machine", message)
            .hint("To judge the code alone, run both builds on one machine.")
    })
}

/// The first value and the first that is unlike it. A run that lacks the line differs from none.
fn first_difference(values: &[Option<String>]) -> Option<(&String, &String)> {
    let mut values = values.iter().flatten();
    let first = values.next()?;
    Some((first, values.find(|&value| value != first)?))
}

fn mentions(key: &str, words: &[&str]) -> bool {
    key.split(|c: char| !c.is_alphabetic())
        .any(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
}
