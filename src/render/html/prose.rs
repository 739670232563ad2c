//! The team's own text as markup.

use maud::{Markup, html};

use crate::document::{Passage, Span};

pub fn passages(all: &[Passage]) -> Markup {
    let items = |items: &[Vec<Passage>]| html! { @for item in items { li { (passages(item)) } } };
    html! {
        @for passage in all { @match passage {
            Passage::Heading { level: ..=2, spans } => h3 { (line(spans)) },
            Passage::Heading { spans, .. } => h4 { (line(spans)) },
            Passage::Paragraph { spans } => p { (line(spans)) },
            Passage::Quote { passages: quoted } => blockquote { (passages(quoted)) },
            Passage::List { start: None, items: all } => ul { (items(all)) },
            Passage::List { start: Some(start), items: all } => ol start=(start) { (items(all)) },
            Passage::Code { lines } => pre { code { (lines.join("\n")) } },
            Passage::Table { columns, rows } => table cellpadding="4" {
                @for (at, row) in rows.iter().enumerate() { tr { @for (cell, side) in row.iter().zip(columns) {
                    @let style = format!("text-align: {side}");
                    @if at == 0 { th style=(style) { (line(cell)) } } @else { td style=(style) { (line(cell)) } }
                } } }
            },
        } }
    }
}

fn line(spans: &[Span]) -> Markup {
    html! { @for it in spans { (span(it)) @if it.ends_line { br; } } }
}

fn span(span: &Span) -> Markup {
    let text = html! { @if span.code { code { (span.text) } } @else { (span.text) } };
    let text = html! { @if span.strong { b { (text) } } @else { (text) } };
    let text = html! { @if span.emphasis { em { (text) } } @else { (text) } };
    let text = html! { @if span.struck { s { (text) } } @else { (text) } };
    html! { @if let Some(link) = &span.link { a href=(link) rel="noreferrer" { (text) } } @else { (text) } }
}
