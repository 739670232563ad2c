//! One self-contained web page. It makes no request, and its script only adds sorting, filtering, addresses
//! for rows and quicker tooltips to what can be read without it.

mod blocks;
mod colours;
mod grid;
mod prose;
mod summary;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use imagesize::ImageType;
use maud::{DOCTYPE, PreEscaped, html};
use sha2::{Digest, Sha256};

use self::blocks::block;
pub(super) use self::blocks::{linked, message};
pub(super) use self::prose::passages;
use crate::display::printable;
use crate::document::{Document, Presentation};
use crate::figures::Figure;

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");

/// The whole document as HTML.
pub fn render(document: &Document, figures: &[Figure], look: &Presentation) -> String {
    let title = printable(document.title.as_ref().unwrap_or(&document.summary.subject));
    // The policy lets no script run but this one, and lets nothing be fetched.
    let policy = format!(
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'sha256-{}'",
        BASE64.encode(Sha256::digest(SCRIPT))
    );
    let main = html! {
        main {
            header #summary {
                @if let Some(logo) = &look.logo { img alt="" src=(data_url(logo)); }
                p.eyebrow { "Performance report" @if let Some(date) = &document.date { " · " (date) } }
                h1 { (title) }
                p.scope { (summary::scope(document)) }
                @for line in &document.note { p { (printable(line)) } }
            }
            (summary::render(document, figures))
            @for section in &document.sections {
                section id=(section.id) {
                    h2 { (section.title) }
                    @for it in &section.blocks { (block(it, figures)) }
                }
            }
        }
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(colours::style(look.palette, &main.0))) (PreEscaped(STYLE)) }
            }
            body {
                nav {
                    .links {
                        a href="#summary" { "Summary" }
                        @for section in &document.sections { a href={ "#" (section.id) } { (section.title) } }
                    }
                    input #filter type="search" placeholder="Filter by name" aria-label="Filter by name" autocomplete="off" hidden;
                    output #matches hidden {}
                }
                (main)
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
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
