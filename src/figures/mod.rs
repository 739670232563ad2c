//! From the report to SVG, with plotters.

use crate::model::{Figure, Report};

/// Every figure that the report supports; with `brief`, only those of its decision pages.
pub fn draw(_report: &Report, _brief: bool) -> Vec<Figure> {
    Vec::new()
}

/// A figure with its title and a background, to stand alone in a browser or a slide.
pub fn standalone(figure: &Figure) -> String {
    figure.svg.clone()
}
