//! A group without sweeps. Its size decides the form: bars, a ranked list, or an overview.

mod clusters;
mod overview;
mod rows;
mod values;

use super::changes;
use super::drawing::Canvas;
use super::group::GroupView;
use crate::figures::Figure;
use crate::model::{Better, Finding, Verdict};
use crate::order::Sort;
use rows::{Density, Rows};

/// The most bars, over all runs, that are drawn as such.
const MOST_BARS: usize = 54;
/// The most cases that are listed one by one.
const MOST_LISTED: usize = 130;

/// One figure, or several if the rows would not fit on a page.
pub fn draw(view: &GroupView) -> Vec<Figure> {
    // A case that no run measured has nothing to show, unless it failed. The title counts it.
    let is_shown = |&row: &usize| {
        view.readings(row).next().is_some()
            || view.changes(row).any(|(_, case)| case.verdict == Verdict::Failed)
    };
    let mut rows: Vec<usize> = (0..view.group.rows.len()).filter(is_shown).collect();
    if rows.is_empty() {
        rows.extend(0..view.group.rows.len());
    }
    if view.steps.is_some() && clusters::suit(view) {
        vec![clusters::draw(view)]
    } else if rows.len() * view.runs() <= MOST_BARS && view.runs() <= MOST_BARS / 2 {
        draw_rows(view, &rows, Density::Bars, "bars")
    } else if rows.len() <= MOST_LISTED {
        draw_rows(view, &worst_first(view, rows), Density::List, "a ranked list")
    } else {
        vec![overview::draw(view, &worst_first(view, rows))]
    }
}

fn draw_rows(view: &GroupView, order: &[usize], density: Density, kind: &str) -> Vec<Figure> {
    let rows = Rows::new(view, order, density);
    let draw_part = |part| {
        let mut canvas = Canvas::new(view.palette);
        let bottom = rows.draw(&mut canvas, 0.0, part, &view.quantity());
        view.finish(canvas, bottom, kind)
    };
    super::parts(order.len(), rows.per_page(), 1).map(draw_part).collect()
}

/// The rows from the worst change to the best, failures first and cases with no change to rank last.
/// Without a comparison, from the worst value to the best.
fn worst_first(view: &GroupView, rows: Vec<usize>) -> Vec<usize> {
    let higher_is_better = view.rates().is_some() || view.group.better != Some(Better::Lower);
    let key = |row: usize| {
        if view.findings.comparisons.is_empty() {
            let sign = if higher_is_better { 1.0 } else { -1.0 };
            return view.readings(row).map(|reading| reading.center * sign).reduce(f64::min);
        }
        let rank = |case: &Finding| match case.verdict {
            Verdict::Failed => Some(-1.0),
            _ => changes::position(case).map(|speedup| speedup.min(f64::MAX)),
        };
        view.changes(row).filter_map(|(_, case)| rank(case)).reduce(f64::min)
    };
    let mut rows: Vec<(f64, usize)> =
        rows.into_iter().map(|row| (key(row).unwrap_or(f64::INFINITY), row)).collect();
    rows.order_by(|a, b| a.0.total_cmp(&b.0));
    rows.into_iter().map(|(_, row)| row).collect()
}
