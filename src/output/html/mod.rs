//! One self-contained web page. It makes no request, and its script only adds sorting, filtering and
//! quicker tooltips to what can be read without it.

mod figure;
mod groups;
mod page;
mod summary;
mod table;

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

use self::figure::Gallery;
use self::page::{Page, Text};
use super::listing;
use crate::model::{Figure, Presentation, Report, Severity, Subject, display, typeface};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");
/// The rows of each verdict, over all comparisons, unless all cases are asked for.
const MOST_ROWS: usize = 2_000;
const MOST_NOTES: usize = 200;

/// The figures are laid out in this font, so the page carries it.
static FONTS: LazyLock<String> = LazyLock::new(|| {
    let face = |(weight, font): (u32, &[u8])| {
        let (family, font) = (typeface::FAMILY, BASE64.encode(font));
        format!(
            "@font-face{{font-family:'{family}';font-weight:{weight};src:url(data:font/ttf;base64,{font})}}\n"
        )
    };
    [(400, typeface::REGULAR), (600, typeface::SEMIBOLD)].map(face).concat()
});

/// The whole report as HTML.
pub fn render(report: &Report, figures: &[Figure], presentation: &Presentation) -> String {
    let gallery = Gallery::new(report, figures);
    let rows = if presentation.all_cases { usize::MAX } else { MOST_ROWS };
    let mut page = Page::default();
    summary::write(&mut page, report, &gallery, presentation);
    page.section("cases", "Cases", |page| cases(page, report, &gallery, rows));
    page.section("history", "History", |page| history(page, report, &gallery, rows));
    page.section("parameters", "By parameter", |page| {
        (0..report.comparisons.len())
            .for_each(|comparison| gallery.write(page, Subject::Forest { comparison }));
    });
    page.section("groups", "Groups", |page| groups::write(page, report, &gallery, presentation.all_cases));
    page.section("specifications", "Specifications", |page| table::specifications(page, report));
    page.section("record", "Record", |page| record(page, report));

    let title = presentation.title.clone().unwrap_or_else(|| report.subject());
    // The policy lets no script run but this one, and lets nothing be fetched.
    let script_hash = BASE64.encode(Sha256::digest(SCRIPT));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; font-src data:; \
         style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'\">\n\
         <title>{}</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{STYLE}{}</style>\n</head>\n<body>\n\
         {}<script>{SCRIPT}</script>\n</body>\n</html>\n",
        Text(&title),
        *FONTS,
        page.finish()
    )
}

fn cases(page: &mut Page, report: &Report, gallery: &Gallery, rows: usize) {
    if report.comparisons.is_empty() {
        listing::described(report, rows).iter().for_each(|listing| table::listing(page, listing, true));
    }
    let rows = rows.div_ceil(report.comparisons.len().max(1));
    for comparison in &report.comparisons {
        if report.comparisons.len() > 1 {
            page.element("h3", "", &listing::summary::pair(comparison));
        }
        for (at, listing) in listing::compared(report, comparison, |_| rows).iter().enumerate() {
            table::listing(page, listing, listing.is_grave() || at == 0);
        }
    }
    gallery.write(page, Subject::Samples);
}

fn history(page: &mut Page, report: &Report, gallery: &Gallery, rows: usize) {
    for listing in listing::earlier(report, rows) {
        table::listing(page, &listing, listing.is_grave());
    }
    for subject in [Subject::HeatMap, Subject::Tracks, Subject::Noise] {
        gallery.write(page, subject);
    }
}

/// What the report was made from, and the lesser warnings.
fn record(page: &mut Page, report: &Report) {
    page.markup("<dl class=\"facts\">");
    for run in &report.runs {
        let (cases, files) = (display::counted(run.cases.len(), "case"), display::counted(run.files, "file"));
        page.element("dt", "", &run.label);
        page.element("dd", "", &format!("{cases} from {files}, SHA-256 {}", run.digest));
    }
    let settings = &report.settings;
    page.element("dt", "", "Judged with");
    let method =
        format!("perfpress {}, alpha {}, threshold {}%", report.version, settings.alpha, settings.threshold);
    page.element("dd", "", &method);
    page.markup("</dl>\n");
    for sentence in report
        .explanation
        .conventions
        .iter()
        .chain(report.explanation.quality.iter().map(|run| &run.sentence))
    {
        page.element("p", "", sentence);
    }
    let notes: Vec<_> = report.warnings.iter().filter(|warning| warning.severity == Severity::Note).collect();
    summary::warnings(page, &notes, "notes", MOST_NOTES);
}
