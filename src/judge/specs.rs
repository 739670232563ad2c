//! The runs' specifications side by side, and whether they describe one machine.

use indexmap::IndexMap;

use crate::display::listed;
use crate::display::shortened;
use crate::model::{SpecLine, Specs, Warning, is_fleeting, is_hardware};

/// One line for each key of any run, with a section's lines together.
pub fn side_by_side(runs: &[&Specs]) -> Vec<SpecLine> {
    let mut sections: IndexMap<&String, IndexMap<&String, Vec<Option<String>>>> = IndexMap::new();
    for (at, specs) in runs.iter().enumerate() {
        for (section, lines) in *specs {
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

/// A caution if the runs were made on different hardware.
pub fn different_machines(lines: &[SpecLine]) -> Option<Warning> {
    let differences: Vec<String> = (lines.iter())
        .filter(|line| line.differs && is_hardware(&line.key))
        .filter_map(|line| {
            let (before, after) = first_difference(&line.values)?;
            Some(format!("{} {} → {}", line.key, shortened(before, 48), shortened(after, 48)))
        })
        .take(3)
        .collect();
    (!differences.is_empty()).then(|| {
        let message = format!("The runs come from different machines: {}.", listed(&differences, 3));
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
