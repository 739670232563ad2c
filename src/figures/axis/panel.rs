//! A rectangle of a figure with its two axes.

use super::Axis;
use crate::explain::Reading;
use crate::figures::Figure;
use crate::figures::drawing::theme::{AXIS, BAND, GRID, LINE, TICK};
use crate::figures::drawing::{Align, Area, Canvas, Layer, Mark, Pen, Point};

/// Between a panel's left edge and its labels.
pub const LABEL_GAP: f64 = 5.0;
const TICK_LENGTH: f64 = 2.5;

/// Maps values to places on the canvas.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub area: Area,
    pub x: &'a Axis,
    pub y: &'a Axis,
}

impl<'a> Panel<'a> {
    /// The room that the horizontal axis takes below a panel.
    pub const FOOT: f64 = 13.0;

    /// A panel with only a horizontal axis.
    pub fn horizontal(area: Area, x: &'a Axis) -> Self {
        Self { area, x, y: x }
    }

    /// The area of a panel that is as wide as the labels of its vertical axis allow.
    pub fn wide_area(y: &Axis, top: f64, height: f64) -> Area {
        Area { left: y.margin(), top, right: Figure::WIDTH, bottom: top + height }
    }

    pub fn x_of(&self, value: f64) -> f64 {
        self.area.left + self.x.share(value) * self.area.width()
    }

    pub fn y_of(&self, value: f64) -> f64 {
        self.area.bottom - self.y.share(value) * self.area.height()
    }

    pub fn at(&self, (x, y): (f64, f64)) -> Point {
        (self.x_of(x), self.y_of(y))
    }

    /// The part between two values of the horizontal axis.
    pub fn column(&self, from: f64, to: f64) -> Area {
        Area { left: self.x_of(from), right: self.x_of(to), ..self.area }
    }

    /// The column around a whole number of the horizontal axis.
    pub fn slot(&self, at: usize) -> Area {
        self.column(at as f64 - 0.5, at as f64 + 0.5)
    }

    /// A line across the panel at a value of the vertical axis.
    pub fn level(&self, value: f64) -> [Point; 2] {
        [(self.area.left, self.y_of(value)), (self.area.right, self.y_of(value))]
    }

    /// A line down the panel at a value of the horizontal axis.
    pub fn upright(&self, value: f64) -> [Point; 2] {
        [(self.x_of(value), self.area.top), (self.x_of(value), self.area.bottom)]
    }

    /// A light line at each tick of the vertical axis.
    pub fn draw_grid(&self, canvas: &mut Canvas) {
        for tick in &self.y.ticks {
            canvas.line(self.level(tick.value), GRID);
        }
    }

    /// The grid with its labels.
    pub fn draw_y_axis(&self, canvas: &mut Canvas) {
        self.draw_grid(canvas);
        for tick in &self.y.ticks {
            canvas.text(&tick.text, (self.area.left - LABEL_GAP, self.y_of(tick.value)), TICK, Align::Right);
        }
    }

    pub fn draw_axes(&self, canvas: &mut Canvas) {
        self.draw_y_axis(canvas);
        self.draw_x_axis(canvas);
    }

    /// The horizontal axis along the bottom, with its ticks and labels.
    pub fn draw_x_axis(&self, canvas: &mut Canvas) {
        let Area { left, right, bottom, .. } = self.area;
        canvas.line([(left, bottom), (right, bottom)], AXIS);
        for tick in &self.x.ticks {
            let x = self.x_of(tick.value);
            canvas.line([(x, bottom), (x, bottom + TICK_LENGTH)], AXIS);
        }
        self.draw_x_labels(canvas);
    }

    pub fn draw_x_labels(&self, canvas: &mut Canvas) {
        let bounds = ((self.area.left - 6.0).max(0.0), (self.area.right + 6.0).min(Figure::WIDTH));
        for tick in &self.x.ticks {
            canvas.text_within(&tick.text, (self.x_of(tick.value), self.area.bottom + 8.5), TICK, bounds);
        }
    }

    /// For speedups on the vertical axis: the line of no change, in the band of the `threshold` factor.
    pub fn draw_level_threshold(&self, canvas: &mut Canvas, threshold: f64) {
        let band = Area { top: self.y_of(threshold), bottom: self.y_of(threshold.recip()), ..self.area };
        canvas.rectangle(band, BAND, Layer::Backdrop);
        canvas.line(self.level(1.0), AXIS);
    }

    /// For speedups on the horizontal axis: the words for a gain and a loss above the panel, the
    /// threshold's band, a line at each tick, and the labels below.
    pub fn draw_change_frame(&self, canvas: &mut Canvas, (gain, loss): (&str, &str), threshold: f64) {
        if threshold > 1.0 {
            canvas.rectangle(self.column(threshold.recip(), threshold), BAND, Layer::Backdrop);
        }
        for tick in &self.x.ticks {
            canvas.line(self.upright(tick.value), if tick.value == 1.0 { AXIS } else { GRID });
        }
        self.draw_x_labels(canvas);
        let (zero, y) = (self.x_of(1.0), self.area.top - LINE / 2.0);
        canvas.text(&format!("← {loss}"), (zero - 3.5, y), TICK, Align::Right);
        canvas.text(&format!("{gain} →"), (zero + 3.5, y), TICK, Align::Left);
    }

    /// A value of the horizontal axis with its interval, at a height on the canvas.
    pub fn draw_estimate(&self, canvas: &mut Canvas, y: f64, estimate: Reading, mark: Mark) {
        if let Some((low, high)) = estimate.interval() {
            canvas.line([(self.x_of(low), y), (self.x_of(high), y)], Pen::new(mark.colour, 0.7));
        }
        canvas.mark((self.x_of(estimate.center), y), mark);
    }
}
