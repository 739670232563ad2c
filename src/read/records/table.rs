//! Records, whatever they were read from: named fields that hold text.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde_json::Value;

use super::number;
use crate::model::{Error, Warning};
use crate::read::formats::heading::Heading;
use crate::read::formats::limits;

/// What a table was read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// CSV and its kin, with their separator.
    Delimited(u8),
    Json,
    /// Markdown and its kin.
    Drawn,
    /// Lines in which each value follows its label.
    Labelled,
    /// A reader that knows the format picked the records out.
    #[default]
    Declared,
}

/// Records that share their fields. The cells lie in one string, since a history has millions.
#[derive(Debug, Default)]
pub struct Table {
    pub headings: Vec<Heading>,
    pub syntax: Syntax,
    pub header_line: Option<usize>,
    /// What tells it from the other tables of its file.
    pub title: Option<String>,
    /// Its names or fields are not plainly written in the file.
    pub is_guessed: bool,
    /// Only its uneven numbers show that it holds results.
    pub is_unitless: bool,
    /// Those about records that were left out.
    pub warnings: Vec<Warning>,
    /// The headers of the fields that their place in the file shows to be dimensions.
    pub dimensions: FxHashSet<String>,
    /// What the file says of the run.
    pub specs: Vec<(String, String)>,
    /// The fields that [`Self::push_fields`] has seen.
    names: IndexSet<String, FxBuildHasher>,
    text: String,
    /// Where each cell ends in the text.
    ends: Vec<u32>,
    /// For each record, where its cells end among the ends, and its line or 0.
    records: Vec<(u32, u32)>,
}

/// One row of a table.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    text: &'a str,
    start: u32,
    ends: &'a [u32],
    pub line: Option<usize>,
}

impl Table {
    /// One with no records yet.
    pub fn new(syntax: Syntax, headings: Vec<Heading>) -> Self {
        Self { syntax, headings, ..Self::default() }
    }

    /// One with no records yet, which keeps all that is known of this one as a whole.
    pub fn emptied(&self, headings: Vec<Heading>) -> Self {
        Self {
            title: self.title.clone(),
            warnings: self.warnings.clone(),
            dimensions: self.dimensions.clone(),
            specs: self.specs.clone(),
            headings,
            names: IndexSet::default(),
            text: String::new(),
            ends: Vec::new(),
            records: Vec::new(),
            ..*self
        }
    }

    /// Adds a record whose cells are in the order of the headings.
    pub fn push<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a str>,
        line: Option<usize>,
    ) -> Result<(), Error> {
        for cell in cells {
            self.text.push_str(cell);
            limits::check(self.text.len(), limits::FILE_BYTES as usize, "bytes in its records")?;
            self.ends.push(self.text.len() as u32);
        }
        self.records.push((self.ends.len() as u32, line.unwrap_or(0) as u32));
        limits::check(self.ends.len(), limits::CELLS, "cells")
    }

    /// Adds a record of named fields, with a heading for each new name. Of two values of a field, the later counts.
    pub fn push_fields<'a>(
        &mut self,
        fields: impl Iterator<Item = (&'a str, &'a str)>,
        line: Option<usize>,
    ) -> Result<(), Error> {
        let mut cells = Vec::new();
        for (name, value) in fields {
            let column = self.names.get_index_of(name).unwrap_or_else(|| {
                self.headings.push(Heading::new(name));
                self.names.insert_full(name.into()).0
            });
            limits::check(self.headings.len(), limits::COLUMNS, "columns")?;
            cells.resize(cells.len().max(column + 1), "");
            cells[column] = value.trim();
        }
        self.push(cells.into_iter(), line)
    }

    /// Adds an object as one record, or each object of a list. The fields of an inner object are named `outer.inner`.
    pub fn push_json(&mut self, value: &Value, line: Option<usize>) -> Result<(), Error> {
        fn fields(value: &Value, name: String, into: &mut Vec<(String, String)>) {
            match (value.as_object(), json_text(value)) {
                (Some(object), text) if text.is_empty() || name.is_empty() => {
                    let dot = if name.is_empty() { "" } else { "." };
                    object.iter().for_each(|(key, inner)| fields(inner, format!("{name}{dot}{key}"), into));
                }
                (_, text) => into.push((if name.is_empty() { "value".into() } else { name }, text)),
            }
        }
        if let Some(list) = value.as_array().filter(|list| list.iter().all(Value::is_object)) {
            return list.iter().try_for_each(|record| self.push_json(record, line));
        }
        let mut found = Vec::new();
        fields(value, String::new(), &mut found);
        self.push_fields(found.iter().map(|(name, text)| (&**name, &**text)), line)
    }

    /// The same with a title, unless that is empty.
    pub fn titled(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()).filter(|title| !title.is_empty()), ..self }
    }

    /// Adds a warning, up to the limit.
    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < limits::WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// Whether a record with no name is damaged. In JSON, its dimensions may say what it is.
    pub fn needs_names(&self, has_dimensions: impl FnOnce() -> bool) -> bool {
        self.syntax != Syntax::Json || !has_dimensions()
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        let mut first = 0;
        self.records.iter().map(move |&(end, line)| {
            let (before, ends) = self.ends[..end as usize].split_at(first);
            first = end as usize;
            let start = before.last().copied().unwrap_or(0);
            Record { text: &self.text, start, ends, line: (line > 0).then_some(line as usize) }
        })
    }

    /// The cells of one field.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.records().map(move |record| record.cell(column))
    }

    /// Which of the first records have a field. Where all have the same fields, it is empty.
    pub fn filled(&self, column: usize) -> Vec<bool> {
        let records = if matches!(self.syntax, Syntax::Json | Syntax::Labelled) { 200 } else { 0 };
        self.column(column).take(records).map(|cell| !cell.is_empty()).collect()
    }

    /// The error, placed at the header.
    pub fn at_header(&self, error: Error) -> Error {
        Error { line: self.header_line, ..error }
    }
}

/// A JSON value as a cell. An object is empty, unless it is like `{"value": 1.5, "unit": "ms"}` or a Rust `Duration`.
pub fn json_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) => format!("[{}]", Vec::from_iter(list.iter().map(json_text)).join(", ")),
        Value::Object(object) => match (object.len(), object.get("value"), object.get("unit")) {
            (2, Some(Value::Number(amount)), Some(Value::String(unit))) => {
                Some(format!("{amount} {unit}")).filter(|cell| number::is_number(cell)).unwrap_or_default()
            }
            (2, ..) => duration(value).map(|seconds| format!("{seconds} s")).unwrap_or_default(),
            _ => String::new(),
        },
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

fn duration(value: &Value) -> Option<f64> {
    Some(value.get("secs")?.as_f64()? + value.get("nanos")?.as_f64()? / 1e9)
}

impl<'a> Record<'a> {
    /// The cell in a column; empty where either is absent.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &'a str {
        // `""` points nowhere, and glibc takes a hundred times as long to compare it as to compare this.
        let Some(column) = column.into().filter(|&it| it < self.ends.len()) else { return &self.text[..0] };
        let start = if column == 0 { self.start } else { self.ends[column - 1] };
        &self.text[start as usize..self.ends[column] as usize]
    }

    /// The warning, placed at this record.
    pub fn locate(&self, warning: Warning) -> Warning {
        Warning { line: self.line, ..warning }
    }
}
