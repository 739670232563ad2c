//! A figure as a file of its own.

use std::fmt::Write;

use quick_xml::escape::{escape, unescape};

use super::drawing::svg::{self, ZOOM, attribute};
use super::drawing::text::Font;
use super::drawing::theme::{INK, LABEL};
use super::drawing::{Align, Area, Canvas, Layer, theme};
use crate::display::{printable, shortened};
use crate::figures::Figure;

const MARGIN: f64 = 14.0;
const TITLE: Font = Font { size: 11.5, colour: INK, bold: true };
const TITLE_LINE: f64 = 14.0;

/// A figure under its group's name and its title, on white, for a browser or a slide.
pub fn standalone(figure: &Figure) -> String {
    let mut lines = TITLE
        .wrap(&shortened(&figure.title, 300), figure.width)
        .into_iter()
        .map(|line| (line, TITLE))
        .collect::<Vec<_>>();
    lines.splice(..0, figure.topic.iter().map(|topic| (theme::NOTE.fit(topic, figure.width), theme::NOTE)));
    let top = MARGIN + lines.len() as f64 * TITLE_LINE + 6.0;
    let size = (figure.width + 2.0 * MARGIN, top + figure.height + MARGIN);

    let mut frame = Canvas::default();
    frame.rectangle(Area::new((0.0, 0.0), size.0, size.1), theme::PAPER, Layer::Backdrop);
    for (at, (line, font)) in lines.iter().enumerate() {
        frame.text(line, (MARGIN, MARGIN + (at as f64 + 0.4) * TITLE_LINE), *font, Align::Left);
    }
    let frame = frame.finish(size.1, figure.subject, String::new(), String::new());

    let mut file = svg::opening(size).replacen('>', " role=\"img\">", 1);
    let (title, alt) = (printable(&figure.title), printable(&figure.alt));
    let _ = writeln!(file, "<title>{}</title>\n<desc>{}</desc>", escape(title), escape(alt));
    push_elements(&mut file, &frame.svg);
    let _ = writeln!(file, "<g transform=\"translate({} {})\">", svg::length(MARGIN), svg::length(top));
    push_elements(&mut file, &figure.svg);
    file + "</g>\n</svg>\n"
}

/// Copies what is inside an image. Each text is given its measured length, so that nothing collides
/// where the viewer lacks the font and a wider one stands in.
fn push_elements(file: &mut String, image: &str) {
    for element in image.lines().skip(1).filter(|&line| line != "</svg>") {
        match text_length(element) {
            Some(length) => {
                let fitted = format!("<text textLength=\"{length}\" lengthAdjust=\"spacingAndGlyphs\"");
                file.extend([&fitted, &element["<text".len()..], "\n"]);
            }
            None => file.extend([element, "\n"]),
        }
    }
}

fn text_length(element: &str) -> Option<u32> {
    let (tag, text) = element.strip_suffix("</text>")?.split_once('>')?;
    let size = attribute(tag, " font-size=\"")?.parse::<f64>().ok()? / ZOOM;
    let font = Font { size, bold: tag.contains(" font-weight="), ..LABEL };
    Some(svg::length(font.width(&unescape(text).ok()?)))
}
