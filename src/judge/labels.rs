//! Short names for the cases of a group.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::{Measurement, Name, Settings};

/// A label for each case, as short as it can be while it is unique in the group.
pub fn of(group: &str, cases: &[&Measurement], settings: &Settings) -> Vec<Name> {
    let preferred = |case: &&Measurement| match (settings.names.get(&*case.name), &case.label) {
        (Some(shown), _) => shown.as_str().into(),
        (None, Some(label)) if !label.is_empty() => label.clone(),
        _ => without_prefix(&case.name, group).map_or_else(|| case.name.clone(), Name::from),
    };
    let mut labels: Vec<Name> = cases.iter().map(preferred).collect();

    let mut namesakes: FxHashMap<Name, Vec<usize>> = FxHashMap::default();
    for at in clashes(labels.iter()) {
        namesakes.entry(labels[at].clone()).or_default().push(at);
    }
    for positions in namesakes.into_values() {
        let keys = varying_keys(&positions.iter().map(|&at| cases[at]).collect::<Vec<_>>());
        for at in positions {
            let values = assignments(cases[at], &keys);
            if !values.is_empty() {
                labels[at] = format!("{}, {values}", labels[at]).into();
            }
        }
    }
    for at in clashes(labels.iter()) {
        labels[at] = cases[at].name.clone();
    }
    labels
}

/// The positions of the items that occur more than once.
pub fn clashes<T: Hash + Eq>(items: impl Iterator<Item = T> + Clone) -> Vec<usize> {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    items.clone().for_each(|item| *counts.entry(item).or_default() += 1);
    items.enumerate().filter(|(_, item)| counts[item] > 1).map(|(at, _)| at).collect()
}

/// The parameters in which the cases are not all alike, in the harness's order.
pub fn varying_keys<'a>(cases: &[&'a Measurement]) -> Vec<&'a Name> {
    // For each key, its first value and how many cases have that value.
    let mut firsts: IndexMap<&Name, (&Name, usize), FxBuildHasher> = IndexMap::default();
    for param in cases.iter().flat_map(|case| &*case.key.parameters) {
        let (first, count) = firsts.entry(&param.name).or_insert((&param.value, 0));
        *count += usize::from(**first == param.value);
    }
    firsts.into_iter().filter(|(_, (_, count))| *count < cases.len()).map(|(key, _)| key).collect()
}

/// A case's values of some parameters: `poly=IEEE, align=0`.
pub fn assignments(case: &Measurement, keys: &[&Name]) -> String {
    let params = keys.iter().filter_map(|key| case.key.parameters.get(key));
    params.map(|param| format!("{}={}", param.name, param.value)).collect::<Vec<_>>().join(", ")
}

/// `8` from `BM_sort/8`, and `100` from `test_sum[100]`.
fn without_prefix<'a>(name: &'a str, group: &str) -> Option<&'a str> {
    let rest = name.strip_prefix(group)?;
    let enclosed = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
    let short = (enclosed('[', ']').or_else(|| enclosed('(', ')')))
        .unwrap_or_else(|| rest.trim_start_matches(['/', ':', '.', '_', ' ']));
    (!short.is_empty() && short.len() < rest.len()).then_some(short)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Outcome;

    fn case(name: &str, label: Option<&str>, params: &[(&str, &str)]) -> Measurement {
        let mut case = Measurement::time("sort", name, Outcome::samples(vec![1.0]));
        case.label = label.map(Name::from);
        params.iter().for_each(|(key, text)| case.key.parameters.push(*key, text));
        case
    }

    fn labels(cases: &[Measurement]) -> Vec<String> {
        let labels = of("sort", &cases.iter().collect::<Vec<_>>(), &Settings::default());
        labels.iter().map(|label| label.to_string()).collect()
    }

    #[test]
    fn the_groups_name_goes_only_at_a_separator() {
        let cases = ["sort/8", "sort[a-b]", "sorted", "sort"].map(|name| case(name, None, &[]));
        assert_eq!(labels(&cases), ["8", "a-b", "sorted", "sort"]);
    }

    #[test]
    fn equal_labels_gain_parameters_and_then_give_way_to_names() {
        let cases = [
            case("a", Some("64"), &[("n", "64"), ("stride", "1")]),
            case("b", Some("64"), &[("n", "64"), ("stride", "2")]),
            case("c", Some("32"), &[("n", "32")]),
            case("d", Some("32"), &[("n", "32")]),
        ];
        assert_eq!(labels(&cases), ["64, stride=1", "64, stride=2", "c", "d"]);
    }
}
