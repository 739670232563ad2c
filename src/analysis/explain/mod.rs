//! What explains the numbers: shared causes, throughput, steps, distributions and cost models.

use crate::model::{Error, Report, Run};

/// Fills in the explanation and the cases' distributions, and adds their warnings.
///
/// `runs[i].cases` lines up with `report.runs[i].cases`, and still has its warm-up samples.
pub fn explain(_report: &mut Report, _runs: &[Run]) -> Result<(), Error> {
    Ok(())
}
