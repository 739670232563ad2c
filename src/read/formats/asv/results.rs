//! One benchmark's entry in either layout of a results file.

use serde_json::Value;

use crate::model::Summary;
use crate::read::formats::measure::{Measure, Metric};

/// One benchmark's results, with an element of each list for each combination of its parameters.
pub struct Results<'a> {
    pub row: &'a Value,
    /// Absent from layout 1.
    pub columns: Option<&'a [String]>,
}

impl<'a> Results<'a> {
    fn column(&self, name: &str) -> &'a Value {
        match self.columns {
            Some(columns) => {
                columns.iter().position(|column| column == name).map_or(&Value::Null, |at| &self.row[at])
            }
            None if name == "result" && !self.row.is_object() => self.row,
            None => &self.row[name],
        }
    }

    fn element(&self, name: &str, combination: usize) -> &'a Value {
        let column = self.column(name);
        if column.is_array() { &column[combination] } else { column }
    }

    fn statistic(&self, name: &str, combination: usize) -> Option<f64> {
        match self.columns {
            Some(_) => self.element(&format!("stats_{name}"), combination).as_f64(),
            None => self.element("stats", combination)[name].as_f64(),
        }
    }

    /// The hash of the benchmark's code, in layout 2.
    pub fn version(&self) -> Option<&'a str> {
        self.column("version").as_str()
    }

    /// In milliseconds since the Unix epoch, in layout 2.
    pub fn started(&self) -> Option<f64> {
        self.column("started_at").as_f64()
    }

    /// The values of each combination, the last varying fastest; `None` if the results do not match them.
    pub fn combinations(&self) -> Option<Vec<Vec<String>>> {
        // A wholly failed benchmark has no list of results to bound the count.
        const MOST: usize = 10_000;
        let axes: Vec<&Vec<Value>> =
            self.column("params").as_array().into_iter().flatten().filter_map(Value::as_array).collect();
        let count = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.len()));
        let values = |combination: usize| {
            let mut stride = count;
            let value = |axis: &&Vec<Value>| {
                stride /= axis.len();
                without_address(&axis[combination / stride % axis.len()])
            };
            axes.iter().map(value).collect()
        };
        let matches =
            self.column("result").as_array().map_or(count <= MOST, |results| results.len() == count);
        matches.then(|| (0..count).map(values).collect())
    }

    /// `null` is a failure, and NaN a skip.
    pub fn measure(&self, metric: Metric, combination: usize) -> Measure {
        let result = self.element("result", combination);
        let Some(result) = result.as_f64() else {
            return if result.is_null() { metric.failed("") } else { metric.skipped("") };
        };
        if let Some(samples) = self.element("samples", combination).as_array().filter(|all| !all.is_empty()) {
            return metric.samples(samples.iter().map(|value| value.as_f64().unwrap_or(f64::NAN)).collect());
        }
        let statistic = |name| self.statistic(name, combination);
        let Some(repeats) = statistic("repeat") else { return metric.samples(vec![result]) };
        // The result is a median, and only layout 1 keeps more than the quartiles.
        metric.summary(Summary {
            mean: statistic("mean").unwrap_or(result),
            median: Some(result),
            best: statistic("min"),
            deviation: statistic("std"),
            quartile_range: statistic("q_75").zip(statistic("q_25")).map(|(high, low)| high - low),
            margin: None,
            n: Some(repeats as usize),
        })
    }
}

/// A Python repr such as `<function f at 0x7f00>` differs from run to run.
fn without_address(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
    let mut pieces = text.split(" at 0x");
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_hexdigit()))).collect()
}
