//! Keeps apart the same case in files that are no replicates, such as those of `gfx906/` and `gfx908/`.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::merge::{Key, Piece, key};
use crate::formats::split_extension;
use crate::model::{Name, Severity, Warning, listed};

/// Ways to tell files apart, the best first: a file's name tends to change from run to run.
const QUALIFIERS: [fn(&Piece) -> String; 4] = [
    |piece| folder(&piece.template).into(),
    |piece| format!("{}/{}", folder(&piece.template), split_extension(&piece.template).0),
    |piece| piece.template.clone(),
    |piece| piece.file.entry.name.clone(),
];

/// Puts the folder's or file's name before each group in which such cases occur.
pub fn separate(pieces: &mut [Piece]) -> Vec<Warning> {
    let mut holders: IndexMap<Key, Vec<usize>, FxBuildHasher> = IndexMap::default();
    let mut groups: IndexMap<Name, IndexSet<usize>, FxBuildHasher> = IndexMap::default();
    for (at, piece) in pieces.iter().enumerate() {
        for cases in piece.part.cases.chunk_by(|a, b| a.group == b.group) {
            groups.entry(cases[0].group.clone()).or_default().insert(at);
        }
    }
    for (at, piece) in pieces.iter().enumerate() {
        for case in piece.part.cases.iter().filter(|case| groups[&case.group].len() > 1) {
            let holders = holders.entry(key(case)).or_default();
            holders.extend((holders.last() != Some(&at)).then_some(at));
        }
    }
    let mut clashes: IndexMap<Name, IndexSet<Vec<usize>>> = IndexMap::new();
    let mut verdicts = FxHashMap::default();
    for ((group, ..), holders) in &holders {
        if !*verdicts.entry(holders).or_insert_with(|| are_apart(holders, pieces, |_| String::new())) {
            clashes.entry(group.clone()).or_default().insert(holders.clone());
        }
    }

    let mut renames = vec![FxHashMap::default(); pieces.len()];
    let mut sets = IndexSet::new();
    for (group, clashes) in clashes {
        let suffices = |&qualifier: &fn(&Piece) -> String| {
            clashes.iter().all(|clash| are_apart(clash, pieces, qualifier))
        };
        let rank = QUALIFIERS.iter().position(suffices).unwrap_or(QUALIFIERS.len() - 1);
        let prefixes =
            distinguishing(groups[&group].iter().map(|&at| QUALIFIERS[rank](&pieces[at])).collect());
        for (&at, prefix) in groups[&group].iter().zip(&prefixes).filter(|(_, prefix)| !prefix.is_empty()) {
            renames[at].insert(group.clone(), prefix.clone());
        }
        sets.insert((rank == 0, Vec::from_iter(IndexSet::<String>::from_iter(prefixes))));
    }
    for (piece, prefixes) in pieces.iter_mut().zip(&renames).filter(|(_, prefixes)| !prefixes.is_empty()) {
        rename(piece, prefixes);
    }
    sets.iter().take(5).map(|(are_folders, names)| hint(*are_folders, names)).collect()
}

/// Whether the pieces that the qualifier does not tell apart are replicates of each other.
fn are_apart(holders: &[usize], pieces: &[Piece], qualifier: fn(&Piece) -> String) -> bool {
    let mut seen: FxHashMap<String, (Option<&str>, FxHashSet<&str>)> = FxHashMap::default();
    holders.iter().map(|&at| &pieces[at]).all(|piece| {
        let family = piece.place.as_ref().map(|place| &*place.family);
        let (first_family, instances) =
            seen.entry(qualifier(piece)).or_insert((family, FxHashSet::default()));
        *first_family == family && instances.insert(piece.place.as_ref().map_or("", |place| &place.instance))
    })
}

fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The paths without the parts that they all start or end with.
fn distinguishing(paths: Vec<String>) -> Vec<String> {
    let parts: Vec<Vec<&str>> =
        paths.iter().map(|path| path.split('/').filter(|part| !part.is_empty()).collect()).collect();
    let mut parts: Vec<&[&str]> = parts.iter().map(Vec::as_slice).collect();
    while parts.iter().all(|path| !path.is_empty() && path.first() == parts[0].first()) {
        parts.iter_mut().for_each(|path| *path = &path[1..]);
    }
    while parts.iter().all(|path| !path.is_empty() && path.last() == parts[0].last()) {
        parts.iter_mut().for_each(|path| *path = &path[..path.len() - 1]);
    }
    parts.iter().map(|path| path.join("/")).collect()
}

fn rename(piece: &mut Piece, prefixes: &FxHashMap<Name, String>) {
    let names: FxHashMap<&Name, Name> =
        prefixes.iter().map(|(group, prefix)| (group, format!("{prefix}/{group}").into())).collect();
    for case in &mut piece.part.cases {
        case.group = names.get(&case.group).unwrap_or(&case.group).clone();
    }
    let layouts = std::mem::take(&mut piece.part.layouts).into_iter().map(|(group, mut layout)| {
        let Some(prefix) = prefixes.get(&group) else { return (group, layout) };
        layout.title = layout.title.map(|title| format!("{prefix}: {title}"));
        (names[&group].clone(), layout)
    });
    piece.part.layouts = layouts.collect();
}

/// Folders are usually kept apart on purpose; files more often are replicates under other names.
fn hint(are_folders: bool, names: &[String]) -> Warning {
    let names: Vec<&str> = names.iter().map(|name| if name.is_empty() { "." } else { name }).collect();
    let (kind, severity) =
        if are_folders { ("folders", Severity::Note) } else { ("files", Severity::Caution) };
    let message =
        format!("The {kind} {} hold the same cases, and were read as different groups.", listed(&names, 5));
    let hint = "If they are repeated executions, pass --replicates or name them run-1, run-2 and so on. \
                If they are different builds, give each as a run of its own.";
    Warning { severity, ..Warning::note("lookalikes", message).hint(hint) }
}
