//! What a sweep is measured against: the device's peak, perfect scaling, a cost model.

use super::series;
use crate::display;
use crate::explain::{CostModel, Peak, Reading, ScalingCurve, SweepFit};
use crate::figures::axis::Panel;
use crate::figures::drawing::theme::{self, AXIS, INK, LINE, MUTED, TICK};
use crate::figures::drawing::{Align, Canvas, Entry, Layer, Mark, Pen, Point, Shape, Swatch};
use crate::figures::group::GroupView;

const HALF: &str = "half of peak";

/// The explanations that bear on one group.
pub struct Guides<'a> {
    view: &'a GroupView<'a>,
    scaling: Vec<&'a ScalingCurve>,
    fits: Vec<&'a SweepFit>,
}

impl<'a> Guides<'a> {
    pub fn new(view: &'a GroupView<'a>) -> Self {
        let explanation = &view.report.explanation();
        let scaling = explanation.scaling.iter().filter(|curve| curve.at.1 == view.at).collect();
        // A model is in the group's own unit, so it has no place among rates.
        let fits =
            explanation.fits.iter().filter(|fit| fit.at.0 == view.at && view.rates().is_none()).collect();
        Self { view, scaling, fits }
    }

    /// The values that the vertical axis must reach besides the measured ones.
    pub fn levels(&self) -> impl Iterator<Item = f64> {
        let ideals = self.scaling.iter().flat_map(|curve| self.ideal(curve)).map(|(_, value)| value);
        ideals.chain(self.ceiling())
    }

    /// The highest parallel efficiency, if the group has scaling curves.
    pub fn best_efficiency(&self) -> Option<f64> {
        let efficiencies = self.scaling.iter().flat_map(|curve| &curve.points).map(|point| point.efficiency);
        efficiencies.filter(|efficiency| efficiency.is_finite()).reduce(f64::max)
    }

    pub fn legend(&self) -> Option<Entry> {
        (!self.scaling.is_empty()).then(|| Entry::new(Swatch::Dashes(MUTED), "perfect scaling"))
    }

    /// Whether a model's curve stands in for the line through a run's points.
    pub fn has_model(&self, sweep: usize, run: usize) -> bool {
        self.models(sweep).any(|model| model.run_at == run)
    }

    /// Draws into the panel of a sweep's values.
    pub fn draw(&self, canvas: &mut Canvas, panel: &Panel, sweep: usize) {
        for curve in self.curves(sweep) {
            let points: Vec<Point> = self.ideal(curve).map(|point| panel.at(point)).collect();
            canvas.dashed(&points, Pen::new(self.mark(curve.at.0).colour, 0.7));
        }
        self.draw_models(canvas, panel, sweep);
        if let Some(ceiling) = self.ceiling() {
            canvas.dashed(&panel.level(ceiling), Pen::new(INK, 0.7));
            let text = format!("device peak, {}", display::value(ceiling, self.view.unit()));
            canvas.text(
                &text,
                (panel.area.left + 2.0, panel.y_of(ceiling) + 6.0),
                TICK.coloured(INK),
                Align::Left,
            );
        }
        let name = &self.view.group.sweeps[sweep].name;
        let peaks = self.view.throughput.iter().flat_map(|rates| &rates.peaks);
        // Only the last run's, since the labels of several would collide.
        if let Some(peak) = peaks.rev().find(|peak| peak.sweep == *name) {
            self.draw_peak(canvas, panel, peak, sweep);
        }
    }

    /// Draws into a sweep's panel of percentages.
    pub fn draw_efficiency(&self, canvas: &mut Canvas, panel: &Panel, sweep: usize) {
        canvas.dashed(&panel.level(100.0), AXIS);
        if let Some(last) = self.curves(sweep).last().and_then(|curve| curve.points.last()) {
            let (x, y) = panel.at((last.x, last.efficiency * 100.0));
            let y = if y + 11.0 < panel.area.bottom { y + 7.5 } else { y - 7.5 };
            let text = display::percent(last.efficiency);
            canvas.text_within(&text, (x, y), TICK.coloured(INK), (panel.area.left, panel.area.right));
        }
        for curve in self.curves(sweep) {
            let percent = |efficiency: f64| Reading { center: efficiency * 100.0, low: None, high: None };
            let points: Vec<_> =
                curve.points.iter().map(|point| (point.x, Some(percent(point.efficiency)))).collect();
            let bare = !theme::tells_apart(self.view.runs());
            series::draw(
                canvas,
                panel,
                &points,
                series::Style { mark: self.mark(curve.at.0), joined: true, bare },
            );
        }
    }

    fn mark(&self, run: usize) -> Mark {
        theme::run_mark(run, self.view.runs())
    }

    fn ceiling(&self) -> Option<f64> {
        self.view.throughput?.ceiling
    }

    fn curves(&self, sweep: usize) -> impl Iterator<Item = &'a ScalingCurve> {
        self.scaling.iter().copied().filter(move |curve| curve.at.2 == sweep)
    }

    /// The models of a sweep that fit.
    fn models(&self, sweep: usize) -> impl Iterator<Item = &'a CostModel> {
        let fits = self.fits.iter().filter(move |fit| fit.at.1 == sweep);
        fits.flat_map(|fit| &fit.models).filter(|model| model.order.is_some() && model.curve.len() > 1)
    }

    /// Perfect scaling, in the unit that is drawn.
    fn ideal(&self, curve: &'a ScalingCurve) -> impl Iterator<Item = (f64, f64)> {
        let (run, _, sweep) = curve.at;

        curve.points.iter().filter_map(move |point| {
            if self.view.rates().is_none() {
                return Some((point.x, point.ideal));
            }
            Some((point.x, self.measured(sweep, run, point.x)? / point.efficiency))
        })
    }

    /// Draws each model's curve, and names as many as there is room for in the top left corner.
    fn draw_models(&self, canvas: &mut Canvas, panel: &Panel, sweep: usize) {
        let (left, room) = (panel.area.left + 4.0, panel.area.width() * 0.5);
        let mut lines = (0..3).map(|line| panel.area.top + 6.0 + f64::from(line) * (LINE - 1.5));
        for model in self.models(sweep) {
            let mark = self.mark(model.run_at);
            for stretch in model.curve.split(|&(_, value)| !panel.y.contains(value)) {
                canvas.line(
                    stretch.iter().map(|&point| panel.at(point)),
                    Pen::new(mark.colour, mark.line_width()),
                );
            }
            if let Some(y) = lines.next() {
                let text = model
                    .order
                    .as_ref()
                    .filter(|_| TICK.width(&model.formula) > room)
                    .unwrap_or(&model.formula);
                canvas.mark((left, y), mark);
                canvas.text(&TICK.fit(text, room), (left + 5.0, y), TICK.coloured(INK), Align::Left);
            }
        }
        if self.fits.iter().any(|fit| fit.at.1 == sweep && fit.growth_differs)
            && let Some(y) = lines.next()
        {
            canvas.text("the order of growth differs", (left - 2.0, y), TICK.strong(INK), Align::Left);
        }
    }

    /// What a run measured at a place in a sweep, in the unit that is drawn.
    fn measured(&self, sweep: usize, run: usize, x: f64) -> Option<f64> {
        let points = &self.view.group.sweeps[sweep].points;
        let row = points.get(points.partition_point(|point| point.x < x))?.row;
        Some(self.view.reading(row, run)?.center)
    }

    fn draw_peak(&self, canvas: &mut Canvas, panel: &Panel, peak: &Peak, sweep: usize) {
        // The peak itself is in base units, even where the figure shows percentages.
        let run = self.view.report.findings.runs.iter().rposition(|run| run.info.label == peak.run);
        let Some(top) = run.and_then(|run| self.measured(sweep, run, peak.at)) else { return };
        let (area, font) = (panel.area, TICK.coloured(INK));
        let ring = Mark { shape: Shape::Ring, colour: INK, radius: 2.6, layer: Layer::Mark };
        let (peak_x, y) = panel.at((peak.at, top));
        canvas.mark((peak_x, y), ring);
        let has_ceiling_above =
            self.ceiling().is_some_and(|ceiling| (-2.0..13.0).contains(&(y - panel.y_of(ceiling))));
        let label_y = if has_ceiling_above { y + 10.0 } else { y - 7.5 };
        let text = format!("peak {}", display::value(top, self.view.unit()));
        canvas.text_within(&text, (peak_x, label_y), font, (area.left, area.right));
        if let Some(half_at) = peak.half_at {
            let (x, y) = panel.at((half_at, top / 2.0));
            canvas.dashed(&[(x, y), (x, area.bottom)], AXIS);
            canvas.mark((x, y), ring);
            let is_apart = (y - 5.0 - label_y).abs() > 8.0 || x + font.width(&text) < peak_x;
            // The curve rises through this point, so the space above and to its left is free.
            if x - 5.0 - font.width(HALF) > area.left && is_apart {
                canvas.text(HALF, (x - 5.0, y - 5.0), font, Align::Right);
            }
        }
    }
}
