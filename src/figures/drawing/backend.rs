//! The back end that plotters draws on. Typesetting time grows with the number of SVG elements, and plotters'
//! own back end writes one for each shape. This one writes a single path for all the shapes of a style.

use std::convert::Infallible;
use std::fmt::Write;

use indexmap::IndexMap;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
};
use rustc_hash::FxBuildHasher;

use super::image::{Image, Label, Rgb, TextStyle, ZOOM, hex};
use super::text;

/// What covers what, lowest first. Text is above them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    #[default]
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

/// How the shapes of a path are painted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Paint {
    Fill,
    /// Of this width.
    Stroke(u32),
    /// Of this diameter. A tiny stroke with round caps takes 4 numbers in a PDF, and a circle 26.
    Discs(u32),
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

#[derive(Default)]
pub struct Backend {
    /// Where the next shapes go.
    pub layer: Layer,
    /// The data of each path.
    paths: IndexMap<(Layer, Rgb, Paint), String, FxBuildHasher>,
    labels: Vec<Label>,
}

impl Backend {
    pub fn into_image(mut self, top: f64) -> Image {
        self.paths.sort_by(|(a, ..), _, (b, ..), _| a.cmp(b));
        let element = |((_, colour, paint), data)| {
            let stroke = |width| format!("fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"", hex(colour));
            let attributes = match paint {
                Paint::Fill => format!("fill=\"{}\"", hex(colour)),
                Paint::Stroke(width) => stroke(width),
                Paint::Discs(width) => stroke(width) + " stroke-linecap=\"round\"",
            };
            format!("<path {attributes} d=\"{data}\"/>\n")
        };
        Image { top, paths: self.paths.into_iter().map(element).collect(), labels: self.labels }
    }

    fn path(&mut self, style: &impl BackendStyle, paint: Paint) -> &mut String {
        self.paths.entry((self.layer, style.color().rgb, paint)).or_default()
    }
}

impl DrawingBackend for Backend {
    type ErrorType = Infallible;

    /// A figure's height is known only when it is finished.
    fn get_size(&self) -> (u32, u32) {
        (i32::MAX as u32, i32::MAX as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.fill_polygon([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], &colour)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        push_outline(self.path(style, Paint::Stroke(style.stroke_width())), path);
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        push_outline(self.path(style, Paint::Fill), path);
        Ok(())
    }

    /// The canvas draws only filled ones.
    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, r: u32, style: &S, _: bool) -> Drawn {
        let _ = write!(self.path(style, Paint::Discs(2 * r)), "M{x},{y}h1");
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (size, bold) = (style.size() * ZOOM, matches!(style.style(), FontStyle::Bold));
        let (x, width) = (f64::from(at.0), text::ems(text, bold) * size);
        let (anchor, left) = match style.anchor().h_pos {
            HPos::Left => ("start", x),
            HPos::Center => ("middle", x - width / 2.0),
            HPos::Right => ("end", x - width),
        };
        let style = TextStyle { size: size.round() as u32, colour: style.color().rgb, bold };
        self.labels.push(Label { text: text.into(), at, anchor, left, width, style });
        Ok(())
    }
}

fn push_outline(path: &mut String, points: impl IntoIterator<Item = BackendCoord>) {
    for (nth, (x, y)) in points.into_iter().enumerate() {
        let _ = write!(path, "{}{x},{y}", if nth == 0 { 'M' } else { ' ' });
    }
}
