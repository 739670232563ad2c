//! Whether the records are samples, the runs of a history or the steps of a log.

use rustc_hash::FxHashSet;

use super::field::{Field, Kind};
use super::role::{Role, Shape};
use super::words;
use crate::read::formats::date;
use crate::read::records::table::{Syntax, Table};

/// Records that follow each other sooner than this, in seconds, were written by one run.
const SHORTEST_PAUSE: i64 = 600;

/// The shape of tables whose fields have these roles so far.
pub fn shape(tables: &[&Table], fields: &[Field], roles: &[Option<Role>]) -> Shape {
    let with = |role| fields.iter().zip(roles).filter(move |(_, own)| **own == role).map(|(field, _)| field);
    let find = |role| with(Some(role)).next();
    let is_tidy = fields.iter().any(|field| field.key == "value") && find(Role::Unit).is_none();
    let has_names = find(Role::Name).is_some() || find(Role::Dimension).is_some();
    let has_subjects = with(None)
        .any(|field| field.kind == Kind::Text && field.varies && words::subject_rank(&field.words).is_some());
    // Where each record has a step of its own, a column such as `task` only says what that step did.
    let are_distinct = |step| variety(tables, step).all(|(distinct, records)| distinct == records);
    if find(Role::Step).is_some_and(|step| is_tidy || !(has_names || (has_subjects && !are_distinct(step)))) {
        return Shape::Steps;
    }
    let date = find(Role::Date).or(find(Role::Run).filter(|field| field.kind == Kind::Date));
    let commit = find(Role::Commit);
    let Some(label) = find(Role::Run).or(date).or(commit).filter(|_| date.or(commit).is_some()) else {
        return Shape::Long;
    };
    // A table's first field says what its records are.
    let first = &fields[0];
    let leads_with_names = roles[0].is_none()
        && first.kind == Kind::Text
        && first.varies
        && !words::is_surrounding(&first.words);
    if has_names || find(Role::MetricName).is_some() {
        return Shape::Long;
    }
    let labels_repeat = variety(tables, label).any(|(distinct, records)| distinct * 2 <= records);
    // In `date,model,sort (ms)` with one row a day, the headers name the cases.
    let has_case_columns = label.varies
        && !labels_repeat
        && !label.cells.iter().any(|cell| cell.contains(':'))
        && find(Role::Metric).is_some()
        && with(Some(Role::Metric))
            .all(|field| !field.words.is_empty() && !words::names_a_measure(field.heading));
    if (has_subjects || leads_with_names) && !has_case_columns {
        return Shape::Long;
    }
    let is_one_run = !commit.is_some_and(|commit| commit.varies) && date.is_some_and(are_close);
    let could_be_dimension = |field: &Field| match field.kind {
        Kind::Text => !words::is_surrounding(&field.words),
        _ => words::is_setting(field.heading) && field.is_round(),
    };
    let has_dimensions = with(None).any(|field| field.varies && could_be_dimension(field));
    // A JSON document's date is that of all its records.
    let is_document = tables[0].syntax == Syntax::Json && !label.varies;
    if is_one_run || is_document || (has_dimensions && (labels_repeat || !label.varies)) {
        Shape::Long
    } else {
        Shape::Wide
    }
}

/// In each table that has a field, the numbers of its distinct cells and of the records.
pub fn variety(tables: &[&Table], field: &Field) -> impl Iterator<Item = (usize, usize)> {
    let count = |(table, column): (&&Table, &Option<usize>)| {
        Some((FxHashSet::from_iter(table.column((*column)?)).len(), table.len()))
    };
    tables.iter().zip(&field.columns).filter_map(count)
}

/// Whether most of the time stamps follow each other closely.
fn are_close(field: &Field) -> bool {
    let has_clock = field.cells.iter().any(|cell| cell.contains(':')) || field.kind == Kind::Number;
    let moments: Vec<i64> = field.cells.iter().filter_map(|cell| date::parse(cell)).collect();
    let close = moments.windows(2).filter(|pair| (pair[1] - pair[0]).abs() < SHORTEST_PAUSE).count();
    let is_time_of_day = moments.is_empty() && field.kind == Kind::Number && field.cells[0].contains(':');
    field.varies && (is_time_of_day || (has_clock && close * 2 >= moments.len().max(1)))
}
