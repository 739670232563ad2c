//! Names with a stamp that is new in each run: a commit's hash, a date, a temporary folder or a port.

use std::sync::{Arc, LazyLock};

use indexmap::{IndexMap, IndexSet};
use regex::{Captures, Regex};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::display::quoted_list;
use crate::model::{Dimension, Measurement, Name, Origin, Run, Warning};

/// What stands for a stamp. It has no meaning in a pattern, so a masked name can be pasted into one.
const MASK: &str = "STAMP";

/// Every other word is matched too, so that no stamp starts inside one.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let date = "(?<date>20[0-9]{2}-[0-9]{2}-[0-9]{2})(?:[T_ ][0-9]{2}[:-][0-9]{2}(?:[:-][0-9]{2})?)?";
    let temporary = r"(?<folder>/tmp)(?:[a-z0-9_]{8}|\.[A-Za-z0-9]{10})";
    let port = r"(?<host>localhost:|127\.0\.0\.1:)[0-9]{5}";
    Regex::new(&format!("{date}|{temporary}|{port}|[A-Za-z0-9]+")).expect("it is valid")
});

/// Masks the stamps of each name that differs between the runs in nothing else. The oldest run comes first.
pub fn mask(runs: &mut [&mut Run]) -> Option<Warning> {
    fn shown(case: &Measurement) -> [&Name; 3] {
        [&case.group, &case.name, &case.metric]
    }
    let are_alike = |a: &&mut Run, b: &&mut Run| a.cases.iter().map(shown).eq(b.cases.iter().map(shown));
    let different = Vec::from_iter(runs.chunk_by(are_alike).map(|alike| &*alike[0]));
    if different.len() < 2 {
        return None;
    }
    let mut masked = FxHashMap::default();
    for spellings in successions(&different) {
        if let Some(common) = common_spelling(&spellings) {
            masked.extend(spellings.into_iter().map(|name| (name, common.clone())));
        }
    }
    let spelling = |name: &Name| masked.get(name).unwrap_or(name).clone();
    let changed =
        different.iter().flat_map(|run| &run.cases).flat_map(shown).filter_map(|name| masked.get(name));
    let examples = IndexSet::<_, FxBuildHasher>::from_iter(changed);
    if examples.is_empty() {
        return None;
    }
    runs.iter_mut().flat_map(|run| &mut run.cases).for_each(|case| respell(case, spelling));
    let message = format!("Names were paired without what is new in each run: {}.", quoted_list(examples, 2));
    Some(Warning::note("stamps-masked", message).hint("If they are different benchmarks, name them so."))
}

/// The names that take each other's place from run to run, and are the same but for their stamps.
///
/// Where one run has two such names, or one comes back, the stamps tell benchmarks apart.
fn successions(runs: &[&Run]) -> Vec<Vec<Name>> {
    let mut lookalikes = IndexMap::<String, Vec<(usize, &Name)>, FxBuildHasher>::default();
    for (at, run) in runs.iter().enumerate() {
        let stamped = run.cases.iter().flat_map(names).filter(|name| may_be_stamped(name));
        for name in IndexSet::<_, FxBuildHasher>::from_iter(stamped) {
            lookalikes.entry(with_masks(name, |_| true)).or_default().push((at, name));
        }
    }
    let succession = |mut uses: Vec<(usize, &Name)>| {
        let is_one_a_run = uses.is_sorted_by(|a, b| a.0 < b.0);
        uses.dedup_by_key(|(_, name)| *name);
        let never_returns = FxHashSet::from_iter(uses.iter().map(|(_, name)| name)).len() == uses.len();
        (uses.len() > 1 && is_one_a_run && never_returns)
            .then(|| uses.iter().map(|(_, name)| Name::clone(name)).collect())
    };
    lookalikes.into_values().filter_map(succession).collect()
}

/// With masks for the stamps that change. One that is a number in every spelling is likelier a size, which pairs nothing.
fn common_spelling(spellings: &[Name]) -> Option<Name> {
    let stamps =
        |name: &Name| Vec::from_iter(WORD.captures_iter(name).filter(is_stamp).map(|it| it[0].to_owned()));
    let all = Vec::from_iter(spellings.iter().map(stamps));
    let changes = |at: usize| all.iter().any(|own| own.get(at) != all[0].get(at));
    let is_number = |at: usize| all.iter().filter_map(|own| own.get(at)).all(|it| it.parse::<u64>().is_ok());
    let has_new_size = (0..all[0].len()).any(|at| changes(at) && is_number(at));
    (!has_new_size).then(|| with_masks(&spellings[0], changes).into())
}

/// The name with masks for some of its stamps, which are counted from 0.
fn with_masks(name: &str, is_masked: impl Fn(usize) -> bool) -> String {
    let mut positions = 0..;
    let replacement = |word: &Captures| match is_stamp(word) && positions.next().is_some_and(&is_masked) {
        true => [word.name("folder").or(word.name("host")).map_or("", |start| start.as_str()), MASK].concat(),
        false => word[0].to_owned(),
    };
    WORD.replace_all(name, replacement).into()
}

/// A look that spares most names the search.
fn may_be_stamped(name: &str) -> bool {
    name.as_bytes().split(|byte| !byte.is_ascii_hexdigit() && !b"-:".contains(byte)).any(|run| run.len() > 5)
        || name.contains("/tmp")
}

fn is_stamp(word: &Captures) -> bool {
    word.iter().skip(1).any(|group| group.is_some()) || is_hash(&word[0])
}

/// One short hash in 27 has no letter. `1048576b` is a round size, and `f32f32f32` names some types.
fn is_hash(word: &str) -> bool {
    let is_uneven =
        |number: u64| word.len() == 7 && !number.is_multiple_of(100) && !number.is_multiple_of(1024);
    (7..=40).contains(&word.len())
        && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        && word.trim_end_matches('b').parse().ok().is_none_or(is_uneven)
        && !word.split(['b', 'f']).all(|bits| ["", "8", "16", "32", "64"].contains(&bits))
}

/// All that [`respell`] changes. A file's own name is left out, since it pairs without its date already.
fn names(case: &Measurement) -> impl Iterator<Item = &Name> {
    let Measurement { key, group, name, metric, label, .. } = case;
    let values = key.parameters.iter().chain(&*key.conditions).map(|dimension| &dimension.value);
    let folders = key.origin.iter().flat_map(|origin| &origin.folders);
    [group, name, metric, &key.benchmark, &key.suite].into_iter().chain(label).chain(values).chain(folders)
}

fn respell(case: &mut Measurement, spelling: impl Fn(&Name) -> Name) {
    let Measurement { key, group, name, metric, label, .. } = case;
    for text in [group, name, metric, &mut key.benchmark, &mut key.suite].into_iter().chain(label) {
        *text = spelling(text);
    }
    for dimensions in [&mut key.parameters, &mut key.conditions] {
        let respelt = |it: &Dimension| match spelling(&it.value) {
            same if same == it.value => it.clone(),
            value => Dimension::new(it.name.clone(), &value),
        };
        *dimensions = dimensions.iter().map(respelt).collect();
    }
    key.origin = key.origin.as_deref().map(|origin| {
        Arc::new(Origin { folders: origin.folders.iter().map(&spelling).collect(), ..origin.clone() })
    });
}
