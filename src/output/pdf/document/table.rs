//! The one shape of all the document's tables: a name, then short cells.

use serde::Serialize;

use crate::model::display::{self, Scale};

/// A name longer than this loses its middle in a table; the appendix and the JSON have it whole.
const LONGEST_NAME: usize = 200;

#[derive(Serialize)]
pub struct Table {
    pub title: String,
    /// The verdict that colours the title.
    pub tone: Option<&'static str>,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// How many rows there are, shown or not.
    pub total: usize,
}

#[derive(Serialize)]
pub struct Column {
    head: String,
    kind: Kind,
    /// The length of its longest cell, so that Typst need not measure them all.
    characters: usize,
}

/// What a column holds, which decides its alignment and weight.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Value,
    Change,
    Range,
    Number,
    Text,
}

#[derive(Default, Serialize)]
pub struct Row {
    pub label: String,
    /// Where the case belongs, when the table mixes groups.
    pub place: Option<String>,
    /// The label of the group that it links to.
    pub anchor: Option<String>,
    pub tone: Option<&'static str>,
    pub cells: Vec<String>,
    pub note: Option<String>,
}

impl Table {
    pub fn new(
        title: impl Into<String>,
        columns: &[(&str, Kind)],
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let rows: Vec<Row> = rows.into_iter().map(Row::shortened).collect();
        let column = |(at, &(head, kind)): (usize, &(&str, Kind))| {
            let characters = rows.iter().map(|row| row.cells[at].chars().count()).max().unwrap_or(0);
            Column { head: head.into(), kind, characters }
        };
        let columns = columns.iter().enumerate().map(column).collect();
        Self { title: title.into(), tone: None, columns, total: rows.len(), rows }
    }

    pub fn toned(self, tone: &'static str) -> Self {
        Self { tone: Some(tone), ..self }
    }

    /// Says that its rows are the first of `total`.
    pub fn out_of(self, total: usize) -> Self {
        Self { total, ..self }
    }

    pub fn if_any(self) -> Option<Self> {
        (!self.rows.is_empty()).then_some(self)
    }
}

impl Row {
    fn shortened(self) -> Self {
        let (place, note) = (self.place.as_deref().map(name), self.note.as_deref().map(sentence));
        Self { label: name(&self.label), place, note, ..self }
    }
}

/// A name, cut to what a few lines of a table hold.
pub fn name(text: &str) -> String {
    display::shortened(&display::printable(text), LONGEST_NAME).into_owned()
}

/// A message, cut to a short paragraph.
pub fn sentence(text: &str) -> String {
    display::shortened(&display::printable(text), 3 * LONGEST_NAME).into_owned()
}

/// Two values in one unit, so that they compare at a glance, unless they are far apart.
pub fn value_pair(before: Option<f64>, after: Option<f64>, unit: &str) -> [String; 2] {
    match before.zip(after) {
        Some((before, after)) if (0.1..10.0).contains(&(before / after)) => {
            let scale = Scale::fitting(before.abs().max(after.abs()), unit);
            [scale.show(before), scale.show(after)]
        }
        _ => [before, after].map(|value| display::optional_value(value, unit)),
    }
}
