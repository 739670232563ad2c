//! One line of a program's own print, in which each value follows its label: `sort: 12 ms` or `Mean: 3 µs`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;

use super::printed::{NUMBER, has_time};
use super::printed_number::{Number, per};
use super::title::{self, is_gap};
use crate::display::shortened;
use crate::model::{Warning, unit};
use crate::read::formats::heading::Heading;
use crate::read::formats::statistic::Statistic;
use crate::read::records::number;
use crate::read::records::roles::words;
use crate::read::records::status;
use crate::read::resemblance;

/// Measurements by their fields.
pub type Values = IndexMap<String, String>;

/// What the line is about, which may be nothing, and its measurements.
pub fn read(line: &str) -> (&str, Values) {
    if let Some((name, status)) = failure(line) {
        return (name, Values::from([("status".into(), status.into())]));
    }
    let line = without_rank(line);
    let (mut name, mut values, mut taken) = ("", Values::new(), 0);
    for found in NUMBER.captures_iter(line) {
        let number = Number::new(line, taken, &found);
        let end = line.len() - number.after.len();
        if number.qualifies_another() || values.last().is_some_and(|(_, last)| number.restates(last)) {
            taken = if values.is_empty() { taken } else { end };
        } else if number.is_measured() {
            let (subject, field) = number.subject_and_field(values.is_empty());
            name = if values.is_empty() { subject } else { name };
            let field = match per(number.after) {
                _ if !values.contains_key(&field) => field,
                // As in `19.1 s / 271 tokens (70.5 ms per token)`.
                Some(amount) => format!("{field}_per_{amount}"),
                None => format!("{field} {}", values.len() + 1),
            };
            values.insert(field, number.cell);
            taken = end;
        }
    }
    // As in `41.5 ms  insert`, perhaps after its share of the whole.
    let rest = ["  ", "\t", "]"]
        .iter()
        .find_map(|gap| line[taken..].strip_prefix(gap))
        .unwrap_or_default()
        .trim_start();
    if values.len() == 1
        && line.trim_start_matches(is_gap).starts_with(char::is_numeric)
        && (name.chars().all(is_gap) || (name.ends_with('%') && number::is_decimal(name.trim())))
        && rest.starts_with(char::is_alphabetic)
    {
        name = rest;
    }
    share_unit(name, line, &mut values);
    match (values.len() == 1).then(|| counted_rate(line)).flatten() {
        Some(Counted { name, rate, is_time_chosen: true }) => {
            return (name, Values::from([("throughput".into(), rate)]));
        }
        Some(Counted { rate, .. }) => _ = values.insert("throughput".into(), rate),
        None => {}
    }
    // As in `latency us: avg=45 p99=77`.
    let measure = name.trim_matches(is_gap);
    let is_statistic = |field: &String| Statistic::of_word(field).is_some();
    let heading = Heading::new(measure);
    if words::is_field_name(&heading) && heading.words().len() == 1 && values.keys().all(is_statistic) {
        return ("", values.into_iter().map(|(field, cell)| (format!("{measure} {field}"), cell)).collect());
    }
    (without_verb(name), values)
}

/// A place in a ranking, as in `1. sort: 12 ms`, changes with the results.
pub fn without_rank(line: &str) -> &str {
    let ranked = line.trim_start_matches(is_gap).split_once(". ");
    ranked.filter(|(rank, _)| rank.parse::<u8>().is_ok()).map_or(line, |(_, rest)| rest.trim_start())
}

/// In `p50=70 p99=397 max=821 ns` and `Time (ns): p50=70 p99=397` the unit is that of all, since nothing else stands
/// among them.
fn share_unit(name: &str, line: &str, values: &mut Values) {
    let is_bare = |cell: &str| cell.parse::<f64>().is_ok();
    if !values.values().any(|cell| is_bare(cell)) {
        return;
    }
    let is_statistic = |field: &str| field.split('.').next().and_then(Statistic::of_word).is_some();
    let last = values.last().and_then(|(_, cell)| number::unit_in(cell));
    let last = last.filter(|_| !Heading::new(name).may_be_higher());
    let Some(unit) = last.or_else(|| title::unit(name)).map(String::from) else { return };
    let mut words = line
        .strip_prefix(name)
        .unwrap_or(line)
        .split([' ', '=', ':', ','])
        .filter(|it| it.starts_with(char::is_alphabetic));
    if words.all(|word| word == unit || is_statistic(&word.to_lowercase())) {
        let bare = values.values_mut().filter(|cell| is_bare(cell));
        bare.for_each(|cell| *cell = format!("{cell} {unit}"));
    }
}

/// An uneven count in a time, as in `get: 50012 requests in 10s`.
struct Counted<'a> {
    name: &'a str,
    /// With its unit.
    rate: String,
    /// The time is whole, and so only the rate was measured.
    is_time_chosen: bool,
}

/// A time just above a round one, as in `50012 requests in 10.02s`, was probably chosen too. Any other was measured, and its
/// count is the size of an input or of an answer.
fn counted_rate(line: &str) -> Option<Counted<'_>> {
    static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^| )([0-9][0-9,]{2,}) ([a-z]+) in ([1-9][0-9]*(\.[0-9]+)?) ?(?:s|secs?|seconds?)\.?$")
            .expect("it is valid")
    });
    let found = COUNTED.captures(line)?;
    let (count, unit) = (found[1].replace(',', ""), format!("{}/s", &found[2]));
    let (seconds, is_time_chosen) = (found[3].parse::<f64>().ok()?, found.get(4).is_none());
    let is_overrun = unit::parse(&unit)?.base == "ops/s" && seconds % 5.0 < 0.1;
    (title::steady(&count).is_empty() && (is_time_chosen || is_overrun)).then_some(())?;
    let rate = count.parse::<f64>().ok()? / seconds;
    Some(Counted { name: &line[..found.get_match().start()], rate: format!("{rate} {unit}"), is_time_chosen })
}

/// The two halves of `sort: FAILED (no memory)` or `sort: timeout`.
fn failure(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(": ")?;
    let word = rest.trim_start().split([' ', ':']).next()?;
    let is_verdict = word == rest.trim() || !word.contains(char::is_lowercase);
    let is_failure =
        ["fail", "failed", "error", "timeout", "crash", "crashed", "oom"].contains(&&*word.to_lowercase());
    (is_verdict && is_failure && !has_time(name)).then_some((name, rest.trim()))
}

/// A line was not understood if its name holds what looks like a measurement, or if nothing tells two values apart.
pub fn doubt(name: &str, values: &Values) -> Option<Warning> {
    let mut numbers = NUMBER.captures_iter(name).filter_map(|found| found.name("number"));
    let in_name =
        numbers.find(|number| resemblance::is_unround(number.as_str())).map(|number| number.as_str());
    let is_numbered =
        |field: &str| field.rsplit_once(' ').is_some_and(|(first, _)| values.contains_key(first));
    let number =
        in_name.or_else(|| values.iter().find(|(field, _)| is_numbered(field)).map(|(_, cell)| &**cell))?;
    let message =
        format!("The number {} was not understood, so the file may be misread.", shortened(number, 40));
    let hint =
        "See what was read with `perfpress inspect`. A [[readers]] entry with a `regex` says how to read it.";
    Some(Warning::caution("unclear-table", message).hint(hint))
}

/// A cross or a `FAIL` may mean a failure, or only the slower of two.
pub fn failure_mark(line: &str) -> Option<Warning> {
    let message = "The line is marked as failed, but has a value, which was read.";
    let hint = "If its benchmark failed, print `NAME: FAILED` in its place.";
    (line.contains(status::CROSSES) || line.split(is_gap).any(|word| ["FAIL", "FAILED"].contains(&word)))
        .then(|| Warning::caution("unclear-table", message).hint(hint))
}

/// `sort` for `sort took`.
fn without_verb(name: &str) -> &str {
    if ["took", "Completed", "Finished"].contains(&name.trim_matches(is_gap)) {
        return "";
    }
    // Python's `timeit` chooses the count of loops by the speed.
    if let Some((lead, _)) = name.split_once(" loops, best of ").or(name.split_once(" loop, best of ")) {
        return lead.trim_end_matches(char::is_numeric);
    }
    match name.trim_end_matches(is_gap).rsplit_once(' ') {
        Some((rest, "took" | "takes" | "in" | "is" | "was" | "completed" | "finished")) => without_verb(rest),
        _ => name,
    }
}
