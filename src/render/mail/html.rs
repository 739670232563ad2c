//! The mail's HTML. Mail programs drop style sheets, scripts, SVG and `<details>`, so it has only inline styles.

use maud::{DOCTYPE, Markup, html};

use super::{MOST_CAUTIONS, leading};
use crate::display::{counted, printable};
use crate::document::{Block, Document, Fact, Kind, Table, Tone};
use crate::render::html::{linked, message, passages};

const RED: &str = "#c2410c";
const AMBER: &str = "#946912";
const BLUE: &str = "#0f6fb5";
const INK: &str = "#1f2328";
const GREY: &str = "#656d76";
/// Gmail cuts a message off at about 100 kB, and the PDF has every row.
const MOST_ROWS: usize = 15;

pub fn render(document: &Document, footer: &str) -> String {
    let summary = &document.summary;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; }
            body style={ "font-family:Arial,Helvetica,sans-serif;font-size:14px;line-height:1.4;max-width:800px;color:" (INK) } {
                p style={ "color:" (GREY) } {
                    (printable(document.title.as_ref().unwrap_or(&summary.subject))) " · " (summary.scope)
                }
                p style={ "font-size:18px;color:" (colour(Some(summary.banner.tone))) } {
                    b { (message(&summary.banner.headline)) }
                }
                (facts(&summary.all_facts()))
                @for line in &document.note { p { (printable(line)) } }
                @for outcome in summary.several() {
                    p { (printable(&outcome.pair)) ": " b { (printable(&outcome.headline)) } }
                    (facts(&outcome.facts))
                }
                @for caution in summary.cautions.iter().take(MOST_CAUTIONS) {
                    p { b style={ "color:" (AMBER) } { "Warning: " } (message(&caution.text())) }
                }
                @for it in leading(document).flatten() { (block(it)) }
                p style={ "font-size:12px;color:" (GREY) } { (footer) }
            }
        }
    };
    page.into_string()
}

fn colour(tone: Option<Tone>) -> &'static str {
    match tone {
        Some(Tone::Regressed | Tone::Failed) => RED,
        Some(Tone::Suspect) => AMBER,
        Some(Tone::Improved) => BLUE,
        _ => INK,
    }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading { text } => p style="font-size:16px" { b { (printable(text)) } },
            Block::Paragraph { text } => p { (message(text)) },
            Block::Aside { text } => p style={ "color:" (GREY) } { (message(text)) },
            Block::Facts { facts: all } => (facts(all)),
            Block::Prose { passages: all } => (passages(all)),
            Block::Table(it) => (table(it)),
            Block::Figure(_) | Block::Grid(_) | Block::Warnings { .. } | Block::Specs(_) | Block::Groups { .. } | Block::Names { .. } => {},
        }
    }
}

fn facts(facts: &[Fact]) -> Markup {
    html! {
        table role="presentation" cellpadding="2" cellspacing="0" style="font-size:14px" {
            @for fact in facts {
                tr valign="top" {
                    td width="100" style={ "color:" (GREY) } { (printable(&fact.key)) }
                    td { (linked(&fact.value, fact.link.as_ref(), message)) }
                }
            }
        }
    }
}

fn table(table: &Table) -> Markup {
    let flat = table.flat();
    let align = |kind| if matches!(kind, Kind::Name | Kind::Text | Kind::Remark) { "left" } else { "right" };
    let style = |kind, tone| match kind {
        Kind::Name | Kind::Remark => None,
        Kind::Change => Some(format!("white-space:nowrap;font-weight:bold;color:{}", colour(tone))),
        _ => Some("white-space:nowrap".into()),
    };
    let left_out = flat.total - flat.rows.len().min(MOST_ROWS);
    html! {
        p style={ "margin:18px 0 2px;color:" (colour(table.tone)) } { b { (printable(&flat.title)) } }
        table cellpadding="4" cellspacing="0" style="border-collapse:collapse;font-size:13px" {
            tr style={ "color:" (GREY) } {
                @for (head, kind) in &flat.columns { th align=(align(*kind)) style="font-weight:normal" { (printable(head)) } }
            }
            @for (cells, row) in flat.rows.iter().zip(&table.rows).take(MOST_ROWS) {
                tr valign="top" style="border-top:1px solid #d0d7de" {
                    @for (cell, &(_, kind)) in cells.iter().zip(&flat.columns) {
                        td align=(align(kind)) style=[style(kind, row.tone)] {
                            (linked(&cell.text, row.link.as_ref(), |text| html! { (printable(text)) }))
                        }
                    }
                }
            }
        }
        @if left_out > 0 { p style={ "margin:4px;font-size:13px;color:" (GREY) } { "And " (counted(left_out, "more row")) "." } }
    }
}
