//! The tables and lines that the terminal and Markdown share, as plain text that each escapes its own way.

mod cases;
mod history;
mod names;
pub mod summary;

pub use cases::{compared, described};
pub use history::earlier;

use crate::model::Verdict;
use crate::model::display::count;

/// What a column holds, which decides how it is aligned, styled and cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A case's or a run's name.
    Name,
    /// A word or two.
    Word,
    /// A measured value or a count.
    Value,
    /// The finding of the row.
    Change,
    /// What supports the finding: its interval and q.
    Support,
    /// Free text of any length.
    Remark,
}

/// A table with a title.
pub struct Listing {
    title: &'static str,
    /// The verdict that its rows have, or the one that they are most like.
    pub verdict: Verdict,
    /// Headings, with what stands under them.
    pub columns: Vec<(String, Kind)>,
    /// The gravest first.
    pub rows: Vec<Vec<String>>,
    /// How many rows there would be with no limit.
    pub total: usize,
}

impl Listing {
    /// The first `limit` items, without the columns that none of them fills; nothing for no items.
    pub fn new<T, const N: usize>(
        (title, verdict): (&'static str, Verdict),
        columns: [(&str, Kind); N],
        items: &[T],
        limit: usize,
        row: impl Fn(&T) -> [String; N],
    ) -> Option<Self> {
        let rows: Vec<_> = items.iter().take(limit).map(row).collect();
        let filled: Vec<usize> = (0..N).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        (!items.is_empty()).then(|| Self {
            title,
            verdict,
            columns: filled.iter().map(|&at| (columns[at].0.into(), columns[at].1)).collect(),
            rows: rows.iter().map(|row| filled.iter().map(|&at| row[at].clone()).collect()).collect(),
            total: items.len(),
        })
    }

    /// Such as `Regressed (59)`.
    pub fn title(&self) -> String {
        format!("{} ({})", self.title, count(self.total))
    }

    /// How many rows the limit left out.
    pub fn left_out(&self) -> usize {
        self.total - self.rows.len()
    }

    /// Whether it lists what fails the gate by default.
    pub fn is_grave(&self) -> bool {
        matches!(self.verdict, Verdict::Regressed | Verdict::Suspect | Verdict::Failed)
    }
}
