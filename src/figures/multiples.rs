//! The grid of small panels that several kinds of figure share.

use super::axis::{Axis, Panel};
use super::drawing::text::Font;
use super::drawing::theme::{INK, LABEL, LINE};
use super::drawing::{Align, Area, Canvas};
use crate::figures::Figure;

const COLUMN_GAP: f64 = 16.0;
const ROW_GAP: f64 = 7.0;
/// The font of a cell's name.
pub const NAME: Font = LABEL.strong(INK);

/// Cells of equal size, each with a caption above its own panel.
pub struct Grid {
    pub columns: usize,
    /// The lines of text above each panel.
    caption_lines: usize,
    pub panel_height: f64,
}

impl Grid {
    /// A grid for a number of cells, up to three abreast.
    pub fn new(cells: usize, caption_lines: usize, panel_height: f64) -> Self {
        Self { columns: if cells == 4 { 2 } else { cells.clamp(1, 3) }, caption_lines, panel_height }
    }

    pub fn cell_width(&self) -> f64 {
        (Figure::WIDTH + COLUMN_GAP) / self.columns as f64 - COLUMN_GAP
    }

    /// How many cells fit on a page below a heading and its legend.
    pub fn per_page(&self) -> usize {
        ((Figure::MAX_HEIGHT - 4.0 * LINE) / (self.cell_height() + ROW_GAP)) as usize * self.columns
    }

    /// The place of a cell in a grid that begins at `top`.
    pub fn cell(&self, at: usize, top: f64) -> Area {
        let left = (at % self.columns) as f64 * (self.cell_width() + COLUMN_GAP);
        let top = top + ROW_GAP + (at / self.columns) as f64 * (self.cell_height() + ROW_GAP);
        Area::new((left, top), self.cell_width(), self.cell_height())
    }

    /// The place of a cell's panel, beside the labels of its vertical axis.
    pub fn plot(&self, cell: Area, y: &Axis) -> Area {
        let bottom = cell.bottom - Panel::FOOT - 1.0;
        Area {
            left: cell.left + y.margin().max(30.0),
            top: bottom - self.panel_height,
            right: cell.right,
            bottom,
        }
    }

    fn cell_height(&self) -> f64 {
        self.caption_lines as f64 * (LINE - 1.0) + 7.0 + self.panel_height + Panel::FOOT + 1.0
    }
}

/// Writes one line of a cell's caption, shortened to the cell.
pub fn draw_caption(canvas: &mut Canvas, cell: Area, line: usize, text: &str, (font, align): (Font, Align)) {
    let x = if align == Align::Right { cell.right } else { cell.left };
    let y = cell.top + (line as f64 + 0.5) * (LINE - 1.0);
    canvas.text(&font.fit(text, cell.width()), (x, y), font, align);
}
