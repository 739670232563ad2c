//! Errors and warnings, each with a place and a remedy.

use std::fmt;

use serde::Serialize;

use crate::display::{capitalised, printable};

/// Why no report could be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What went wrong, with no capital and no full stop.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The file at fault.
    pub file: Option<String>,
    /// The line at fault, from 1.
    pub line: Option<usize>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, file: None, line: None }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// `file:line: message`, without the hint.
impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        located(out, self.file.as_deref(), self.line, &self.message)
    }
}

impl std::error::Error for Error {}

/// How much a warning bears on the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Results were lost to an unreadable or cut file. In a candidate this fails the gate.
    Loss,
    /// A reason to doubt the verdict, shown on page one.
    Caution,
    /// Shown in the appendix.
    Note,
}

/// Something that the reader of a report should know about its input or its statistics.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Stable, in kebab case.
    pub code: &'static str,
    /// A sentence with a capital and a full stop.
    pub message: String,
    /// The remedy, as a sentence.
    pub hint: Option<String>,
    /// The file that it concerns.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: Option<usize>,
    /// How much it bears on the verdict.
    pub severity: Severity,
    /// The label of the run that it concerns.
    pub run: Option<String>,
}

impl Warning {
    pub(crate) fn note(code: &'static str, message: impl Into<String>) -> Self {
        let (message, severity) = (message.into(), Severity::Note);
        Self { code, message, hint: None, file: None, line: None, severity, run: None }
    }

    pub(crate) fn caution(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Caution, ..Self::note(code, message) }
    }

    pub(crate) fn loss(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Loss, ..Self::note(code, message) }
    }

    /// The loss of a file to an error.
    pub(crate) fn unreadable(Error { message, hint, file, line }: Error) -> Self {
        let message = capitalised(message.trim_end_matches('.')) + ".";
        Self { hint, file, line, ..Self::loss("unreadable", message) }
    }

    /// The same fault, where it leaves nothing to report on.
    pub(crate) fn into_error(self) -> Error {
        let Self { message, hint, file, line, .. } = self;
        let mut message = message.strip_suffix('.').unwrap_or(&message).to_owned();
        // `JSON` and `NaN` keep their capitals.
        if !message.chars().skip(1).take_while(char::is_ascii_alphabetic).any(char::is_uppercase) {
            message.get_mut(..1).map(str::make_ascii_lowercase);
        }
        Error { message, hint, file, line }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn run(self, label: &str) -> Self {
        Self { run: Some(label.into()), ..self }
    }
}

/// `file:line: message`, without the hint.
impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        located(out, self.file.as_deref(), self.line, &self.message)
    }
}

fn located(out: &mut fmt::Formatter, file: Option<&str>, line: Option<usize>, message: &str) -> fmt::Result {
    match (file.map(printable), line) {
        (Some(file), Some(line)) => write!(out, "{file}:{line}: ")?,
        (Some(file), None) => write!(out, "{file}: ")?,
        (None, Some(line)) => write!(out, "line {line}: ")?,
        (None, None) => {}
    }
    out.write_str(&printable(message))
}
