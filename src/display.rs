//! Numbers and names as people read them. Every output formats through here, so that all agree.

mod apart;

use std::borrow::Cow;

use anstream::adapter::strip_str;
use thousands::Separable;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

pub use self::apart::{fitted, fitted_apart};

/// A value to `digits` significant digits, with an exponent only where it is extreme.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return if value == 0.0 { "0" } else { "–" }.into();
    }
    let scientific = format!("{:.*e}", digits.saturating_sub(1), value.abs());
    // Taken after rounding, so that 9.996 becomes 10.0 and not 10.00.
    let exponent: i32 = scientific.rsplit('e').next().and_then(|text| text.parse().ok()).unwrap_or(0);
    let text = match exponent {
        -4..=6 => format!("{:.*}", (digits as i32 - 1 - exponent).max(0) as usize, value.abs()),
        _ => scientific,
    };
    if value < 0.0 { format!("−{text}") } else { text }
}

/// A unit of convenient size: a value in base units is divided by `factor`.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub factor: f64,
    pub symbol: String,
}

impl Scale {
    /// The scale at which `value` has one to three digits before the point. Prefixes are decimal.
    pub fn fitting(value: f64, unit: &str) -> Self {
        const SMALL: &[(f64, &str)] = &[(1.0, ""), (1e-3, "m"), (1e-6, "µ"), (1e-9, "n"), (1e-12, "p")];
        const LARGE: &[(f64, &str)] = &[(1e15, "P"), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
        let prefixes = match unit {
            "s" => SMALL,
            "B" | "B/s" | "FLOP/s" | "Hz" | "ops/s" | "items/s" | "allocs" | "cycles" | "instructions" => {
                LARGE
            }
            _ => &[],
        };
        // What rounds up to 1000 belongs to the next prefix.
        let size = value.abs() * 1.0005;
        let (factor, prefix) = (prefixes.iter().copied())
            .find(|(factor, _)| (*factor..1e18).contains(&size))
            .unwrap_or((1.0, ""));
        let gap = if !prefix.is_empty() && unit.len() > 2 && unit.starts_with(char::is_lowercase) {
            " "
        } else {
            ""
        };
        Self { factor, symbol: format!("{prefix}{gap}{unit}") }
    }

    /// A value in base units at this scale, with its symbol.
    pub fn show(&self, value: f64) -> String {
        let scaled = value / self.factor;
        let is_count =
            self.factor == 1.0 && self.symbol != "s" && scaled.fract() == 0.0 && (0.0..1e7).contains(&scaled);
        let number = if is_count { format!("{scaled}") } else { significant(scaled, 3) };
        match &*self.symbol {
            "" => number,
            count @ ("allocs" | "cycles" | "instructions") if number == "1" => {
                format!("1 {}", count.trim_end_matches('s'))
            }
            "%" => format!("{number}%"),
            symbol => format!("{number} {symbol}"),
        }
    }
}

/// A value in base units, such as `1.23 ms`.
pub fn value(value: f64, unit: &str) -> String {
    Scale::fitting(value, unit).show(value)
}

/// Like [`value`], with a dash for none.
pub fn optional_value(number: Option<f64>, unit: &str) -> String {
    number.map_or_else(|| "–".into(), |number| value(number, unit))
}

/// A whole number with separators: `12,345`.
pub fn count(number: usize) -> String {
    number.separate_with_commas()
}

/// A count with its regular noun: `1 case`, `1,200 cases`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A setting as the user would have typed it, without the dust of binary fractions.
pub fn plain(number: f64) -> String {
    format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A message in parts, each with whether it stood between backticks. An odd backtick leaves it whole.
pub fn code_spans(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    text.split(move |c| is_paired && c == '`').zip([false, true].into_iter().cycle())
}

/// A fraction as a percentage, with a decimal only below 10%.
pub fn percent(fraction: f64) -> String {
    let percent = fraction * 100.0;
    match percent.abs() {
        size if size >= 1e7 => format!("{}%", significant(percent, 2)),
        size if size > 0.0 && size < 0.05 => "<0.1%".into(),
        size if size >= 9.95 || size == 0.0 => format!("{percent:.0}%"),
        _ => format!("{percent:.1}%"),
    }
}

/// How far a speedup is from 1, with no direction: the larger side over the smaller, as in `1.93×`.
pub fn size(speedup: f64) -> String {
    let factor = speedup.max(speedup.recip());
    format!("{}×", significant(factor, if factor < 1.0095 { 4 } else { 3 }))
}

/// Two factors of at least 1. Ends that would read the same get another digit.
fn sizes(far: f64, near: f64) -> String {
    match [near, far].map(size) {
        [from, to] if from == to => format!("{}× to {}×", significant(near, 4), significant(far, 4)),
        [from, to] => format!("{from} to {to}"),
    }
}

/// The words for a gain and a loss in a metric.
pub fn direction_words(metric: &str, unit: &str) -> (&'static str, &'static str) {
    if metric == "time" || matches!(unit, "s" | "B/s" | "FLOP/s" | "ops/s" | "items/s") {
        ("faster", "slower")
    } else {
        ("better", "worse")
    }
}

/// A speedup in words: `1.12× faster`, `3.10× slower`, `1.04× worse`.
pub fn change(speedup: f64, metric: &str, unit: &str) -> String {
    worded(speedup, direction_words(metric, unit))
}

/// A speedup in the words for a gain and a loss.
pub fn worded(speedup: f64, (gain, loss): (&str, &str)) -> String {
    match speedup {
        _ if (speedup - 1.0).abs() < 0.0005 => "no change".into(),
        _ => format!("{} {}", size(speedup), if speedup > 1.0 { gain } else { loss }),
    }
}

/// An interval of speedups in words: `1.10× to 1.14× slower`, `1.01× slower to 1.02× faster`.
pub fn change_range(low: f64, high: f64, metric: &str, unit: &str) -> String {
    worded_range(low, high, direction_words(metric, unit))
}

fn worded_range(low: f64, high: f64, (gain, loss): (&str, &str)) -> String {
    if high <= 1.0 && low < 1.0 {
        format!("{} {loss}", sizes(low.recip(), high.recip()))
    } else if low >= 1.0 {
        format!("{} {gain}", sizes(high, low))
    } else {
        format!("{} {loss} to {} {gain}", size(low), size(high))
    }
}

/// The interval of a change that stands beside it, so that a shared direction is left out.
pub fn bare_range(low: f64, high: f64, words: (&str, &str)) -> String {
    match (low, high) {
        _ if high < 1.0 => sizes(low.recip(), high.recip()),
        _ if low > 1.0 => sizes(high, low),
        _ => worded_range(low, high, words),
    }
}

/// A p-value: `0.042`, `0.0031`, `3e-7`, and never zero.
pub fn p_value(p: f64) -> String {
    match p {
        _ if p >= 0.995 => "1".into(),
        _ if p >= 0.001 => significant(p, 2),
        _ if p >= 1e-300 => format!("{p:.0e}"),
        _ => "<1e-300".into(),
    }
}

/// A speedup as a bare number, with three decimals on both sides of 1 so that a column lines up.
pub fn factor(speedup: f64) -> String {
    if (0.1..10.0).contains(&speedup) { format!("{speedup:.3}") } else { significant(speedup, 3) }
}

/// Seconds since the Unix epoch as RFC 3339, in UTC.
pub fn timestamp(seconds: i64) -> Option<String> {
    OffsetDateTime::from_unix_timestamp(seconds).ok()?.format(&Rfc3339).ok()
}

/// Text with its control characters written out, so that it cannot steer a terminal, reorder a
/// line or break XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_unsafe(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// The first few names, and a count of the rest: `a and b`, `a, b and 3 more`.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    list_of(names, most, |name| shortened(name, 200).into_owned())
}

/// The same, with each name in backticks.
pub fn quoted_list(names: impl IntoIterator<Item = impl AsRef<str>>, most: usize) -> String {
    list_of(names, most, |name| format!("`{}`", shortened(name, 80)))
}

fn list_of(
    names: impl IntoIterator<Item = impl AsRef<str>>,
    most: usize,
    show: fn(&str) -> String,
) -> String {
    let (mut shown, mut rest) = (Vec::new(), 0);
    for name in names {
        if shown.len() < most { shown.push(show(name.as_ref())) } else { rest += 1 }
    }
    enumerated(shown, rest)
}

fn enumerated(mut shown: Vec<String>, rest: usize) -> String {
    shown.extend((rest > 0).then(|| format!("{} more", count(rest))));
    match &shown[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => shown.concat(),
    }
}

/// `3 of 10 cases`, `all 10 cases`, `both cases`, `the one case`.
pub fn share(part: usize, whole: usize) -> String {
    share_of(part, whole, "case")
}

/// The same for any regular noun.
pub fn share_of(part: usize, whole: usize, noun: &str) -> String {
    match (part, whole) {
        (1, 1) => format!("the one {noun}"),
        (2, 2) => format!("both {noun}s"),
        _ if part == whole => format!("all {}", counted(whole, noun)),
        _ => format!("{} of {}", count(part), counted(whole, noun)),
    }
}

/// An exponent in raised digits.
pub fn superscript(exponent: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    exponent.to_string().bytes().map(|digit| RAISED[usize::from(digit - b'0')]).collect()
}

/// Text that starts with a capital.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A number without the digits beyond the first few; `None` where no exact power of ten can cut them off.
pub fn rounded(value: f64, digits: i32) -> Option<f64> {
    let places = f64::from(digits) - 1.0 - value.abs().log10().floor();
    let power = 10_f64.powi(places as i32);
    (0.0..=22.0).contains(&places).then(|| (value * power).round() / power)
}

/// Text in which nothing is a command to a CI system that reads it in its log.
pub fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains("##") && !text.contains("::") {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for line in text.split_inclusive('\n') {
        // GitHub's commands start a line. Azure's, TeamCity's and GitHub's older ones stand anywhere: `##vso[`.
        let is_command = strip_str(line).to_string().trim_start().starts_with("::");
        let line = if is_command { Cow::Owned(line.replacen("::", r"\::", 1)) } else { Cow::Borrowed(line) };
        for part in line.split_inclusive('[') {
            match part
                .strip_suffix('[')
                .filter(|rest| rest.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with("##"))
            {
                Some(rest) => safe.extend([rest, r"\["]),
                None => safe += part,
            }
        }
    }
    Cow::Owned(safe)
}

/// Text of at most `limit` characters. The middle goes, since names tend to differ at their ends.
pub fn shortened(text: &str, limit: usize) -> Cow<'_, str> {
    let length = text.chars().count();
    if length <= limit {
        return Cow::Borrowed(text);
    }
    let tail = limit.saturating_sub(1) / 2;
    let head = limit.saturating_sub(1) - tail;
    Cow::Owned(text.chars().take(head).chain(['…']).chain(text.chars().skip(length - tail)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::TIME;

    #[test]
    fn values_have_three_digits_and_a_fitting_unit() {
        assert_eq!(value(0.001234, "s"), "1.23 ms");
        assert_eq!(value(0.00099996, "s"), "1.00 ms");
        assert_eq!(value(2.5e9, "B/s"), "2.50 GB/s");
        assert_eq!(value(1.0, "allocs"), "1 alloc");
        assert_eq!(value(48.0, "B"), "48 B");
        assert_eq!(value(12_345.0, "ops/s"), "12.3 k ops/s");
        assert_eq!(value(1e-300, "s"), "1.00e-300 s");
        assert_eq!(value(-0.5, ""), "−0.500");
    }

    #[test]
    fn changes_read_as_the_slower_side_over_the_faster() {
        assert_eq!(change(1.12, TIME, "s"), "1.12× faster");
        assert_eq!(change(1.0 / 1.12, TIME, "s"), "1.12× slower");
        assert_eq!(change(1.0 / 3.1, TIME, "s"), "3.10× slower");
        assert_eq!(change(1.5, "errors", "errors/s"), "1.50× better");
        assert_eq!(change(0.5, "memory", "B"), "2.00× worse");
        assert_eq!(change_range(1.0 / 2.3, 1.0 / 1.17, TIME, "s"), "1.17× to 2.30× slower");
        assert_eq!(change_range(1.8, 3.0, TIME, "s"), "1.80× to 3.00× faster");
        assert_eq!(change_range(5.771, 5.774, TIME, "s"), "5.771× to 5.774× faster");
        assert_eq!(change(1.004, TIME, "s"), "1.004× faster");
        assert_eq!(change_range(0.99, 1.02, TIME, "s"), "1.01× slower to 1.02× faster");
    }

    #[test]
    fn a_small_p_is_never_zero() {
        assert_eq!(p_value(3.2e-7), "3e-7");
        assert_eq!(p_value(0.0421), "0.042");
        assert_eq!(p_value(0.0), "<1e-300");
    }

    #[test]
    fn escape_codes_are_written_out() {
        assert_eq!(printable("a\x1b[31m\n"), "a\\u{1b}[31m\\n");
    }
}
