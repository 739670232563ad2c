//! What a long table's headers leave open, and a first look at its rows settles.

use rustc_hash::FxHashMap;

use super::columns::{Columns, Role};
use super::sheet::{Flow, Sheet};
use super::{number, words};
use crate::model::{Error, Warning};
use crate::read::formats::limits;

/// A column such as `size (bytes)` is a parameter if it sweeps, and otherwise a measurement.
pub fn find_settings(sheet: &Sheet, columns: &mut Columns) -> Result<Vec<Warning>, Error> {
    let values = columns.all(&[Role::Value]);
    let (doubtful, sure): (Vec<usize>, Vec<usize>) =
        values.iter().partition(|&&at| words::may_be_setting(&sheet.headings[at]));
    if doubtful.is_empty() || sure.is_empty() {
        return Ok(Vec::new());
    }
    let identity =
        columns.all(&[Role::Name, Role::Group, Role::Run, Role::Commit, Role::Replicate, Role::Other]);
    let mut first: FxHashMap<Vec<String>, Vec<String>> = FxHashMap::default();
    let mut notes = Vec::new();
    sheet.rows(|row, _| {
        let cells = |columns: &[usize]| columns.iter().map(|&at| row.cell(at).to_owned()).collect();
        limits::check(first.len(), limits::CASES, "cases")?;
        let first = first.entry(cells(&identity)).or_insert_with(|| cells(&doubtful));
        for (&at, _) in doubtful.iter().zip(first).filter(|(at, first)| row.cell(**at) != *first) {
            if std::mem::replace(&mut columns.roles[at], Role::Other) == Role::Value {
                let message = format!("The column `{}` was read as a parameter.", sheet.headings[at].text);
                let hint = "If it is a measurement, name each measured column with --value-column.";
                notes.push(Warning::note("column-as-parameter", message).hint(hint));
            }
        }
        Ok(Flow::Continue(()))
    })?;
    Ok(notes)
}

/// The `run` column. Failing that, rows of different commits or days are different runs, not samples.
pub fn run_column(sheet: &Sheet, columns: &Columns) -> Result<Option<usize>, Error> {
    let is_day =
        |&at: &usize| !sheet.sample.cell(at).contains(':') && !number::is_number(sheet.sample.cell(at));
    let candidates: Vec<usize> =
        columns.find(Role::Date).filter(is_day).into_iter().chain(columns.find(Role::Commit)).collect();
    let mut found = columns.find(Role::Run);
    if found.is_none() && !candidates.is_empty() {
        sheet.rows(|row, _| {
            found = candidates.iter().copied().find(|&at| row.cell(at) != sheet.sample.cell(at));
            Ok(if found.is_some() { Flow::Break(()) } else { Flow::Continue(()) })
        })?;
    }
    Ok(found)
}
