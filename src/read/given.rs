//! The paths that the user gave as runs, and how they become runs with or without a history.

use std::path::{Path, PathBuf};

use super::input::{self, Input};
use super::{Options, cuts, history, labels, tables};
use crate::model::{Error, Run};
use crate::parallel;

/// Those paths, read but not yet held against each other.
pub struct Given(Vec<Input>);

impl Given {
    pub fn read(paths: &[PathBuf], options: &Options) -> Result<Self, Error> {
        let mut inputs = Vec::new();
        // Two at a time: a pair of single files uses two cores, and fifty large ones do not fill the memory.
        for pair in paths.chunks(2) {
            for input in parallel::map(pair, |path| Input::read(path, options)) {
                inputs.push(input?);
            }
        }
        Ok(Self(inputs))
    }

    /// The runs of a history, and then its own. Only beside the nights does a lone run show the roles in its tables,
    /// or that it was interrupted. Several show that to each other, and the first is their baseline.
    pub fn after_history(
        self,
        path: &Path,
        last: Option<usize>,
        options: &Options,
    ) -> Result<[Vec<Run>; 2], Error> {
        // These speak of the given runs.
        let of_history = &Options { labels: Vec::new(), pick: Vec::new(), ..options.clone() };
        if self.0.len() > 1 {
            let runs = self.into_runs(options)?;
            return Ok([history::history(path, last, of_history)?, runs]);
        }
        let mut nights = history::inputs(path, last, of_history)?;
        nights.extend(self.0);
        tables::settle(&mut nights, &options.read);
        let mut given = nights.split_off(nights.len() - 1);
        given[0].require_results()?;
        cuts::find(&mut nights);

        // A file with a whole history is no counterpart of one run's.
        let latest = cuts::latest_whole(&nights).filter(|_| nights.len() > 1);
        if let Some(night) = latest {
            cuts::find_after(night, &mut given[0]);
        }
        let has_replicates = latest.is_some_and(|night| night.parts().any(|part| part.run.is_some()));
        let options =
            &Options { compares_within: options.compares_within || has_replicates, ..options.clone() };
        let runs = Self(given).into_settled_runs(options)?;
        Ok([history::into_runs(nights, last, of_history)?, runs])
    }

    /// Where there is no history.
    pub fn into_runs(mut self, options: &Options) -> Result<Vec<Run>, Error> {
        tables::settle(&mut self.0, &options.read);
        self.0.iter().try_for_each(Input::require_results)?;
        self.into_settled_runs(options)
    }

    fn into_settled_runs(self, options: &Options) -> Result<Vec<Run>, Error> {
        let Self(mut inputs) = self;
        input::check_picks(&inputs, &options.pick)?;
        cuts::find(&mut inputs);
        let (expand, mut runs) = (inputs.len() == 1, Vec::new());
        for of_input in parallel::map(inputs, |input| input.into_runs(expand, options)) {
            runs.extend(of_input?);
        }
        if let Some(last) = runs.last_mut() {
            last.run.warnings.extend(options.read.readers.unused());
        }
        labels::apply(runs, &options.labels)
    }
}
