//! A run as rocfft-perf sees it: the `.dat` files and `specs.txt` of one folder, matched by file name.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::entry::Entry;
use super::formats::dat::{self, DatFile};
use super::formats::split_extension;
use super::input::Input;
use super::labels::{self, Unlabelled};
use super::walk::{self, Listing};
use super::{Options, file};
use crate::model::{Error, Run};
use crate::order::Sort;

/// Each `.dat` file's stem, with its content as written.
pub type DatFiles = Vec<(String, DatFile)>;

/// For each folder its run, whose groups are named after the files, and those files.
pub fn dat_folders(folders: &[PathBuf], labels: &[String]) -> Result<Vec<(Run, DatFiles)>, Error> {
    let (runs, files): (Vec<_>, Vec<_>) =
        folders.iter().map(|folder| read(folder)).collect::<Result<_, _>>()?;
    Ok(labels::apply(runs, labels)?.into_iter().zip(files).collect())
}

fn read(folder: &Path) -> Result<(Unlabelled, DatFiles), Error> {
    let mut files = Vec::new();
    for child in fs::read_dir(folder).map_err(|cause| walk::unusable(folder, &cause))?.flatten() {
        let entry = Entry::child(&child.path());
        if (entry.extension() == "dat" || entry.name == "specs.txt") && entry.path.is_file() {
            files.push(entry);
        }
    }
    files.order_by(|a, b| a.name.cmp(&b.name));

    let options = Options::default();
    let contents = vec![OnceLock::new(); files.len()];
    let readings = file::read_all_with(&files, &options.read, |at, source| match file::recognise(source) {
        // It is offered again without what might be a log's prefix.
        _ if contents[at].get().is_some() => Ok(None),
        Some(format) if format.name == dat::FORMAT.name => {
            let (content, warnings) = DatFile::parse(source)?;
            let part = contents[at].get_or_init(|| content).to_part(split_extension(source.path).0, warnings);
            Ok(Some((format, vec![part])))
        }
        Some(format) if source.extension() == "txt" => Ok(Some((format, (format.read)(source)?))),
        _ if source.extension() == "dat" && !source.path.starts_with("histogram") => {
            Err(Error::new("the file has no row of a name, a count and times")
                .hint("Run the benchmark again."))
        }
        _ => Ok(None),
    });
    let input = Input::new(folder, Listing::default(), readings);
    input.require_results()?;
    let run = input.into_runs(false, &options)?.remove(0);
    let named = files.iter().zip(contents).filter_map(|(entry, content)| {
        Some((split_extension(&entry.name).0.to_owned(), content.into_inner()?))
    });
    Ok((run, named.collect()))
}
