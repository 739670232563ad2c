//! The arguments of `estimate` and `fit`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use num_rational::BigRational;

use super::{DeviceFlags, InputFlags, SelectionFlags};
use crate::cli::values;
use crate::model::{Degree, unit};
use crate::stats::lagrange;

const ESTIMATE_EXAMPLES: &str = "\
Examples:
  perfpress estimate run/ --sweep sort --at 5000 1e6
  perfpress estimate run/ --sweep copy --at 48KiB --clock 1800MHz -o estimates.json";

/// The arguments of `estimate`.
#[derive(Args)]
#[command(after_help = ESTIMATE_EXAMPLES)]
pub struct EstimateArguments {
    /// A folder or file of results
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath)]
    pub path: PathBuf,
    /// The curve to read; an unknown name lists those that there are
    #[arg(long, value_name = "NAME")]
    pub sweep: String,
    /// Where to read it, such as 4096, 1e6 or 64KiB
    #[arg(long, value_name = "X", required = true, num_args = 1.., value_parser = place)]
    #[arg(allow_negative_numbers = true)]
    pub at: Vec<f64>,
    #[command(flatten)]
    pub json: JsonFlag,
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    pub selection: SelectionFlags,
    #[command(flatten)]
    pub device: DeviceFlags,
}

fn place(text: &str) -> Result<f64, String> {
    (unit::magnitude(text).filter(|place| *place >= 0.0))
        .ok_or_else(|| "expected a number of 0 or more, such as 4096, 1e6 or 64KiB".into())
}

const FIT_EXAMPLES: &str = "\
Examples:
  perfpress fit run/                     The order of growth of every sweep
  perfpress fit run/ --degree 2          A least-squares parabola for each
  perfpress fit -x 1 2 3 -y 2 5 10 -e 4  The polynomial through three points, and its value at 4

A number such as -1/3 or -1e-3 looks like a flag, so attach it to its own: -y 2 -y=-1/3 -y 10";

/// The arguments of `fit`.
#[derive(Args)]
#[command(after_help = FIT_EXAMPLES)]
pub struct FitArguments {
    /// Folders or files of results
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath, required_unless_present_any = ["x", "y"])]
    #[arg(conflicts_with_all = ["x", "y", "evaluate"])]
    pub paths: Vec<PathBuf>,
    /// The kind of model: auto, exact, or a polynomial's degree
    #[arg(long, value_name = "D", default_value = "auto", value_parser = values::degree)]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["x", "y"])]
    pub degree: Degree,
    /// Instead of a run, the points' positions: whole numbers, decimals or fractions
    #[arg(short, num_args = 1.., value_parser = exact, allow_negative_numbers = true, requires = "y")]
    pub x: Vec<BigRational>,
    /// The points' values
    #[arg(short, num_args = 1.., value_parser = exact, allow_negative_numbers = true, requires = "x")]
    pub y: Vec<BigRational>,
    /// Where to evaluate the polynomial through those points
    #[arg(short, long, value_name = "X", num_args = 1.., value_parser = exact, allow_negative_numbers = true)]
    pub evaluate: Vec<BigRational>,
    #[command(flatten)]
    pub json: JsonFlag,
    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    pub selection: SelectionFlags,
}

fn exact(text: &str) -> Result<BigRational, String> {
    lagrange::parse(text).ok_or_else(|| "expected a number, such as 12, -0.25 or 1/3".into())
}

/// The one output of `fit` and `estimate`.
#[derive(Args)]
pub struct JsonFlag {
    /// Also write the results to a .json file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
}
