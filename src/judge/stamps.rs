//! Names with a stamp that is new in each run: a commit's hash, a date, a temporary folder or a port.

use std::sync::{Arc, LazyLock};

use indexmap::{IndexMap, IndexSet};
use regex::{Captures, Regex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::display::quoted_list;
use crate::model::{Dimension, Dimensions, Measurement, Name, Origin, Run, Warning};

/// Every other word is matched too, so that no stamp starts inside one.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let date = "(?<date>20[0-9]{2}-[0-9]{2}-[0-9]{2})(?:[T_ ][0-9]{2}[:-][0-9]{2}(?:[:-][0-9]{2})?)?";
    let temporary = r"(?<folder>/tmp)(?:[a-z0-9_]{8}|\.[A-Za-z0-9]{10})";
    let port = r"(?<host>localhost:|127\.0\.0\.1:)[0-9]{5}";
    Regex::new(&format!("{date}|{temporary}|{port}|[A-Za-z0-9]+")).expect("it is valid")
});

/// A case's group, name and metric.
type Shown = [Name; 3];

/// Puts `*` for the stamps of each case whose name differs between runs in nothing else.
pub fn mask(runs: &mut [&mut Run]) -> Option<Warning> {
    let are_alike = |a: &&mut Run, b: &&mut Run| a.cases.iter().map(shown).eq(b.cases.iter().map(shown));
    let different = Vec::from_iter(runs.chunk_by(are_alike).map(|alike| &*alike[0]));
    if different.len() < 2 {
        return None;
    }
    let mut lasting_stamps: FxHashMap<Shown, Vec<String>> = FxHashMap::default();
    let mut examples = IndexSet::new();
    for names in lookalikes(&different) {
        let all = Vec::from_iter(names.iter().map(stamps));
        let is_lasting = |stamp: &&String| all.iter().all(|own| own.contains(stamp));
        // Numbers alone are likelier sizes than hashes.
        if let Some(example) = all.iter().flatten().rfind(|it| !is_lasting(it) && it.parse::<u64>().is_err())
        {
            examples.insert(example.clone());
            let lasting = Vec::from_iter(all[0].iter().filter(is_lasting).cloned());
            lasting_stamps.extend(names.into_iter().map(|name| (name, lasting.clone())));
        }
    }
    if examples.is_empty() {
        return None;
    }
    for case in runs.iter_mut().flat_map(|run| &mut run.cases) {
        if let Some(lasting) = lasting_stamps.get(&shown(case).map(Name::clone)) {
            respell(case, |text| without_stamps(text, lasting));
        }
    }
    let examples = quoted_list(examples.iter(), 2);
    let message = format!("Names were paired without what is new in each run, such as {examples}.");
    Some(Warning::note("stamps-masked", message).hint("If they are different benchmarks, name them so."))
}

/// The sets of names that are the same but for their stamps, and of which no run has two.
fn lookalikes(runs: &[&Run]) -> Vec<IndexSet<Shown>> {
    let (mut sets, mut needed) = (IndexMap::<Shown, IndexSet<Shown>>::new(), FxHashSet::default());
    for run in runs {
        let stamped = run.cases.iter().map(shown).filter(|name| name.iter().any(|text| may_be_stamped(text)));
        let mut seen = FxHashSet::default();
        for name in IndexSet::<_>::from_iter(stamped) {
            let bare = name.map(|text| without_stamps(text, &[]));
            if !seen.insert(bare.clone()) {
                needed.insert(bare.clone());
            }
            sets.entry(bare).or_default().insert(name.map(Name::clone));
        }
    }
    sets.into_iter()
        .filter(|(bare, names)| names.len() > 1 && !needed.contains(bare))
        .map(|it| it.1)
        .collect()
}

fn shown(case: &Measurement) -> [&Name; 3] {
    [&case.group, &case.name, &case.metric]
}

/// A look that spares most names the search.
fn may_be_stamped(text: &str) -> bool {
    text.as_bytes().split(|byte| !byte.is_ascii_hexdigit() && !b"-:".contains(byte)).any(|run| run.len() > 5)
        || text.contains("/tmp")
}

fn stamps(name: &Shown) -> Vec<String> {
    let words = name.iter().flat_map(|text| WORD.captures_iter(text));
    words.filter(is_stamp).map(|word| word[0].into()).collect()
}

fn is_stamp(word: &Captures) -> bool {
    word.iter().skip(1).any(|group| group.is_some()) || is_hash(&word[0])
}

/// One short hash in 27 has no letter. A size that someone chose is round.
fn is_hash(word: &str) -> bool {
    let is_uneven =
        |number: u64| word.len() == 7 && !number.is_multiple_of(100) && !number.is_multiple_of(1024);
    (7..=40).contains(&word.len())
        && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        && word.parse().ok().is_none_or(is_uneven)
}

/// The text with `*` for each stamp but the `lasting`.
fn without_stamps(text: &str, lasting: &[String]) -> Name {
    let replacement = |word: &Captures| match is_stamp(word) && !lasting.iter().any(|it| *it == word[0]) {
        true => format!("{}*", word.name("folder").or(word.name("host")).map_or("", |start| start.as_str())),
        false => word[0].to_owned(),
    };
    WORD.replace_all(text, replacement).into()
}

fn respell(case: &mut Measurement, spelling: impl Fn(&str) -> Name) {
    let Measurement { key, group, name, metric, label, .. } = case;
    for text in [group, name, metric, &mut key.benchmark, &mut key.suite].into_iter().chain(label) {
        *text = spelling(text);
    }
    for dimensions in [&mut key.parameters, &mut key.conditions] {
        let respelt = |it: &Dimension| match spelling(&it.value) {
            same if same == it.value => it.clone(),
            value => Dimension::new(it.name.clone(), &value),
        };
        *dimensions = Dimensions::from_iter(dimensions.iter().map(respelt));
    }
    key.origin = key.origin.as_deref().map(|Origin { folders, stem, extension }| {
        let folders = folders.iter().map(|folder| spelling(folder)).collect();
        Arc::new(Origin { folders, stem: spelling(stem), extension: extension.clone() })
    });
}
