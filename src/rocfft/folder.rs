//! Runs as rocfft-perf sees them: folders of `.dat` files, whose cases match by file and token.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::arguments::Measure;
use super::log::Log;
use super::python;
use crate::model::{Comparison, Error, Finding, Run};
use crate::read;
use crate::read::formats::dat::DatFile;
use crate::stats::location;
use crate::system::files;

/// A run's files as they were written.
pub struct Folder {
    pub path: PathBuf,
    /// Each with its stem, which is also the name of its group; sorted by file name.
    pub files: Vec<(String, DatFile)>,
}

/// A case that two runs have measured.
#[derive(Clone, Copy)]
pub struct Matched<'a> {
    pub case: &'a Finding,
    /// The reference's samples and the other run's, in milliseconds.
    times: [&'a [f64]; 2],
}

/// A file that two runs have.
pub struct MatchedFile<'a> {
    pub stem: &'a str,
    /// The reference's.
    pub file: &'a DatFile,
    /// In the reference's order.
    pub cases: Vec<Matched<'a>>,
}

/// Each path's files, and the same as a run to analyse.
pub fn read(paths: &[PathBuf], labels: &[String]) -> Result<(Vec<Folder>, Vec<Run>), Error> {
    let loaded = read::dat_folders(paths, labels)?.into_iter().zip(paths);
    Ok(loaded.map(|((run, files), path)| (Folder { path: path.clone(), files }, run)).unzip())
}

/// The lines by which `-v` names the runs.
pub fn reading(paths: &[PathBuf], log: &Log) -> String {
    paths.iter().filter(|_| log.verbose).map(|path| format!("reading {}\n", python::path(path))).collect()
}

/// Replaces all the files or none. A link from one of them to a `.dat` file is refused.
pub fn write(outputs: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    for (path, _) in outputs {
        if path.is_symlink() && files::destination(path).extension().is_some_and(|ending| ending == "dat") {
            let error = Error::new("is a link to a .dat file, and those are never overwritten");
            return Err(error.file(path.display().to_string()).hint("Remove the link."));
        }
    }
    files::write_all(outputs)
}

impl Folder {
    /// What this reference shares with another run, and how the analysis judged it.
    pub fn matches<'a>(&'a self, other: &'a Self, comparison: &'a Comparison) -> Vec<MatchedFile<'a>> {
        let judged: FxHashMap<(&str, &str), &Finding> = (comparison.cases.iter())
            .filter(|case| case.baseline.is_some() && case.candidate.is_some())
            .map(|case| ((&*case.group, &*case.name), case))
            .collect();
        let others: FxHashMap<&str, &DatFile> =
            other.files.iter().map(|(stem, file)| (&**stem, file)).collect();
        let match_file = |(stem, file): &'a (String, DatFile)| {
            let other = *others.get(&**stem)?;
            let cases = file.rows.iter().filter_map(|(token, times)| {
                Some(Matched { case: judged.get(&(stem, token))?, times: [times, other.rows.get(token)?] })
            });
            Some(MatchedFile { stem, file, cases: cases.collect() })
        };
        self.files.iter().filter_map(match_file).collect()
    }
}

impl Matched<'_> {
    /// The reference's centre and the other run's, in milliseconds and to the last digit.
    pub fn centres(&self, measure: Measure) -> [f64; 2] {
        self.times.map(if measure == Measure::Mean { location::mean } else { location::median })
    }

    /// The first centre over the second, which is 0 or infinite for a move from or to zero.
    pub fn speedup(&self, measure: Measure) -> f64 {
        let [reference, other] = self.centres(measure);
        if reference == other { 1.0 } else { reference / other }
    }
}
