//! `record`: adds a run to a history, as a folder with the results and a `specs.txt`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::context::Context;
use super::flags::InputFlags;
use super::values;
use crate::display::{self, counted, printable};
use crate::model::{Error, Run, Severity, Specs, Warning};
use crate::read::{self, formats::RECORDED};
use crate::system::{files, machine, staging::Staging};

pub const EXAMPLES: &str = "\
Examples:
  perfpress record results/ --history history/
  perfpress record bench.json --history history/ --commit v6.2 --date 2026-11-01 --no-specs";

const SPECS_FILE: &str = "specs.txt";

/// The arguments of `record`.
#[derive(Args)]
pub struct RecordArguments {
    /// The folder or file of results; it is copied, and stays as it is
    #[arg(value_hint = ValueHint::AnyPath)]
    results: PathBuf,
    /// The history's folder, which is made if need be. The run is named after its day, or --label
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    history: Option<PathBuf>,
    /// The run's date, such as 2026-11-01 or 2026-11-01T02:30Z [default: that in the results, or now]
    #[arg(long, value_parser = values::date)]
    date: Option<i64>,
    /// The commit that was measured [default: that in the results, or the working directory's]
    #[arg(long, value_parser = values::text)]
    commit: Option<String>,
    /// Do not add this machine's specifications, as the results come from another
    #[arg(long)]
    no_specs: bool,
    #[command(flatten)]
    input: InputFlags,
}

pub fn run(arguments: &RecordArguments, context: &Context) -> Result<(), Error> {
    let history = (arguments.history.as_deref())
        .ok_or_else(|| Error::new("no history was given").hint("Name its folder with --history DIR."))?;
    check_paths(&arguments.results, history)?;
    let mut options = arguments.input.options(&[], context.readers());
    let labels = std::mem::take(&mut options.labels);
    let results = context.stage("read", || read::one_run(&arguments.results, &options))?;
    context
        .warn(&Vec::from_iter(results.warnings.iter().filter(|it| it.severity != Severity::Note).cloned()));

    let date = arguments.date.or(results.info.date).unwrap_or(context.date);
    let timestamp = display::timestamp(date)
        .ok_or_else(|| Error::new("the date is out of range").hint("Give --date."))?;
    let commit =
        arguments.commit.clone().or_else(|| results.info.commit.clone()).or_else(machine::checked_out_commit);
    let name = folder_name(history, &labels, &timestamp)?;

    files::create_folder(history)?;
    let staging = Staging::new(&history.join(&name))?;
    staging.copy(&arguments.results)?;
    let mut specs = match arguments.no_specs || has_specs(staging.path()) {
        true => Specs::new(),
        false => context.stage("probe", || machine::specs(machine::Part::All)),
    };
    let lines = [("date", Some(timestamp)), ("commit", commit.clone())];
    specs.insert(
        RECORDED.into(),
        lines.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect(),
    );
    add_specs(&staging.path().join(SPECS_FILE), &specs)?;
    check_copy(staging.path(), &results, date, &options)
        .map_err(|error| error.file(arguments.results.display().to_string()))?;
    let folder = staging.finish()?;

    match context.stage("read history", || check_order(history, &name, date, &options)) {
        Ok(warning) => context.warn(warning.as_slice()),
        Err(error) => {
            fs::remove_dir_all(&folder).map_err(|cause| files::unwritable(&folder, &cause))?;
            return Err(error);
        }
    }
    context.say(|| {
        let commit = commit.map_or("an unknown commit".into(), |commit| format!("commit {commit}"));
        let line =
            format!("Recorded {} of {commit} as {}", counted(results.cases.len(), "case"), folder.display());
        format!("{}\n", printable(&line))
    })
}

fn check_paths(results: &Path, history: &Path) -> Result<(), Error> {
    let (from, to) = (files::destination(results), files::destination(history));
    let (path, problem, hint) = if history.is_file() {
        (history, "is a file, and runs are recorded in a folder", "Name a folder with --history.")
    } else if to.starts_with(&from) {
        (history, "is inside the results", "Keep the results in a folder of their own.")
    } else if from.starts_with(&to) {
        (results, "is already in the history", "Have the benchmarks write outside it, and record that.")
    } else if results.exists() && !results.is_file() && !results.is_dir() {
        (results, "is not a regular file", "Save the results to a file first.")
    } else {
        return Ok(());
    };
    Err(Error::new(problem).hint(hint).file(path.display().to_string()))
}

/// The label, or else the day, with a number from the day's second run on.
fn folder_name(history: &Path, labels: &[String], timestamp: &str) -> Result<String, Error> {
    let is_free = |name: &String| history.join(name).symlink_metadata().is_err();
    match labels {
        [] => {
            let day = timestamp.split('T').next().unwrap_or(timestamp);
            let mut names =
                [day.to_owned()].into_iter().chain((2_u64..).map(|number| format!("{day}-{number}")));
            Ok(names.find(is_free).expect("the names have no end"))
        }
        [label]
            if label.starts_with('.') || label.contains(|c: char| "/\\:".contains(c) || c.is_control()) =>
        {
            Err(Error::new(format!("`{label}` cannot name a run's folder"))
                .hint("Give a --label with no slash or colon, and no dot at its start."))
        }
        [label] if is_free(label) => Ok(label.clone()),
        [label] => Err(Error::new(format!("the history already has a run named `{label}`"))
            .hint("Give another --label, or remove that run first.")),
        _ => Err(Error::new("one run is recorded at a time").hint("Give --label once.")),
    }
}

/// Whether the results come with the specifications of the machine that measured them.
fn has_specs(folder: &Path) -> bool {
    walkdir::WalkDir::new(folder).into_iter().flatten().any(|entry| entry.file_name() == SPECS_FILE)
}

/// Appends to the copy's `specs.txt`. Of two lines with one key, the later counts.
fn add_specs(path: &Path, specs: &Specs) -> Result<(), Error> {
    let present = if path.exists() { files::read(path)? } else { Vec::new() };
    // PowerShell's `>` writes UTF-16.
    let text = match encoding_rs::Encoding::for_bom(&present) {
        Some((encoding, _)) => encoding.decode(&present).0.as_bytes().to_vec(),
        None => present,
    };
    let gap = if text.last().is_some_and(|&last| last != b'\n') { "\n" } else { "" };
    files::write_all(&[(path.into(), [&text, gap.as_bytes(), machine::text(specs).as_bytes()].concat())])
}

/// A file that the user names is read whatever it is called, but one in a folder may be passed over.
fn check_copy(copy: &Path, results: &Run, date: i64, options: &read::Options) -> Result<(), Error> {
    let is_whole = |run: Run| run.cases.len() == results.cases.len() && run.info.date == Some(date);
    if read::one_run(copy, options).is_ok_and(is_whole) {
        return Ok(());
    }
    Err(Error::new("a copy in the history would not be read as these results are, so nothing was recorded")
        .hint("Give the file its format's extension, such as .json or .txt, and wait until it is complete."))
}

/// `check` judges a history's newest run, so recording any other must not go unnoticed.
fn check_order(
    history: &Path,
    name: &str,
    date: i64,
    options: &read::Options,
) -> Result<Option<Warning>, Error> {
    let runs = read::history(history, Some(2), options)?;
    let Some(newest) = runs.last().map(|run| &run.info) else { return Ok(None) };
    let label = &newest.label;
    match newest.date {
        // A lone run may be shown as the several that it holds.
        _ if label == name || (newest.date == Some(date) && runs.iter().all(|run| run.info.label != name)) => Ok(None),
        Some(later) if later >= date => {
            let message = format!("This run is not the history's newest, so `check` will judge {label} instead.");
            Ok(Some(Warning::caution("not-newest", message).hint("If it should be, record it with a later --date.")))
        }
        _ => Err(Error::new(format!(
            "some runs have no date, so names give the order, and `{name}` would come before `{label}`"
        ))
        .hint("Nothing was recorded. Give a --label that sorts last, or record the earlier runs in a new folder with --date.")
        .file(history.display().to_string())),
    }
}
