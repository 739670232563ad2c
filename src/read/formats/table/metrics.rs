//! The metrics of a long table, from its headers and its `metric` and `unit` cells.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet::Faults;
use super::words::{DURATIONS, VALUES};
use crate::display::shortened;
use crate::model::{Name, TIME, Warning};
use crate::read::formats::ReadOptions;
use crate::read::formats::heading::{self, Heading};
use crate::read::formats::measure::Metric;

/// What a row says of one of its values.
#[derive(PartialEq, Eq, Hash)]
pub struct Described {
    pub column: usize,
    /// The `metric` cell.
    pub title: String,
    /// The `unit` cell, or the unit beside the number.
    pub unit: String,
}

/// How values that are described alike are read.
pub struct Scale {
    /// As it was written.
    pub unit: String,
    /// A value in that unit, times this, is in the base unit.
    pub factor: f64,
    /// The metric's position among the table's.
    pub metric: usize,
}

/// The metrics found so far.
#[derive(Default)]
pub struct Metrics {
    scales: FxHashMap<Described, Scale>,
    /// By title and base unit.
    found: IndexMap<(String, String), Metric>,
}

impl Metrics {
    /// How many different descriptions there have been.
    pub fn descriptions(&self) -> usize {
        self.scales.len()
    }

    pub fn get(&self, position: usize) -> &Metric {
        &self.found[position]
    }

    /// How to read a value that stands under `header`.
    pub fn scale(
        &mut self,
        described: Described,
        header: &Heading,
        options: &ReadOptions,
        faults: &mut Faults,
    ) -> &Scale {
        self.scales.entry(described).or_insert_with_key(|described| {
            let named = Heading::new(&described.title);
            let written = Some(&*described.unit).filter(|unit| !unit.is_empty());
            let units = [
                header.unit.as_deref(),
                written,
                named.unit_with(options),
                header.unit_with(options),
                options.unit_for_all(),
            ];
            let unit = units.into_iter().flatten().next().unwrap_or_default();

            let titles = [named.key(), header.key()]
                .into_iter()
                .filter(|title| !title.is_empty() && !VALUES.contains(&&**title));
            let title = titles.collect::<Vec<_>>().join("_");
            if unit.is_empty() && plainness(&title).is_some() {
                faults.add(no_unit(header));
            }
            let metric = heading::metric(unit);
            let entry = self.found.entry((title, metric.unit.clone()));
            let scale = Scale { unit: unit.into(), factor: metric.factor, metric: entry.index() };
            entry.or_insert(metric);
            scale
        })
    }

    /// A different name for each metric. The duration with the plainest title is `time`.
    pub fn names(&self) -> Vec<Name> {
        let durations = self.found.keys().filter(|(_, unit)| unit == "s");
        let leading = durations.min_by_key(|(title, _)| (plainness(title).unwrap_or(usize::MAX), title));
        let mut taken: FxHashSet<&str> = leading.map(|_| TIME).into_iter().collect();
        let mut names = Vec::new();
        for (key @ (title, unit), metric) in &self.found {
            let name = match &**title {
                "" if metric.better.is_none() && !unit.is_empty() => unit,
                "" => &metric.name,
                _ => title,
            };
            names.push(match &**unit {
                _ if leading == Some(key) => TIME.into(),
                _ if taken.insert(name) => name.as_str().into(),
                "" => format!("{name} (no unit)").into(),
                unit => format!("{name} ({unit})").into(),
            });
        }
        names
    }
}

/// Lower for a title that more plainly means the benchmark's own result; none for any other.
fn plainness(title: &str) -> Option<usize> {
    if title.is_empty() { Some(0) } else { DURATIONS.iter().position(|&known| known == title) }
}

fn no_unit(header: &Heading) -> Warning {
    let message =
        format!("The values under `{}` have no unit, so they are not judged.", shortened(&header.text, 40));
    Warning::caution("no-unit", message).hint("Give one with --unit, or a direction with --better.")
}
