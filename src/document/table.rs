//! The one shape of all tables: a name, then short cells.

use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::Link;
use crate::display::{self, Scale};
use crate::model::{Name, Verdict};

/// A name longer than this loses its middle in a table; the appendix and the JSON have it whole.
const LONGEST_NAME: usize = 200;

/// The verdict that something has or is most like, which gives it its colour.
pub type Tone = Verdict;

#[derive(Serialize)]
pub struct Table {
    pub title: String,
    pub tone: Option<Tone>,
    /// What the rows are: `case`, `run`.
    #[serde(skip)]
    pub subject: &'static str,
    pub columns: Vec<Column>,
    /// The gravest first.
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
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A measured value or a count.
    Value,
    /// The same under a run's label, whose spelling must be kept.
    #[serde(rename = "value")]
    Run,
    /// The finding of the row.
    Change,
    /// An interval.
    Range,
    /// A number that supports the finding.
    Number,
    /// A word or two.
    Text,
    /// The row's name and its note, which only a [`Flat`] table has as columns.
    Name,
    Remark,
}

#[derive(Default, Serialize)]
pub struct Row {
    /// What to call it where `label` and `place` have no room, if not `label`.
    #[serde(skip)]
    pub name: Option<String>,
    /// Present where the table may mix metrics.
    #[serde(skip)]
    pub metric: Option<Name>,
    /// What a filter finds it by: the [aliases](super::context::Context::aliases) of each case that it is about.
    #[serde(skip)]
    pub aliases: Vec<String>,
    pub label: String,
    /// Where the case belongs, when the table mixes groups.
    pub place: Option<String>,
    /// The label of the group that it links to.
    pub anchor: Option<String>,
    pub tone: Option<Tone>,
    pub cells: Vec<Cell>,
    pub note: Option<String>,
    /// For some words of the note or of a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<Link>,
}

/// Text, with the number to sort it by if it stands for one.
#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    pub value: Option<f64>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), value: None }
    }

    /// A dash for none.
    pub fn of(value: Option<f64>, show: impl FnOnce(f64) -> String) -> Self {
        Self { text: value.map_or_else(|| "–".into(), show), value }
    }

    pub fn count(count: usize) -> Self {
        Self { text: display::count(count), value: Some(count as f64) }
    }

    /// Two values in one unit, so that they compare at a glance, unless they are far apart.
    pub fn pair(values: [Option<f64>; 2], unit: &str) -> [Self; 2] {
        let near = values[0].zip(values[1]).filter(|(before, after)| (0.1..10.0).contains(&(before / after)));
        let shared = near.map(|(before, after)| before.abs().max(after.abs()));
        values.map(|value| Self::of(value, |value| Scale::fitting(shared.unwrap_or(value), unit).show(value)))
    }

    fn is_blank(&self) -> bool {
        self.text.is_empty() || self.text == "–"
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl Table {
    /// A table of cases, without the columns that no row fills.
    pub fn new(
        title: impl Into<String>,
        columns: &[(&str, Kind)],
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let mut rows: Vec<Row> = rows.into_iter().map(Row::shortened).collect();
        let filled =
            Vec::from_iter((0..columns.len()).map(|at| rows.iter().any(|row| !row.cells[at].is_blank())));
        let column = |(at, &(head, kind)): (usize, &(&str, Kind))| {
            let characters = rows.iter().map(|row| row.cells[at].text.width()).max().unwrap_or(0);
            filled[at].then(|| Column { head: head.into(), kind, characters })
        };
        let columns = columns.iter().enumerate().filter_map(column).collect();
        for row in &mut rows {
            let mut filled = filled.iter();
            row.cells.retain(|_| filled.next() == Some(&true));
        }
        Self { title: title.into(), tone: None, subject: "case", columns, total: rows.len(), rows }
    }

    pub fn toned(self, tone: Tone) -> Self {
        Self { tone: Some(tone), ..self }
    }

    /// Says what its rows are.
    pub fn of(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    /// Says that its rows are the first of `total`.
    pub fn out_of(self, total: usize) -> Self {
        Self { total, ..self }
    }

    pub fn if_any(self) -> Option<Self> {
        (!self.rows.is_empty()).then_some(self)
    }

    /// Whether it lists what fails the gate by default.
    pub fn is_grave(&self) -> bool {
        self.tone.is_some_and(Verdict::is_grave)
    }

    /// The same with a column for everything, for outputs that set each row on one line.
    pub fn flat(&self) -> Flat {
        let has_metric = self.rows.iter().any(|row| row.metric.is_some());
        let has_note = self.rows.iter().any(|row| row.note.is_some());
        let head = |column: &Column| {
            (
                if column.kind == Kind::Run { column.head.clone() } else { column.head.to_lowercase() },
                column.kind,
            )
        };
        let mut columns = vec![(self.subject.into(), Kind::Name)];
        columns.extend(has_metric.then(|| ("metric".into(), Kind::Text)));
        columns.extend(self.columns.iter().map(head).chain(has_note.then(|| ("note".into(), Kind::Remark))));
        let cells = |row: &Row| {
            let name = Cell::text(row.name.as_ref().unwrap_or(&row.label));
            let metric = has_metric.then(|| Cell::text(row.metric.as_deref().unwrap_or_default()));
            let note = has_note.then(|| Cell::text(row.note.as_deref().unwrap_or_default()));
            [name].into_iter().chain(metric).chain(row.cells.iter().cloned()).chain(note).collect()
        };
        let title = format!("{} ({})", self.title, display::count(self.total));
        Flat {
            title,
            tone: self.tone,
            columns,
            rows: self.rows.iter().map(cells).collect(),
            total: self.total,
        }
    }
}

/// A table as a plain grid.
pub struct Flat {
    /// With the number of rows: `Regressed (59)`.
    pub title: String,
    pub tone: Option<Tone>,
    pub columns: Vec<(String, Kind)>,
    pub rows: Vec<Vec<Cell>>,
    pub total: usize,
}

impl Row {
    pub fn new(label: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { label: label.into(), cells: cells.into_iter().collect(), ..Self::default() }
    }

    fn shortened(self) -> Self {
        let (place, note) = (self.place.as_deref().map(name), self.note.as_deref().map(sentence));
        Self { name: self.name.as_deref().map(name), label: name(&self.label), place, note, ..self }
    }
}

/// A name, cut to what a few lines of a table hold.
pub fn name(text: &str) -> String {
    display::shortened(&display::printable(text), LONGEST_NAME).into_owned()
}

/// A message, cut to a short paragraph.
pub fn sentence(text: &str) -> String {
    display::shortened(&display::printable(text), 4 * LONGEST_NAME).into_owned()
}
