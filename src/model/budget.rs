//! Limits that a measurement must keep to, and how each case stands against them.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::{Name, Pattern, Verdict, unit};

/// A limit on one metric of some cases.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "String")]
pub struct Budget {
    /// `None` takes in every case that has the metric.
    pub pattern: Option<Pattern>,
    /// As it was written.
    pub metric: String,
    pub bound: Bound,
    pub limit: Limit,
}

/// Which side of its limit a value must stay on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bound {
    Max,
    Min,
}

impl Bound {
    pub fn sign(self) -> char {
        if self == Self::Max { '<' } else { '>' }
    }
}

/// A number with its unit, both as they were written.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub number: f64,
    /// Empty for a plain number.
    pub unit: String,
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_unit = |unit: &str| !unit.starts_with(|c: char| c.is_ascii_digit() || ",._'".contains(c));
        let (number, unit) = unit::split_number(text.trim())
            .filter(|(number, unit)| number.is_finite() && is_unit(unit))
            .ok_or("expected a limit such as 200ms, 0.5% or 1500, with no separator for thousands")?;
        Ok(match unit::magnitude(text).filter(|_| ["k", "K", "M", "G"].contains(&unit)) {
            Some(number) => Self { number, unit: String::new() },
            None => Self { number, unit: unit.into() },
        })
    }
}

/// Reads `[PATTERN:]METRIC<LIMIT`, or `>`. A pattern may hold either sign, and colons too.
impl FromStr for Budget {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str =
            "expected [PATTERN:]METRIC<LIMIT or >LIMIT in quotes, such as 'checkout:p99<200ms'";
        let text = text.replace('≤', "<").replace('≥', ">");
        let (subject, rest) = text.split_at(text.rfind(['<', '>']).ok_or(FORM)?);
        let (pattern, metric) = subject.rsplit_once(':').unwrap_or(("", subject));
        if metric.trim().is_empty() || metric.contains(['<', '>']) {
            return Err(FORM.into());
        }
        let pattern = Some(pattern.trim()).filter(|pattern| !pattern.is_empty()).map(Pattern::from_str);
        Ok(Self {
            pattern: pattern.transpose().map_err(|error| error.to_string())?,
            metric: metric.trim().into(),
            bound: if rest.starts_with('<') { Bound::Max } else { Bound::Min },
            limit: rest[1..].trim_start_matches('=').parse()?,
        })
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.pattern.iter().try_for_each(|pattern| write!(out, "{}:", pattern.as_str()))?;
        write!(out, "{}{}{}{}", self.metric, self.bound.sign(), self.limit.number, self.limit.unit)
    }
}

impl From<Budget> for String {
    fn from(budget: Budget) -> Self {
        budget.to_string()
    }
}

/// How a case stands against a budget, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BudgetVerdict {
    /// The value is beyond the limit.
    Over,
    Unmeasured,
    /// The value is within the limit, but its interval reaches it.
    Unsure,
    Within,
}

impl BudgetVerdict {
    /// The verdict whose colour it takes.
    pub fn tone(self) -> Verdict {
        match self {
            Self::Over => Verdict::Regressed,
            Self::Unmeasured => Verdict::Failed,
            Self::Unsure => Verdict::Suspect,
            Self::Within => Verdict::Unchanged,
        }
    }
}

/// One budget against one case of one run, or against none where it matches nothing.
#[derive(Clone, Debug)]
pub struct BudgetFinding {
    /// Its position in the settings.
    pub budget: usize,
    /// The position in [`super::Findings::runs`] of the run that is held to it.
    pub run: usize,
    pub case: Option<BudgetedCase>,
    pub metric: Name,
    pub unit: Name,
    /// The values are fractions and the limit was written in percent, which is how both are shown.
    pub is_fraction: bool,
    pub bound: Bound,
    /// In that unit.
    pub limit: f64,
    pub value: Option<f64>,
    /// Infinite on a side that the samples are too few to bound.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub baseline: Option<f64>,
    pub verdict: BudgetVerdict,
    pub reason: Option<BudgetReason>,
    /// The label and the value of each run of a history, oldest first. Only the gravest findings have them.
    pub trend: Vec<(String, Option<f64>)>,
}

impl BudgetFinding {
    /// Whether the budget does not allow a value.
    pub fn is_beyond(&self, value: f64) -> bool {
        if self.bound == Bound::Max { value > self.limit } else { value < self.limit }
    }

    /// How far inside the limit the value is, as a share of the limit; negative beyond it.
    pub fn headroom(&self) -> Option<f64> {
        let room = if self.bound == Bound::Max { self.limit - self.value? } else { self.value? - self.limit };
        Some(room / self.limit.abs()).filter(|share| share.is_finite())
    }
}

/// The case that a budget's finding is about.
#[derive(Clone, Debug)]
pub struct BudgetedCase {
    pub name: Name,
    /// Positions in [`super::Findings::groups`] and in that one's rows.
    pub group_at: usize,
    pub row_at: usize,
}

/// Why a budget has its verdict, where its numbers do not say.
#[derive(Clone, Debug, PartialEq)]
pub enum BudgetReason {
    TooFewSamples {
        samples: u64,
        needed: u64,
    },
    /// With the harness's words, which may be empty.
    Failed(String),
    Skipped,
    /// The pattern matches none of the run's cases.
    NoCase,
    /// The cases have only these metrics.
    NoMetric(Vec<Name>),
    /// The name fits these metrics equally well.
    Ambiguous(Vec<Name>),
    /// The percentile is not reported, and there are no samples to take it from.
    NoSamples,
    /// The limit cannot be put in the metric's unit, which is this one.
    OtherUnit(Name),
    /// The limit is a percentage, and the values are plain numbers above 1.
    NotFraction,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn budgets_are_read_as_they_are_typed() {
        for (typed, understood) in [
            ("checkout:p99<200ms", "checkout:p99<200ms"),
            (" checkout : time p99 <= 0.2 s ", "checkout:time p99<0.2s"),
            ("bandwidth≥1.2TB/s", "bandwidth>1.2TB/s"),
            ("throughput>1.5k", "throughput>1500"),
            ("ns::sort<int>/8:time<1e3us", "ns::sort<int>/8:time<1000us"),
        ] {
            assert_eq!(typed.parse::<Budget>().unwrap().to_string(), understood);
        }
        for typed in ["p99", "<5", "a:<5", "p99<", "p99<fast", "p99<1,5ms", "rps>10 000", "p99<inf", "1<x<2"]
        {
            assert!(typed.parse::<Budget>().is_err(), "{typed}");
        }
    }
}
