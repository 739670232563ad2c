//! The noisiest cases, each with the smallest slowdown that one run would reveal.

use crate::display;
use crate::figures::axis::{Axis, Panel};
use crate::figures::drawing::theme::{GRID, LABEL, NOTE, TICK, VALUE};
use crate::figures::drawing::{Align, Area, Canvas, Layer, Palette};
use crate::figures::{Detail, Figure, Subject, runs};
use crate::model::{Findings, History, Noise};
use crate::words::CaseNames;

const ROW: f64 = 12.5;
/// The room for a bar's label and for the column of deviations.
const NUMBERS: f64 = 85.0;

/// Nothing if the history is too short to show noise.
pub fn draw(findings: &Findings, history: &History, palette: &Palette) -> Option<Figure> {
    let mut cases: Vec<&Noise> = history.noisiest.iter().filter(|case| case.detectable.is_finite()).collect();
    cases.sort_by(|a, b| b.detectable.total_cmp(&a.detectable));
    let largest = cases.first()?.detectable;
    let case_names = CaseNames::of(findings);
    let name = |case: &&Noise| match case_names.case(&case.name, &case.label, case.group_at) {
        name if case.metric == findings.metric => name,
        name => format!("{name} ({})", case.metric),
    };
    let names: Vec<String> = cases.iter().map(name).collect();
    let labels = LABEL.fit_all(names.iter().map(String::as_str), 270.0);

    let mut canvas = Canvas::new(palette);
    let top = canvas.heading(0.0, "Smallest detectable slowdown", "in a single run", &[]) + 2.0;
    canvas.text("Run-to-run deviation", (Figure::WIDTH, top - 7.5), TICK, Align::Right);
    let x = Axis::plain(0.0, largest - 1.0);
    let left = LABEL.widest(&labels) + 10.0;
    for (at, case) in cases.iter().enumerate() {
        let row = Area::new((0.0, top + at as f64 * ROW), Figure::WIDTH, ROW);
        let panel = Panel::horizontal(Area { left, right: row.right - NUMBERS, ..row }, &x);
        let (y, end) = (row.centre().1, panel.x_of(case.detectable - 1.0));
        let (size, deviation) = (display::size(case.detectable), display::percent(case.deviation));
        canvas.line([(row.left, row.top), (row.right, row.top)], GRID);
        canvas.text(&labels[at], (0.0, y), LABEL, Align::Left);
        canvas.rectangle(Area::between((left, y - 3.4), (end, y + 3.4)), runs::LONE.colour, Layer::Bar);
        canvas.text(&size, (end + 3.5, y), VALUE, Align::Left);
        canvas.text(&deviation, (row.right, y), NOTE, Align::Right);
        canvas
            .hotspot(row, Detail::Text(format!("{}\ndetectable: {size}, deviation: {deviation}", names[at])));
    }
    let bottom = top + cases.len() as f64 * ROW;
    canvas.line([(0.0, bottom), (Figure::WIDTH, bottom)], GRID);
    let title =
        format!("In the noisiest case, a slowdown of less than {} could go unseen", display::size(largest));
    let alt = format!("Bars of the smallest detectable slowdown in the noisiest cases. {title}.");
    Some(canvas.finish(bottom + 1.0, Subject::Noise, title, alt))
}
