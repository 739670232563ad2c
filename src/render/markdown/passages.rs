//! The team's own text, written anew so that it holds no markup but its own styles and links.

use super::escape::{code, prose};
use crate::document::{Passage, Span};

/// Of a comment's room, this many bytes at most go to the team's text.
const LARGEST: usize = 24_000;

/// As many of the passages as there is room for.
pub fn render(passages: &[Passage]) -> String {
    let mut text = String::new();
    for passage in passages.iter().map(passage) {
        if text.len() + passage.len() > LARGEST {
            return text + "_The rest of the commentary is too long for a comment._\n\n";
        }
        text += &passage;
    }
    text
}

fn passage(it: &Passage) -> String {
    let all = |passages: &[Passage]| String::from_iter(passages.iter().map(passage));
    let text = match it {
        Passage::Heading { level, spans } => {
            format!("{} {}\n", if *level <= 2 { "###" } else { "####" }, line(spans))
        }
        Passage::Paragraph { spans } => line(spans) + "\n",
        Passage::Quote { passages } => indented(&all(passages), "> ", "> "),
        Passage::List { start, items } => {
            let item = |(at, item): (usize, &Vec<Passage>)| {
                let marker = start.map_or("- ".into(), |start| format!("{}. ", start + at as u64));
                indented(&all(item), &marker, &" ".repeat(marker.len()))
            };
            items.iter().enumerate().map(item).collect()
        }
        Passage::Code { lines } => {
            let text = lines.join("\n");
            let fence = "`".repeat(text.split(|c| c != '`').map(str::len).fold(2, usize::max) + 1);
            format!("{fence}\n{text}\n{fence}\n")
        }
        Passage::Table { columns, rows } => {
            let rule = |side: &&str| match *side {
                "right" => "--:".into(),
                "center" => ":-:".into(),
                _ => ":--".into(),
            };
            let mut rows =
                Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| line(cell)))));
            rows.insert(1, columns.iter().map(rule).collect());
            rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
        }
    };
    text + "\n"
}

fn indented(text: &str, first: &str, others: &str) -> String {
    let line =
        |(at, line)| format!("{}{line}", if at == 0 { first } else { others }).trim_end().to_owned() + "\n";
    text.trim_end().split('\n').enumerate().map(line).collect()
}

fn line(spans: &[Span]) -> String {
    spans.iter().map(span).collect()
}

/// Styles are tags, since asterisks mean something only between certain characters.
fn span(span: &Span) -> String {
    let (raw, space) = (&span.text, |is_there: bool| if is_there { " " } else { "" });
    let mut text = if span.code { code(raw, usize::MAX) } else { prose(raw, usize::MAX) };
    if text.is_empty() {
        return if span.ends_line { "<br>" } else { " " }.into();
    }
    for (is_set, tag) in [(span.strong, "b"), (span.emphasis, "i"), (span.struck, "s")] {
        if is_set {
            text = format!("<{tag}>{text}</{tag}>");
        }
    }
    if let Some(link) = &span.link {
        let escaped =
            |c: char| if "<>|\\` ".contains(c) { format!("%{:02X}", u32::from(c)) } else { c.into() };
        text = format!("[{text}](<{}>)", String::from_iter(link.chars().map(escaped)));
    }
    [space(raw.starts_with(' ')), &text, space(raw.ends_with(' '))].concat()
}
