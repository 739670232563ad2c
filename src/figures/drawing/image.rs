//! What was drawn, and how it is written as SVG.

use quick_xml::escape::escape;

use crate::figures::typeface::FAMILY;

/// SVG units to a point. Plotters' coordinates are whole numbers, so they are in tenths.
pub const ZOOM: f64 = 10.0;

pub type Rgb = (u8, u8, u8);

/// A figure, or a strip of one that may begin a new page.
#[derive(Clone, Debug)]
pub struct Image {
    /// Where it begins in its figure, in points.
    pub top: f64,
    /// Finished elements, the lowest first.
    pub paths: String,
    pub labels: Vec<Label>,
}

/// A line of printable text, in SVG units.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    /// On its baseline.
    pub at: (i32, i32),
    /// SVG's word for the part of it that is there.
    pub anchor: &'static str,
    pub left: f64,
    pub width: f64,
    pub style: TextStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextStyle {
    pub size: u32,
    pub colour: Rgb,
    pub bold: bool,
}

/// An SVG file of this size in points. Unquoted, a family with a digit is ignored.
pub fn svg((width, height): (f64, f64), attributes: &str, elements: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" viewBox=\"0 0 {} {}\" \
         font-family=\"'{FAMILY}', sans-serif\" stroke-linejoin=\"round\"{attributes}>\n{elements}</svg>\n",
        width * ZOOM,
        height * ZOOM
    )
}

pub fn hex((red, green, blue): Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

impl Image {
    /// Each label is held to its width, so that nothing collides where a wider font stands in.
    pub fn elements(&self) -> String {
        let fitted = |label: &Label| {
            label.element(&format!(" textLength=\"{:.0}\" lengthAdjust=\"spacingAndGlyphs\"", label.width))
        };
        self.paths.clone() + &String::from_iter(self.labels.iter().map(fitted))
    }
}

impl TextStyle {
    pub fn element(self, attributes: &str, text: &str) -> String {
        let (size, colour, text) = (self.size, hex(self.colour), escape(text));
        let weight = if self.bold { " font-weight=\"600\"" } else { "" };
        format!("<text {attributes} font-size=\"{size}\" fill=\"{colour}\"{weight}>{text}</text>\n")
    }
}

impl Label {
    pub fn element(&self, attributes: &str) -> String {
        let ((x, y), anchor) = (self.at, self.anchor);
        self.style.element(&format!("x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\"{attributes}"), &self.text)
    }
}
