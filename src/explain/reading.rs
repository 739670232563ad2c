//! An estimate with its interval.

use crate::model::CaseSummary;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub center: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Reading {
    /// Nothing for a case that failed or was skipped.
    pub fn of(case: &CaseSummary) -> Option<Self> {
        Some(Self { center: case.center?, low: case.low, high: case.high })
    }

    /// The ends of its interval, if it has one of any length.
    pub fn interval(self) -> Option<(f64, f64)> {
        self.low.zip(self.high).filter(|(low, high)| low < high)
    }
}

impl From<f64> for Reading {
    fn from(center: f64) -> Self {
        Self { center, low: None, high: None }
    }
}
