//! `fit`: cost models for a run's sweeps, or the exact polynomial through points.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use num_rational::BigRational;
use serde::Serialize;
use serde_json::json;

use super::context::Context;
use super::flags::{InputFlags, SelectionFlags};
use super::outputs::check_outside;
use super::values;
use crate::model::{Degree, Error, Run, Settings};
use crate::output::describe;
use crate::stats::lagrange::{self, Polynomial, Refusal};
use crate::{analysis, files};

const EXAMPLES: &str = "\
Examples:
  perfpress fit run/                     The order of growth of every sweep
  perfpress fit run/ --degree 2          A least-squares parabola for each
  perfpress fit -x 1 2 3 -y 2 5 10 -e 4  The polynomial through three points, and its value at 4

A number such as -1/3 or -1e-3 looks like a flag, so attach it to its own: -y 2 -y=-1/3 -y 10";

/// The arguments of `fit`.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Folders or files of results
    #[arg(value_name = "RUN", value_hint = ValueHint::AnyPath, required_unless_present_any = ["x", "y"])]
    #[arg(conflicts_with_all = ["x", "y", "evaluate"])]
    paths: Vec<PathBuf>,
    /// The kind of model: auto, exact, or a polynomial's degree
    #[arg(long, value_name = "D", default_value = "auto", value_parser = values::degree)]
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["x", "y"])]
    degree: Degree,
    /// Instead of a run, the points' positions: whole numbers, decimals or fractions
    #[arg(short, num_args = 1.., value_parser = exact, allow_negative_numbers = true, requires = "y")]
    x: Vec<BigRational>,
    /// The points' values
    #[arg(short, num_args = 1.., value_parser = exact, allow_negative_numbers = true, requires = "x")]
    y: Vec<BigRational>,
    /// Where to evaluate the polynomial through those points
    #[arg(short, long, value_name = "X", num_args = 1.., value_parser = exact, allow_negative_numbers = true)]
    evaluate: Vec<BigRational>,
    #[command(flatten)]
    json: JsonFlag,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    selection: SelectionFlags,
}

fn exact(text: &str) -> Result<BigRational, String> {
    lagrange::parse(text).ok_or_else(|| "expected a number, such as 12, -0.25 or 1/3".into())
}

/// Prints the models or the polynomial, and writes them if a file is named.
pub fn run(arguments: Arguments, context: &Context) -> Result<(), Error> {
    if arguments.paths.is_empty() { interpolate(arguments) } else { fit_sweeps(&arguments, context) }
}

fn fit_sweeps(arguments: &Arguments, context: &Context) -> Result<(), Error> {
    let runs = arguments.json.load(&arguments.paths, &arguments.input, context)?;
    let settings =
        Settings { fit: Some(arguments.degree), side_by_side: true, ..arguments.selection.settings(context) };
    let report = context.stage("analyse", || analysis::analyse(runs, &settings))?;
    context.warn_without_verdicts(&report.warnings);
    if report.explanation.fits.is_empty() {
        return Err(Error::new("no sweep could be fitted"));
    }
    arguments.json.write("fits", &report.explanation.fits)?;
    files::print(&describe::models(&report))
}

fn interpolate(Arguments { x, y, evaluate, json, .. }: Arguments) -> Result<(), Error> {
    json.check(&[])?;
    if x.len() != y.len() {
        return Err(Error::new(format!("-x and -y differ in length: {} against {}", x.len(), y.len()))
            .hint("Give one y for each x."));
    }
    let points: Vec<_> = x.into_iter().zip(y).collect();
    let polynomial = Polynomial::through(&points).map_err(|refusal| match refusal {
        Refusal::Repeated(x) => Error::new(format!("x = {x} is repeated")).hint("Give each x once."),
        Refusal::TooLarge => Error::new("the polynomial through these points is too large to write out")
            .hint("Give fewer points, or positions with fewer digits."),
    })?;
    let formula = polynomial.to_string();
    let values: Vec<String> = evaluate.iter().map(|x| polynomial.at(x).reduced().to_string()).collect();
    json.write("interpolation", &json!({ "polynomial": formula, "values": values }))?;
    let values: String = values.iter().map(|value| format!("Interpolated value: {value}\n")).collect();
    files::print(&format!("Polynomial: {formula}\n{values}"))
}

/// The one output of `fit` and `estimate`.
#[derive(Args)]
pub struct JsonFlag {
    /// Also write the results to a .json file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

impl JsonFlag {
    fn check(&self, inputs: &[PathBuf]) -> Result<(), Error> {
        let Some(path) = &self.output else { return Ok(()) };
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let error = Error::new("this command writes only JSON").file(path.display().to_string());
            return Err(error.hint("End the name in .json. For a document, use `perfpress report`."));
        }
        check_outside(path, inputs)?;
        files::check_writable(path)
    }

    /// Reads runs, once it is clear that the file can be written.
    pub fn load(&self, paths: &[PathBuf], input: &InputFlags, context: &Context) -> Result<Vec<Run>, Error> {
        self.check(paths)?;
        context.load(paths, input, self.output.as_slice())
    }

    /// Writes an object with one key, if a file was named.
    pub fn write(&self, key: &str, results: &impl Serialize) -> Result<(), Error> {
        let Some(path) = &self.output else { return Ok(()) };
        files::write_all(&[(path.clone(), format!("{}\n", json!({ key: results })).into_bytes())])
    }
}
