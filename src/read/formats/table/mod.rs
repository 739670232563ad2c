//! Plain CSV and TSV, whose columns are found by their headers.
//!
//! A table is long (a row for each sample), wide (a row for each run of a history, and a column for
//! each case) or a per-step log (a row for each step).

mod columns;
mod long;
mod metrics;
mod names;
mod notation;
mod number;
mod sheet;
mod steps;
mod survey;
mod wide;
mod words;

use super::{Format, Part, Source};
use crate::model::Error;
use columns::{Columns, Shape};
use sheet::Sheet;

/// Tried last, since it is the loosest.
pub const FORMAT: Format =
    Format { name: "CSV or TSV table", sampling: None, recognise: |source| find(source).is_some(), read };

/// The first line that reads as a header. In a file that is named as a table, one that leaves
/// questions will do, so that they can be asked.
fn find<'a>(source: &Source<'a>) -> Option<(Sheet<'a>, Columns)> {
    let is_named = ["csv", "tsv"].contains(&&*source.extension());
    let mut doubtful = None;
    for sheet in sheet::candidates(source.text) {
        let Some(columns) = Columns::new(&sheet, source.options) else { continue };
        match columns.shape {
            Shape::Foreign => return None,
            Shape::Unclear(_) => doubtful = doubtful.or(is_named.then_some((sheet, columns))),
            _ if sheet.has_fitting_row() || (is_named && !sheet.is_commented) => {
                return Some((sheet, columns));
            }
            _ => {}
        }
    }
    doubtful
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let Some((sheet, columns)) = find(source) else { return Ok(Vec::new()) };
    let parts = match &columns.shape {
        Shape::Long => long::read(&sheet, columns, source.options)?,
        Shape::Wide => wide::read(&sheet, &columns, source.options)?,
        Shape::Steps => steps::read(&sheet, &columns, source.options)?,
        Shape::Unclear(question) => {
            Vec::from_iter(Part::of_warnings(vec![question.clone().line(sheet.header_line)]))
        }
        Shape::Foreign => return Ok(Vec::new()),
    };
    if parts.is_empty() {
        let error = Error::new("the table has a header but no values").line(sheet.header_line);
        return Err(error.hint("Check whether the benchmark ended before it wrote any."));
    }
    Ok(parts)
}
