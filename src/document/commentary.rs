//! The team's own text, read from Markdown. HTML in it stays text, and an image gives only its description.

use std::iter::Peekable;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

use super::Block;
use super::context::Context;
use crate::display::printable;

/// Lists, their items and quotations inside more than this many others lose their indentation.
const DEEPEST: usize = 8;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Passage {
    /// Of level 1 to 6.
    Heading {
        level: usize,
        spans: Vec<Span>,
    },
    Paragraph {
        spans: Vec<Span>,
    },
    Quote {
        passages: Vec<Passage>,
    },
    /// With its first number, if it is numbered.
    List {
        start: Option<u64>,
        items: Vec<Vec<Passage>>,
    },
    Code {
        lines: Vec<String>,
    },
    /// The first row is the head. A column is aligned `left`, `center` or `right`.
    Table {
        columns: Vec<&'static str>,
        rows: Vec<Vec<Vec<Span>>>,
    },
}

/// Printable text in one style.
#[derive(Clone, Default, Serialize)]
pub struct Span {
    pub text: String,
    pub strong: bool,
    pub emphasis: bool,
    pub struck: bool,
    pub code: bool,
    /// A web or mail address.
    pub link: Option<String>,
    /// A new line begins after it.
    pub ends_line: bool,
}

pub fn blocks(context: &Context) -> Vec<Block> {
    let passages = context.presentation.commentary.as_deref().map(parse).unwrap_or_default();
    if passages.is_empty() { Vec::new() } else { vec![Block::Prose { passages }] }
}

fn parse(text: &str) -> Vec<Passage> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut depth = 0;
    let is_shallow = |event: &Event| match event {
        Event::Start(Tag::List(_) | Tag::Item | Tag::BlockQuote(_)) => {
            depth += 1;
            depth <= DEEPEST
        }
        Event::End(TagEnd::List(_) | TagEnd::Item | TagEnd::BlockQuote(_)) => {
            depth -= 1;
            depth < DEEPEST
        }
        _ => true,
    };
    Reader(Parser::new_ext(text, options).filter(is_shallow).peekable()).passages()
}

struct Reader<I: Iterator>(Peekable<I>);

impl<'a, I: Iterator<Item = Event<'a>>> Reader<I> {
    /// Up to the end of what holds them.
    fn passages(&mut self) -> Vec<Passage> {
        let mut passages = Vec::new();
        loop {
            let spans = self.spans();
            passages.extend((!spans.is_empty()).then_some(Passage::Paragraph { spans }));
            match self.0.next() {
                Some(Event::Start(tag)) => passages.extend(self.inside(tag)),
                Some(Event::End(_)) | None => return passages,
                Some(_) => {}
            }
        }
    }

    /// What a tag makes of all up to its end.
    fn inside(&mut self, tag: Tag) -> Vec<Passage> {
        let passage = match tag {
            Tag::Heading { level, .. } => match self.line() {
                spans if spans.is_empty() => return Vec::new(),
                spans => Passage::Heading { level: level as usize, spans },
            },
            Tag::BlockQuote(_) => Passage::Quote { passages: self.passages() },
            Tag::List(start) => Passage::List { start, items: self.children(Self::passages) },
            Tag::CodeBlock(_) => Passage::Code { lines: lines(&self.source()) },
            Tag::HtmlBlock => match self.source() {
                source if is_comment(&source) => return Vec::new(),
                source => Passage::Code { lines: lines(&source) },
            },
            Tag::MetadataBlock(_) => {
                self.source();
                return Vec::new();
            }
            Tag::Table(columns) => Passage::Table {
                columns: columns.into_iter().map(alignment).collect(),
                rows: self.children(|row| row.children(Self::line)),
            },
            _ => return self.passages(),
        };
        vec![passage]
    }

    fn children<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut children = Vec::new();
        while let Some(Event::Start(_)) = self.0.next() {
            children.push(read(self));
        }
        children
    }

    /// The text as it was typed.
    fn source(&mut self) -> String {
        let mut source = String::new();
        while let Some(Event::Text(text) | Event::Html(text)) = self.0.next() {
            source += &text;
        }
        source
    }

    /// All of a heading or a cell.
    fn line(&mut self) -> Vec<Span> {
        let spans = self.spans();
        self.0.next();
        spans
    }

    /// Up to the next event that is not part of a line.
    fn spans(&mut self) -> Vec<Span> {
        let (mut spans, mut styles) = (Vec::new(), Vec::<Span>::new());
        while let Some(event) = self.0.peek() {
            let style = styles.last().cloned().unwrap_or_default();
            let with =
                |text: &str| Span { text: printable(&text.replace('\t', " ")).into(), ..style.clone() };
            match event {
                Event::InlineHtml(html) if is_comment(html) => {}
                Event::InlineHtml(html) if html.trim_end_matches([' ', '/', '>']) == "<br" => {
                    spans.push(Span { ends_line: true, ..Span::default() })
                }
                Event::Text(text) | Event::InlineHtml(text) => push_joined(&mut spans, with(text)),
                Event::Code(text) => spans.push(Span { code: true, ..with(text) }),
                Event::SoftBreak => push_joined(&mut spans, with(" ")),
                Event::HardBreak => spans.push(Span { ends_line: true, ..Span::default() }),
                Event::Start(Tag::Strong) => styles.push(Span { strong: true, ..style }),
                Event::Start(Tag::Emphasis | Tag::Image { .. }) => {
                    styles.push(Span { emphasis: true, ..style })
                }
                Event::Start(Tag::Strikethrough) => styles.push(Span { struck: true, ..style }),
                Event::Start(Tag::Link { dest_url, .. }) => {
                    styles.push(Span { link: address(dest_url), ..style })
                }
                Event::End(_) if styles.pop().is_some() => {}
                _ => break,
            }
            self.0.next();
        }
        spans
    }
}

/// The parser gives text in pieces, and an output must see whole words to know what to escape.
fn push_joined(spans: &mut Vec<Span>, span: Span) {
    let style = |it: &Span| (it.strong, it.emphasis, it.struck, it.code, it.ends_line, it.link.clone());
    match spans.last_mut() {
        Some(last) if style(last) == style(&span) => last.text += &span.text,
        _ => spans.push(span),
    }
}

/// A link's target, unless it could run a script or means nothing outside the file's folder.
fn address(target: &str) -> Option<String> {
    const LONGEST: usize = 2_000;
    let is_safe = ["https://", "http://", "mailto:"].iter().any(|scheme| target.starts_with(scheme));
    (is_safe && target.len() <= LONGEST && printable(target) == target).then(|| target.into())
}

fn is_comment(html: &str) -> bool {
    html.trim()
        .strip_prefix("<!--")
        .and_then(|rest| rest.split_once("-->"))
        .is_some_and(|(_, rest)| rest.is_empty())
}

fn lines(source: &str) -> Vec<String> {
    source.lines().map(|line| printable(&line.replace('\t', "    ")).into()).collect()
}

fn alignment(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::None | Alignment::Left => "left",
        Alignment::Center => "center",
        Alignment::Right => "right",
    }
}
