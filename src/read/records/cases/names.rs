//! The groups and names of a long table's cases, which follow from all its rows together.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::notation::Notation;
use crate::model::{DEFAULT_GROUP, Dimensions, Key, Measurement, Name, unit};
use crate::order::Sort;
use crate::read::formats::heading::Heading;

/// The name in a table that has none.
pub const UNNAMED: &str = "benchmark";

/// What a row measures, as its cells say.
#[derive(PartialEq, Eq, Hash)]
pub struct Subject<'a> {
    pub group: &'a str,
    pub name: &'a str,
    /// The last, the series, may be absent.
    pub params: Vec<Cow<'a, str>>,
}

/// How a subject's cases are called.
pub struct Identity {
    group: Name,
    name: Name,
    label: Name,
    key: Key,
}

impl Identity {
    pub fn apply(&self, case: &mut Measurement) {
        (case.group, case.name) = (self.group.clone(), self.name.clone());
        (case.label, case.key) = (Some(self.label.clone()), self.key.clone());
    }
}

/// A parameter in one spelling, so that `64`, `64.0` and `6,4E+01` pair. `3.10` may be a version, and stays.
pub fn parameter(cell: &str, notation: Notation) -> Cow<'_, str> {
    let is_spelt_out = cell.contains(['.', ',', '+']) || cell.contains(char::is_whitespace);
    match notation.parse(cell).filter(|(_, unit)| is_spelt_out && unit.is_empty()) {
        Some((number, _)) if number.fract() == 0.0 && number.abs() < 1e15 => number.to_string().into(),
        Some(_) if notation.has_decimal_comma() => cell.replace(',', ".").into(),
        _ => cell.into(),
    }
}

/// One identity for each subject. `occurrences` are the runs and the subjects that they hold. Each of the
/// `params` comes with whether it may be part of a name. One that `is_key`, as that of a JSON object is, has no title to show.
///
/// Only the parameters in which rows of one name differ within a run become part of the name. One that
/// merely differs between runs, such as a version, must not keep their cases from pairing.
pub fn identities(
    subjects: &IndexSet<Subject, FxBuildHasher>,
    occurrences: impl Iterator<Item = (usize, usize)>,
    params: &[(&Heading, bool)],
    is_key: impl Fn(&Heading) -> bool,
) -> Vec<Identity> {
    let headings = &Vec::from_iter(params.iter().map(|(heading, _)| *heading));
    let mut first: FxHashMap<(usize, &str, &str), &Subject> = FxHashMap::default();
    let mut varying: FxHashSet<(&str, &str, usize)> = FxHashSet::default();
    for (run, subject) in occurrences.map(|(run, subject)| (run, &subjects[subject])) {
        let first = first.entry((run, subject.group, subject.name)).or_insert(subject);
        let differing =
            (0..params.len()).filter(|&at| params[at].1 && first.params.get(at) != subject.params.get(at));
        varying.extend(differing.map(|at| (subject.group, subject.name, at)));
    }
    let keys = keys(headings);
    let text =
        |subject: &Subject, at: usize| with_unit(subject.params.get(at).map_or("", |it| it), headings[at]);
    let sweeps: FxHashSet<(&str, &str)> = (subjects.iter())
        .filter(|subject| {
            let is_swept = |&at: &usize| varying.contains(&(subject.group, subject.name, at));
            (0..keys.len()).filter(is_swept).any(|at| unit::magnitude(&text(subject, at)).is_some())
        })
        .map(|subject| (subject.group, subject.name))
        .collect();

    let identity = |subject: &Subject| {
        let mut params = Dimensions::default();
        let mut shown = Vec::new();
        for at in (0..subject.params.len()).filter(|&at| !subject.params[at].is_empty()) {
            params.push(keys[at].clone(), &text(subject, at));
            if varying.contains(&(subject.group, subject.name, at)) {
                let title = if is_key(headings[at]) { String::new() } else { format!("{}=", keys[at]) };
                shown.push((format!("{}=", keys[at]), format!("{title}{}", text(subject, at))));
            }
        }
        // A key may repeat a field of its record.
        let titled = Vec::from_iter(
            shown.iter().filter_map(|(title, text)| text.strip_prefix(title)).map(String::from),
        );
        shown.retain(|(_, text)| !titled.contains(text));
        identity(subject, params, shown, sweeps.contains(&(subject.group, subject.name)))
    };
    subjects.iter().map(identity).collect()
}

fn identity(
    subject: &Subject,
    mut params: Dimensions,
    mut shown: Vec<(String, String)>,
    is_sweep: bool,
) -> Identity {
    let name = if subject.name.is_empty() { UNNAMED } else { subject.name };
    let group = match subject.group {
        "" if is_sweep => name,
        "" => DEFAULT_GROUP,
        group => group,
    };
    // A key says more than the name of a record that has none.
    let is_named_by_key =
        subject.name.is_empty() && shown.iter().any(|(title, text)| !text.starts_with(title));
    let label = match Vec::from_iter(shown.iter().map(|(_, text)| &**text)).join(", ") {
        shown if shown.is_empty() => name.into(),
        shown if group == name || is_named_by_key => shown,
        shown => format!("{name} ({shown})"),
    };
    if is_sweep && group != name && params.get("name").is_none() {
        // It tells the sweeps of a shared group apart.
        params.push("name", name);
    }
    // The order of the columns must not matter.
    shown.order_by(Ord::cmp);
    let first = (!is_named_by_key).then_some(name);
    let shown = Vec::from_iter(first.into_iter().chain(shown.iter().map(|(_, text)| &**text)));
    let key =
        Key { benchmark: name.into(), suite: subject.group.into(), parameters: params, ..Key::default() };
    Identity { group: group.into(), name: shown.join("/").into(), label: label.into(), key }
}

/// The parameters' keys, numbered where headers repeat.
fn keys(headings: &[&Heading]) -> Vec<Name> {
    let key = |at: usize| match headings[at].unit.as_deref().filter(|_| headings[at].title.is_empty()) {
        Some(written) if unit::parse(written).is_some_and(|unit| unit.base == "Hz") => "frequency".into(),
        _ if headings[at].text.is_empty() => "key".into(),
        _ if headings[at].title.is_empty() => "size".into(),
        _ => headings[at].key(),
    };
    let numbered = |at: usize| match (0..at).filter(|&earlier| key(earlier) == key(at)).count() {
        0 => key(at).into(),
        earlier => format!("{}_{}", key(at), earlier + 1).into(),
    };
    (0..headings.len()).map(numbered).collect()
}

/// `4` under `size (KiB)` is `4 KiB`.
fn with_unit(cell: &str, heading: &Heading) -> String {
    let scales = |written: &&str| unit::parse(written).is_some_and(|unit| unit.factor != 1.0);
    let joined = heading.unit.as_deref().filter(scales).map(|unit| format!("{cell} {unit}"));
    joined.filter(|joined| unit::magnitude(joined).is_some()).unwrap_or_else(|| cell.into())
}
