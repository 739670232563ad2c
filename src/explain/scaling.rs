//! Sweeps over threads or devices, against perfect scaling.

use super::{curve, is_rate};
use crate::display;
use crate::model::Findings;
use crate::model::{Group, Scaling, Sweep};

/// One run's sweep over threads or devices.
#[derive(Clone, Debug)]
pub struct ScalingCurve {
    pub run: String,
    pub sweep: String,
    /// Positions in [`Findings::runs`], [`Findings::groups`] and [`crate::model::Group::sweeps`].
    pub at: (usize, usize, usize),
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
    for ((group_at, sweep_at), group, sweep) in curve::sweeps(findings) {
        let Some(kind) = sweep.scaling.filter(|_| &*group.unit == "s" || is_rate(&group.unit)) else {
            continue;
        };
        for (run, summary) in findings.runs.iter().enumerate() {
            let mut measured = curve::points(findings, group, sweep, run);
            measured.retain(|&(x, value)| x > 0.0 && value > 0.0);
            let points: Vec<_> =
                measured.iter().map(|&point| against_ideal(group, kind, measured[0], point)).collect();
            if let [first, .., last] = points[..] {
                curves.push(ScalingCurve {
                    run: summary.info.label.clone(),
                    sweep: sweep.name.clone(),
                    at: (run, group_at, sweep_at),
                    kind,
                    sentence: sentence(&summary.info.label, sweep, kind, first, last),
                    points,
                });
            }
        }
    }
    curves
}

/// The ideal starts from the run's own first point, which need not be one thread.
fn against_ideal(
    group: &Group,
    kind: Scaling,
    (first_x, first): (f64, f64),
    (x, value): (f64, f64),
) -> ScalingPoint {
    let growth = x / first_x;
    if is_rate(&group.unit) {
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
