//! The suite's geomean from run to run, with its events and its disturbed runs.

use crate::display;
use crate::explain::Reading;
use crate::figures::axis::{Axis, Panel, Wording};
use crate::figures::drawing::theme::{GRID, PAPER, TICK};
use crate::figures::drawing::{Align, Canvas, Colour, Entry, Layer, Palette, Pen, Swatch};
use crate::figures::lines::series;
use crate::figures::{Detail, Figure, Subject, changes, runs};
use crate::model::{Event, Findings, History, Verdict};
use crate::order::Sort;

const HEIGHT: f64 = 62.0;
const MOST_FLAGS: usize = 8;
/// The strip above the panel in which events are flagged.
const FLAGS: f64 = 13.0;

/// Nothing if no run has a geomean.
pub fn draw(findings: &Findings, history: &History, palette: &Palette) -> Option<Figure> {
    let newest = history.runs.iter().rev().find_map(|run| run.speedup)?;
    let change = |speedup| changes::text(findings, speedup);
    let mut canvas = Canvas::new(palette);
    let disturbed = canvas.blend(Colour::Suspect, PAPER, 0.78);
    let mut legend = Vec::new();
    for (verdict, text) in [(Verdict::Regressed, "got worse"), (Verdict::Improved, "got better")] {
        let occurs = history.events.iter().flat_map(flags).any(|(flagged, _)| flagged == verdict);
        legend.extend(occurs.then(|| Entry::new(Swatch::Mark(changes::mark(verdict)), text)));
    }
    let top = if legend.is_empty() { 6.0 } else { FLAGS + 3.0 };
    if history.runs.iter().any(|run| run.disturbed) {
        legend.push(Entry::new(Swatch::Block(disturbed), "disturbed run"));
    }

    let top = top + canvas.heading(0.0, "Geometric mean", "against the start of the history", &legend);
    let threshold = changes::threshold(findings);
    let range = changes::range(history.runs.iter().map(|run| [run.speedup, None, None]), threshold);
    let y = Axis::changes(range, HEIGHT, Wording::Full(changes::words(findings)), 11.0);
    let area = Panel::wide_area(&y, top, HEIGHT);
    let x = super::run_axis(history, area.width());
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_axes(&mut canvas);
    panel.draw_level_threshold(&mut canvas, threshold);

    for (at, run) in history.runs.iter().enumerate() {
        let slot = panel.slot(at);
        if run.disturbed {
            canvas.rectangle(slot, disturbed, Layer::Backdrop);
        }
        let state = if run.disturbed { ", disturbed" } else { "" };
        let text = format!("{}{state}\n{}", run.label, run.speedup.map_or("no result".into(), change));
        canvas.hotspot(slot, Detail::Text(text));
    }
    let points = history.runs.iter().enumerate().map(|(at, run)| (at as f64, run.speedup.map(Reading::from)));
    let mark = runs::LONE.scaled(0.85);
    series::draw(&mut canvas, &panel, points, series::Style { mark, joined: true, bare: false });
    draw_events(&mut canvas, &panel, history);

    let runs = display::counted(history.runs.len(), "run");
    let title = match newest {
        _ if change(newest) == change(1.0) => format!("After {runs}, the suite is where it began"),
        _ => format!("After {runs}, the suite is {} than at the start", change(newest)),
    };
    let title = super::about_newest(history, title);
    let alt = format!("Line of the suite's geometric-mean speedup in each run. {title}.");
    Some(canvas.finish(area.bottom + Panel::FOOT + 1.0, Subject::Trend, title, alt))
}

/// How many cases an event moved each way.
fn flags(event: &Event) -> impl Iterator<Item = (Verdict, usize)> {
    let both = [(Verdict::Regressed, event.regressed), (Verdict::Improved, event.improved)];
    both.into_iter().filter(|&(_, count)| count > 0)
}

/// Flags the largest events, as far as there is room.
fn draw_events(canvas: &mut Canvas, panel: &Panel, history: &History) {
    const MARK: f64 = 8.0;
    let mut events: Vec<&Event> = history.events.iter().collect();
    events.order_by_key(|event| std::cmp::Reverse(event.regressed + event.improved));
    let y = panel.area.top - FLAGS / 2.0;
    let mut taken: Vec<(f64, f64)> = Vec::new();
    for event in events.into_iter().take(MOST_FLAGS) {
        let Some(slot) = history.runs.iter().rposition(|run| run.label == event.run) else { continue };
        let width: f64 = flags(event).map(|(_, count)| MARK + TICK.width(&display::count(count)) + 2.0).sum();
        let mut x = (panel.x_of(slot as f64) - width / 2.0).min(Figure::WIDTH - width);
        if taken.iter().any(|&(left, right)| x < right + 8.0 && left < x + width + 8.0) {
            continue;
        }
        taken.push((x, x + width));
        canvas.line(
            panel.upright(slot as f64),
            Pen { colour: canvas.blend(runs::LONE.colour, PAPER, 0.7), ..GRID },
        );
        for (verdict, count) in flags(event) {
            let (mark, text) = (changes::mark(verdict), display::count(count));
            canvas.mark((x + MARK / 2.0, y), mark.scaled(0.9));
            canvas.text(&text, (x + MARK, y), TICK.coloured(mark.colour), Align::Left);
            x += MARK + TICK.width(&text) + 2.0;
        }
    }
}
