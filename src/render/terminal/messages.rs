//! What goes to standard error: errors, warnings, the files read and the timings.

use std::time::Duration;

use anstyle::Style;
use indexmap::IndexMap;

use super::style::{BAD, DOUBT, HINT, paint};
use crate::display::{self, printable};
use crate::model::{Error, Run, Warning};

/// How many warnings of one code are shown before the rest are only counted.
const WARNINGS_OF_A_KIND: usize = 5;

/// An error with its remedy.
pub fn error(error: &Error) -> String {
    diagnostic(BAD, "error", &error.to_string(), error.hint.as_deref())
}

/// Warnings by code. A remedy is not repeated and, unless `all` are wanted, a flood is cut short.
pub fn warnings(warnings: &[Warning], all: bool) -> String {
    let mut by_code: IndexMap<&str, Vec<&Warning>> = IndexMap::new();
    warnings.iter().for_each(|warning| by_code.entry(warning.code).or_default().push(warning));
    let mut text = String::new();
    for (code, alike) in by_code {
        let (shown, rest) =
            alike.split_at(if all { alike.len() } else { alike.len().min(WARNINGS_OF_A_KIND) });
        for (at, warning) in shown.iter().enumerate() {
            let is_repeated = shown.get(at + 1).is_some_and(|next| next.hint == warning.hint);
            text += &coded(warning, warning.hint.as_deref().filter(|_| !is_repeated));
        }
        if !rest.is_empty() {
            let message = format!("{} more of these; -v lists them.", display::count(rest.len()));
            text += &diagnostic(DOUBT, &format!("warning[{code}]"), &message, None);
        }
    }
    text
}

fn coded(warning: &Warning, hint: Option<&str>) -> String {
    diagnostic(DOUBT, &format!("warning[{}]", warning.code), &warning.to_string(), hint)
}

fn diagnostic(style: Style, kind: &str, message: &str, hint: Option<&str>) -> String {
    let mut text = format!("{}: {message}\n", paint(style.bold(), kind));
    if let Some(hint) = hint {
        text += &format!("  {}: {}\n", paint(HINT, "hint"), printable(hint));
    }
    text
}

/// What a run was read from, and the files that were passed over.
pub fn files_read(run: &Run) -> String {
    let label = printable(&run.info.label);
    let (cases, files) =
        (display::counted(run.cases.len(), "case"), display::counted(run.info.files, "file"));
    let mut text = format!("{label}: {cases} from {files} ({})\n", run.info.formats.join(", "));
    for file in run.passed_over.iter() {
        text += &format!("{label}: passed over {}\n", printable(file));
    }
    text
}

/// The wall time of each stage.
pub fn timings(stages: &[(&str, Duration)]) -> String {
    let line = |(stage, time): &(&str, Duration)| {
        format!("{stage:<12} {:>9}\n", display::value(time.as_secs_f64(), "s"))
    };
    stages.iter().map(line).collect()
}
