//! Both sides' raw samples of the worst regressions, in the order of measurement.

use super::axis::{Axis, Panel};
use super::drawing::theme::{self, NAME, TICK, WASH};
use super::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Mark, Palette, Pen, Shape, Swatch};
use super::multiples::{Grid, draw_caption};
use super::{Detail, Figure, Subject, runs};
use crate::display;
use crate::explain::SamplePlot;
use crate::model::{Finding, Findings};
use crate::stats::location::sorted;

/// More replicates than this are too narrow for a stripe each.
const MOST_STRIPES: usize = 12;
/// Between the two sides of a panel.
const GAP: f64 = 7.0;
const BEYOND: Mark = Mark { shape: Shape::Plus, colour: Colour::Muted, radius: 1.4, layer: Layer::Mark };

/// Nothing if no regression has raw samples.
pub fn draw(findings: &Findings, plots: &[SamplePlot], palette: &Palette) -> Option<Figure> {
    let last = plots.len().checked_sub(1)?;
    let cases = Vec::from_iter(plots.iter().map(|plot| plot.finding(findings)));
    let grid = Grid::new(plots.len(), 2, 56.0);
    let axis =
        |plot: &SamplePlot| Axis::close_up(range(plot), &plot.finding(findings).unit, grid.panel_height);
    let axes: Vec<Axis> = plots.iter().map(axis).collect();

    let mut legend = vec![Entry::new(Swatch::Dashes(Colour::Ink), "typical value")];
    if plots.iter().flat_map(|plot| &plot.sides).any(|side| has_stripes(side)) {
        legend.push(Entry::new(Swatch::Block(WASH), "every other run"));
    }
    let fits =
        |(plot, y): (&SamplePlot, &Axis)| plot.sides.iter().flatten().flatten().all(|&it| y.contains(it));
    if !plots.iter().zip(&axes).all(fits) {
        legend.push(Entry::new(Swatch::Mark(BEYOND), "off the scale"));
    }
    let mut canvas = Canvas::new(palette);
    let top = canvas.heading(0.0, "Samples", "in the order of measurement", &legend);

    let changes: Vec<String> = cases.iter().map(|case| case.change_text()).collect();
    let labels = cases.iter().map(|case| (&*case.label, case.group_at));
    let names = grid.case_captions(findings, labels, NAME.widest(&changes) + 6.0);
    for (at, (plot, case)) in plots.iter().zip(&cases).enumerate() {
        let cell = grid.begin_cell(&mut canvas, at, top);
        for (line, (text, font)) in names[at].iter().enumerate() {
            draw_caption(&mut canvas, cell, line, text, (*font, Align::Left));
        }
        draw_caption(&mut canvas, cell, 0, &changes[at], (theme::verdict_font(case.verdict), Align::Right));
        let panel = Panel { area: grid.plot(cell, &axes[at]), x: &Axis::plain(0.0, 1.0), y: &axes[at] };
        draw_plot(&mut canvas, &panel, findings, plot, case);
    }
    let title = title(plots);
    let labels = Vec::from_iter(cases.iter().map(|case| display::shortened(&case.label, 80)));
    let alt = format!("The raw samples of both runs for {}. {title}.", labels.join("; "));
    Some(canvas.finish(grid.cell(last, top).bottom, Subject::Samples, title, alt))
}

/// The range to show: all samples, but for a few so far out that they would flatten the rest.
fn range(plot: &SamplePlot) -> (f64, f64) {
    let [baseline, candidate] = plot.sides.each_ref().map(|replicates| sorted(&replicates.concat()));
    let ends = |trim: usize| {
        let ends =
            |side: &[f64]| (side[side.len() * trim / 100], side[side.len() - 1 - side.len() * trim / 100]);
        let (baseline, candidate) = (ends(&baseline), ends(&candidate));
        (baseline.0.min(candidate.0), baseline.1.max(candidate.1))
    };
    let ((least, most), (low, high)) = (ends(0), ends(10));
    let slack = (high - low) * 0.6;
    (least.max(low - slack), most.min(high + slack))
}

fn title(plots: &[SamplePlot]) -> String {
    let (apart, all) = (plots.iter().filter(|plot| plot.is_apart).count(), plots.len());
    let which = match all {
        1 => "the worst regression".into(),
        _ if apart == 0 || apart == all => format!("each of the {all} worst regressions"),
        _ => format!("{apart} of the {all} worst regressions"),
    };
    format!("In {which}, the two versions’ samples {}", if apart == 0 { "overlap" } else { "do not overlap" })
}

fn has_stripes(replicates: &[Vec<f64>]) -> bool {
    (2..=MOST_STRIPES).contains(&replicates.len())
}

fn draw_plot(canvas: &mut Canvas, panel: &Panel, findings: &Findings, plot: &SamplePlot, case: &Finding) {
    panel.draw_y_axis(canvas);
    let width = (panel.area.width() - GAP) / 2.0;
    let runs = findings.comparisons[plot.comparison].runs();
    let labels = runs::labels(findings, &runs, width);
    for (side, (run, centre)) in runs.into_iter().zip([case.baseline, case.candidate]).enumerate() {
        let left = panel.area.left + side as f64 * (width + GAP);
        let panel = Panel { area: Area { left, right: left + width, ..panel.area }, ..*panel };
        draw_side(canvas, &panel, &plot.sides[side], runs::mark(findings, run));
        canvas.text(&labels[side], (panel.area.centre().0, panel.area.bottom + 7.5), TICK, Align::Center);
        if let Some(centre) = centre {
            canvas.dashed(&panel.level(centre), Pen { layer: Layer::Finding, ..Pen::new(Colour::Ink, 0.6) });
            let text = format!("{}\n{}", findings.label(run), display::value(centre, &case.unit));
            canvas.hotspot(panel.area, Detail::Text(text));
        }
    }
}

fn draw_side(canvas: &mut Canvas, panel: &Panel, replicates: &[Vec<f64>], mark: Mark) {
    let samples: usize = replicates.iter().map(Vec::len).sum();
    let dot = Mark { shape: Shape::Circle, radius: if samples > 40 { 0.85 } else { 1.3 }, ..mark };
    let share = |replicate: f64| replicate / replicates.len() as f64;
    for (at, samples) in replicates.iter().enumerate() {
        if has_stripes(replicates) && at % 2 == 0 {
            canvas.rectangle(panel.column(share(at as f64), share(at as f64 + 1.0)), WASH, Layer::Backdrop);
        }
        for (nth, &value) in samples.iter().enumerate() {
            let along = 0.12 + 0.76 * (nth as f64 + 0.5) / samples.len() as f64;
            let mark = if panel.y.contains(value) { dot } else { BEYOND };
            canvas.mark(panel.at((share(at as f64 + along), value)), mark);
        }
    }
}
