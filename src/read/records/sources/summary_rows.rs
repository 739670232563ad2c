//! The rows that sum up numbered repetitions, as `Average` does below trials 1 to 5.

use rustc_hash::FxHashSet;

use crate::model::{Error, Warning};
use crate::read::formats::heading::Heading;
use crate::read::records::number;
use crate::read::records::roles::words::{self, COUNTERS, NAMES, REPLICATES};
use crate::read::records::table::Table;

/// The table without them. They would pass for a further repetition, or make a case of each.
pub fn without(table: Table) -> Result<Table, Error> {
    let is_summary = |cell: &str| {
        let heading = cell.starts_with(char::is_alphabetic).then(|| Heading::new(cell));
        heading.is_some_and(|it| it.unit.is_none() && words::is_only_statistic(&it))
    };
    let has_names = || table.headings.iter().any(|heading| NAMES.contains(&&*heading.key()));
    let sums_up = |&at: &usize| {
        let word = words::counted(&table.headings[at].words());
        let numbers =
            || table.column(at).filter(|cell| !is_summary(cell)).map(|cell| cell.parse::<usize>().ok());
        // Beside names, 0.1 let `--run` pick such a row.
        (REPLICATES.contains(&&*word) || COUNTERS.contains(&&*word) || (word == "run" && !has_names()))
            && table.column(at).any(is_summary)
            && numbers().next().is_some()
            && numbers()
                .try_fold(0, |most, number| number.filter(|&it| it <= most + 1).map(|it| it.max(most)))
                .is_some()
    };
    let Some(counter) = (0..table.headings.len()).find(sums_up) else { return Ok(table) };
    let (summaries, others): (Vec<_>, Vec<_>) = table.records().partition(|it| is_summary(it.cell(counter)));
    // A value or a name that only they have would be lost with them.
    let adds_something = |at: usize| {
        let known = FxHashSet::from_iter(others.iter().map(|it| it.cell(at)).filter(|it| !it.is_empty()));
        let is_new = |cell: &str| known.is_empty() || !(number::is_number(cell) || known.contains(cell));
        at != counter
            && summaries.iter().map(|it| it.cell(at)).any(|cell| !number::is_blank(cell) && is_new(cell))
    };
    if (0..table.headings.len()).any(adds_something) {
        return Ok(table);
    }
    let mut kept = table.emptied(table.headings.clone());
    for record in others {
        kept.push((0..table.headings.len()).map(|at| record.cell(at)), record.line)?;
    }
    let note = Warning::note("total-row", "The rows that sum up the numbered ones were left out.");
    kept.warn(summaries[0].locate(note));
    Ok(kept)
}
