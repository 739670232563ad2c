//! The group and name of each record of a program's own print.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Kind, Level};
use super::printed_records::Record;
use super::title::steady;
use crate::read::records::cases::UNNAMED;

/// Namesakes take as many of their titles as it needs to tell them apart.
pub fn of(records: &[Record]) -> Vec<(String, String)> {
    let mut families: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (at, record) in records.iter().enumerate() {
        families.entry((&record.name, record.values.keys().next())).or_default().push(at);
    }
    let mut subjects = vec![Default::default(); records.len()];
    for family in families.values() {
        let telling = telling_titles(&Vec::from_iter(family.iter().map(|&at| &records[at])));
        for (&at, mut titles) in family.iter().zip(telling) {
            let record = &records[at];
            if titles.is_empty() {
                let fittest = record.shown_titles().min_by_key(|title| std::cmp::Reverse(title.level.kind));
                titles.extend(fittest.filter(|it| it.level.kind > Kind::Setting).map(|it| steady(it.text)));
            }
            titles.reverse();
            let name = Some(record.name.clone()).filter(|name| !name.is_empty()).or_else(|| titles.pop());
            subjects[at] = (titles.join(": "), name.filter(|it| !it.is_empty()).unwrap_or(UNNAMED.into()));
        }
    }
    subjects
}

/// For each record, its titles on the fewest levels that part the records as well as all levels do.
fn telling_titles<'a>(namesakes: &[&Record<'a>]) -> Vec<Vec<String>> {
    /// A log with more levels than this has no outline.
    const TRIED: usize = 16;
    let shown =
        |record: &&Record<'a>| Vec::from_iter(record.shown_titles().map(|it| (it.level, steady(it.text))));
    let all = Vec::from_iter(namesakes.iter().map(shown));
    let mut levels = IndexSet::<Level>::from_iter(all.iter().flatten().map(|(level, _)| *level));
    levels.truncate(TRIED);
    let on = |chosen: &[Level]| -> Vec<Vec<&String>> {
        let own = all.iter().map(|own| own.iter().filter(|it| chosen.contains(&it.0) && !it.1.is_empty()));
        own.map(|own| own.map(|(_, text)| text).collect()).collect()
    };
    let variety = |chosen: &[Level]| FxHashSet::from_iter(on(chosen)).len();
    let mut chosen = Vec::new();
    // Of equally telling levels, the fittest for a name wins, and then the innermost.
    while let Some(best) =
        levels.iter().rev().max_by_key(|it| (variety(&[&chosen[..], &[**it]].concat()), it.fitness()))
        && variety(&[&chosen[..], &[*best]].concat()) > variety(&chosen)
    {
        chosen.push(*best);
    }
    // Titles that stand side by side may look unlike each other, and so pass for several levels.
    if (chosen.len() > 1 || chosen.iter().any(|level| level.kind == Kind::Plain))
        && let Some(enclosing) = unlike_enclosing_titles(namesakes)
        && FxHashSet::from_iter(&enclosing).len() == variety(&chosen)
    {
        return enclosing.into_iter().map(|text| vec![text]).collect();
    }
    let nearest = Vec::from_iter(on(&chosen).into_iter().filter_map(|own| own.first().copied()));
    if chosen.iter().all(|level| level.is_bare())
        && nearest.len() == all.len()
        && FxHashSet::from_iter(&nearest).len() == variety(&chosen)
    {
        return nearest.into_iter().map(|text| vec![text.clone()]).collect();
    }
    on(&chosen).into_iter().map(|own| own.into_iter().cloned().collect()).collect()
}

/// The bare title that each record is indented below, if each has one and they are not all of one level.
fn unlike_enclosing_titles(records: &[&Record]) -> Option<Vec<String>> {
    let enclosing = records
        .iter()
        .map(|record| record.shown_titles().next().filter(|it| it.level.is_bare() && record.is_enclosed));
    let titles = enclosing.collect::<Option<Vec<_>>>()?;
    titles
        .iter()
        .any(|it| it.level != titles[0].level)
        .then(|| titles.iter().map(|it| steady(it.text)).collect())
}
