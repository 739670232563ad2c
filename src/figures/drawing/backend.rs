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

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

#[derive(Default)]
pub struct Backend {
    /// Where the next shapes go.
    pub layer: Layer,
    /// Path data by layer, colour and width of stroke. What has no stroke is filled.
    paths: IndexMap<(Layer, Rgb, Option<u32>), String, FxBuildHasher>,
    labels: Vec<Label>,
}

impl Backend {
    pub fn into_image(mut self, top: f64) -> Image {
        self.paths.sort_by(|(a, ..), _, (b, ..), _| a.cmp(b));
        let element = |((_, colour, stroke), data)| match (hex(colour), stroke) {
            (colour, None) => format!("<path fill=\"{colour}\" d=\"{data}\"/>\n"),
            (colour, Some(width)) => {
                format!("<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" d=\"{data}\"/>\n")
            }
        };
        Image { top, paths: self.paths.into_iter().map(element).collect(), labels: self.labels }
    }

    fn path(&mut self, style: &impl BackendStyle, stroke: Option<u32>) -> &mut String {
        self.paths.entry((self.layer, style.color().rgb, stroke)).or_default()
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
        push_outline(self.path(style, Some(style.stroke_width())), path);
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        push_outline(self.path(style, None), path);
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, r: u32, style: &S, fill: bool) -> Drawn {
        let (path, across) = (self.path(style, (!fill).then(|| style.stroke_width())), 2 * r);
        let _ = write!(path, "M{x},{y}m-{r},0a{r},{r} 0 0 1 {across},0a{r},{r} 0 0 1 -{across},0");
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
