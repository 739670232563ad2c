//! The figures of a history of runs.

pub mod heat_map;
pub mod noise;
pub mod tracks;
pub mod trend;

use time::Date;
use time::macros::format_description;

use super::axis::Axis;
use crate::model::History;

/// An axis with a slot for each run. Labels that begin with a date keep only that, or within one day only the rest.
fn run_axis(history: &History, length: f64) -> Axis {
    let labels = history.runs.iter().map(|run| &*run.label);
    match labels.clone().map(split_date).collect::<Option<Vec<_>>>() {
        Some(parts) if parts.iter().any(|it| it.0 != parts[0].0) => {
            Axis::slots(parts.iter().map(|it| it.0), length)
        }
        Some(parts) if parts.iter().all(|it| !it.1.is_empty()) => {
            Axis::slots(parts.iter().map(|it| it.1), length)
        }
        _ => Axis::slots(labels, length),
    }
}

/// The date with which a label begins, and the rest.
fn split_date(label: &str) -> Option<(&str, &str)> {
    let (date, rest) = label.split_at_checked(10)?;
    Date::parse(date, format_description!("[year]-[month]-[day]")).ok()?;
    Some((date, rest.strip_prefix(['T', ' ', '_', '-', '.']).unwrap_or(rest)))
}

/// A title about the newest run, with a doubt if that run was disturbed.
fn about_newest(history: &History, title: String) -> String {
    if history.runs.last().is_some_and(|run| run.disturbed) { title + ", in a disturbed run" } else { title }
}
