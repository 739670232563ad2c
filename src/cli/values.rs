//! Readers of the flags' values. An error says what was expected.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use time::Date;
use time::macros::format_description;

use crate::document::Mailbox;
use crate::model::{Better, Degree, FailOn, Pattern, Verdict, unit};

/// Something that fails the check, and whether a `+` before it keeps the others.
pub fn fail_on(text: &str) -> Result<(bool, FailOn), String> {
    let others = [("warning", FailOn::Warning), ("open", FailOn::Open), ("drifting", FailOn::Drifting)];
    let words = Vec::from_iter(Verdict::ALL.iter().map(|&it| (it.word(), FailOn::Verdict(it))).chain(others));
    let found = words.iter().find(|(word, _)| *word == text.strip_prefix('+').unwrap_or(text));
    found.map(|&(_, it)| (text.starts_with('+'), it)).ok_or_else(|| {
        format!("`{text}` is not one of {}", Vec::from_iter(words.iter().map(|(word, _)| *word)).join(", "))
    })
}

/// A list of those on top of the one that was in force, or in its place unless all have a `+`.
pub fn fail_on_list(words: &[(bool, FailOn)], in_force: &[FailOn]) -> Vec<FailOn> {
    let mut list = if words.iter().all(|(adds, _)| *adds) { in_force.to_vec() } else { Vec::new() };
    for (_, word) in words {
        if !list.contains(word) {
            list.push(*word);
        }
    }
    list
}

/// A decimal mark.
pub fn decimal() -> impl TypedValueParser<Value = char> {
    PossibleValuesParser::new([".", ","]).try_map(|mark| mark.parse::<char>())
}

/// Anything but blank, which usually comes of an unset shell variable.
pub fn text(text: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err("it is empty".into()) } else { Ok(text.into()) }
}

/// A glob or a regular expression. An empty one would match every case.
pub fn pattern(pattern: &str) -> Result<Pattern, String> {
    text(pattern)?.parse::<Pattern>().map_err(|error| match &error.hint {
        Some(hint) => format!("{error}. {hint}"),
        None => error.to_string(),
    })
}

/// A whole number of at least `least`.
pub fn whole_number(least: usize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|&number| number >= least);
        number.ok_or_else(|| format!("expected a whole number, {least} or more"))
    }
}

/// A percentage, with or without its sign.
pub fn percentage(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%').unwrap_or(text).trim().parse::<f64>().ok();
    (number.filter(|number| number.is_finite() && *number >= 0.0))
        .ok_or_else(|| "expected a percentage of 0 or more, such as 5".into())
}

/// A day as `YYYY-MM-DD`.
pub fn day(text: &str) -> Result<String, String> {
    let date = Date::parse(text, format_description!("[year]-[month]-[day]"));
    date.map(|date| date.to_string()).map_err(|_| "expected a day, such as 2027-03-31".into())
}

/// A day or a moment, in seconds since the Unix epoch.
pub fn date(text: &str) -> Result<i64, String> {
    crate::read::formats::parse_date(text)
        .ok_or_else(|| "expected a date, such as 2026-11-01 or 2026-11-01T02:30Z".into())
}

/// `team@example.com` or `Team <team@example.com>`, with nothing that could end the header or add a recipient.
pub fn mailbox(text: &str) -> Result<Mailbox, String> {
    let named = text.trim().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    let (name, address) = named.unwrap_or(("", text.trim()));
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_graphic() && !r#"()<>[]:;@\,"|"#.contains(c))
    };
    let is_address = address.split_once('@').is_some_and(|(user, host)| is_word(user) && is_word(host));
    if !is_address || name.contains(|c: char| c.is_control() || c == '@') {
        return Err("expected an address, such as team@example.com or 'Team <team@example.com>'".into());
    }
    let name = Some(name.trim().trim_matches('"')).filter(|name| !name.is_empty());
    Ok(Mailbox { name: name.map(Into::into), address: address.into() })
}

/// A significance level. At 0 or 1 an interval would be infinite or empty.
pub fn alpha(text: &str) -> Result<f64, String> {
    (text.parse().ok().filter(|&alpha| alpha > 0.0 && alpha < 1.0))
        .ok_or_else(|| "expected a number above 0 and below 1, such as 0.01".into())
}

/// `higher` or `lower`.
pub fn direction(text: &str) -> Result<Better, String> {
    text.parse().map_err(|_| "expected higher or lower".into())
}

/// `METRIC=higher` or `METRIC=lower`.
pub fn better(text: &str) -> Result<(String, Better), String> {
    (text.rsplit_once('=').filter(|(metric, _)| !metric.is_empty()))
        .and_then(|(metric, word)| Some((metric.into(), direction(word).ok()?)))
        .ok_or_else(|| "expected METRIC=higher or METRIC=lower".into())
}

/// `METRIC=UNIT`, or a unit for every metric.
pub fn unit(text: &str) -> Result<(String, String), String> {
    match text.rsplit_once('=').unwrap_or(("", text)) {
        (_, "") => Err("expected a unit such as ms, or METRIC=UNIT".into()),
        (metric, unit) => Ok((metric.into(), unit.into())),
    }
}

/// A positive quantity with a unit whose base is `base`.
pub fn quantity(base: &'static str, example: &'static str) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| match unit::quantity(text) {
        Some((value, found)) if found == base && value > 0.0 => Ok(value),
        _ => Err(format!("expected a positive number with its unit, such as {example}")),
    }
}

/// `auto`, `exact`, or a polynomial's degree.
pub fn degree(text: &str) -> Result<Degree, String> {
    match text {
        "auto" => Ok(Degree::Auto),
        "exact" => Ok(Degree::Exact),
        _ => {
            text.parse().map(Degree::Polynomial).map_err(|_| "expected auto, exact or a whole number".into())
        }
    }
}
