//! The configuration file's `[[rules]]` and `[[accepted]]` tables.

use super::entry::{Entry, Section, Source};
use crate::cli::values;
use crate::model::{Acceptance, Error, Rule};

/// One `[[rules]]` table.
pub fn rule(source: Source, section: &Section) -> Result<Rule, Error> {
    let entries = source.entries(section, &["pattern", "threshold", "better", "ignore"])?;
    let table = Table { name: "rules", entries };
    let pattern = table.required("pattern", values::pattern)?;
    if table.entries.len() == 1 {
        return Err(table.error("does nothing").hint("Add `threshold`, `better` or `ignore = true`."));
    }
    Ok(Rule {
        pattern,
        threshold: table.optional("threshold", values::percentage)?,
        better: table.optional("better", values::direction)?,
        ignore: table.get("ignore").map_or(Ok(false), Entry::boolean)?,
    })
}

/// One `[[accepted]]` table.
pub fn acceptance(source: Source, section: &Section) -> Result<Acceptance, Error> {
    let entries = source.entries(section, &["pattern", "limit", "reason", "owner", "ticket", "expires"])?;
    let table = Table { name: "accepted", entries };
    Ok(Acceptance {
        pattern: table.required("pattern", values::pattern)?,
        limit: table.optional("limit", values::percentage)?.unwrap_or(f64::INFINITY),
        reason: table.required("reason", values::text)?,
        owner: table.optional("owner", values::text)?,
        ticket: table.optional("ticket", values::text)?,
        expires: table.optional("expires", values::day)?,
    })
}

struct Table<'a> {
    name: &'static str,
    entries: Vec<Entry<'a>>,
}

impl Table<'_> {
    fn get(&self, key: &str) -> Option<&Entry<'_>> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    fn optional<T>(&self, key: &str, reader: fn(&str) -> Result<T, String>) -> Result<Option<T>, Error> {
        self.get(key).map(|entry| entry.read(reader)).transpose()
    }

    fn required<T>(&self, key: &str, reader: fn(&str) -> Result<T, String>) -> Result<T, Error> {
        self.optional(key, reader)?.ok_or_else(|| self.error(&format!("has no `{key}`")))
    }

    fn error(&self, problem: &str) -> Error {
        let line = self.entries.first().map(Entry::line);
        Error { line, ..Error::new(format!("a [[{}]] table {problem}", self.name)) }
    }
}
