//! Collects a figure's shapes by style, in points from its top left corner.

use std::hash::BuildHasherDefault;

use indexmap::IndexMap;
use rustc_hash::FxHasher;

use super::gathered;
use super::svg::{self, FilePart, Label, Paint};
use super::text::Font;
use super::theme::Colour;
use crate::display::printable;
use crate::figures::{Detail, Figure, Hotspot, Subject};

pub type Point = (f64, f64);

/// A rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    /// From its top left corner and its size.
    pub fn new((left, top): Point, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// From two opposite corners.
    pub fn between((x0, y0): Point, (x1, y1): Point) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    /// Whether the two overlap.
    pub fn meets(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// Whether all of the other is inside this one.
    pub fn holds(&self, other: &Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    pub fn centre(&self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }
}

/// What covers what, lowest first. Text is above them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    Backdrop,
    Grid,
    Bar,
    Guide,
    Line,
    Mark,
    /// The inside of hollow marks.
    Hole,
    /// Significant changes, which nothing may hide.
    Finding,
}

/// How a line is stroked.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    pub layer: Layer,
}

impl Pen {
    /// A line that shows data.
    pub fn new(colour: Colour, width: f64) -> Self {
        Self { colour, width, layer: Layer::Line }
    }
}

/// Which part of a text is at its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A figure in the making. Shapes of one style are kept together, to become one SVG element.
#[derive(Default)]
pub struct Canvas {
    shapes: IndexMap<(Layer, Paint), Vec<FilePart>, BuildHasherDefault<FxHasher>>,
    labels: Vec<Label>,
    hotspots: Vec<Hotspot>,
}

impl Canvas {
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<_> = points.into_iter().map(svg::snap).collect();
        if points.len() > 1 {
            let paint = Paint::Stroke(pen.colour, svg::length(pen.width));
            self.add(pen.layer, paint, FilePart::Outline(points));
        }
    }

    pub fn dashed(&mut self, points: &[Point], pen: Pen) {
        const DASH: f64 = 2.6;
        const PERIOD: f64 = 4.6;
        let mut start = 0.0;
        for pair in points.windows(2) {
            let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
            let length = (x1 - x0).hypot(y1 - y0);
            let along = |distance: f64| {
                let share = (distance / length).clamp(0.0, 1.0);
                (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
            };
            while start < length && length > 0.0 {
                self.line([along(start), along(start + DASH)], pen);
                start += PERIOD;
            }
            start -= length;
        }
    }

    /// Fills a polygon. Corners go clockwise, or two that overlap would cancel each other.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, colour: Colour, layer: Layer) {
        self.add(layer, Paint::Fill(colour), FilePart::Outline(corners.into_iter().map(svg::snap).collect()));
    }

    pub fn rectangle(&mut self, Area { left, top, right, bottom }: Area, colour: Colour, layer: Layer) {
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour, layer);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour, layer: Layer) {
        self.add(layer, Paint::Fill(colour), FilePart::Disc(svg::snap(centre), svg::length(radius)));
    }

    /// Writes one line of text, whose digits are centred on the height of `at`.
    pub fn text(&mut self, text: &str, at: Point, font: Font, align: Align) {
        if !text.trim().is_empty() {
            self.labels.push(Label { text: printable(text).into_owned(), at, font, align });
        }
    }

    /// Like [`Self::text`], centred on `at` as far as that keeps it between `left` and `right`.
    pub fn text_within(&mut self, text: &str, (x, y): Point, font: Font, (left, right): (f64, f64)) {
        let half = font.width(text) / 2.0;
        self.text(text, (x.min(right - half).max(left + half), y), font, Align::Centre);
    }

    pub fn hotspot(&mut self, area: Area, detail: Detail) {
        let (width, height) = (area.width(), area.height());
        self.hotspots.push(Hotspot { x: area.left, y: area.top, width, height, detail });
    }

    /// The finished figure, still without its slug and topic.
    pub fn finish(mut self, height: f64, subject: Subject, title: String, alt: String) -> Figure {
        let (width, height) = (Figure::WIDTH, height.ceil());
        self.shapes.sort_by(|(a, _), _, (b, _), _| a.cmp(b));
        let shapes = self.shapes.iter().map(|((_, paint), pieces)| (*paint, &pieces[..]));
        let (ticks, labels): (Vec<Label>, Vec<Label>) = self.labels.into_iter().partition(gathered::admits);
        let start = svg::opening((width, height)) + &svg::elements(shapes, &labels);
        let svg = format!("{start}{}</svg>\n", svg::elements(std::iter::empty(), &ticks));
        let print_svg = format!("{start}{}</svg>\n", gathered::element(&ticks));
        Figure {
            subject,
            slug: String::new(),
            topic: None,
            title,
            alt,
            width,
            height,
            svg,
            print_svg,
            hotspots: self.hotspots,
        }
    }

    fn add(&mut self, layer: Layer, paint: Paint, piece: FilePart) {
        self.shapes.entry((layer, paint)).or_default().push(piece);
    }
}
