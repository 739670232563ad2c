//! What the JSON and the CSV both say in each of their rows.

use std::borrow::Cow;

use crate::model::{Work, unit};
use crate::read::formats::measure::work_at;

/// One repetition of a benchmark, or one statistic of its repetitions.
#[derive(Default)]
pub struct Reading<'a> {
    pub name: Cow<'a, str>,
    /// The name without an aggregate's suffix; empty in old files and in CSV.
    pub run_name: Cow<'a, str>,
    /// Tells apart benchmarks that were registered under one name; unknown in old files and in CSV.
    pub family_index: Option<usize>,
    /// Whether it is a statistic; unknown in old files and in CSV.
    pub is_aggregate: Option<bool>,
    pub aggregate_name: Cow<'a, str>,
    /// Its times are fractions, whatever `time_unit` says.
    pub is_fraction: bool,
    pub iterations: Option<f64>,
    pub real_time: Option<f64>,
    pub cpu_time: Option<f64>,
    pub time_unit: Cow<'a, str>,
    pub bytes_per_second: Option<f64>,
    pub items_per_second: Option<f64>,
    pub failed: bool,
    pub skipped: bool,
    pub message: Cow<'a, str>,
    pub counters: Vec<(Cow<'a, str>, f64)>,
}

impl Reading<'_> {
    /// The seconds in its unit of time.
    pub fn scale(&self) -> Result<f64, String> {
        match &*self.time_unit {
            "" | "ns" => Ok(1e-9),
            other => (unit::parse(other).filter(|unit| unit.base == "s").map(|unit| unit.factor))
                .ok_or_else(|| format!("has the unknown time_unit `{other}`")),
        }
    }

    /// The rates are computed from CPU time, unless the name says otherwise.
    pub fn work(&self, scale: f64) -> Work {
        let uses_real_time = self.name.contains("/real_time") || self.name.contains("/manual_time");
        let time = if uses_real_time { self.real_time } else { self.cpu_time };
        let work = |rate: Option<f64>| work_at(rate?, time? * scale);
        Work { bytes: work(self.bytes_per_second), items: work(self.items_per_second), ..Work::default() }
    }
}
