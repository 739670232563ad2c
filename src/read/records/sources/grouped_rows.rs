//! Tables that name a group of rows only once: in its first row, or in a row of its own above it.

use rustc_hash::FxHashSet;

use crate::read::formats::heading::Heading;
use crate::read::records::number;
use crate::read::records::roles::words;
use crate::read::records::status::Status;
use crate::read::records::table::{Record, Syntax, Table};

/// The table with each row's group written in that row.
pub fn spelt_out(table: Table) -> Table {
    with_sections(&table).or_else(|| filled_down(&table)).unwrap_or(table)
}

/// Where a drawn table starts with a row that has only a name, each such row names the group of those below it.
fn with_sections(table: &Table) -> Option<Table> {
    let columns = table.headings.len();
    let is_bare = |row: &Record| (1..columns).all(|at| row.cell(at).is_empty());
    table.records().next().filter(|first| table.syntax == Syntax::Drawn && is_bare(first))?;
    // A case whose values are missing looks the same.
    let names = FxHashSet::from_iter(table.records().filter(|row| !is_bare(row)).map(|row| row.cell(0)));
    let headings = [Heading::new("group")].into_iter().chain(table.headings.clone());
    let (mut grouped, mut group) = (table.emptied(headings.collect()), "");
    for row in table.records() {
        let cells = [group].into_iter().chain((0..columns).map(|at| row.cell(at)));
        match is_bare(&row) && !names.contains(row.cell(0)) {
            true => group = row.cell(0).trim_matches(|c: char| " -=[]:#*".contains(c)),
            false => grouped.push(cells, row.line).ok()?,
        }
    }
    Some(grouped)
}

/// The blank cells that start a row repeat those above, if no group is named twice and every row then has labels of its own.
fn filled_down(table: &Table) -> Option<Table> {
    let mut groups = FxHashSet::default();
    let is_grouped = table.column(0).any(str::is_empty)
        && (table.syntax == Syntax::Drawn || is_plainly_grouped(table))
        && Status::of(&table.headings[0].words()).is_none()
        && table.column(0).all(|cell| cell.is_empty() || groups.insert(cell));
    let labels = is_grouped.then(|| labels(table))??;
    let mut filled = table.emptied(table.headings.clone());
    let (mut above, mut seen) = (Vec::new(), FxHashSet::default());
    for row in table.records() {
        let first = (0..labels).find(|&at| !row.cell(at).is_empty()).filter(|&at| at <= above.len())?;
        above.truncate(first);
        above.extend((first..table.headings.len()).map(|at| row.cell(at)));
        seen.insert(above[..labels].to_vec()).then_some(())?;
        filled.push(above.iter().copied(), row.line).ok()?;
    }
    Some(filled)
}

/// Whether the blanks in a CSV's first column can only be those of groups.
fn is_plainly_grouped(table: &Table) -> bool {
    let starts = || table.column(0).map(|cell| !cell.is_empty());
    // One such row is more likely damaged.
    starts().filter(|starts| !starts).count() > 1
        // Before a column of names, a blank more often stands for a default.
        && !table.headings.iter().skip(1).any(|heading| words::NAMES.contains(&&*heading.key()))
        // A group has several rows and starts with both labels. Other nameless rows are totals or remarks.
        && !starts().zip(starts().skip(1)).any(|(row, next)| row && next)
        && table.records().all(|row| row.cell(0).is_empty() || !row.cell(1).is_empty())
}

/// How many columns stand before the first that holds measurements.
pub fn labels(table: &Table) -> Option<usize> {
    (0..table.headings.len())
        .find(|&at| words::is_measured(&table.headings[at]) || table.column(at).any(number::is_decimal))
}
