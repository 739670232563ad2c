//! Finds the records in a JSON value, however they are nested.
//!
//! An object's key either names a field (`latency`, `config`), or is itself data, as a benchmark's name is. Keys that
//! are data become the dimensions `key`, `key2` and so on. A record also has the plain fields of the objects around it.

mod field;
mod keys;

use std::borrow::Cow;
use std::cell::LazyCell;

use field::{Field, leaves};
use indexmap::IndexMap;
use keys::{COMPARISONS, INPUTS, SURROUNDINGS, Siblings, WRAPPERS};
use keys::{
    has_results, holds_objects, indexed_rows, is_entry_itself, is_keyed_numbers, is_quantity, is_record,
    is_summary, is_timed, is_understood, numbered_rows, sample_lists, with_headed_rows,
};
use serde_json::{Map, Value};

use crate::display::{listed, shortened};
use crate::model::{Error, Warning};
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::limits;
use crate::read::records::roles::words::{self, NAMES};
use crate::read::records::table::{Syntax, Table};
use crate::read::resemblance;

/// The tables found so far.
#[derive(Default)]
pub struct Walk {
    /// By the lists that their records lie in, how many keys those have, and whether they have names.
    tables: IndexMap<(String, usize, bool), Table>,
    specs: Vec<(String, String)>,
    line: Option<usize>,
    /// The document's list that some lists of values were read along.
    axis: Option<String>,
    /// The document's own numbers that are headed like results, and went to the specifications.
    set_aside: Vec<String>,
}

/// Where in the document a value is.
#[derive(Clone, Default)]
struct Place {
    inherited: Vec<Field>,
    /// The document's lists of settings, as `"sizes": [128, 256]`, which lists of values may run along.
    axes: Vec<Field>,
    /// What the fields here are of: `latency.`.
    prefix: String,
    lists: String,
    keys: usize,
    is_listed: bool,
    /// Some entries beside it are records, so its own numbers are fields too.
    is_among_records: bool,
    has_names: Option<bool>,
}

/// What an object holds.
#[derive(Default)]
struct Contents<'a> {
    fields: Vec<Field>,
    /// Each with its prefix and its key.
    entries: Vec<(String, Cow<'a, str>, &'a Value)>,
    lists: Vec<(String, &'a str, &'a Value)>,
}

impl Walk {
    pub fn document(&mut self, value: &Value) -> Result<(), Error> {
        self.visit(value, &Place::default())
    }

    /// Adds one line of JSON Lines.
    pub fn line(&mut self, value: &Value, line: usize) -> Result<(), Error> {
        self.line = Some(line);
        self.visit(value, &Place { is_listed: true, has_names: Some(true), ..Place::default() })
    }

    pub fn finish(self) -> Vec<Table> {
        let mut tables = Vec::from_iter(self.tables.into_values());
        if let Some((table, axis)) = tables.first_mut().zip(self.axis) {
            let message =
                format!("Lists as long as `{}` were read as one value for each.", shortened(&axis, 40));
            let hint = "If they are samples, a [[readers]] entry with a `jq` says so.";
            table.warn(Warning::note("names-guessed", message).hint(hint));
        }
        if let Some(table) = tables.first_mut().filter(|_| !self.set_aside.is_empty()) {
            let fields = listed(&self.set_aside, 4);
            let message = format!("Only the specifications show {fields}, from beside the records.");
            let hint = "To compare such a number, put it in a record with a name of its own.";
            table.warn(Warning::note("column-left-out", message).hint(hint));
        }
        for table in &mut tables {
            table.specs.clone_from(&self.specs);
            // A key is the title only of a table that lies wholly under it.
            let keys = table.headings.iter().position(|heading| heading.text == "key");
            let has_others = |title: &String| {
                let mut keys = table.records().map(|record| record.cell(keys));
                keys.next() == Some(title) && keys.any(|key| key != title)
            };
            if table.title.as_ref().is_some_and(has_others) {
                table.title = None;
            }
        }
        tables
    }

    fn visit(&mut self, value: &Value, place: &Place) -> Result<(), Error> {
        match value {
            Value::Object(object) => {
                match [numbered_rows, indexed_rows, with_headed_rows].iter().find_map(|rows| rows(object)) {
                    Some(rows) => self.visit(&rows, place),
                    None => self.object(object, place),
                }
            }
            Value::Array(list) if holds_objects(value) => {
                let has_name =
                    |first: &Map<_, _>| first.keys().any(|key: &String| NAMES.contains(&key.as_str()));
                let has_names = list.iter().find_map(Value::as_object).map(has_name);
                let place = Place { is_listed: true, has_names, ..place.clone() };
                list.iter()
                    .filter(|it| it.is_object() || holds_objects(it))
                    .try_for_each(|it| self.visit(it, &place))
            }
            _ => {
                let name = Some(place.prefix.trim_end_matches('.')).filter(|name| !name.is_empty());
                self.add(&[Field::new(name.unwrap_or("value").into(), value, false)], place)
            }
        }
    }

    fn object(&mut self, object: &Map<String, Value>, place: &Place) -> Result<(), Error> {
        let is_root = place.keys == 0 && !place.is_listed;
        let mut contents = Contents::default();
        self.gather(object, &place.prefix, place, &mut contents);
        // Beside measurements, one or two objects are parts of them, as in `"gc": {"pause_ms": 3}`.
        while !is_root
            && (1..3).contains(&contents.entries.len())
            && contents.fields.iter().any(Field::is_measured)
        {
            let Some(inner) = contents.entries[0].2.as_object().filter(|_| contents.lists.is_empty()) else {
                break;
            };
            let (prefix, key, _) = contents.entries.remove(0);
            self.gather(inner, &format!("{prefix}{key}."), place, &mut contents);
        }
        let Contents { mut fields, entries, lists } = contents;
        if entries.is_empty() && lists.is_empty() {
            return self.leaf(fields, place);
        }

        let mut inner = place.clone();
        let is_passed_on =
            |field: &&Field| field.list.is_empty() && !field.is_outcome() && !(is_root && field.is_numeric);
        inner.inherited.extend(fields.iter().filter(is_passed_on).map(Field::passed_on));
        inner.axes.extend(fields.iter().filter(|field| is_root && field.is_swept()).take(4).cloned());
        // A document's own name is not that of a case.
        inner
            .inherited
            .iter_mut()
            .filter(|it| is_root && it.name == "name")
            .for_each(|it| it.name = "title".into());
        inner.is_among_records = entries.iter().any(|(.., value)| value.as_object().is_some_and(is_record));
        for (prefix, key, value) in entries {
            self.visit(value, &Place { prefix, ..inner.with_key(&key) })?;
        }
        for (prefix, key, value) in lists {
            self.visit(value, &Place { prefix, lists: format!("{} {key}", place.lists), ..inner.clone() })?;
        }
        // Beside the results, most of a document's own numbers are settings and totals.
        let mut measured = self
            .tables
            .values()
            .flat_map(|table| &table.headings)
            .filter(|it| words::is_measured(it))
            .peekable();
        if is_root && measured.peek().is_some() {
            // A document with a rate of its own is of one benchmark, whose total time is a result too.
            // So is one in which nothing else is timed.
            let may_be_timed = |it: &Heading| it.unit.as_deref().is_none_or(heading::is_timed);
            let is_one = fields.iter().any(|field| field.is_result() && field.is_rate())
                || !measured.any(may_be_timed);
            let others = fields.extract_if(.., |field| {
                let is_total = is_one && field.is_measured() && resemblance::is_unround(&field.text);
                !(field.is_result() || is_total)
            });
            for field in others.filter(|field| field.is_numeric && field.list.is_empty()) {
                self.set_aside
                    .extend(field.is_outcome().then(|| format!("`{}`", shortened(&field.name, 40))));
                self.specs.push((field.name, field.text));
            }
        }
        if fields.iter().any(if is_root { Field::is_measured } else { Field::is_outcome }) {
            self.add(&fields, place)?;
        }
        Ok(())
    }

    /// Sorts an object's members into its contents.
    fn gather<'a>(
        &mut self,
        object: &'a Map<String, Value>,
        prefix: &str,
        place: &Place,
        into: &mut Contents<'a>,
    ) {
        // Beside a record's own measurements, a map of numbers holds more of them, and no further cases.
        let is_in_record = place.is_listed || place.keys > 0;
        let is_result = LazyCell::new(|| is_in_record && is_record(object));
        let siblings = Siblings::of(object, place.is_listed, is_in_record);
        for (key, value) in object {
            let name = format!("{prefix}{key}");
            // A list of words and objects is a call with its arguments.
            if place.is_listed && holds_objects(value) && value[0].is_string() {
                into.fields.push(Field::new(name, &value.to_string().into(), true));
                continue;
            }
            // As in `"result": [[0.4, 0.3], [1.2, 1.1]]`, where each list holds the samples of one query.
            if let Some(rows) = sample_lists(value).filter(|_| words::is_measured(&Heading::new(key))) {
                let entry = |(row, number): (_, usize)| (format!("{name}."), number.to_string().into(), row);
                into.entries.extend(rows.iter().zip(1..).map(entry));
                continue;
            }
            if !holds_objects(value) && (!value.is_object() || is_quantity(value)) {
                let is_rank = prefix.contains("percentile") && key.parse::<f64>().is_ok();
                into.fields.push(Field::new(
                    if is_rank { format!("{prefix}p{key}") } else { name },
                    value,
                    false,
                ));
                continue;
            }
            let heading = Heading::new(key);
            let ends_in =
                |known: &[&str]| heading.words().last().is_some_and(|last| known.contains(&last.as_str()));
            let is_wrapper = WRAPPERS
                .contains(&heading.key().trim_start_matches("benchmark_").trim_start_matches("test_"));
            let is_comparison = || {
                heading.words().first().is_some_and(|first| COMPARISONS.contains(&&**first))
                    && heading.words()[1..].iter().all(|word| ["pct", "percent", "%"].contains(&&**word))
                    && object.values().filter(|it| it.as_object().is_some_and(is_record)).count() > 2
            };
            match value {
                Value::Object(inner) if is_record(inner) && is_comparison() => {
                    self.set_aside.push(format!("`{}`", shortened(&name, 40)));
                    self.describe(&name, value);
                }
                Value::Object(inner) if siblings == Siblings::Fields && !is_keyed_numbers(inner) => {
                    self.gather(inner, &format!("{name}."), place, into)
                }
                Value::Object(_) if siblings == Siblings::Entries => {
                    into.entries.push((prefix.into(), key.into(), value))
                }
                _ if ends_in(INPUTS) && is_in_record && !is_timed(value) => {
                    leaves(value, "", true, &mut into.fields)
                }
                _ if (ends_in(INPUTS) && !is_timed(value))
                    || (ends_in(SURROUNDINGS) && !is_entry_itself(value)) =>
                {
                    self.describe(&name, value);
                }
                Value::Object(inner) if is_wrapper && (!is_keyed_numbers(inner) || *is_result) => {
                    let first = into.fields.len();
                    self.gather(inner, prefix, place, into);
                    // Of two fields with one name, a record would keep only the later.
                    for field in &mut into.fields[first..] {
                        let own = field.name.strip_prefix(prefix).unwrap_or(&field.name);
                        if object.get(own).is_some_and(|it| it.is_number()) {
                            field.name = format!("{name}.{own}");
                        }
                    }
                }
                Value::Object(inner)
                    if is_wrapper
                        || (words::is_field_name(&heading) && is_keyed_numbers(inner) && !is_in_record) =>
                {
                    let prefix = if is_wrapper { prefix.into() } else { format!("{name}.") };
                    into.entries.extend(inner.iter().map(|(key, value)| (prefix.clone(), key.into(), value)));
                }
                Value::Object(_)
                    if siblings == Siblings::Sections
                        && !is_summary(&heading, value)
                        && !heading.unit.as_deref().is_some_and(heading::is_timed) =>
                {
                    into.entries.push((prefix.into(), key.into(), value))
                }
                Value::Object(inner)
                    if words::is_field_name(&heading) || (place.is_listed && !has_results(value)) =>
                {
                    self.gather(inner, &format!("{name}."), place, into);
                }
                Value::Array(_) if is_wrapper || place.is_listed => {
                    into.lists.push((prefix.into(), key, value))
                }
                _ => into.entries.push((prefix.into(), key.into(), value)),
            }
        }
    }

    fn describe(&mut self, name: &str, value: &Value) {
        const MOST: usize = 100;
        if self.specs.len() < MOST {
            let mut found = Vec::new();
            leaves(value, &format!("{name}."), false, &mut found);
            self.specs.extend(found.into_iter().take(MOST).map(|field| (field.name, field.text)));
        }
    }

    /// An object with no records inside is one record, several in columns, or values by their names.
    fn leaf(&mut self, mut fields: Vec<Field>, place: &Place) -> Result<(), Error> {
        let is_axis = |field: &&Field| place.is_axis(field);
        if let Some(axis) = place.axis_of(&fields) {
            self.axis.get_or_insert_with(|| axis.name.clone());
            fields.insert(0, axis.clone());
        }
        let has_values = |axis: &&Field| {
            fields.iter().any(|it| it.is_numeric && it.list.len() == axis.list.len() && !is_axis(&it))
        };
        if let Some(rows) = fields.iter().filter(is_axis).find(has_values).map(|axis| axis.list.len()) {
            return (0..rows).try_for_each(|row| {
                let cell = |field: &Field| match field.list.len() == rows {
                    true => field.with_text(&field.list[row]),
                    false => field.with_text(&field.text),
                };
                self.add(&Vec::from_iter(fields.iter().map(cell)), place)
            });
        }
        let is_value = |field: &Field| {
            field.is_numeric
                && !field.is_dimension
                && !is_understood(&field.name[place.prefix.len().min(field.name.len())..])
        };
        let is_named = |field: &Field| {
            field.is_numeric
                && words::is_measured(&Heading::new(
                    field.name.strip_prefix(&place.prefix).unwrap_or(&field.name),
                ))
        };
        let has_fields =
            place.is_among_records && fields.iter().any(|it| it.name.contains(char::is_alphabetic));
        if place.is_listed || has_fields || fields.iter().any(is_named) || !fields.iter().any(is_value) {
            return self.add(&fields, place);
        }
        let (values, others): (Vec<Field>, Vec<Field>) = fields.into_iter().partition(is_value);
        let place = Place { inherited: [&place.inherited[..], &others].concat(), ..place.clone() };
        let name =
            Some(place.prefix.trim_end_matches('.')).filter(|name| !name.is_empty()).unwrap_or("value");
        values.into_iter().try_for_each(|value| {
            let place = place.with_key(value.name.strip_prefix(&place.prefix).unwrap_or(&value.name));
            self.add(&[Field { name: name.into(), ..value }], &place)
        })
    }

    fn add(&mut self, own: &[Field], place: &Place) -> Result<(), Error> {
        let has_names = place.has_names.unwrap_or_else(|| own.iter().any(|it| NAMES.contains(&&*it.name)));
        limits::check(self.tables.len(), limits::TABLES, "tables")?;
        let table = self.tables.entry((place.lists.clone(), place.keys, has_names)).or_insert_with(|| {
            let key = place.inherited.iter().find(|field| field.name == "key").map_or("", |key| &key.text);
            Table::new(Syntax::Json, Vec::new()).titled(if place.lists.is_empty() {
                key
            } else {
                place.lists.trim()
            })
        });
        // An outer field must not be lost to an inner one of the same name.
        let renamed = |field: &Field| match own.iter().find(|it| it.name == field.name) {
            Some(inner) if inner.text == field.text => None,
            Some(_) => Some(Field { name: format!("parent_{}", field.name), ..field.clone() }),
            None => Some(field.clone()),
        };
        let inherited = Vec::from_iter(place.inherited.iter().filter_map(renamed));
        let all = || inherited.iter().chain(own);
        table.dimensions.extend(all().filter(|field| field.is_dimension).map(|field| field.name.clone()));
        table.push_fields(all().map(|field| (&*field.name, &*field.text)), self.line)
    }
}

impl Place {
    /// Whether other lists may run along it. A list of texts in one of several records is what that record found.
    fn is_axis(&self, field: &Field) -> bool {
        field.is_swept() || (field.list.len() > 1 && !field.is_numeric && !self.is_listed)
    }

    /// The document's list that all the numbers of a record here run along.
    fn axis_of(&self, fields: &[Field]) -> Option<&Field> {
        let numeric = || fields.iter().filter(|field| field.is_numeric);
        let axis = self.axes.iter().find(|axis| numeric().all(|it| it.list.len() == axis.list.len()))?;
        // A record with a number of its own, in a field or in its name, is of one setting and has samples instead.
        let has_number = |field: &Field| field.list.is_empty() && field.text.contains(char::is_numeric);
        let is_settled = fields.iter().any(|it| has_number(it) || self.is_axis(it))
            || self.inherited.iter().any(|it| it.is_dimension && has_number(it));
        (numeric().next().is_some() && !is_settled).then_some(axis)
    }

    /// The place of the entry with this key.
    fn with_key(&self, key: &str) -> Self {
        let name = if self.keys == 0 { "key".into() } else { format!("key{}", self.keys + 1) };
        let mut inner = Self { keys: self.keys + 1, is_listed: false, ..self.clone() };
        inner.inherited.push(Field::new(name, &key.into(), true));
        inner
    }
}
