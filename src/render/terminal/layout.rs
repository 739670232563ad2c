//! Paragraphs and tables, aligned by the columns that text takes on a screen.
//!
//! Tables are set by hand, since no crate drops the lesser columns of a narrow terminal before it cuts the names.

use anstyle::Style;
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::style::{self, FAINT, PLAIN, paint};
use crate::display::{self, printable};
use crate::document::{Fact, Flat, Kind};

/// Longer lines of prose are hard to follow, however wide the terminal.
const WIDEST_PROSE: usize = 110;
const WIDEST_NAME: usize = 160;
/// A name that is cut to this can still be told from its neighbours.
const EASY_NAME: usize = 48;
/// Below this, a line that wraps is the lesser evil.
const NARROWEST_NAME: usize = 24;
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
pub fn facts(facts: &[Fact], width: Option<usize>) -> String {
    let margin = facts.iter().map(|fact| fact.key.width() + GAP.len()).max().unwrap_or(0);
    let room = width.map(|width| width.min(WIDEST_PROSE).saturating_sub(margin));
    let (mut text, mut previous) = (String::new(), "");
    for Fact { key: heading, value: fact, .. } in facts {
        for line in wrapped(fact, room) {
            let shown = if std::mem::replace(&mut previous, heading) == heading { "" } else { heading };
            text += &format!("{}{line}\n", paint(FAINT, &format!("{shown:margin$}")));
        }
    }
    text
}

fn wrapped(text: &str, width: Option<usize>) -> Vec<String> {
    let options = Options::new(width.unwrap_or(usize::MAX))
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), options).into_iter().map(String::from).collect()
}

/// Tables, each followed by a blank line. Neighbours with the same columns line up with each other.
pub fn tables(all: &[Flat], width: Option<usize>, advice: &str) -> String {
    let mut text = String::new();
    for alike in all.chunk_by(|a, b| a.columns == b.columns) {
        let columns = columns(alike, width);
        for flat in alike {
            text += &table(flat, &columns);
            if flat.total > flat.rows.len() {
                text += &paint(
                    FAINT,
                    &format!("{GAP}and {} more{advice}", display::count(flat.total - flat.rows.len())),
                );
                text += "\n";
            }
            text += "\n";
        }
    }
    text
}

/// A column that is shown.
#[derive(Clone, Copy)]
struct Column {
    /// Its position in a flat's rows.
    at: usize,
    kind: Kind,
    width: usize,
}

/// The columns of tables that line up. The first has the names, and the title above them.
fn columns(alike: &[Flat], terminal: Option<usize>) -> Vec<Column> {
    let mut columns = Vec::new();
    for (at, &(ref heading, kind)) in alike[0].columns.iter().enumerate() {
        let cells = alike.iter().flat_map(|flat| &flat.rows).map(|row| &row[at].text);
        let widest = cells.chain([heading]).map(|cell| printable(cell).width()).max().unwrap_or(0);
        let limit = match kind {
            Kind::Name | Kind::Range => WIDEST_NAME,
            Kind::Remark => WIDEST_REMARK,
            _ => WIDEST_WORD,
        };
        columns.push(Column { at, kind, width: widest.min(limit) });
    }
    if let Some(terminal) = terminal {
        squeeze(&mut columns, terminal);
    }
    let title = alike.iter().map(|flat| flat.title.width()).max().unwrap_or(0);
    if let Some(names) = columns.first_mut() {
        names.width = names.width.max(title.saturating_sub(GAP.len()));
    }
    columns
}

/// Fits columns to a terminal: long names are cut, then supporting columns go, the widest first.
/// A remark is left to wrap, since it comes last.
fn squeeze(columns: &mut Vec<Column>, terminal: usize) {
    while let Some((names, rest)) = columns.split_first_mut() {
        let fixed = rest.iter().filter(|column| column.kind != Kind::Remark);
        let room =
            terminal.saturating_sub(fixed.map(|column| column.width + GAP.len()).sum::<usize>() + GAP.len());
        let support = rest
            .iter()
            .filter(|column| matches!(column.kind, Kind::Range | Kind::Number))
            .max_by_key(|column| column.width);
        match support.copied() {
            Some(widest) if room < names.width.min(EASY_NAME) => {
                columns.retain(|column| column.at != widest.at)
            }
            _ => {
                names.width = names.width.min(room.max(NARROWEST_NAME));
                return;
            }
        }
    }
}

fn table(flat: &Flat, columns: &[Column]) -> String {
    let tone = flat.tone.map_or(PLAIN, style::of_verdict);
    let line = |cells: Vec<String>| cells.join(GAP).trim_end().to_owned() + "\n";
    let heading = |&column: &Column| match column.at {
        0 => cell(
            &flat.title,
            Column { at: 0, kind: Kind::Name, width: column.width + GAP.len() },
            tone.bold(),
        ),
        at => cell(&flat.columns[at].0, column, FAINT),
    };
    let style = |kind| match kind {
        Kind::Change => tone,
        Kind::Range | Kind::Number => FAINT,
        _ => PLAIN,
    };
    let mut text = line(columns.iter().map(heading).collect());
    let names = Vec::from_iter(flat.rows.iter().map(|row| &*row[0].text));
    let names = display::fitted_apart(&names, columns[0].width as f64, &screen_width);
    for (row, name) in flat.rows.iter().zip(&names) {
        let shown = |at: usize| if at == 0 { name } else { &row[at].text };
        text += GAP;
        text += &line(columns.iter().map(|&it| cell(shown(it.at), it, style(it.kind))).collect());
    }
    text
}

fn cell(text: &str, Column { kind, width, .. }: Column, style: Style) -> String {
    let text = cut(&printable(text), width);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    let text = if text.is_empty() { text } else { paint(style, &text) };
    match kind {
        Kind::Name | Kind::Text | Kind::Remark => text + &padding,
        _ => padding + &text,
    }
}

/// Text of at most `width` columns. A character may take two, so fewer may fit than there are columns.
fn cut(text: &str, width: usize) -> String {
    display::fitted(text, width as f64, &screen_width)
}

fn screen_width(text: &str) -> f64 {
    text.width() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Cell;

    #[test]
    fn wide_characters_are_cut_by_their_columns() {
        assert_eq!(cut("高速フーリエ変換", 9), "高速…変換");
        assert_eq!(cut("sort", 4), "sort");
    }

    #[test]
    fn a_narrow_terminal_loses_the_interval_before_the_name() {
        let columns =
            [("case", Kind::Name), ("change", Kind::Change), ("interval", Kind::Range), ("q", Kind::Number)];
        let row = ["BenchmarkCRC32/poly=Koopman/size=1kB", "9.6% slower", "6.7% to 12%", "4e-5"];
        let shown = |width| {
            let (columns, rows) =
                (columns.map(|(head, kind)| (head.into(), kind)).into(), vec![row.map(Cell::text).into()]);
            let text = tables(
                &[Flat { title: "Regressed (1)".into(), tone: None, columns, rows, total: 1 }],
                Some(width),
                "",
            );
            anstream::adapter::strip_str(&text).to_string().lines().nth(1).unwrap().to_owned()
        };
        assert_eq!(shown(70), "  BenchmarkCRC32/poly=Koopman/size=1kB  9.6% slower  6.7% to 12%  4e-5");
        assert_eq!(shown(69), "  BenchmarkCRC32/poly=Koopman/size=1kB  9.6% slower  4e-5");
        assert_eq!(shown(40), "  BenchmarkCRC…man/size=1kB  9.6% slower");
    }

    #[test]
    fn prose_is_wrapped_only_for_a_terminal() {
        assert_eq!(wrapped("one two three", Some(7)), ["one two", "three"]);
        assert_eq!(wrapped("one two three", None), ["one two three"]);
    }
}
