//! The colours that a team's `theme.typ` chooses, which the figures need before typesetting begins.

use plotters::style::RGBColor;
use typst::foundations::{Bytes, Label, Value};
use typst::introspection::{Introspector, MetadataElem};
use typst::utils::PicoStr;
use typst_layout::PagedDocument;

use super::world::{MAIN_PATH, World};
use crate::document::Template;
use crate::figures::Palette;

const MAIN: &str = "#import \"/theme.typ\" as theme\n#metadata(dictionary(theme)) <theme>";

/// The built-in colours if there is no theme, or one that cannot be evaluated alone. Typesetting reports its errors.
pub fn palette(template: &Template) -> Palette {
    template.files.get("theme.typ").and_then(|_| evaluate(template)).unwrap_or_default()
}

fn evaluate(template: &Template) -> Option<Palette> {
    let world =
        World::new(Some(template), vec![(MAIN_PATH.into(), Bytes::from_string(MAIN))], Vec::new(), None);
    let document = typst::compile::<PagedDocument>(&world).output.ok()?;
    let found = document.introspector().query_label(Label::new(PicoStr::intern("theme"))?).ok()?;
    let Value::Dict(theme) = &found.to_packed::<MetadataElem>()?.value else { return None };
    let mut palette = Palette::default();
    for (name, colour) in palette.named() {
        if let Ok(Value::Color(chosen)) = theme.get(name) {
            let (red, green, blue, _) = chosen.to_rgb().into_format::<u8, u8>().into_components();
            *colour = RGBColor(red, green, blue);
        }
    }
    Some(palette)
}
