//! One measured thing, as a reader found it.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::{Name, TIME};

/// Which way a metric should move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Better {
    /// Times, sizes and counts.
    Lower,
    /// Rates.
    Higher,
}

/// One thing measured, with one metric. Values are in base units.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The cases of a group share a figure.
    pub group: Name,
    /// The harness's own full name, fit to paste into a rerun.
    pub name: Name,
    /// A short form for use beside the group's name, such as `4096 × 4096, batch 10`.
    pub label: Option<Name>,
    pub params: Params,
    pub metric: Name,
    /// A base unit from [`super::unit::parse`]; empty for a plain number.
    pub unit: Name,
    /// `None` leaves the case unjudged.
    pub better: Option<Better>,
    /// The harness declared that the value has no noise.
    pub exact: bool,
    pub work: Work,
    /// Changes when the benchmark's own code does, where the harness records that.
    pub revision: Option<Name>,
    /// For a per-step log, the step of each sample of the first replicate; otherwise empty.
    pub steps: Vec<f64>,
    pub outcome: Outcome,
}

impl Case {
    /// A duration in seconds. Other metrics and details are set with struct update syntax.
    pub fn time(group: impl Into<Name>, name: impl Into<Name>, outcome: Outcome) -> Self {
        Self {
            group: group.into(),
            name: name.into(),
            label: None,
            params: Params::default(),
            metric: TIME.into(),
            unit: "s".into(),
            better: Some(Better::Lower),
            exact: false,
            work: Work::default(),
            revision: None,
            steps: Vec::new(),
            outcome,
        }
    }

    /// What each process measured; empty for a failed or skipped case.
    pub fn replicates(&self) -> &[Replicate] {
        match &self.outcome {
            Outcome::Measured(replicates) => replicates,
            Outcome::Failed(_) | Outcome::Skipped(_) => &[],
        }
    }
}

/// What became of a case in one run.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// At least one replicate, none of them empty, every value finite.
    Measured(Vec<Replicate>),
    /// With the harness's reason, which may be empty.
    Failed(String),
    /// With the harness's reason, which may be empty.
    Skipped(String),
}

impl Outcome {
    /// The samples of one process.
    pub fn samples(samples: Vec<f64>) -> Self {
        Self::Measured(vec![Replicate::Samples(samples)])
    }

    /// The summary of one process.
    pub fn summary(summary: Summary) -> Self {
        Self::Measured(vec![Replicate::Summary(summary)])
    }
}

/// What one execution of the benchmark process measured.
#[derive(Clone, Debug, PartialEq)]
pub enum Replicate {
    /// Raw values in the order of measurement. A lone value is one sample.
    Samples(Vec<f64>),
    Summary(Summary),
}

impl Replicate {
    /// The raw values; empty for a summary.
    pub fn samples(&self) -> &[f64] {
        match self {
            Self::Samples(samples) => samples,
            Self::Summary(_) => &[],
        }
    }
}

/// What a harness that keeps no samples says about them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub mean: f64,
    pub median: Option<f64>,
    pub deviation: Option<f64>,
    pub n: Option<usize>,
}

/// What one iteration of a case does, where that is known. Dividing by the time gives a rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub flops: Option<f64>,
    pub bytes: Option<f64>,
    pub items: Option<f64>,
    /// The counts follow the FFT conventions, which the report then explains.
    pub fft: bool,
}

/// A parameter of a case.
#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub key: Name,
    /// As it is shown: `4kB`, `single`, `64 × 128`.
    pub text: Name,
    /// Its finite position on an axis, if it has one.
    pub number: Option<f64>,
}

/// A case's parameters, in the harness's order. In JSON, an object of numbers and strings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(pub Vec<Param>);

impl Params {
    /// Adds a parameter, which is numeric if it reads as a number or a size such as `4kB`.
    pub fn push(&mut self, key: impl Into<Name>, text: &str) {
        self.0.push(Param { key: key.into(), text: text.into(), number: super::unit::magnitude(text) });
    }

    pub fn get(&self, key: &str) -> Option<&Param> {
        self.0.iter().find(|param| &*param.key == key)
    }
}

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        for Param { key, text, number } in &self.0 {
            match (number, text.parse::<i64>(), text.parse::<f64>()) {
                (Some(_), Ok(integer), _) => map.serialize_entry(key, &integer)?,
                (Some(_), _, Ok(real)) => map.serialize_entry(key, &real)?,
                _ => map.serialize_entry(key, text)?,
            }
        }
        map.end()
    }
}
