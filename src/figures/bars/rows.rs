//! A row for each case: its name, its values, and its change on an axis and in words.

use super::values::Values;
use crate::figures::axis::{Axis, Panel};
use crate::figures::changes;
use crate::figures::drawing::theme::{self, GRID, INK, LABEL, LINE, WASH};
use crate::figures::drawing::{Align, Area, Canvas, Layer};
use crate::figures::group::GroupView;
use crate::figures::{Detail, Figure};
use crate::model::Finding;

/// The height of one run's bar with its label.
pub const LANE: f64 = 8.0;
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
    /// One line, with the values as numbers.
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
        let labels: Vec<&str> = order.iter().map(|&row| &*view.group.rows[row].label).collect();
        let labels = LABEL.fit_all(&labels, if is_compared { 175.0 } else { 260.0 });
        let left = LABEL.widest(&labels).max(30.0) + GAP;
        let words = LABEL.strong(INK).widest(cases.clone().map(Finding::change_text)).max(40.0);
        let right = if is_compared { Figure::WIDTH - words - GAP } else { Figure::WIDTH };

        let values = match density {
            _ if !is_compared => Values::bars(view, order, (left, right)),
            Density::Bars => Values::bars(view, order, (left, left + (right - left) * 0.54)),
            Density::List => Values::numbers(view, order, left),
        };
        let changes = is_compared.then(|| {
            let (left, range) = (values.right() + GAP * 1.5, changes::range_of(cases, view.report));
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
    pub fn draw(&self, canvas: &mut Canvas, top: f64, positions: &[usize], heading: &str) -> f64 {
        let view = self.view;
        let mut top =
            canvas.heading(top, heading, &view.note(self.values.note()), &self.values.legend()) + 2.0;
        if self.changes.is_some() {
            top += LINE;
        }
        let body = Area::new((0.0, top), Figure::WIDTH, positions.len() as f64 * self.height);
        let flat = Axis::plain(0.0, 1.0);
        let panel = (self.changes.as_ref()).map(|(x, left, right)| Panel {
            area: Area { left: *left, right: *right, ..body },
            x,
            y: &flat,
        });

        for (line, &position) in positions.iter().enumerate() {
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
            panel.draw_change_frame(canvas, view.words(), changes::threshold(view.report));
            bottom = body.bottom + Panel::FOOT;
        }
        bottom + 1.0
    }

    fn draw_changes(&self, canvas: &mut Canvas, panel: &Panel, area: Area, row: usize) {
        let report = self.view.report;
        for (comparison, case) in self.view.changes(row) {
            let y =
                if self.has_lanes { lane(area, comparison + 1, self.view.runs()) } else { area.centre().1 };
            if let Some(speedup) = changes::position(case) {
                let mark = changes::mark_in(report, comparison, case.verdict);
                panel.draw_estimate(canvas, y, (speedup, case.low.zip(case.high)), mark);
            }
            if self.has_lanes || comparison + 1 == report.findings.comparisons.len() {
                canvas.text(
                    &case.change_text(),
                    (area.right, y),
                    theme::verdict_font(case.verdict),
                    Align::Right,
                );
            }
        }
    }
}

/// The height of the middle of one run's lane in a row.
pub fn lane(row: Area, run: usize, runs: usize) -> f64 {
    row.centre().1 + (run as f64 - (runs - 1) as f64 / 2.0) * LANE
}
