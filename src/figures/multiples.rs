//! The grid of small panels that several kinds of figure share.

use std::ops::Range;

use super::Figure;
use super::axis::{Axis, Panel};
use super::drawing::text::Font;
use super::drawing::theme::{LINE, NAME, NOTE};
use super::drawing::{Align, Area, Canvas};
use crate::model::Findings;
use crate::words;

const COLUMN_GAP: f64 = 16.0;
const ROW_GAP: f64 = 7.0;
const MOST_PAGES: usize = 3;

/// How many of this many cells stand abreast.
pub fn columns(cells: usize) -> usize {
    if cells == 4 { 2 } else { cells.clamp(1, 3) }
}

/// Cells of equal size, each with a caption above its own panel.
pub struct Grid {
    columns: usize,
    /// The lines of text above each panel.
    caption_lines: usize,
    pub panel_height: f64,
}

impl Grid {
    pub fn new(cells: usize, caption_lines: usize, panel_height: f64) -> Self {
        Self { columns: columns(cells), caption_lines, panel_height }
    }

    pub fn cell_width(&self) -> f64 {
        (Figure::WIDTH + COLUMN_GAP) / self.columns as f64 - COLUMN_GAP
    }

    /// The cells of each page, below a heading and its legend, and how many are left over.
    pub fn pages(&self, cells: usize) -> (impl Iterator<Item = Range<usize>>, usize) {
        let rows = ((Figure::MAX_HEIGHT - 4.0 * LINE) / (self.cell_height() + ROW_GAP)) as usize;
        let shown = cells.min(rows * self.columns * MOST_PAGES);
        (super::parts(shown, rows * self.columns, self.columns), cells - shown)
    }

    /// The place of a cell in a grid that begins at `top`.
    pub fn cell(&self, at: usize, top: f64) -> Area {
        let left = (at % self.columns) as f64 * (self.cell_width() + COLUMN_GAP);
        let top = top + ROW_GAP + (at / self.columns) as f64 * (self.cell_height() + ROW_GAP);
        Area::new((left, top), self.cell_width(), self.cell_height())
    }

    /// The same for a cell that is about to be drawn. A page may end before each row but the first.
    pub fn begin_cell(&self, canvas: &mut Canvas, at: usize, top: f64) -> Area {
        let cell = self.cell(at, top);
        if at > 0 && at.is_multiple_of(self.columns) {
            canvas.allow_break(cell.top - ROW_GAP);
        }
        cell
    }

    /// The place of a cell's panel, beside the labels of its vertical axis.
    pub fn plot(&self, cell: Area, y: &Axis) -> Area {
        let bottom = cell.bottom - Panel::FOOT - 1.0;
        Area { left: cell.left + y.margin().max(30.0), top: bottom - self.panel_height, bottom, ..cell }
    }

    /// Two lines for each case, given by its label and its group's position. The first leaves `taken` points free.
    /// The second names the group or, where there is no other, goes on with the label.
    pub fn case_captions<'a>(
        &self,
        findings: &Findings,
        cases: impl Iterator<Item = (&'a str, usize)>,
        taken: f64,
    ) -> Vec<[(String, Font); 2]> {
        let ((labels, groups), room): ((Vec<_>, Vec<_>), _) = (cases.unzip(), self.cell_width() - taken);
        if findings.groups.len() == 1 {
            let lines = |label: &String| {
                let lines = NAME.break_once(label, room);
                [0, 1].map(|at| (lines.get(at).copied().unwrap_or_default().to_owned(), NAME))
            };
            return NAME.fit_all(labels, 1.9 * room).iter().map(lines).collect();
        }
        let titles =
            Vec::from_iter(groups.iter().map(|&at| words::group_title(&findings.groups[at], findings)));
        let titles = NOTE.fit_all(titles.iter().map(String::as_str), self.cell_width());
        NAME.fit_all(labels, room)
            .into_iter()
            .zip(titles)
            .map(|(label, title)| [(label, NAME), (title, NOTE)])
            .collect()
    }

    fn cell_height(&self) -> f64 {
        self.caption_lines as f64 * (LINE - 1.0) + 7.0 + self.panel_height + Panel::FOOT + 1.0
    }
}

/// Writes one line of a cell's caption, shortened to the cell.
pub fn draw_caption(canvas: &mut Canvas, cell: Area, line: usize, text: &str, (font, align): (Font, Align)) {
    let x = if matches!(align, Align::Right) { cell.right } else { cell.left };
    let y = cell.top + (line as f64 + 0.5) * (LINE - 1.0);
    canvas.text(&font.fit(text, cell.width()), (x, y), font, align);
}
