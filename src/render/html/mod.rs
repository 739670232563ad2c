//! One self-contained web page. It makes no request, and its script only adds sorting, filtering and
//! quicker tooltips to what can be read without it.

mod blocks;
mod grid;
mod prose;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use imagesize::ImageType;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use self::blocks::{block, facts, picture, warnings};
pub(super) use self::blocks::{linked, message};
pub(super) use self::prose::passages;
use crate::display::printable;
use crate::document::{Document, Presentation, Tone};
use crate::figures::{Figure, typeface};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");
const MOST_CAUTIONS: usize = 10;

/// The whole document as HTML.
pub fn render(document: &Document, figures: &[Figure], look: &Presentation) -> String {
    let title = printable(document.title.as_ref().unwrap_or(&document.summary.subject));
    // The policy lets no script run but this one, and lets nothing be fetched.
    let policy = format!(
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'",
        BASE64.encode(Sha256::digest(SCRIPT))
    );
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) (PreEscaped(fonts())) }
            }
            body {
                nav {
                    .links {
                        a href="#summary" { "Summary" }
                        @for section in &document.sections { a href={ "#" (section.id) } { (section.title) } }
                    }
                    input #filter type="search" placeholder="Filter cases" aria-label="Filter cases" hidden;
                }
                main {
                    header #summary {
                        @if let Some(logo) = &look.logo { img alt="" src=(data_url(logo)); }
                        p.eyebrow { "Performance report" @if let Some(date) = &document.date { " · " (date) } }
                        h1 { (title) }
                        p { @if document.title.is_some() { (printable(&document.summary.subject)) " · " } (document.summary.scope) }
                        @for line in &document.note { p { (printable(line)) } }
                    }
                    (summary(document, figures))
                    @for section in &document.sections {
                        section id=(section.id) {
                            h2 { (section.title) }
                            @for it in &section.blocks { (block(it, figures)) }
                        }
                    }
                }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}

fn summary(document: &Document, figures: &[Figure]) -> Markup {
    let summary = &document.summary;
    let (shown, rest) = summary.cautions.split_at(summary.cautions.len().min(MOST_CAUTIONS));
    html! {
        .verdict.(summary.banner.tone.word()) {
            h2 { (printable(&summary.banner.headline)) }
            (facts(&summary.banner.facts))
        }
        @for it in &summary.blocks { (block(it, figures)) }
        ul.tiles {
            @for number in &summary.numbers {
                li class=[number.tone.map(Tone::word)] { b { (number.value) } " " (number.label) }
            }
            @for tally in &summary.tallies { li class=(tally.tone) { b { (tally.count) } " " (tally.label) } }
        }
        @for outcome in &summary.outcomes {
            @if summary.outcomes.len() > 1 { h3 { (outcome.pair) ": " (printable(&outcome.headline)) } }
            (facts(&outcome.facts))
        }
        (facts(&summary.circumstances))
        (warnings(shown, rest.len(), "cautions"))
        @if let Some(figure) = summary.figures.first() { (picture(figure, figures, &[])) }
    }
}

/// The figures are laid out in this font, so the page carries it.
fn fonts() -> String {
    let face = |(weight, font): (u32, &[u8])| {
        let (family, font) = (typeface::FAMILY, BASE64.encode(font));
        format!(
            "@font-face{{font-family:'{family}';font-weight:{weight};src:url(data:font/ttf;base64,{font})}}\n"
        )
    };
    [(400, typeface::REGULAR), (600, typeface::SEMIBOLD)].map(face).concat()
}

fn data_url(image: &[u8]) -> String {
    let kind = match imagesize::image_type(image) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpeg",
        Ok(ImageType::Gif) => "gif",
        Ok(ImageType::Webp) => "webp",
        _ => "svg+xml",
    };
    format!("data:image/{kind};base64,{}", BASE64.encode(image))
}
