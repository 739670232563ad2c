//! One run's values as a line, from a handful of points to many thousands.

use crate::explain::Reading;
use crate::figures::axis::Panel;
use crate::figures::drawing::theme::PAPER;
use crate::figures::drawing::{Canvas, Layer, Mark, Pen, Point};
use crate::figures::runs;
use crate::model::Findings;

/// Points closer than this on average are a line in a band, without marks or whiskers.
const CROWDED: f64 = 6.0;
/// The width in points of the columns in which a crowded line keeps only its extremes.
const COLUMN: f64 = 1.0;

/// How a series is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub mark: Mark,
    /// A line joins the points.
    pub joined: bool,
    /// It is one of very many, so it gets a thin line and nothing else.
    pub bare: bool,
}

impl Style {
    /// A run's line.
    pub fn of(findings: &Findings, run: usize) -> Self {
        Self { mark: runs::mark(findings, run), joined: true, bare: runs::is_in_crowd(findings, run) }
    }
}

/// Draws readings by rising x. A missing one breaks the line.
pub fn draw(
    canvas: &mut Canvas,
    panel: &Panel,
    points: impl Iterator<Item = (f64, Option<Reading>)>,
    style: Style,
) {
    let points = Vec::from_iter(points);
    let is_crowded = panel.area.width() / (points.len() as f64) < CROWDED;
    let weight = if is_crowded || style.bare { 0.7 } else { 1.0 };
    let pen = Pen::new(style.mark.colour, style.mark.line_width() * weight);
    // In a crowd, each gap would cost a line of its own and be too narrow to see.
    for stretch in points.split(|(_, reading)| reading.is_none() && !is_crowded) {
        let stretch: Vec<(f64, Reading)> =
            stretch.iter().filter_map(|&(x, reading)| Some((x, reading?))).collect();
        let centres: Vec<Point> = stretch.iter().map(|&(x, reading)| panel.at((x, reading.center))).collect();
        if style.joined || is_crowded {
            canvas.line(extremes(&centres), pen);
        }
        if is_crowded && !style.bare {
            draw_band(canvas, panel, &stretch, style.mark);
        }
        if centres.len() > 1 && (is_crowded || style.bare && style.joined) {
            continue;
        }
        for (&(x, reading), &centre) in stretch.iter().zip(&centres) {
            if let Some((low, high)) = reading.interval() {
                draw_whisker(canvas, (panel.x_of(x), panel.y_of(low), panel.y_of(high)), style.mark);
            }
            canvas.mark(centre, style.mark);
        }
    }
}

/// An upright interval, unless its mark would hide it.
pub fn draw_whisker(canvas: &mut Canvas, (x, low, high): (f64, f64, f64), mark: Mark) {
    if low - high > mark.radius * 1.5 {
        canvas.line([(x, low), (x, high)], Pen::new(mark.colour, 0.7));
    }
}

fn draw_band(canvas: &mut Canvas, panel: &Panel, stretch: &[(f64, Reading)], mark: Mark) {
    let spans: Vec<(f64, f64, f64)> = (stretch.iter())
        .filter_map(|&(x, reading)| reading.interval().map(|(low, high)| (x, low, high)))
        .map(|(x, low, high)| (panel.x_of(x), panel.y_of(high), panel.y_of(low)))
        .collect();
    let columns: Vec<(f64, f64, f64)> = (spans.chunk_by(|a, b| same_column(a.0, b.0)))
        .filter_map(|column| column.iter().copied().reduce(|a, b| (a.0, a.1.min(b.1), a.2.max(b.2))))
        .collect();
    if columns.len() > 1 {
        let upper = columns.iter().map(|&(x, top, _)| (x, top));
        let lower = columns.iter().rev().map(|&(x, _, bottom)| (x, bottom));
        canvas.polygon(upper.chain(lower), canvas.blend(mark.colour, PAPER, 0.75), Layer::Bar);
    }
}

/// The highest and the lowest point of each narrow column, in order, which look the same as all of them.
fn extremes(points: &[Point]) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in points.chunk_by(|a, b| same_column(a.0, b.0)) {
        let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
        let top = (0..column.len()).min_by(by_height).unwrap_or(0);
        let bottom = (0..column.len()).max_by(by_height).unwrap_or(0);
        kept.push(column[top.min(bottom)]);
        kept.extend((top != bottom).then(|| column[top.max(bottom)]));
    }
    kept
}

fn same_column(a: f64, b: f64) -> bool {
    (a / COLUMN) as i32 == (b / COLUMN) as i32
}
