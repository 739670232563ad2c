//! Numbers and strings that accept however a harness spells them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A number, also when written as a string. `NaN`, and whatever is no number at all, reads as NaN.
///
/// Use `Option<Number>` to tell `null` from NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Debug, Default)]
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
pub enum Scalar<T = String> {
    Number(f64),
    Text(T),
    Bool(bool),
    /// `null`, a list or an object.
    Other,
}

/// The same, with its text borrowed where that has no escapes.
pub type BorrowedScalar<'a> = Scalar<Cow<'a, str>>;

impl<'a> BorrowedScalar<'a> {
    /// As [`Text`] reads it.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text,
            Self::Number(value) => value.to_string().into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Other => "".into(),
        }
    }
}

impl<T: Deref<Target = str>> From<Scalar<T>> for Number {
    fn from(scalar: Scalar<T>) -> Self {
        match scalar {
            Scalar::Number(value) => Self(value),
            Scalar::Text(text) => number(&text).map(Self).unwrap_or_default(),
            Scalar::Bool(_) | Scalar::Other => Self::default(),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BorrowedScalar::deserialize(deserializer).map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BorrowedScalar::deserialize(deserializer).map(|scalar| Self(scalar.into_text().into_owned()))
    }
}

/// By hand, since serde's untagged enums copy each value and build an error for each variant that they try.
impl<'de, T: From<Cow<'de, str>>> Deserialize<'de> for Scalar<T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor(PhantomData))
    }
}

struct ScalarVisitor<T>(PhantomData<T>);

impl<'de, T: From<Cow<'de, str>>> Visitor<'de> for ScalarVisitor<T> {
    type Value = Scalar<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Scalar<T>, E> {
        Ok(Scalar::Number(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Scalar<T>, E> {
        Ok(Scalar::Number(value as f64))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Scalar<T>, E> {
        Ok(Scalar::Number(value as f64))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Scalar<T>, E> {
        Ok(Scalar::Text(Cow::Borrowed(text).into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Scalar<T>, E> {
        Ok(Scalar::Text(Cow::<str>::Owned(text.into()).into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Scalar<T>, E> {
        Ok(Scalar::Bool(value))
    }

    fn visit_unit<E>(self) -> Result<Scalar<T>, E> {
        Ok(Scalar::Other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Scalar<T>, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Scalar::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Scalar<T>, A::Error> {
        IgnoredAny.visit_map(object).map(|_| Scalar::Other)
    }
}
