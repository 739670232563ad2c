//! Tables with a row for each sample.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::columns::{Columns, Role};
use super::names::{self, Subject};
use super::number::{self, Notation};
use super::sheet::{Faults, Flow, Row, Sheet};
use crate::formats::heading::{self, Heading};
use crate::formats::measure::Metric;
use crate::formats::{Gathered, Part, ReadOptions, date, limits};
use crate::model::display::shortened;
use crate::model::{Error, Warning};

/// Words in the title of a column that has a unit and yet may be an input of the benchmark.
const SETTINGS: &[&str] = &[
    "size",
    "length",
    "len",
    "input",
    "message",
    "msg",
    "block",
    "buffer",
    "payload",
    "chunk",
    "timeout",
    "interval",
    "clock",
    "frequency",
];

/// What a harness writes for a value that it could not measure.
const FAILURES: &[&str] = &["fail", "failed", "error", "crash", "crashed", "timeout", "oom"];

/// Whether a column with a unit could be a parameter, as `size (bytes)` is.
pub fn may_be_setting(heading: &Heading) -> bool {
    heading.text.eq_ignore_ascii_case("bytes")
        || heading.key().split('_').any(|word| SETTINGS.contains(&word))
}

/// Whether the cell says that the benchmark failed.
pub fn is_failure(cell: &str) -> bool {
    FAILURES.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// One part for each run.
pub fn read(sheet: &Sheet, mut columns: Columns, options: &ReadOptions) -> Result<Vec<Part>, Error> {
    let mut warnings = find_settings(sheet, &mut columns, options)?;
    let params = columns.all(&[Role::Other, Role::Step]);
    limits::check(params.len(), limits::PARAMETERS, "columns of parameters")?;
    let values = columns.all(&[Role::Value]);
    let mut table = Table {
        sheet,
        options,
        notation: Notation::of(sheet, &values, options)?,
        run_column: run_column(sheet, &columns)?,
        at: Positions::new(&columns),
        params,
        values,
        runs: IndexMap::default(),
        subjects: IndexSet::default(),
        replicates: IndexSet::default(),
        readings: FxHashMap::default(),
        metrics: IndexMap::default(),
        gathered: Gathered::default(),
    };
    warnings.extend(sheet.rows(|row, faults| table.add(row, faults).map(Flow::Continue))?);
    Ok(table.finish(warnings))
}

/// A column such as `size (bytes)` is a parameter if it sweeps, and otherwise a measurement.
fn find_settings(sheet: &Sheet, columns: &mut Columns, options: &ReadOptions) -> Result<Vec<Warning>, Error> {
    let values = columns.all(&[Role::Value]);
    let (doubtful, sure): (Vec<usize>, Vec<usize>) =
        values.iter().partition(|&&at| may_be_setting(&sheet.headings[at]));
    if doubtful.is_empty() || sure.is_empty() || !options.value_columns.is_empty() {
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
fn run_column(sheet: &Sheet, columns: &Columns) -> Result<Option<usize>, Error> {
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

/// The columns that a table has at most one of.
struct Positions {
    name: Option<usize>,
    group: Option<usize>,
    metric: Option<usize>,
    unit: Option<usize>,
    date: Option<usize>,
    commit: Option<usize>,
    replicate: Vec<usize>,
}

impl Positions {
    fn new(columns: &Columns) -> Self {
        Self {
            name: columns.find(Role::Name).or(columns.find(Role::Metric)),
            group: columns.find(Role::Group),
            metric: columns.find(Role::Metric),
            unit: columns.find(Role::Unit),
            date: columns.find(Role::Date),
            commit: columns.find(Role::Commit),
            replicate: columns.all(&[Role::Replicate]),
        }
    }
}

/// How the values under one title and unit are read.
struct Reading {
    unit: String,
    factor: f64,
    /// Its position in [`Table::metrics`].
    metric: usize,
}

/// A table as it is read.
struct Table<'a> {
    sheet: &'a Sheet<'a>,
    options: &'a ReadOptions,
    notation: Notation,
    run_column: Option<usize>,
    at: Positions,
    params: Vec<usize>,
    values: Vec<usize>,
    runs: IndexMap<String, Part, FxBuildHasher>,
    subjects: IndexSet<Subject, FxBuildHasher>,
    replicates: IndexSet<Vec<String>, FxBuildHasher>,
    /// By the value's column, and its row's `metric` and `unit` cells.
    readings: FxHashMap<(usize, String, String), Reading>,
    /// By title and base unit.
    metrics: IndexMap<(String, String), Metric>,
    /// By run, subject and metric.
    gathered: Gathered<(usize, usize, usize)>,
}

impl Table<'_> {
    fn add(&mut self, row: &Row, faults: &mut Faults) -> Result<(), Error> {
        if self.at.name.is_some() && row.cell(self.at.name).is_empty() {
            faults.damaged("its row has no name");
            return Ok(());
        }
        let run = self.run_of(row);
        let params = self.params.iter().map(|&at| names::parameter(row.cell(at), self.notation)).collect();
        let subject =
            Subject { group: row.cell(self.at.group).into(), name: row.cell(self.at.name).into(), params };
        limits::check_name(&subject.name)?;
        let subject = self.subjects.insert_full(subject).0;
        let replicate =
            self.replicates.insert_full(self.at.replicate.iter().map(|&at| row.cell(at).into()).collect()).0;
        limits::check(
            self.subjects.len().max(self.runs.len()).max(self.readings.len()),
            limits::CASES,
            "cases",
        )?;
        limits::check(self.replicates.len(), limits::CASES, "replicates")?;

        for column in self.values.clone().into_iter().filter(|&column| !number::is_blank(row.cell(column))) {
            let (cell, notation) = (row.cell(column), self.notation);
            let reading = self.reading(row, column, faults);
            let value = match cell {
                _ if is_failure(cell) => Some(Err(cell.to_owned())),
                _ => notation.value(cell, &reading.unit, faults).map(|value| Ok(value * reading.factor)),
            };
            let metric = reading.metric;
            if let Some(value) = value {
                self.gathered
                    .add((run, subject, metric), replicate, value, || self.metrics[metric].case("", ""))?;
            }
        }
        Ok(())
    }

    fn run_of(&mut self, row: &Row) -> usize {
        let name = row.cell(self.run_column);
        self.runs.get_index_of(name).unwrap_or_else(|| {
            let run = self.run_column.map(|_| if name.is_empty() { "unnamed" } else { name }.to_owned());
            let commit = Some(row.cell(self.at.commit).to_owned()).filter(|commit| !commit.is_empty());
            let replicate_source = self
                .at
                .replicate
                .first()
                .map(|&at| format!("values of the column `{}`", self.sheet.headings[at].text));
            let part = Part {
                run,
                commit,
                replicate_source,
                date: date::parse(row.cell(self.at.date)),
                ..Part::default()
            };
            self.runs.insert_full(name.into(), part).0
        })
    }

    fn reading(&mut self, row: &Row, column: usize, faults: &mut Faults) -> &Reading {
        let own = &self.sheet.headings[column];
        let written = Some(row.cell(self.at.unit))
            .filter(|unit| !unit.is_empty())
            .or(number::unit_in(row.cell(column)));
        let key = (column, row.cell(self.at.metric).to_owned(), written.unwrap_or_default().to_owned());
        self.readings.entry(key).or_insert_with_key(|(_, named, _)| {
            let named = Heading::new(named);
            let unit = (own.unit.as_deref().or(written))
                .or_else(|| named.unit_with(self.options).or(own.unit_with(self.options)))
                .or_else(|| self.options.units.get("").map(String::as_str))
                .unwrap_or_default();
            let titles = [named.key(), own.key()];
            let titles: Vec<_> = titles
                .into_iter()
                .filter(|title| !["", "value", "score", "result"].contains(&&**title))
                .collect();
            let (title, metric) = (titles.join("_"), heading::metric(unit));
            if unit.is_empty() && (title.is_empty() || super::columns::DURATIONS.contains(&&*title)) {
                let message = format!(
                    "The values under `{}` have no unit, so they are not judged.",
                    shortened(&own.text, 40)
                );
                faults.add(
                    Warning::caution("no-unit", message)
                        .hint("Give one with --unit, or a direction with --better."),
                );
            }
            let factor = metric.factor;
            let entry = self.metrics.entry((title, metric.unit.clone()));
            let reading = Reading { unit: unit.into(), factor, metric: entry.index() };
            entry.or_insert(metric);
            reading
        })
    }

    fn finish(self, mut warnings: Vec<Warning>) -> Vec<Part> {
        let metrics = names::metrics(&self.metrics);
        let headings: Vec<&Heading> = self.params.iter().map(|&at| &self.sheet.headings[at]).collect();
        warnings.extend(names::unmarked_measurements(&self.subjects, &headings));
        let cases: Vec<_> = self.gathered.finish().collect();
        let occurrences = cases.iter().map(|&((run, subject, _), _)| (run, subject));
        let identities = names::identities(&self.subjects, occurrences, &headings);
        let mut parts: Vec<Part> = self.runs.into_values().collect();
        for ((run, subject, metric), mut case) in cases {
            identities[subject].apply(&mut case);
            case.metric = metrics[metric].clone();
            parts[run].cases.push(case);
        }
        parts.into_iter().filter(|part| !part.cases.is_empty()).chain(Part::of_warnings(warnings)).collect()
    }
}
