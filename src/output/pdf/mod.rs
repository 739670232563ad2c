//! The PDF, typeset in-process by Typst.
//!
//! [`document`] words the report for the templates, [`glyphs`] finds fonts for its text, and
//! [`world`] is all that Typst can see. Users' text reaches Typst only as JSON strings.

mod diagnostics;
mod document;
mod glyphs;
mod world;

use time::OffsetDateTime;
use typst::foundations::{Bytes, Datetime, Smart};
use typst::visualize::ImageFormat;
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, PdfStandards, Timestamp};

use self::document::Document;
use self::glyphs::Fonts;
use self::world::World;
use crate::model::{Error, Figure, PdfStandard, Presentation, Report, Warning};

macro_rules! templates {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../templates/", $name)))),*]
    };
}

/// The built-in templates, by file name.
pub static TEMPLATES: &[(&str, &str)] = templates![
    "report.typ",
    "theme.typ",
    "common.typ",
    "tables.typ",
    "summary.typ",
    "contents.typ",
    "regressions.typ",
    "history.typ",
    "causes.typ",
    "specs.typ",
    "sign-off.typ",
    "groups.typ",
    "quality.typ",
    "models.typ",
    "method.typ",
    "appendix.typ",
];

/// Tags for screen readers cost about 2 kB a table row, so beyond this many rows they are left
/// out unless PDF/UA asks for them.
const MOST_TAGGED_ROWS: usize = 1_200;

/// Typesets the report, with `json` attached. The warnings are about glyphs and the user's templates.
pub fn render(
    report: &Report,
    figures: &[Figure],
    json: &[u8],
    presentation: &Presentation,
) -> Result<(Vec<u8>, Vec<Warning>), Error> {
    if presentation.logo.as_ref().is_some_and(|logo| ImageFormat::detect(logo).is_none()) {
        return Err(
            Error::new("the logo is not an image").hint("Give --logo a PNG, JPEG, GIF, WebP or SVG file.")
        );
    }
    let mut document = Document::new(report, figures, presentation);
    let texts = figures.iter().map(|figure| &*figure.print_svg);
    let fonts = Fonts::covering(document.texts().chain(texts), presentation);
    let mut warnings = Vec::from_iter(fonts.warning());
    document.add_warnings(&warnings);
    let tagged =
        document.rows() <= MOST_TAGGED_ROWS || presentation.pdf_standards.contains(&PdfStandard::Ua1);

    let mut data = vec![
        (document::PATH.to_owned(), Bytes::from_string(fonts.spell_out_missing(document.into_json()))),
        (world::REPORT_PATH.to_owned(), Bytes::new(json.to_vec())),
    ];
    data.extend(presentation.logo.clone().map(|logo| (document::LOGO_PATH.to_owned(), Bytes::new(logo))));
    data.extend(figures.iter().map(|figure| {
        (document::figure_path(figure), Bytes::from_string(fonts.mask_missing(&figure.print_svg)))
    }));
    let date = presentation.date.and_then(datetime);
    let world = World::new(presentation.template.as_ref(), data, fonts.into_faces(), date);
    let options = PdfOptions {
        creator: Smart::Custom(Some(format!("perfpress {}", report.version))),
        timestamp: date.map(Timestamp::new_utc),
        standards: standards(&presentation.pdf_standards)?,
        tagged,
        ..PdfOptions::default()
    };

    let compiled = typst::compile::<PagedDocument>(&world);
    warnings.extend(compiled.warnings.iter().map(|warning| diagnostics::warning(&world, warning)));
    let pdf = compiled.output.and_then(|pages| typst_pdf::pdf(&pages, &options));
    Ok((pdf.map_err(|errors| diagnostics::error(&world, &errors))?, warnings))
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
