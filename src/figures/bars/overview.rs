//! A group too large to list: all of its cases in rank order, then the worst by name.

use super::rows::{Density, Rows};
use crate::display;
use crate::figures::axis::{Axis, Panel, Wording};
use crate::figures::drawing::theme::{LINE, TICK};
use crate::figures::drawing::{Align, Canvas, Swatch};
use crate::figures::group::GroupView;
use crate::figures::lines::{series, speedups};
use crate::figures::{Figure, changes, runs};

const HEIGHT: f64 = 90.0;
const NAMED: usize = 10;

/// Draws the rows of a group, given worst first.
pub fn draw(view: &GroupView, order: &[usize]) -> Figure {
    let mut canvas = Canvas::new(view.palette);
    let cases = display::counted(order.len(), "benchmark");
    let x = Axis::plain(order.len() as f64 * -0.01, order.len() as f64 * 1.01);
    let shows_values = view.findings.comparisons.is_empty();
    let (y, top) = if shows_values {
        let y = Axis::values(view.range(order.iter().copied()), view.unit(), HEIGHT);
        let legend = if view.has_rivals() { runs::legend(view.findings, Swatch::Line) } else { Vec::new() };
        let note = view.note(y.is_logarithmic().then_some("log scale"));
        (y, canvas.heading(0.0, &format!("{} of all {cases}", view.quantity()), &note, &legend))
    } else {
        let range = changes::range_of(view.all_changes(), view.findings);
        let legend = changes::legend(view.all_changes(), view.findings);
        let y = Axis::changes(range, HEIGHT, Wording::Full(view.words()), 13.0);
        (y, canvas.heading(0.0, &format!("Change of all {cases}"), "", &legend))
    };
    let area = Panel::wide_area(&y, top + 6.0, HEIGHT);
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_axes(&mut canvas);
    let (worst, best) = view.ends();
    canvas.text(&format!("← {worst}"), (area.left, area.bottom + 7.0), TICK, Align::Left);
    canvas.text("in rank order", (area.centre().0, area.bottom + 7.0), TICK, Align::Center);
    canvas.text(&format!("{best} →"), (area.right, area.bottom + 7.0), TICK, Align::Right);

    let ranked: Vec<(f64, usize)> = order.iter().enumerate().map(|(rank, &row)| (rank as f64, row)).collect();
    if shows_values {
        for run in 0..view.runs() {
            let points = ranked.iter().map(|&(rank, row)| (rank, view.reading(row, run)));
            series::draw(&mut canvas, &panel, points, series::Style::of(view.findings, run));
        }
    } else {
        speedups::draw(&mut canvas, &panel, view, &ranked);
    }

    let named = &order[..NAMED.min(order.len())];
    let rows = Rows::new(view, named, if view.runs() <= 2 { Density::Bars } else { Density::List });
    let heading = format!("{} of the {worst} {}", view.quantity(), named.len());
    let bottom = rows.draw(&mut canvas, area.bottom + Panel::FOOT + LINE / 2.0, 0..named.len(), &heading);
    view.finish(canvas, bottom, &format!("a ranking with the {worst} named"))
}
