//! The roll-up of a comparison by each parameter: a table whose geomeans are also a forest plot.

use super::axis::{Axis, Panel};
use super::changes;
use super::drawing::text::Font;
use super::drawing::theme::{self, GRID, INK, LABEL, LINE, NOTE, RULE, TICK};
use super::drawing::{Align, Area, Canvas, Pen};
use crate::display;
use crate::explain::Slice;
use crate::figures::{Detail, Figure, Subject};
use crate::model::Verdict;
use crate::report::Report;

const ROW: f64 = 12.0;
const GAP: f64 = 10.0;
/// The counts' headings and the widths of their columns.
const COUNTS: [(&str, f64); 3] = [("Cases", 26.0), ("Regressed", 42.0), ("Improved", 39.0)];

/// One figure, or several if the rows would not fit on a page; none if nothing is rolled up.
pub fn draw(report: &Report, comparison: usize) -> Vec<Figure> {
    let Some(rollup) = report.rollups().get(comparison) else { return Vec::new() };
    let table = Table::new(report, &rollup.slices);
    let title = table.title();
    let positions: Vec<usize> = (0..rollup.slices.len()).collect();
    let parts = super::even_chunks(&positions, ((Figure::MAX_HEIGHT - 4.0 * LINE) / ROW) as usize, 1);
    let count = parts.len();
    let draw_part = |(part, positions): (usize, &[usize])| {
        let mut canvas = Canvas::default();
        let bottom = table.draw(&mut canvas, positions);
        let alt =
            format!("Forest plot of the geometric-mean change for each value of each parameter. {title}.");
        canvas.finish(bottom, Subject::Forest { comparison }, super::numbered(&title, part, count), alt)
    };
    parts.enumerate().map(draw_part).collect()
}

/// The slices with the columns that they need.
struct Table<'a> {
    report: &'a Report,
    slices: &'a [Slice],
    unit: &'a str,
    parameters: Vec<String>,
    values: Vec<String>,
}

impl<'a> Table<'a> {
    fn new(report: &'a Report, slices: &'a [Slice]) -> Self {
        let names = |pick: fn(&Slice) -> &str| slices.iter().map(pick).collect::<Vec<_>>();
        let parameters = LABEL.strong(INK).fit_all(&names(|slice| &slice.parameter), 56.0);
        let values =
            LABEL.fit_all(&names(|slice| &slice.value), 165.0 - LABEL.strong(INK).widest(&parameters));
        Self { report, slices, unit: report.findings.unit(&report.findings.metric), parameters, values }
    }

    fn change(&self, slice: &Slice) -> String {
        display::change(slice.geomean.speedup, &self.report.findings.metric, self.unit)
    }

    fn title(&self) -> String {
        let by_speedup = |a: &&Slice, b: &&Slice| a.geomean.speedup.total_cmp(&b.geomean.speedup);
        let describe = |slice: &Slice| {
            let value = display::shortened(&slice.value, 40);
            format!("{} = {value} ({})", display::shortened(&slice.parameter, 30), self.change(slice))
        };
        match (self.slices.iter().min_by(by_speedup), self.slices.iter().max_by(by_speedup)) {
            _ if self.slices.iter().all(|slice| self.tone(slice) == Verdict::Inconclusive) => {
                "On average, no value of any parameter shows a clear change".into()
            }
            (Some(worst), Some(best)) if worst.geomean.speedup < best.geomean.speedup => {
                format!("On average, {} fared worst and {} best", describe(worst), describe(best))
            }
            _ => "Every value of every parameter fared the same".into(),
        }
    }

    /// A geomean is marked as a change only if all of its interval is one, and it reaches the threshold.
    fn tone(&self, slice: &Slice) -> Verdict {
        let (mean, threshold) = (slice.geomean, changes::threshold(self.report));
        match mean.low.zip(mean.high) {
            Some((_, high)) if high < 1.0 && mean.speedup <= threshold.recip() => Verdict::Regressed,
            Some((low, _)) if low > 1.0 && mean.speedup >= threshold => Verdict::Improved,
            _ => Verdict::Inconclusive,
        }
    }

    fn draw(&self, canvas: &mut Canvas, positions: &[usize]) -> f64 {
        let values_at = LABEL.strong(INK).widest(&self.parameters).max(36.0) + GAP;
        let counts_at = values_at + LABEL.widest(&self.values).max(24.0) + 3.0;
        let intervals = NOTE.widest(self.slices.iter().filter_map(|slice| slice.geomean.interval_text()));
        let factors_at = Figure::WIDTH - if intervals > 0.0 { intervals + GAP } else { 0.0 };
        let left = counts_at + COUNTS.iter().map(|(_, width)| width).sum::<f64>() + GAP * 1.5;
        let body = Area::new((0.0, LINE + 1.0), Figure::WIDTH, positions.len() as f64 * ROW);
        let area = Area { left, right: factors_at - 36.0 - GAP, ..body };

        let threshold = changes::threshold(self.report);
        let means = self
            .slices
            .iter()
            .map(|Slice { geomean, .. }| [Some(geomean.speedup), geomean.low, geomean.high]);
        let x = Axis::change_column(changes::range(means, threshold), area.width());
        let panel = Panel { area, x: &x, y: &x };
        panel.draw_change_frame(
            canvas,
            display::direction_words(&self.report.findings.metric, self.unit),
            threshold,
        );

        let numbers = |canvas: &mut Canvas, y: f64, cells: [(String, _); 5]| {
            let counts = COUNTS.iter().scan(counts_at, |x, (_, width)| {
                *x += width;
                Some(*x)
            });
            for (x, (text, font)) in counts.chain([factors_at, Figure::WIDTH]).zip(cells) {
                canvas.text(&text, (x, y), font, Align::Right);
            }
        };
        let interval = if intervals > 0.0 { "Interval" } else { "" };
        let headings = [COUNTS[0].0, COUNTS[1].0, COUNTS[2].0, "Geomean", interval];
        numbers(canvas, LINE / 2.0 + 1.0, headings.map(|heading| (heading.into(), TICK)));
        canvas.text("Parameter", (0.0, LINE / 2.0 + 1.0), TICK, Align::Left);
        canvas.text("Value", (values_at, LINE / 2.0 + 1.0), TICK, Align::Left);

        for (line, &at) in positions.iter().enumerate() {
            let (slice, row) =
                (&self.slices[at], Area::new((0.0, body.top + line as f64 * ROW), body.width(), ROW));
            let y = row.centre().1;
            if line == 0 || self.slices[at - 1].parameter != slice.parameter {
                canvas.line([(row.left, row.top), (row.right, row.top)], Pen { colour: RULE, ..GRID });
                canvas.text(&self.parameters[at], (0.0, y), LABEL.strong(INK), Align::Left);
            }
            canvas.text(&self.values[at], (values_at, y), LABEL, Align::Left);
            numbers(canvas, y, self.numbers(slice));
            let (mean, mark) = (slice.geomean, changes::mark(self.tone(slice)));
            panel.draw_estimate(canvas, y, (mean.speedup, mean.low.zip(mean.high)), mark);
            let text = format!("{} {}\n{}", slice.parameter, slice.value, self.change(slice));
            canvas.hotspot(row, Detail::Text(text));
        }
        canvas.line([(body.left, body.bottom), (body.right, body.bottom)], Pen { colour: RULE, ..GRID });
        body.bottom + Panel::FOOT + 1.0
    }

    fn numbers(&self, slice: &Slice) -> [(String, Font); 5] {
        let count = |verdict| match slice.counts.of(verdict) {
            0 => ("0".into(), NOTE),
            count => (display::count(count), LABEL.coloured(theme::verdict_colour(verdict))),
        };
        [
            (display::count(slice.counts.total()), LABEL),
            count(Verdict::Regressed),
            count(Verdict::Improved),
            (slice.geomean.factor_text(), theme::verdict_font(self.tone(slice))),
            (slice.geomean.interval_text().unwrap_or_default(), NOTE),
        ]
    }
}
