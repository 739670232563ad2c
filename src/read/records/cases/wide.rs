//! Histories with a row for each run, a date or commit column, and a column for each case.

use rustc_hash::FxHashMap;

use super::notation::Notation;
use crate::display::shortened;
use crate::model::{DEFAULT_GROUP, Error, Measurement, Outcome, Warning};
use crate::read::formats::heading::Heading;
use crate::read::formats::limits::Tally;
use crate::read::formats::{Part, ReadOptions, date, warnings};
use crate::read::records::number;
use crate::read::records::roles::{Pins, Role, Roles};
use crate::read::records::table::{Record, Table};

/// What starts a spreadsheet's closing row.
const CLOSING_ROWS: [&str; 5] = ["total", "sum", "average", "mean", "median"];

/// A column of values.
struct CaseColumn<'a> {
    column: usize,
    unit: &'a str,
    factor: f64,
    /// All but the value, shared among the runs.
    blank: Measurement,
}

/// One part for each row.
pub fn read(table: &Table, roles: &Roles, pins: &Pins, options: &ReadOptions) -> Result<Vec<Part>, Error> {
    let (measured, described) = (roles.all(&[Role::Metric]), roles.all(&[Role::Spec]));
    let notation = Notation::of(table, &measured, options)?;
    let series = series(table, &measured, pins, options)?;
    let (date, commit) = (roles.find(Role::Date), roles.find(Role::Commit));
    let label = roles.find(Role::Run).or(date).or(commit);

    let (mut parts, mut faults) = (Vec::new(), Part::default());
    let (mut tally, mut uses) = (Tally::default(), FxHashMap::<String, usize>::default());
    // A closing row must not pass for the newest run.
    for record in table.records().filter(|it| !CLOSING_ROWS.contains(&&*it.cell(0).to_lowercase())) {
        if record.cell(label).is_empty() {
            faults.warn(record.locate(warnings::bad_record("its row names no run")));
            continue;
        }
        let mut part = run(record, label, &mut uses);
        part.date = date::parse(record.cell(date));
        part.commit = Some(record.cell(commit).to_owned()).filter(|commit| !commit.is_empty());
        for &at in &described {
            part.spec("Run", &table.headings[at].text, record.cell(at));
        }
        for CaseColumn { column, unit, factor, blank } in &series {
            let cell = record.cell(*column);
            let outcome = match notation.value(record, cell, unit, &mut faults) {
                Some(value) => Outcome::samples(vec![value * factor]),
                None if number::is_blank(cell) => continue,
                None => Outcome::Failed(shortened(cell, 40).into()),
            };
            tally.case(&blank.name)?;
            part.cases.push(Measurement { outcome, ..blank.clone() });
        }
        if part.cases.is_empty() {
            tally.case("")?;
            part.warn(record.locate(Warning::loss("empty-run", "The row of this run holds no values.")));
        }
        parts.push(part);
    }

    let mut warnings = faults.warnings;
    if let Some(undated) = parts.iter().find(|part| date.is_some() && part.date.is_none()) {
        let run = shortened(undated.run.as_deref().unwrap_or_default(), 40);
        let message =
            format!("The date of the run {run} was not understood, so the rows were taken as oldest first.");
        warnings.push(
            Warning::caution("undated-run", message).hint("Write dates with the year first: 2026-01-31."),
        );
    }
    Ok(parts.into_iter().chain(Part::of_warnings(warnings)).collect())
}

fn series<'a>(
    table: &'a Table,
    columns: &[usize],
    pins: &'a Pins,
    options: &'a ReadOptions,
) -> Result<Vec<CaseColumn<'a>>, Error> {
    let series = |&column: &usize| {
        let heading: &Heading = &table.headings[column];
        let unit = (pins.unit(heading).or(heading.unit_with(options)))
            .or(table.column(column).take(20).find_map(number::unit_in))
            .or(options.unit_for_all())
            .unwrap_or_default();
        let mut metric = heading.metric(unit);
        metric.better = pins.metric(heading).and_then(|pinned| pinned.better).or(metric.better);
        let metric = if metric.name == "value" && !unit.is_empty() { metric.named(unit) } else { metric };
        let label = Some(&*heading.title).filter(|title| !title.is_empty()).map(Into::into);
        CaseColumn {
            column,
            unit,
            factor: metric.factor,
            blank: Measurement { label, ..metric.case(DEFAULT_GROUP, heading.case_name()) },
        }
    };
    let series: Vec<CaseColumn> = columns.iter().map(series).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    match series.iter().find(|series| !seen.insert((&series.blank.name, &series.blank.metric))) {
        Some(again) => {
            let error = Error::new(format!("two columns are headed `{}`", shortened(&again.blank.name, 60)));
            Err(table.at_header(error.hint("Give each a header of its own.")))
        }
        None => Ok(series),
    }
}

/// A run named after its row's cell, and numbered if an earlier row has the same.
fn run(record: Record, label: Option<usize>, uses: &mut FxHashMap<String, usize>) -> Part {
    let label = record.cell(label);
    let is_full_hash = label.len() >= 40 && label.bytes().all(|byte| byte.is_ascii_hexdigit());
    let label = if is_full_hash { &label[..7] } else { label };
    let uses = uses.entry(label.into()).and_modify(|uses| *uses += 1).or_insert(1);
    Part { run: Some(if *uses == 1 { label.into() } else { format!("{label} ({uses})") }), ..Part::default() }
}
