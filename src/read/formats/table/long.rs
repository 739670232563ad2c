//! Tables with a row for each sample.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::columns::{Columns, Role};
use super::metrics::{Described, Metrics};
use super::names::{self, Subject};
use super::notation::Notation;
use super::sheet::{Faults, Flow, Sheet};
use super::{number, survey, words};
use crate::model::{Error, Warning};
use crate::read::formats::csv_rows::Row;
use crate::read::formats::heading::Heading;
use crate::read::formats::{Gathered, Part, ReadOptions, date, limits, warnings};

/// One part for each run.
pub fn read(sheet: &Sheet, mut columns: Columns, options: &ReadOptions) -> Result<Vec<Part>, Error> {
    let mut warnings = Vec::new();
    if options.value_columns.is_empty() {
        warnings = survey::find_settings(sheet, &mut columns)?;
    }
    let at = Positions::new(&columns, survey::run_column(sheet, &columns)?);
    limits::check(at.params.len(), limits::PARAMETERS, "columns of parameters")?;
    let mut table = LongTable {
        sheet,
        options,
        notation: Notation::of(sheet, &at.values, options)?,
        at: &at,
        runs: IndexMap::default(),
        subjects: IndexSet::default(),
        replicates: IndexSet::default(),
        metrics: Metrics::default(),
        gathered: Gathered::default(),
    };
    warnings.extend(sheet.rows(|row, faults| table.add(row, faults).map(Flow::Continue))?);
    Ok(table.finish(warnings))
}

/// Where the columns are, looked up once.
struct Positions {
    run: Option<usize>,
    name: Option<usize>,
    group: Option<usize>,
    metric: Option<usize>,
    unit: Option<usize>,
    status: Option<usize>,
    date: Option<usize>,
    commit: Option<usize>,
    replicates: Vec<usize>,
    params: Vec<usize>,
    values: Vec<usize>,
}

impl Positions {
    fn new(columns: &Columns, run: Option<usize>) -> Self {
        Self {
            run,
            name: columns.find(Role::Name).or(columns.find(Role::Metric)),
            group: columns.find(Role::Group),
            metric: columns.find(Role::Metric),
            unit: columns.find(Role::Unit),
            status: columns.find(Role::Status),
            date: columns.find(Role::Date),
            commit: columns.find(Role::Commit),
            replicates: columns.all(&[Role::Replicate]),
            params: columns.all(&[Role::Other, Role::Step]),
            values: columns.all(&[Role::Value]),
        }
    }
}

/// A table as it is read.
struct LongTable<'a> {
    sheet: &'a Sheet<'a>,
    options: &'a ReadOptions,
    notation: Notation,
    at: &'a Positions,
    runs: IndexMap<String, Part, FxBuildHasher>,
    subjects: IndexSet<Subject, FxBuildHasher>,
    replicates: IndexSet<Vec<String>, FxBuildHasher>,
    metrics: Metrics,
    /// By the positions of the run, the subject and the metric.
    gathered: Gathered<(usize, usize, usize)>,
}

impl LongTable<'_> {
    fn add(&mut self, row: &Row, faults: &mut Faults) -> Result<(), Error> {
        let at = self.at;
        // A total that was measured fills its row as the others do, while a spreadsheet's has no text to add up.
        let is_gap = |at: usize| row.cell(at).is_empty() && !self.sheet.sample.cell(at).is_empty();
        if row.is_total(|| (1..self.sheet.headings.len()).any(is_gap)) {
            faults.add(warnings::total_row());
            return Ok(());
        }
        if at.name.is_some() && row.cell(at.name).is_empty() {
            faults.damaged("its row has no name");
            return Ok(());
        }
        let (run, subject) = (self.run_of(row), self.subject_of(row));
        let replicate = at.replicates.iter().map(|&column| row.cell(column).into()).collect();
        let replicate = self.replicates.insert_full(replicate).0;
        let most = run.max(subject).max(replicate).max(self.metrics.descriptions());
        limits::check(most, limits::CASES, "cases, runs or replicates")?;
        limits::check(subject * at.params.len(), limits::OBJECTS, "parameters over all its cases")?;

        for &column in &at.values {
            let cell = row.cell(column);
            let failure = [cell, row.cell(at.status)].into_iter().find(|cell| words::is_failure(cell));
            if failure.is_none() && words::is_blank(cell) {
                continue;
            }
            // A failure has no number to carry a unit, so it borrows that of the first row.
            let beside =
                number::unit_in(if failure.is_some() { self.sheet.sample.cell(column) } else { cell });
            let unit = Some(row.cell(at.unit)).filter(|unit| !unit.is_empty()).or(beside).unwrap_or_default();
            let described = Described { column, title: row.cell(at.metric).into(), unit: unit.into() };
            let scale = self.metrics.scale(described, &self.sheet.headings[column], self.options, faults);
            let value = match failure {
                Some(reason) => Some(Err(reason.to_owned())),
                None => self.notation.value(cell, &scale.unit, faults).map(|value| Ok(value * scale.factor)),
            };
            let metric = scale.metric;
            let (key, unnamed) = ((run, subject, metric), || self.metrics.get(metric).case("", ""));
            match value {
                Some(value) => self.gathered.add(key, replicate, value, unnamed)?,
                None => self.gathered.declare(key, unnamed)?,
            }
        }
        Ok(())
    }

    fn subject_of(&mut self, row: &Row) -> usize {
        let params = self.at.params.iter().map(|&at| names::parameter(row.cell(at), self.notation)).collect();
        let (group, name) = (row.cell(self.at.group).into(), row.cell(self.at.name).into());
        self.subjects.insert_full(Subject { group, name, params }).0
    }

    fn run_of(&mut self, row: &Row) -> usize {
        let name = row.cell(self.at.run);
        self.runs.get_index_of(name).unwrap_or_else(|| {
            let source = |&at: &usize| format!("values of the column `{}`", self.sheet.headings[at].text);
            let part = Part {
                run: self.at.run.map(|_| if name.is_empty() { "unnamed" } else { name }.into()),
                date: date::parse(row.cell(self.at.date)),
                commit: Some(row.cell(self.at.commit).to_owned()).filter(|commit| !commit.is_empty()),
                replicate_source: self.at.replicates.first().map(source),
                ..Part::default()
            };
            self.runs.insert_full(name.into(), part).0
        })
    }

    fn finish(self, mut warnings: Vec<Warning>) -> Vec<Part> {
        let metrics = self.metrics.names();
        let headings: Vec<&Heading> = self.at.params.iter().map(|&at| &self.sheet.headings[at]).collect();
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
