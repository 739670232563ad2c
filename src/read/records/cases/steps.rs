//! Per-step logs as tables: a `step` column, then a column for each key, or one of keys and one of values.

use super::notation::Notation;
use crate::model::Error;
use crate::read::formats::step_log::StepLog;
use crate::read::formats::{Part, ReadOptions, warnings};
use crate::read::records::number;
use crate::read::records::roles::{Role, Roles};
use crate::read::records::table::Table;

/// One part for each run.
pub fn read(table: &Table, roles: &Roles, options: &ReadOptions) -> Result<Vec<Part>, Error> {
    let measured = roles.all(&[Role::Metric]);
    let notation = Notation::of(table, &measured, options)?;
    let (step, run) = (roles.find(Role::Step), roles.find(Role::Run));
    let keys = roles.find(Role::MetricName).or(roles.find(Role::Name));
    let values =
        table.headings.iter().position(|heading| heading.key() == "value").filter(|_| keys.is_some());

    let (mut log, mut faults) = (StepLog::new(options), Part::default());
    for record in table.records() {
        let Some((step, _)) = notation.parse(record.cell(step)).filter(|(step, _)| step.is_finite()) else {
            faults.warn(record.locate(warnings::bad_sample("its row has no step")));
            continue;
        };
        for &column in &measured {
            let (heading, cell) = (&table.headings[column], record.cell(column));
            // Text is tolerated in a log, except where the header promises a measurement.
            let value = match heading.unit_with(options) {
                Some(unit) => notation.value(record, cell, unit, &mut faults),
                None => notation.parse(cell).map(|(value, _)| value).filter(|value| value.is_finite()),
            };
            let key = if values == Some(column) { record.cell(keys) } else { &heading.text };
            let run = run.map(|run| record.cell(run));
            match value {
                Some(value) => log.add(run, key, step, value)?,
                None if heading.unit_with(options).is_some() && !number::is_blank(cell) => {
                    log.declare(run, key)?
                }
                None => {}
            }
        }
    }
    Ok(log.finish(faults.warnings))
}
