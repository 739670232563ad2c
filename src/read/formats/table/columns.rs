//! What each column of a table is for, and so what kind of table it is.

use super::number;
use super::sheet::Sheet;
use super::words::{self, BOOKKEEPING, COMMITS, DATES, DURATIONS, NAMES, REPLICATES, VALUES};
use crate::display::listed;
use crate::model::{Severity, Warning, unit};
use crate::read::formats::heading::Heading;
use crate::read::formats::{ReadOptions, date};

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Group,
    Run,
    Replicate,
    Step,
    Date,
    Commit,
    Metric,
    Unit,
    Status,
    Value,
    /// The deviation or an extreme of the values beside it.
    Spread,
    /// A parameter of a long table, and a case of any other.
    Other,
    Ignored,
}

/// What kind of table it is.
pub enum Shape {
    Long,
    Wide,
    Steps,
    /// It may hold results, but the user must say how.
    Unclear(Warning),
    /// A harness's by-product, beside the file that is read.
    Foreign,
}

/// The role of each column.
pub struct Columns {
    pub roles: Vec<Role>,
    pub shape: Shape,
}

impl Columns {
    /// `None` where nothing suggests a table of results.
    pub fn new(sheet: &Sheet, options: &ReadOptions) -> Option<Self> {
        let keys: Vec<String> = sheet.headings.iter().map(Heading::key).collect();
        let has = |key: &str| keys.iter().any(|own| own == key);
        // Criterion's raw.csv, and BenchmarkDotNet's report.
        if has("sample_measured_value") || (has("method") && has("job") && has("analyzelaunchvariance")) {
            return Some(Self { roles: Vec::new(), shape: Shape::Foreign });
        }
        let is_given = |name: &String| sheet.headings.iter().position(|own| own.is_called(name));
        let is_usual =
            |name: &&str| (0..keys.len()).find(|&at| keys[at] == *name && sheet.headings[at].unit.is_none());
        let name =
            options.name_column.as_ref().and_then(is_given).or_else(|| NAMES.iter().find_map(is_usual));
        let hints = Hints { options, has_names: name.is_some(), has_units: has("unit") || has("units") };
        let role = |at| {
            if name == Some(at) {
                Role::Name
            } else {
                hints.role(&sheet.headings[at], &keys[at], sheet.sample.cell(at))
            }
        };
        let mut columns = Self { roles: (0..keys.len()).map(role).collect(), shape: Shape::Long };
        columns.settle_values(sheet, &keys, options);
        columns.shape = columns.shape(sheet, &keys)?;
        Some(columns)
    }

    /// The first column with this role.
    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&own| own == role)
    }

    /// Every column with one of these roles.
    pub fn all(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.roles.len()).filter(|&at| roles.contains(&self.roles[at])).collect()
    }

    /// `--value-column` overrules the headers. Otherwise a spread is no value, unless there is no other.
    fn settle_values(&mut self, sheet: &Sheet, keys: &[String], options: &ReadOptions) {
        let is_given =
            |at: usize| options.value_columns.iter().any(|name| sheet.headings[at].is_called(name));
        let is_spread = |at: usize| words::is_spread(&keys[at]);
        let any_given = (0..keys.len()).any(is_given);
        let has_center = self.all(&[Role::Value]).into_iter().any(|at| !is_spread(at));
        for (at, role) in self.roles.iter_mut().enumerate().filter(|(_, role)| **role != Role::Name) {
            *role = match *role {
                _ if is_given(at) => Role::Value,
                Role::Value if any_given && !words::may_be_setting(&sheet.headings[at]) => Role::Ignored,
                Role::Value if any_given => Role::Other,
                Role::Value | Role::Other if (has_center || any_given) && is_spread(at) => Role::Spread,
                role => role,
            };
        }
    }

    fn shape(&self, sheet: &Sheet, keys: &[String]) -> Option<Shape> {
        let has = |role| self.find(role).is_some();
        let others = self.all(&[Role::Other]);
        let (numeric, textual): (Vec<usize>, Vec<usize>) =
            others.iter().partition(|&&at| number::is_number(sheet.sample.cell(at)));
        let has_numbers = has(Role::Value) || !numeric.is_empty();
        let is_tidy_log = keys.iter().any(|key| key == "value") && !has(Role::Unit);
        let texts = |columns: &[usize]| {
            listed(&Vec::from_iter(columns.iter().map(|&at| &sheet.headings[at].text)), 8)
        };
        let unclear = |message: String, hint: &str| Warning::caution("unclear-table", message).hint(hint);
        Some(match (has(Role::Name), has(Role::Value)) {
            (named, _) if has(Role::Step) && has_numbers && (!named || is_tidy_log) => Shape::Steps,
            (true, true) => Shape::Long,
            (false, true) if has(Role::Metric) && textual.is_empty() => Shape::Long,
            (false, _) if has_numbers && (has(Role::Date) || has(Role::Commit)) => Shape::Wide,
            (false, true) if textual.is_empty() && (!numeric.is_empty() || has(Role::Run)) => Shape::Long,
            (false, true) if !textual.is_empty() => {
                let message =
                    format!("The table has no column of names. Its columns of text are {}.", texts(&textual));
                Shape::Unclear(unclear(message, "Say which holds the names, with --name-column HEADER."))
            }
            (true, false) if !numeric.is_empty() => {
                let message = format!(
                    "No header of the table has a unit. Its columns of numbers are {}.",
                    texts(&numeric)
                );
                let hint = "Say which holds the measurements with --value-column HEADER, and their unit with --unit.";
                let has_times = numeric.iter().any(|&at| DURATIONS.contains(&&*keys[at]));
                let severity = if has_times { Severity::Loss } else { Severity::Caution };
                Shape::Unclear(Warning { severity, ..unclear(message, hint) })
            }
            _ => return None,
        })
    }
}

/// What bears on a column's role besides its own header and first cell.
struct Hints<'a> {
    options: &'a ReadOptions,
    has_names: bool,
    /// There is a `unit` column.
    has_units: bool,
}

impl Hints<'_> {
    fn role(&self, heading: &Heading, key: &str, sample: &str) -> Role {
        let fits = words::fits_measurement(sample);
        let own_unit = heading.unit_with(self.options);
        let cell_unit = number::unit_in(sample).and_then(unit::parse);
        // Beside names, a large number under `time` is nanoseconds and not an epoch.
        let is_moment = own_unit.is_none()
            && date::parse(sample).is_some()
            && !(self.has_names && number::is_number(sample));
        match key {
            _ if DATES.contains(&key) || (key == "time" && is_moment) => Role::Date,
            _ if own_unit.is_some_and(|unit| fits || unit::parse(unit).is_some()) => Role::Value,
            "group" | "suite" => Role::Group,
            "run" => Role::Run,
            "step" => Role::Step,
            "metric" => Role::Metric,
            "unit" | "units" => Role::Unit,
            "value" => Role::Value,
            "status" | "outcome" => Role::Status,
            _ if VALUES.contains(&key) && fits && self.has_units => Role::Value,
            _ if DURATIONS.contains(&key) && fits => {
                let has_unit = self.has_units || cell_unit.is_some() || self.options.unit_for_all().is_some();
                if has_unit { Role::Value } else { Role::Other }
            }
            _ if REPLICATES.contains(&key) => Role::Replicate,
            _ if COMMITS.contains(&key) => Role::Commit,
            _ if BOOKKEEPING.contains(&key) => Role::Ignored,
            _ if cell_unit.is_some_and(|unit| unit.base.ends_with("/s")) => Role::Value,
            _ => Role::Other,
        }
    }
}
