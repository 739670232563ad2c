//! A statistic of samples that stands as a metric of its own.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::display::plain;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
#[serde(into = "String")]
pub enum Statistic {
    Mean,
    /// From 0 for the least sample to 100 for the greatest.
    Percentile(f64),
}

impl Statistic {
    /// The share of the samples at or below it, if it is a percentile.
    pub fn share(self) -> Option<f64> {
        match self {
            Self::Mean => None,
            Self::Percentile(percent) => Some(percent / 100.0),
        }
    }

    /// It is the least or the greatest sample, which no number of samples gives an interval.
    pub fn is_extreme(self) -> bool {
        matches!(self, Self::Percentile(0.0 | 100.0))
    }
}

/// Reads `p99`, `p99.9`, `p999`, `99th`, `99%`, `median`, `min`, `max` and `mean`.
impl FromStr for Statistic {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let percent = match &*text {
            "mean" | "avg" | "average" => return Ok(Self::Mean),
            "min" | "minimum" => Some(0.0),
            "median" | "med" => Some(50.0),
            "max" | "maximum" => Some(100.0),
            _ => (text.strip_prefix('p').or(text.strip_suffix("th")).or(text.strip_suffix('%')))
                .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
                .and_then(|digits| match digits.strip_prefix("99") {
                    Some(decimals) if !decimals.contains('.') => format!("99.{decimals}").parse().ok(),
                    _ => digits.parse().ok(),
                }),
        };
        (percent.filter(|percent| *percent <= 100.0).map(Self::Percentile))
            .ok_or_else(|| "expected a percentile such as p50 or p99.9, or min, max or mean".into())
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Mean => out.write_str("mean"),
            Self::Percentile(0.0) => out.write_str("min"),
            Self::Percentile(100.0) => out.write_str("max"),
            Self::Percentile(percent) => write!(out, "p{}", plain(percent)),
        }
    }
}

impl From<Statistic> for String {
    fn from(statistic: Statistic) -> Self {
        statistic.to_string()
    }
}
