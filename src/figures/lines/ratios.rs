//! A panel of a ranking: how far each entry is behind the best at each point of a sweep.

use super::series::{self, Style};
use crate::explain::Reading;
use crate::figures::axis::{Axis, Panel, Wording};
use crate::figures::drawing::Canvas;
use crate::figures::group::GroupView;
use crate::model::{Contest, Sweep};

/// `None` unless the group is ranked.
pub fn axis(view: &GroupView, height: f64) -> Option<Axis> {
    let contested = contests(view).iter().filter(|it| it.leaders().next().is_some());
    let furthest = contested.flat_map(|it| it.ratios.iter().flatten().copied()).reduce(f64::max)?;
    let mut axis =
        Axis::changes((furthest.max(1.05).recip(), 1.0), height, Wording::Full(view.words()), 10.5);
    axis.ticks.retain(|tick| tick.value <= 1.0);
    axis.ticks.iter_mut().filter(|tick| tick.value == 1.0).for_each(|tick| tick.text = "best".into());
    Some(axis)
}

pub fn draw(canvas: &mut Canvas, panel: &Panel, view: &GroupView, sweep: &Sweep) {
    for run in 0..view.runs() {
        let points = sweep.points.iter().map(|point| {
            let ratio = contests(view)[point.row].ratios[run];
            (point.x, ratio.map(|ratio| Reading { center: ratio.recip(), low: None, high: None }))
        });
        series::draw(canvas, panel, points, Style::of(view.findings, run));
    }
}

fn contests<'a>(view: &GroupView<'a>) -> &'a [Contest] {
    view.findings.ranking.as_ref().map_or(&[], |ranking| &ranking.contests[view.at])
}
