//! Verdicts against the noise that earlier runs show.

use crate::model::{Error, Report, Run, Settings};

/// Judges the newest of `history` against the rest or, given `named` runs, those with its noise.
pub fn analyse(_history: Vec<Run>, _named: Vec<Run>, _settings: &Settings) -> Result<Report, Error> {
    Err(Error::new("not written yet"))
}
