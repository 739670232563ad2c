//! Finds the replicates that have no results though their siblings have, as after a crash.

use rustc_hash::FxHashSet;

use super::entry::Entry;
use super::file::ParsedFile;
use super::replicates;
use crate::model::Warning;

/// A loss for each such folder or file. `declared` makes each direct child of the run a replicate.
pub fn find(folders: &[Entry], files: &[ParsedFile], declared: bool) -> Vec<Warning> {
    let files: Vec<(String, &ParsedFile)> =
        files.iter().filter_map(|file| Some((family(&file.entry, declared)?, file))).collect();
    if files.is_empty() {
        return Vec::new();
    }
    let folders = folders.iter().filter_map(|folder| Some((family(folder, declared)?, folder)));

    let names = files.iter().filter(|(_, file)| file.has_cases()).map(|(_, file)| &file.entry.name);
    let filled: FxHashSet<&str> =
        names.flat_map(|name| name.match_indices('/').map(|(at, _)| &name[..at])).collect();
    let (full, mut empty): (Vec<_>, Vec<_>) = folders.partition(|(_, folder)| filled.contains(&*folder.name));
    let mut families: FxHashSet<&str> = full.iter().map(|(family, _)| family.as_str()).collect();
    for (family, file) in &files {
        if file.has_cases() {
            families.insert(family);
        } else if is_silently_empty(file) {
            empty.push((family.clone(), &file.entry));
        }
    }
    empty.retain(|(family, _)| families.contains(family.as_str()));

    // What lies inside an empty folder is not named again.
    let all: FxHashSet<&str> = empty.iter().map(|(_, entry)| entry.name.as_str()).collect();
    let is_outermost =
        |entry: &&Entry| !entry.name.match_indices('/').any(|(at, _)| all.contains(&entry.name[..at]));
    let warn = |entry: &Entry| {
        Warning::loss("uneven-replicates", format!("The replicate {} holds no results.", entry.name))
            .hint("Check whether that execution crashed; run it again, or remove it.")
            .file(entry.shown())
    };
    empty.iter().map(|&(_, entry)| entry).filter(is_outermost).map(warn).collect()
}

/// What the names of its siblings share, if it is or lies in a replicate.
fn family(entry: &Entry, declared: bool) -> Option<String> {
    replicates::place(&entry.name, declared)?;
    let template = replicates::template(&entry.name, false);
    // `seed-2` is a sibling of `seed-1`, but `plots` is not.
    Some(match template.split_at(template.find('/').unwrap_or(template.len())) {
        (child, inside) if declared => child.replace(|c: char| c.is_ascii_digit(), "") + inside,
        _ => template.clone(),
    })
}

/// A reader that knew the file and gave no part has passed it over on purpose.
fn is_silently_empty(file: &ParsedFile) -> bool {
    !file.has_loss() && (file.ending.is_none() || !file.parts.is_empty())
}
