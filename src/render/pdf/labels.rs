//! Sets the figures' labels as text of the page.
//!
//! From an SVG, Typst parses the font anew for each label, keeps the outline of each letter, and writes each
//! letter by itself. So the templates get strips without their labels, which are added to the finished pages.

use rustc_hash::FxHashMap;
use typst::foundations::Bytes;
use typst::layout::{Abs, Em, Frame, FrameItem, Point};
use typst::model::Document;
use typst::syntax::Span;
use typst::text::{Font, FontInstance, FontVariations, Glyph, Lang, TextItem};
use typst::visualize::{Color, ImageKind};
use typst_layout::{Page, PagedDocument};

use super::glyphs::Fonts;
use super::kerning::Kerning;
use crate::document::Picture;
use crate::figures::image::{self, Label, ZOOM};
use crate::figures::{Figure, typeface};

/// The labels that the strips' files lack.
#[derive(Default)]
pub struct Labels<'a> {
    /// By the contents of a file, with the top of its strip.
    by_file: FxHashMap<Bytes, (f64, Vec<&'a Label>)>,
}

impl<'a> Labels<'a> {
    /// The path and contents of each strip of a figure. Labels that need shaping or another font stay inside.
    pub fn take_from(&mut self, figure: &'a Figure, fonts: &Fonts) -> Vec<(String, Bytes)> {
        let mut files = Vec::new();
        for (at, (strip, height)) in figure.strips().enumerate() {
            let (plain, others): (Vec<_>, Vec<_>) =
                strip.labels.iter().partition(|it| it.text.chars().all(is_plain));
            let others = String::from_iter(others.into_iter().map(|label| label.element("")));
            let elements = format!(
                "<g transform=\"translate(0 {})\">\n{}{others}</g>\n",
                -strip.top * ZOOM,
                strip.paths
            );
            // The id tells apart strips that differ only in their labels.
            let svg = image::svg((figure.width, height), &format!(" id=\"{}.{at}\"", figure.slug), &elements);
            let file = Bytes::from_string(fonts.mask_missing(&svg));
            self.by_file.insert(file.clone(), (strip.top, plain));
            files.push((Picture::strip_path(figure, at), file));
        }
        files
    }

    /// The document with the labels on top of their strips.
    pub fn add_to(&self, document: PagedDocument) -> PagedDocument {
        let fonts = [typeface::REGULAR, typeface::SEMIBOLD].map(|file| {
            let font = Font::new(Bytes::new(file), 0).expect("the embedded fonts are valid");
            let variant = font.info().variant;
            font.instantiate(variant, Abs::pt(8.0), &FontVariations::default())
        });
        let mut faces = fonts.each_ref().map(|font| (font, Kerning::of(font.ttf())));
        let labelled = |page: &Page| {
            let mut page = page.clone();
            self.add_to_frame(&mut page.frame, &mut faces);
            page
        };
        PagedDocument::new(document.pages().iter().map(labelled).collect(), document.info().clone())
    }

    fn add_to_frame(&self, frame: &mut Frame, faces: &mut [(&FontInstance, Kerning); 2]) {
        if !has_image(frame) {
            return;
        }
        let items = Vec::from_iter(frame.items().cloned());
        frame.clear();
        for (corner, mut item) in items {
            let mut texts = Vec::new();
            if let FrameItem::Group(group) = &mut item {
                self.add_to_frame(&mut group.frame, faces);
            } else if let FrameItem::Image(image, size, _) = &item
                && let ImageKind::Svg(svg) = image.kind()
                && let Some((top, labels)) = self.by_file.get(svg.data())
            {
                let unit = size.x / (Figure::WIDTH * ZOOM);
                for label in labels {
                    let (font, kerning) = &mut faces[usize::from(label.style.bold)];
                    let text = text_item(label, unit, font, kerning);
                    // Kerning changes its width, but not the place of its anchor.
                    let (x, y) = (f64::from(label.at.0), f64::from(label.at.1) - top * ZOOM);
                    let left = unit * x - text.width() * ((x - label.left) / label.width);
                    texts.push((corner + Point::new(left, unit * y), FrameItem::Text(text)));
                }
            }
            frame.push(corner, item);
            frame.push_multiple(texts);
        }
    }
}

/// Whether the embedded font has it as one glyph, whatever stands beside it.
fn is_plain(c: char) -> bool {
    matches!(c, ' '..='~') || "µ×−–…·←→’⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c)
}

fn has_image(frame: &Frame) -> bool {
    frame.items().any(|(_, item)| match item {
        FrameItem::Group(group) => has_image(&group.frame),
        other => matches!(other, FrameItem::Image(..)),
    })
}

/// A plain label, in which one of the SVG's units is `unit` long.
fn text_item(label: &Label, unit: Abs, font: &FontInstance, kerning: &mut Kerning) -> TextItem {
    let ids = Vec::from_iter(label.text.chars().map(|c| font.ttf().glyph_index(c).unwrap_or_default()));
    let glyph = |(nth, (at, c)): (usize, (usize, char))| {
        let kern = ids.get(nth + 1).map_or(0, |&next| kerning.between(ids[nth], next));
        Glyph {
            id: ids[nth].0,
            x_advance: font.x_advance(ids[nth].0).unwrap_or_default() + font.to_em(kern),
            x_offset: Em::zero(),
            y_advance: Em::zero(),
            y_offset: Em::zero(),
            range: at as u16..(at + c.len_utf8()) as u16,
            span: (Span::detached(), 0),
        }
    };
    let (red, green, blue) = label.style.colour;
    TextItem {
        font: font.clone(),
        size: unit * f64::from(label.style.size),
        fill: Color::from_u8(red, green, blue, u8::MAX).into(),
        stroke: None,
        lang: Lang::ENGLISH,
        region: None,
        text: label.text.as_str().into(),
        glyphs: label.text.char_indices().enumerate().map(glyph).collect(),
    }
}
