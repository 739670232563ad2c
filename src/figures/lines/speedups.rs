//! A panel of cases' changes, with the speedup on the vertical axis.

use super::series::draw_whisker;
use crate::figures::axis::Panel;
use crate::figures::changes::{self, Crowd};
use crate::figures::drawing::theme::{self, TICK};
use crate::figures::drawing::{Align, Area, Canvas, Mark, Point, Shape};
use crate::figures::group::GroupView;
use crate::model::{CaseComparison, Verdict};

/// Marks closer than this on average shrink, and those that do not stand out become dots.
const CROWDED: f64 = 3.5;

/// Draws the changes of some rows, each at its place on the horizontal axis.
/// However many there are, every one that stands out is drawn.
pub fn draw(canvas: &mut Canvas, panel: &Panel, view: &GroupView, rows: &[(f64, usize)]) {
    let report = view.report;
    panel.draw_level_threshold(canvas, changes::threshold(report));
    let candidates = report.comparisons.len() as f64;
    let room = panel.area.width() / (rows.len() as f64 * candidates);
    let is_crowded = room < CROWDED;
    let size = if is_crowded { 0.7 } else { (room / 7.0).clamp(0.75, 1.0) };
    // Candidates stand side by side, so that their intervals do not cover each other.
    let stagger = (room * 0.6).min(5.0).min(14.0 / candidates);

    let mut crowd = Crowd::default();
    let mut drawn: Vec<(Point, &CaseComparison)> = Vec::new();
    for (x, (comparison, case)) in
        rows.iter().flat_map(|&(x, row)| view.changes(row).map(move |case| (x, case)))
    {
        let Some(speedup) = changes::position(case) else { continue };
        let x = panel.x_of(x) + (comparison as f64 - (candidates - 1.0) / 2.0) * stagger;
        let at = (x, panel.y_of(speedup));
        let mark = changes::mark_in(report, comparison, case.verdict).scaled(size);
        if !is_crowded || changes::stands_out(case.verdict) {
            if let Some((low, high)) = case.low.zip(case.high).filter(|_| room > 0.5) {
                draw_whisker(canvas, (x, panel.y_of(low), panel.y_of(high)), mark);
            }
            canvas.mark(at, mark);
        } else if crowd.admits(at) {
            canvas.mark(at, Mark { shape: Shape::Square, radius: 0.75, ..mark });
        } else {
            continue;
        }
        drawn.push((at, case));
    }
    label_extremes(canvas, panel, &drawn);
}

/// Writes the worst regression and the best improvement beside their marks, where there is room.
fn label_extremes(canvas: &mut Canvas, panel: &Panel, drawn: &[(Point, &CaseComparison)]) {
    let with = |wanted: &'static [Verdict]| drawn.iter().filter(|(_, case)| wanted.contains(&case.verdict));
    let by_height = |a: &&(Point, _), b: &&(Point, _)| f64::total_cmp(&a.0.1, &b.0.1);
    let worst = with(&[Verdict::Regressed, Verdict::Suspect]).max_by(by_height);
    let best = with(&[Verdict::Improved]).min_by(by_height);

    let footprint = |&((x, y), case): &(Point, &CaseComparison)| {
        let (low, high) =
            case.low.zip(case.high).map_or((y, y), |(low, high)| (panel.y_of(low), panel.y_of(high)));
        Area::between((x - 3.5, high.min(y - 3.0)), (x + 3.5, low.max(y + 3.0)))
    };
    let [left_end, right_end] = panel.level(1.0);
    let mut taken: Vec<Area> =
        drawn.iter().map(footprint).chain([Area::between(left_end, right_end)]).collect();
    for &((x, y), case) in worst.into_iter().chain(best) {
        let (text, font) = (case.change_text(), TICK.strong(theme::verdict_font(case.verdict).colour));
        let (width, area) = (font.width(&text), panel.area);
        let (right, left) = (x + 5.5, x - 5.5 - width);
        let centred = (x - width / 2.0).min(area.right - width).max(area.left);
        let places = [
            (right, y),
            (left, y),
            (centred, y + 8.5),
            (centred, y - 8.5),
            (right, y + 7.0),
            (left, y + 7.0),
        ];
        let is_on_its_side = |label: &Area| (label.top > left_end.1) == (case.verdict != Verdict::Improved);
        let is_free = |label: &Area| {
            area.holds(label) && is_on_its_side(label) && !taken.iter().any(|other| other.meets(label))
        };
        let mut labels = places.into_iter().map(|(x, y)| Area::new((x, y - 3.5), width, 7.0));
        if let Some(label) = labels.find(is_free) {
            canvas.text(&text, (label.left, label.centre().1), font, Align::Left);
            taken.push(label);
        }
    }
}
