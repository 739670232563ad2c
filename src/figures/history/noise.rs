//! The noisiest cases, each with the smallest slowdown that one run would reveal.

use crate::display;
use crate::figures::axis::{Axis, Panel};
use crate::figures::drawing::theme::{GRID, LABEL, NOTE, TICK, VALUE};
use crate::figures::drawing::{Align, Area, Canvas, Layer, Palette};
use crate::figures::{Detail, Figure, Subject, runs};
use crate::model::{Findings, History, Noise};
use crate::order::Sort;
use crate::words;

const ROW: f64 = 12.5;
/// The room for a bar's label and for the column of deviations.
const NUMBERS: f64 = 85.0;

/// Nothing if the history is too short to show noise.
pub fn draw(findings: &Findings, history: &History, palette: &Palette) -> Option<Figure> {
    let mut cases: Vec<&Noise> = history.noisiest.iter().filter(|case| case.detectable.is_finite()).collect();
    cases.order_by(|a, b| b.detectable.total_cmp(&a.detectable));
    let largest = cases.first()?.detectable;
    let groups =
        Vec::from_iter(cases.iter().map(|it| words::group_title(&findings.groups[it.group_at], findings)));
    // A group is named only where that adds something.
    let is_named = |case: &Noise, group: &str| findings.groups.len() > 1 && *group != *case.label;
    let places =
        cases.iter().zip(&groups).map(|(case, group)| if is_named(case, group) { &**group } else { "" });
    let room = 290.0 - NOTE.widest(places.clone()).min(160.0);
    let labels = LABEL.fit_all(cases.iter().map(|case| &*case.label), room);
    let groups_at = LABEL.widest(&labels) + 10.0;
    let places = NOTE.fit_all(places, 300.0 - groups_at);

    let mut canvas = Canvas::new(palette);
    let top = canvas.heading(0.0, "Smallest detectable change", "in a single run", &[]) + 2.0;
    canvas.text("Usual noise", (Figure::WIDTH, top - 7.5), TICK, Align::Right);
    let x = Axis::plain(0.0, largest - 1.0);
    let left = groups_at + NOTE.widest(&places) + 10.0;
    for (at, case) in cases.iter().enumerate() {
        let row = Area::new((0.0, top + at as f64 * ROW), Figure::WIDTH, ROW);
        let panel = Panel::horizontal(Area { left, right: row.right - NUMBERS, ..row }, &x);
        let (y, end) = (row.centre().1, panel.x_of(case.detectable - 1.0));
        let (size, deviation) = (display::size(case.detectable), display::percent(case.deviation));
        canvas.line([(row.left, row.top), (row.right, row.top)], GRID);
        canvas.text(&labels[at], (0.0, y), LABEL, Align::Left);
        canvas.text(&places[at], (groups_at, y), NOTE, Align::Left);
        canvas.rectangle(Area::between((left, y - 3.4), (end, y + 3.4)), runs::LONE.colour, Layer::Bar);
        canvas.text(&size, (end + 3.5, y), VALUE, Align::Left);
        canvas.text(&deviation, (row.right, y), NOTE, Align::Right);
        canvas.hotspot(
            row,
            Detail::Text(format!(
                "{}\n{}\ndetectable: {size}, usual noise: {deviation}",
                case.label, groups[at]
            )),
        );
    }
    let bottom = top + cases.len() as f64 * ROW;
    canvas.line([(0.0, bottom), (Figure::WIDTH, bottom)], GRID);
    let title = format!(
        "In the noisiest benchmark, a change of less than {} could go unseen",
        display::size(largest)
    );
    let alt = format!("Bars of the smallest detectable change in the noisiest benchmarks. {title}.");
    Some(canvas.finish(bottom + 1.0, Subject::Noise, title, alt))
}
