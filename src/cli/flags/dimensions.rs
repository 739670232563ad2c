//! The flags that say what is held against what.

use std::mem::take;
use std::path::PathBuf;

use clap::Args;

use super::InputFlags;
use crate::cli::values;
use crate::model::{Picks, Settings};
use crate::read;

/// What `report` and `check` compare, if not whole runs.
#[derive(Args)]
#[command(next_help_heading = "Dimensions")]
pub struct DimensionFlags {
    /// Compare the values of a parameter, a column, a folder level or `name`, instead of runs
    #[arg(long, value_name = "DIM", value_parser = values::text)]
    compare: Option<String>,
    /// The value or the run that the others are held against [default: the first]
    #[arg(long, value_name = "VALUE", value_parser = values::text)]
    baseline: Option<String>,
    /// Give a verdict for each combination of these dimensions or folder levels, such as device/compiler
    #[arg(long, value_name = "A/B", value_parser = matrix)]
    matrix: Option<String>,
}

impl DimensionFlags {
    /// The settings with these flags in them.
    pub fn apply(&self, settings: Settings) -> Settings {
        let matrix = self.matrix.iter().flat_map(|names| split(names)).map(String::from).collect();
        Settings { compare: self.compare.clone(), baseline: self.baseline.clone(), matrix, ..settings }
    }
}

impl InputFlags {
    /// The loader's options. Where a dimension is compared, `--run` and `--label` speak of its values instead.
    pub fn options_for(
        &self,
        outputs: &[PathBuf],
        readers: read::declared::Readers,
        settings: &mut Settings,
    ) -> read::Options {
        let mut options = self.options(outputs, readers);
        if let Some(dimension) = &settings.compare {
            options.compares_within = dimension != "run";
            settings.picks = Picks { values: take(&mut options.pick), labels: take(&mut options.labels) };
        }
        options
    }
}

fn split(names: &str) -> impl Iterator<Item = &str> {
    names.split(['/', ',']).map(str::trim)
}

fn matrix(names: &str) -> Result<String, &'static str> {
    let mut seen = std::collections::HashSet::new();
    let is_valid = split(names).all(|name| !name.is_empty() && seen.insert(name));
    is_valid.then(|| names.into()).ok_or("give different names between slashes, such as device/compiler")
}
