//! One group with the platforms side by side: each benchmark's change on each, shaded where it is proven.

use indexmap::IndexMap;

use super::drawing::theme::{self, LABEL, LINE, NAME, NOTE, PAPER, TICK, WASH};
use super::drawing::{Align, Area, Canvas, Entry, Layer, Palette, Swatch};
use super::{Detail, Figure, Subject, changes, with_omitted};
use crate::display;
use crate::model::{Finding, Findings, Matrix, Verdict};
use crate::order::Sort;
use crate::words::matrix::{looks_worse, side_by_side_finding};

const MOST_ROWS: usize = 36;
const MOST_COLUMNS: usize = 12;
/// The room for the names of the rows, beside many columns and beside few.
const NAMES: [f64; 2] = [105.0, 190.0];
const ROW: f64 = 12.0;
const WIDEST_COLUMN: f64 = 130.0;

/// A benchmark or a platform, as a row or a column.
struct Line<'a> {
    label: String,
    /// What stands above it as a column, line by line.
    head: Vec<&'a str>,
    /// Its position among the benchmarks or the platforms.
    at: usize,
}

pub fn draw(findings: &Findings, matrix: &Matrix, group: usize, palette: &Palette) -> Figure {
    let groups = matrix.counterparts(group, findings);
    let cells = Vec::from_iter(groups.iter().map(|&at| &matrix.cells[matrix.cell_of_group[at]]));
    let mut by_name: IndexMap<&str, (&str, Vec<Option<&Finding>>)> = IndexMap::new();
    for (platform, &at) in groups.iter().enumerate() {
        let rows = findings.groups[at].rows.iter();
        for case in rows.filter_map(|row| findings.compared(row, cells[platform].comparison)) {
            let blank = || (&*case.label, vec![None; groups.len()]);
            by_name.entry(&case.name).or_insert_with(blank).1[platform] = Some(case);
        }
    }
    let benchmarks = by_name.values().enumerate();
    let mut benchmarks =
        Vec::from_iter(benchmarks.map(|(at, it)| Line { label: it.0.into(), head: vec![it.0], at }));
    let mut platforms = Vec::from_iter(cells.iter().enumerate().map(|(at, cell)| Line {
        label: cell.label(),
        head: cell.values.iter().map(|value| &**value).collect(),
        at,
    }));

    let has_room = |lines: &[Line]| {
        let widest = LABEL.widest(lines.iter().flat_map(|line| &line.head));
        lines.len() <= MOST_COLUMNS && widest * (lines.len() as f64) < Figure::WIDTH - NAMES[0]
    };
    let is_upright = has_room(&platforms) || platforms.len() <= MOST_COLUMNS && !has_room(&benchmarks);
    let [of_benchmarks, of_platforms] =
        if is_upright { [MOST_ROWS, MOST_COLUMNS] } else { [MOST_COLUMNS, MOST_ROWS] };
    keep_worst(&mut benchmarks, of_benchmarks, |at| worst(by_name[at].1.iter().copied()));
    keep_worst(&mut platforms, of_platforms, |at| worst(by_name.values().map(|it| it.1[at])));
    let title = side_by_side_finding(&groups, matrix, findings);
    let title = with_omitted(title, by_name.len() - benchmarks.len(), "steadier benchmark");
    let title = with_omitted(title, cells.len() - platforms.len(), "steadier platform");
    let (rows, columns) = if is_upright { (&benchmarks, &platforms) } else { (&platforms, &benchmarks) };
    let case = |row: &Line, column: &Line| match is_upright {
        true => by_name[row.at].1[column.at],
        false => by_name[column.at].1[row.at],
    };

    let mut canvas = Canvas::new(palette);
    let all = Vec::from_iter(rows.iter().flat_map(|row| columns.iter().filter_map(move |it| case(row, it))));
    let labels = LABEL.fit_all(rows.iter().map(|row| &*row.label), NAMES[usize::from(columns.len() <= 5)]);
    let left = LABEL.widest(&labels) + 8.0;
    let width = ((Figure::WIDTH - left) / columns.len() as f64).min(WIDEST_COLUMN);
    let has_words = NAME.widest(all.iter().map(|case| case.change_text())) + 13.0 <= width;
    let note = match all.iter().any(|case| looks_worse(case)) {
        _ if has_words => "",
        true => "a dot is no clear change, and ? looks worse without proof",
        false => "a dot is no clear change",
    };
    let heading = format!("Change in {}", findings.groups[group].metric);
    let top = canvas.heading(0.0, &heading, note, &legend(&all)) + 3.0;
    let top = draw_heads(&mut canvas, columns, (left, top), width);
    for (down, row) in rows.iter().enumerate() {
        let top = top + down as f64 * ROW;
        canvas.text(&labels[down], (0.0, top + ROW / 2.0), LABEL, Align::Left);
        for (across, column) in columns.iter().enumerate() {
            let area = Area::new((left + across as f64 * width, top), width - 1.0, ROW - 1.0);
            let Some(case) = case(row, column) else { continue };
            draw_change(&mut canvas, area, case, has_words);
            let [before, after] =
                [case.baseline, case.candidate].map(|it| display::optional_value(it, &case.unit));
            let tip = format!("{}, {}\n{before} → {after}, {}", row.label, column.label, case.change_text());
            canvas.hotspot(area, Detail::Text(tip));
        }
    }
    let alt = format!("Each benchmark's change on each platform. {title}.");
    canvas.finish(top + rows.len() as f64 * ROW, Subject::Platforms { group }, title, alt)
}

/// How much some cases call for a look: losses more than gains, and then by size.
fn worst<'a>(cases: impl Iterator<Item = Option<&'a Finding>>) -> ([bool; 3], u64) {
    // The bits of positive numbers are in the order of the numbers.
    let urgency = |it: &Finding| {
        ([it.verdict.is_grave(), looks_worse(it), it.verdict == Verdict::Improved], it.distance().to_bits())
    };
    cases.flatten().map(urgency).max().unwrap_or_default()
}

/// Keeps the `most` that are most urgent, in their own order.
fn keep_worst<T: Ord>(lines: &mut Vec<Line>, most: usize, urgency: impl Fn(usize) -> T) {
    lines.order_by_key(|line| std::cmp::Reverse(urgency(line.at)));
    lines.truncate(most);
    lines.order_by_key(|line| line.at);
}

fn legend(cases: &[&Finding]) -> Vec<Entry> {
    let is_present = |verdict: &Verdict| cases.iter().any(|case| case.verdict == *verdict);
    let shown = Verdict::ALL.iter().copied().filter(|&it| changes::stands_out(it)).filter(is_present);
    shown.map(|verdict| Entry::new(Swatch::Mark(changes::mark(verdict)), verdict.label())).collect()
}

/// Writes the columns' heads from a corner on, and returns where they end.
fn draw_heads(canvas: &mut Canvas, columns: &[Line], (left, top): (f64, f64), width: f64) -> f64 {
    let lines = columns.iter().map(|column| column.head.len()).max().unwrap_or(0);
    for line in 0..lines {
        let texts = columns.iter().map(|column| column.head.get(line).copied().unwrap_or_default());
        for (at, text) in LABEL.fit_all(texts, width - 3.0).iter().enumerate() {
            let place = (left + (at as f64 + 0.5) * width, top + (line as f64 + 0.5) * (LINE - 1.5));
            canvas.text(text, place, if line == 0 { LABEL } else { NOTE }, Align::Center);
        }
    }
    top + lines as f64 * (LINE - 1.5) + 2.0
}

/// Without room for words, a proven change is its mark and its factor, and any other a dot.
fn draw_change(canvas: &mut Canvas, area: Area, case: &Finding, has_words: bool) {
    let (x, y) = area.centre();
    if !changes::stands_out(case.verdict) {
        let (font, sign) = if looks_worse(case) { (NAME, "?") } else { (TICK, "·") };
        let text = if has_words || !case.is_paired() { case.change_text() } else { sign.into() };
        canvas.rectangle(area, if case.is_paired() { WASH } else { PAPER }, Layer::Backdrop);
        return canvas.text(&font.fit(&text, area.width()), (x, y), font, Align::Center);
    }
    let depth = 0.12 + 0.2 * (case.distance() / std::f64::consts::LN_2).min(1.0);
    canvas.rectangle(area, canvas.blend(PAPER, theme::verdict_colour(case.verdict), depth), Layer::Backdrop);
    let text = case.speedup.filter(|_| !has_words).map_or_else(|| case.change_text(), display::size);
    let text = NAME.fit(&text, area.width() - 11.0);
    canvas.mark((x - NAME.width(&text) / 2.0 - 1.0, y), changes::mark(case.verdict));
    canvas.text(&text, (x + 4.0, y), NAME, Align::Center);
}
