//! `report.json`. Its fields are all named here, so that the types inside are free to change.

#![expect(non_camel_case_types, reason = "`object!` names its type parameters after the fields")]

/// An object with these fields. Each value is a type of its own, so that nothing is copied before it is written.
macro_rules! object {
    ($($(#[$attribute:meta])* $field:ident: $value:expr),* $(,)?) => {{
        #[derive(serde::Serialize)]
        struct Object<$($field),*> { $($(#[$attribute])* $field: $field),* }
        Object { $($field: $value),* }
    }};
}

mod budgets;
mod dimensions;
mod explanation;
mod findings;
mod history;

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

pub use self::explanation::{estimates, fits};
use crate::display;
use crate::report::Report;

/// The version of the format.
const SCHEMA: u32 = 1;

/// The report as one line of JSON. A number that is not finite becomes null.
pub fn render(report: &Report) -> Vec<u8> {
    let (found, explained, past) = (&report.findings, report.explanation(), report.findings.history.as_ref());
    let whole = object! {
        schema: SCHEMA,
        version: env!("CARGO_PKG_VERSION"),
        settings: &found.settings,
        gate: findings::gate(report),
        metric: &found.metric,
        runs: List(found.runs.iter().zip(&explained.distributions).map(findings::run)),
        comparisons: List((0..found.comparisons.len()).map(|at| findings::comparison(found, at))),
        budgets: List(found.budgets.iter().map(|it| budgets::finding(it, found))),
        groups: List(found.groups.iter().map(|group| findings::group(group, found))),
        changes: List(past.into_iter().flat_map(|past| &past.changes).map(history::change)),
        open: List(past.into_iter().flat_map(|past| &past.open).map(|it| history::standing(it, &found.settings))),
        history: past.map(|it| history::history(it, &found.settings)),
        ranking: found.ranking.as_ref().map(|it| dimensions::ranking(it, found)),
        matrix: found.matrix.as_ref().map(|it| dimensions::matrix(it, found)),
        rollups: List(report.rollups().iter().map(explanation::rollup)),
        throughput: List(explained.throughput.iter().map(explanation::throughput)),
        conventions: &explained.conventions,
        scaling: List(explained.scaling.iter().map(explanation::scaling)),
        steps: List(explained.steps.iter().map(explanation::steps)),
        quality: List(explained.quality.iter().map(explanation::run_quality)),
        fits: fits(&explained.fits),
        warnings: List(found.warnings.iter().map(findings::warning)),
    };
    let mut json = Vec::new();
    whole
        .serialize(&mut serde_json::Serializer::with_formatter(&mut json, Rounding))
        .expect("all keys are text");
    json.push(b'\n');
    json
}

/// An iterator's items as a list.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// An iterator's pairs as an object.
struct Map<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

struct Rounding;

impl Formatter for Rounding {
    fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        CompactFormatter.write_f64(writer, rounded(value))
    }
}

/// Twelve digits are more than any benchmark measures. Those beyond would turn 0.119 ms into 0.00011899999999999999 s,
/// and do not compress. Whole numbers stay as they are, since they may be exact counts.
pub(super) fn rounded(value: f64) -> f64 {
    if value.fract() == 0.0 {
        return value;
    }
    display::rounded(value, 12).or_else(|| format!("{value:.11e}").parse().ok()).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_dust_goes() {
        assert_eq!(rounded(0.1 + 0.2), 0.3);
        assert_eq!(rounded(-2.0 / 3.0), -0.666666666667);
        assert_eq!(rounded(1.0000000000000002e-300), 1e-300);
        assert_eq!(rounded(1_000_000_000.25), 1_000_000_000.25);
        assert_eq!(rounded(123_456_789_012_345.0), 123_456_789_012_345.0);
    }
}
