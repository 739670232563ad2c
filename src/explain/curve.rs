//! A sweep's measured values in one run.

use super::quoted;
use crate::display;
use crate::model::Findings;
use crate::model::{Group, Sweep};

/// The points of a sweep that a run measured, by rising x.
pub fn points(findings: &Findings, group: &Group, sweep: &Sweep, run: usize) -> Vec<(f64, f64)> {
    let value = |row: usize| findings.summary(&group.rows[row], run)?.center;
    sweep.points.iter().filter_map(|point| Some((point.x, value(point.row)?))).collect()
}

/// Every sweep with its group, and their positions in the report.
pub fn sweeps(findings: &Findings) -> impl Iterator<Item = ((usize, usize), &Group, &Sweep)> {
    findings.groups.iter().enumerate().flat_map(|(group_at, group)| {
        group.sweeps.iter().enumerate().map(move |(sweep_at, sweep)| ((group_at, sweep_at), group, sweep))
    })
}

/// The highest point; of equals, the first.
pub fn top(points: &[(f64, f64)]) -> Option<(f64, f64)> {
    points.iter().copied().reduce(|top, point| if point.1 > top.1 { point } else { top })
}

/// The y at `x` on the straight line through two points.
pub fn interpolate((x0, y0): (f64, f64), (x1, y1): (f64, f64), x: f64) -> f64 {
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0))
}

/// A parameter's value as the harness wrote it, with separators if it is a whole number.
pub fn value_text(text: &str) -> String {
    text.parse().map_or_else(|_| display::shortened(text, 60).into(), display::count)
}

/// A position on an axis, such as a step or a number of threads.
pub fn position(x: f64) -> String {
    if x.fract() == 0.0 && (0.0..1e15).contains(&x) {
        display::count(x as usize)
    } else {
        display::significant(x, 3)
    }
}

/// A position on an axis that was not measured, to three digits.
pub fn rough(x: f64) -> String {
    if !(1e3..1e15).contains(&x) {
        return display::significant(x, 3);
    }
    let step = 10_f64.powf(x.log10().floor() - 2.0);
    position((x / step).round() * step)
}

/// Which curve a sentence is about: `“new”`, or `“new” with placement=in-place`.
pub fn subject(run: &str, sweep: &Sweep) -> String {
    match sweep.fixed.as_str() {
        "" => quoted(run),
        fixed => format!("{} with {fixed}", quoted(run)),
    }
}
