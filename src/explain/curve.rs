//! A sweep's measured values in one run.

use super::quoted;
use crate::display;
use crate::model::{Findings, Group, Sweep};

/// A parameter's value, and what was measured there.
pub type Point = (f64, f64);

/// A sweep with its group, and their positions in [`Findings::groups`] and [`Group::sweeps`].
#[derive(Clone, Copy)]
pub struct GroupSweep<'a> {
    pub group: &'a Group,
    pub sweep: &'a Sweep,
    pub group_at: usize,
    pub sweep_at: usize,
}

impl GroupSweep<'_> {
    /// The points that a run measured, by rising x.
    pub fn points(self, findings: &Findings, run: usize) -> Vec<Point> {
        let value = |row: usize| findings.summary(&self.group.rows[row], run)?.center;
        self.sweep.points.iter().filter_map(|point| Some((point.x, value(point.row)?))).collect()
    }
}

/// Every sweep of the report.
pub fn sweeps(findings: &Findings) -> impl Iterator<Item = GroupSweep<'_>> {
    findings.groups.iter().enumerate().flat_map(|(group_at, group)| {
        let sweeps = group.sweeps.iter().enumerate();
        sweeps.map(move |(sweep_at, sweep)| GroupSweep { group, sweep, group_at, sweep_at })
    })
}

/// The highest point; of equals, the first.
pub fn top(points: &[Point]) -> Option<Point> {
    points.iter().copied().reduce(|top, point| if point.1 > top.1 { point } else { top })
}

/// The y at `x` on the straight line through two points.
pub fn interpolate((x0, y0): Point, (x1, y1): Point, x: f64) -> f64 {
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
