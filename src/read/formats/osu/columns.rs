//! A table's header, and the rows that it describes.

use crate::model::unit;
use crate::read::formats::measure::Metric;

/// How a header starts.
const OPENINGS: [&str; 7] = ["Size", "Operation", "Avg Latency", "Latency", "Overall(", "Bandwidth", "MB/s"];

/// The columns that are one word and have no unit.
const PLAIN: [&str; 4] = ["Size", "Operation", "Validation", "Iterations"];

/// Where a table keeps its result. Any other column is its spread, or restates it.
pub struct Columns {
    pub metric: Metric,
    first: First,
    result: usize,
}

/// What the first column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum First {
    Size,
    Operation,
    /// The table has a single row, as a barrier's does.
    Value,
}

/// One row.
pub struct Row<'a> {
    pub size: Option<u64>,
    pub operation: Option<&'a str>,
    /// In base units, or the reason why it does not count.
    pub value: Result<f64, String>,
}

impl Columns {
    /// `None` unless the comment is a header with a known unit.
    pub fn of(comment: &str) -> Option<Self> {
        OPENINGS.iter().any(|opening| comment.starts_with(opening)).then_some(())?;
        let words: Vec<&str> = comment.split_whitespace().collect();
        let ends_column = |word: &&str| word.ends_with(')') || word.contains('/') || PLAIN.contains(word);
        let names = words.split_inclusive(ends_column).map(|words| words.join(" "));
        let (result, metric) = names.enumerate().find_map(|(at, name)| {
            let written = name.split_once('(').map_or(&*name, |(_, unit)| unit.trim_end_matches(')'));
            let is_spread = name.starts_with("Min ") || name.starts_with("Max ") || name.contains(" Tail ");
            unit::parse(written).filter(|_| !is_spread).map(|_| (at, Metric::of_unit(written)))
        })?;
        let first = match words[0] {
            "Size" => First::Size,
            "Operation" => First::Operation,
            _ => First::Value,
        };
        Some(Self { metric, first, result })
    }

    /// Other programs' lines may start with a digit too, but seldom with a whole word of them.
    pub fn is_row(&self, line: &str) -> bool {
        let word = |at| line.split_whitespace().nth(at).unwrap_or_default();
        match self.first {
            First::Size => word(0).parse::<u64>().is_ok(),
            First::Operation => word(1).parse::<f64>().is_ok() && word(0).contains('_'),
            First::Value => word(0).parse::<f64>().is_ok(),
        }
    }

    /// `None` if the row is damaged. Every value has decimals, so with too few and no line break it was cut.
    pub fn row<'a>(&self, line: &'a str, is_open: bool) -> Option<Row<'a>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let size = if self.first == First::Size { Some(words[0].parse().ok()?) } else { None };
        let operation = (self.first == First::Operation).then_some(words[0]);
        let value = words.get(self.result)?.replace(',', ".");
        let is_whole = !is_open
            || words.len() > self.result + 1
            || value.split_once('.').is_some_and(|(_, decimals)| decimals.len() >= 2);
        let value = value.parse::<f64>().ok().filter(|_| is_whole)? * self.metric.factor;
        Some(Row {
            size,
            operation,
            value: if words.contains(&"Fail") { Err("validation failed".into()) } else { Ok(value) },
        })
    }
}
