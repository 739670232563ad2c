//! What the benchmarks that sweep the size of a message have in common.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Gathered, Part};
use crate::model::{Dimension, Error, Layout, Measurement, TIME};

const SIZE: &str = "size";

/// One of the tables in a log.
#[derive(Default)]
pub struct SizeTable {
    /// What it ran with, such as the number of ranks.
    pub settings: IndexMap<String, String>,
    /// Cases of one group, each with its value in base units or the reason why it has none.
    pub rows: Vec<(Measurement, Result<f64, String>)>,
}

impl SizeTable {
    fn group(&self) -> &str {
        self.rows.first().map_or("", |(case, _)| &case.group)
    }
}

impl Measurement {
    /// The same case as a point of such a sweep.
    pub fn of_size(mut self, bytes: u64) -> Self {
        let prefixes = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
        let round = prefixes.into_iter().find(|&(power, _)| bytes > 0 && bytes.trailing_zeros() >= power);
        let (power, symbol) = round.unwrap_or((0, "B"));
        self.label = Some(format!("{} {symbol}", bytes >> power).into());
        self.key.parameters.push(SIZE, &bytes.to_string());
        self.work.bytes = (&*self.metric == TIME && bytes > 0).then_some(bytes as f64);
        self
    }

    /// The same with a setting of its table, which joins its name if it `varies`.
    fn with_setting(mut self, name: &str, value: &str, varies: bool) -> Self {
        if varies {
            self.name = format!("{}/{name}={value}", self.name).into();
            self.label = self.label.map(|label| format!("{label}, {name}={value}").into());
            self.key.parameters.push(name, value);
        } else {
            self.key.conditions.add(Dimension::new(name, value));
        }
        self
    }
}

impl Part {
    /// Adds a log's tables as sweeps over the size. Those of one group with the same settings are replicates.
    pub fn add_size_tables(&mut self, tables: &[SizeTable]) -> Result<(), Error> {
        let varying = varying_settings(tables);
        let mut gathered = Gathered::default();
        for (replicate, table) in tables.iter().enumerate() {
            let varies = |name: &str| varying[&(table.group(), name)];
            for (case, value) in &table.rows {
                let case = (table.settings.iter())
                    .fold(case.clone(), |case, (name, value)| case.with_setting(name, value, varies(name)));
                let key = (case.group.clone(), case.name.clone(), case.metric.clone());
                gathered.add(key, replicate, value.clone(), || case)?;
            }
        }
        self.cases = gathered.finish().map(|(_, case)| case).collect();
        for case in self.cases.iter().filter(|case| case.key.parameters.get(SIZE).is_some()) {
            self.layouts
                .entry(case.group.clone())
                .or_insert_with(|| Layout { axis: Some(SIZE.into()), ..Layout::default() });
        }
        self.name_executions("the tables that one log repeats");
        Ok(())
    }
}

/// By group and setting, whether that group's tables differ in it.
fn varying_settings(tables: &[SizeTable]) -> FxHashMap<(&str, &str), bool> {
    let mut firsts: FxHashMap<&str, &SizeTable> = FxHashMap::default();
    let mut varying = FxHashMap::default();
    for table in tables {
        let first = *firsts.entry(table.group()).or_insert(table);
        for name in table.settings.keys().chain(first.settings.keys()) {
            let differs = table.settings.get(name) != first.settings.get(name);
            *varying.entry((table.group(), name.as_str())).or_default() |= differs;
        }
    }
    varying
}
