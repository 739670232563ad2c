//! From paths to runs: walking, decoding, recognising formats, replicates and histories.
//!
//! `walk` lists a path's files, `file` reads each into parts, `input` sorts the parts into the runs
//! that they belong to, and `merge` makes one [`Run`] of each run's parts.

mod cuts;
mod dat_folder;
mod decode;
mod file;
pub mod fonts;
#[cfg(test)]
mod fuzz;
mod held;
mod history;
mod input;
mod labels;
mod lookalikes;
pub mod machine;
mod merge;
mod natural;
mod replicates;
mod screen;
pub mod template;
mod walk;

use std::path::PathBuf;

pub use dat_folder::dat_folders;
pub use history::history;
use rayon::prelude::*;

pub use crate::formats::ReadOptions;
use crate::model::{Error, Run};
use input::Input;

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
    /// Files that this command is about to write, and that therefore must not be inputs.
    pub outputs: Vec<PathBuf>,
}

/// One run for each path; a lone path that holds several runs expands to them.
pub fn runs(paths: &[PathBuf], options: &Options) -> Result<Vec<Run>, Error> {
    let mut inputs = Vec::new();
    // Two at a time: a pair of single files uses two cores, and fifty large ones do not fill the memory.
    for pair in paths.chunks(2) {
        for input in pair.par_iter().map(|path| Input::read(path, options)).collect::<Vec<_>>() {
            let input = input?;
            input.require_results()?;
            inputs.push(input);
        }
    }
    input::check_picks(&inputs, &options.pick)?;
    cuts::find(&mut inputs);

    let held: Vec<_> =
        inputs.into_par_iter().map(|input| input.into_runs(paths.len() == 1, options)).collect();
    let mut runs = Vec::new();
    for held in held {
        runs.extend(held?);
    }
    labels::apply(runs, &options.labels)
}
