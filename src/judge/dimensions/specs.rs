//! The specifications of a part of a run: an entry, or a cell of a matrix.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use crate::model::{
    Measurement, Name, Origin, Run, Specs, SpecsFile, cell_values, is_fleeting, merged_specs,
};

/// The files that describe some cases: their own, and those without results in their folders or above.
pub fn files_of<'a>(run: &'a Run, cases: impl Iterator<Item = &'a Measurement>) -> Vec<&'a SpecsFile> {
    let origins = IndexSet::<&Origin>::from_iter(cases.filter_map(|case| case.key.origin.as_deref()));
    let describes = |file: &&SpecsFile| match file.has_cases {
        true => origins.contains(&*file.origin),
        false => origins.iter().any(|origin| origin.folders.starts_with(&file.origin.folders)),
    };
    run.specs_files.iter().filter(describes).collect()
}

/// Gives each cell its own specifications. In those of the whole run, a line that the cells disagree on is
/// given for each of them, or for each value of the one dimension that it follows: `driver [mi100]`.
pub fn divide(runs: &mut [&mut Run], dimensions: &[String]) {
    for run in runs.iter_mut() {
        let mut cells: IndexMap<Vec<Name>, Vec<&Measurement>> = IndexMap::new();
        run.cases
            .iter()
            .for_each(|case| cells.entry(cell_values(&case.key, dimensions)).or_default().push(case));
        let specs =
            |cases: Vec<_>| merged_specs(files_of(run, cases.into_iter()).iter().map(|file| &file.specs));
        run.info.cell_specs = cells.into_iter().map(|(cell, cases)| (cell, specs(cases))).collect();
    }
    let scopes = Vec::from_iter(std::iter::once(0..0).chain((0..dimensions.len()).map(|at| at..at + 1)));
    let mut chosen = FxHashMap::default();
    let mut divided = vec![Specs::new(); runs.len()];
    for (run, divided) in runs.iter().zip(&mut divided) {
        for (cell, section, key, value) in lines(run) {
            let scope = chosen.entry((section, key)).or_insert_with(|| {
                let follows = |scope: &&std::ops::Range<usize>| {
                    is_fleeting(key) || runs.iter().all(|run| is_settled_by(run, section, key, scope))
                };
                scopes.iter().find(follows).cloned().unwrap_or(0..dimensions.len())
            });
            let key = match &cell[scope.clone()] {
                [] => key.clone(),
                values => format!("{key} [{}]", values.join("/")),
            };
            divided.entry(section.clone()).or_default().entry(key).or_insert_with(|| value.clone());
        }
    }
    for (run, specs) in runs.iter_mut().zip(divided).filter(|(run, _)| !run.specs_files.is_empty()) {
        run.info.specs = specs;
    }
}

/// Each cell's lines, with their sections.
fn lines(run: &Run) -> impl Iterator<Item = (&Vec<Name>, &String, &String, &String)> {
    let sections =
        run.info.cell_specs.iter().flat_map(|(cell, specs)| specs.iter().map(move |it| (cell, it)));
    sections.flat_map(|(cell, (section, lines))| {
        lines.iter().map(move |(key, value)| (cell, section, key, value))
    })
}

/// Whether cells that agree in these dimensions agree on a line too.
fn is_settled_by(run: &Run, section: &str, key: &str, dimensions: &std::ops::Range<usize>) -> bool {
    let mut seen = FxHashMap::default();
    run.info.cell_specs.iter().all(|(cell, specs)| {
        let value = specs.get(section).and_then(|lines| lines.get(key));
        value.is_none() || *seen.entry(&cell[dimensions.clone()]).or_insert(value) == value
    })
}
