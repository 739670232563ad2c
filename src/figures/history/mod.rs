//! The figures of a history of runs.

pub mod heat_map;
pub mod noise;
pub mod tracks;
pub mod trend;

use super::axis::Axis;
use crate::model::History;

/// An axis with a slot for each run.
fn run_axis(history: &History, length: f64) -> Axis {
    Axis::slots(history.runs.iter().map(|run| &*run.label), length)
}

/// A title about the newest run, with a doubt if that run was disturbed.
fn about_newest(history: &History, title: String) -> String {
    if history.runs.last().is_some_and(|run| run.disturbed) { title + ", in a disturbed run" } else { title }
}
