//! Groups by runs, each cell coloured by the group's change since the start of the history.

use crate::display;
use crate::figures::axis::{Panel, change_size};
use crate::figures::drawing::theme::{LABEL, LINE, PAPER, TICK, WASH};
use crate::figures::drawing::{Align, Area, Canvas, Colour, Layer, Mark, Palette, Shape};
use crate::figures::{Detail, Figure, Subject, changes, parts, with_omitted};
use crate::model::{Findings, GroupTrack, History};
use crate::order::Sort;

const MOST_ROWS: usize = 40;
/// More rows than this are set in bands, each with its axis, so that a page can end between them.
const BAND_ROWS: usize = 20;
const ROW: f64 = 10.0;
/// The factors at which the colour deepens; the first that suits the data is taken.
const STEPS: [[f64; 4]; 3] = [[1.02, 1.05, 1.1, 1.2], [1.05, 1.1, 1.2, 1.5], [1.1, 1.2, 1.5, 2.0]];

/// Nothing if the history has no groups, or its metric no direction to colour.
pub fn draw(findings: &Findings, history: &History, palette: &Palette) -> Option<Figure> {
    findings.groups.first()?.better?;
    let groups = most_moved(&history.groups);
    let largest = groups.iter().map(|group| movement(group)).reduce(f64::max)?.exp();
    let steps = STEPS.into_iter().find(|steps| largest < steps[3] * 1.25).unwrap_or(STEPS[2]);

    let mut canvas = Canvas::new(palette);
    let mut top = canvas.heading(0.0, "Geometric mean", "against the first runs", &[]) + LINE + 2.0;
    draw_key(&mut canvas, steps, changes::words(findings));
    let titles = LABEL.fit_all(groups.iter().map(|group| &*group.title), 175.0);
    let left = LABEL.widest(&titles) + 7.0;
    let x = super::run_axis(history, Figure::WIDTH - left);
    for band in parts(groups.len(), BAND_ROWS, 1) {
        if band.start > 0 {
            canvas.allow_break(top);
            top += LINE / 2.0;
        }
        let panel =
            Panel::horizontal(Area::new((left, top), Figure::WIDTH - left, ROW * band.len() as f64), &x);
        panel.draw_x_axis(&mut canvas);
        for row in band {
            canvas.text(&titles[row], (0.0, top + ROW / 2.0), LABEL, Align::Left);
            for (at, (speedup, run)) in groups[row].speedups.iter().zip(&history.runs).enumerate() {
                let Some(speedup) = *speedup else { continue };
                let cell = Area { top, bottom: top + ROW, ..panel.slot(at) };
                draw_cell(&mut canvas, cell, depth(speedup, steps));
                let (group, change) =
                    (display::shortened(&groups[row].title, 80), changes::text(findings, speedup));
                canvas.hotspot(cell, Detail::Text(format!("{group}, {}\n{change}", run.label)));
            }
            top += ROW;
        }
        top += Panel::FOOT + 1.0;
    }
    let title = super::about_newest(history, title(findings, history));
    let title = with_omitted(title, history.groups.len() - groups.len(), "steadier group");
    let alt = format!("Heat map of each group's change in each run. {title}.");
    Some(canvas.finish(top, Subject::HeatMap, title, alt))
}

/// The size of a group's largest change, as a logarithm.
fn movement(group: &GroupTrack) -> f64 {
    group.speedups.iter().flatten().map(|speedup| speedup.ln().abs()).fold(0.0, f64::max)
}

/// As many groups as there is room for, in their own order.
fn most_moved(groups: &[GroupTrack]) -> Vec<&GroupTrack> {
    let mut ranked: Vec<(f64, usize)> = groups.iter().map(movement).zip(0..).collect();
    ranked.order_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(MOST_ROWS);
    ranked.order_by_key(|&(_, at)| at);
    ranked.into_iter().map(|(_, at)| &groups[at]).collect()
}

fn title(findings: &Findings, history: &History) -> String {
    let now = history.groups.iter().filter_map(|group| Some((group, (*group.speedups.last()?)?)));
    match now.min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((_, speedup)) if history.groups.len() == 1 => {
            format!("The suite against its first runs: {}", changes::text(findings, speedup))
        }
        Some((group, speedup)) if speedup <= changes::threshold(findings).recip() && speedup < 1.0 => {
            let change = changes::text(findings, speedup);
            format!("{} has fared worst, and is now {change}", display::shortened(&group.title, 60))
        }
        _ => "No group is now worse than at the start by as much as the threshold".into(),
    }
}

/// How many steps a speedup is from no change; negative for a loss.
fn depth(speedup: f64, steps: [f64; 4]) -> i32 {
    let depth = steps.iter().filter(|&&step| speedup.max(speedup.recip()) >= step).count() as i32;
    if speedup < 1.0 { -depth } else { depth }
}

fn draw_cell(canvas: &mut Canvas, cell: Area, depth: i32) {
    let share = [0.0, 0.18, 0.42, 0.7, 1.0][depth.unsigned_abs() as usize];
    let (colour, shape) =
        if depth < 0 { (Colour::Regressed, Shape::Down) } else { (Colour::Improved, Shape::Up) };
    let gap = (cell.width() * 0.06).min(0.4);
    let inside = Area::between((cell.left + gap, cell.top + 0.4), (cell.right - gap, cell.bottom - 0.4));
    canvas.rectangle(inside, canvas.blend(WASH, colour, share), Layer::Bar);
    // In grey print, gains and losses of one size look alike.
    if depth.abs() >= 2 && cell.width() >= 5.0 {
        canvas.mark(cell.centre(), Mark { shape, colour: PAPER, radius: 1.3, layer: Layer::Mark });
    }
}

/// The scale of colours, at the right of the heading, with the steps written below it.
fn draw_key(canvas: &mut Canvas, steps: [f64; 4], (gain, loss): (&str, &str)) {
    const CELL: f64 = 23.0;
    let right = Figure::WIDTH - TICK.width(gain) - 4.0;
    let left = right - 9.0 * CELL;
    canvas.text(loss, (left - 4.0, LINE / 2.0), TICK, Align::Right);
    canvas.text(gain, (Figure::WIDTH, LINE / 2.0), TICK, Align::Right);
    for depth in -4_i32..=4 {
        let cell = Area::new((left + f64::from(depth + 4) * CELL, 1.5), CELL, 8.0);
        draw_cell(canvas, cell, depth);
        if let Some(step) = (depth.unsigned_abs() as usize).checked_sub(1) {
            let x = if depth < 0 { cell.right } else { cell.left };
            canvas.text(&change_size(steps[step]), (x, cell.bottom + 5.0), TICK, Align::Center);
        }
    }
}
