//! The lines of a program's own print that look like results, and that no table took.

use super::printed::{LONGEST_LINE, NUMBER, has_time, is_chore, message};
use crate::display::count;
use crate::model::{Severity, Warning};
use crate::read::resemblance;

/// The warning about them, given the lines that were read. Where they are the greater part, it is a caution.
pub fn warning(text: &str, mut read: Vec<usize>) -> Option<Warning> {
    read.sort_unstable();
    let is_unread = |(text, line): &(&str, usize)| {
        read.binary_search(line).is_err() && text.len() <= LONGEST_LINE && holds_result(message(text))
    };
    let mut unread = text.lines().zip(1..).filter(is_unread);
    let (_, first) = unread.next()?;
    let others = unread.count();
    let message = match others {
        0 => "This line may hold a result, and was not read.".into(),
        _ => format!("This line and {} more may hold results, and were not read.", count(others)),
    };
    let warning = if others >= read.len() {
        Warning::caution("unclear-table", message)
    } else {
        Warning::note("lines-left-out", message)
    };
    Some(
        warning
            .hint("If that matters, read the file with a [[readers]] entry that has a `regex`.")
            .line(first),
    )
}

/// The same as a note, however many they are. A program that prints a CSV may well print its progress too.
pub fn note(text: &str, read: Vec<usize>) -> Option<Warning> {
    warning(text, read).map(|it| Warning { code: "lines-left-out", severity: Severity::Note, ..it })
}

/// Whether it has a time, a rate, or a number with more digits than a person would choose.
fn holds_result(line: &str) -> bool {
    let is_uneven = |found: regex::Captures| {
        found["number"].parse::<f64>().is_ok() && resemblance::is_unround(&found["number"])
    };
    (has_time(line) || NUMBER.captures_iter(line).any(is_uneven)) && !is_chore(line)
}
