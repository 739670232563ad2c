//! Per-step logs as tables: a `step` column, then a column for each key, or one of keys and one of values.

use super::columns::{Columns, Role};
use super::notation::Notation;
use super::sheet::{Flow, Sheet};
use super::words;
use crate::model::Error;
use crate::read::formats::step_log::StepLog;
use crate::read::formats::{Part, ReadOptions, warnings};

/// One part for each run.
pub fn read(sheet: &Sheet, columns: &Columns, options: &ReadOptions) -> Result<Vec<Part>, Error> {
    let measured = columns.all(if options.value_columns.is_empty() {
        &[Role::Value, Role::Spread, Role::Replicate, Role::Other]
    } else {
        &[Role::Value]
    });
    let notation = Notation::of(sheet, &measured, options)?;
    let (step, run) = (columns.find(Role::Step), columns.find(Role::Run));
    let keys = columns.find(Role::Metric).or(columns.find(Role::Name));
    let values =
        sheet.headings.iter().position(|heading| heading.key() == "value").filter(|_| keys.is_some());

    let mut log = StepLog::new(options);
    let warnings = sheet.rows(|row, faults| {
        let Some((step, _)) = notation.parse(row.cell(step)).filter(|(step, _)| step.is_finite()) else {
            faults.add(warnings::bad_sample("its row has no step"));
            return Ok(Flow::Continue(()));
        };
        for &column in &measured {
            let heading = &sheet.headings[column];
            // Text is tolerated in a log, except where the header promises a measurement.
            let value = match heading.unit_with(options) {
                Some(unit) => notation.value(row.cell(column), unit, faults),
                None => {
                    notation.parse(row.cell(column)).map(|(value, _)| value).filter(|value| value.is_finite())
                }
            };
            let key = if values == Some(column) { row.cell(keys) } else { &heading.text };
            let run = run.map(|run| row.cell(run));
            match value {
                Some(value) => log.add(run, key, step, value)?,
                None if heading.unit_with(options).is_some() && !words::is_blank(row.cell(column)) => {
                    log.declare(run, key)?;
                }
                None => {}
            }
        }
        Ok(Flow::Continue(()))
    })?;
    Ok(log.finish(warnings))
}
