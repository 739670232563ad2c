//! Each changed case through the history, with its levels, their noise bands and its change points.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::display;
use crate::figures::axis::{Axis, Panel};
use crate::figures::drawing::theme::{AXIS, BAND, NOTE, PAPER};
use crate::figures::drawing::{Align, Area, Canvas, Colour, Entry, Layer, Mark, Palette, Pen, Swatch};
use crate::figures::multiples::{Grid, draw_caption};
use crate::figures::{Detail, Figure, Subject, runs, with_omitted};
use crate::model::{Findings, History, Track, Verdict};
use crate::order::Sort;
use crate::stats::location::extent;

/// The most lines of a finding.
const MOST_LINES: usize = 4;
const MOST_TRACKS: usize = 45;

/// A figure for each page of cases.
pub fn draw(findings: &Findings, history: &History, palette: &Palette) -> Vec<Figure> {
    // A finding names runs, whose labels can be long, so it wraps.
    let width = Grid::new(history.tracks.len(), 0, 0.0).cell_width();
    let sentences = Vec::from_iter(
        history.tracks.iter().take(MOST_TRACKS).map(|it| NOTE.wrap(&sentence(findings, history, it), width)),
    );
    let lines = sentences.iter().map(Vec::len).max().unwrap_or(1).min(MOST_LINES);
    let grid = Grid::new(history.tracks.len(), 2 + lines, 46.0);
    let (pages, beyond) = grid.pages(sentences.len());
    let omitted = history.tracks.len() - sentences.len() + beyond;
    let tracks = &history.tracks[..history.tracks.len() - omitted];
    let names = grid.case_captions(findings, tracks.iter().map(|track| (&*track.label, track.group_at)), 0.0);
    let mut legend = vec![Entry::new(Swatch::Block(BAND), "usual noise")];
    let has_steps = tracks.iter().any(|track| track.levels.len() > 1);
    legend.extend(has_steps.then(|| Entry::new(Swatch::Dashes(Colour::Muted), "a lasting change")));
    let title = with_omitted(title(findings, history), omitted, "more chart");

    let draw_page = |page: Range<usize>| {
        let mut canvas = Canvas::new(palette);
        let top = canvas.heading(0.0, "Value in each run", "each on its own scale", &legend);
        let bottom = grid.cell(page.len() - 1, top).bottom;
        for (place, at) in page.enumerate() {
            let (track, cell) = (&tracks[at], grid.begin_cell(&mut canvas, place, top));
            let finding = NOTE.coloured(colour(findings, history, track).unwrap_or(Colour::Ink));
            let sentence = sentences[at].iter().take(lines).map(|line| (line, finding));
            for (line, (text, font)) in
                names[at].iter().map(|(text, font)| (text, *font)).chain(sentence).enumerate()
            {
                draw_caption(&mut canvas, cell, line, text, (font, Align::Left));
            }
            canvas.hotspot(cell, Detail::Track(at));
            draw_track(&mut canvas, findings, history, track, &grid, cell);
        }
        let alt = format!("The value of each changed benchmark in each run, with its noise band. {title}.");
        canvas.finish(bottom, Subject::Tracks, title.clone(), alt)
    };
    pages.map(draw_page).collect()
}

/// One row of the cases that are worst now, each from a group of its own where there are enough.
pub fn worst(findings: &Findings, history: &History, palette: &Palette) -> Option<Figure> {
    let worse = Vec::from_iter(history.tracks.iter().filter(|track| track.worse).take(100));
    let mut tracks = Vec::from_iter(worse.iter().copied().enumerate());
    tracks.order_by_key(|&(at, track)| {
        (
            is_accepted(findings, history, track),
            worse[..at].iter().any(|other| other.group_at == track.group_at),
        )
    });
    let tracks = Vec::from_iter(tracks.into_iter().take(3).map(|(_, track)| track.clone()));
    let title = if tracks.len() == 1 {
        "The worst benchmark, run by run"
    } else {
        "The worst benchmarks, run by run"
    };
    tracks.first()?;
    let mut figure = draw(findings, &History { tracks, ..history.clone() }, palette).pop()?;
    figure.hotspots.retain(|(_, detail)| !matches!(detail, Detail::Track(_)));
    Some(Figure { subject: Subject::WorstTracks, title: title.into(), alt: format!("{title}."), ..figure })
}

/// Whether the team has accepted all that is worse in it.
fn is_accepted(findings: &Findings, history: &History, track: &Track) -> bool {
    let is_its = |group_at, label| (group_at, label) == (track.group_at, &track.label);
    let cases = findings.comparisons.iter().flat_map(|comparison| comparison.ranked(Verdict::is_worse));
    let new = cases.filter(|case| is_its(case.group_at, &case.label)).map(|case| case.accepted);
    let standings = history
        .open
        .iter()
        .chain(&history.drifting)
        .filter(|it| is_its(it.change.group_at, &it.change.label));
    let standing = standings.map(|standing| standing.accepted);
    track.worse && new.chain(standing).map(|it| it.is_some()).min() == Some(true)
}

fn sentence(findings: &Findings, history: &History, track: &Track) -> String {
    track.finding.clone() + if is_accepted(findings, history, track) { ", accepted" } else { "" }
}

/// That of a case that is worse now, and not accepted.
fn colour(findings: &Findings, history: &History, track: &Track) -> Option<Colour> {
    (track.worse && !is_accepted(findings, history, track)).then_some(Colour::Regressed)
}

/// A benchmark counts once, in however many metrics it changed.
fn title(findings: &Findings, history: &History) -> String {
    let benchmarks = |is_counted: fn(&&Track) -> bool| {
        let tracks = history.tracks.iter().filter(is_counted);
        FxHashSet::from_iter(tracks.map(|it| (&findings.groups[it.group_at].name, &it.label))).len()
    };
    let changed = display::counted(benchmarks(|_| true), "benchmark");
    match benchmarks(|track| track.worse) {
        0 => format!("{changed} changed; none is now worse"),
        1 => format!("{changed} changed; 1 is now worse"),
        worse => format!("{changed} changed; {} are now worse", display::count(worse)),
    }
}

fn draw_track(
    canvas: &mut Canvas,
    findings: &Findings,
    history: &History,
    track: &Track,
    grid: &Grid,
    cell: Area,
) {
    let values = track.values.iter().flatten().copied();
    let (low, high) = extent(values.chain(track.levels.iter().map(|level| level.center))).unwrap_or_default();
    let slack = (high - low) * 0.3;
    let bands =
        track.levels.iter().flat_map(|level| [level.low.max(low - slack), level.high.min(high + slack)]);
    let range = extent(bands.chain([low, high])).unwrap_or((low, high));
    let y = Axis::close_up(range, &track.unit, grid.panel_height);
    let area = grid.plot(cell, &y);
    let x = super::run_axis(history, area.width());
    let panel = Panel { area, x: &x, y: &y };
    panel.draw_axes(canvas);

    for (nth, level) in track.levels.iter().enumerate() {
        let (from, to) = (level.runs.start as f64 - 0.5, level.runs.end as f64 - 0.5);
        let band = Area::between(panel.at((from, level.low)), panel.at((to, level.high)));
        canvas.rectangle(band, BAND, Layer::Backdrop);
        canvas.line([from, to].map(|x| panel.at((x, level.center))), Pen::new(Colour::Unchanged, 0.7));
        if nth > 0 {
            canvas.dashed(&panel.upright(from), AXIS);
        }
    }
    let measured = track.values.iter().enumerate().filter_map(|(at, value)| Some((at as f64, (*value)?)));
    let pale = canvas.blend(runs::LONE.colour, PAPER, 0.55);
    canvas.line(measured.map(|point| panel.at(point)), Pen::new(pale, 0.5));
    let alarm = colour(findings, history, track);
    let slot = area.width() / track.values.len() as f64;
    let dot = Mark { radius: (slot * 0.36).clamp(0.8, 1.4), ..runs::LONE };
    for (at, (value, run)) in track.values.iter().zip(&history.runs).enumerate() {
        let Some(value) = *value else { continue };
        let mark = alarm.filter(|_| at + 1 == track.values.len()).map_or(dot, |colour| Mark {
            colour,
            radius: 2.0,
            ..dot
        });
        canvas.mark(panel.at((at as f64, value)), mark);
        let text = format!("{}\n{}", run.label, display::value(value, &track.unit));
        canvas.hotspot(panel.slot(at), Detail::Text(text));
    }
}
