//! A group too large to list: all of its cases in rank order, then the worst by name.

use super::rows::{Density, Rows};
use crate::display;
use crate::figures::Figure;
use crate::figures::axis::{Axis, Panel, Wording};
use crate::figures::changes;
use crate::figures::drawing::theme::{self, LINE, TICK};
use crate::figures::drawing::{Align, Area, Canvas};
use crate::figures::group::{self, GroupView};
use crate::figures::lines::{series, speedups};

const HEIGHT: f64 = 90.0;
const NAMED: usize = 10;

/// Draws the rows of a group, given worst first.
pub fn draw(view: &GroupView, order: &[usize]) -> Figure {
    let mut canvas = Canvas::default();
    let cases = display::counted(order.len(), "case");
    let x = Axis::plain(order.len() as f64 * -0.01, order.len() as f64 * 1.01);
    let (y, top) = if view.runs() == 1 {
        let range = group::range(order.iter().flat_map(|&row| view.readings(row))).unwrap_or((0.0, 0.0));
        let y = Axis::values(range, view.unit(), HEIGHT);
        let note = view.note(y.is_logarithmic().then_some("log scale"));
        (y, canvas.heading(0.0, &format!("{} of all {cases}", view.quantity()), &note, &[]))
    } else {
        let range = changes::range_of(view.all_changes(), view.report);
        let legend = changes::legend(view.all_changes().map(|case| case.verdict), view.report);
        let y = Axis::changes(range, HEIGHT, Wording::Full(view.words()), 13.0);
        (y, canvas.heading(0.0, &format!("Change of all {cases}"), "", &legend))
    };
    let area = Area { left: y.margin(), top: top + 6.0, right: Figure::WIDTH, bottom: top + 6.0 + HEIGHT };
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_grid(&mut canvas);
    panel.draw_y_labels(&mut canvas);
    panel.draw_x_axis(&mut canvas);
    canvas.text("← worst", (area.left, area.bottom + 7.0), TICK, Align::Left);
    canvas.text("cases in rank order", (area.centre().0, area.bottom + 7.0), TICK, Align::Centre);
    canvas.text("best →", (area.right, area.bottom + 7.0), TICK, Align::Right);

    let ranked: Vec<(f64, usize)> = order.iter().enumerate().map(|(rank, &row)| (rank as f64, row)).collect();
    if view.runs() == 1 {
        let points: Vec<_> = ranked.iter().map(|&(rank, row)| (rank, view.reading(row, 0))).collect();
        let style = series::Style { mark: theme::run_mark(0, 1), joined: true, bare: false };
        series::draw(&mut canvas, &panel, &points, style);
    } else {
        speedups::draw(&mut canvas, &panel, view, &ranked);
    }

    let named = &order[..NAMED.min(order.len())];
    let rows = Rows::new(view, named, if view.runs() <= 2 { Density::Bars } else { Density::List });
    let heading = format!("{} of the worst {}", view.quantity(), named.len());
    let positions: Vec<usize> = (0..named.len()).collect();
    let bottom = rows.draw(&mut canvas, area.bottom + Panel::FOOT + LINE / 2.0, &positions, &heading);
    canvas.finish(bottom, view.subject(), view.title(0, 1), view.alt("a ranking with the worst cases named"))
}
