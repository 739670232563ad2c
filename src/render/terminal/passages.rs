//! The team's own text as plain lines.

use textwrap::indent;

use super::layout::paragraph;
use super::style::{PLAIN, STRONG};
use crate::document::{Passage, Span};

pub fn render(passages: &[Passage], width: Option<usize>) -> String {
    passages.iter().map(|it| passage(it, width) + "\n").collect()
}

fn passage(it: &Passage, width: Option<usize>) -> String {
    let narrower = width.map(|width| width.saturating_sub(4));
    match it {
        Passage::Heading { spans, .. } => paragraph(STRONG, &line(spans), width),
        Passage::Paragraph { spans } => {
            spans.split(|span| span.ends_line).map(|spans| paragraph(PLAIN, &line(spans), width)).collect()
        }
        Passage::Quote { passages } => indent(render(passages, narrower).trim_end(), "> ") + "\n",
        Passage::List { start, items } => {
            let item = |(at, item): (usize, &Vec<Passage>)| {
                let marker = start.map_or("- ".into(), |start| format!("{}. ", start + at as u64));
                let text = String::from_iter(item.iter().map(|it| passage(it, narrower)));
                format!("{marker}{}\n", indent(&text, &" ".repeat(marker.len())).trim())
            };
            items.iter().enumerate().map(item).collect()
        }
        Passage::Code { lines } => indent(&lines.join("\n"), "    ") + "\n",
        Passage::Table { rows, .. } => rows
            .iter()
            .map(|row| Vec::from_iter(row.iter().map(|cell| line(cell))).join(" | ") + "\n")
            .collect(),
    }
}

fn line(spans: &[Span]) -> String {
    let span = |span: &Span| match &span.link {
        _ if span.ends_line => " ".into(),
        _ if span.struck => format!("~~{}~~", span.text),
        Some(link) if *link != span.text => format!("{} <{link}>", span.text),
        _ => span.text.clone(),
    };
    spans.iter().map(span).collect()
}
