//! A column's header or a log's key, split into what it measures and its unit.

use super::ReadOptions;
use crate::model::unit;
use crate::read::formats::measure::Metric;

/// As a last word these are seldom units: `time_min`, `matrix_b`, `image_h`.
const DOUBTFUL: &[&str] = &["min", "b", "h", "day", "ps", "bit", "bits"];

/// `time (ms)`, `time_ms` or `bandwidth [GB/s]`, understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// As it was written.
    pub text: String,
    /// Without the unit; empty where the unit is all there is.
    pub title: String,
    /// Known, unless it stood in brackets or is an unknown rate.
    pub unit: Option<String>,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        let (title, unit) = match bracketed(text).or_else(|| suffixed(text)) {
            Some((title, unit)) => (title.trim_end_matches(is_gap), Some(unit)),
            None => (text, None),
        };
        let title = title
            .strip_suffix(" in")
            .or(title.strip_suffix("_in"))
            .filter(|_| unit.is_some())
            .unwrap_or(title);
        Self { text: text.into(), title: title.into(), unit }
    }

    /// The title in lower case, with `_` between its words.
    pub fn key(&self) -> String {
        self.title.to_lowercase().split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
    }

    /// Whether the user means this heading by that name.
    pub fn is_called(&self, name: &str) -> bool {
        [&self.text, &self.title].iter().any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// Its own unit, or else the one that `--unit` gives it by name.
    pub fn unit_with<'a>(&'a self, options: &'a ReadOptions) -> Option<&'a str> {
        let given = || options.units.iter().find(|(name, _)| !name.is_empty() && self.is_called(name));
        self.unit.as_deref().or_else(|| given().map(|(_, unit)| unit.as_str()))
    }

    /// The name of a case that is measured under this heading. A suffix is part of it; brackets are not.
    pub fn case_name(&self) -> &str {
        if bracketed(&self.text).is_some() && !self.title.is_empty() { &self.title } else { &self.text }
    }
}

/// The metric of values in a unit. An unknown unit is kept as it is, and gives no direction.
pub fn metric(written: &str) -> Metric {
    match unit::parse(written) {
        Some(_) => Metric::of_unit(written),
        None => Metric { unit: written.trim().into(), ..Metric::plain("value") },
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '-' | '.' | ',' | ':')
}

fn bracketed(text: &str) -> Option<(&str, String)> {
    let (title, inside) = text.strip_suffix([')', ']', '）'])?.rsplit_once(['(', '[', '（'])?;
    let unit = inside.trim().trim_start_matches("in ");
    // `sort[1024]` and `parse(small, cold)` are names.
    let could_be_unit =
        unit.len() <= 12 && !unit.is_empty() && !unit.contains(|c: char| c.is_ascii_digit() || c == ',');
    (unit::parse(unit).is_some() || (could_be_unit && title.ends_with(' '))).then(|| (title, unit.into()))
}

fn suffixed(text: &str) -> Option<(&str, String)> {
    let (rest, last) = last_word(text);
    let (before, second) = last_word(rest);
    let base = |unit: &str| unit::parse(unit).map(|unit| unit.base);
    if second.eq_ignore_ascii_case("per") {
        let (title, amount) = last_word(before);
        let unit = format!("{amount}/{last}");
        return match base(&unit) {
            Some(_) => Some((title, unit)),
            // `errors_per_s` is no time.
            None => (base(last) == Some("s")).then_some((text, unit)),
        };
    }
    // `read_mb_s` is a rate, but `load_images_s` may well be a time.
    if base(last) == Some("s") && base(second) == Some("B") && second.len() > 1 {
        return Some((before, format!("{second}/{last}")));
    }
    if base(last).is_some()
        && !DOUBTFUL.contains(&&*last.to_lowercase())
        && (last.len() > 1 || !rest.is_empty())
    {
        return Some((rest, last.into()));
    }
    let is_time = |title: &str| title.to_lowercase().ends_with("time");
    let glued = text.rsplit_once('/').or_else(|| text.rfind(char::is_uppercase).map(|at| text.split_at(at)));
    glued
        .filter(|(title, unit)| is_time(title) && base(unit) == Some("s"))
        .map(|(title, unit)| (title, unit.into()))
}

fn last_word(text: &str) -> (&str, &str) {
    text.rsplit_once(is_gap).unwrap_or(("", text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_found_however_they_are_attached() {
        for (text, title, unit) in [
            ("time (ms)", "time", "ms"),
            ("Time(µs)", "Time", "µs"),
            ("bandwidth [GB/s]", "bandwidth", "GB/s"),
            ("energy (J)", "energy", "J"),
            ("update_weights_time_s", "update_weights_time", "s"),
            ("load_images_s", "load_images", "s"),
            ("read_mb_s", "read", "mb/s"),
            ("ops_per_sec", "", "ops/sec"),
            ("errors_per_s", "errors_per_s", "errors/s"),
            ("Time in seconds", "Time", "seconds"),
            ("time/ms", "time", "ms"),
            ("wallTimeMs", "wallTime", "Ms"),
            ("ns/op", "", "ns/op"),
        ] {
            let heading = Heading::new(text);
            assert_eq!((&*heading.title, heading.unit.as_deref()), (title, Some(unit)), "{text}");
        }
    }

    #[test]
    fn other_endings_are_no_units() {
        for text in ["reward", "time_min", "matrix_b", "s", "sort[1024]", "test[small]", "tokens_per_batch"] {
            assert_eq!(Heading::new(text).unit, None, "{text}");
        }
    }
}
