//! The configuration file's `[[rules]]`, `[[accepted]]` and `[[budgets]]` tables.

use super::entry::{Entry, Section, Source};
use crate::cli::values;
use crate::model::{Acceptance, Bound, Budget, Error, Limit, MetricName, Rule};

/// One `[[rules]]` table.
pub fn rule(source: Source, section: &Section) -> Result<Rule, Error> {
    let entries = source.entries(section, &["pattern", "metric", "threshold", "better", "ignore"])?;
    let table = Table { name: "rules", entries };
    let metric = table.optional("metric", metric)?;
    let pattern = match (table.get("pattern"), &metric) {
        (None, Some(_)) => "*".parse()?,
        _ => table.required("pattern", values::pattern)?,
    };
    if table.entries.iter().all(|entry| matches!(entry.key, "pattern" | "metric")) {
        return Err(table.error("does nothing").hint("Add `threshold`, `better` or `ignore = true`."));
    }
    Ok(Rule {
        pattern,
        metric,
        threshold: table.optional("threshold", values::percentage)?,
        better: table.optional("better", values::direction)?,
        ignore: table.get("ignore").map_or(Ok(false), Entry::boolean)?,
    })
}

/// One `[[accepted]]` table.
pub fn acceptance(source: Source, section: &Section) -> Result<Acceptance, Error> {
    let entries =
        source.entries(section, &["pattern", "metric", "limit", "reason", "owner", "ticket", "expires"])?;
    let table = Table { name: "accepted", entries };
    Ok(Acceptance {
        pattern: table.required("pattern", values::pattern)?,
        metric: table.optional("metric", metric)?,
        limit: table.optional("limit", values::percentage)?.unwrap_or(f64::INFINITY),
        reason: table.required("reason", values::text)?,
        owner: table.optional("owner", values::text)?,
        ticket: table.optional("ticket", values::text)?,
        expires: table.optional("expires", values::day)?,
    })
}

/// One `[[budgets]]` table, which is two budgets if it has both limits.
pub fn budgets(source: Source, section: &Section) -> Result<Vec<Budget>, Error> {
    let table =
        Table { name: "budgets", entries: source.entries(section, &["pattern", "metric", "max", "min"])? };
    let (pattern, metric) =
        (table.optional("pattern", values::pattern)?, table.required("metric", values::text)?);
    let mut budgets = Vec::new();
    for (key, bound) in [("max", Bound::Max), ("min", Bound::Min)] {
        let limit = table.optional(key, str::parse::<Limit>)?;
        budgets.extend(limit.map(|limit| Budget {
            pattern: pattern.clone(),
            metric: metric.clone(),
            bound,
            limit,
        }));
    }
    if budgets.is_empty() {
        return Err(table.error("has no limit").hint("Add `max` or `min`, such as max = \"200ms\"."));
    }
    Ok(budgets)
}

fn metric(text: &str) -> Result<MetricName, String> {
    values::text(text).map(|text| MetricName::new(&text))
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
