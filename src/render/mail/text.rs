//! The mail's plain text. It is set as on a terminal, but with the decision first.

use anstream::adapter::strip_str;
use indexmap::IndexSet;

use super::{MOST_CAUTIONS, leading};
use crate::display::printable;
use crate::document::{Block, Document, Link};
use crate::render::terminal;

const WIDTH: Option<usize> = Some(100);

pub fn render(document: &Document, footer: &str) -> String {
    let summary = &document.summary;
    let paragraph = |text: String| Block::Paragraph { text };
    let mut top = vec![
        paragraph(summary.banner.headline.clone()),
        paragraph(format!("{} · {}", document.title.as_ref().unwrap_or(&summary.subject), summary.scope)),
        Block::Facts { facts: summary.all_facts() },
    ];
    top.extend(document.note.iter().cloned().map(paragraph));
    for outcome in summary.several() {
        top.push(paragraph(format!("{}: {}", outcome.pair, outcome.headline)));
        top.push(Block::Facts { facts: outcome.facts.clone() });
    }
    top.extend(
        summary.cautions.iter().take(MOST_CAUTIONS).map(|it| paragraph(format!("Warning: {}", it.text()))),
    );

    let parts = || [&top[..]].into_iter().chain(leading(document));
    let styled = String::from_iter(parts().map(|blocks| terminal::blocks(blocks, WIDTH, "")));
    let line = |link: &Link| format!("{}: {}\n", printable(&link.text), link.url);
    let links = IndexSet::<_>::from_iter(parts().flatten().flat_map(links).map(line));
    format!("{}{}-- \n{footer}\n", strip_str(&styled), String::from_iter(links))
}

fn links(block: &Block) -> Vec<&Link> {
    match block {
        Block::Facts { facts } => facts.iter().filter_map(|fact| fact.link.as_ref()).collect(),
        Block::Table(table) => table.rows.iter().filter_map(|row| row.link.as_ref()).collect(),
        _ => Vec::new(),
    }
}
