//! `report`, `check` and `describe`: one pipeline with three ways to end on the terminal.

use std::mem::ManuallyDrop;

use super::arguments::{CompareArguments, DescribeArguments};
use super::context::Context;
use super::outputs::Outputs;
use crate::model::{Error, Report, Settings};
use crate::output::terminal::{self, Detail};
use crate::{analysis, load, output};

/// Writes the outputs, or `report.pdf` if none is named, and prints a short summary.
pub fn report(mut arguments: CompareArguments, context: &Context) -> Result<(), Error> {
    if arguments.flags.output.output.is_empty() {
        arguments.flags.output.output.push("report.pdf".into());
    }
    let outputs = plan(&arguments, context)?;
    let report = compare(&arguments, &outputs, context)?;
    summarise(report, &outputs, context)
}

/// Writes the outputs and prints the short summary.
pub fn summarise(report: Report, outputs: &Outputs, context: &Context) -> Result<(), Error> {
    let report = publish(report, outputs, context)?;
    context.say(|| terminal::render(&report, Detail::Summary, width()) + &terminal::written(&outputs.names()))
}

/// Prints the verdicts and returns whether the gate passed.
pub fn check(arguments: &CompareArguments, context: &Context) -> Result<bool, Error> {
    let outputs = plan(arguments, context)?;
    let report = compare(arguments, &outputs, context)?;
    if report.comparisons.is_empty() {
        let hint = match arguments.history.history {
            Some(_) => "A history can be checked from its second run on.",
            None => "Name the baseline and then the candidate, or give earlier runs with --history DIR.",
        };
        return Err(Error::new("`check` needs two runs, and found one").hint(hint));
    }
    let report = publish(report, &outputs, context)?;
    let detail = if outputs.presentation.all_cases { Detail::Everything } else { Detail::Changes };
    context.say(|| {
        terminal::render(&report, detail, width())
            + &terminal::written(&outputs.names())
            + &terminal::gate(&report.gate)
    })?;
    Ok(report.gate.passed)
}

/// Prints the cases' distributions.
pub fn describe(arguments: &DescribeArguments, context: &Context) -> Result<(), Error> {
    let DescribeArguments { runs, flags } = arguments;
    let outputs = Outputs::plan(&flags.output, runs, None, context)?;
    let settings = Settings { histograms: true, side_by_side: true, ..flags.settings(context) };
    let runs = context.load(runs, &flags.input, &outputs.paths())?;
    let report = context.stage("analyse", || analysis::analyse(runs, &settings))?;
    context.warn_without_verdicts(&report.warnings);
    outputs.write(&report, context)?;
    context.say(|| output::describe::render(&report) + &terminal::written(&outputs.names()))
}

fn plan(arguments: &CompareArguments, context: &Context) -> Result<Outputs, Error> {
    let history = arguments.history.history.as_deref();
    if history.is_none() && arguments.runs.is_empty() {
        return Err(Error::new("no run was given")
            .hint("Name the baseline and then the candidate, such as `old/ new/`, or give --history DIR."));
    }
    if history.is_none() && arguments.history.since.is_some() {
        return Err(
            Error::new("--since names a run of a history, and there is none").hint("Add --history DIR.")
        );
    }
    Outputs::plan(&arguments.flags.output, &arguments.runs, history, context)
}

fn compare(arguments: &CompareArguments, outputs: &Outputs, context: &Context) -> Result<Report, Error> {
    let CompareArguments { runs, flags, history } = arguments;
    let input = &flags.input;
    let settings = Settings { last: history.last, since: history.since.clone(), ..flags.settings(context) };
    let named = if runs.is_empty() { Vec::new() } else { context.load(runs, input, &outputs.paths())? };
    let Some(path) = &history.history else {
        return context.stage("analyse", || analysis::analyse(named, &settings));
    };
    let mut options = input.options(&outputs.paths());
    if !named.is_empty() {
        // They speak of the named runs.
        options.labels.clear();
        options.pick.clear();
    }
    let earlier = context.stage("read history", || load::history(path, history.last, &options))?;
    context.list_files(&earlier);
    context.stage("analyse", || analysis::history::analyse(earlier, named, &settings))
}

/// Warns and writes. The report is never freed: the process is about to end, which frees it faster.
fn publish(report: Report, outputs: &Outputs, context: &Context) -> Result<ManuallyDrop<Report>, Error> {
    let report = ManuallyDrop::new(report);
    context.warn(&report.warnings);
    outputs.write(&report, context)?;
    Ok(report)
}

/// The terminal's columns, if standard output is one.
fn width() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(columns, _)| columns.0.into())
}
