//! Tells a file that never held results from one that has lost them.

use memchr::memchr2_iter;
use serde::de::IgnoredAny;

use super::entry::Entry;
use super::formats::warnings::cut_short_error;
use super::formats::{console, json, limits, split_extension};
use crate::model::{Error, Severity, Warning};

const MOVE_IT: &str = "Run the benchmark again, or move the file out of the run if it holds no results.";

/// Whether the text is a JSON or CSV report that this program wrote.
pub fn is_own_report(text: &str) -> bool {
    let is_json = text.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with("\"schema\":"))
        && json::has_keys(&text[..text.floor_char_boundary(200)], &["version", "settings"]);
    is_json
        || text.starts_with("baseline_run,candidate_run,group,")
        || text.starts_with("described_run,group,")
}

/// The warning for a file that is not text.
pub fn binary(entry: &Entry) -> Option<Warning> {
    entry.promises_results().then(|| Warning::unreadable(Error::new("the file is not text").hint(MOVE_IT)))
}

/// The warning for a file above the size limit.
pub fn too_large(entry: &Entry) -> Warning {
    let message =
        format!("The file is past the limit of {} MiB after decompression.", limits::FILE_BYTES >> 20);
    let severity = if entry.promises_results() { Severity::Loss } else { Severity::Caution };
    let hint = "Split the file, or move it out of the run if it holds no results.";
    Warning { severity, ..Warning::loss("too-large", message).hint(hint) }
}

/// Refuses a text of so many tiny pieces that parsing it would take many times its size in memory.
pub fn check_size(text: &str) -> Result<(), Error> {
    let check = |[a, b]: [u8; 2], limit, things| {
        let found = if text.len() > limit { memchr2_iter(a, b, text.as_bytes()).count() } else { 0 };
        limits::check(found, limit, things)
    };
    check(*b"{[", limits::OBJECTS, "objects and lists")?;
    check(*b",\n", limits::FILE_SAMPLES, "values and lines")
}

/// The warning for text in no known format, if it looks as though it was meant to be in one.
pub fn unrecognised(entry: &Entry, text: &str) -> Option<Warning> {
    if !entry.promises_results() {
        return console::advice(text);
    }
    if text.trim().is_empty() {
        return Some(Warning::unreadable(Error::new("the file is empty").hint(MOVE_IT)));
    }
    match &*entry.extension() {
        "json" => json::parse::<IgnoredAny>(text).err().map(Warning::unreadable),
        // rocfft-perf's reports leave the data of their histograms behind.
        "dat" if split_extension(&entry.name).0.starts_with("histogram") => None,
        "dat" | "csv" | "tsv" if !text.contains('\n') => Some(Warning::unreadable(cut_short_error().line(1))),
        "dat" => Some(
            Warning::caution("unrecognised", "The file has no row of a name, a count and times.")
                .hint(MOVE_IT),
        ),
        _ => None,
    }
}
