//! The roles that a field's own header and cells settle.

use super::directions::{is_count_in_fixed_time, is_of_time_command, real_time};
use super::field::{Field, Kind};
use super::pins::Pins;
use super::role::Role;
use super::words::{self, COMMITS, COUNTERS, DATES, LOOSE_COUNTERS, NAMES, REMARKS, REPLICATES};
use crate::model::unit;
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::{ReadOptions, date};
use crate::read::records::number;
use crate::read::records::status::{self, Status};

/// For each field its role, or `None` where only its neighbours and the other runs can tell.
pub fn roles(
    fields: &[Field],
    is_in_several_runs: bool,
    pins: &Pins,
    options: &ReadOptions,
) -> Vec<Option<Role>> {
    let given = |field: &Field| {
        let is_dimension =
            (field.is_dimension && pins.dimensions.is_none()) || options.is_dimension(field.heading);
        pins.role(field.heading).or(is_dimension.then_some(Role::Dimension))
    };
    let mut roles: Vec<Option<Role>> = fields.iter().map(given).collect();
    if !roles.contains(&Some(Role::Name)) {
        let is_free = |&at: &usize| match roles[at] {
            None => pins.dimensions.is_none() && fields[at].heading.unit.is_none(),
            role => role == Some(Role::Dimension),
        };
        let named = |name: &&str| (0..fields.len()).filter(is_free).find(|&at| fields[at].key == *name);
        if let Some(at) = NAMES.iter().find_map(named) {
            roles[at] = Some(Role::Name);
        }
    }
    let table = Surroundings {
        fields,
        options,
        is_in_several_runs,
        has_names: roles.contains(&Some(Role::Name)),
        has_numbers: fields.iter().any(|field| field.is_numeric() && words::is_measured(field.heading)),
        has_status: fields.iter().any(|field| field.key == "status"),
        has_requests: fields.iter().any(is_of_request),
    };
    for (role, field) in roles.iter_mut().zip(fields).filter(|(role, _)| role.is_none()) {
        *role = table.bookkeeping(field).or_else(|| table.is_measured(field).then_some(Role::Metric));
    }
    roles
}

/// Of several fields of text, the one that names the cases.
pub fn best_name(fields: &[Field], candidates: impl Iterator<Item = usize>) -> Option<usize> {
    candidates.min_by_key(|&at| {
        let field = &fields[at];
        (
            !field.varies,
            // Cases could not pair by a field that one run lacks.
            !field.is_everywhere(),
            words::is_surrounding(&field.words),
            // A query or a prompt of several lines is no name to read in a table.
            field.cells.iter().any(|cell| cell.contains('\n')),
            words::subject_rank(&field.words).unwrap_or(usize::MAX),
        )
    })
}

/// Whether its cells are margins or ranges, as `±0.4%` and `1.2 – 1.5` are. They must not pass for failures.
fn is_written_spread(field: &Field) -> bool {
    let is_margin = |cell: &&str| {
        let mut rests = number::PLUS_MINUS.iter().filter_map(|sign| cell.strip_prefix(sign));
        rests.any(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
    };
    field.kind == Kind::Text
        && (field.cells.iter().all(is_margin)
            || (words::has(&field.words, &["range", "ci", "interval"])
                && field.heading.is_duration()
                && field.cells.iter().all(|cell| cell.contains('.') && cell.contains(['-', '–', '…']))))
}

fn is_of_request(field: &Field) -> bool {
    status::is_response_code(&field.words) || ["url", "request_id", "requestid"].contains(&&*field.key)
}

/// What bears on a field's role besides its own header and cells.
struct Surroundings<'a> {
    fields: &'a [Field<'a>],
    options: &'a ReadOptions,
    is_in_several_runs: bool,
    has_names: bool,
    /// Some field plainly holds measured numbers.
    has_numbers: bool,
    has_status: bool,
    /// Each record is one request.
    has_requests: bool,
}

impl Surroundings<'_> {
    fn bookkeeping(&self, field: &Field) -> Option<Role> {
        let (key, words) = (field.key.as_str(), &field.words[..]);
        // Numbered days that each run has, as a calendar of puzzles does, are no history.
        if key == "day" && self.is_in_several_runs && field.counts() && field.varies && !self.has_text() {
            return Some(Role::Dimension);
        }
        if DATES.contains(&key) || (words::tells_when(words) && self.is_moment(field)) {
            return Some(Role::Date);
        }
        if self.is_score_error(field) {
            return Some(Role::Spread);
        }
        if is_written_spread(field) {
            return Some(Role::Description);
        }
        if field.heading.unit_with(self.options).and_then(unit::parse).is_some() {
            return None;
        }
        if Status::of(words).is_some_and(|status| status.fits(words, &field.cells)) {
            // The errors that a benchmark met need not have ended it.
            if key == "errors" && self.has_status {
                return Some(Role::Description);
            }
            return Some(if self.has_requests { Role::Response } else { Role::Status });
        }
        let counted = words::counted(words);
        let is_number = field.kind == Kind::Number;
        Some(match key {
            "group" | "suite" => Role::Group,
            "run" => Role::Run,
            "step" if is_number => Role::Step,
            "metric" | "metric_name" => Role::MetricName,
            "stat" | "statistic" if self.names_statistics(field) => Role::MetricName,
            _ if !is_number && words.last().is_some_and(|last| last == "unit" || last == "units") => {
                Role::Unit
            }
            _ if REPLICATES.contains(&&*counted) || (is_number && counted == "run") => Role::Replicate,
            _ if COMMITS.contains(&key) => Role::Commit,
            _ if REMARKS.contains(&key) => Role::Description,
            // An `accuracy_note` is no accuracy that failed.
            _ if !is_number
                && words::is_measured(field.heading)
                && words.last().is_some_and(|last| REMARKS.contains(&&**last)) =>
            {
                Role::Description
            }
            // Beside a column of names, 0.1 took it for a parameter.
            "reason" if !self.has_names => Role::Description,
            _ if COUNTERS.contains(&&*counted) && field.is_whole() => Role::Description,
            _ if LOOSE_COUNTERS.contains(&&*counted) && field.counts() => Role::Description,
            "id" if self.has_names && field.counts() => Role::Description,
            "uuid" | "request_id" => Role::Description,
            _ if is_number && words::is_bin(words) && !words::is_measured(field.heading) => Role::Description,
            // Beside names, dates may tell cases apart, as those of a data set's snapshots do.
            _ if field.kind == Kind::Date && !self.has_names => Role::Date,
            _ => return None,
        })
    }

    /// Whether it is the margin in `Score, Error, Unit`, as JMH's table has it. Elsewhere an `error` is a result.
    fn is_score_error(&self, field: &Field) -> bool {
        let is_margin = |row: &[Field]| {
            row[0].key == "score" && row[1].key == "error" && ["unit", "units"].contains(&&*row[2].key)
        };
        field.key == "error"
            && field.kind == Kind::Number
            && !field.is_whole()
            && self.fields.windows(3).any(is_margin)
    }

    /// Whether its cells are like `mean` and `stddev`, and nothing else names the records' metrics.
    fn names_statistics(&self, field: &Field) -> bool {
        field.cells.iter().all(|cell| words::is_only_statistic(&Heading::new(cell)))
            && !self.fields.iter().any(|other| other.key.starts_with("metric"))
    }

    fn has_text(&self) -> bool {
        self.fields.iter().any(|field| field.kind == Kind::Text)
    }

    /// Whether it says when, and not how long.
    fn is_moment(&self, field: &Field) -> bool {
        let all = |test: fn(&&str) -> bool| !field.cells.is_empty() && field.cells.iter().all(test);
        let is_epoch = all(|cell| date::parse(cell).is_some());
        let is_time_of_day =
            all(|cell| cell.len() == 8 && cell.matches(':').count() == 2 && !cell.starts_with("00"));
        match field.kind {
            Kind::Date => true,
            _ if words::has(&field.words, words::MOMENTS) => is_epoch || is_time_of_day,
            // Beside names, a large number under `time` is nanoseconds and not an epoch.
            _ if field.key == "time" && field.heading.unit_with(self.options).is_none() => {
                is_time_of_day || (is_epoch && !self.has_names)
            }
            _ => false,
        }
    }

    fn is_measured(&self, field: &Field) -> bool {
        let has_own_unit = field.heading.has_known_unit();
        let was_given_unit = field.heading.unit.is_none() && field.heading.unit_with(self.options).is_some();
        let is_timed = field.cell_unit.is_some_and(heading::is_timed);
        let has_failures = || field.cells.iter().all(|cell| status::of_word(cell) != status::Ending::Ran);
        match field.kind {
            _ if was_given_unit => true,
            _ if is_count_in_fixed_time(field, self.fields) => true,
            _ if is_of_time_command(field) && real_time(self.fields).is_some() => true,
            // Beside a recall, it is that of a classifier, and no setting.
            Kind::Number
                if words::has(&field.words, &["precision"])
                    && !field.is_whole()
                    && !words::is_bound(field.heading)
                    && self.fields.iter().any(|other| words::has(&other.words, &["recall", "f1"])) =>
            {
                true
            }
            // Nobody asks for a warm-up of 161.034 ms.
            Kind::Number
                if field.heading.unit.as_deref().is_some_and(heading::is_timed) && field.is_fine() =>
            {
                true
            }
            Kind::Number if self.has_numbers && field.is_clock() => words::is_measured(field.heading),
            Kind::Number if is_timed => {
                !words::is_setting(field.heading) || words::is_measured(field.heading)
            }
            Kind::Number if field.cells.iter().any(|cell| number::with_margin(cell).is_some()) => true,
            Kind::Number | Kind::Blank => words::is_measured(field.heading),
            Kind::List => words::is_measured(field.heading) || field.is_fine() || field.key == "samples",
            Kind::Date | Kind::Text => {
                let is_promised =
                    has_own_unit || (field.key == "value" && !self.has_numbers) || has_failures();
                is_promised && words::is_measured(field.heading)
            }
        }
    }
}
