//! Draws a canvas with plotters' SVG back end, and makes the result light.
//!
//! Only the back end is used: plotters' own axes hang or misplace points on ranges that real results
//! have, and its coordinates are whole numbers, so they are given in tenths of a point.

use std::fmt::Write;

use plotters::backend::{DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle};

use super::text::Font;
use super::theme::Colour;
use super::{Align, Point};
use crate::figures::typeface;

/// SVG units to a point.
pub const ZOOM: f64 = 10.0;
/// Plotters divides a font's size by this.
const PLOTTERS_FONT_SCALE: f64 = 1.24;
/// From the top of a text, as plotters places it, to the middle of its digits, in ems.
const TOP_TO_MIDDLE: f64 = 0.44;

/// How pieces are inked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Paint {
    Fill(Colour),
    Stroke(Colour, u32),
}

/// A shape in SVG units.
pub enum FilePart {
    Outline(Vec<(i32, i32)>),
    Disc((i32, i32), u32),
}

/// A line of printable text.
pub struct Label {
    pub text: String,
    pub at: Point,
    pub font: Font,
    pub align: Align,
}

/// A position in SVG units.
pub fn snap((x, y): Point) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

/// A length in SVG units.
pub fn length(points: f64) -> u32 {
    (points * ZOOM).round() as u32
}

/// The opening tag of an image of this size in points. Unquoted, a family with a digit is ignored.
pub fn opening((width, height): (f64, f64)) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" \
         viewBox=\"0 0 {} {}\" font-family=\"'{}', sans-serif\" stroke-linejoin=\"round\">\n",
        length(width),
        length(height),
        typeface::FAMILY
    )
}

/// The elements of some shapes, in order, and then of some labels.
pub fn elements<'a>(shapes: impl Iterator<Item = (Paint, &'a [FilePart])>, labels: &[Label]) -> String {
    const IN_MEMORY: &str = "drawing into a string cannot fail";
    let mut drawn = String::new();
    let mut backend = SVGBackend::with_string(&mut drawn, (0, 0));
    for (paint, pieces) in shapes {
        for piece in pieces {
            match (paint, piece) {
                (Paint::Fill(colour), FilePart::Outline(points)) => {
                    backend.fill_polygon(points.iter().copied(), &colour)
                }
                (Paint::Stroke(colour, width), FilePart::Outline(points)) => {
                    backend.draw_path(points.iter().copied(), &colour.stroke_width(width))
                }
                (Paint::Fill(colour) | Paint::Stroke(colour, _), FilePart::Disc(centre, radius)) => {
                    backend.draw_circle(*centre, *radius, &colour, true)
                }
            }
            .expect(IN_MEMORY);
        }
    }
    for Label { text, at: (x, y), font, align } in labels {
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let anchor = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let face = FontDesc::new(FontFamily::SansSerif, font.size * ZOOM * PLOTTERS_FONT_SCALE, weight);
        let style = face.color(&font.colour).pos(Pos::new(anchor, VPos::Top));
        backend.draw_text(text, &style, snap((*x, y - font.size * TOP_TO_MIDDLE))).expect(IN_MEMORY);
    }
    drop(backend);
    compact(&drawn)
}

/// The elements of plotters' image, with neighbours of one style merged into a path and each text on one line.
/// Typesetting time grows with the number of elements, and the back end has no compound paths.
fn compact(drawn: &str) -> String {
    let mut svg = String::with_capacity(drawn.len() / 2);
    let mut open = None;
    let mut lines = drawn.lines().skip(1);
    while let Some(line) = lines.next() {
        let style = (!line.starts_with("<text")).then(|| Style::of(line)).flatten();
        if style != open {
            svg.push_str(if open.is_some() { "\"/>\n" } else { "" });
            svg.extend(style.map(Style::opening));
            open = style;
        }
        if style.is_some() {
            push_outline(&mut svg, line);
        } else if line.starts_with("<text") {
            push_text(&mut svg, line, lines.next().unwrap_or_default());
        }
    }
    svg
}

/// The attributes that shapes must share to be merged.
#[derive(Clone, Copy, PartialEq)]
enum Style<'a> {
    Fill(&'a str),
    Stroke(&'a str, &'a str),
}

impl<'a> Style<'a> {
    fn of(element: &'a str) -> Option<Self> {
        match attribute(element, " fill=\"")? {
            "none" => Some(Self::Stroke(attribute(element, " stroke=\"")?, attribute(element, "-width=\"")?)),
            colour => Some(Self::Fill(colour)),
        }
    }

    fn opening(self) -> String {
        match self {
            Self::Fill(colour) => format!("<path fill=\"{colour}\" d=\""),
            Self::Stroke(colour, width) => {
                format!("<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" d=\"")
            }
        }
    }
}

fn push_outline(path: &mut String, element: &str) {
    let get = |name| attribute(element, name).unwrap_or_default();
    if element.starts_with("<circle") {
        let (x, y, r) = (get(" cx=\""), get(" cy=\""), get(" r=\""));
        let across = 2 * r.parse::<u32>().unwrap_or(0);
        let _ = write!(path, "M{x},{y}m-{r},0a{r},{r} 0 0 1 {across},0a{r},{r} 0 0 1 -{across},0");
    } else {
        path.extend(["M", get(" points=\"").trim_end()]);
    }
}

/// Leaves out what the image's root or SVG's defaults already say.
fn push_text(svg: &mut String, tag: &str, escaped: &str) {
    for part in tag.trim_end_matches('>').split(' ') {
        match part {
            "<text" => svg.push_str(part),
            "opacity=\"1\"" | "text-anchor=\"start\"" | "font-family=\"sans-serif\"" => {}
            "font-weight=\"bold\"" => svg.push_str(" font-weight=\"600\""),
            _ => svg.extend([" ", part]),
        }
    }
    svg.extend([">", escaped, "</text>\n"]);
}

/// The value of the attribute that begins with `opening`, which ends in its quotation mark.
pub fn attribute<'a>(element: &'a str, opening: &str) -> Option<&'a str> {
    let start = memchr::memmem::find(element.as_bytes(), opening.as_bytes())? + opening.len();
    let length = memchr::memchr(b'"', &element.as_bytes()[start..])?;
    Some(&element[start..start + length])
}
