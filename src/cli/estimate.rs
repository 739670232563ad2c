//! `estimate`: values read off a measured curve.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::context::Context;
use super::fit::JsonFlag;
use super::flags::{DeviceFlags, InputFlags, SelectionFlags};
use crate::model::{Error, unit};
use crate::output::describe;
use crate::{analysis, files};

const EXAMPLES: &str = "\
Examples:
  perfpress estimate run/ --sweep sort --at 5000 1e6
  perfpress estimate run/ --sweep copy --at 48KiB --clock 1800MHz -o estimates.json";

/// The arguments of `estimate`.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder or file of results
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath)]
    path: PathBuf,
    /// The curve to read; an unknown name lists those that there are
    #[arg(long, value_name = "NAME")]
    sweep: String,
    /// Where to read it, such as 4096, 1e6 or 64KiB
    #[arg(long, value_name = "X", required = true, num_args = 1.., value_parser = place)]
    #[arg(allow_negative_numbers = true)]
    at: Vec<f64>,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    device: DeviceFlags,
}

fn place(text: &str) -> Result<f64, String> {
    (unit::magnitude(text).filter(|place| *place >= 0.0))
        .ok_or_else(|| "expected a number of 0 or more, such as 4096, 1e6 or 64KiB".into())
}

/// Prints the estimates, and writes them if a file is named.
pub fn run(arguments: Arguments, context: &Context) -> Result<(), Error> {
    let Arguments { path, sweep, at, json, input, selection, device } = arguments;
    let runs = json.load(&[path], &input, context)?;
    if let [first, _, ..] = &runs[..] {
        return Err(Error::new(format!("`estimate` reads one run, and found {}", runs.len()))
            .hint(format!("Choose one, as in --run {}.", first.label)));
    }
    let report = analysis::analyse(runs, &device.apply(selection.settings(context)))?;
    context.warn(&report.warnings);
    let (estimates, warnings) = analysis::explain::estimate(&report, &sweep, &at)?;
    context.warn(&warnings);
    json.write("estimates", &estimates)?;
    files::print(&describe::estimates(&estimates))
}
