//! Rearranges a dataset by its dimensions, before anything is judged.
//!
//! The dimensions of a matrix become conditions of each case ([`cells`]). The values of a compared or ranked
//! dimension become runs ([`entries`]). A [`source`] says where a dimension's values are found.

mod cells;
mod entries;
mod names;
mod platforms;
mod source;
mod specs;

use self::source::Source;
use crate::model::{Dataset, Error, PLATFORM, Run, Settings};

/// The dataset as the plan needs it, and the settings with any matrix that the folders form unasked.
pub fn arrange(mut dataset: Dataset, settings: &Settings) -> Result<(Dataset, Settings), Error> {
    let mut settings = settings.clone();
    let mut levels = 0..;
    if !settings.matrix.is_empty() {
        let mut runs = all_runs(&mut dataset);
        let sources = settings.matrix.iter().map(|name| Source::of_matrix(name, &runs, &mut levels));
        let sources = sources.collect::<Result<Vec<_>, _>>()?;
        cells::place(&mut runs, &settings.matrix, &sources);
    }
    dataset = entries::choose(dataset, &mut settings, levels.start)?;

    let is_judged = settings.rank.is_none() && !settings.side_by_side;
    let mut runs = all_runs(&mut dataset);
    if settings.matrix.is_empty()
        && is_judged
        && let Some(source) = platforms::find(&runs)
    {
        settings.matrix = vec![PLATFORM.into()];
        cells::place(&mut runs, &settings.matrix, &[source]);
    }
    if !settings.matrix.is_empty() {
        specs::divide(&mut runs, &settings.matrix);
    }
    Ok((dataset, settings))
}

/// Oldest first.
fn all_runs(dataset: &mut Dataset) -> Vec<&mut Run> {
    dataset.history.iter_mut().flatten().chain(&mut dataset.runs).collect()
}
