//! What every kind of figure draws with: a canvas in points, marks, measured text and legends.

mod canvas;
mod gathered;
mod legend;
mod marks;
pub mod svg;
pub mod text;
pub mod theme;

pub use canvas::{Align, Area, Canvas, Layer, Pen, Point};
pub use legend::{Entry, Swatch};
pub use marks::{Mark, Shape};
