//! Each changed case through the history, with its levels, their noise bands and its change points.

use crate::display;
use crate::figures::axis::{Axis, Panel, extent};
use crate::figures::drawing::theme::{self, AXIS, BAND, INK, MUTED, NOTE, REGRESSED};
use crate::figures::drawing::{Align, Area, Canvas, Entry, Layer, Mark, Pen, Swatch};
use crate::figures::multiples::{Grid, NAME, draw_caption};
use crate::figures::{Detail, Figure, Subject};
use crate::figures::{even_chunks, numbered, with_omitted};
use crate::model::{History, Track};
use crate::report::Report;

const MOST_PAGES: usize = 3;

/// A figure for each page of cases.
pub fn draw(report: &Report, history: &History) -> Vec<Figure> {
    let grid = Grid::new(history.tracks.len(), 3, 46.0);
    let tracks = &history.tracks[..history.tracks.len().min(grid.per_page() * MOST_PAGES)];
    let labels = NAME.fit_all(&Vec::from_iter(tracks.iter().map(|track| &*track.label)), grid.cell_width());
    let groups = Vec::from_iter(tracks.iter().map(|track| &*report.findings.groups[track.group_at].title));
    let groups = NOTE.fit_all(&groups, grid.cell_width());
    let legend =
        [Entry::new(Swatch::Block(BAND), "usual noise"), Entry::new(Swatch::Dashes(MUTED), "change point")];
    let title = with_omitted(title(history), history.tracks.len() - tracks.len(), "more case");

    let positions: Vec<usize> = (0..tracks.len()).collect();
    let parts = even_chunks(&positions, grid.per_page(), grid.columns);
    let count = parts.len();
    let draw_part = |(part, positions): (usize, &[usize])| {
        let mut canvas = Canvas::default();
        let top = canvas.heading(0.0, "Value in each run", "each case on its own scale", &legend);
        for (place, &at) in positions.iter().enumerate() {
            let (track, cell) = (&tracks[at], grid.cell(place, top));
            let finding = NOTE.coloured(if track.worse { REGRESSED } else { INK });
            let lines = [(&labels[at], NAME), (&groups[at], NOTE), (&track.finding, finding)];
            for (line, (text, font)) in lines.into_iter().enumerate() {
                draw_caption(&mut canvas, cell, line, text, (font, Align::Left));
            }
            draw_track(&mut canvas, history, track, &grid, cell);
        }
        let alt = format!("The value of each changed case in each run, with its noise band. {title}.");
        let bottom = grid.cell(positions.len() - 1, top).bottom;
        canvas.finish(bottom, Subject::Tracks, numbered(&title, part, count), alt)
    };
    parts.enumerate().map(draw_part).collect()
}

fn title(history: &History) -> String {
    let cases = display::counted(history.tracks.len(), "case");
    match history.tracks.iter().filter(|track| track.worse).count() {
        0 => format!("{cases} changed; none is now worse"),
        1 => format!("{cases} changed; 1 is now worse"),
        worse => format!("{cases} changed; {} are now worse", display::count(worse)),
    }
}

fn draw_track(canvas: &mut Canvas, history: &History, track: &Track, grid: &Grid, cell: Area) {
    let values = track.values.iter().flatten().copied();
    let (low, high) =
        extent(values.chain(track.levels.iter().map(|level| level.center))).unwrap_or((0.0, 0.0));
    let slack = (high - low) * 0.3;
    let bands =
        track.levels.iter().flat_map(|level| [level.low.max(low - slack), level.high.min(high + slack)]);
    let y = Axis::close_up(
        extent(bands.chain([low, high])).unwrap_or((low, high)),
        &track.unit,
        grid.panel_height,
    );
    let area = grid.plot(cell, &y);
    let x = super::run_axis(history, area.width());
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_grid(canvas);
    panel.draw_y_labels(canvas);
    panel.draw_x_axis(canvas);

    for (nth, level) in track.levels.iter().enumerate() {
        let (from, to) = (level.runs.start as f64 - 0.5, level.runs.end as f64 - 0.5);
        canvas.rectangle(
            Area::between(panel.at((from, level.low)), panel.at((to, level.high))),
            BAND,
            Layer::Backdrop,
        );
        canvas.line(
            [panel.at((from, level.center)), panel.at((to, level.center))],
            Pen::new(theme::UNCHANGED, 0.7),
        );
        if nth > 0 {
            canvas.dashed(&panel.upright(from), AXIS);
        }
    }
    let measured = track.values.iter().enumerate().filter_map(|(at, value)| Some((at as f64, (*value)?)));
    canvas.line(
        measured.map(|point| panel.at(point)),
        Pen::new(theme::blend(theme::ACCENT, theme::PAPER, 0.55), 0.5),
    );
    let slot = area.width() / track.values.len() as f64;
    let dot = Mark { radius: (slot * 0.36).clamp(0.8, 1.4), ..theme::run_mark(0, 1) };
    for (at, (value, run)) in track.values.iter().zip(&history.runs).enumerate() {
        let Some(value) = *value else { continue };
        let is_alarming = track.worse && at + 1 == track.values.len();
        canvas.mark(
            panel.at((at as f64, value)),
            if is_alarming { Mark { colour: REGRESSED, radius: 2.0, ..dot } } else { dot },
        );
        let text = format!("{}\n{}", run.label, display::value(value, &track.unit));
        canvas.hotspot(panel.column(at as f64 - 0.5, at as f64 + 0.5), Detail::Text(text));
    }
}
