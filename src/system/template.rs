//! A user's folder of templates.

use std::fs;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::document::Template;
use crate::model::Error;

/// Far more than templates and images need, and it stops `--template /` from filling the memory.
const MOST_BYTES: u64 = 256 << 20;

/// Reads the whole folder, so that typesetting never touches the disk.
///
/// Hidden files are left out, and so is a link that leads out of the folder.
pub fn read(folder: &Path) -> Result<Template, Error> {
    let name = folder.display().to_string().trim_end_matches('/').to_owned();
    let refusal = |problem: String| {
        Error::new(problem)
            .file(&name)
            .hint("Give --template a folder such as `perfpress template DIR` writes.")
    };
    let root = folder.canonicalize().ok().filter(|root| root.is_dir());
    let root = root.ok_or_else(|| refusal("there is no such folder".into()))?;

    let mut template = Template { folder: name.clone(), ..Template::default() };
    let mut bytes = 0;
    let is_visible =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in WalkDir::new(&root).into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|cause| refusal(format!("the folder cannot be read: {cause}")))?;
        let target =
            entry.path().canonicalize().ok().filter(|target| target.starts_with(&root) && target.is_file());
        let (Some(target), Ok(relative)) = (target, entry.path().strip_prefix(&root)) else { continue };
        bytes += target.metadata().map_or(0, |metadata| metadata.len());
        if bytes > MOST_BYTES {
            return Err(refusal(format!("the folder holds more than {} MiB", MOST_BYTES >> 20)));
        }
        let key = Vec::from_iter(relative.iter().map(|part| part.to_string_lossy())).join("/");
        let contents =
            fs::read(&target).map_err(|cause| refusal(format!("{key} cannot be read: {cause}")))?;
        template.files.insert(key, contents);
    }
    if !template.files.keys().any(|key| key.ends_with(".typ")) {
        return Err(refusal("this folder holds no .typ file".into()));
    }
    Ok(template)
}
