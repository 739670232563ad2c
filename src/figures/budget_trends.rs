//! The value that a budget limits in each run of a history, with the limit.

use super::axis::{Axis, Panel};
use super::budgets::beyond_colour;
use super::drawing::theme::{self, NAME, NOTE, PAPER};
use super::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Mark, Palette, Pen, Swatch};
use super::multiples::{Grid, draw_caption};
use super::{Detail, Figure, Subject, runs, with_omitted};
use crate::display::counted;
use crate::model::{Bound, BudgetFinding, BudgetVerdict, Findings};
use crate::stats::location::extent;
use crate::words::budget;

/// The gravest few, in one row; nothing without a history.
pub fn draw(findings: &Findings, palette: &Palette) -> Option<Figure> {
    let shown = Vec::from_iter(findings.budgets.iter().filter(|it| it.trend.len() > 1));
    let title = with_omitted(title(shown.first()?, findings), findings.budgets.len() - shown.len(), "budget");
    let grid = Grid::new(shown.len(), 2, 58.0);
    let mut canvas = Canvas::new(palette);
    let legend = [
        Entry::new(Swatch::Dashes(Colour::Regressed), "limit"),
        Entry::new(Swatch::Block(beyond_colour(&canvas)), "outside the budget"),
    ];
    let top = canvas.heading(0.0, "Value in each run", "against its budget", &legend);
    for (at, it) in shown.iter().enumerate() {
        let cell = grid.cell(at, top);
        let name = budget::name(it, findings);
        draw_caption(&mut canvas, cell, 0, &name, (NAME, Align::Left));
        let value = it.value.map(|value| it.value_text(value));
        let standing = Vec::from_iter(value.into_iter().chain(it.headroom_text())).join(", ");
        let font =
            if it.verdict == BudgetVerdict::Within { NOTE } else { theme::verdict_font(it.verdict.tone()) };
        draw_caption(&mut canvas, cell, 1, &standing, (font, Align::Left));
        draw_trend(&mut canvas, it, &grid, cell);
    }
    let alt = format!("Lines of each budget's value in each run, with its limit. {title}.");
    Some(canvas.finish(grid.cell(shown.len() - 1, top).bottom, Subject::BudgetTrends, title, alt))
}

/// Since when the gravest has been outside its budget, or how often it was.
fn title(it: &BudgetFinding, findings: &Findings) -> String {
    let measured =
        Vec::from_iter(it.trend.iter().filter_map(|(label, value)| Some((label, it.is_beyond((*value)?)))));
    let streak = measured.iter().rev().take_while(|(_, is_beyond)| *is_beyond).count();
    let times = measured.iter().filter(|(_, is_beyond)| *is_beyond).count();
    let (name, runs) = (budget::name(it, findings), counted(measured.len(), "run"));
    match (streak, times) {
        (_, 0) => format!("{name} has kept to its budget in all {runs}"),
        _ if times == measured.len() => format!("{name} has been outside its budget in all {runs}"),
        (1, 1) => format!("{name} is outside its budget for the first time in {runs}"),
        (2.., _) => {
            format!("{name} has been outside its budget since {}", measured[measured.len() - streak].0)
        }
        _ => format!("{name} was outside its budget in {times} of {runs}"),
    }
}

fn draw_trend(canvas: &mut Canvas, it: &BudgetFinding, grid: &Grid, cell: Area) {
    let points = Vec::from_iter(
        it.trend.iter().enumerate().filter_map(|(at, (_, value))| Some((at as f64, (*value)?))),
    );
    let (low, high) = extent(points.iter().map(|point| point.1).chain([it.limit])).unwrap_or_default();
    // Room beyond the limit shows which side is which.
    let beyond = it.limit + (high - low) * if it.bound == Bound::Max { 0.12 } else { -0.12 };
    let y = Axis::close_up((low.min(beyond.max(low / 2.0)), high.max(beyond)), &it.unit, grid.panel_height);
    let area = grid.plot(cell, &y);
    let x = Axis::slots(it.trend.iter().map(|(label, _)| &**label), area.width());
    let panel = Panel { area, x: &x, y: &y };
    let limit = panel.y_of(it.limit);
    let outside =
        if it.bound == Bound::Max { Area { bottom: limit, ..area } } else { Area { top: limit, ..area } };
    canvas.rectangle(outside, beyond_colour(canvas), Layer::Backdrop);
    panel.draw_axes(canvas);
    canvas.dashed(&panel.level(it.limit), Pen::new(Colour::Regressed, 0.8));

    let pale = canvas.blend(runs::LONE.colour, PAPER, 0.55);
    canvas.line(points.iter().map(|&point| panel.at(point)), Pen::new(pale, 0.6));
    let dot = Mark { radius: (area.width() / it.trend.len() as f64 * 0.36).clamp(0.8, 1.6), ..runs::LONE };
    for &(at, value) in &points {
        canvas.mark(
            panel.at((at, value)),
            if it.is_beyond(value) { Mark { colour: Colour::Regressed, ..dot } } else { dot },
        );
        let text = format!("{}\n{}", it.trend[at as usize].0, it.value_text(value));
        canvas.hotspot(panel.slot(at as usize), Detail::Text(text));
    }
}
