//! Histories with a row for each run, a date or commit column, and a column for each case.

use rustc_hash::FxHashMap;

use super::columns::{Columns, Role};
use super::names::ALL;
use super::notation::Notation;
use super::sheet::{Flow, Sheet};
use super::{number, words};
use crate::display::shortened;
use crate::model::{Error, Measurement, Outcome, Warning};
use crate::read::formats::csv_rows::Row;
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::limits::Tally;
use crate::read::formats::{Part, ReadOptions, date};

/// A column of values.
struct CaseColumn<'a> {
    column: usize,
    unit: &'a str,
    factor: f64,
    /// All but the value, shared among the runs.
    blank: Measurement,
}

/// One part for each row.
pub fn read(sheet: &Sheet, columns: &Columns, options: &ReadOptions) -> Result<Vec<Part>, Error> {
    let is_numeric =
        |&at: &usize| number::is_number(sheet.sample.cell(at)) || words::is_blank(sheet.sample.cell(at));
    let kinds: &[Role] = if options.value_columns.is_empty() {
        &[Role::Value, Role::Spread, Role::Other]
    } else {
        &[Role::Value]
    };
    let (measured, described): (Vec<usize>, Vec<usize>) =
        columns.all(kinds).into_iter().partition(|at| columns.roles[*at] == Role::Value || is_numeric(at));
    let notation = Notation::of(sheet, &measured, options)?;
    let series = series(sheet, &measured, options)?;
    let (date, commit) = (columns.find(Role::Date), columns.find(Role::Commit));
    let label = columns.find(Role::Run).or(date).or(commit);

    let (mut parts, mut tally, mut uses) =
        (Vec::new(), Tally::default(), FxHashMap::<String, usize>::default());
    let mut warnings = sheet.rows(|row, faults| {
        // It must not pass for the newest run.
        if words::is_summary(row.cell(0)) {
            return Ok(Flow::Continue(()));
        }
        if row.cell(label).is_empty() {
            faults.damaged("its row names no run");
            return Ok(Flow::Continue(()));
        }
        let mut part = run(row, label, &mut uses);
        part.date = date::parse(row.cell(date));
        part.commit = Some(row.cell(commit).to_owned()).filter(|commit| !commit.is_empty());
        for &at in &described {
            part.spec("Run", &sheet.headings[at].text, row.cell(at));
        }
        for CaseColumn { column, unit, factor, blank } in &series {
            let cell = row.cell(*column);
            let outcome = match notation.value(cell, unit, faults) {
                Some(value) => Outcome::samples(vec![value * factor]),
                None if words::is_blank(cell) => continue,
                None => Outcome::Failed(shortened(cell, 40).into()),
            };
            tally.case(&blank.name)?;
            part.cases.push(Measurement { outcome, ..blank.clone() });
        }
        if part.cases.is_empty() {
            tally.case("")?;
            part.warn(Warning::loss("empty-run", "The row of this run holds no values.").line(faults.line));
        }
        parts.push(part);
        Ok(Flow::Continue(()))
    })?;

    if let Some(&text) = described.first().filter(|_| uses.len() * 2 <= parts.len()) {
        let message = format!(
            "the table has several rows a run, but no column of names; `{}` may be it",
            sheet.headings[text].text
        );
        return Err(Error::new(message)
            .hint("Say which holds the names, with --name-column HEADER.")
            .line(sheet.header_line));
    }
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
    sheet: &'a Sheet,
    columns: &[usize],
    options: &'a ReadOptions,
) -> Result<Vec<CaseColumn<'a>>, Error> {
    let series = |&column: &usize| {
        let heading: &Heading = &sheet.headings[column];
        let unit = (heading.unit_with(options).or(number::unit_in(sheet.sample.cell(column))))
            .or(options.unit_for_all())
            .unwrap_or_default();
        let metric = heading::metric(unit);
        let metric = if metric.better.is_none() && !unit.is_empty() { metric.named(unit) } else { metric };
        let label = Some(&*heading.title).filter(|title| !title.is_empty()).map(Into::into);
        CaseColumn {
            column,
            unit,
            factor: metric.factor,
            blank: Measurement { label, ..metric.case(ALL, heading.case_name()) },
        }
    };
    let series: Vec<CaseColumn> = columns.iter().map(series).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    match series.iter().find(|series| !seen.insert((&series.blank.name, &series.blank.metric))) {
        Some(again) => {
            Err(Error::new(format!("two columns are headed `{}`", shortened(&again.blank.name, 60)))
                .hint("Give each a header of its own.")
                .line(sheet.header_line))
        }
        None => Ok(series),
    }
}

/// A run named after its row's cell, and numbered if an earlier row has the same.
fn run(row: &Row, label: Option<usize>, uses: &mut FxHashMap<String, usize>) -> Part {
    let label = row.cell(label);
    let is_full_hash = label.len() >= 40 && label.bytes().all(|byte| byte.is_ascii_hexdigit());
    let label = if is_full_hash { &label[..7] } else { label };
    let uses = uses.entry(label.into()).and_modify(|uses| *uses += 1).or_insert(1);
    Part { run: Some(if *uses == 1 { label.into() } else { format!("{label} ({uses})") }), ..Part::default() }
}
