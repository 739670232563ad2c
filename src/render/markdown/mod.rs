//! A summary for a pull request or a CI job: the verdict, the worst regressions, and the rest folded.

mod escape;
mod passages;

use self::escape::{code, prose};
use crate::display::{count, counted};
use crate::document::{Block, Document, Fact, Flat, Kind, Link, Note, Summary, Table};

/// GitHub refuses a comment of more than 65,536 characters. This is in bytes, which are never fewer,
/// and leaves room for what a bot adds.
const LARGEST: usize = 64_000;
/// The rows of a grave table that are shown before the fold.
const UNFOLDED: usize = 10;
/// The longest sentence and name, in characters.
const SENTENCE: usize = 800;
const NAME: usize = 160;

/// The document with as many rows as fit.
pub fn render(document: &Document) -> String {
    let mut rows = 2_000;
    loop {
        let text = with_rows(document, rows);
        if text.len() <= LARGEST || rows == 0 {
            return text;
        }
        rows = rows * 3 / 4;
    }
}

fn with_rows(document: &Document, rows: usize) -> String {
    let mut text =
        String::from_iter(document.title.iter().map(|title| format!("# {}\n\n", prose(title, NAME))));
    text.extend(document.note.iter().map(|line| paragraph(line)));
    text += &summary(&document.summary, rows);
    for section in document.sections.iter().filter(|_| rows > 0) {
        let body = String::from_iter(section.blocks.iter().map(|it| block(it, rows, section.is_detail)));
        text += &if section.is_detail { folded(section.title, &body) } else { body };
    }
    text + &format!("<sub>perfpress {}</sub>\n", document.version)
}

fn summary(summary: &Summary, rows: usize) -> String {
    let (headline, subject) = (prose(&summary.banner.headline, SENTENCE), prose(&summary.subject, NAME));
    let mut text = format!("## {headline}\n\n**{subject}** · {}\n\n", prose(&summary.scope, NAME));
    text += &facts(&summary.all_facts());
    text.extend(summary.blocks.iter().filter(|_| rows > 0).map(|it| block(it, rows, true)));
    // Candidates are left out only once their tables are down to a few rows.
    let (shown, rest) = summary.several().split_at(summary.several().len().min((rows * 20).max(1)));
    for outcome in shown {
        let (headline, pair) = (prose(&outcome.headline, NAME), prose(&outcome.pair, NAME));
        text += &format!("### {pair}: {headline}\n\n{}", facts(&outcome.facts));
    }
    text += &left_out(rest.len(), "comparison");
    if !summary.cautions.is_empty() {
        text += &format!("> [!WARNING]\n{}", warnings(&summary.cautions, "> ", rows.min(UNFOLDED), 0));
    }
    text
}

/// A block with at most so many rows. One that `is_folded` already need not fold anything.
fn block(block: &Block, rows: usize, is_folded: bool) -> String {
    match block {
        Block::Heading { text } => format!("### {}\n\n", prose(text, NAME)),
        Block::Paragraph { text } | Block::Aside { text } => paragraph(text),
        Block::Facts { facts: all } => facts(&all[..all.len().min(rows)]),
        Block::Prose { passages: all } => passages::render(all),
        Block::Table(it) => table(it, rows, is_folded),
        Block::Specs(specs) => table(&specs.table(), rows, is_folded),
        Block::Warnings { warnings: all, more } => warnings(all, "", rows, *more),
        Block::Figure(_) | Block::Grid(_) | Block::Groups { .. } | Block::Names { .. } => String::new(),
    }
}

fn facts(facts: &[Fact]) -> String {
    let line = |fact: &Fact| {
        format!("- **{}:** {}\n", prose(&fact.key, NAME), linked(&fact.value, fact.link.as_ref(), message))
    };
    facts.iter().map(line).collect::<String>() + "\n"
}

fn warnings(notes: &[Note], prefix: &str, limit: usize, more: usize) -> String {
    let line = |note: &Note| {
        format!("{prefix}- {}\n", message(&[note.text(), note.hint.clone().unwrap_or_default()].join(" ")))
    };
    notes.iter().take(limit).map(line).collect::<String>()
        + "\n"
        + &left_out(more + notes.len().saturating_sub(limit), "warning")
}

/// A grave table's first rows are in view; all else is folded.
fn table(table: &Table, rows: usize, is_folded: bool) -> String {
    let flat = table.flat();
    let (title, shown) = (prose(&flat.title, NAME), flat.rows.len().min(rows));
    let omitted = left_out(flat.total - shown, "row");
    match shown {
        _ if !is_folded && !table.is_grave() && table.tone.is_some() => {
            folded(&title, &(grid(&flat, table, 0..shown) + &omitted))
        }
        _ if is_folded || shown <= UNFOLDED => {
            format!("### {title}\n\n{}{omitted}", grid(&flat, table, 0..shown))
        }
        _ => {
            let rest = folded(
                &format!("{} more", count(flat.total - UNFOLDED)),
                &(grid(&flat, table, UNFOLDED..shown) + &omitted),
            );
            format!("### {title}\n\n{}{rest}", grid(&flat, table, 0..UNFOLDED))
        }
    }
}

fn grid(table: &Flat, source: &Table, rows: std::ops::Range<usize>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule =
        |kind: &Kind| if matches!(kind, Kind::Name | Kind::Text | Kind::Remark) { ":--" } else { "--:" };
    let cell =
        |text: &str, kind: Kind| if kind == Kind::Name { code(text, NAME) } else { prose(text, SENTENCE) };
    let mut text = line(table.columns.iter().map(|(head, _)| prose(head, NAME)).collect());
    text += &line(table.columns.iter().map(|(_, kind)| rule(kind).into()).collect());
    for at in rows {
        let link = source.rows[at].link.as_ref();
        let cells = table.rows[at].iter().zip(&table.columns);
        text +=
            &line(cells.map(|(it, (_, kind))| linked(&it.text, link, |text| cell(text, *kind))).collect());
    }
    text + "\n"
}

/// Text as `show` sets it, with the link if its words are there.
fn linked(text: &str, link: Option<&Link>, show: impl Fn(&str) -> String) -> String {
    let Some((link, (before, after))) = link.and_then(|link| Some((link, link.split(text)?))) else {
        return show(text);
    };
    // `show` trims.
    let side = |part: &str| if part.trim().is_empty() { String::new() } else { show(part) };
    let space = |is_there: bool| if is_there { " " } else { "" };
    let anchor = format!("[{}]({})", prose(&link.text, NAME), link.url);
    [&side(before), space(before.ends_with(' ')), &anchor, space(after.starts_with(' ')), &side(after)]
        .concat()
}

/// Text with what stands between backticks as code.
fn message(text: &str) -> String {
    let part = |(part, is_code): (&str, bool)| match is_code {
        true => code(part, SENTENCE),
        false => {
            let space = |is_there: bool| if is_there { " " } else { "" };
            [
                space(part.starts_with(' ')),
                &prose(part, SENTENCE),
                space(part.len() > 1 && part.ends_with(' ')),
            ]
            .concat()
        }
    };
    crate::display::code_spans(text.trim()).map(part).collect()
}

fn paragraph(text: &str) -> String {
    message(text) + "\n\n"
}

fn folded(title: &str, body: &str) -> String {
    format!("<details>\n<summary>{title}</summary>\n\n{body}</details>\n\n")
}

fn left_out(number: usize, noun: &str) -> String {
    match number {
        0 => String::new(),
        _ => format!(
            "_Left out: {}. The JSON output has everything._\n\n",
            counted(number, &format!("more {noun}"))
        ),
    }
}
