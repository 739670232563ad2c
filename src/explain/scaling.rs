//! Sweeps over threads or devices, against perfect scaling.

use super::curve::{self, GroupSweep, Point};
use super::is_rate;
use crate::display;
use crate::model::{Findings, Scaling, Sweep};

/// One run's sweep over threads or devices.
#[derive(Clone, Debug)]
pub struct ScalingCurve {
    pub run: String,
    pub sweep: String,
    /// Positions in [`Findings::runs`], [`Findings::groups`] and [`crate::model::Group::sweeps`].
    pub run_at: usize,
    pub group_at: usize,
    pub sweep_at: usize,
    pub kind: Scaling,
    pub points: Vec<ScalingPoint>,
    pub sentence: String,
}

#[derive(Clone, Copy, Debug)]
pub struct ScalingPoint {
    pub x: f64,
    /// The value under perfect scaling, in the group's unit.
    pub ideal: f64,
    /// 1 is perfect.
    pub efficiency: f64,
}

/// One for each run and each scaling sweep of a time or a rate.
pub fn curves(findings: &Findings) -> Vec<ScalingCurve> {
    let mut curves = Vec::new();
    for swept @ GroupSweep { group, sweep, group_at, sweep_at } in curve::sweeps(findings) {
        let Some(kind) = sweep.scaling.filter(|_| &*group.unit == "s" || is_rate(&group.unit)) else {
            continue;
        };
        for (run_at, summary) in findings.runs.iter().enumerate() {
            let mut measured = swept.points(findings, run_at);
            measured.retain(|&(x, value)| x > 0.0 && value > 0.0);
            let points: Vec<_> =
                measured.iter().map(|&point| against_ideal(&group.unit, kind, measured[0], point)).collect();
            if let [first, .., last] = points[..] {
                curves.push(ScalingCurve {
                    run: summary.info.label.clone(),
                    sweep: sweep.name.clone(),
                    run_at,
                    group_at,
                    sweep_at,
                    kind,
                    sentence: sentence(summary.info.name(), sweep, kind, first, last),
                    points,
                });
            }
        }
    }
    curves
}

/// The ideal starts from the run's own first point, which need not be one thread.
fn against_ideal(unit: &str, kind: Scaling, (first_x, first): Point, (x, value): Point) -> ScalingPoint {
    let growth = x / first_x;
    if is_rate(unit) {
        // The total rate should grow in proportion, whether the work does or not.
        return ScalingPoint { x, ideal: first * growth, efficiency: value / (first * growth) };
    }
    let ideal = if kind == Scaling::Strong { first / growth } else { first };
    ScalingPoint { x, ideal, efficiency: ideal / value }
}

fn sentence(run: &str, sweep: &Sweep, kind: Scaling, first: ScalingPoint, last: ScalingPoint) -> String {
    let (from, to, axis) = (curve::position(first.x), curve::position(last.x), &sweep.axis);
    let step = match axis.ends_with('s') {
        true => format!("going from {from} to {to} {axis}"),
        false => format!("raising {axis} from {from} to {to}"),
    };
    let place = curve::subject(run, sweep);
    let efficiency = display::percent(last.efficiency);
    match kind {
        Scaling::Strong => {
            let speedup = display::significant(last.efficiency * last.x / first.x, 3);
            format!(
                "In {place}, {step} gives {speedup} times the speed, a parallel efficiency of {efficiency}."
            )
        }
        Scaling::Weak => {
            format!(
                "In {place}, {step} with the work in proportion keeps a parallel efficiency of {efficiency}."
            )
        }
    }
}
