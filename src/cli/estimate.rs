//! Not written yet.

use std::path::PathBuf;

use clap::Args;

use super::context::Context;
use super::flags::{DeviceFlags, InputFlags, SelectionFlags};
use super::outputs::check_outside;
use crate::analysis;
use crate::model::Error;
use crate::output::files;

#[derive(Args)]
pub struct Arguments {
    #[arg(value_name = "RUN")]
    path: PathBuf,
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    device: DeviceFlags,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<(), Error> {
    let paths = [arguments.path];
    if let Some(output) = &arguments.output {
        check_outside(output, &paths)?;
        files::check_writable(output)?;
    }
    let settings = arguments.device.apply(arguments.selection.settings(context));
    let runs = context.load(&paths, &arguments.input, arguments.output.as_slice())?;
    context.warn(&analysis::analyse(runs, &settings)?.warnings);
    Err(Error::new("not written yet"))
}
