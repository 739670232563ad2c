//! Lists the files of a run, whatever else lies among them.

use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use super::entry::Entry;
use super::formats::limits;
pub use super::listing::{Listing, unreadable};
use super::listing::{is_tool_folder, too_deep};
use crate::model::{Error, Warning};
use crate::order::Sort;
use crate::parallel;

/// The files at or below a path. None of them may be one of the `outputs`.
pub fn list(root: &Path, outputs: &[PathBuf]) -> Result<Listing, Error> {
    if !fs::metadata(root).map_err(|cause| unusable(root, &cause))?.is_dir() {
        let files = vec![Entry { is_given: true, ..Entry::child(root) }];
        return Listing { files, ..Listing::default() }.finish();
    }
    let real_root = root.canonicalize().map_err(|cause| unusable(root, &cause))?;
    let outputs = Vec::from_iter(outputs.iter().filter_map(|output| output.canonicalize().ok()));
    let start = |top: &Path, min_depth, is_for_later: fn(&DirEntry) -> bool| {
        let (visited, listing) = Default::default();
        let mut walk = Walk { root, real_root: &real_root, outputs: &outputs, visited, listing };
        walk.descend(top, min_depth, is_for_later).map(|later| (walk, later))
    };
    let (mut walk, later) = start(root, 1, |entry| entry.path_is_symlink() || entry.file_type().is_dir())?;
    let (mut links, folders): (Vec<_>, Vec<_>) = later.into_iter().partition(DirEntry::path_is_symlink);
    let branches = parallel::map(&folders, |it| start(it.path(), 0, DirEntry::path_is_symlink));
    for branch in branches {
        let (branch, more_links) = branch?;
        walk.listing.append(branch.listing);
        links.extend(more_links);
    }
    // Links come last, since they may lead to what the run's own folders hold.
    links.order_by(|a, b| a.path().cmp(b.path()));
    for link in links {
        walk.descend(link.path(), 0, |_| false)?;
    }
    walk.listing.finish()
}

/// The error for a path that the user gave and that cannot be opened.
pub fn unusable(path: &Path, cause: &io::Error) -> Error {
    let error = match cause.kind() {
        ErrorKind::NotFound => {
            Error::new("there is no such file or folder").hint("Check the path's spelling.")
        }
        _ => unreadable(cause),
    };
    error.file(path.display().to_string())
}

/// Whether it is the folder of the dozens of plots that Criterion draws for one benchmark.
fn is_criterion_plots(entry: &DirEntry) -> bool {
    entry.file_name() == "report" && entry.path().with_file_name("new/sample.json").is_file()
}

struct Walk<'a> {
    root: &'a Path,
    real_root: &'a Path,
    outputs: &'a [PathBuf],
    /// The real paths of the links followed, and of the folders entered since the first.
    visited: FxHashSet<PathBuf>,
    listing: Listing,
}

impl Walk<'_> {
    /// Notes what lies at least `min_depth` below `top`, but for the entries that it returns for later.
    fn descend(
        &mut self,
        top: &Path,
        min_depth: usize,
        is_for_later: fn(&DirEntry) -> bool,
    ) -> Result<Vec<DirEntry>, Error> {
        let depth = top.strip_prefix(self.root).map_or(0, |inside| inside.iter().count());
        // Siblings' whole paths are in the order of their names, and need no parsing.
        let by_name = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let mut entries =
            WalkDir::new(top).min_depth(min_depth).follow_links(true).sort_by(by_name).into_iter();
        let mut later = Vec::new();
        while let Some(entry) = entries.next() {
            let Ok(entry) = entry.inspect_err(|error| self.fail(error)) else { continue };
            let is_put_off = is_for_later(&entry);
            let is_wanted = !is_put_off && self.visit(&entry, depth + entry.depth())?;
            if !is_wanted && entry.file_type().is_dir() {
                entries.skip_current_dir();
            }
            later.extend(is_put_off.then_some(entry));
        }
        Ok(later)
    }

    /// Notes an entry, and says whether it is wanted.
    fn visit(&mut self, entry: &DirEntry, depth: usize) -> Result<bool, Error> {
        let path = entry.path();
        if is_tool_folder(entry.file_name()) {
            return Ok(false);
        }
        if self.is_output(entry) && !self.entry(path).is_no_result_by_name() {
            return Err(Error::new("this input is also an output of the command")
                .hint("Give the output another name, outside the runs.")
                .file(path.display().to_string()));
        }
        let kind = entry.file_type();
        // Opening a pipe or a device could wait for ever.
        if !(kind.is_dir() || kind.is_file()) || is_criterion_plots(entry) || self.is_second_way(entry) {
            self.listing.passed_over.push(path.display().to_string());
            return Ok(false);
        }
        if kind.is_dir() && depth > limits::DEPTH {
            return Err(too_deep().file(self.root.display().to_string()));
        }
        if kind.is_file() {
            self.listing.files.push(self.entry(path));
        } else {
            self.listing.folders.push(self.entry(path));
        }
        Ok(true)
    }

    fn entry(&self, path: &Path) -> Entry {
        // Every path of the walk was made by joining, so it starts with the root's very text.
        let (whole, root) = (path.to_string_lossy(), self.root.to_string_lossy());
        let inside = whole.strip_prefix(&*root).unwrap_or(&whole).trim_start_matches(MAIN_SEPARATOR);
        Entry {
            path: path.into(),
            name: inside.replace(MAIN_SEPARATOR, "/"),
            is_given: false,
            unpacked: None,
        }
    }

    fn is_output(&self, entry: &DirEntry) -> bool {
        let has_its_name = self.outputs.iter().any(|output| output.file_name() == Some(entry.file_name()));
        (has_its_name || entry.path_is_symlink())
            && entry.path().canonicalize().is_ok_and(|real| self.outputs.contains(&real))
    }

    /// Whether the entry leads to what the walk reaches anyway, or up to the run's own parents.
    fn is_second_way(&mut self, entry: &DirEntry) -> bool {
        // Until a link has been followed, nothing can be met twice.
        if !entry.path_is_symlink() && (self.visited.is_empty() || !entry.file_type().is_dir()) {
            return false;
        }
        let Ok(real) = entry.path().canonicalize() else { return false };
        let is_inside =
            real.strip_prefix(self.real_root).is_ok_and(|inside| !inside.iter().any(is_tool_folder));
        (entry.path_is_symlink() && (is_inside || self.real_root.starts_with(&real)))
            || !self.visited.insert(real)
    }

    fn fail(&mut self, error: &walkdir::Error) {
        let entry = self.entry(error.path().unwrap_or(self.root));
        let is_broken_link = entry.path.is_symlink() && !entry.path.exists();
        match error.io_error() {
            Some(cause) if !is_broken_link || entry.promises_results() => {
                self.listing.warnings.push(Warning::unreadable(unreadable(cause)).file(entry.shown()));
            }
            _ => self.listing.passed_over.push(entry.shown()),
        }
    }
}
