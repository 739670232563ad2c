//! Turns a table that is laid out for people into one with a row for each result and a column for each field.

use super::{described, grouped_rows, joined_columns, side_by_side, summary_rows, transposed, winners};
use crate::model::Error;
use crate::read::records::table::Table;

pub fn table(table: Table) -> Result<Table, Error> {
    let table = described::summarised(table)?;
    let table = transposed::upright(grouped_rows::spelt_out(side_by_side::stacked(table)))?;
    summary_rows::without(winners::unmarked(joined_columns::parted(table)))
}
