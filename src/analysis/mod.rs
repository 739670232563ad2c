//! From runs to the report. Every number and verdict is computed here, once.

pub mod explain;
pub mod history;

use crate::model::{Error, Report, Run, Settings};

/// Compares each run with the first; one run alone is described.
pub fn analyse(_runs: Vec<Run>, _settings: &Settings) -> Result<Report, Error> {
    Err(Error::new("not written yet"))
}
