//! A plain value of a JSON object, and what its key and its digits say of it.

use serde_json::Value;

use super::keys::{holds_objects, is_quantity};
use crate::read::formats::date;
use crate::read::formats::heading::Heading;
use crate::read::formats::statistic::Statistic;
use crate::read::records::number;
use crate::read::records::roles::words;
use crate::read::records::table::json_text;
use crate::read::resemblance;

/// A field of an object, or of one inside it.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub text: String,
    /// The elements, if it is a list.
    pub list: Vec<String>,
    pub is_numeric: bool,
    pub is_dimension: bool,
}

impl Field {
    pub fn new(name: String, value: &Value, is_dimension: bool) -> Self {
        let list = value.as_array().map_or(&[][..], Vec::as_slice);
        // Without a unit, a number in quotes is as often a version.
        let is_quoted = value.as_str().is_some_and(|text| {
            number::is_number(text) && (number::unit_in(text).is_some() || Heading::new(&name).unit.is_some())
        });
        let is_numeric =
            value.is_number() || is_quoted || is_quantity(value) || list.iter().any(Value::is_number);
        Self {
            name,
            text: json_text(value),
            list: list.iter().map(json_text).collect(),
            is_numeric,
            is_dimension,
        }
    }

    /// The same for the records inside its object. None of them measured it.
    pub fn passed_on(&self) -> Self {
        let is_quoted = !self.is_numeric
            && number::is_number(&self.text)
            && date::parse(&self.text).is_none()
            && !words::is_version(&Heading::new(&self.name).words());
        Self { is_dimension: self.is_dimension || is_quoted, ..self.clone() }
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { name: self.name.clone(), text: text.into(), list: Vec::new(), ..*self }
    }

    /// Whether it has a direction, and is neither a setting nor how long all the benchmarks took.
    pub fn is_result(&self) -> bool {
        let heading = Heading::new(&self.name);
        let metric =
            heading.metric(heading.unit.as_deref().or(number::unit_in(&self.text)).unwrap_or_default());
        let has_statistic = heading.words().iter().any(|word| Statistic::of_word(word).is_some());
        let is_total = words::has(&heading.words(), &["total", "duration", "elapsed", "wall", "uptime"])
            && !has_statistic
            && !self.name.starts_with("timings.");
        // The `12.53` of one run may be the `12.5` of the next, while `0.5` and `30.0` were chosen.
        let has_decimals = resemblance::is_unround(&self.text)
            || self.text.split_once('.').is_some_and(|(whole, rest)| whole.len() < 10 && rest.len() > 1);
        // A plain name must do, or an accuracy of 1.0 would have nothing to be compared with once it falls.
        let is_moment = date::parse(&self.text).is_some();
        let is_plain = heading.metric("").better.is_some() && metric.unit != "B" && !is_moment;
        self.is_measured()
            && metric.better.is_some()
            && (has_decimals || is_plain || has_statistic || self.is_rate())
            && !is_total
    }

    /// Whether it lists the values of a setting.
    pub fn is_swept(&self) -> bool {
        let is_setting = |heading: Heading| words::is_setting(&heading) && !words::is_measured(&heading);
        self.list.len() > 1 && self.is_numeric && is_setting(Heading::new(&self.name))
    }

    pub fn is_rate(&self) -> bool {
        let heading = Heading::new(&self.name);
        heading.unit.as_deref().is_some_and(|unit| heading.metric(unit).unit.ends_with("/s"))
            || words::has(&heading.words(), &["throughput"])
    }

    /// Whether it came of the benchmark, by its name or by its digits.
    pub fn is_outcome(&self) -> bool {
        let is_uneven = self.is_numeric && !self.is_dimension && resemblance::is_unround(&self.text);
        self.is_measured()
            || (is_uneven && self.list.is_empty() && !words::is_setting(&Heading::new(&self.name)))
    }

    pub fn is_measured(&self) -> bool {
        self.is_numeric && !self.is_dimension && words::is_measured(&Heading::new(&self.name))
    }
}

/// Every plain value inside a value.
pub fn leaves(value: &Value, prefix: &str, are_dimensions: bool, into: &mut Vec<Field>) {
    for (key, value) in value.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => leaves(value, &format!("{prefix}{key}."), are_dimensions, into),
            _ if holds_objects(value) => {}
            _ => into.push(Field {
                list: Vec::new(),
                ..Field::new(format!("{prefix}{key}"), value, are_dimensions)
            }),
        }
    }
}
