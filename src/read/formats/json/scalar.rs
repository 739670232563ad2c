//! Numbers and strings that accept however a harness spells them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// A number, also when written as a string. `NaN`, and whatever is no number at all, reads as NaN.
///
/// Use `Option<Number>` to tell `null` from NaN.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "Scalar")]
pub struct Number(pub f64);

impl Number {
    /// The value, unless it is NaN or infinite.
    pub fn finite(self) -> Option<f64> {
        self.0.is_finite().then_some(self.0)
    }
}

/// An absent number is NaN.
impl Default for Number {
    fn default() -> Self {
        Self(f64::NAN)
    }
}

/// Any scalar as text. `null`, a list or an object reads as empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "MostlyText")]
pub struct Text(pub String);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self)
    }
}

/// Reads what C, Java, Go and Python print for a float, such as `+INF` or `-nan(ind)`.
pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().trim_end_matches("(ind)").parse().ok()
}

/// Any JSON value, of which only a scalar is kept.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Number(f64),
    Text(String),
    Bool(bool),
    /// `null`, a list or an object.
    Other(IgnoredAny),
}

impl From<Scalar> for Number {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Number(value) => Self(value),
            Scalar::Text(text) => number(&text).map(Self).unwrap_or_default(),
            Scalar::Bool(_) | Scalar::Other(_) => Self::default(),
        }
    }
}

/// A scalar that is tried as text first, since each miss builds an error, and borrowed where it has no escapes.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum MostlyText<'a> {
    Text(#[serde(borrow)] Cow<'a, str>),
    Other(Scalar),
}

impl<'a> MostlyText<'a> {
    /// As [`Text`] reads it.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text,
            Self::Other(Scalar::Number(value)) => value.to_string().into(),
            Self::Other(Scalar::Bool(value)) => value.to_string().into(),
            Self::Other(_) => "".into(),
        }
    }
}

impl From<MostlyText<'_>> for Text {
    fn from(value: MostlyText) -> Self {
        Self(value.into_text().into_owned())
    }
}
