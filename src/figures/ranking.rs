//! The entries in order: a table whose geomeans are also drawn.

use super::axis::{Axis, Panel, Wording};
use super::drawing::text::Font;
use super::drawing::theme::{AXIS, GRID, LABEL, LINE, NAME, NOTE, TICK};
use super::drawing::{Align, Area, Canvas, Layer, Mark, Palette, Pen};
use super::{Figure, Subject, runs, with_omitted};
use crate::display::{count, shortened};
use crate::explain::Reading;
use crate::model::{Findings, RankedEntry, Ranking};
use crate::words::ranking as words;

/// As many entries as page one has room for.
pub const MOST_RANKED: usize = 24;
const GAP: f64 = 12.0;
const NAMES_AT: f64 = 18.0;

/// A column of text to the right of the plot.
struct Column {
    head: String,
    font: Font,
    cells: Vec<String>,
}

pub fn draw(findings: &Findings, ranking: &Ranking, palette: &Palette) -> Figure {
    let entries = &ranking.entries[..ranking.entries.len().min(MOST_RANKED)];
    let height = if entries.len() > 10 { 12.5 } else { 16.0 };
    let body = Area::new((0.0, LINE + 2.0), Figure::WIDTH, entries.len() as f64 * height);
    let middle = |at: usize| body.top + (at as f64 + 0.5) * height;
    let mut canvas = Canvas::new(palette);

    let mut right = Figure::WIDTH;
    for Column { head, font, cells } in columns(entries, ranking, findings).iter().rev() {
        canvas.text(head, (right, LINE / 2.0), TICK, Align::Right);
        for (at, cell) in cells.iter().enumerate() {
            canvas.text(cell, (right, middle(at)), *font, Align::Right);
        }
        right -= font.widest(cells).max(TICK.width(head)) + GAP;
    }
    let names = NAME.fit_all(entries.iter().map(|entry| findings.label(entry.run)), 120.0);
    let area = Area { left: NAMES_AT + NAME.widest(&names).max(20.0) + GAP, right, ..body };
    let most = entries
        .iter()
        .filter_map(|entry| Some(entry.high.unwrap_or(0.0).clamp(entry.geomean?, entry.geomean? * 1.5)));
    let x = Axis::changes((1.0, most.fold(1.05, f64::max)), area.width(), Wording::Bare, 22.0);
    let panel = Panel::horizontal(area, &x);
    for tick in &x.ticks {
        canvas.line(panel.upright(tick.value), if tick.value == 1.0 { AXIS } else { GRID });
    }
    panel.draw_x_labels(&mut canvas);
    canvas.text("Rank", (0.0, LINE / 2.0), TICK, Align::Left);
    canvas.text("← better", (panel.x_of(1.0), LINE / 2.0), TICK, Align::Left);

    canvas.line([(body.left, body.top), (body.right, body.top)], AXIS);
    for (at, entry) in entries.iter().enumerate() {
        let (y, font) = (middle(at), if entry.rank == Some(1) { NAME } else { LABEL });
        canvas.line([(body.left, y + height / 2.0), (body.right, y + height / 2.0)], GRID);
        canvas.text(&words::rank(entry, ranking), (NAMES_AT - 7.0, y), font, Align::Right);
        canvas.text(&names[at], (NAMES_AT, y), font, Align::Left);
        if let Some(center) = entry.geomean {
            let mark = runs::mark(findings, entry.run);
            canvas.line([(panel.x_of(1.0), y), (panel.x_of(center), y)], Pen { width: 2.5, ..GRID });
            let reading = Reading { center, low: entry.low, high: entry.high };
            panel.draw_estimate(&mut canvas, y, reading, Mark { radius: 2.7, layer: Layer::Mark, ..mark });
        }
    }
    let metric = shortened(&ranking.metric, 40);
    let title =
        format!("Geometric mean of the ratios to each benchmark's best {metric}; 1× would be best in all");
    let title = with_omitted(title, ranking.entries.len() - entries.len(), "lower rank");
    let alt =
        format!("The entries by rank, with their geometric means. {}.", words::headline(ranking, findings));
    canvas.finish(body.bottom + Panel::FOOT + 1.0, Subject::Ranking, title, alt)
}

/// Those that have anything to say.
fn columns(entries: &[RankedEntry], ranking: &Ranking, findings: &Findings) -> Vec<Column> {
    let column = |head: &str, font, cell: &dyn Fn(&RankedEntry) -> String| Column {
        head: TICK.fit(head, 80.0),
        font,
        cells: entries.iter().map(cell).collect(),
    };
    let against = format!("Against {}", findings.label(entries[0].run));
    let mut columns = vec![
        column("Geomean", NAME, &|it| words::geomean(it)[0].clone()),
        column("Interval", NOTE, &|it| words::geomean(it)[1].clone()),
        column(&against, LABEL, &|it| words::against_first(it, ranking, findings).unwrap_or_default()),
        column("Wins", LABEL, &|it| count(it.wins)),
    ];
    if ranking.shared_cases < ranking.cases {
        columns.push(column("Ran", LABEL, &|it| format!("{} of {}", count(it.cases), count(ranking.cases))));
    }
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}
