//! Takes a dimension out of the cases' keys and names, so that its values can be held against each other.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::source::unnumbered;
use crate::model::{Dimensions, Measurement, Name, Run};
use crate::order::Sort;

/// Takes a parameter or a condition out of every case that has it.
pub fn remove(runs: &mut [&mut Run], dimension: &str) {
    let others =
        |all: &Dimensions| Dimensions::from_iter(all.iter().filter(|it| &*it.name != dimension).cloned());
    let cases = || runs.iter().flat_map(|run| &run.cases).filter_map(|it| Some((it, it.key.get(dimension)?)));
    let benchmark = |case: &Measurement, value: &Name| {
        (case.key.benchmark.clone(), value.clone(), others(&case.key.parameters))
    };
    let group = |case: &Measurement, value: &Name| (case.group.clone(), value.clone(), Dimensions::default());
    let benchmarks = agreed(cases().map(|(case, value)| benchmark(case, value)), dimension);
    let groups = agreed(cases().map(|(case, value)| group(case, value)), dimension);

    for Run { cases, layouts, .. } in runs.iter_mut().map(|run| &mut **run) {
        for case in cases {
            let Some(value) = case.key.get(dimension).cloned() else { continue };
            let (benchmark, group) = (&benchmarks[&benchmark(case, &value)], &groups[&group(case, &value)]);
            let plainly = |text: &str| removals(text, dimension, &value).swap_remove(0);
            case.name = match case.name.strip_prefix(&*case.key.benchmark) {
                Some(appended) => format!("{benchmark}{}", &plainly(&format!("x{appended}"))[1..]).into(),
                None => plainly(&case.name).into(),
            };
            case.label = case.label.as_deref().map(|label| plainly(label).into());
            if let Some(mut layout) = layouts.get(&case.group).filter(|_| case.group != *group).cloned() {
                layout.title = layout.title.as_deref().map(plainly);
                layouts.entry(group.clone()).or_insert(layout);
            }
            // A condition may only repeat the group's name.
            let conditions = others(&case.key.conditions);
            let conditions = conditions.iter().cloned().map(|mut it| {
                it.value = if it.value == case.group { group.clone() } else { it.value };
                it
            });
            (case.key.conditions, case.key.parameters) = (conditions.collect(), others(&case.key.parameters));
            (case.key.benchmark, case.group) = (benchmark.clone(), group.clone());
        }
    }
}

/// Takes a folder or a stem out of the prefix that told a case's group from its lookalikes.
pub fn remove_from_prefix(run: &mut Run, at: usize, value: &str) {
    let group = run.cases[at].group.clone();
    let Some(bare) = run.prefixed.get(&group).cloned() else { return };
    let mut parts = Vec::from_iter(group[..group.len() - bare.len()].split_terminator('/').map(unnumbered));
    for part in value.split('/') {
        parts.iter().position(|it| *it == part).map(|at| parts.remove(at));
    }
    parts.retain(|part| !part.is_empty());
    run.cases[at].group = run.prefix_group(&bare, &parts.join("/"));
}

/// A text, the dimension's value in it, and the other parameters.
type Spelling = (Name, Name, Dimensions);

/// Each text without its value. Where that can be done in several ways, it is the one that most texts come to.
fn agreed(spellings: impl Iterator<Item = Spelling>, dimension: &str) -> FxHashMap<Spelling, Name> {
    let spellings = IndexSet::<_, FxBuildHasher>::from_iter(spellings);
    let ways = Vec::from_iter(spellings.iter().map(|(text, value, _)| removals(text, dimension, value)));
    let mut votes: FxHashMap<(&str, &Dimensions), usize> = FxHashMap::default();
    for ((.., others), ways) in spellings.iter().zip(&ways) {
        ways.iter().for_each(|way| *votes.entry((way, others)).or_default() += 1);
    }
    let choose = |(spelling, ways): (&Spelling, &Vec<String>)| {
        let usable = ways.iter().rev().filter(|way| !way.is_empty());
        let best = usable.max_by_key(|way| votes[&(way.as_str(), &spelling.2)]);
        // A name that is nothing but the value gives way to that of the dimension.
        (spelling.clone(), best.filter(|_| !ways[0].is_empty()).map_or(dimension, String::as_str).into())
    };
    spellings.iter().zip(&ways).map(choose).collect()
}

/// The ways to take a value out of a text, the likeliest first: as `key=value`, as a word, not at all, or from
/// inside a word.
pub fn removals(text: &str, dimension: &str, value: &str) -> Vec<String> {
    /// Keeps the work linear in the length of a name.
    const MOST: usize = 8;
    let mut ways = vec![(2, text.to_owned())];
    for (at, _) in text.rmatch_indices(value).filter(|_| !value.is_empty()).take(MOST) {
        let (before, after) = (&text[..at], &text[at + value.len()..]);
        let is_word = |before: &str| {
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        let before_key = before.trim_end_matches(['=', ':', '-', '_', ' ']).strip_suffix(dimension);
        ways.push(match before_key.filter(|before| is_word(before)) {
            Some(before) => (0, joined(before, after)),
            None if is_word(before) && !before.ends_with('=') => (1, joined(before, after)),
            None => (3, [before, after].concat()),
        });
    }
    ways.order_by_key(|(likelihood, _)| *likelihood);
    IndexSet::<_>::from_iter(ways.into_iter().map(|(_, way)| way)).into_iter().collect()
}

/// The two sides of a gap, with no separator or bracket left over.
fn joined(before: &str, after: &str) -> String {
    const SEPARATORS: [char; 6] = ['/', ',', '-', '_', ':', ' '];
    let before = before.trim_end_matches(SEPARATORS);
    let emptied = [('(', ')'), ('[', ']'), ('<', '>')]
        .into_iter()
        .find_map(|(open, close)| before.strip_suffix(open).zip(after.strip_prefix(close)));
    match emptied {
        Some((before, after)) => [before.trim_end(), after].concat(),
        None if before.is_empty() || before.ends_with(['(', '[', '<']) => {
            [before, after.trim_start_matches(SEPARATORS)].concat()
        }
        None => [before, after].concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_goes_with_its_key_and_its_separator() {
        for (text, expected) in [
            ("Query/q=old/store=old-4", "Query/q=old-4"),
            ("store=old, n=8", "n=8"),
            ("test_sum[old-100]", "test_sum[100]"),
            ("sort (store=old)", "sort"),
            ("BM_sort<old>/8", "BM_sort/8"),
            ("fold/mode=old", "fold/mode=old"),
        ] {
            assert_eq!(removals(text, "store", "old")[0], expected);
        }
    }

    #[test]
    fn of_two_equal_numbers_the_one_that_varies_goes() {
        let spelling = |text: &str, value: &str| (text.into(), value.into(), Dimensions::default());
        let spellings = [spelling("BM/8/16/8", "8"), spelling("BM/4/16/8", "4")];
        let names = agreed(spellings.iter().cloned(), "argument");
        assert_eq!(spellings.map(|it| names[&it].to_string()), ["BM/16/8"; 2]);
    }
}
