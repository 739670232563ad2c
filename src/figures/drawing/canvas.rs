//! Draws plotters' elements, in points from a figure's top left corner.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::{
    Circle, Color, DrawingArea, FontDesc, FontFamily, FontStyle, PathElement, Polygon, Text,
};
use plotters::style::text_anchor::{Pos, VPos};

use super::backend::{Backend, Layer};
use super::image::{Image, ZOOM};
use super::palette::{Colour, Palette, blend};
use super::text::Font;
use super::{Align, Area, Point};
use crate::display::printable;
use crate::figures::{Detail, Figure, Subject};

/// From the middle of a text's digits to its baseline, in ems.
const MIDDLE_TO_BASELINE: f64 = 0.32;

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

/// A figure in the making.
pub struct Canvas {
    area: DrawingArea<Backend, Shift>,
    backend: Rc<RefCell<Backend>>,
    palette: Palette,
    hotspots: Vec<(Area, Detail)>,
    /// The finished strips, and where the next begins.
    strips: Vec<Image>,
    top: f64,
}

impl Canvas {
    pub fn new(palette: &Palette) -> Self {
        let backend = Rc::default();
        let area = DrawingArea::from(&backend);
        Self { area, backend, palette: *palette, hotspots: Vec::new(), strips: Vec::new(), top: 0.0 }
    }

    /// The colour that lies `share` of the way from one to another.
    pub fn blend(&self, from: Colour, to: Colour, share: f64) -> Colour {
        Colour::Fixed(blend(self.palette.get(from), self.palette.get(to), share))
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let style = self.palette.get(pen.colour).stroke_width(length(pen.width));
        let points: Vec<_> = points.into_iter().map(snap).collect();
        if points.len() > 1 {
            self.draw(&PathElement::new(points, style), pen.layer);
        }
    }

    pub fn dashed(&mut self, points: &[Point], pen: Pen) {
        let style = self.palette.get(pen.colour).stroke_width(length(pen.width));
        let points = points.iter().copied().map(snap);
        self.draw(&DashedPathElement::new(points, length(2.6), length(2.0), style), pen.layer);
    }

    /// Fills a polygon. Corners go clockwise, or two that overlap would cancel each other.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, colour: Colour, layer: Layer) {
        let corners: Vec<_> = corners.into_iter().map(snap).collect();
        self.draw(&Polygon::new(corners, self.palette.get(colour)), layer);
    }

    pub fn rectangle(&mut self, Area { left, top, right, bottom }: Area, colour: Colour, layer: Layer) {
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour, layer);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour, layer: Layer) {
        self.draw(&Circle::new(snap(centre), length(radius), self.palette.get(colour).filled()), layer);
    }

    /// Writes one line of text, whose digits are centred on the height `y`.
    pub fn text(&mut self, text: &str, (x, y): Point, font: Font, align: Align) {
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let face = FontDesc::new(FontFamily::SansSerif, font.size, weight);
        let style = face.color(&self.palette.get(font.colour)).pos(Pos::new(align, VPos::Bottom));
        if !text.trim().is_empty() {
            let baseline = snap((x, y + font.size * MIDDLE_TO_BASELINE));
            self.draw(&Text::new(printable(text), baseline, style), Layer::Finding);
        }
    }

    /// Like [`Self::text`], centred on `x` as far as that keeps it between `left` and `right`.
    pub fn text_within(&mut self, text: &str, (x, y): Point, font: Font, (left, right): (f64, f64)) {
        let half = font.width(text) / 2.0;
        self.text(text, (x.min(right - half).max(left + half), y), font, Align::Center);
    }

    pub fn hotspot(&mut self, area: Area, detail: Detail) {
        self.hotspots.push((area, detail));
    }

    /// Lets a page end at this height. All that is drawn from now on must lie below it.
    pub fn allow_break(&mut self, y: f64) {
        self.strips.push(self.backend.take().into_image(self.top));
        self.top = y;
    }

    /// The finished figure, still without its slug and topic.
    pub fn finish(mut self, height: f64, subject: Subject, title: String, alt: String) -> Figure {
        self.allow_break(height);
        let (width, height, hotspots, strips) = (Figure::WIDTH, height.ceil(), self.hotspots, self.strips);
        let (slug, topic, continues) = (String::new(), None, false);
        Figure { subject, slug, topic, title, continues, alt, width, height, strips, hotspots }
    }

    fn draw<'a, E: Drawable<Backend>>(&self, element: &'a E, layer: Layer)
    where
        &'a E: PointCollection<'a, (i32, i32)>,
    {
        self.backend.borrow_mut().layer = layer;
        self.area.draw(element).expect("the back end cannot fail");
    }
}

fn snap((x, y): Point) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

fn length(points: f64) -> u32 {
    (points * ZOOM).round() as u32
}
