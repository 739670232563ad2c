//! The settings against the names that the runs really have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::selection::family;
use crate::display::quoted_list;
use crate::model::{Measurement, Name, Pattern, Run, Settings, Warning};

const CODE: &str = "matches-nothing";

/// A warning for each filter, metric, rule, display name and rename that matches nothing.
///
/// `former` are the names from before any rename.
pub fn warnings(runs: &[&Run], former: &FxHashSet<Name>, settings: &Settings) -> Vec<Warning> {
    let cases = || runs.iter().flat_map(|run| &run.cases);
    let is_idle = |pattern: &&Pattern| !cases().any(|case| pattern.selects(&case.group, &case.name));
    let examples = || {
        format!(
            "The cases are {}.",
            quoted_list(runs.iter().take(1).flat_map(|run| &run.cases).map(|case| &case.name), 3)
        )
    };
    let mut warnings = Vec::new();
    for pattern in settings.filter.iter().filter(is_idle) {
        warnings.push(
            Warning::caution(CODE, format!("`--filter {}` matches no case.", pattern.as_str()))
                .hint(examples()),
        );
    }
    let metrics = indexmap::IndexSet::<_>::from_iter(cases().map(|case| &case.metric));
    let added =
        metrics.iter().flat_map(|metric| settings.stat.iter().map(move |it| format!("{metric} {it}")));
    let metrics = Vec::from_iter(metrics.iter().map(|metric| metric.to_string()).chain(added));
    for metric in
        settings.metric.iter().filter(|metric| !metrics.iter().any(|it| metric.eq_ignore_ascii_case(it)))
    {
        let metrics = quoted_list(&metrics, 12);
        warnings.push(
            Warning::caution(CODE, format!("`--metric {metric}` matches no case."))
                .hint(format!("The metrics are {metrics}.")),
        );
    }
    let named =
        settings.rules.iter().map(|it| &it.metric).chain(settings.accepted.iter().map(|it| &it.metric));
    for metric in named.flatten().filter(|named| !metrics.iter().any(|metric| named.covers(metric))) {
        let message = format!("The configuration names the metric `{}`, which no case has.", metric.text);
        warnings.push(
            Warning::note(CODE, message).hint(format!("The metrics are {}.", quoted_list(&metrics, 12))),
        );
    }
    let excluded = settings.exclude.iter().filter(is_idle).map(|it| format!("`--exclude {}`", it.as_str()));
    let rules = settings
        .rules
        .iter()
        .map(|rule| &rule.pattern)
        .filter(is_idle)
        .map(|it| format!("The rule `{}`", it.as_str()));
    let renames = settings
        .renames
        .keys()
        .filter(|name| !former.contains(name.as_str()) && !settings.renames.values().any(|it| it == *name));
    let renames = renames.map(|name| format!("The rename of `{name}`"));
    let is_shown = |name: &&String| cases().any(|case| *case.name == ***name || *case.group == ***name);
    let names = settings
        .names
        .keys()
        .filter(|name| !is_shown(name))
        .map(|name| format!("The display name of `{name}`"));
    let note =
        |what| Warning::note(CODE, format!("{what} matches no case.")).hint("Correct it, or remove it.");
    warnings.extend(excluded.chain(rules).chain(renames).chain(names).map(note));
    warnings
}

/// Everything that a rename can name: each case, its family and its group.
pub fn renamable<'a>(cases: impl Iterator<Item = &'a Measurement>) -> FxHashSet<Name> {
    cases.flat_map(|case| [case.name.clone(), family(&case.name).into(), case.group.clone()]).collect()
}

/// The settings with each pattern that excuses cases, and is exactly the name of one, narrowed to that.
///
/// Otherwise `BM_sort/8`, as a regular expression, would excuse `BM_sort/8192` too.
pub fn narrowed(runs: &[&Run], settings: &Settings) -> Settings {
    let mut settings = settings.clone();
    let accepted = settings.accepted.iter_mut().map(|it| &mut it.pattern);
    let mut patterns = Vec::from_iter(
        accepted.chain(settings.rules.iter_mut().map(|it| &mut it.pattern)).chain(&mut settings.exclude),
    );
    patterns.extend(settings.budgets.iter_mut().filter_map(|it| it.pattern.as_mut()));
    let mut names: FxHashMap<String, FxHashSet<Name>> =
        patterns.iter().map(|it| (it.as_str().into(), FxHashSet::default())).collect();
    for case in runs.iter().filter(|_| !patterns.is_empty()).flat_map(|run| &run.cases) {
        // Go's names can be given without their `-8`.
        for name in [&case.name, &case.key.benchmark] {
            if let Some(names) = names.get_mut(&**name) {
                names.insert(case.name.clone());
            }
        }
    }
    for pattern in &mut patterns {
        if let Some(names) = names.get(pattern.as_str()).filter(|names| !names.is_empty()) {
            pattern.narrow_to(names.clone());
        }
    }
    settings
}
