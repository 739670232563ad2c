//! The PDF, typeset in-process by Typst.
//!
//! [`data`] is the document as the templates receive it, [`glyphs`] finds fonts for its text, [`labels`] sets
//! that of the figures, [`world`] is all that Typst can see, and [`packing`] shrinks what it writes.
//! Users' text reaches Typst only as JSON strings.

mod data;
mod diagnostics;
mod glyphs;
mod kerning;
mod labels;
mod packing;
mod theme;
mod world;

use std::sync::Arc;

use time::OffsetDateTime;
use typst::foundations::{Bytes, Datetime, Smart};
use typst::visualize::ImageFormat;
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, PdfStandards, Timestamp};

use self::glyphs::Fonts;
use self::labels::Labels;
pub use self::theme::palette;
use self::world::World;
use crate::document::{Document, Medium, PdfStandard, Picture, Presentation};
use crate::figures::Figure;
use crate::model::{Error, Warning};
use crate::report::Report;

/// Tags for screen readers cost time and memory for each table cell, so beyond this many rows they are left
/// out unless PDF/UA asks for them.
const MOST_TAGGED_ROWS: usize = 1_200;

/// Finds font files that cover some of the given characters.
pub type FontSearch = fn(&[char]) -> Vec<Vec<u8>>;

/// Typesets the report, with `json` attached. The warnings that it adds are about glyphs and the user's templates.
pub fn render(
    report: &Report,
    figures: &[Figure],
    json: Arc<[u8]>,
    presentation: &Presentation,
    search: FontSearch,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<u8>, Error> {
    if presentation.logo.as_ref().is_some_and(|logo| ImageFormat::detect(logo).is_none()) {
        return Err(
            Error::new("the logo is not an image").hint("Give --logo a PNG, JPEG, GIF, WebP or SVG file.")
        );
    }
    let (print, mut document) =
        (&presentation.print, Document::new(report, figures, presentation, Medium::Pdf));
    let mut text = data::json(&document, report, presentation);
    let written = figures.iter().flat_map(Figure::strips).flat_map(|(strip, _)| &strip.labels);
    let fonts = Fonts::covering(written.map(|label| &*label.text).chain([&*text]), print, search);
    if let Some(warning) = fonts.warning() {
        document.add_warning(&warning);
        text = fonts.spell_out_missing(&data::json(&document, report, presentation));
        warnings.push(warning);
    }
    let tagged = document.rows() <= MOST_TAGGED_ROWS || print.standards.contains(&PdfStandard::Ua1);

    let mut files = vec![
        (data::PATH.to_owned(), Bytes::from_string(text)),
        (world::REPORT_PATH.to_owned(), Bytes::new(json)),
    ];
    files.extend(presentation.logo.clone().map(|logo| (data::LOGO_PATH.to_owned(), Bytes::new(logo))));
    // The built-in templates use only the strips.
    let whole =
        |figure: &Figure| (Picture::path(figure), Bytes::from_string(fonts.mask_missing(&figure.svg())));
    files.extend(figures.iter().filter(|_| print.template.is_some()).map(whole));
    let mut labels = Labels::default();
    files.extend(figures.iter().flat_map(|figure| labels.take_from(figure, &fonts)));
    let date = presentation.date.and_then(datetime);
    let world = World::new(print.template.as_ref(), files, fonts.into_faces(), date);
    let options = PdfOptions {
        creator: Smart::Custom(Some(format!("perfpress {}", document.version))),
        timestamp: date.map(Timestamp::new_utc),
        standards: standards(&print.standards)?,
        tagged,
        ..PdfOptions::default()
    };

    let compiled = typst::compile::<PagedDocument>(&world);
    warnings.extend(compiled.warnings.iter().map(|warning| diagnostics::warning(&world, warning)));
    let pdf = compiled.output.and_then(|pages| typst_pdf::pdf(&labels.add_to(pages), &options));
    pdf.map(packing::packed).map_err(|errors| diagnostics::error(&world, &errors))
}

/// Frees what Typst remembers of earlier documents. A program that is about to exit need not.
pub fn release_cache() {
    comemo::evict(0);
}

fn datetime(seconds: i64) -> Option<Datetime> {
    let at = OffsetDateTime::from_unix_timestamp(seconds).ok()?;
    Datetime::from_ymd_hms(at.year(), at.month().into(), at.day(), at.hour(), at.minute(), at.second())
}

fn standards(wanted: &[PdfStandard]) -> Result<PdfStandards, Error> {
    let known =
        [(PdfStandard::A3b, typst_pdf::PdfStandard::A_3b), (PdfStandard::Ua1, typst_pdf::PdfStandard::Ua_1)];
    let list: Vec<_> =
        known.into_iter().filter(|(ours, _)| wanted.contains(ours)).map(|pair| pair.1).collect();
    PdfStandards::new(&list).map_err(|cause| Error::new(cause.message().as_str()))
}
