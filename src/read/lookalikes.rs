//! Shows apart the same case in files that are no replicates, such as those of `gfx906/` and `gfx908/`.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::display::{listed, shortened};
use crate::model::{Measurement, Name, Origin, Run, Severity, Warning, has_namesakes};

/// Ways to tell files apart, the best first: a file's name tends to change from run to run.
const QUALIFIERS: [fn(&Origin) -> Vec<Name>; 3] = [
    |origin| origin.folders.clone(),
    |origin| [&origin.folders[..], std::slice::from_ref(&origin.stem)].concat(),
    |origin| [&origin.folders[..], &[format!("{}.{}", origin.stem, origin.extension).into()]].concat(),
];

/// Puts the folder's or file's name before each group in which such cases occur.
pub fn separate(run: &mut Run) {
    if !has_namesakes(&run.cases) {
        return;
    }
    let mut groups: IndexMap<Name, Vec<usize>, FxBuildHasher> = IndexMap::default();
    run.cases
        .iter()
        .enumerate()
        .for_each(|(at, case)| groups.entry(case.group.clone()).or_default().push(at));
    let (mut sets, mut duplicates) = (IndexSet::new(), FxHashSet::default());
    for (group, members) in groups {
        let mut origins = IndexSet::<_, FxBuildHasher>::default();
        let origin =
            |&at: &usize| origins.insert_full(run.cases[at].key.origin.clone().unwrap_or_default()).0;
        let origin_of: Vec<usize> = members.iter().map(origin).collect();
        let repeats = |paths: &[Vec<Name>]| {
            let mut seen = FxHashSet::default();
            let all =
                members.iter().zip(&origin_of).map(|(&at, &origin)| (at, &run.cases[at], &paths[origin]));
            Vec::from_iter(
                all.filter(|(_, case, path)| !seen.insert((&case.name, &case.metric, *path))).map(|it| it.0),
            )
        };
        if repeats(&vec![Vec::new(); origins.len()]).is_empty() {
            continue;
        }
        let tries =
            QUALIFIERS.iter().map(|qualifier| Vec::from_iter(origins.iter().map(|origin| qualifier(origin))));
        let tries = tries.enumerate().map(|(rank, paths)| (repeats(&paths), rank, paths));
        let Some((repeated, rank, paths)) = tries.min_by_key(|(repeated, ..)| repeated.len()) else {
            continue;
        };
        duplicates.extend(repeated);
        let prefixes = distinguishing(&paths);
        let names = Vec::from_iter(prefixes.iter().map(|prefix| run.prefix_group(&group, prefix)));
        members.iter().zip(origin_of).for_each(|(&at, origin)| run.cases[at].group = names[origin].clone());
        sets.insert((rank == 0, Vec::from_iter(IndexSet::<String>::from_iter(prefixes))));
    }
    let hints = sets
        .iter()
        .filter(|(_, names)| names.len() > 1)
        .take(5)
        .map(|(are_folders, names)| hint(*are_folders, names));
    run.warnings.splice(..0, hints);
    let mut positions = 0..;
    let dropped = run.cases.extract_if(.., |_| positions.next().is_some_and(|at| duplicates.contains(&at)));
    run.warnings.extend(dropped.map(|case| duplicate(&case)));
}

/// The warning for a case that nothing tells from an earlier one.
pub fn duplicate(case: &Measurement) -> Warning {
    let message =
        format!("{} occurs again but is no replicate; the first was kept.", shortened(&case.name, 60));
    Warning::caution("duplicate-case", message).hint("Give each case one name and one unit.")
}

/// The paths without the parts that they all start or end with.
fn distinguishing(paths: &[Vec<Name>]) -> Vec<String> {
    let mut parts: Vec<&[Name]> = paths.iter().map(Vec::as_slice).collect();
    while parts.iter().all(|path| !path.is_empty() && path.first() == parts[0].first()) {
        parts.iter_mut().for_each(|path| *path = &path[1..]);
    }
    while parts.iter().all(|path| !path.is_empty() && path.last() == parts[0].last()) {
        parts.iter_mut().for_each(|path| *path = &path[..path.len() - 1]);
    }
    parts.iter().map(|path| path.join("/")).collect()
}

/// Folders are usually kept apart on purpose; files more often are replicates under other names.
fn hint(are_folders: bool, names: &[String]) -> Warning {
    let names = listed(names.iter().map(|name| if name.is_empty() { "." } else { name }), 5);
    let (kind, severity) =
        if are_folders { ("folders", Severity::Note) } else { ("files", Severity::Caution) };
    let message = format!("The {kind} {names} hold the same cases, and were read as different groups.");
    let hint = "If they are repeated executions, pass --replicates or name them run-1, run-2 and so on. \
                If they are different builds, give each as a run of its own.";
    Warning { severity, ..Warning::note("lookalikes", message).hint(hint) }
}
