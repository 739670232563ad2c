//! The column of a row that shows the runs' values.

use crate::display;
use crate::explain::Reading;
use crate::figures::axis::{Axis, Panel};
use crate::figures::drawing::theme::{GRID, LABEL, LINE, NOTE, TICK, VALUE};
use crate::figures::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Pen, Swatch};
use crate::figures::group::GroupView;
use crate::figures::runs;
use crate::stats::location::extent;

/// The height of one run's bar with its label.
pub const LANE: f64 = 8.0;
/// Beyond this ratio between the cases, the small ones' bars would be too short to compare.
const WIDEST_RATIO: f64 = 20.0;
const LABEL_GAP: f64 = 3.5;

/// How values are shown. Bars always start at zero, since a bar on a logarithmic axis misleads.
enum Form {
    SharedScale(Axis),
    ScalePerRow,
    /// For one run's cases of very different size, and for rivals that share a line.
    Dots(Axis),
    /// In columns of this width, for these runs.
    Numbers(f64, Vec<usize>),
}

/// The values' column.
pub struct Values<'a> {
    view: &'a GroupView<'a>,
    form: Form,
    left: f64,
    right: f64,
    /// The room kept for the label of the longest bar.
    label_width: f64,
}

impl<'a> Values<'a> {
    /// Bars or dots for some rows, between two edges.
    pub fn bars(view: &'a GroupView<'a>, rows: &[usize], (left, right): (f64, f64)) -> Self {
        let readings = rows.iter().flat_map(|&row| view.readings(row));
        let label_width = TICK.widest(readings.map(|reading| label(view, reading))) + LABEL_GAP;
        let largest = |&row: &usize| view.readings(row).map(|reading| reading.center.abs()).reduce(f64::max);
        let sizes = extent(rows.iter().filter_map(largest).filter(|&size| size > 0.0));
        let is_wide = sizes.is_some_and(|(small, large)| large / small > WIDEST_RATIO);
        let range = view.range(rows.iter().copied());
        let form = match view.runs() {
            1 if is_wide && range.0 > 0.0 => {
                Form::Dots(Axis::logarithmic(range, view.unit(), (right - left - label_width) / 3.5))
            }
            2.. if is_wide => Form::ScalePerRow,
            _ => Form::SharedScale(from_zero(range)),
        };
        Self { view, form, left, right, label_width }
    }

    /// A dot for each run in some rows, between two edges.
    pub fn dots(view: &'a GroupView<'a>, rows: &[usize], (left, right): (f64, f64)) -> Self {
        let axis = Axis::values(view.range(rows.iter().copied()), view.unit(), (right - left) / 3.5);
        Self { view, form: Form::Dots(axis), left, right, label_width: LABEL_GAP }
    }

    /// Numbers for some rows, from an edge on. Of many runs, those of the last comparison are shown.
    pub fn numbers(view: &'a GroupView<'a>, rows: &[usize], left: f64) -> Self {
        let runs: Vec<usize> = match view.findings.comparisons.last() {
            Some(last) if view.runs() > 3 => last.runs().into(),
            _ => (0..view.runs()).collect(),
        };
        let labels = rows.iter().flat_map(|&row| view.readings(row)).map(|reading| label(view, reading));
        let width = (LABEL.widest(labels) + 8.0).max(if runs.len() > 2 { 44.0 } else { 54.0 });
        let right = left + width * runs.len() as f64;
        Self { view, form: Form::Numbers(width, runs), left, right, label_width: 0.0 }
    }

    pub fn right(&self) -> f64 {
        self.right
    }

    /// What the heading must say about the form.
    pub fn note(&self) -> Option<&'static str> {
        match &self.form {
            Form::SharedScale(_) => None,
            Form::ScalePerRow => Some("each on its own scale"),
            Form::Dots(axis) => axis.is_logarithmic().then_some("log scale"),
            Form::Numbers(..) if self.view.group.better.is_none() => Some("in the order of change"),
            Form::Numbers(..) if self.view.runs() > 2 => Some("worst first; in words, the last run’s change"),
            Form::Numbers(..) => Some("worst change first"),
        }
    }

    pub fn legend(&self) -> Vec<Entry> {
        match self.form {
            Form::Numbers(..) if self.view.runs() == 2 => Vec::new(),
            Form::Dots(_) if self.view.has_rivals() => runs::legend(self.view.findings, Swatch::Mark),
            _ => runs::legend(self.view.findings, |mark| Swatch::Block(mark.colour)),
        }
    }

    /// Draws what stands above, behind and below the rows, and returns where that ends.
    pub fn draw_frame(&self, canvas: &mut Canvas, body: Area) -> f64 {
        match &self.form {
            Form::Dots(axis) => {
                let panel = self.panel(axis, body);
                axis.ticks.iter().for_each(|tick| canvas.line(panel.upright(tick.value), GRID));
                panel.draw_x_labels(canvas);
                return body.bottom + Panel::FOOT;
            }
            Form::Numbers(width, runs) => {
                for (column, label) in runs::labels(self.view.findings, runs, width - 4.0).iter().enumerate()
                {
                    let at = (self.left + width * (column + 1) as f64, body.top - LINE / 2.0);
                    canvas.text(label, at, TICK, Align::Right);
                }
            }
            Form::SharedScale(_) | Form::ScalePerRow => {}
        }
        body.bottom
    }

    pub fn draw_row(&self, canvas: &mut Canvas, area: Area, row: usize) {
        match &self.form {
            Form::SharedScale(axis) => self.draw_lanes(canvas, &self.panel(axis, area), row),
            Form::ScalePerRow => {
                self.draw_lanes(canvas, &self.panel(&from_zero(self.view.range([row])), area), row)
            }
            Form::Dots(axis) if self.view.has_rivals() => {
                for run in 0..self.view.runs() {
                    let Some(reading) = self.view.reading(row, run) else { continue };
                    self.panel(axis, area).draw_estimate(
                        canvas,
                        area.centre().1,
                        reading,
                        self.view.mark(run),
                    );
                }
            }
            Form::Dots(axis) => self.draw_lanes(canvas, &self.panel(axis, area), row),
            Form::Numbers(width, runs) => {
                for (column, &run) in runs.iter().enumerate() {
                    let text =
                        self.view.reading(row, run).map_or("–".into(), |reading| label(self.view, reading));
                    let at = (self.left + width * (column + 1) as f64, area.centre().1);
                    canvas.text(
                        &text,
                        at,
                        if self.view.findings.baseline() == Some(run) { NOTE } else { LABEL },
                        Align::Right,
                    );
                }
            }
        }
    }

    fn panel<'b>(&self, axis: &'b Axis, area: Area) -> Panel<'b> {
        Panel::horizontal(Area { left: self.left, right: self.right - self.label_width, ..area }, axis)
    }

    fn draw_lanes(&self, canvas: &mut Canvas, panel: &Panel, row: usize) {
        let runs = self.view.runs();
        let half = if runs == 1 { panel.area.height() * 0.26 } else { LANE / 2.0 - 0.6 };
        for run in 0..runs {
            let (y, mark, zero) = (lane(panel.area, run, runs), self.view.mark(run), panel.x_of(0.0));
            let Some(reading) = self.view.reading(row, run) else {
                canvas.text("no result", (zero, y), TICK, Align::Left);
                continue;
            };
            let end = panel.x_of(reading.center);
            if matches!(self.form, Form::Dots(_)) {
                canvas.mark((end, y), mark.scaled(1.35));
            } else {
                // Even zero leaves a sliver, which tells it from a missing value.
                let end = if (end - zero).abs() < 0.4 { zero + 0.4 } else { end };
                canvas.rectangle(Area::between((zero, y - half), (end, y + half)), mark.colour, Layer::Bar);
            }
            let (low, high) =
                reading.interval().map_or((end, end), |(low, high)| (panel.x_of(low), panel.x_of(high)));
            if high - low > 1.0 {
                canvas.line([(low, y), (high, y)], Pen::new(Colour::Ink, 0.6));
            }
            let x = high.max(zero).max(end + if matches!(self.form, Form::Dots(_)) { 2.0 } else { 0.0 });
            let font = if self.view.findings.baseline() == Some(run) { TICK } else { VALUE };
            canvas.text(&label(self.view, reading), (x + LABEL_GAP, y), font, Align::Left);
        }
    }
}

/// The height of the middle of one run's lane in a row.
pub fn lane(row: Area, run: usize, runs: usize) -> f64 {
    row.centre().1 + (run as f64 - (runs - 1) as f64 / 2.0) * LANE
}

fn from_zero((low, high): (f64, f64)) -> Axis {
    Axis::plain(low.min(0.0), if low == 0.0 && high == 0.0 { 1.0 } else { high.max(0.0) })
}

/// A reading as it is written beside its bar.
pub fn label(view: &GroupView, reading: Reading) -> String {
    LABEL.fit(&display::value(reading.center, view.unit()), 66.0)
}
