//! What each column of a table is for, and so what kind of table it is.

use super::number;
use super::sheet::Sheet;
use crate::formats::heading::Heading;
use crate::formats::{ReadOptions, date};
use crate::model::{Severity, Warning, listed, unit};

/// In order of preference.
const NAMES: &[&str] = &[
    "name",
    "benchmark",
    "benchmark_name",
    "case",
    "case_name",
    "test",
    "test_name",
    "test_case",
    "testcase",
];
const REPLICATES: &[&str] = &["replicate", "rep", "repeat", "repetition", "trial", "round", "fork"];
const DATES: &[&str] = &["date", "datetime", "date_time", "timestamp", "day", "night"];
const COMMITS: &[&str] =
    &["commit", "commit_hash", "commit_id", "commit_sha", "git_commit", "git_sha", "sha", "revision"];
/// They differ from row to row without making a different case.
const BOOKKEEPING: &[&str] = &[
    "",
    "#",
    "index",
    "iteration",
    "iter",
    "sample",
    "row",
    "pid",
    "note",
    "notes",
    "comment",
    "comments",
    "unnamed_0",
];
/// As the first or last word of a title, these describe the spread of another column.
const SPREADS: &[&str] =
    &["stddev", "stdev", "std", "sd", "stderr", "sem", "error", "variance", "min", "max", "ci"];
/// Titles that plainly mean a duration, the most plainly first.
pub const DURATIONS: &[&str] = &[
    "time",
    "real_time",
    "wall_time",
    "walltime",
    "wall",
    "elapsed",
    "elapsed_time",
    "duration",
    "runtime",
    "latency",
    "median",
    "median_time",
    "mean",
    "mean_time",
    "avg",
    "average",
];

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
    Value,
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
        let given = options
            .name_column
            .as_ref()
            .and_then(|name| sheet.headings.iter().position(|own| own.is_called(name)));
        let is_name = |name: &str, at: usize| keys[at] == name && sheet.headings[at].unit.is_none();
        let name =
            given.or_else(|| NAMES.iter().find_map(|name| (0..keys.len()).find(|&at| is_name(name, at))));
        let role = |(at, key): (usize, &String)| match &sheet.headings[at] {
            _ if name == Some(at) => Role::Name,
            heading => role(heading, key, sheet.sample.cell(at), has("unit") || has("units"), options),
        };
        let mut columns = Self { roles: keys.iter().enumerate().map(role).collect(), shape: Shape::Long };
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

    /// `--value-column` overrules the headers. Otherwise a spread beside a value is left out.
    fn settle_values(&mut self, sheet: &Sheet, keys: &[String], options: &ReadOptions) {
        let is_given =
            |at: usize| options.value_columns.iter().any(|name| sheet.headings[at].is_called(name));
        let is_spread = |at: usize| {
            let (first, last) = (keys[at].split('_').next(), keys[at].rsplit('_').next());
            let rest =
                keys[at].split('_').filter(|word| !SPREADS.contains(word)).collect::<Vec<_>>().join("_");
            let is_of_value =
                rest.is_empty() || DURATIONS.contains(&&*rest) || ["value", "score"].contains(&&*rest);
            [first, last].iter().flatten().any(|word| SPREADS.contains(word)) && is_of_value
        };
        let any_given = (0..keys.len()).any(is_given);
        let has_center = self.all(&[Role::Value]).into_iter().any(|at| !is_spread(at));
        for (at, role) in self.roles.iter_mut().enumerate().filter(|(_, role)| **role != Role::Name) {
            *role = match *role {
                _ if is_given(at) => Role::Value,
                Role::Value if any_given && !super::long::may_be_setting(&sheet.headings[at]) => {
                    Role::Ignored
                }
                Role::Value if any_given => Role::Other,
                Role::Value | Role::Other if (has_center || any_given) && is_spread(at) => Role::Ignored,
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

fn role(heading: &Heading, key: &str, sample: &str, has_unit_column: bool, options: &ReadOptions) -> Role {
    let is_dated = || date::parse(sample).is_some() && (heading.unit.is_none() && !has_unit_column);
    match key {
        _ if DATES.contains(&key) || (key == "time" && is_dated()) => Role::Date,
        _ if heading
            .unit_with(options)
            .is_some_and(|unit| unit::parse(unit).is_some() || is_measurement(sample)) =>
        {
            Role::Value
        }
        "group" | "suite" => Role::Group,
        "run" => Role::Run,
        "step" => Role::Step,
        "metric" => Role::Metric,
        "unit" | "units" => Role::Unit,
        "value" => Role::Value,
        "score" | "result" if has_unit_column && is_measurement(sample) => Role::Value,
        _ if DURATIONS.contains(&key) && is_measurement(sample) => {
            let has_unit =
                has_unit_column || options.units.contains_key("") || number::unit_in(sample).is_some();
            if has_unit { Role::Value } else { Role::Other }
        }
        _ if REPLICATES.contains(&key) => Role::Replicate,
        _ if COMMITS.contains(&key) => Role::Commit,
        _ if BOOKKEEPING.contains(&key) => Role::Ignored,
        _ if number::unit_in(sample).and_then(unit::parse).is_some_and(|unit| unit.base.ends_with("/s")) => {
            Role::Value
        }
        _ => Role::Other,
    }
}

/// A blank, a spreadsheet's error or a failure can stand where a number should.
fn is_measurement(cell: &str) -> bool {
    number::is_blank(cell)
        || cell.contains(|c: char| c.is_numeric() || c == '#')
        || number::is_number(cell)
        || super::long::is_failure(cell)
}
