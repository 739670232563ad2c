//! A program's own print as one table: the lines that hold values, named by their labels and by the titles above them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::printed::{is_meant, is_own_print};
use super::printed_records::{Record, records};
use super::{printed_line, spellings, subjects, unitless, unread};
use crate::model::Error;
use crate::read::formats::Source;
use crate::read::records::table::{Syntax, Table};
use crate::read::resemblance;

pub fn recognise(source: &Source) -> bool {
    let name = source.path.rsplit('/').next().unwrap_or_default();
    // A print may quote JSON at length.
    let is_keyed = source.extension() != "txt" && resemblance::is_keyed(name, source.text);
    is_own_print(source)
        && !is_keyed
        && source.extension() != "dat"
        && (is_meant(source) || resemblance::first_result_line(name, source.text).is_some())
}

pub fn tables(source: &Source) -> Result<Vec<Table>, Error> {
    let source = &Source { text: &spellings::respelt(source.text), ..*source };
    let mut found = records(source.text, &[], printed_line::read)?;
    let is_unitless = found.0.is_empty() && is_meant(source);
    if is_unitless {
        found = unitless::records(source)?;
    }
    let (records, lines) = found;
    let mut table = table(&records)?;
    table.is_unitless = is_unitless;
    table.warnings.extend(unread::warning(source.text, lines));
    Ok(Vec::from_iter((!table.is_empty()).then_some(table)))
}

/// The lines such as `sort: 12.5 ms` beside tables, which lie on the `taken` lines.
///
/// One that stands alone is more often a total or a chore's time, and one whose name a table has is its copy.
pub fn beside_tables(
    text: &str,
    taken: &[usize],
    is_in_table: impl Fn(&str) -> bool,
) -> Result<Table, Error> {
    let text = &spellings::respelt(text);
    let (mut records, _) = records(text, taken, printed_line::read)?;
    records.retain(|record| (record.is_named_time() || record.has_failed()) && !is_in_table(&record.name));
    let runs = records
        .chunk_by(|a, b| b.line <= a.line + 2)
        .filter(|run| run.len() > 1 && !run.iter().all(Record::has_failed));
    let kept = FxHashSet::from_iter(runs.flatten().map(|record| record.line));
    records.retain(|record| kept.contains(&record.line));
    table(&records)
}

/// Whether a line that is not `taken` has a value with a label, other than a total.
pub fn has_results(text: &str, taken: &[usize]) -> bool {
    records(&spellings::respelt(text), taken, printed_line::read)
        .is_ok_and(|(records, _)| !records.iter().all(Record::is_total))
}

fn table(records: &[Record]) -> Result<Table, Error> {
    let mut table = Table::new(Syntax::Labelled, Vec::new());
    table.is_guessed = !records.iter().all(Record::is_plain);
    table.warnings.extend(records.iter().find_map(|record| record.doubt.clone()));

    let subjects = subjects::of(records);
    let mut namesakes: FxHashMap<_, (usize, &Record)> = FxHashMap::default();
    for (record, (group, name)) in records.iter().zip(&subjects) {
        let mut number = 1;
        for &(its_number, last) in
            record.values.keys().filter_map(|field| namesakes.get(&(group, name, field)))
        {
            number = number.max(its_number + usize::from(!record.is_sample_of(last)));
            table.is_guessed |= number > 1 || (record.repetition.is_none() && last.line + 1 != record.line);
        }
        namesakes.extend(record.values.keys().map(|field| ((group, name, field), (number, record))));
        let name = if number == 1 { name.clone() } else { format!("{name} #{number}") };
        let values = record.values.iter().map(|(field, cell)| (&**field, &**cell));
        table.push_fields(
            [("group", &**group), ("name", &name)].into_iter().chain(values),
            Some(record.line),
        )?;
    }
    // The graver warning says as much.
    table.is_guessed &= records.iter().all(|record| record.doubt.is_none());
    Ok(table)
}
