//! A column for each repetition, as in `Run 1 (s),Run 2 (s),Run 3 (s)`.

use crate::read::formats::heading::Heading;
use crate::read::records::roles::words;
use crate::read::records::table::Table;
use crate::read::replicates;

/// The table with a row for each of them instead. As metrics, each would have a single value.
pub fn stacked(table: Table) -> Table {
    try_to_stack(&table).unwrap_or(table)
}

fn try_to_stack(table: &Table) -> Option<Table> {
    /// Two columns are as often a comparison of two runs.
    const FEWEST: usize = 3;
    let start = table.headings.iter().position(|heading| repetition(heading).is_some())?;
    let (first, rest) = (&table.headings[start], &table.headings[start..]);
    let is_next = |(heading, number): &(&Heading, u32)| {
        repetition(heading) == Some(*number) && heading.unit == first.unit
    };
    let end = start + rest.iter().zip(repetition(first)?..).take_while(is_next).count();
    (end - start >= FEWEST && table.headings[end..].iter().all(|it| repetition(it).is_none()))
        .then_some(())?;

    let summary = table
        .headings
        .iter()
        .find(|it| it.is_duration() && !it.title.is_empty() && words::is_only_statistic(it));
    let unit = first.unit.clone().or(summary.and_then(|it| it.unit.clone()));
    let samples = Heading { unit, ..Heading::titled("value") };
    let mut stacked = table.emptied([&table.headings[..start], &[samples], &table.headings[end..]].concat());
    // Written again in each row, a mean would pass for as many samples.
    let is_result = |at: usize| {
        let heading = &table.headings[at];
        words::statistic(&heading.words()).0.is_some() || (at >= end && words::is_measured(heading))
    };
    let results = Vec::from_iter((0..table.headings.len()).map(is_result));
    for row in table.records() {
        for own in start..end {
            let cells = (0..start).chain([own]).chain(end..table.headings.len());
            let cell = |at: usize| row.cell(Some(at).filter(|&at| own == start || !results[at]));
            stacked.push(cells.map(cell), row.line).ok()?;
        }
    }
    Some(stacked)
}

/// The number in `Run 2` or `trial2`.
fn repetition(heading: &Heading) -> Option<u32> {
    let (word, number) = heading.title.split_at(heading.title.find(|c: char| c.is_ascii_digit())?);
    number.parse().ok().filter(|&it| it < 1000 && replicates::is_word(word.trim_end_matches([' ', '_', '#'])))
}
