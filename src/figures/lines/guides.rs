//! What a sweep is measured against: the device's peak, perfect scaling, a cost model.

use super::series::{self, Style};
use crate::display;
use crate::explain::{CostModel, Peak, ScalingCurve, SweepFit};
use crate::figures::axis::Panel;
use crate::figures::drawing::theme::{AXIS, LINE, TICK, VALUE};
use crate::figures::drawing::{Align, Canvas, Colour, Entry, Layer, Mark, Pen, Point, Shape, Swatch};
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
        let scaling = view.explanation.scaling.iter().filter(|curve| curve.group_at == view.at).collect();
        // A model is in the group's own unit, so it has no place among rates.
        let is_drawn = |fit: &&SweepFit| fit.group_at == view.at && view.rates().is_none();
        let fits = view.explanation.fits.iter().filter(is_drawn).collect();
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
        (!self.scaling.is_empty()).then(|| Entry::new(Swatch::Dashes(Colour::Muted), "perfect scaling"))
    }

    /// Whether a model's curve stands in for the line through a run's points.
    pub fn has_model(&self, sweep: usize, run: usize) -> bool {
        self.models(sweep).any(|model| model.run_at == run)
    }

    /// Draws into the panel of a sweep's values.
    pub fn draw(&self, canvas: &mut Canvas, panel: &Panel, sweep: usize) {
        for curve in self.curves(sweep) {
            let points: Vec<Point> = self.ideal(curve).map(|point| panel.at(point)).collect();
            canvas.dashed(&points, Pen::new(self.view.mark(curve.run_at).colour, 0.7));
        }
        self.draw_models(canvas, panel, sweep);
        if let Some(ceiling) = self.ceiling() {
            canvas.dashed(&panel.level(ceiling), Pen::new(Colour::Ink, 0.7));
            let text = format!("device peak, {}", display::value(ceiling, self.view.unit()));
            canvas.text(&text, (panel.area.left + 2.0, panel.y_of(ceiling) + 6.0), VALUE, Align::Left);
        }
        // Only the last run's, since the labels of several would collide.
        let mut peaks = self.view.throughput.iter().flat_map(|rates| &rates.peaks);
        let peak = peaks.rfind(|peak| peak.sweep_at == sweep && self.is_labelled(peak.run_at));
        // Where a curve starts is no summit.
        if let Some(peak) = peak.filter(|peak| peak.at > self.view.group.sweeps[sweep].points[0].x) {
            self.draw_peak(canvas, panel, peak);
        }
    }

    /// Draws into a sweep's panel of percentages.
    pub fn draw_efficiency(&self, canvas: &mut Canvas, panel: &Panel, sweep: usize) {
        canvas.dashed(&panel.level(100.0), AXIS);
        let labelled = self.curves(sweep).filter(|curve| self.is_labelled(curve.run_at)).last();
        if let Some(last) = labelled.and_then(|curve| curve.points.last()) {
            let (x, y) = panel.at((last.x, last.efficiency * 100.0));
            let y = if y + 11.0 < panel.area.bottom { y + 7.5 } else { y - 7.5 };
            let text = display::percent(last.efficiency);
            canvas.text_within(&text, (x, y), VALUE, (panel.area.left, panel.area.right));
        }
        for curve in self.curves(sweep) {
            let points = curve.points.iter().map(|point| (point.x, Some((point.efficiency * 100.0).into())));
            series::draw(canvas, panel, points, Style::of(self.view.findings, curve.run_at));
        }
    }

    /// Whether a run's numbers may be written in the plot. No rival is singled out.
    fn is_labelled(&self, run: usize) -> bool {
        self.view.runs() == 1 || self.view.findings.comparison_of(run).is_some()
    }

    fn ceiling(&self) -> Option<f64> {
        self.view.throughput?.ceiling
    }

    fn curves(&self, sweep: usize) -> impl Iterator<Item = &'a ScalingCurve> {
        self.scaling.iter().copied().filter(move |curve| curve.sweep_at == sweep)
    }

    /// The models of a sweep that fit.
    fn models(&self, sweep: usize) -> impl Iterator<Item = &'a CostModel> {
        let fits = self.fits.iter().filter(move |fit| fit.sweep_at == sweep);
        fits.flat_map(|fit| &fit.models).filter(|model| model.order.is_some() && model.curve.len() > 1)
    }

    /// Perfect scaling, in the unit that is drawn.
    fn ideal(&self, curve: &'a ScalingCurve) -> impl Iterator<Item = (f64, f64)> {
        curve.points.iter().filter_map(move |point| {
            if self.view.rates().is_none() {
                return Some((point.x, point.ideal));
            }
            Some((point.x, self.measured(curve.sweep_at, curve.run_at, point.x)? / point.efficiency))
        })
    }

    /// Draws each model's curve, and names as many as there is room for in the top left corner.
    fn draw_models(&self, canvas: &mut Canvas, panel: &Panel, sweep: usize) {
        let (left, room) = (panel.area.left + 4.0, panel.area.width() * 0.5);
        let mut lines = (0..3).map(|line| panel.area.top + 6.0 + f64::from(line) * (LINE - 1.5));
        for model in self.models(sweep) {
            let mark = self.view.mark(model.run_at);
            let pen = Pen::new(mark.colour, mark.line_width());
            for stretch in model.curve.split(|&(_, value)| !panel.y.contains(value)) {
                canvas.line(stretch.iter().map(|&point| panel.at(point)), pen);
            }
            if let Some(y) = lines.next() {
                let is_long = TICK.width(&model.formula) > room;
                let text = model.order.as_ref().filter(|_| is_long).unwrap_or(&model.formula);
                canvas.mark((left, y), mark);
                canvas.text(&TICK.fit(text, room), (left + 5.0, y), VALUE, Align::Left);
            }
        }
        if self.fits.iter().any(|fit| fit.sweep_at == sweep && fit.growth_differs)
            && let Some(y) = lines.next()
        {
            canvas.text(
                "the order of growth differs",
                (left - 2.0, y),
                TICK.strong(Colour::Ink),
                Align::Left,
            );
        }
    }

    /// What a run measured at a place in a sweep, in the unit that is drawn.
    fn measured(&self, sweep: usize, run: usize, x: f64) -> Option<f64> {
        let points = &self.view.group.sweeps[sweep].points;
        let row = points.get(points.partition_point(|point| point.x < x))?.row;
        Some(self.view.reading(row, run)?.center)
    }

    fn draw_peak(&self, canvas: &mut Canvas, panel: &Panel, peak: &Peak) {
        // The peak itself is in base units, even where the figure shows percentages.
        let Some(top) = self.measured(peak.sweep_at, peak.run_at, peak.at) else { return };
        let area = panel.area;
        let ring = Mark { shape: Shape::Ring, colour: Colour::Ink, radius: 2.6, layer: Layer::Mark };
        let (peak_x, y) = panel.at((peak.at, top));
        canvas.mark((peak_x, y), ring);
        let has_ceiling_above =
            self.ceiling().is_some_and(|ceiling| (-2.0..13.0).contains(&(y - panel.y_of(ceiling))));
        let label_y = if has_ceiling_above { y + 10.0 } else { y - 7.5 };
        let text = format!("peak {}", display::value(top, self.view.unit()));
        canvas.text_within(&text, (peak_x, label_y), VALUE, (area.left, area.right));
        if let Some(half_at) = peak.half_at {
            let (x, y) = panel.at((half_at, top / 2.0));
            canvas.dashed(&[(x, y), (x, area.bottom)], AXIS);
            canvas.mark((x, y), ring);
            let is_apart = (y - 5.0 - label_y).abs() > 8.0 || x + VALUE.width(&text) < peak_x;
            // The curve rises through this point, so the space above and to its left is free.
            if x - 5.0 - VALUE.width(HALF) > area.left && is_apart {
                canvas.text(HALF, (x - 5.0, y - 5.0), VALUE, Align::Right);
            }
        }
    }
}
