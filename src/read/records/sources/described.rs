//! The table of pandas' `describe`, in which each row is a statistic of the columns.

use super::header;
use crate::model::Error;
use crate::read::formats::limits;
use crate::read::records::table::{Record, Table};

/// Such a table as one record with a field for each cell, so that each column becomes a summary.
pub fn summarised(table: Table) -> Result<Table, Error> {
    if !table.headings[0].text.is_empty() || !table.column(0).take(4).eq(["count", "mean", "std", "min"]) {
        return Ok(table);
    }
    let columns = 1..table.headings.len();
    let cells = || columns.clone().flat_map(|at| table.records().map(move |row| (at, row)));
    let heading = |(at, row): (usize, Record)| header::of_statistic(&table.headings[at].text, row.cell(0));
    limits::check(columns.len() * table.len(), limits::COLUMNS, "columns")?;
    let mut summarised = table.emptied(cells().map(heading).collect());
    summarised.push(cells().map(|(at, row)| row.cell(at)), table.header_line)?;
    Ok(summarised)
}
