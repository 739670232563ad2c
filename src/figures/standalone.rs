//! A figure as a file of its own.

use quick_xml::escape::escape;

use super::drawing::image::{self, ZOOM};
use super::drawing::text::Font;
use super::drawing::theme::{HEADING, NOTE, PAPER};
use super::drawing::{Align, Area, Canvas, Layer};
use super::{Figure, Palette};
use crate::display::{printable, shortened};

const MARGIN: f64 = 14.0;
const TITLE: Font = Font { size: 11.5, ..HEADING };
const TITLE_LINE: f64 = 14.0;

/// A figure under its group's name and its title, on white, for a browser or a slide.
pub fn standalone(figure: &Figure, palette: &Palette) -> String {
    let topic = figure.topic.iter().map(|topic| (NOTE.fit(topic, figure.width), NOTE));
    let title = TITLE.wrap(&shortened(&figure.title, 300), figure.width);
    let lines: Vec<_> = topic.chain(title.into_iter().map(|line| (line, TITLE))).collect();
    let top = MARGIN + lines.len() as f64 * TITLE_LINE + 6.0;
    let size = (figure.width + 2.0 * MARGIN, top + figure.height + MARGIN);

    let mut frame = Canvas::new(palette);
    frame.rectangle(Area::new((0.0, 0.0), size.0, size.1), PAPER, Layer::Backdrop);
    for (at, (line, font)) in lines.iter().enumerate() {
        frame.text(line, (MARGIN, MARGIN + (at as f64 + 0.4) * TITLE_LINE), *font, Align::Left);
    }
    let frame = frame.finish(size.1, figure.subject, String::new(), String::new()).elements();

    let (title, alt) = (escape(printable(&figure.title)), escape(printable(&figure.alt)));
    let inside =
        format!("<g transform=\"translate({} {})\">\n{}</g>", MARGIN * ZOOM, top * ZOOM, figure.elements());
    image::svg(
        size,
        " role=\"img\"",
        &format!("<title>{title}</title>\n<desc>{alt}</desc>\n{frame}{inside}\n"),
    )
}
