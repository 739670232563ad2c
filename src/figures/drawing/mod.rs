//! What every kind of figure draws with: a canvas in points, marks, measured text and legends.

mod area;
mod backend;
mod canvas;
pub mod image;
mod legend;
mod marks;
pub mod palette;
pub mod text;
pub mod theme;

pub use area::{Area, Point};
pub use backend::Layer;
pub use canvas::{Canvas, Pen};
pub use legend::{Entry, Swatch};
pub use marks::{Mark, Shape};
pub use palette::{Colour, Palette};
pub use plotters::style::text_anchor::HPos as Align;
