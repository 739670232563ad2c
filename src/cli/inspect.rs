//! `inspect`: what was understood of each file, and how to change it.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::context::Context;
use super::flags::InputFlags;
use crate::display::printable;
use crate::document::inspection;
use crate::model::Error;
use crate::read::{self, Inspected};
use crate::render::terminal;

pub const EXAMPLES: &str = "\
Examples:
  perfpress inspect old.csv new.csv
  perfpress inspect results.txt --format csv

Give all the runs that you will compare: a field's role is decided over them together.";

/// The arguments of `inspect`.
#[derive(Args)]
pub struct InspectArguments {
    /// Folders or files of results
    #[arg(value_name = "RUN", required = true, value_hint = ValueHint::AnyPath)]
    runs: Vec<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(InspectArguments { runs, input }: &InspectArguments, context: &Context) -> Result<(), Error> {
    let options = input.options(&[], context.readers());
    let (files, warnings) = context.stage("read", || read::inspect(runs, &options))?;
    context.warn(&warnings);
    context.say(|| files.iter().map(text).collect())
}

/// The entry is not laid out as a block is, since it must be copied as it stands.
fn text(files: &Inspected) -> String {
    let mut text = terminal::blocks(&inspection::blocks(files), None, "");
    if let Some(entry) = &files.entry {
        text += "# To pin or change these roles, put this in perfpress.toml:\n";
        text.extend(entry.lines().chain([""]).map(|line| format!("{}\n", printable(line))));
    }
    text
}
