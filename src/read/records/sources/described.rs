//! The table of pandas' `describe`, in which each row is a statistic of the columns.

use super::header;
use crate::model::Error;
use crate::read::formats::heading::Heading;
use crate::read::records::table::Table;

/// Such a table as one record with a field for each cell, so that each column becomes a summary.
pub fn summarised(table: Table) -> Result<Table, Error> {
    if !table.headings[0].text.is_empty() || !table.column(0).take(4).eq(["count", "mean", "std", "min"]) {
        return Ok(table);
    }
    let statistics = [("mean", "mean"), ("std", "std"), ("min", "min"), ("50%", "median")];
    let (mut headings, mut cells) = (Vec::new(), Vec::new());
    for (at, column) in table.headings.iter().enumerate().skip(1) {
        for (label, statistic) in statistics {
            headings.push(Heading::new(&header::joined(statistic, &column.text)));
            cells.push(table.records().find(|row| row.cell(0) == label).map_or("", |row| row.cell(at)));
        }
    }
    headings.push(Heading::new("count"));
    cells.extend(table.column(1).next());
    let mut summarised = table.emptied(headings);
    summarised.push(cells.into_iter(), table.header_line)?;
    Ok(summarised)
}
