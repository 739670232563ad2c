//! Both sides' raw samples of the worst regressions, in the order of measurement.

use super::axis::{Axis, Panel, extent};
use super::drawing::theme::{self, INK, MUTED, NOTE, TICK, WASH};
use super::drawing::{Align, Area, Canvas, Entry, Layer, Mark, Pen, Shape, Swatch};
use super::multiples::{Grid, NAME, draw_caption};
use crate::display;
use crate::explain::SamplePlot;
use crate::figures::{Detail, Figure, Subject};
use crate::model::Finding;
use crate::report::Report;

const MOST_PLOTS: usize = 6;
/// More replicates than this are too narrow for a stripe each.
const MOST_STRIPES: usize = 12;
/// Between the two sides of a panel.
const GAP: f64 = 7.0;
const BEYOND: Mark = Mark { shape: Shape::Plus, colour: MUTED, radius: 1.4, layer: Layer::Mark };

/// Nothing if no regression has raw samples.
pub fn draw(report: &Report) -> Option<Figure> {
    let plots = report
        .explanation()
        .sample_plots
        .iter()
        .filter(|plot| sides(plot).iter().all(|side| !side.is_empty()));
    let plots: Vec<&SamplePlot> = plots.take(MOST_PLOTS).collect();
    let cases: Vec<&Finding> =
        plots.iter().map(|plot| &report.findings.comparisons[plot.comparison].cases[plot.case]).collect();
    let grid = Grid::new(plots.len(), 2, 56.0);
    let last = plots.len().checked_sub(1)?;
    let axes: Vec<Axis> = plots
        .iter()
        .zip(&cases)
        .map(|(plot, case)| Axis::close_up(range(plot), &case.unit, grid.panel_height))
        .collect();

    let mut legend = vec![Entry::new(Swatch::Dashes(INK), "centre")];
    if plots.iter().any(|plot| has_stripes(&plot.baseline) || has_stripes(&plot.candidate)) {
        legend.push(Entry::new(Swatch::Block(WASH), "every other replicate"));
    }
    if plots.iter().zip(&axes).any(|(plot, y)| sides(plot).concat().iter().any(|&value| !y.contains(value))) {
        legend.push(Entry::new(Swatch::Mark(BEYOND), "off the scale"));
    }
    let mut canvas = Canvas::default();
    let top = canvas.heading(0.0, "Samples", "in the order of measurement", &legend);

    let changes: Vec<String> = cases.iter().map(|case| case.change_text()).collect();
    let labels: Vec<&str> = cases.iter().map(|case| &*case.label).collect();
    let labels = NAME.fit_all(&labels, grid.cell_width() - NAME.widest(&changes) - 6.0);
    let groups: Vec<&str> = cases.iter().map(|case| &*report.findings.groups[case.group_at].title).collect();
    let groups = NOTE.fit_all(&groups, grid.cell_width());
    for (at, (plot, case)) in plots.iter().zip(&cases).enumerate() {
        let cell = grid.cell(at, top);
        draw_caption(&mut canvas, cell, 0, &labels[at], (NAME, Align::Left));
        draw_caption(&mut canvas, cell, 0, &changes[at], (theme::verdict_font(case.verdict), Align::Right));
        draw_caption(&mut canvas, cell, 1, &groups[at], (NOTE, Align::Left));
        let panel = Panel { area: grid.plot(cell, &axes[at]), x: &Axis::plain(0.0, 1.0), y: &axes[at] };
        draw_plot(&mut canvas, &panel, report, plot, case);
    }
    let title = title(report, &plots);
    let alt = format!("The raw samples of both runs for {}. {title}.", labels.join("; "));
    Some(canvas.finish(grid.cell(last, top).bottom, Subject::Samples, title, alt))
}

/// Each side's samples, in rising order.
fn sides(plot: &SamplePlot) -> [Vec<f64>; 2] {
    [&plot.baseline, &plot.candidate].map(|replicates| {
        let mut samples = replicates.concat();
        samples.sort_by(f64::total_cmp);
        samples
    })
}

/// The range to show: all samples, but for a few so far out that they would flatten the rest.
fn range(plot: &SamplePlot) -> (f64, f64) {
    let [baseline, candidate] = sides(plot);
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

fn title(report: &Report, plots: &[&SamplePlot]) -> String {
    let (apart, all) = (plots.iter().filter(|plot| is_apart(report, plot)).count(), plots.len());
    let which = match all {
        1 => "the worst regression".into(),
        _ if apart == 0 || apart == all => format!("each of the {all} worst regressions"),
        _ => format!("{apart} of the {all} worst regressions"),
    };
    format!("In {which}, the two runs’ samples {}", if apart == 0 { "overlap" } else { "do not overlap" })
}

/// Whether one side's samples all lie beyond the other's, counting those that were thinned away.
fn is_apart(report: &Report, plot: &SamplePlot) -> bool {
    let comparison = &report.findings.comparisons[plot.comparison];
    let row = report.findings.row(&comparison.cases[plot.case]);
    let ends = |run: usize, drawn: &[Vec<f64>]| {
        let whole = row.in_run[run].and_then(|case| report.explanation().distributions[run][case]);
        extent(drawn.concat().into_iter().chain(whole.iter().flat_map(|whole| [whole.min, whole.max])))
    };
    let both = ends(comparison.baseline, &plot.baseline).zip(ends(comparison.candidate, &plot.candidate));
    both.is_some_and(|(baseline, candidate)| baseline.1 < candidate.0 || candidate.1 < baseline.0)
}

fn has_stripes(replicates: &[Vec<f64>]) -> bool {
    (2..=MOST_STRIPES).contains(&replicates.len())
}

fn draw_plot(canvas: &mut Canvas, panel: &Panel, report: &Report, plot: &SamplePlot, case: &Finding) {
    panel.draw_grid(canvas);
    panel.draw_y_labels(canvas);
    let width = (panel.area.width() - GAP) / 2.0;
    let sides = [(0, &plot.baseline, case.baseline), (plot.comparison + 1, &plot.candidate, case.candidate)];
    let labels = super::run_labels(report, &sides.map(|(run, ..)| run), width);
    for (side, (run, replicates, centre)) in sides.into_iter().enumerate() {
        let left = panel.area.left + side as f64 * (width + GAP);
        let panel = Panel { area: Area { left, right: left + width, ..panel.area }, ..*panel };
        draw_side(canvas, &panel, replicates, theme::run_mark(run, report.findings.runs.len()));
        canvas.text(&labels[side], (panel.area.centre().0, panel.area.bottom + 7.5), TICK, Align::Centre);
        if let Some(centre) = centre {
            canvas.dashed(&panel.level(centre), Pen { layer: Layer::Finding, ..Pen::new(INK, 0.6) });
            let text = format!("{}\n{}", report.findings.label(run), display::value(centre, &case.unit));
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
            canvas.mark(
                panel.at((share(at as f64 + along), value)),
                if panel.y.contains(value) { dot } else { BEYOND },
            );
        }
    }
}
