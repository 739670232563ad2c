//! One line of a program's own print, in which each value follows its label: `sort: 12 ms` or `Mean: 3 µs`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};

use super::printed::{NUMBER, has_time};
use super::title::{self, is_gap};
use crate::display::shortened;
use crate::model::{Warning, unit};
use crate::read::formats::Metric;
use crate::read::formats::heading::{self, Heading};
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
    // As in `41.5 ms  insert`.
    let rest = ["  ", "\t", "]"]
        .iter()
        .find_map(|gap| line[taken..].strip_prefix(gap))
        .unwrap_or_default()
        .trim_start();
    if values.len() == 1
        && line.trim_start_matches(is_gap).starts_with(char::is_numeric)
        && name.chars().all(is_gap)
        && rest.starts_with(char::is_alphabetic)
    {
        name = rest;
    }
    share_unit(name, line, &mut values);
    if let Some(rate) = rate_in_fixed_time(line).filter(|_| values.len() == 1) {
        return rate;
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

/// Whether it is the same time in another unit and no more exact, as in `1400 ms (1.4 s)`.
fn is_same_time(cell: &str, earlier: &str) -> bool {
    let time = |cell: &str| {
        let (digits, written) = number::split(cell)?;
        let factor = unit::parse(written).filter(|unit| unit.base == "s")?.factor;
        let decimals = digits.split_once('.').map_or(0, |(_, rest)| rest.len());
        Some((number::with_mark(&digits, '.')? * factor, factor, factor / 10_f64.powi(decimals as i32)))
    };
    time(cell).zip(time(earlier)).is_some_and(|((own, factor, step), (other, its_factor, its_step))| {
        factor != its_factor && step >= its_step * 0.99 && (own - other).abs() <= step
    })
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

/// In `50012 requests in 10s` the time was chosen, and what was measured is the rate.
fn rate_in_fixed_time(line: &str) -> Option<(&str, Values)> {
    static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^| )([0-9][0-9,]{2,}) ([a-z]+) in ([1-9][0-9]*) ?(?:s|secs?|seconds?)\.?$")
            .expect("it is valid")
    });
    let found = COUNTED.captures(line)?;
    let (count, unit) = (found[1].replace(',', ""), format!("{}/s", &found[2]));
    (title::steady(&count).is_empty() && unit::parse(&unit).is_some()).then_some(())?;
    let rate = count.parse::<f64>().ok()? / found[3].parse::<f64>().ok()?;
    Some((
        &line[..found.get_match().start()],
        Values::from([("throughput".into(), format!("{rate} {unit}"))]),
    ))
}

/// A number of a line, and what stands around it.
struct Number<'a> {
    /// All that precedes it.
    lead: &'a str,
    /// The part of that which follows the last value.
    since_last: &'a str,
    /// What stands between the last value and its label.
    before: &'a str,
    label: &'a str,
    header: Heading,
    /// Its label ends in brackets that hold no unit.
    has_remark: bool,
    /// Its label names a measure, and `:` or `=` follows.
    is_announced: bool,
    unit: Option<&'a str>,
    /// With its unit.
    cell: String,
    after: &'a str,
}

impl<'a> Number<'a> {
    /// The last value ended at `taken`.
    fn new(line: &'a str, taken: usize, found: &Captures<'a>) -> Self {
        let digits = found.name("number").expect("it is not optional");
        let (spaced, lead) = (&line[..digits.start()], line[..digits.start()].trim_end());
        let since_last = &spaced[taken..];
        let (before, label) = split_label(since_last);
        let header = Heading::new(label);
        let has_remark =
            header.unit.as_deref().is_some_and(|it| unit::parse(it).is_none() && !heading::is_timed(it));
        let header = if has_remark { Heading { unit: None, ..header } } else { header };
        // As in `error at main.c:41`.
        let is_place = spaced.ends_with(':') && label.rsplit(' ').next().is_some_and(|it| it.contains('.'));
        let has_sign = lead.ends_with([':', '：', '=']);
        let is_least =
            label == "min" && ["avg=", "mean=", "median=", "p50="].iter().any(|it| line.contains(it));
        // A `precision` of 16 is a setting, and so is one beside a time.
        let is_share = header.key() == "precision"
            && (digits.as_str().contains('.') || line[digits.end()..].starts_with('%'))
            && !has_time(line);
        let is_announced = has_sign
            && (words::is_measured(&header) || is_least || is_share)
            && !is_place
            && header.key() != "result";

        // In `steps=4  ms/frame=0.25` the word is the next value's label.
        let unit = found.name("unit").filter(|it| !line[it.end()..].starts_with('='));
        let unit = unit.or(found.name("bracketed")).map(|it| it.as_str()).filter(|written| {
            // A size or a frequency is as often a setting, unless it is for each call or stands in a column.
            let is_result = is_announced || written.contains('/') || (spaced.ends_with("  ") && !has_sign);
            heading::is_timed(written)
                || unit::parse(written).is_some_and(|unit| is_result || !["B", "Hz"].contains(&unit.base))
        });
        let end = unit.map_or(digits.end(), |_| found.get_match().end());
        let cell = line[digits.start()..end].replace(['(', ')', '[', ']'], "").replace(" per ", "/");
        Self {
            lead,
            since_last,
            before,
            label,
            header,
            has_remark,
            is_announced,
            unit,
            cell,
            after: &line[end..],
        }
    }

    /// Whether it is a margin, a limit, an offered load or the end of a range.
    fn qualifies_another(&self) -> bool {
        number::PLUS_MINUS.iter().chain(&[" <", " >", "<=", ">=", "(<", "(>"]).any(|it| self.lead.ends_with(it))
            || (self.lead.to_lowercase().starts_with("range:")
                && self
                    .lead
                    .strip_suffix(['-', '–'])
                    .is_some_and(|it| it.trim_end().ends_with(char::is_numeric)))
            // The limit in `/items?limit=8: 12 ms` has its value already.
            || (words::is_bound(&self.header) && !self.label.contains('='))
            || self.lead.strip_prefix("Range:").is_some_and(|rest| rest.trim_start().starts_with('['))
            || self.is_offered()
    }

    /// Whether it gives the `last` value again, after a bracket, a dash or `=`.
    fn restates(&self, last: &str) -> bool {
        matches!(self.since_last.trim(), "(" | "-" | "=")
            && per(self.after).is_none()
            && is_same_time(&self.cell, last)
    }

    /// As in `Running at 100 req/s` and `Load: 100 requests per second`.
    fn is_offered(&self) -> bool {
        self.unit.is_some_and(|unit| unit.starts_with("req"))
            && (self.lead.ends_with("ing at")
                || (self.lead == "Load:" && self.unit.is_some_and(|it| it.contains(" per "))))
            && !title::steady(self.cell.split(' ').next().unwrap_or_default()).is_empty()
    }

    fn is_measured(&self) -> bool {
        let is_whole = !self.after.starts_with(|c: char| c.is_alphanumeric() || "_:-".contains(c));
        // As in `FPS@B=32 = 350.5`.
        let is_whole = is_whole
            && !(self.lead.ends_with('=') && self.unit.is_none() && self.after.trim_start().starts_with('='));
        // The `(NS)` after a p-value means "not significant".
        is_whole
            && (self.label, self.unit) != ("p", Some("NS"))
            && !self.is_in_label()
            && (self.unit.is_some() || self.is_announced)
    }

    /// Whether it is a setting in brackets before the value, as in `poll (50 ms): 1.2 ms` and `get (10 s run): 5 ops/s`.
    fn is_in_label(&self) -> bool {
        let Some((inside, rest)) = self.after.split_once(')') else { return false };
        let Some(value) = rest.trim_start().strip_prefix(':').filter(|it| starts_with_quantity(it)) else {
            return false;
        };
        let is_chosen = self.lead.ends_with('(')
            && [" run", " test", " window", " interval", " timeout", " delay"].contains(&inside);
        inside.is_empty() || (is_chosen && has_time(value))
    }

    /// What was measured, which counts only for the line's first value, and in what.
    fn subject_and_field(&self, is_first: bool) -> (&'a str, String) {
        let Self { lead, before, label, .. } = *self;
        // As in `small  read=1.2ms write=3.4ms`.
        let is_pair = lead.ends_with('=') && !before.is_empty() && self.after.contains('=');
        // As in `4096 bytes: 1.2 ms` and `budget: 15 ms (66 fps)`.
        let is_size = self.header.unit.as_deref().zip(self.unit).is_some_and(|(of_label, own)| {
            heading::is_timed(own)
                && (!heading::is_timed(of_label)
                    || (number::is_number(label) && !before.is_empty() && !unit::is_time(own)))
        });
        // As in `cache miss: 180 ns`.
        let is_event = self.unit.is_some_and(unit::is_time)
            && matches!(&self.header.words()[..], [_, last] if ["miss", "misses", "faults", "memory"].contains(&&**last));
        let is_field = self.unit.is_none()
            || (words::is_field_name(&self.header) && !is_size && !is_event)
            || ((is_pair || !is_first) && is_word(label));
        let of_unit = || match self.unit.and_then(heading::time_per) {
            Some((_, item)) => format!("time_per_{item}"),
            None => Metric::of_unit(self.unit.unwrap_or_default()).name,
        };
        match timed_subject(label).filter(|_| is_first && (before.is_empty() || !is_field)) {
            Some((subject, field)) => {
                (&lead[..lead.rfind(label).unwrap_or(0) + subject.len()], field.to_lowercase())
            }
            // As the shell's `time` prints them.
            None if ["real", "user", "sys"].contains(&lead) => ("", format!("{lead} time")),
            // As in `50%=142 ns; 95%=206 ns`.
            None if lead.ends_with('=') && is_rank(label) && !(is_first && before.is_empty()) => {
                (before, format!("p{}", label.trim_end_matches('%')))
            }
            None if !is_field => (lead, qualifier(self.after).map_or_else(of_unit, str::to_lowercase)),
            // In `TPS: 2.5 tokens/s` the label is only another unit.
            None if self.unit.is_some() && self.header.title.is_empty() => (before, of_unit()),
            None if self.has_remark => (before, label.to_lowercase().replace(['(', ')', '[', ']'], "")),
            // In lower case, `totalMs` would lose its unit.
            None if self.unit.is_none()
                && !label.contains([' ', '_', '/'])
                && self.header.unit != Heading::new(&label.to_lowercase()).unit =>
            {
                (before, label.into())
            }
            None => (before, label.to_lowercase()),
        }
    }
}

/// `Parallel` and `average time` for `Parallel average time`. `CPU time` names no subject, only a kind of time.
fn timed_subject(label: &str) -> Option<(&str, &str)> {
    #[rustfmt::skip]
    const KINDS: &[&str] = &[
        "cpu", "user", "sys", "system", "real", "wall", "clock", "total", "elapsed", "execution", "exec", "run",
        "running", "response",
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

/// Whether it is a percentile's, as `95%` is.
fn is_rank(label: &str) -> bool {
    label
        .strip_suffix('%')
        .is_some_and(|rank| rank.parse().is_ok_and(|rank: f64| (50.0..100.0).contains(&rank)))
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

/// A cross or a `FAIL` may mean a failure, or only the slower of two.
pub fn failure_mark(line: &str) -> Option<Warning> {
    let message = "The line is marked as failed, but has a value, which was read.";
    let hint = "If its benchmark failed, print `NAME: FAILED` in its place.";
    (line.contains(status::CROSSES) || line.split(is_gap).any(|word| ["FAIL", "FAILED"].contains(&word)))
        .then(|| Warning::caution("unclear-table", message).hint(hint))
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
