//! One number in a line of a program's own print: whether it was measured, of what, and in what.

use regex::Captures;

use super::printed::{NUMBER, has_time};
use super::title::{self, is_gap};
use crate::model::unit;
use crate::read::formats::Metric;
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::statistic::Statistic;
use crate::read::records::number;
use crate::read::records::roles::words;

/// A number of a line, and what stands around it.
pub struct Number<'a> {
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
    pub cell: String,
    /// What is written, where that is like `nan` or `inf ms`.
    undefined: Option<&'a str>,
    pub after: &'a str,
}

impl<'a> Number<'a> {
    /// The last value ended at `taken`.
    pub fn new(line: &'a str, taken: usize, found: &Captures<'a>) -> Self {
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
        let has_sign = lead.trim_end_matches(['~', ' ']).ends_with([':', '：', '=']);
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
            // A bare `100/s` is as often an offered load.
            (heading::is_timed(written)
                && (!written.starts_with('/') || (is_announced && header.unit.is_none())))
                || (is_announced && header.may_be_higher() && unit::multiplier(written).is_some())
                || unit::parse(written).is_some_and(|unit| is_result || !["B", "Hz"].contains(&unit.base))
        });
        let end = unit.map_or(digits.end(), |_| found.get_match().end());
        let undefined = found.name("undefined").map(|word| &line[word.start()..end]);
        let written = match undefined.zip(unit) {
            Some((word, unit)) => {
                &format!("{} {unit}", if word.starts_with(['n', 'N']) { "NaN" } else { "Infinity" })
            }
            None => &line[digits.start()..end],
        };
        let cell = written.replace(['(', ')', '[', ']'], "").replace(" per ", "/");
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
            undefined,
            after: &line[end..],
        }
    }

    /// Whether it is a margin, a limit, an offered load or the end of a range.
    pub fn qualifies_another(&self) -> bool {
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
    pub fn restates(&self, last: &str) -> bool {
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

    pub fn is_measured(&self) -> bool {
        let is_whole = !self.after.starts_with(|c: char| c.is_alphanumeric() || "_:-".contains(c));
        // As in `FPS@B=32 = 350.5`.
        let is_whole = is_whole
            && !(self.lead.ends_with('=') && self.unit.is_none() && self.after.trim_start().starts_with('='));
        // The `(NS)` after a p-value means "not significant".
        is_whole
            && (self.label, self.unit) != ("p", Some("NS"))
            && !self.is_in_label()
            && !self.only_looks_undefined()
            && !self.is_difference()
            && (self.unit.is_some() || self.is_announced)
    }

    /// As `NaNs`, `nanmin` and the label in `inf (ms) = 12` do.
    fn only_looks_undefined(&self) -> bool {
        let Some(written) = self.undefined else { return false };
        let is_label = self
            .after
            .strip_prefix(' ')
            .is_some_and(|it| it.starts_with(|c: char| c == '=' || c.is_numeric()));
        let is_glued =
            self.unit.is_some_and(|unit| !written.contains(' ') && !["ms", "us", "µs", "ns"].contains(&unit));
        is_label || (is_glued && !self.is_announced)
    }

    /// Whether it is negative, though what it would measure cannot be. A correlation or a score can.
    fn is_difference(&self) -> bool {
        self.undefined.is_none()
            && self.cell.starts_with('-')
            && (self.unit.is_some() || self.header.unit.is_some() || !self.header.may_be_higher())
    }

    /// Whether it is a setting in brackets before the value, as in `poll (50 ms): 1.2 ms` and `get (10 s run): 5 ops/s`.
    /// So is all that a line has before its colon, as in `1E4H : 38 ms`.
    fn is_in_label(&self) -> bool {
        if self.lead.is_empty() && self.after.trim_start().strip_prefix(':').is_some_and(starts_with_quantity)
        {
            return true;
        }
        let Some((inside, rest)) = self.after.split_once(')') else { return false };
        let Some(value) = rest.trim_start().strip_prefix(':').filter(|it| starts_with_quantity(it)) else {
            return false;
        };
        let is_chosen = self.lead.ends_with('(')
            && [" run", " test", " window", " interval", " timeout", " delay"].contains(&inside);
        inside.is_empty() || (is_chosen && has_time(value))
    }

    /// What was measured, which counts only for the line's first value, and in what.
    pub fn subject_and_field(&self, is_first: bool) -> (&'a str, String) {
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
        // As in Julia's `(9 allocations: 33.5 KiB)`.
        let is_counted = self.header.unit.is_some()
            && label.starts_with(char::is_numeric)
            && lead.ends_with(':')
            && !is_first;
        let is_field = self.unit.is_none_or(|unit| unit.starts_with('/'))
            || (words::is_field_name(&self.header) && !is_size && !is_event && !is_counted)
            || ((is_pair || !is_first) && is_word(label));
        let of_unit = || match self.unit.and_then(heading::time_per) {
            Some((_, item)) => format!("time_per_{item}"),
            None => match number::unit_in(&self.cell).or(self.unit).unwrap_or_default() {
                bare if bare.starts_with('/') => "rate".into(),
                unit => Metric::of_unit(unit).name,
            },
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
pub fn per(after: &str) -> Option<&str> {
    after.strip_prefix(" per ")?.split(|c: char| !c.is_alphanumeric()).next()
}

/// The word that closes a value and says which of several it is, as in `12 ms total, 3 ms avg`.
fn qualifier(after: &str) -> Option<&str> {
    let (word, rest) = after.split_once([',', ';', '|', '/', '('])?;
    let word = word.trim();
    let is_known = word == "total" || Statistic::of_word(&word.to_lowercase()).is_some();
    (is_known && starts_with_quantity(rest)).then_some(word)
}

/// Whether a time, a rate or a percentage comes first.
fn starts_with_quantity(text: &str) -> bool {
    let first = NUMBER.captures(text.trim_start()).filter(|found| found.get_match().start() == 0);
    first.is_some_and(|found| match found.name("unit") {
        Some(unit) => heading::is_timed(unit.as_str()),
        None => text.trim_start()[found.get_match().end()..].starts_with('%'),
    })
}

/// The text before a number, as what leads up to its label and that label.
fn split_label(text: &str) -> (&str, &str) {
    // In `12 ms total, 3 µs`, the word belongs to the value before.
    if text.trim_end().ends_with([',', ';']) {
        return (text, "");
    }
    let is_pair = text.ends_with('=') && !text.ends_with(" =");
    // In `filter -> max: 12 ms` the arrow is part of a name.
    let arrows = if text.contains([':', '=']) { &[][..] } else { &[" -> ", " → "] };
    let text = text.trim_end_matches(|c| is_gap(c) && !")]".contains(c));
    let after = |mark: &str| text.rfind(mark).map(|at| at + mark.len());
    let marks = [",", ";", "|", ": ", "\t", "  ", " - "].into_iter().chain(is_pair.then_some(" "));
    let (before, label) =
        text.split_at(marks.chain(arrows.iter().copied()).filter_map(after).max().unwrap_or(0));
    (before, label.trim_start_matches(is_gap))
}

fn is_word(label: &str) -> bool {
    label.starts_with(char::is_alphabetic) && !label.contains(char::is_whitespace)
}
