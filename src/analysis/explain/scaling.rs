//! Sweeps over threads or devices, against perfect scaling.

use super::{curve, is_rate};
use crate::model::{Group, Report, Scaling, ScalingCurve, ScalingPoint, Sweep, display};

/// One for each run and each scaling sweep of a time or a rate.
pub fn curves(report: &Report) -> Vec<ScalingCurve> {
    let mut curves = Vec::new();
    for ((group_at, sweep_at), group, sweep) in curve::sweeps(report) {
        let Some(kind) = sweep.scaling.filter(|_| &*group.unit == "s" || is_rate(&group.unit)) else {
            continue;
        };
        for (run, summary) in report.runs.iter().enumerate() {
            let mut measured = curve::points(report, group, sweep, run);
            measured.retain(|&(x, value)| x > 0.0 && value > 0.0);
            let points: Vec<_> =
                measured.iter().map(|&point| against_ideal(group, kind, measured[0], point)).collect();
            if let [first, .., last] = points[..] {
                curves.push(ScalingCurve {
                    run: summary.label.clone(),
                    sweep: sweep.name.clone(),
                    at: (run, group_at, sweep_at),
                    kind,
                    sentence: sentence(&summary.label, sweep, kind, first, last),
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
