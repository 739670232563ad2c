//! What a JSON value holds, as far as its keys say.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use crate::read::formats::heading::Heading;
use crate::read::formats::statistic::Statistic;
use crate::read::records::roles::words::{self, COUNTS};
use crate::read::records::status::Status;
use crate::read::records::table::json_text;

/// Keys that only wrap what they hold.
#[rustfmt::skip]
pub const WRAPPERS: &[&str] = &[
    "results", "result", "benchmarks", "benchmark", "tests", "cases", "data", "stats", "statistics", "metrics",
    "measurements", "performance", "perf", "runs", "samples", "trials", "entries", "records", "rows", "items", "values",
    "details",
];
/// Keys of what a benchmark was given.
pub const INPUTS: &[&str] = &[
    "config",
    "configuration",
    "params",
    "parameters",
    "args",
    "arguments",
    "options",
    "settings",
    "assumptions",
];
/// Keys of what describes the run.
#[rustfmt::skip]
pub const SURROUNDINGS: &[&str] = &[
    "meta", "metadata", "info", "system", "machine", "hardware", "environment", "env", "context", "host", "platform",
    "versions", "git", "specs", "thresholds", "targets",
];

/// Keys of what was worked out from the entries beside them. Its `time` is a ratio, of which more may be better.
pub const COMPARISONS: &[&str] = &["improvement", "improvements", "speedup", "speedups"];

/// What the objects inside an object are. Those that are built alike are read alike, whatever one key may suggest.
#[derive(PartialEq)]
pub enum Siblings {
    /// As in `{"latency": {"mean": 1}, "ttft": {"mean": 2}}`.
    Fields,
    /// As in `{"L4": {"ms": 1}, "A100-40GB": {"ms": 2}}`.
    Entries,
    /// As in `{"startup": {"ms": 1}, "shutdown": {"ms": 2}, "throughput": {"events_per_s": 3}}`.
    Sections,
    Unlike,
}

impl Siblings {
    pub fn of(object: &Map<String, Value>, is_listed: bool, is_in_record: bool) -> Self {
        let inner = object.iter().filter(|(_, it)| !is_quantity(it));
        let inner = Vec::from_iter(inner.filter_map(|(key, it)| Some((key, it, it.as_object()?))));
        let [(_, first, model), _, ..] = inner[..] else { return Self::Unlike };
        let is_alike = |own: &Map<String, Value>| {
            own.keys().filter(|key| model.contains_key(*key)).count() * 2 > own.len().max(model.len())
        };
        let are_alike = inner.iter().all(|(.., own)| is_alike(own))
            && (has_results(first) || (!is_listed && is_keyed_numbers(model)));
        // Only a document has sections.
        if is_in_record && !are_alike {
            return Self::Unlike;
        }
        // `baseline_result` says whose it is, and `latency_result` of what.
        let is_field = |key: &str| {
            let stem = key.strip_suffix("_result").filter(|_| are_alike);
            words::is_field_name(&Heading::new(stem.unwrap_or(key)))
        };
        let (fields, others): (Vec<_>, Vec<_>) = inner.into_iter().partition(|(key, ..)| is_field(key));
        match are_alike {
            true if fields.len() > others.len() => Self::Fields,
            true => Self::Entries,
            false if others.iter().filter(|(_, it, _)| has_results(it)).count() > fields.len() => {
                Self::Sections
            }
            false => Self::Unlike,
        }
    }
}

pub fn holds_objects(value: &Value) -> bool {
    value.as_array().is_some_and(|list| list.iter().any(|it| it.is_object() || holds_objects(it)))
}

/// Its elements, if each is a list of samples. A pair is more often a point of a curve.
pub fn sample_lists(value: &Value) -> Option<&Vec<Value>> {
    let is_samples = |row: &Value| {
        row.as_array().is_some_and(|it| it.len() > 2 && it.iter().all(|it| it.is_number() || it.is_null()))
    };
    value.as_array().filter(|rows| !rows.is_empty() && rows.iter().all(is_samples))
}

/// The list of rows of `{"name": {"0": "a", "1": "b"}, "ms": {"0": 1.5, "1": 2.5}}`, as pandas writes a table.
pub fn numbered_rows(object: &Map<String, Value>) -> Option<Value> {
    let first = object.values().next()?.as_object().filter(|first| first.contains_key("0"))?;
    let is_plain = |cell: &Value| !cell.is_object() && !cell.is_array();
    let is_column = |column: &Value| {
        column.as_object().is_some_and(|cells| cells.keys().eq(first.keys()) && cells.values().all(is_plain))
    };
    // Without a column of names, the keys may be levels of a setting.
    object.values().any(|column| column["0"].is_string()).then_some(())?;
    let is_position = |key: &String| key.parse().is_ok_and(|at: usize| at < first.len());
    let row = |at: &String| Value::from_iter(object.iter().map(|(name, column)| (name, column[at].clone())));
    (first.keys().all(is_position) && object.values().all(is_column)).then(|| first.keys().map(row).collect())
}

/// The list of rows of `{"0": {"name": "a", "ms": 1.5}, "1": {"name": "b", "ms": 2.5}}`, as pandas writes a table by its
/// index. Without a name for each, the keys may be levels of a setting.
pub fn indexed_rows(object: &Map<String, Value>) -> Option<Value> {
    let mut names = FxHashSet::default();
    let is_table = object.iter().all(|(key, row)| {
        key.parse().is_ok_and(|at: usize| at < object.len())
            && words::NAMES.iter().find_map(|it| row[it].as_str()).is_some_and(|name| names.insert(name))
    });
    (is_table && !object.is_empty()).then(|| object.values().cloned().collect())
}

/// The same object with records for rows, if it is like `{"columns": ["name", "ms"], "data": [["a", 1.5]]}`.
pub fn with_headed_rows(object: &Map<String, Value>) -> Option<Value> {
    let list = |keys: &[&'static str]| keys.iter().find_map(|&key| Some((key, object.get(key)?.as_array()?)));
    let ((header_key, header), (rows_key, rows)) = (list(&["columns", "headers"])?, list(&["data", "rows"])?);
    let header = header.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?;
    // pandas lists the rows' labels apart, or else their positions.
    let index = object.get("index").and_then(Value::as_array).filter(|index| index.len() == rows.len());
    let is_position = |label: &Value| label.as_u64().is_some_and(|at| at < rows.len() as u64);
    let labels = index.filter(|index| !index.iter().all(is_position));
    let record = |(at, row): (usize, &Value)| {
        let cells = row.as_array().filter(|cells| cells.len() == header.len())?;
        let label = labels.map(|labels| ("label", &labels[at]));
        let fields = label.into_iter().chain(header.iter().copied().zip(cells));
        Some(Value::from_iter(fields.map(|(key, cell)| (key, cell.clone()))))
    };
    let records = rows.iter().enumerate().map(record).collect::<Option<Value>>()?;
    let others = object.iter().filter(|(key, _)| ![header_key, rows_key, "index"].contains(&key.as_str()));
    Some(others.map(|(key, value)| (key.as_str(), value.clone())).chain([(rows_key, records)]).collect())
}

/// Whether it is like `{"value": 1.5, "unit": "ms"}`.
pub fn is_quantity(value: &Value) -> bool {
    value.is_object() && !json_text(value).is_empty()
}

/// Whether a key at any depth passes the test.
fn has_key(value: &Value, test: &dyn Fn(&Heading, &Value) -> bool) -> bool {
    match value {
        Value::Object(object) => {
            object.iter().any(|(key, it)| test(&Heading::new(key), it) || has_key(it, test))
        }
        Value::Array(list) => list.iter().take(3).any(|it| has_key(it, test)),
        _ => false,
    }
}

pub fn has_results(value: &Value) -> bool {
    has_key(value, &|key, _| words::is_measured(key) || Status::of(&key.words()).is_some())
}

/// Whether one of the object's own numbers is plainly measured.
pub fn is_record(object: &Map<String, Value>) -> bool {
    object.iter().any(|(key, value)| value.is_number() && words::is_measured(&Heading::new(key)))
}

/// Whether it is like `"latency": {"mean": 1, "p99": 2}`, in which only the key says what was measured.
pub fn is_summary(key: &Heading, value: &Value) -> bool {
    let is_bare = |key: &String| Statistic::of_word(key).is_some();
    words::is_field_name(key) && value.as_object().is_some_and(|it| it.keys().all(is_bare))
}

/// Whether it holds a statistic, which no settings do.
pub fn is_timed(value: &Value) -> bool {
    has_key(value, &|key, _| {
        key.words().iter().filter_map(|word| Statistic::of_word(word)).any(Statistic::is_value)
    })
}

/// Whether it is a benchmark that happens to be called `context` or `file_system`.
pub fn is_entry_itself(value: &Value) -> bool {
    is_timed(value) || has_key(value, &|key, it| it.is_number() && key.unit.is_some() && key.key() == "time")
}

/// Whether the key is the name of a field, and not that of a case.
pub fn is_understood(key: &str) -> bool {
    let heading = Heading::new(key);
    // In `SQLite (B-tree)` the brackets hold a remark.
    let is_remark =
        heading.unit.as_deref().is_some_and(|it| it.starts_with(char::is_uppercase) && it.len() > 4);
    let heading =
        if is_remark && !words::is_field_name(&heading) { Heading::new(&heading.title) } else { heading };
    words::is_measured(&heading)
        || words::is_setting(&heading)
        || COUNTS.contains(&key)
        || words::DATES.contains(&key)
        || heading.words().iter().any(|word| Statistic::of_word(word).is_some())
}

/// Whether it is like `{"parse": 1.5, "write": 2.5}`.
pub fn is_keyed_numbers(object: &Map<String, Value>) -> bool {
    let is_numeric = |value: &Value| {
        value.is_number() || value.as_array().is_some_and(|it| it.iter().all(Value::is_number))
    };
    !object.is_empty() && object.iter().all(|(key, value)| is_numeric(value) && !is_understood(key))
}
