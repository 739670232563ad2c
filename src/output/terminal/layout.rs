//! Paragraphs and tables, aligned by the columns that text takes on a screen.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{self, FAINT, PLAIN, paint};
use crate::model::display::{self, printable};
use crate::output::listing::{Kind, Listing};

/// Longer lines of prose are hard to follow, however wide the terminal.
const WIDEST_PROSE: usize = 110;
/// The bounds on a column of names. Below the lower one, a line that wraps is the lesser evil.
const NAME_WIDTHS: (usize, usize) = (24, 160);
const WIDEST_WORD: usize = 28;
const WIDEST_REMARK: usize = 300;
const GAP: &str = "  ";

/// Text in a style, wrapped to a terminal's width.
pub fn paragraph(style: Style, text: &str, width: Option<usize>) -> String {
    wrapped(text, width.map(|width| width.min(WIDEST_PROSE)))
        .iter()
        .map(|line| paint(style, line) + "\n")
        .collect()
}

/// Lines that each follow a heading. A heading is not repeated.
pub fn facts(facts: &[(&str, String)], width: Option<usize>) -> String {
    let margin = facts.iter().map(|(heading, _)| heading.width() + GAP.len()).max().unwrap_or(0);
    let room = width.map(|width| width.min(WIDEST_PROSE).saturating_sub(margin));
    let (mut text, mut previous) = (String::new(), "");
    for (heading, fact) in facts {
        for line in wrapped(fact, room) {
            let shown = if std::mem::replace(&mut previous, heading) == *heading { "" } else { heading };
            text += &format!("{}{line}\n", paint(FAINT, &format!("{shown:margin$}")));
        }
    }
    text
}

fn wrapped(text: &str, width: Option<usize>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if width.is_none_or(|width| line.width() + word.width() < width) => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Tables, each followed by a blank line. Neighbours with the same columns line up with each other.
pub fn tables(listings: &[Listing], width: Option<usize>, advice: &str) -> String {
    let mut text = String::new();
    for alike in listings.chunk_by(|a, b| a.columns == b.columns) {
        let widths = column_widths(alike, width);
        for listing in alike {
            text += &table(listing, &widths);
            if listing.left_out() > 0 {
                text +=
                    &paint(FAINT, &format!("{GAP}and {} more{advice}", display::count(listing.left_out())));
                text += "\n";
            }
            text += "\n";
        }
    }
    text
}

/// The first column, of names, gives way where the terminal is too narrow.
fn column_widths(alike: &[Listing], terminal: Option<usize>) -> Vec<usize> {
    let columns = &alike[0].columns;
    let mut widths = Vec::new();
    for (at, (heading, kind)) in columns.iter().enumerate() {
        let cells = alike.iter().flat_map(|listing| &listing.rows).map(|row| &row[at]);
        let widest = cells.chain([heading]).map(|cell| printable(cell).width()).max().unwrap_or(0);
        widths.push(widest.min(match kind {
            Kind::Name => NAME_WIDTHS.1,
            Kind::Remark => WIDEST_REMARK,
            Kind::Word | Kind::Value | Kind::Change | Kind::Support => WIDEST_WORD,
        }));
    }
    let fixed =
        widths.iter().zip(columns).filter(|(_, (_, kind))| !matches!(kind, Kind::Name | Kind::Remark));
    let taken = fixed.map(|(width, _)| width + GAP.len()).sum::<usize>() + GAP.len();
    let room = terminal.map_or(usize::MAX, |width| width.saturating_sub(taken).max(NAME_WIDTHS.0));
    let title = alike.iter().map(|listing| listing.title().width()).max().unwrap_or(0);
    widths[0] = widths[0].min(room).max(title.saturating_sub(GAP.len()));
    widths
}

/// The title stands in place of the first heading.
fn table(listing: &Listing, widths: &[usize]) -> String {
    let tone = style::of_verdict(listing.verdict);
    let kinds = || listing.columns.iter().map(|(_, kind)| *kind).zip(widths.iter().copied());
    let mut headings = vec![cell(&listing.title(), (Kind::Name, widths[0] + GAP.len()), tone.bold())];
    headings.extend(
        listing.columns.iter().zip(kinds()).skip(1).map(|((text, _), column)| cell(text, column, FAINT)),
    );
    let mut text = headings.join(GAP).trim_end().to_owned() + "\n";
    for row in &listing.rows {
        let style = |kind| match kind {
            Kind::Change => tone,
            Kind::Support => FAINT,
            Kind::Name | Kind::Word | Kind::Value | Kind::Remark => PLAIN,
        };
        let cells: Vec<_> =
            row.iter().zip(kinds()).map(|(text, column)| cell(text, column, style(column.0))).collect();
        text.extend([GAP, cells.join(GAP).trim_end(), "\n"]);
    }
    text
}

fn cell(text: &str, (kind, width): (Kind, usize), style: Style) -> String {
    let text = cut(&printable(text), width);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    let text = if text.is_empty() { text } else { paint(style, &text) };
    match kind {
        Kind::Name | Kind::Word | Kind::Remark => text + &padding,
        Kind::Value | Kind::Change | Kind::Support => padding + &text,
    }
}

/// Text of at most `width` columns. A character may take two, so fewer may fit than there are columns.
fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut attempts = (1..=width).rev().map(|characters| display::shortened(text, characters));
    attempts.find(|short| short.width() <= width).unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_are_cut_by_their_columns() {
        assert_eq!(cut("高速フーリエ変換", 9), "高速…変換");
        assert_eq!(cut("sort", 4), "sort");
    }

    #[test]
    fn prose_is_wrapped_only_for_a_terminal() {
        assert_eq!(wrapped("one two three", Some(7)), ["one two", "three"]);
        assert_eq!(wrapped("one two three", None), ["one two three"]);
    }
}
