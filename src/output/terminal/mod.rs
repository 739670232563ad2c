//! The report as text for a terminal. It carries ANSI styles, which the printer strips where unwanted.

mod messages;
pub mod style;

use crate::model::{Gate, Report};
pub use messages::*;

pub enum Detail {
    Summary,
    Changes,
    Everything,
}
pub fn render(report: &Report, _detail: Detail, _width: Option<usize>) -> String {
    report
        .comparisons
        .iter()
        .map(|comparison| format!("{}\n{}\n", comparison.headline, comparison.sentence))
        .collect()
}
pub fn written(_names: &[String]) -> String {
    String::new()
}
pub fn gate(gate: &Gate) -> String {
    gate.reasons.join("; ")
}
