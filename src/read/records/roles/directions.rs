//! The directions that only a metric's cells or its neighbours show, and that its header alone would get wrong.

use super::candidate::count_rank;
use super::field::Field;
use super::words;
use crate::model::{Better, unit};
use crate::read::formats::heading::{self, Heading};
use crate::read::records::status;

/// For some of the `metrics`, which are positions in `fields`, the direction or that there is none.
pub fn of(fields: &[Field], metrics: &[usize]) -> Vec<(usize, Option<Better>)> {
    let direction = |field: &Field| match () {
        _ if is_precision(field) || is_count_in_fixed_time(field, fields) => Some(Some(Better::Higher)),
        _ if is_difference(field, metrics.len()) || is_verdict(field) => Some(None),
        _ => None,
    };
    metrics.iter().filter_map(|&at| Some((at, direction(&fields[at])?))).collect()
}

/// Whether a metric is a classifier's `precision`. As a header alone, that is as often 16 bits.
fn is_precision(field: &Field) -> bool {
    let as_recall = Heading::new(&field.key.replace("precision", "recall"));
    field.key.contains("precision")
        && field.heading.metric("").better.is_none()
        && as_recall.metric("").better == Some(Better::Higher)
        && field.unit().is_none_or(|unit| unit == "%")
}

/// Whether it counts what was done in a time that was chosen, and nothing else shows the speed.
pub fn is_count_in_fixed_time(field: &Field, fields: &[Field]) -> bool {
    const DONE: &[&str] =
        &["ops", "operations", "iterations", "requests", "transactions", "queries", "messages"];
    const FILLERS: &[&str] = &["total", "completed", "done", "num", "n", "count"];
    let is_count = count_rank(field).is_some()
        || (words::has(&field.words, DONE)
            && field.words.iter().all(|word| DONE.contains(&&**word) || FILLERS.contains(&&**word)));
    if !is_count || !field.is_whole() || field.is_round() || field.largest() < 1000.0 {
        return false;
    }
    let mut timed = fields.iter().filter(|it| it.unit().is_some_and(heading::is_timed));
    timed.next().is_some_and(is_fixed_time) && timed.next().is_none()
}

/// Whether every cell is the same whole number of seconds, near enough.
fn is_fixed_time(field: &Field) -> bool {
    let Some(unit) = field.unit().and_then(unit::parse).filter(|unit| unit.base == "s") else { return false };
    let chosen = (field.largest() * unit.factor).round();
    field.cells.len() > 1
        && chosen >= 1.0
        && field.numbers().all(|time| (chosen * 0.99..chosen * 1.02).contains(&(time * unit.factor)))
}

/// Whether it is what one measurement saves on another, or lies on both sides of zero. Noise alone doubles such a value.
fn is_difference(field: &Field, metrics: usize) -> bool {
    const CHANGES: &[&str] = &["diff", "difference", "delta", "δ", "change", "overhead"];
    let is_signed = || field.numbers().any(|number| number < 0.0);
    metrics > 1
        && match field.words.split_last() {
            Some((last, _)) if ["saved", "savings", "improvement"].contains(&&**last) => true,
            Some((last, [])) if last != "overhead" && CHANGES.contains(&&**last) => metrics > 2,
            _ => words::has(&field.words, CHANGES) && is_signed(),
        }
}

/// `pass_memory` is 1 where the memory is low enough.
fn is_verdict(field: &Field) -> bool {
    field.key.starts_with("pass_")
        && field.heading.metric("").better == Some(Better::Lower)
        && field.cells.iter().all(|cell| status::flag(cell).is_some())
}
