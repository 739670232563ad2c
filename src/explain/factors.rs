//! The ways to divide a set of cases: by each parameter, by size band, by suite and by group.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::curve::value_text;
use crate::model::{Measurement, unit};
use crate::order::Sort;
use crate::parallel;

/// The name of the factor that divides cases by their group.
pub const GROUP: &str = "group";
/// The name of the factor that divides cases by the start of their group's name.
pub const SUITE: &str = "suite";
/// The name of the factor that divides shapes such as `64 × 64` by their product.
pub const POINTS: &str = "points";

/// A numeric parameter with more values than this is cut into bands.
const MOST_VALUES: usize = 6;
const BANDS: usize = 4;

/// A property in which some cases differ.
pub struct Factor {
    pub name: String,
    /// The levels are numbers, in rising order.
    pub ordered: bool,
    pub levels: Vec<Level>,
}

/// The cases with one value of a factor, or one band of values.
pub struct Level {
    /// The lowest and the highest value as they are shown; equal unless this is a band.
    pub first: String,
    pub last: String,
    /// Positions among the cases that were divided.
    pub cases: Vec<usize>,
}

impl Factor {
    /// The values of some adjacent levels: `single`, or `64 to 1024`.
    pub fn text(&self, levels: Range<usize>) -> String {
        let (first, last) = (&self.levels[levels.start].first, &self.levels[levels.end - 1].last);
        if first == last { first.clone() } else { format!("{first} to {last}") }
    }
}

/// Each value as it is written, with its number and its cases.
type Values<'a> = IndexMap<&'a str, (Option<f64>, Vec<usize>), FxBuildHasher>;

/// The factors with at least two levels. Of those that divide the cases alike, the first is kept.
pub fn factors(cases: &[&Measurement]) -> Vec<Factor> {
    let mut found: IndexMap<&str, Values, FxBuildHasher> = IndexMap::default();
    let mut add = |key, text, number, at| {
        found.entry(key).or_default().entry(text).or_insert((number, Vec::new())).1.push(at);
    };
    for (at, case) in cases.iter().enumerate() {
        case.key.parameters.iter().for_each(|param| add(&*param.name, &*param.value, param.number(), at));
    }
    let (mut suites, mut groups) = (Values::default(), Values::default());
    for (at, case) in cases.iter().enumerate() {
        if !case.key.suite.is_empty() && case.key.suite != case.group {
            suites.entry(&case.key.suite).or_default().1.push(at);
        }
        groups.entry(&case.group).or_default().1.push(at);
    }
    found.entry(SUITE).or_insert(suites);
    found.entry(GROUP).or_insert(groups);
    let varying: Vec<_> = found.into_iter().filter(|(_, values)| values.len() > 1).collect();
    let mut factors = parallel::map(varying, |(name, values)| factor(name, values));
    let mut seen = FxHashSet::default();
    let is_new: Vec<bool> = factors.iter().map(|factor| seen.insert(partition(factor))).collect();
    let mut is_new = is_new.into_iter();
    factors.retain(|factor| is_new.next() == Some(true) && factor.levels.len() > 1);
    factors
}

fn partition(factor: &Factor) -> Vec<&[usize]> {
    let mut parts: Vec<&[usize]> = factor.levels.iter().map(|level| &level.cases[..]).collect();
    parts.order_by(Ord::cmp);
    parts
}

fn factor(name: &str, values: Values) -> Factor {
    let ordered =
        values.values().all(|(number, _)| number.is_some()) && !unit::are_versions(values.keys().copied());
    let has_shapes = ordered && values.keys().any(|text| text.contains('×'));
    let level = |(text, (number, cases)): (&str, (Option<f64>, Vec<usize>))| {
        let points = has_shapes.then(|| text.split('×').filter_map(unit::magnitude).product::<f64>());
        let text = points.map_or_else(|| value_text(text), |points| value_text(&points.to_string()));
        (points.or(number).unwrap_or(0.0), Level { first: text.clone(), last: text, cases })
    };
    let mut levels: Vec<(f64, Level)> = values.into_iter().map(level).collect();
    levels.order_by(|a, b| {
        if ordered { a.0.total_cmp(&b.0) } else { alphanumeric_sort::compare_str(&a.1.first, &b.1.first) }
    });
    if ordered {
        merge_equal(&mut levels);
    }
    if ordered && levels.len() > MOST_VALUES {
        // Bands hold about equally many cases, and never split a value.
        let total: usize = levels.iter().map(|(_, level)| level.cases.len()).sum();
        let mut below = 0;
        for (key, level) in &mut levels {
            *key = ((below + level.cases.len() / 2) * BANDS / total) as f64;
            below += level.cases.len();
        }
        merge_equal(&mut levels);
    }
    let name = if has_shapes { POINTS } else { name };
    Factor { name: name.into(), ordered, levels: levels.into_iter().map(|(_, level)| level).collect() }
}

/// Joins neighbouring levels that have the same key.
fn merge_equal(levels: &mut Vec<(f64, Level)>) {
    levels.dedup_by(|(key, level), (kept_key, kept)| {
        if key == kept_key {
            kept.cases.append(&mut level.cases);
            kept.last.clone_from(&level.last);
        }
        key == kept_key
    });
    levels.iter_mut().for_each(|(_, level)| level.cases.sort_unstable());
}
