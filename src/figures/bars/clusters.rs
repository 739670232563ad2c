//! The phases of a per-step log: a cluster of upright bars for each, with one colour for each run.

use super::values::label;
use crate::figures::axis::{Axis, Panel};
use crate::figures::drawing::theme::{self, AXIS, LABEL, LINE, TICK, VALUE};
use crate::figures::drawing::{Align, Area, Canvas, Colour, Layer, Pen, Swatch};
use crate::figures::group::GroupView;
use crate::figures::{Detail, Figure, runs};

const HEIGHT: f64 = 120.0;
/// The share of a phase's slot that its bars may fill.
const FILL: f64 = 0.84;
const WIDEST_BAR: f64 = 40.0;

/// Whether there are several phases, each with room for its name and its bars' values.
pub fn suit(view: &GroupView) -> bool {
    let rows = &view.group.rows;
    let slot = (Figure::WIDTH - value_axis(view).margin()) / rows.len() as f64;
    let values = (0..rows.len()).flat_map(|row| view.readings(row)).map(|reading| label(view, reading));
    rows.len() > 1
        && TICK.widest(values) + 1.0 <= slot * FILL / view.runs() as f64
        && LABEL.widest(rows.iter().map(|row| &*row.label)) + 4.0 <= slot
}

pub fn draw(view: &GroupView) -> Figure {
    let mut canvas = Canvas::new(view.palette);
    let legend = runs::legend(view.findings, |mark| Swatch::Block(mark.colour));
    let top = canvas.heading(0.0, &view.quantity(), &view.note(None), &legend) + 12.0;
    let (x, y) = (Axis::plain(-0.5, view.group.rows.len() as f64 - 0.5), value_axis(view));
    let panel = Panel { area: Panel::wide_area(&y, top, HEIGHT), x: &x, y: &y };
    panel.draw_y_axis(&mut canvas);
    canvas.line(panel.level(0.0), AXIS);

    let is_pair = view.findings.comparisons.len() == 1;
    let names_at = panel.area.bottom + 8.0;
    for (at, row) in view.group.rows.iter().enumerate() {
        let slot = panel.slot(at);
        draw_cluster(&mut canvas, &panel, view, at, slot);
        canvas.text(&row.label, (slot.centre().0, names_at), LABEL, Align::Center);
        if let Some((_, case)) = view.changes(at).next().filter(|_| is_pair) {
            let font = theme::verdict_font(case.verdict);
            canvas.text(&case.change_text(), (slot.centre().0, names_at + LINE - 1.0), font, Align::Center);
        }
        canvas.hotspot(slot, Detail::Row(at));
    }
    let bottom = names_at + LINE * if is_pair { 1.5 } else { 0.6 };
    view.finish(canvas, bottom, "a cluster of bars for each phase")
}

fn value_axis(view: &GroupView) -> Axis {
    Axis::with_zero(view.range(0..view.group.rows.len()), view.unit(), HEIGHT)
}

fn draw_cluster(canvas: &mut Canvas, panel: &Panel, view: &GroupView, row: usize, slot: Area) {
    let runs = view.runs();
    let width = (slot.width() * FILL / runs as f64).min(WIDEST_BAR);
    for run in 0..runs {
        let x = slot.centre().0 + (run as f64 - (runs - 1) as f64 / 2.0) * width;
        let zero = panel.y_of(0.0);
        let Some(reading) = view.reading(row, run) else {
            canvas.text("–", (x, zero - 6.0), TICK, Align::Center);
            continue;
        };
        let end = panel.y_of(reading.center);
        let bar = Area::between((x - width / 2.0 + 0.6, zero), (x + width / 2.0 - 0.6, end));
        canvas.rectangle(bar, view.mark(run).colour, Layer::Bar);
        let (low, high) =
            reading.interval().map_or((end, end), |(low, high)| (panel.y_of(low), panel.y_of(high)));
        if low - high > 1.0 {
            canvas.line([(x, low), (x, high)], Pen::new(Colour::Ink, 0.6));
        }
        canvas.text(&label(view, reading), (x, high.min(bar.top) - 5.5), VALUE, Align::Center);
    }
}
