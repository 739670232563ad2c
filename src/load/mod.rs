//! From paths to runs: walking, decoding, recognising formats, replicates and histories.

pub mod fonts;
pub mod template;

use std::path::{Path, PathBuf};

pub use crate::formats::ReadOptions;
use crate::model::{Error, Run};

/// How paths become runs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--label`, in order.
    pub labels: Vec<String>,
    /// `--run`: which of the runs that a format holds, in order.
    pub pick: Vec<String>,
    /// `--replicates`: every direct child of a run is one.
    pub replicates: bool,
    pub read: ReadOptions,
    /// Files that are never read, because this command is about to write them.
    pub outputs: Vec<PathBuf>,
}

/// One run for each path; a lone path that holds several runs expands to them.
pub fn runs(_paths: &[PathBuf], _options: &Options) -> Result<Vec<Run>, Error> {
    Err(Error::new("not written yet"))
}

/// The newest `last` runs of a history, oldest first. A broken night is a run with no cases and a warning.
pub fn history(_path: &Path, _last: usize, _options: &Options) -> Result<Vec<Run>, Error> {
    Err(Error::new("not written yet"))
}
