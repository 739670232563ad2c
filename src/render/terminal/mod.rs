//! A document as text for a terminal. It carries ANSI styles, which the printer strips where unwanted.

mod layout;
mod messages;
mod passages;
mod style;

pub use messages::*;

use self::layout::{facts, paragraph, tables};
use self::style::{BAD, DOUBT, FAINT, GOOD, PLAIN, STRONG, paint};
use crate::display::printable;
use crate::document::{Banner, Block, Document};
use crate::model::Decision;

/// What follows the count of the rows that `check` leaves out.
pub const ALL_CASES: &str = "; --all-cases lists them";

/// The document, fitted to a terminal of `width` columns; with none, lines are neither cut nor wrapped.
/// `advice` follows the count of the rows that a table leaves out.
pub fn render(document: &Document, width: Option<usize>, advice: &str) -> String {
    let summary = &document.summary;
    let mut text = paragraph(STRONG, &format!("{} · {}", summary.subject, summary.scope), width) + "\n";
    text.extend(document.sections.iter().map(|section| blocks(&section.blocks, width, advice)));
    // The decision follows the tables, so that it is what remains on the screen.
    text += &blocks(&summary.blocks, width, advice);
    let mut lines = Vec::new();
    match &summary.outcomes[..] {
        [only] => lines.extend(only.facts.iter().cloned()),
        several => text.extend(several.iter().map(|outcome| {
            let headline = format!("{}: {}", outcome.pair, outcome.headline);
            paragraph(STRONG, &headline, width) + &facts(&outcome.facts, width) + "\n"
        })),
    }
    lines.extend(summary.circumstances.iter().cloned());
    let Banner { tone, headline, facts: advice } = &summary.banner;
    let headline = paragraph(style::of_verdict(*tone).bold(), headline, width);
    text + &facts(&lines, width) + "\n" + &headline + &facts(advice, width) + "\n"
}

/// Some blocks alone.
pub fn blocks(blocks: &[Block], width: Option<usize>, advice: &str) -> String {
    let is_table = |block: &Block| matches!(block, Block::Table(_));
    let stretch = |stretch: &[Block]| match &stretch[0] {
        Block::Heading { text } => paragraph(STRONG, text, width),
        Block::Paragraph { text } => paragraph(PLAIN, text, width) + "\n",
        Block::Aside { text } => paragraph(FAINT, text, width) + "\n",
        Block::Facts { facts: all } => facts(all, width) + "\n",
        Block::Prose { passages: all } => passages::render(all, width),
        _ => {
            let flat = stretch
                .iter()
                .filter_map(|block| if let Block::Table(it) = block { Some(it.flat()) } else { None });
            tables(&flat.collect::<Vec<_>>(), width, advice)
        }
    };
    blocks.chunk_by(|a, b| is_table(a) && is_table(b)).map(stretch).collect()
}

/// The line that names what was written, if anything was.
pub fn written(names: &[String]) -> String {
    if names.is_empty() {
        return String::new();
    }
    format!("{} {}\n", paint(FAINT, "Wrote"), printable(&names.join(", ")))
}

/// The last line of a check.
pub fn gate(document: &Document) -> String {
    let Some(gate) = &document.summary.gate else { return String::new() };
    let tone = match gate.decision {
        Decision::Pass => GOOD,
        Decision::Doubtful => DOUBT,
        Decision::Fail | Decision::Broken => BAD,
    };
    format!("{}{}\n", paint(tone.bold(), gate.title), printable(&gate.because()))
}
