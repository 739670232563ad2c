//! What a field's header and cells show, over all the tables that are judged together.

use std::cell::OnceCell;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::words;
use crate::model::unit;
use crate::read::formats::date;
use crate::read::formats::heading::Heading;
use crate::read::records::number;
use crate::read::records::status::{self, Ending};
use crate::read::records::table::Table;

/// How many filled cells of each table show what a field holds.
const SAMPLED: usize = 200;
/// A long history's tables share about so many.
const SAMPLED_IN_ALL: usize = 100_000;

/// What makes a field the same in two tables: its key, its base unit, and how many such precede it.
pub type FieldId = (String, &'static str, usize);

/// What most of a field's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Number,
    /// Numbers in brackets.
    List,
    Date,
    Text,
}

/// A field that some or all of the tables have.
pub struct Field<'a> {
    pub heading: &'a Heading,
    pub key: String,
    pub words: Vec<String>,
    /// Its column in each table.
    pub columns: Vec<Option<usize>>,
    /// The first filled cells of each table.
    pub cells: Vec<&'a str>,
    /// Which records have it, in the first table.
    pub filled: Vec<bool>,
    pub kind: Kind,
    /// The first unit that is written in its cells.
    pub cell_unit: Option<&'a str>,
    /// Its cells differ within one table.
    pub varies: bool,
    /// Its place in the file shows it to be a dimension.
    pub is_dimension: bool,
    /// For each record of all the tables, a number that stands for its cell. It is slow to find, and often asked for.
    pub values: OnceCell<Vec<u32>>,
}

/// The identity of each of a table's fields.
pub fn ids(table: &Table) -> Vec<FieldId> {
    let mut seen: FxHashMap<(String, &str), usize> = FxHashMap::default();
    let keys = Vec::from_iter(table.headings.iter().map(Heading::key));
    // One run's `benchmark` is another's `name`.
    let name = words::NAMES.iter().find(|name| keys.iter().any(|key| key == *name));
    let id = |(key, heading): (&String, &Heading)| {
        let key = if name.is_some_and(|name| key == name) { words::NAMES[0] } else { key };
        let base = heading.unit.as_deref().and_then(unit::parse).map_or("", |unit| unit.base);
        let earlier = seen.entry((key.into(), base)).and_modify(|earlier| *earlier += 1).or_default();
        (key.into(), base, *earlier)
    };
    keys.iter().zip(&table.headings).map(id).collect()
}

/// The fields of all the tables, in order of appearance.
pub fn fields<'a>(tables: &[&'a Table]) -> Vec<Field<'a>> {
    let mut fields: IndexMap<FieldId, Field, FxBuildHasher> = IndexMap::default();
    let sampled = SAMPLED.min(SAMPLED_IN_ALL.div_ceil(tables.len().max(1)));
    for (at, table) in tables.iter().enumerate() {
        for (column, (id, heading)) in ids(table).into_iter().zip(&table.headings).enumerate() {
            let field = fields.entry(id).or_insert_with(|| Field {
                heading,
                key: heading.key(),
                words: heading.words(),
                columns: vec![None; tables.len()],
                cells: Vec::new(),
                filled: if at == 0 { table.filled(column) } else { Vec::new() },
                kind: Kind::Blank,
                cell_unit: None,
                varies: false,
                is_dimension: table.dimensions.contains(&heading.text),
                values: OnceCell::new(),
            });
            let mut filled = table.column(column).filter(|cell| !number::is_blank(cell));
            field.cells.extend(filled.clone().take(sampled));
            let first = filled.next();
            field.varies = field.varies || filled.any(|cell| Some(cell) != first);
            field.columns[at] = Some(column);
        }
    }
    let finish = |field: Field<'a>| {
        let cell_unit = field.cells.iter().find_map(|cell| number::unit_in(cell));
        Field { kind: kind(&field), cell_unit, ..field }
    };
    fields.into_values().map(finish).collect()
}

/// Under a header that promises measurements, a failure or a damaged number is one of them.
fn kind(field: &Field) -> Kind {
    let cells = &field.cells;
    let count = |test: &dyn Fn(&str) -> bool| cells.iter().filter(|cell| test(cell)).count();
    let is_damaged = |cell: &str| {
        status::of_word(cell) != Ending::Ran
            || cell.starts_with(|c: char| c.is_numeric() || "#<>~".contains(c))
    };
    let numbers = count(&number::is_number);
    if cells.is_empty() {
        Kind::Blank
    } else if numbers == cells.len() {
        Kind::Number
    } else if count(&|cell| number::list(cell).is_some()) * 2 > cells.len() {
        Kind::List
    } else if numbers == 0 && count(&|cell| date::parse(cell).is_some()) * 2 > cells.len() {
        Kind::Date
    } else if (numbers > 0 || cells.iter().all(|cell| number::multiplier(cell).is_some()))
        && words::is_measured(field.heading)
    {
        Kind::Number
    } else if numbers > 0
        && count(&|cell| !number::is_number(cell) && is_damaged(cell)) + numbers == cells.len()
    {
        if field.is_fine() { Kind::Number } else { Kind::Text }
    } else {
        Kind::Text
    }
}

impl Field<'_> {
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::List)
    }

    /// The unit in its header, or else in its cells.
    pub fn unit(&self) -> Option<&str> {
        self.heading.unit.as_deref().or(self.cell_unit)
    }

    /// Whether each of the tables has it.
    pub fn is_everywhere(&self) -> bool {
        !self.columns.contains(&None)
    }

    /// Whether each table that has the other has it too, so that it can stand for that.
    pub fn covers(&self, other: &Self) -> bool {
        self.columns.iter().zip(&other.columns).all(|(own, other)| own.is_some() || other.is_none())
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let of_cell = |cell: &&str| {
            let number = number::split(cell)
                .and_then(|(digits, _)| number::with_mark(&digits, '.').or(number::with_mark(&digits, ',')));
            number.map(|number| vec![number]).or_else(|| number::list(cell)).unwrap_or_default()
        };
        self.cells.iter().flat_map(of_cell)
    }

    /// Whether every number is one that a person would choose: `12`, `250`, `4096`, `0.25`.
    pub fn is_round(&self) -> bool {
        let is_round = |number: f64| match (number.abs(), digits(number)) {
            (size, digits) if size.fract() != 0.0 => digits <= 2,
            (size, digits) => size <= 16.0 || size % 8.0 == 0.0 || (size % 5.0 == 0.0 && digits <= 3),
        };
        self.numbers().all(is_round)
    }

    /// Whether some number has more decimals than a person would choose.
    pub fn is_fine(&self) -> bool {
        self.numbers().any(|number| number.fract() != 0.0 && digits(number) > 2)
    }

    /// The most significant digits that one of its numbers has.
    pub fn precision(&self) -> usize {
        self.numbers().map(digits).max().unwrap_or(0)
    }

    /// Whether its numbers are all whole.
    pub fn is_whole(&self) -> bool {
        self.kind == Kind::Number && self.numbers().all(|number| number.fract() == 0.0)
    }

    /// Whether its numbers count up, as those of rows or attempts do.
    pub fn counts(&self) -> bool {
        let values = FxHashSet::from_iter(self.numbers().map(|number| number as i64));
        let followed = values.iter().filter(|value| values.contains(&value.saturating_add(1))).count();
        self.is_whole() && (followed * 2 + 1 >= values.len())
    }

    /// How many different cells it has.
    pub fn distinct_cells(&self) -> usize {
        FxHashSet::from_iter(&self.cells).len()
    }

    /// Whether every cell could be a time of day.
    pub fn is_clock(&self) -> bool {
        self.kind == Kind::Number && self.cells.iter().all(|cell| number::is_clock(cell))
    }

    /// Its largest number.
    pub fn largest(&self) -> f64 {
        self.numbers().fold(0.0, f64::max)
    }

    /// The same in the base unit, if its unit is known.
    pub fn largest_in_base(&self) -> Option<f64> {
        let unit = self.unit().and_then(unit::parse)?;
        Some(self.largest() * unit.factor)
    }
}

/// The significant digits of a number.
fn digits(number: f64) -> usize {
    format!("{number:e}").chars().take_while(|&c| c != 'e').filter(char::is_ascii_digit).count()
}
