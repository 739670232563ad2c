//! Reads a PDF back with an interpreter that shares no code with the one that wrote it.

use hayro_interpret::font::Glyph;
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::{self, Dict, Name, Stream};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, GlyphDrawMode, Image, InterpreterCache, InterpreterSettings, Paint,
    PathDrawMode, SoftMask, hayro_syntax, interpret_page,
};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

/// What a reader of a PDF sees.
pub struct Pdf {
    pub pages: Vec<Page>,
    /// The contents of the attached files.
    pub attachments: Vec<Vec<u8>>,
    /// Those of its fonts, its attached files and its tags.
    pub names: Vec<String>,
    /// The addresses that it links to.
    pub links: Vec<String>,
}

/// One page, with its origin at the bottom left.
#[derive(Default)]
pub struct Page {
    pub width: f64,
    pub height: f64,
    /// In drawing order, with one space between lines and cells.
    pub text: String,
    pub letters: Vec<Letter>,
    pen: Option<Point>,
}

/// A glyph that leaves ink.
pub struct Letter {
    pub ink: Rect,
    pub size: f64,
    /// Its position in the page's text.
    pub at: usize,
}

impl Pdf {
    pub fn read(bytes: Vec<u8>) -> Self {
        let file = hayro_syntax::Pdf::new(bytes).unwrap();
        let cache = InterpreterCache::new();
        let pages = file.pages().iter().map(|source| {
            let (width, height) = source.render_dimensions();
            let mut page = Page { width: width.into(), height: height.into(), ..Page::default() };
            let bounds = Rect::new(0.0, 0.0, page.width, page.height);
            let settings = InterpreterSettings::default();
            interpret_page(
                source,
                &mut Context::new(Affine::IDENTITY, bounds, &cache, file.xref(), settings),
                &mut page,
            );
            page
        });
        let attached =
            |spec: Dict| Some(spec.get::<Dict>(b"EF")?.get::<Stream>(b"F")?.decoded().ok()?.to_vec());
        let attachments = file.objects().into_iter().filter_map(|object| attached(object.into_dict()?));
        let name = |dict: Dict| {
            let name = dict.get::<Name>(b"BaseFont").or_else(|| dict.get(b"S")).map(|it| it.to_vec());
            let name = name.or_else(|| Some(dict.get::<object::String>(b"F")?.to_vec()))?;
            String::from_utf8(name).ok()
        };
        let names = file.objects().into_iter().filter_map(|object| name(object.into_dict()?));
        let address = |dict: Dict| {
            String::from_utf8(dict.get::<Dict>(b"A")?.get::<object::String>(b"URI")?.to_vec()).ok()
        };
        let links = file.objects().into_iter().filter_map(|object| address(object.into_dict()?));
        Self {
            pages: pages.collect(),
            attachments: attachments.collect(),
            names: names.collect(),
            links: links.collect(),
        }
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.pages.iter().map(|page| page.text.as_str())).join(" ")
    }
}

impl Device<'_> for Page {
    fn draw_glyph(&mut self, glyph: &Glyph, page: Affine, own: Affine, _: &Paint, _: &GlyphDrawMode) {
        // Glyphs are drawn in thousandths of an em.
        const EM: f64 = 1000.0;
        let Glyph::Outline(glyph) = glyph else { return };
        let transform = page * own;
        let origin = transform * Point::ZERO;
        let size = origin.distance(transform * Point::new(EM, 0.0));
        let text = match glyph.as_unicode() {
            Some(BfString::Char(c)) => c.to_string(),
            Some(BfString::String(text)) => text,
            None => "\u{fffd}".into(),
        };
        let is_space = text.trim().is_empty();
        if (is_space || self.pen.is_some_and(|pen| pen.distance(origin) > 0.25 * size))
            && !self.text.ends_with(' ')
        {
            self.text.push(' ');
        }
        if !is_space {
            let ink = transform.transform_rect_bbox(glyph.outline().bounding_box());
            self.letters.push(Letter { ink, size, at: self.text.len() });
            self.text += &text;
        }
        self.pen = Some(transform * Point::new(glyph.advance_width().unwrap_or(0.0).into(), 0.0));
    }

    fn set_soft_mask(&mut self, _: Option<SoftMask>) {}
    fn set_blend_mode(&mut self, _: BlendMode) {}
    fn draw_path(&mut self, _: &BezPath, _: Affine, _: &Paint, _: &PathDrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask>, _: BlendMode) {}
    fn draw_image(&mut self, _: Image, _: Affine) {}
    fn pop_clip_path(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
