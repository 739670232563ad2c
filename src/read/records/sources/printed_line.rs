//! One line of a program's own print, in which each value follows its label: `sort: 12 ms` or `Mean: 3 µs`.

use indexmap::IndexMap;

use super::printed::{NUMBER, has_time};
use super::title::is_gap;
use crate::display::shortened;
use crate::model::{Warning, unit};
use crate::read::formats::Metric;
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::statistic::Statistic;
use crate::read::records::roles::words;
use crate::read::resemblance;

/// Measurements by their fields.
pub type Values = IndexMap<String, String>;

/// What the line is about, which may be nothing, and its measurements.
pub fn read(line: &str) -> (&str, Values) {
    if let Some((name, status)) = failure(line) {
        return (name, Values::from([("status".into(), status.into())]));
    }
    let (mut name, mut values, mut taken) = ("", Values::new(), 0);
    for found in NUMBER.captures_iter(line) {
        let number = found.name("number").expect("it is not optional");
        let lead = line[..number.start()].trim_end();
        let (before, label) = split_label(&line[taken..number.start()]);
        // What stands in brackets beside a label is a remark, unless it is a known unit.
        let header = Heading::new(label);
        let is_remark =
            header.unit.as_deref().is_some_and(|it| unit::parse(it).is_none() && !heading::is_timed(it));
        let header = if is_remark { Heading { unit: None, ..header } } else { header };
        // As in `error at main.c:41`.
        let is_place = line[..number.start()].ends_with(':')
            && label.rsplit(' ').next().is_some_and(|it| it.contains('.'));
        let is_answer = header.key() == "result";
        let is_announced =
            lead.ends_with([':', '=']) && words::is_measured(&header) && !is_place && !is_answer;
        let unit = found.name("unit").or(found.name("bracketed")).filter(|unit| {
            let (metric, is_per_call) = (Metric::of_unit(unit.as_str()), unit.as_str().contains('/'));
            // A size or a frequency is as often a setting, unless it stands in a column.
            let is_lined_up = line[..number.start()].ends_with("  ") && !lead.ends_with([':', '=']);
            heading::is_timed(unit.as_str())
                || (metric.better.is_some()
                    && (is_announced || is_per_call || is_lined_up || !["B", "Hz"].contains(&&*metric.unit)))
        });
        let end = unit.map_or(number.end(), |_| found.get_match().end());
        let is_whole = !line[end..].starts_with(|c: char| c.is_alphanumeric() || "_:-".contains(c));
        let is_margin = ["±", "+/-"].iter().any(|sign| lead.ends_with(sign));
        let is_limit = [" <", " >", "<=", ">=", "(<", "(>"].iter().any(|sign| lead.ends_with(sign));
        // As in `poll (50 ms): 1.2 ms`.
        let is_in_label = line[end..].strip_prefix("):").is_some_and(starts_with_quantity);
        if is_margin || is_limit || words::is_bound(&header) {
            taken = if values.is_empty() { taken } else { end };
            continue;
        } else if !is_whole || is_in_label || (unit.is_none() && !is_announced) {
            continue;
        }
        // As in `small  read=1.2ms write=3.4ms`.
        let is_pair = lead.ends_with('=') && !before.is_empty() && line[end..].contains('=');
        // As the shell's `time` prints them.
        let is_of_shell = ["real", "user", "sys"].contains(&lead);
        let is_field = unit.is_none()
            || is_of_shell
            || (is_pair && is_word(label))
            || words::is_field_name(&header)
            || (!values.is_empty() && is_word(label));
        let timed = timed_subject(label).filter(|_| values.is_empty() && (before.is_empty() || !is_field));
        if values.is_empty() {
            name = match timed {
                Some((subject, _)) => &lead[..lead.rfind(label).unwrap_or(0) + subject.len()],
                None if is_field => before,
                None => lead,
            };
        }
        let of_unit = || Metric::of_unit(unit.map_or("", |it| it.as_str())).name;
        let field = match timed {
            Some((_, field)) => field.to_lowercase(),
            None if is_of_shell => format!("{label} time"),
            // In `TPS: 2.5 tokens/s` the label is only another unit.
            None if unit.is_some() && header.title.is_empty() && header.unit.is_some() => of_unit(),
            None if is_field && is_remark => label.to_lowercase().replace(['(', ')', '[', ']'], ""),
            None if is_field => label.to_lowercase(),
            None => qualifier(&line[end..]).map_or_else(of_unit, str::to_lowercase),
        };
        // As in `19.1 ms / 271 tokens (0.07 ms per token)`.
        let field = match per(&line[end..]) {
            Some(amount) if values.contains_key(&field) => format!("{field}_per_{amount}"),
            _ => field,
        };
        let field = if values.contains_key(&field) { format!("{field} {}", values.len() + 1) } else { field };
        let cell = match found.name("bracketed").and(unit) {
            Some(unit) => format!("{} {}", number.as_str(), unit.as_str()),
            None => line[number.start()..end].into(),
        };
        values.insert(field, cell);
        taken = end;
    }
    (without_verb(name), values)
}

/// `Parallel` and `average time` for `Parallel average time`. `CPU time` names no subject, only a kind of time.
fn timed_subject(label: &str) -> Option<(&str, &str)> {
    const KINDS: &[&str] = &[
        "cpu",
        "user",
        "sys",
        "system",
        "real",
        "wall",
        "clock",
        "total",
        "elapsed",
        "execution",
        "exec",
        "run",
        "running",
        "response",
    ];
    let (mut subject, last) = label.rsplit_once(' ')?;
    let is_kind = |word: &str| KINDS.contains(&word) || Statistic::of_word(word).is_some();
    while let Some((rest, _)) = subject.rsplit_once(' ').filter(|(_, word)| is_kind(&word.to_lowercase())) {
        subject = rest;
    }
    (last.eq_ignore_ascii_case("time")
        && subject.contains(char::is_alphanumeric)
        && !is_kind(&subject.to_lowercase()))
    .then(|| (subject, label[subject.len()..].trim_start()))
}

/// The word after `per`, if that comes first.
fn per(after: &str) -> Option<&str> {
    after.strip_prefix(" per ")?.split(|c: char| !c.is_alphanumeric()).next()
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

/// The word that closes a value and says which of several it is, as in `12 ms total, 3 ms avg`.
fn qualifier(after: &str) -> Option<&str> {
    let (word, rest) = after.split_once([',', ';', '|', '/', '('])?;
    let word = word.trim();
    let is_known = word == "total" || Statistic::of_word(&word.to_lowercase()).is_some();
    (is_known && starts_with_quantity(rest)).then_some(word)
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

/// Whether a time, a rate or a percentage comes first.
fn starts_with_quantity(text: &str) -> bool {
    let first = NUMBER.captures(text.trim_start()).filter(|found| found.get_match().start() == 0);
    first.is_some_and(|found| match found.name("unit") {
        Some(unit) => heading::is_timed(unit.as_str()),
        None => text.trim_start()[found.get_match().end()..].starts_with('%'),
    })
}

/// `sort` for `sort took`.
fn without_verb(name: &str) -> &str {
    let last = name.trim_end_matches(is_gap).rsplit_once(' ');
    last.filter(|(_, word)| ["took", "takes", "in", "is", "was"].contains(word))
        .map_or(name, |(rest, _)| rest)
}

/// The text before a number, as what leads up to its label and that label.
fn split_label(text: &str) -> (&str, &str) {
    // In `12 ms total, 3 µs`, the word belongs to the value before.
    if text.trim_end().ends_with([',', ';']) {
        return (text, "");
    }
    let is_pair = text.ends_with('=') && !text.ends_with(" =");
    let text = text.trim_end_matches(|c| is_gap(c) && !")]".contains(c));
    let after = |mark: &str| text.rfind(mark).map(|at| at + mark.len());
    let marks = [",", ";", "|", ": ", "\t", "  ", " - "].into_iter().chain(is_pair.then_some(" "));
    let (before, label) = text.split_at(marks.filter_map(after).max().unwrap_or(0));
    (before, label.trim_start_matches(is_gap))
}

fn is_word(label: &str) -> bool {
    label.starts_with(char::is_alphabetic) && !label.contains(char::is_whitespace)
}
