//! A matrix in words: why a cell is no pass, and where a regression shows.

use super::objections;
use crate::display::{change, listed};
use crate::model::{Cause, Extent, Findings, Matrix, MatrixCell, Objection, Spread};

/// A phrase for each of a cell's objections.
pub fn reasons(cell: &MatrixCell, findings: &Findings) -> Vec<String> {
    let phrase = |cause: &Cause| match (cause, cell.geomeans.first()) {
        (Cause::Suite, Some((metric, mean))) if mean.speedup < 1.0 => {
            format!("the suite as a whole is {}", change(mean.speedup, metric, findings.unit(metric)))
        }
        (Cause::Suite, _) => "the suite as a whole is worse".into(),
        (Cause::MissingFiles(_), _) => "missing from the new run".into(),
        _ => objections(&[Objection { cause: cause.clone(), comparison: None }], findings).concat(),
    };
    cell.causes.iter().map(phrase).collect()
}

/// `everywhere`, `only with compiler clang`, `only on mi100/gcc`. With cells that cannot tell, there is no `only`.
pub fn extent(spread: &Spread, matrix: &Matrix) -> String {
    let only = if spread.unsure == 0 && spread.judged > spread.cells.len() { "only " } else { "" };
    match &spread.extent {
        Extent::Everywhere => "everywhere".into(),
        Extent::Values(dimension, values) => {
            format!("{only}with {} {}", matrix.dimensions[*dimension], listed(values, 3))
        }
        Extent::Cells(cells) => {
            format!("{only}on {}", listed(cells.iter().map(|&at| matrix.cells[at].label()), 3))
        }
    }
}
