//! A row for each case: its name, its values, and its change on an axis and in words.

use std::ops::Range;

use super::values::{LANE, Values, lane};
use crate::explain::Reading;
use crate::figures::axis::{Axis, Panel};
use crate::figures::drawing::theme::{self, BAND, GRID, LABEL, LINE, NAME, WASH};
use crate::figures::drawing::{Align, Area, Canvas, Layer};
use crate::figures::group::GroupView;
use crate::figures::{Detail, Figure, changes};
use crate::model::Finding;

const GAP: f64 = 10.0;
/// The height of a row of one line. Rules between such rows would make a cage, so they are striped.
const TIGHT: f64 = 10.5;
/// The most that headings, legends and the axis take.
const FRAME: f64 = 7.0 * LINE;

/// How much room a case gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Density {
    /// A bar for each run.
    Bars,
    /// One line, with the values as numbers or as dots.
    List,
}

/// The columns of some rows of a group.
pub struct Rows<'a> {
    view: &'a GroupView<'a>,
    /// Positions in the group's rows, from the top down.
    order: &'a [usize],
    labels: Vec<String>,
    values: Values<'a>,
    /// The axis of speedups, with its left and right.
    changes: Option<(Axis, f64, f64)>,
    /// Each candidate's change is on a line of its own.
    has_lanes: bool,
    height: f64,
}

impl<'a> Rows<'a> {
    pub fn new(view: &'a GroupView<'a>, order: &'a [usize], density: Density) -> Self {
        let cases = order.iter().flat_map(|&row| view.changes(row)).map(|(_, case)| case);
        let is_compared = cases.clone().next().is_some();
        let labels = order.iter().map(|&row| &*view.group.rows[row].label);
        let labels = LABEL.fit_all(labels, if is_compared { 175.0 } else { 260.0 });
        let left = LABEL.widest(&labels).max(30.0) + GAP;
        let words = NAME.widest(cases.clone().map(Finding::change_text)).max(40.0);
        let right = if is_compared { Figure::WIDTH - words - GAP } else { Figure::WIDTH };

        let values = match density {
            Density::List if view.has_rivals() => Values::dots(view, order, (left, right)),
            _ if !is_compared => Values::bars(view, order, (left, right)),
            Density::Bars => Values::bars(view, order, (left, left + (right - left) * 0.54)),
            Density::List => Values::numbers(view, order, left),
        };
        let changes = is_compared.then(|| {
            let (left, range) = (values.right() + GAP * 1.5, changes::range_of(cases, view.findings));
            (Axis::change_column(range, right - left), left, right)
        });
        let has_lanes = density == Density::Bars && view.runs() > 2;
        let height = match density {
            Density::Bars if view.runs() > 1 => view.runs() as f64 * LANE + 5.0,
            _ if view.runs() == 1 && order.len() <= 20 => 14.0,
            _ => TIGHT,
        };
        Self { view, order, labels, values, changes, has_lanes, height }
    }

    pub fn per_page(&self) -> usize {
        ((Figure::MAX_HEIGHT - FRAME) / self.height) as usize
    }

    /// Draws the rows at some positions of the order under a heading, and returns where they end.
    pub fn draw(&self, canvas: &mut Canvas, top: f64, positions: Range<usize>, heading: &str) -> f64 {
        let view = self.view;
        let mut top =
            canvas.heading(top, heading, &view.note(self.values.note()), &self.values.legend()) + 2.0;
        if self.changes.is_some() {
            top += LINE;
        }
        let body = Area::new((0.0, top), Figure::WIDTH, positions.len() as f64 * self.height);
        let panel = (self.changes.as_ref())
            .map(|&(ref x, left, right)| Panel::horizontal(Area { left, right, ..body }, x));

        for (line, position) in positions.clone().enumerate() {
            let area = Area::new((0.0, top + line as f64 * self.height), Figure::WIDTH, self.height);
            let row = self.order[position];
            if self.height > TIGHT || line == 0 {
                canvas.line([(area.left, area.top), (area.right, area.top)], GRID);
            } else if line % 2 == 1 {
                canvas.rectangle(area, WASH, Layer::Backdrop);
            }
            canvas.text(&self.labels[position], (0.0, area.centre().1), LABEL, Align::Left);
            canvas.hotspot(area, Detail::Row(row));
            self.values.draw_row(canvas, area, row);
            if let Some(panel) = &panel {
                self.draw_changes(canvas, panel, area, row);
            }
        }
        canvas.line([(body.left, body.bottom), (body.right, body.bottom)], GRID);
        let mut bottom = self.values.draw_frame(canvas, body);
        if let Some(panel) = &panel {
            panel.draw_change_frame(canvas, view.words(), 1.0);
            self.draw_thresholds(canvas, panel, &self.order[positions]);
            bottom = body.bottom + Panel::FOOT;
        }
        bottom + 1.0
    }

    /// Behind each row, the band of its own threshold.
    fn draw_thresholds(&self, canvas: &mut Canvas, panel: &Panel, rows: &[usize]) {
        let mut top = panel.area.top;
        for stretch in rows.chunk_by(|&a, &b| self.view.threshold(a) == self.view.threshold(b)) {
            let (threshold, bottom) =
                (self.view.threshold(stretch[0]), top + stretch.len() as f64 * self.height);
            canvas.rectangle(
                Area { top, bottom, ..panel.column(threshold.recip(), threshold) },
                BAND,
                Layer::Backdrop,
            );
            top = bottom;
        }
    }

    fn draw_changes(&self, canvas: &mut Canvas, panel: &Panel, area: Area, row: usize) {
        let findings = self.view.findings;
        for (comparison, case) in self.view.changes(row) {
            let run = findings.comparisons[comparison].candidate;
            let y = if self.has_lanes { lane(area, run, self.view.runs()) } else { area.centre().1 };
            if let Some(center) = changes::position(case) {
                let mark = changes::mark_in(findings, comparison, case.verdict);
                panel.draw_estimate(canvas, y, Reading { center, low: case.low, high: case.high }, mark);
            }
            if self.has_lanes || comparison + 1 == findings.comparisons.len() {
                let font = theme::verdict_font(case.verdict);
                canvas.text(&case.change_text(), (area.right, y), font, Align::Right);
            }
        }
    }
}
