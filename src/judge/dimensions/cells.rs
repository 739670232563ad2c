//! Puts each case into its cell of a matrix.

use indexmap::IndexSet;

use super::names;
use super::source::Source;
use crate::model::{Dimension, Name, Run, Severity};
use crate::order::Sort;

/// The value of a case that lacks a dimension.
const OTHER: &str = "other";

/// Makes the dimensions conditions of every case, and starts the name of its group with their values.
pub fn place(runs: &mut [&mut Run], dimensions: &[String], sources: &[Source]) {
    let values_in = |run: &&mut Run| {
        let values = |case| sources.iter().map(move |it| it.value(case, run).unwrap_or_else(|| OTHER.into()));
        Vec::from_iter(run.cases.iter().map(|case| Vec::from_iter(values(case))))
    };
    let values: Vec<Vec<Vec<Name>>> = runs.iter().map(values_in).collect();
    for source in sources {
        if let Source::Named(name) = source {
            names::remove(runs, name);
        }
    }
    let cells = IndexSet::<&Vec<Name>>::from_iter(values.iter().flatten());
    for (run, values) in runs.iter_mut().zip(&values) {
        for (at, values) in values.iter().enumerate() {
            for (_, value) in sources.iter().zip(values).filter(|(source, _)| source.is_path()) {
                names::remove_from_prefix(run, at, value);
            }
            let group = run.cases[at].group.clone();
            run.cases[at].group = run.prefix_group(&group, &values.join("/"));
            let conditions = &mut run.cases[at].key.conditions;
            let own =
                conditions.iter().filter(|it| !dimensions.iter().any(|name| **name == *it.name)).cloned();
            let added = dimensions.iter().zip(values);
            let added = added.map(|(name, value)| Dimension::at(name.as_str().into(), value.clone(), None));
            *conditions = own.chain(added).collect();
        }
        // A cell's pages follow each other, even where its rows did not.
        let mut places = values.iter().map(|values| cells.get_index_of(values));
        let mut cases = Vec::from_iter(run.cases.drain(..).map(|case| (places.next(), case)));
        cases.order_by_key(|(place, _)| *place);
        run.cases.extend(cases.into_iter().map(|(_, case)| case));
        explain_lookalikes(run, sources);
    }
}

/// Files that the user made cells need no warning, and for folders that became cells unasked it says so.
fn explain_lookalikes(run: &mut Run, sources: &[Source]) {
    if sources.iter().any(|source| matches!(source, Source::Level(_))) {
        run.warnings.retain(|warning| warning.code != "lookalikes");
    } else if sources.iter().any(Source::is_path) {
        for warning in
            run.warnings.iter_mut().filter(|it| it.code == "lookalikes" && it.severity == Severity::Note)
        {
            warning.message = warning.message.replace("read as different groups", "judged as platforms");
        }
    }
}
