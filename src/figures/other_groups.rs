//! Many groups to a page: a small panel of changes for each, on a scale that its row shares.

use super::axis::{Axis, Panel, Wording};
use super::drawing::theme::{LINE, NAME, TICK};
use super::drawing::{Align, Area, Canvas};
use super::group::GroupView;
use super::lines::speedups;
use super::multiples::draw_caption;
use super::{Figure, Subject, changes};
use crate::model::{Counts, Verdict};
use crate::{display, words};

const COLUMNS: usize = 3;
const COLUMN_GAP: f64 = 12.0;
/// The room for the labels of the vertical axis.
const MARGIN: f64 = 48.0;
const WIDTH: f64 = (Figure::WIDTH - MARGIN + COLUMN_GAP) / COLUMNS as f64 - COLUMN_GAP;
const PANEL: f64 = 32.0;
const ROW_GAP: f64 = 9.0;

/// One figure, which a page may break between any two rows. Nothing if there are no groups.
pub fn draw(views: &[GroupView]) -> Option<Figure> {
    let findings = views.first()?.findings;
    let cases = views.iter().flat_map(GroupView::all_changes);
    let mut canvas = Canvas::new(views[0].palette);
    let mut bottom =
        canvas.heading(0.0, "Change", "of each benchmark", &changes::legend(cases.clone(), findings));
    let titles = Vec::from_iter(views.iter().map(|view| words::group_title(view.group, findings)));
    let titles = NAME.fit_all(titles.iter().map(String::as_str), 1.75 * WIDTH);
    let mut titles = titles.iter().map(|title| NAME.break_once(title, WIDTH));

    // A row has one axis, and so one pair of words for its ends.
    let alike = views.chunk_by(|a, b| a.words() == b.words());
    for (at, row) in alike.flat_map(|views| views.chunks(COLUMNS)).enumerate() {
        if at > 0 {
            canvas.allow_break(bottom);
        }
        let range = changes::range_of(row.iter().flat_map(GroupView::all_changes), findings);
        let y = Axis::changes(range, PANEL, Wording::Full(row[0].words()), 9.0);
        let titles = Vec::from_iter(titles.by_ref().take(row.len()));
        let lines = titles.iter().map(Vec::len).max().unwrap_or(1);
        let caption = (lines + 1) as f64 * (LINE - 1.0) + 2.0;
        for (column, (view, title)) in row.iter().zip(titles).enumerate() {
            let left = MARGIN + column as f64 * (WIDTH + COLUMN_GAP);
            let cell = Area::new((left, bottom + ROW_GAP), WIDTH, caption + PANEL);
            for (line, text) in title.iter().enumerate() {
                draw_caption(&mut canvas, cell, line, text, (NAME, Align::Left));
            }
            draw_caption(&mut canvas, cell, title.len(), &outcome(view), (TICK, Align::Left));
            draw_panel(&mut canvas, view, Area { top: cell.top + caption, ..cell }, &y, column == 0);
        }
        bottom += ROW_GAP + caption + PANEL + 2.0;
    }

    let groups = display::counted(views.len(), "group");
    let mut changed = cases.filter(|case| changes::stands_out(case.verdict)).peekable();
    let title = match changed.peek().is_some() {
        true if changed.all(|case| case.verdict == Verdict::Improved) => {
            format!("{groups} with no proven change for the worse")
        }
        true => format!("{groups} with lesser changes"),
        false if findings.history.is_some() => format!("{groups} with no new change in this run"),
        false => format!("{groups} with no proven change"),
    };
    let alt = format!("Small multiples of the change of each benchmark, in {title}.");
    Some(canvas.finish(bottom, Subject::OtherGroups, title, alt))
}

fn draw_panel(canvas: &mut Canvas, view: &GroupView, area: Area, y: &Axis, has_labels: bool) {
    let sweeps = view.group.sweeps.iter().flat_map(|sweep| &sweep.points);
    let order = match view.group.sweeps[..] {
        [] => Vec::from_iter(0..view.group.rows.len()),
        _ => Vec::from_iter(sweeps.map(|point| point.row)),
    };
    let panel = Panel { area, x: &Axis::plain(-0.5, order.len() as f64 - 0.5), y };
    panel.draw_grid(canvas);
    for tick in y.ticks.iter().filter(|_| has_labels) {
        let text = TICK.fit(&tick.text, MARGIN - 5.0);
        canvas.text(&text, (area.left - 5.0, panel.y_of(tick.value)), TICK, Align::Right);
    }
    let rows = Vec::from_iter(order.into_iter().enumerate().map(|(at, row)| (at as f64, row)));
    speedups::draw(canvas, &panel, view, &rows);
}

/// A lone case's values, or else the counts of the verdicts.
fn outcome(view: &GroupView) -> String {
    if let [case] = Vec::from_iter(view.all_changes().take(2))[..] {
        let [before, after] =
            [case.baseline, case.candidate].map(|it| display::optional_value(it, &case.unit));
        // A unit is given once, since the line is short of room.
        let shared =
            before.split_once(' ').filter(|(_, unit)| after.split_once(' ').is_some_and(|it| it.1 == *unit));
        let before = shared.map_or(&*before, |(number, _)| number);
        return format!("{before} → {after}, {}", case.verdict.label());
    }
    let counts: Counts = view.all_changes().map(|case| case.verdict).collect();
    let present = Verdict::ALL.iter().filter(|&&verdict| counts.of(verdict) > 0);
    Vec::from_iter(present.map(|&it| format!("{} {}", display::count(counts.of(it)), it.label()))).join(", ")
}
