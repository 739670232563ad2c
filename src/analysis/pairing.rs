//! Which case of a candidate is which case of the baseline.

use rustc_hash::FxHashMap;

use super::go_suffix;
use super::words::quoted_list;
use crate::model::display::counted;
use crate::model::{Case, Error, Run, Settings, Warning};

/// For each case of the candidate, the position of its partner in the baseline.
type Partners = Vec<Option<usize>>;

/// Pairs by name and metric, with the group breaking ties. Having no pair to judge is an error.
pub fn pair(
    baseline: &Run,
    candidate: &Run,
    settings: &Settings,
    warnings: &mut Vec<Warning>,
) -> Result<Partners, Error> {
    let mut partners = vec![None; candidate.cases.len()];
    let within_groups = settings.rocfft_rules;
    match_names([baseline, candidate], ["", ""], within_groups, &mut partners);
    if let Some(suffixes) = go_suffix::differing(baseline, candidate, &partners) {
        match_names([baseline, candidate], suffixes, within_groups, &mut partners);
        warnings.push(go_suffix::note(suffixes, baseline, candidate));
    }
    let mismatch = separate_units(baseline, candidate, &mut partners);
    if partners.iter().all(Option::is_none) && !settings.side_by_side {
        let hint = mismatch.map_or_else(|| naming_hint(baseline, candidate), |warning| warning.message);
        let message = format!("`{}` and `{}` have no case in common", baseline.label, candidate.label);
        return Err(Error::new(message).hint(hint));
    }
    warnings.extend(mismatch);
    warnings.extend(changed_benchmarks(baseline, candidate, &partners));
    Ok(partners)
}

/// Pairs the cases that are still alone, by their names less a suffix for each run.
fn match_names(runs: [&Run; 2], suffixes: [&str; 2], within_groups: bool, partners: &mut Partners) {
    let mut taken = vec![false; runs[0].cases.len()];
    partners.iter().flatten().for_each(|&at| taken[at] = true);
    for by_group in [true, false] {
        if !by_group && (within_groups || partners.iter().all(Option::is_some)) {
            return;
        }
        let [before, after] = [0, 1].map(|side| index(runs[side], suffixes[side], by_group));
        // A key stands for one case on each side, so the map's order does not matter.
        for (key, at) in after {
            if let (Some(at), Some(&Some(partner))) = (at, before.get(&key))
                && partners[at].is_none()
                && !std::mem::replace(&mut taken[partner], true)
            {
                partners[at] = Some(partner);
            }
        }
    }
}

/// Each case's position by its group, name and metric; `None` where several cases share a key.
fn index<'a>(run: &'a Run, suffix: &str, by_group: bool) -> FxHashMap<[&'a str; 3], Option<usize>> {
    let mut positions = FxHashMap::with_capacity_and_hasher(run.cases.len(), Default::default());
    for (at, case) in run.cases.iter().enumerate() {
        let name = case.name.strip_suffix(suffix).unwrap_or(&case.name);
        let key = [if by_group { &*case.group } else { "" }, name, &case.metric];
        positions.entry(key).and_modify(|position| *position = None).or_insert(Some(at));
    }
    positions
}

/// Undoes the pairs whose units differ, and says so.
fn separate_units(baseline: &Run, candidate: &Run, partners: &mut Partners) -> Option<Warning> {
    let mut separated = Vec::new();
    for (after, partner) in candidate.cases.iter().zip(partners) {
        let differs = |at: &mut usize| {
            let before = &baseline.cases[*at];
            before.unit != after.unit && !before.replicates().is_empty() && !after.replicates().is_empty()
        };
        separated.extend(partner.take_if(differs).map(|at| (&baseline.cases[at], after)));
    }
    let (before, after) = separated.first()?;
    let unit = |case: &Case| if case.unit.is_empty() { "no unit".into() } else { format!("`{}`", case.unit) };
    let message = format!(
        "{} could not be compared, because the units differ: `{}` has {} in {} and {} in {}.",
        counted(separated.len(), "case"),
        after.name,
        unit(before),
        baseline.label,
        unit(after),
        candidate.label,
    );
    Some(Warning::caution("units-differ", message).hint("Measure the same quantity in both runs."))
}

/// Cautions for pairs that have one name but may not measure the same thing.
fn changed_benchmarks(baseline: &Run, candidate: &Run, partners: &Partners) -> impl Iterator<Item = Warning> {
    fn differ<T: PartialEq>(before: Option<T>, after: Option<T>) -> bool {
        before.zip(after).is_some_and(|(before, after)| before != after)
    }
    let caution = |code, what: &str, changed: fn(&Case, &Case) -> bool| {
        let pairs = candidate
            .cases
            .iter()
            .zip(partners)
            .filter_map(|(after, at)| Some((&baseline.cases[(*at)?], after)));
        let names: Vec<_> =
            pairs.filter(|(before, after)| changed(before, after)).map(|(_, after)| &after.name).collect();
        (!names.is_empty()).then(|| {
            let names = quoted_list(names.into_iter(), 3);
            let message =
                format!("{what} differs between {} and {} for {names}.", baseline.label, candidate.label);
            Warning::caution(code, message).hint("Rerun the baseline with the present benchmark.")
        })
    };
    let revised = caution("benchmark-changed", "The benchmark's own code", |before, after| {
        differ(before.revision.as_ref(), after.revision.as_ref())
    });
    let resized = caution("work-differs", "The work in one iteration", |before, after| {
        // Work that a reader derives from a printed rate carries that rate's rounding.
        const ROUNDING: f64 = 0.05;
        let amounts = |case: &Case| [case.work.flops, case.work.bytes, case.work.items];
        (amounts(before).into_iter().zip(amounts(after)))
            .filter_map(|(before, after)| before.zip(after))
            .any(|(before, after)| (before - after).abs() > ROUNDING * before.max(after))
    });
    revised.into_iter().chain(resized)
}

fn naming_hint(baseline: &Run, candidate: &Run) -> String {
    let names: FxHashMap<&str, &Case> = baseline.cases.iter().map(|case| (&*case.name, case)).collect();
    let examples = |run: &Run| quoted_list(run.cases.iter().map(|case| &case.name), 2);
    match candidate.cases.iter().find_map(|after| Some((*names.get(&*after.name)?, after))) {
        Some((before, after)) if before.metric != after.metric => format!(
            "Both have `{}`, but one measures `{}` and the other `{}`.",
            after.name, before.metric, after.metric
        ),
        Some((before, after)) => format!(
            "Both have `{}`, but in the groups `{}` and `{}`, and the name alone does not tell which is which. \
             Name the two folders or files to compare.",
            after.name, before.group, after.group
        ),
        None => format!(
            "The first has {}; the second has {}. If benchmarks were renamed, list them under `[renames]` in \
             perfpress.toml.",
            examples(baseline),
            examples(candidate)
        ),
    }
}
