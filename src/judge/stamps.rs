//! Names with a stamp that is new in each run: a commit's hash, a date, a temporary folder or a port.

use std::sync::{Arc, LazyLock};

use indexmap::IndexSet;
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;

use crate::display::quoted_list;
use crate::model::{Dimension, Dimensions, Measurement, Name, Origin, Run, Warning};

/// Every other word is matched too, so that no stamp starts inside one.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let date = "(?<date>20[0-9]{2}-[0-9]{2}-[0-9]{2})(?:[T_ ][0-9]{2}[:-][0-9]{2}(?:[:-][0-9]{2})?)?";
    let temporary = r"(?<folder>/tmp)(?:[a-z0-9_]{8}|\.[A-Za-z0-9]{10})";
    let port = r"(?<host>localhost:|127\.0\.0\.1:)[0-9]{5}";
    Regex::new(&format!("{date}|{temporary}|{port}|[A-Za-z0-9]+")).expect("it is valid")
});

type Spelling<'a> = &'a dyn Fn(&str) -> Name;

/// Puts `*` for the stamps, where that pairs more cases of the last two runs and no run needs them to tell its own apart.
pub fn mask(runs: &mut [&mut Run]) -> Option<Warning> {
    let [.., before, last] = &*runs else { return None };
    if before.cases.iter().map(shown).eq(last.cases.iter().map(shown)) {
        return None;
    }
    let [old, new] = [before, last].map(|run| stamps(run));
    // Two numbers are likelier sizes than hashes.
    old.symmetric_difference(&new).find(|stamp| stamp.parse::<u64>().is_err())?;

    let lasting = &old & &new;
    let (plain, masked): (Spelling, Spelling) = (&|text| text.into(), &|text| without_stamps(text, &lasting));
    let pairs = |spelling| names(before, spelling).intersection(&names(last, spelling)).count();
    // Of a window of dates that moves on, some last and some do not.
    let bare: Spelling = &|text| without_stamps(text, &IndexSet::new());
    let stays_apart = |run: &&mut Run| names(run, bare).len() == names(run, plain).len();
    (pairs(masked) > pairs(plain) && runs.iter().all(stays_apart)).then_some(())?;

    runs.iter_mut().flat_map(|run| &mut run.cases).for_each(|case| respell(case, masked));
    let examples = quoted_list(new.difference(&old), 2);
    let message = format!("Names were paired without what is new in each run, such as {examples}.");
    Some(
        Warning::note("stamps-masked", message)
            .hint("If these are different benchmarks, give them different names."),
    )
}

fn shown(case: &Measurement) -> [&Name; 3] {
    [&case.group, &case.name, &case.metric]
}

fn names(run: &Run, spelling: Spelling) -> FxHashSet<[Name; 3]> {
    run.cases.iter().map(|case| shown(case).map(|text| spelling(text))).collect()
}

fn stamps(run: &Run) -> IndexSet<String> {
    let texts = IndexSet::<&Name>::from_iter(run.cases.iter().flat_map(shown));
    let words = texts.into_iter().flat_map(|text| WORD.captures_iter(text));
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
fn without_stamps(text: &str, lasting: &IndexSet<String>) -> Name {
    let replacement = |word: &Captures| match is_stamp(word) && !lasting.contains(&word[0]) {
        true => format!("{}*", word.name("folder").or(word.name("host")).map_or("", |start| start.as_str())),
        false => word[0].to_owned(),
    };
    WORD.replace_all(text, replacement).into()
}

fn respell(case: &mut Measurement, spelling: Spelling) {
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
