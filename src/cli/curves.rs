//! `estimate` and `fit`: values read off a measured curve, cost models, and the exact polynomial through points.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::context::Context;
use super::flags::{EstimateArguments, FitArguments, InputFlags, JsonFlag};
use super::outputs::check_outside;
use crate::document::describe;
use crate::explain;
use crate::library::Dataset;
use crate::model::{Error, Settings};
use crate::render::{self, terminal};
use crate::stats::lagrange::{Polynomial, Refusal};
use crate::system::{files, streams};

/// Prints the estimates, and writes them if a file is named.
pub fn estimate(arguments: EstimateArguments, context: &Context) -> Result<(), Error> {
    let EstimateArguments { path, sweep, at, json, input, selection, device } = arguments;
    let dataset = json.load(&[path], &input, context)?;
    if let runs @ [first, _, ..] = &dataset.0.runs[..] {
        return Err(Error::new(format!("`estimate` reads one run, and found {}", runs.len()))
            .hint(format!("Choose one, as in --run {}.", first.info.label)));
    }
    let report = context.judge(dataset, &device.apply(selection.settings(context.settings())))?;
    context.warn(report.warnings());
    let (estimates, warnings) = explain::estimate(&report.inner.findings, &sweep, &at)?;
    context.warn(&warnings);
    json.write("estimates", &render::json::estimates(&estimates))?;
    streams::print(&terminal::blocks(&describe::estimates(&estimates), None, ""))
}

/// Prints the models or the polynomial, and writes them if a file is named.
pub fn fit(arguments: FitArguments, context: &Context) -> Result<(), Error> {
    if arguments.paths.is_empty() {
        return interpolate(arguments);
    }
    let dataset = arguments.json.load(&arguments.paths, &arguments.input, context)?;
    let settings = arguments.selection.settings(context.settings());
    let report =
        context.judge(dataset, &Settings { fit: Some(arguments.degree), side_by_side: true, ..settings })?;
    context.warn_without_verdicts(report.warnings());
    let fits = &report.inner.explanation().fits;
    if fits.is_empty() {
        return Err(Error::new("no sweep could be fitted"));
    }
    arguments.json.write("fits", &render::json::fits(fits))?;
    streams::print(&terminal::blocks(&describe::models(&report.inner), None, ""))
}

fn interpolate(FitArguments { x, y, evaluate, json, .. }: FitArguments) -> Result<(), Error> {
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
    streams::print(&format!("Polynomial: {formula}\n{values}"))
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
    fn load(&self, paths: &[PathBuf], input: &InputFlags, context: &Context) -> Result<Dataset, Error> {
        self.check(paths)?;
        context.load(paths, input, self.output.as_slice())
    }

    /// Writes an object with one key, if a file was named.
    fn write(&self, key: &str, results: &impl Serialize) -> Result<(), Error> {
        let Some(path) = &self.output else { return Ok(()) };
        files::write_all(&[(path.clone(), format!("{}\n", json!({ key: results })).into_bytes())])
    }
}
