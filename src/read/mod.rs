//! From paths to runs: walking, decoding, recognising formats, replicates and histories.
//!
//! `walk` lists a path's files, `file` reads each into parts, `input` sorts the parts into the runs
//! that they belong to, and `merge` makes one [`Run`] of each run's parts.

mod archive;
mod by_products;
mod crash;
mod cuts;
mod dat_folder;
pub mod declared;
mod decode;
mod digest;
mod empty_replicates;
mod entry;
mod file;
pub mod formats;
#[cfg(test)]
mod fuzz;
mod headings;
mod history;
mod input;
mod inspection;
mod labels;
mod listing;
mod lookalikes;
mod memory;
mod merge;
mod mixed_log;
mod named_runs;
mod options;
mod prefixes;
pub mod records;
mod replicates;
mod resemblance;
mod restatements;
mod run_names;
mod screen;
mod tables;
mod unsure;
mod vet;
mod walk;

use std::path::{Path, PathBuf};

pub use dat_folder::dat_folders;
pub use decode::text;
pub use history::history;
pub use inspection::{Inspected, inspect};
pub use memory::InMemory;
pub use options::Options;

pub use self::formats::ReadOptions;
use crate::model::{Error, Run};
use crate::parallel;
use input::Input;

/// One run for each path; a lone path that holds several runs expands to them.
pub fn runs(paths: &[PathBuf], options: &Options) -> Result<Vec<Run>, Error> {
    let mut inputs = Vec::new();
    // Two at a time: a pair of single files uses two cores, and fifty large ones do not fill the memory.
    for pair in paths.chunks(2) {
        for input in parallel::map(pair, |path| Input::read(path, options)) {
            inputs.push(input?);
        }
    }
    tables::settle(&mut inputs, &options.read);
    inputs.iter().try_for_each(Input::require_results)?;
    input::check_picks(&inputs, &options.pick)?;
    cuts::find(&mut inputs);

    let of_inputs = parallel::map(inputs, |input| input.into_runs(paths.len() == 1, options));
    let mut runs = Vec::new();
    for of_input in of_inputs {
        runs.extend(of_input?);
    }
    if let Some(last) = runs.last_mut() {
        last.run.warnings.extend(options.read.readers.unused());
    }
    labels::apply(runs, &options.labels)
}

/// A path as the one run that it would be in a history.
pub fn one_run(path: &Path, options: &Options) -> Result<Run, Error> {
    let input = Input::read(path, options)?;
    input.require_results()?;
    Ok(labels::apply(input.into_runs(false, options)?, &[])?.remove(0))
}
