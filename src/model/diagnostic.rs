//! Errors and warnings, each with a place and a remedy.

use std::fmt;

use serde::Serialize;

use super::display::{count, printable, shortened};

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
    /// A message that was written as a sentence loses its capital and its full stop.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        let message = match message.strip_suffix('.').filter(|rest| !rest.ends_with(['.', ' ', '/'])) {
            // `JSON` and `NaN` keep their capitals.
            Some(rest)
                if rest.chars().skip(1).take_while(char::is_ascii_alphabetic).any(char::is_uppercase) =>
            {
                rest.into()
            }
            Some(rest) => with_first(rest, char::to_ascii_lowercase),
            None => message,
        };
        Self { message, hint: None, file: None, line: None }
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
pub enum Severity {
    /// Results were lost to an unreadable or cut file. In a candidate this fails the gate.
    Loss,
    /// A reason to doubt the verdict, shown on page one.
    Caution,
    /// Shown in the appendix.
    Note,
}

/// Something that the reader of a report should know about its input or its statistics.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    /// Stable, in kebab case.
    pub code: &'static str,
    /// A sentence with a capital and a full stop.
    pub message: String,
    /// The remedy, as a sentence.
    pub hint: Option<String>,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub severity: Severity,
    /// The label of the run that it concerns.
    pub run: Option<String>,
}

impl Warning {
    pub fn note(code: &'static str, message: impl Into<String>) -> Self {
        let (message, severity) = (message.into(), Severity::Note);
        Self { code, message, hint: None, file: None, line: None, severity, run: None }
    }

    pub fn caution(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Caution, ..Self::note(code, message) }
    }

    pub fn loss(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Loss, ..Self::note(code, message) }
    }

    /// The loss of a file to an error.
    pub(crate) fn unreadable(Error { message, hint, file, line }: Error) -> Self {
        let message = with_first(message.trim_end_matches('.'), char::to_ascii_uppercase) + ".";
        Self { hint, file, line, ..Self::loss("unreadable", message) }
    }

    /// The same fault, where it leaves nothing to report on.
    pub(crate) fn into_error(self) -> Error {
        let Self { message, hint, file, line, .. } = self;
        Error { hint, file, line, ..Error::new(message) }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub fn line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// `file:line: message`, without the hint.
impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        located(out, self.file.as_deref(), self.line, &self.message)
    }
}

/// Names for a message: the first few, and a count of the rest.
pub fn listed(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<_> = names.iter().take(most).map(|name| shortened(name.as_ref(), 200)).collect();
    match (&shown[..], names.len() - shown.len()) {
        ([first @ .., last], 0) if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        (_, 0) => shown.concat(),
        (_, rest) => format!("{} and {} more", shown.join(", "), count(rest)),
    }
}

fn with_first(text: &str, change: fn(&char) -> char) -> String {
    let mut chars = text.chars();
    chars.next().iter().map(change).chain(chars).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_have_one_form() {
        for (given, shown) in [
            ("The file is cut short.", "the file is cut short"),
            ("NaN is no time.", "NaN is no time"),
            ("Typst refused the document", "Typst refused the document"),
            ("nothing is readable in ..", "nothing is readable in .."),
        ] {
            assert_eq!(Error::new(given).message, shown);
        }
    }
}
