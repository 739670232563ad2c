//! The PDF, typeset in-process by Typst.

use crate::model::{Error, Figure, Presentation, Report, Warning};

/// The built-in templates, by file name.
pub static TEMPLATES: &[(&str, &str)] = &[];

/// Typesets the report, with `json` attached. The warnings are about glyphs and the user's templates.
pub fn render(
    _report: &Report,
    _figures: &[Figure],
    _json: &[u8],
    _presentation: &Presentation,
) -> Result<(Vec<u8>, Vec<Warning>), Error> {
    Err(Error::new("not written yet"))
}
