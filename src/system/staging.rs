//! A folder that appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::files::{reason, unwritable};
use crate::model::Error;

/// It is filled under a hidden name beside its place, and removed unless it is finished.
pub struct Staging {
    temporary: TempDir,
    target: PathBuf,
}

impl Staging {
    pub fn new(target: &Path) -> Result<Self, Error> {
        let temporary = (tempfile::Builder::new().prefix(".perfpress-").suffix(".tmp"))
            .tempdir_in(target.parent().unwrap_or(Path::new(".")))
            .map_err(|cause| unwritable(target, &cause))?;
        Ok(Self { temporary, target: target.into() })
    }

    /// Where it is until it is finished.
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Copies a file, or a folder's contents, into it. Links are replaced by what they lead to.
    pub fn copy(&self, source: &Path) -> Result<(), Error> {
        let root = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
        let real = source.canonicalize().unwrap_or_else(|_| source.into());
        // A link such as `latest` to another part of the source would double that part, and one to above it has no end.
        let is_second_way = |entry: &DirEntry| {
            entry.path_is_symlink()
                && entry.path().canonicalize().is_ok_and(|it| it.starts_with(&real) || real.starts_with(&it))
        };
        // A `.gitignore` would keep the results out of a history that is kept in Git.
        let is_wanted = |entry: &DirEntry| {
            entry.depth() == 0
                || !(entry.file_name() == ".git" || entry.file_name() == ".gitignore" || is_second_way(entry))
        };
        for entry in WalkDir::new(source).follow_links(true).into_iter().filter_entry(is_wanted) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(failure) => {
                    match failure.io_error().filter(|cause| cause.kind() != io::ErrorKind::NotFound) {
                        Some(cause) => return Err(uncopied(failure.path().unwrap_or(source), cause)),
                        // A loop, or a link to nothing.
                        None => continue,
                    }
                }
            };
            let copy =
                self.path().join(entry.path().strip_prefix(root).expect("the walk stays below its root"));
            copy_entry(&entry, &copy).map_err(|cause| uncopied(entry.path(), &cause))?;
        }
        Ok(())
    }

    /// Gives it its name. That fails if another folder with contents has taken the name meanwhile.
    pub fn finish(self) -> Result<PathBuf, Error> {
        fs::rename(self.path(), &self.target).map_err(|cause| unwritable(&self.target, &cause))?;
        let _ = self.temporary.keep();
        Ok(self.target)
    }
}

/// Pipes and devices are left out, and so are permissions: the copy is the user's to change.
fn copy_entry(entry: &DirEntry, copy: &Path) -> io::Result<()> {
    if entry.file_type().is_dir() {
        fs::create_dir_all(copy)?;
    } else if entry.file_type().is_file() {
        let mut file = File::create_new(copy)?;
        io::copy(&mut File::open(entry.path())?, &mut file)?;
        file.sync_data()?;
    }
    Ok(())
}

fn uncopied(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot be copied: {}", reason(cause)))
        .file(path.display().to_string())
        .hint("Check its permissions, and the room on the disk.")
}
