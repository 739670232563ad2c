//! A panel of cases' changes, with the speedup on the vertical axis.

use rustc_hash::FxHashSet;

use super::series::draw_whisker;
use crate::figures::axis::Panel;
use crate::figures::changes;
use crate::figures::drawing::theme::{self, TICK};
use crate::figures::drawing::{Align, Area, Canvas, Mark, Point, Shape};
use crate::figures::group::GroupView;
use crate::model::{Finding, Verdict};

/// Marks closer than this on average shrink, and those that do not stand out become dots.
const CROWDED: f64 = 3.5;
/// A square of this side holds one such dot, since more would add nothing to the picture.
const DOT_SQUARE: f64 = 1.5;

/// Draws the changes of some rows, each at its place on the horizontal axis.
/// However many there are, every one that stands out is drawn.
pub fn draw(canvas: &mut Canvas, panel: &Panel, view: &GroupView, rows: &[(f64, usize)]) {
    let findings = view.findings;
    draw_thresholds(canvas, panel, view, rows);
    let candidates = findings.comparisons.len() as f64;
    let room = panel.area.width() / (rows.len() as f64 * candidates);
    let has_intervals = rows.len() * findings.comparisons.len() <= changes::MOST_INTERVALS;
    let is_crowded = room < CROWDED;
    let size = if is_crowded { 0.7 } else { (room / 7.0).clamp(0.75, 1.0) };
    // Candidates stand side by side, so that their intervals do not cover each other.
    let stagger = (room * 0.6).min(5.0).min(14.0 / candidates);

    let mut dotted = FxHashSet::default();
    let mut drawn: Vec<(Point, &Finding)> = Vec::new();
    let cases = rows.iter().flat_map(|&(x, row)| view.changes(row).map(move |case| (x, case)));
    for (x, (comparison, case)) in cases {
        let Some(speedup) = changes::position(case) else { continue };
        let x = panel.x_of(x) + (comparison as f64 - (candidates - 1.0) / 2.0) * stagger;
        let at = (x, panel.y_of(speedup));
        let mark = changes::mark_in(findings, comparison, case.verdict).scaled(size);
        if !is_crowded || changes::stands_out(case.verdict) {
            if let Some((low, high)) = case.low.zip(case.high).filter(|_| has_intervals) {
                draw_whisker(canvas, (x, panel.y_of(low), panel.y_of(high)), mark);
            }
            canvas.mark(at, mark);
        } else if dotted.insert(((at.0 / DOT_SQUARE) as i32, (at.1 / DOT_SQUARE) as i32)) {
            canvas.mark(at, Mark { shape: Shape::Square, radius: 0.75, ..mark });
        } else {
            continue;
        }
        drawn.push((at, case));
    }
    label_extremes(canvas, panel, &drawn);
}

/// The line of no change, in a band that is as wide at each row as that row's threshold.
fn draw_thresholds(canvas: &mut Canvas, panel: &Panel, view: &GroupView, rows: &[(f64, usize)]) {
    let mut stretches = rows.chunk_by(|a, b| view.threshold(a.1) == view.threshold(b.1)).peekable();
    let mut left = panel.area.left;
    while let Some(stretch) = stretches.next() {
        let (last, row) = stretch[stretch.len() - 1];
        let right = stretches
            .peek()
            .map_or(panel.area.right, |next| panel.x_of(last).midpoint(panel.x_of(next[0].0)));
        Panel { area: Area { left, right, ..panel.area }, ..*panel }
            .draw_level_threshold(canvas, view.threshold(row));
        left = right;
    }
}

/// Writes the worst regression and the best improvement beside their marks, where there is room.
fn label_extremes(canvas: &mut Canvas, panel: &Panel, drawn: &[(Point, &Finding)]) {
    let with = |wanted: &'static [Verdict]| drawn.iter().filter(|(_, case)| wanted.contains(&case.verdict));
    let by_height = |a: &&(Point, _), b: &&(Point, _)| f64::total_cmp(&a.0.1, &b.0.1);
    let worst = with(&[Verdict::Regressed, Verdict::Suspect]).max_by(by_height);
    let best = with(&[Verdict::Improved]).min_by(by_height);

    let [left_end, right_end] = panel.level(1.0);
    let mut taken = vec![Area::between(left_end, right_end)];
    for &(at, case) in worst.into_iter().chain(best) {
        let (text, font) = (case.change_text(), TICK.strong(theme::verdict_font(case.verdict).colour));
        // A label keeps further from the other marks than from its own, so that it is clear whose it is.
        let footprint = |&((x, y), other): &(Point, &Finding)| {
            let reach = if (x, y) == at { 3.5 } else { 9.0 };
            let (low, high) =
                other.low.zip(other.high).map_or((y, y), |(low, high)| (panel.y_of(low), panel.y_of(high)));
            Area::between((x - reach, high.min(y - 3.0)), (x + reach, low.max(y + 3.0)))
        };
        let is_free = |label: &Area| {
            let mut obstacles = taken.iter().copied().chain(drawn.iter().map(footprint));
            let is_gain_among_losses = case.verdict == Verdict::Improved && label.top > left_end.1;
            panel.area.holds(label) && !is_gain_among_losses && !obstacles.any(|other| other.meets(label))
        };
        if let Some(label) = places_around(at, font.width(&text), panel.area).into_iter().find(is_free) {
            canvas.text(&text, (label.left, label.centre().1), font, Align::Left);
            taken.push(label);
        }
    }
}

/// Where a label of this width might stand by a mark, best first.
fn places_around((x, y): Point, width: f64, within: Area) -> [Area; 6] {
    let (right, left) = (x + 5.5, x - 5.5 - width);
    let centred = (x - width / 2.0).min(within.right - width).max(within.left);
    let places =
        [(right, y), (left, y), (centred, y + 8.5), (centred, y - 8.5), (right, y + 7.0), (left, y + 7.0)];
    places.map(|(x, y)| Area::new((x, y - 3.5), width, 7.0))
}
