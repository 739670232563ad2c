//! Keys and values of the configuration file, with the lines that its errors name.

use indexmap::IndexMap;
use toml::{Spanned, Value};

use crate::model::Error;

/// A TOML table whose keys know their places.
pub type Section = IndexMap<Spanned<String>, Value>;

/// The file's text.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

/// A known key with its value.
pub struct Entry<'a> {
    /// As a flag is spelt, with hyphens.
    pub key: &'a str,
    pub value: Value,
    source: Source<'a>,
    offset: usize,
}

impl<'a> Source<'a> {
    /// The line of a byte, from 1.
    pub fn line(self, offset: usize) -> usize {
        self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    /// A table's entries, if every key is known. An underscore may stand for a hyphen.
    pub fn entries(self, section: &Section, known: &[&'a str]) -> Result<Vec<Entry<'a>>, Error> {
        let mut entries: Vec<Entry> = Vec::new();
        for (written, value) in section {
            let (spelt, offset) = (written.get_ref().replace('_', "-"), written.span().start);
            let Some(key) = known.iter().find(|key| **key == spelt) else {
                return Err(unknown(written.get_ref(), known).line(self.line(offset)));
            };
            let entry = Entry { key, value: value.clone(), source: self, offset };
            if entries.iter().any(|earlier| earlier.key == entry.key) {
                return Err(entry.error("it is given twice"));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

fn unknown(key: &str, known: &[&str]) -> Error {
    let likeness = |other: &str| strsim::jaro_winkler(&key.to_lowercase(), other);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    let hint = match likeness(nearest) {
        0.8.. => format!("Did you mean `{nearest}`?"),
        _ if known.len() > 10 => {
            format!("The nearest is `{nearest}`. `perfpress init` writes a file that shows every key.")
        }
        _ => format!("This table takes {}. A flag's key belongs above the first table.", known.join(", ")),
    };
    Error::new(format!("unknown key `{key}`")).hint(hint)
}

impl Entry<'_> {
    /// The line of the key.
    pub fn line(&self) -> usize {
        self.source.line(self.offset)
    }

    /// What is wrong with the value.
    pub fn error(&self, problem: &str) -> Error {
        Error::new(format!("invalid `{}`: {problem}", self.key)).line(self.line())
    }

    /// A value of this entry as it would be written after a flag.
    pub fn word(&self, value: &Value) -> Result<String, Error> {
        match value {
            Value::String(text) => Ok(text.clone()),
            Value::Integer(number) => Ok(number.to_string()),
            // `{:?}` keeps the point, and with it the look of a version such as 2.0.
            Value::Float(number) => Ok(format!("{number:?}")),
            Value::Datetime(date) => Ok(date.to_string()),
            Value::Boolean(_) => Err(self.error("expected a value, not true or false")),
            Value::Array(_) | Value::Table(_) => Err(self.error("expected a single value")),
        }
    }

    /// The single value, through the reader of a flag's value.
    pub fn read<T>(&self, reader: impl Fn(&str) -> Result<T, String>) -> Result<T, Error> {
        reader(&self.word(&self.value)?).map_err(|problem| self.error(&problem))
    }

    /// The value of a switch.
    pub fn boolean(&self) -> Result<bool, Error> {
        self.value.as_bool().ok_or_else(|| self.error("expected true or false, without quotes"))
    }

    /// A table of text by name.
    pub fn text_table(&self) -> Result<IndexMap<String, String>, Error> {
        let hint = format!("Under [{}], write lines of the form \"name\" = \"other name\".", self.key);
        let table = self.value.as_table().ok_or_else(|| self.error("expected a table").hint(&hint))?;
        let pair = |(name, value): (&String, &Value)| match value.as_str() {
            Some(text) if !text.trim().is_empty() => Ok((name.clone(), text.to_owned())),
            _ => Err(self.error(&format!("expected a name for `{name}`")).hint(&hint)),
        };
        table.iter().map(pair).collect()
    }

    /// Fails unless the value is an array of tables.
    pub fn expect_tables(&self) -> Result<(), Error> {
        match self.value.as_array() {
            Some(items) if items.iter().all(Value::is_table) => Ok(()),
            _ => Err(self
                .error("expected a list of tables")
                .hint(format!("Start each with the line [[{}]].", self.key))),
        }
    }
}
