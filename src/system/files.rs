//! Small files that the user names, and atomic writes.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::model::Error;

/// The contents of a small file that the user named, such as a logo.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    const LIMIT: u64 = 64 << 20;
    let mut contents = Vec::new();
    let cause = match fs::File::open(path).and_then(|file| file.take(LIMIT).read_to_end(&mut contents)) {
        Ok(size) if (size as u64) < LIMIT => return Ok(contents),
        Ok(_) => format!("it has {} MiB or more", LIMIT >> 20),
        Err(cause) => reason(&cause),
    };
    Err(Error::new(format!("cannot be read: {cause}")).file(path.display().to_string()))
}

/// Fails if [`write_all`] could not write this path, and leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    temporary_for(&destination(path)).map(drop).map_err(|cause| unwritable(path, &cause))
}

/// Replaces files. None is touched until all are on the disk, and none is ever seen half written.
pub fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    let mut staged = Vec::with_capacity(files.len());
    for (path, contents) in files {
        let target = destination(path);
        let temporary = stage(&target, contents).map_err(|cause| unwritable(path, &cause))?;
        staged.push((path, temporary, target));
    }
    staged.into_iter().try_for_each(|(path, temporary, target)| {
        temporary.persist(target).map_err(|failure| unwritable(path, &failure.error))
    })
}

/// Makes a folder, with those above it.
pub fn create_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| unwritable(folder, &cause))
}

/// The absolute path that a write would reach, with links followed as far as the path exists.
pub fn destination(path: &Path) -> PathBuf {
    match path.canonicalize() {
        Ok(found) => return found,
        Err(cause) if cause.kind() == ErrorKind::NotFound => {}
        // A loop of links, for one. The write will meet the same error.
        Err(_) => return path.to_owned(),
    }
    let folder = folder_of(path);
    let reached = match (fs::read_link(path), path.components().next_back()) {
        (Ok(target), _) => destination(&folder.join(target)),
        (_, Some(Component::Normal(name))) => destination(folder).join(name),
        (_, Some(Component::ParentDir)) => folder_of(&destination(folder)).to_owned(),
        _ => path.to_owned(),
    };
    reached.canonicalize().unwrap_or(reached)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn stage(target: &Path, contents: &[u8]) -> io::Result<TempPath> {
    let mut temporary = temporary_for(target)?;
    temporary.as_file_mut().write_all(contents)?;
    // Some file systems admit to being full only now.
    temporary.as_file().sync_data()?;
    Ok(temporary.into_temp_path())
}

/// An empty file beside the target, with the permissions that writing the target in place would leave.
fn temporary_for(target: &Path) -> io::Result<NamedTempFile> {
    let existing = match fs::metadata(target) {
        Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(found) => Some(found.permissions()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    let temporary = (tempfile::Builder::new().prefix(".perfpress-").suffix(".tmp"))
        .make_in(folder_of(target), |path| fs::File::create_new(path))?;
    if let Some(permissions) = existing {
        // A file system without permissions refuses, and the contents matter more.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    Ok(temporary)
}

/// The error for a file or folder that cannot be written.
pub fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let (reason, hint) = match cause.kind() {
        ErrorKind::NotFound => {
            ("its folder does not exist".into(), "Create the folder, or choose another path.")
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            (reason(cause), "Make room, or choose another disk.")
        }
        _ => (reason(cause), "Choose another path."),
    };
    Error::new(format!("cannot be written: {reason}")).file(path.display().to_string()).hint(hint)
}

/// The system's words for an error, without its number.
pub(super) fn reason(cause: &io::Error) -> String {
    let text = cause.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_lowercase()
}
