//! The line above a plot: what it shows on the left, and its legend on the right.

use super::theme::{HEADING, LABEL, LINE, NOTE};
use super::{Align, Area, Canvas, Colour, Layer, Mark, Pen, Point};
use crate::figures::Figure;

/// What a legend shows beside a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Mark(Mark),
    /// A line through a mark.
    Line(Mark),
    Dashes(Colour),
    Block(Colour),
}

/// One item of a legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    swatch: Swatch,
    text: String,
}

const SWATCH_GAP: f64 = 3.5;
const ENTRY_GAP: f64 = 11.0;

impl Entry {
    pub fn new(swatch: Swatch, text: impl Into<String>) -> Self {
        Self { swatch, text: text.into() }
    }

    fn swatch_width(&self) -> f64 {
        match self.swatch {
            Swatch::Mark(_) | Swatch::Block(_) => 7.0,
            Swatch::Line(_) | Swatch::Dashes(_) => 12.0,
        }
    }

    fn width(&self) -> f64 {
        self.swatch_width() + SWATCH_GAP + LABEL.width(&self.text)
    }

    fn draw(&self, canvas: &mut Canvas, (x, y): Point) {
        let width = self.swatch_width();
        let (ends, middle) = ([(x, y), (x + width, y)], (x + width / 2.0, y));
        match self.swatch {
            Swatch::Mark(mark) => canvas.mark(middle, mark),
            Swatch::Line(mark) => {
                canvas.line(ends, Pen::new(mark.colour, mark.line_width()));
                canvas.mark(middle, mark);
            }
            Swatch::Dashes(colour) => canvas.dashed(&ends, Pen::new(colour, 0.7)),
            Swatch::Block(colour) => {
                canvas.rectangle(Area::new((x, y - 3.5), width, 7.0), colour, Layer::Bar)
            }
        }
        canvas.text(&self.text, (x + width + SWATCH_GAP, y), LABEL, Align::Left);
    }
}

impl Canvas {
    /// Writes a heading, a note and a legend from `top` down, and returns where they end.
    /// A legend with no room beside the heading goes below it.
    pub fn heading(&mut self, top: f64, heading: &str, note: &str, legend: &[Entry]) -> f64 {
        let mut y = top + LINE / 2.0;
        let heading = HEADING.fit(heading, Figure::WIDTH * 0.6);
        let note_at = HEADING.width(&heading) + 5.0;
        let note = NOTE.fit(note, Figure::WIDTH - note_at);
        self.text(&heading, (0.0, y), HEADING, Align::Left);
        self.text(&note, (note_at, y), NOTE, Align::Left);

        let length: f64 = legend.iter().map(|entry| entry.width() + ENTRY_GAP).sum();
        let mut x = Figure::WIDTH - length + ENTRY_GAP - 1.0;
        if !legend.is_empty() && x < note_at + NOTE.width(&note) + ENTRY_GAP {
            x = Figure::WIDTH;
        }
        for entry in legend {
            if x + entry.width() > Figure::WIDTH {
                (x, y) = (0.0, y + LINE);
            }
            entry.draw(self, (x, y));
            x += entry.width() + ENTRY_GAP;
        }
        y + LINE / 2.0
    }
}
