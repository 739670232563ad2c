//! The roll-up of a comparison by each parameter: a table whose geomeans are also a forest plot.

use super::axis::{Axis, Panel};
use super::drawing::text::Font;
use super::drawing::theme::{self, GRID, LABEL, LINE, NAME, NOTE, TICK};
use super::drawing::{Align, Area, Canvas, Colour, Palette, Pen};
use super::{Detail, Figure, Subject, changes};
use crate::display;
use crate::explain::{Reading, Slice};
use crate::model::{Findings, Geomean, Verdict};

const ROW: f64 = 12.0;
const GAP: f64 = 10.0;
const RULE: Pen = Pen { colour: Colour::Rule, ..GRID };
/// The widths of the columns of counts.
const COUNTS: [f64; 3] = [30.0, 31.0, 31.0];

/// Nothing if nothing is rolled up. A roll-up has no more slices than fit on a page.
pub fn draw(findings: &Findings, comparison: usize, slices: &[Slice], palette: &Palette) -> Option<Figure> {
    slices.first()?;
    let parameters = NAME.fit_all(slices.iter().map(|slice| &*slice.parameter), 56.0);
    let values = LABEL.fit_all(slices.iter().map(|slice| &*slice.value), 140.0 - NAME.widest(&parameters));
    let table = Table { findings, slices, parameters, values };
    let title = table.title();
    let alt = format!("Forest plot of the geometric-mean change for each value of each parameter. {title}.");
    let mut canvas = Canvas::new(palette);
    let bottom = table.draw(&mut canvas);
    Some(canvas.finish(bottom, Subject::Forest { comparison }, title, alt))
}

/// The slices with the columns that they need.
struct Table<'a> {
    findings: &'a Findings,
    slices: &'a [Slice],
    parameters: Vec<String>,
    values: Vec<String>,
}

impl Table<'_> {
    fn change(&self, slice: &Slice) -> String {
        changes::text(self.findings, slice.geomean.speedup)
    }

    fn interval(&self, slice: &Slice) -> Option<String> {
        slice.geomean.range_text(changes::words(self.findings))
    }

    fn title(&self) -> String {
        let by_speedup = |a: &&Slice, b: &&Slice| a.geomean.speedup.total_cmp(&b.geomean.speedup);
        let describe = |slice: &Slice| {
            let value = display::shortened(&slice.value, 40);
            format!("{} = {value} ({})", display::shortened(&slice.parameter, 30), self.change(slice))
        };
        match (self.slices.iter().min_by(by_speedup), self.slices.iter().max_by(by_speedup)) {
            _ if self.slices.iter().all(|slice| slice.verdict == Verdict::Inconclusive) => {
                "On average, no value of any parameter shows a clear change".into()
            }
            (Some(worst), Some(best)) if self.change(worst) != self.change(best) => {
                format!("On average, {} fared worst and {} best", describe(worst), describe(best))
            }
            _ => format!("Every value of every parameter fared the same: {}", self.change(&self.slices[0])),
        }
    }

    fn draw(&self, canvas: &mut Canvas) -> f64 {
        let values_at = NAME.widest(&self.parameters).max(36.0) + GAP;
        let counts_at = values_at + LABEL.widest(&self.values).max(24.0) + 3.0;
        let intervals = NOTE.widest(self.slices.iter().filter_map(|slice| self.interval(slice)));
        let means = NAME.widest(self.slices.iter().map(|slice| self.change(slice))).max(54.0);
        let means_at = Figure::WIDTH - if intervals > 0.0 { intervals + GAP } else { 0.0 };
        let left = counts_at + COUNTS.iter().sum::<f64>() + GAP * 1.5;
        let body = Area::new((0.0, LINE + 1.0), Figure::WIDTH, self.slices.len() as f64 * ROW);
        let area = Area { left, right: means_at - means - GAP, ..body };

        let threshold = changes::threshold(self.findings);
        let means = self.slices.iter().map(|slice| slice.geomean);
        let range = changes::range(means.map(|mean| [Some(mean.speedup), mean.low, mean.high]), threshold);
        let x = Axis::change_column(range, area.width());
        let panel = Panel::horizontal(area, &x);
        panel.draw_change_frame(canvas, changes::words(self.findings), threshold);

        let numbers = |canvas: &mut Canvas, y: f64, cells: [(String, _); 5]| {
            let counts = COUNTS.iter().scan(counts_at, |x, width| {
                *x += width;
                Some(*x)
            });
            for (x, (text, font)) in counts.chain([means_at, Figure::WIDTH]).zip(cells) {
                canvas.text(&text, (x, y), font, Align::Right);
            }
        };
        let interval = if intervals > 0.0 { "Interval" } else { "" };
        let (gain, loss) = changes::words(self.findings);
        let [gain, loss] = [gain, loss].map(display::capitalised);
        let headings = ["Total", &loss, &gain, "Geometric mean", interval];
        numbers(canvas, LINE / 2.0 + 1.0, headings.map(|heading| (heading.into(), TICK)));
        canvas.text("Parameter", (0.0, LINE / 2.0 + 1.0), TICK, Align::Left);
        canvas.text("Value", (values_at, LINE / 2.0 + 1.0), TICK, Align::Left);

        for (at, slice) in self.slices.iter().enumerate() {
            let row = Area::new((0.0, body.top + at as f64 * ROW), body.width(), ROW);
            let y = row.centre().1;
            if at == 0 || self.slices[at - 1].parameter != slice.parameter {
                canvas.line([(row.left, row.top), (row.right, row.top)], RULE);
                canvas.text(&self.parameters[at], (0.0, y), NAME, Align::Left);
            }
            canvas.text(&self.values[at], (values_at, y), LABEL, Align::Left);
            numbers(canvas, y, self.numbers(slice));
            let Geomean { speedup: center, low, high, .. } = slice.geomean;
            panel.draw_estimate(canvas, y, Reading { center, low, high }, changes::mark(slice.verdict));
            let text = format!("{} {}\n{}", slice.parameter, slice.value, self.change(slice));
            canvas.hotspot(row, Detail::Text(text));
        }
        canvas.line([(body.left, body.bottom), (body.right, body.bottom)], RULE);
        body.bottom + Panel::FOOT + 1.0
    }

    fn numbers(&self, slice: &Slice) -> [(String, Font); 5] {
        let count = |count, verdict| match count {
            0 => ("0".into(), NOTE),
            count => (display::count(count), LABEL.coloured(theme::verdict_colour(verdict))),
        };
        let worse =
            if slice.counts.of(Verdict::Regressed) > 0 { Verdict::Regressed } else { Verdict::Suspect };
        [
            (display::count(slice.counts.total()), LABEL),
            count(slice.counts.matching(Verdict::is_worse), worse),
            count(slice.counts.of(Verdict::Improved), Verdict::Improved),
            (self.change(slice), theme::verdict_font(slice.verdict)),
            (self.interval(slice).unwrap_or_default(), NOTE),
        ]
    }
}
