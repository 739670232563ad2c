//! The exports of hyperfine 1 and 2.

mod csv;
mod json;

use rustc_hash::FxHashMap;

pub use csv::CSV;
pub use json::JSON;

use super::benchmark::{Benchmark, GroupName};
use super::measure::{Measure, Metric};
use crate::model::Better;
use crate::order::Sort;

/// Version 2's names for the two metrics that it shows by default.
const WALL_CLOCK: &str = "time_wall_clock";
const PEAK_MEMORY: &str = "memory_peak_resident";

/// One of version 2's metrics, in a unit as either export writes it.
fn metric(name: &str, unit: &str) -> Metric {
    match name {
        WALL_CLOCK => Metric::of_unit(unit),
        PEAK_MEMORY => Metric::of_unit(unit).named("peak memory"),
        _ if name.starts_with("time_") || name.starts_with("memory_") => Metric::of_unit(unit).named(name),
        _ => {
            let factor = match unit {
                "k" => 1e3,
                "M" => 1e6,
                "B" => 1e9,
                _ => 1.0,
            };
            let counter = Metric::of_unit(name.trim_start_matches("cpu_"));
            Metric { factor, better: Some(Better::Lower), ..counter }
        }
    }
}

/// One command with one set of parameters.
struct Timed {
    command: String,
    params: Vec<(String, String)>,
    measures: Vec<Measure>,
}

impl Timed {
    /// The command with `{key}` wherever a parameter's value stands.
    fn template(&self) -> String {
        let values = self.params.iter().filter(|(_, value)| !value.is_empty());
        // With the longer values first, so that none is broken up by a shorter one.
        let mut values: Vec<_> = values.collect();
        values.order_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        let (mut template, mut rest) = (String::new(), &*self.command);
        while let Some(next) = rest.chars().next() {
            match values.iter().find(|(_, value)| rest.starts_with(value)) {
                Some((key, value)) => {
                    template.extend(["{", key, "}"]);
                    rest = &rest[value.len()..];
                }
                None => {
                    template.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        template
    }
}

/// hyperfine runs every command for each set of parameters, so a command's family is its place in that round.
fn benchmarks(results: Vec<Timed>) -> Vec<Benchmark> {
    let mut rounds: FxHashMap<&[(String, String)], usize> = FxHashMap::default();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    let (mut families, mut templates) = (Vec::new(), Vec::<String>::new());
    for timed in &results {
        *uses.entry(timed.command.clone()).or_default() += 1;
        let place = rounds.entry(&timed.params).or_default();
        let template = timed.template();
        // A value can occur in the command by chance, so the fewest placeholders win.
        match templates.get_mut(*place) {
            Some(best) if template.matches('{').count() < best.matches('{').count() => *best = template,
            Some(_) => {}
            None => templates.push(template),
        }
        families.push(*place);
        *place += 1;
    }
    let benchmark = |(Timed { command, params, measures }, family): (Timed, usize)| {
        let function = if params.is_empty() { &command } else { &templates[family] };
        let mut benchmark =
            Benchmark { suite: GroupName::plain("Commands"), ..Benchmark::new(&command, function) };
        params.iter().for_each(|(key, value)| benchmark.push_param(key, value));
        if uses[&command] > 1 {
            benchmark.append_to_name(params.iter().map(|(key, value)| format!("{key}={value}")));
        }
        Benchmark { measures, ..benchmark }
    };
    results.into_iter().zip(families).map(benchmark).collect()
}
