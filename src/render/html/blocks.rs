//! Each kind of block as markup.

use maud::{Markup, PreEscaped, html};

use super::prose;
use crate::display::{code_spans, count, counted, printable, shortened};
use crate::document::{Block, Fact, Kind, Link, Note, Picture, Table, Tone};
use crate::figures::{Detail, Figure};

pub fn block(block: &Block, figures: &[Figure]) -> Markup {
    html! {
        @match block {
            Block::Heading { text } => h3 { (text) },
            Block::Paragraph { text } => p { (message(text)) },
            Block::Aside { text } => p.aside { (message(text)) },
            Block::Facts { facts: all } => (facts(all)),
            Block::Prose { passages } => .prose { (prose::passages(passages)) },
            Block::Table(it) => (table(it)),
            Block::Specs(specs) => (table(&specs.table())),
            Block::Grid(it) => (super::grid::grid(it)),
            Block::Figure(it) => (picture(it, figures, &[])),
            Block::Warnings { warnings: all, more } => { h3 { "Warnings" } (warnings(all, *more, "notes")) },
            Block::Groups { groups, more } => {
                @for group in groups {
                    article.group id=[&group.anchor] data-aliases=(group.aliases.join("\n")) {
                        h3 { (group.title) }
                        @for it in &group.figures { (picture(it, figures, &group.tips)) }
                        @for sentence in group.caption.iter().chain(&group.notes) { p.aside { (sentence) } }
                    }
                }
                (left_out(*more, "group"))
            },
            Block::Names { .. } => {},
        }
    }
}

/// Text with what stands between backticks as code.
pub fn message(text: &str) -> Markup {
    html! { @for (part, is_code) in code_spans(&printable(text)) { @if is_code { code { (part) } } @else { (part) } } }
}

/// Text as `show` sets it, with the link if its words are there.
pub fn linked(text: &str, link: Option<&Link>, show: impl Fn(&str) -> Markup) -> Markup {
    match link.and_then(|link| Some((link, link.split(text)?))) {
        Some((link, (before, after))) => {
            html! { (show(before)) a href=(link.url) { (link.text) } (show(after)) }
        }
        None => show(text),
    }
}

pub fn facts(facts: &[Fact]) -> Markup {
    html! { dl.facts { @for fact in facts { dt { (fact.key) } dd { (linked(&fact.value, fact.link.as_ref(), message)) } } } }
}

/// Warnings with their remedies.
pub fn warnings(notes: &[Note], more: usize, class: &str) -> Markup {
    html! {
        @if !notes.is_empty() {
            ul class=(class) {
                @for note in notes {
                    li { (message(&note.text())) " " span.aside { (message(note.hint.as_deref().unwrap_or_default())) } }
                }
                @if more > 0 { li.aside { "The JSON has " (counted(more, "more warning")) "." } }
            }
        }
    }
}

/// A table that folds away under its title. The script sorts it by `data-value`, and filters it by `data-aliases`.
pub fn table(table: &Table) -> Markup {
    /// More columns than this may not fit on a desk's screen.
    const MOST_COLUMNS: usize = 8;
    let (flat, has_cases) = (table.flat(), table.subject == "case");
    let omitted = flat.total - flat.rows.len();
    let class = |kind| match kind {
        Kind::Name if has_cases => "name",
        Kind::Name | Kind::Remark => "remark",
        Kind::Text => "word",
        Kind::Value | Kind::Run => "value",
        Kind::Change => "change",
        Kind::Range => "support range",
        Kind::Number => "support",
    };
    // A break after a separator is easier to read than one inside a word.
    let breakable = |text: &str| {
        html! {
            @for (at, part) in printable(text).split_inclusive(['_', '/']).enumerate() { @if at > 0 { wbr; } (part) }
        }
    };
    let is_open = table.is_grave() || table.tone.is_none();
    html! {
        details.listing.(table.tone.map_or("", Tone::word)).cases[has_cases].wide[flat.columns.len() > MOST_COLUMNS] open[is_open] {
            summary {
                (printable(&flat.title)) " "
                @if omitted > 0 { small { "This page has the first " (count(flat.rows.len())) ". " } }
                output data-omitted=[(omitted > 0).then(|| count(omitted))] {}
            }
            .scroll { table {
                thead { tr { @for (head, kind) in &flat.columns { th class=(class(*kind)) { (printable(head)) } } } }
                tbody { @for (cells, row) in flat.rows.iter().zip(&table.rows) {
                    @let tone = row.tone.filter(|_| row.tone != table.tone).map(Tone::word);
                    tr class=[tone] data-aliases=[(!row.aliases.is_empty()).then(|| row.aliases.join("\n"))] {
                        @for (cell, &(_, kind)) in cells.iter().zip(&flat.columns) {
                            td class=(class(kind)) data-value=[cell.value.map(|it| format!("{:.6e}", it.clamp(-1e308, 1e308)))] {
                                @match (kind, &row.anchor) {
                                    (Kind::Name, Some(anchor)) => a href={ "#" (anchor) } { (breakable(&cell.text)) },
                                    (Kind::Name, None) => (linked(&cell.text, row.link.as_ref(), breakable)),
                                    _ => (linked(&cell.text, row.link.as_ref(), |text| html! { (printable(text)) })),
                                }
                            }
                        }
                    }
                } }
            } }
            (left_out(omitted, "row"))
        }
    }
}

/// A figure under its title. Its hotspots are a clear image on top, and `tips` are those of its rows.
pub fn picture(picture: &Picture, figures: &[Figure], tips: &[Vec<String>]) -> Markup {
    let figure = &figures[picture.at];
    let tip = |lines: Vec<&str>| {
        Vec::from_iter(lines.into_iter().map(|line| printable(&shortened(line, 200)).into_owned())).join("\n")
    };
    let short = |number: f64| format!("{number:.1}");
    html! {
        figure {
            figcaption { (printable(&picture.title)) }
            .plot role="img" aria-label=(printable(&figure.alt)) style={ "aspect-ratio:" (figure.width) "/" (figure.height) } {
                (PreEscaped(figure.svg()))
                svg.hotspots viewBox={ "0 0 " (figure.width) " " (figure.height) } {
                    @for (area, detail) in &figure.hotspots {
                        @let (id, row, lines) = match detail {
                            Detail::Row(row) => (None, Some(row), tips.get(*row).into_iter().flatten().map(String::as_str).collect()),
                            Detail::Text(text) => (None, None, text.lines().collect()),
                            Detail::Track(at) => (Some(Detail::track_anchor(*at)), None, Vec::new()),
                        };
                        rect id=[id] data-row=[row] x=(short(area.left)) y=(short(area.top)) width=(short(area.width())) height=(short(area.height())) {
                            @if !lines.is_empty() { title { (tip(lines)) } }
                        }
                    }
                }
            }
        }
    }
}

/// Says how many things a limit kept off the page, if any.
fn left_out(number: usize, noun: &str) -> Markup {
    html! {
        @if number > 0 {
            p.left-out { "Left out: " (counted(number, &format!("more {noun}"))) ". --all-cases shows them, and the JSON has them." }
        }
    }
}
