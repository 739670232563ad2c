//! Each phase of a per-step log by step, with the dropped warm-up shaded.

use std::ops::Range;

use super::axis::{Axis, Panel};
use super::drawing::theme::{BAND, NAME};
use super::drawing::{Align, Area, Canvas, Entry, Layer, Swatch};
use super::group::GroupView;
use super::lines::series::{self, Style};
use super::multiples::{Grid, draw_caption};
use super::{Detail, Figure, Subject, runs};
use crate::display;
use crate::explain::Steps;
use crate::stats::location::extent;

/// With more steps than this, a pointer cannot pick one.
const MOST_HOTSPOTS: usize = 60;

/// One figure, or several if the phases would not fit on a page.
pub fn draw(view: &GroupView) -> Vec<Figure> {
    let Some(log) = view.steps else { return Vec::new() };
    let has_steps = |&row: &usize| log.series[row].iter().any(|run| !run.is_empty());
    let phases: Vec<usize> = (0..log.series.len()).filter(has_steps).collect();
    let is_one_of_several = view.group.rows.len() > 1;
    let grid = Grid::new(phases.len(), usize::from(is_one_of_several), 58.0);
    let (pages, omitted) = grid.pages(phases.len());
    let labels = NAME.fit_all(view.group.rows.iter().map(|row| &*row.label), grid.cell_width());
    let mut legend = runs::legend(view.findings, Swatch::Line);
    legend.extend(log.last_warmup_step.map(|_| Entry::new(Swatch::Block(BAND), "warm-up, left out")));
    let title = super::with_omitted(title(view, log), omitted, "more phase");

    let draw_page = |page: Range<usize>| {
        let mut canvas = Canvas::new(view.palette);
        let top = canvas.heading(0.0, &view.quantity(), "by step", &legend);
        let bottom = grid.cell(page.len() - 1, top).bottom;
        for (at, &row) in phases[page].iter().enumerate() {
            if is_one_of_several {
                draw_caption(&mut canvas, grid.cell(at, top), 0, &labels[row], (NAME, Align::Left));
            }
            draw_phase(&mut canvas, view, log, row, &grid, grid.cell(at, top));
        }
        let alt = format!("{} of each phase of {} by step. {title}.", view.quantity(), view.group.title);
        canvas.finish(bottom, Subject::Steps { group: view.at }, title.clone(), alt)
    };
    pages.map(draw_page).collect()
}

/// Names the highest step, which shows whether the warm-up caught the spike.
fn title(view: &GroupView, log: &Steps) -> String {
    let points = (log.series.iter().enumerate())
        .flat_map(|(row, runs)| runs.iter().flatten().map(move |&(step, value)| (row, step, value)));
    let Some((row, step, value)) = points.max_by(|a, b| a.2.total_cmp(&b.2)) else { return String::new() };
    let when =
        if log.last_warmup_step.is_some_and(|last| step <= last) { ", during the warm-up" } else { "" };
    let (phase, value) = (&view.group.rows[row].label, display::value(value, &view.group.unit));
    format!("Step by step, {phase} peaks at {value} in step {step}{when}")
}

fn draw_phase(canvas: &mut Canvas, view: &GroupView, log: &Steps, row: usize, grid: &Grid, cell: Area) {
    let (runs, unit) = (&log.series[row], &view.group.unit);
    let range = |pick: fn(&(f64, f64)) -> f64| extent(runs.iter().flatten().map(pick)).unwrap_or_default();
    let y = Axis::values(range(|point| point.1), unit, grid.panel_height);
    let area = grid.plot(cell, &y);
    let x = Axis::steps(range(|point| point.0), area.width());
    let panel = Panel { area, x: &x, y: &y };
    if let Some(last) = log.last_warmup_step {
        let next = runs.iter().flatten().map(|point| point.0).filter(|&step| step > last).reduce(f64::min);
        let end = next.map_or(area.right, |next| panel.x_of(last.midpoint(next)));
        canvas.rectangle(Area { right: end, ..area }, BAND, Layer::Backdrop);
    }
    panel.draw_axes(canvas);
    for (run, points) in runs.iter().enumerate() {
        let style = Style::of(view.findings, run);
        let readings = points.iter().map(|&(step, value)| (step, Some(value.into())));
        series::draw(canvas, &panel, readings, Style { mark: style.mark.scaled(0.85), ..style });
        for &(step, value) in points.iter().filter(|_| points.len() <= MOST_HOTSPOTS && !style.bare) {
            let (x, y) = panel.at((step, value));
            let text = format!("{}, step {step}\n{}", view.findings.label(run), display::value(value, unit));
            canvas.hotspot(Area::new((x - 3.5, y - 3.5), 7.0, 7.0), Detail::Text(text));
        }
    }
}
