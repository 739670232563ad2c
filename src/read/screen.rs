//! Tells a file that never held results from one that has lost them.

use memchr::{memchr2_iter, memchr3_iter};
use serde::de::IgnoredAny;

use super::entry::Entry;
use super::formats::warnings::cut_short_error;
use super::formats::{ReadOptions, console, json, limits, split_extension};
use super::resemblance;
use crate::display::count;
use crate::model::{Error, Severity, Warning};

const MOVE_IT: &str = "Run the benchmark again, or move the file out of the run if it holds no results.";

/// The extensions of data that is not text.
const BINARY_DATA: [&str; 10] =
    ["parquet", "feather", "arrow", "xls", "ods", "sqlite", "zst", "xz", "bz2", "7z"];

/// The warning for a file that is not text.
pub fn binary(entry: &Entry) -> Option<Warning> {
    if entry.promises_results() {
        return Some(Warning::unreadable(Error::new("the file is not text").hint(MOVE_IT)));
    }
    let extension = entry.extension();
    BINARY_DATA.contains(&&*extension).then(|| {
        Warning::caution(
            "unrecognised",
            format!("The file may hold results, but .{extension} files are not read."),
        )
        .hint("Save the results as CSV or JSON, or move the file out of the run if it holds none.")
    })
}

/// The warning for a file above the size limit.
pub fn too_large(entry: &Entry) -> Warning {
    let message =
        format!("The file is past the limit of {} MiB after decompression.", limits::FILE_BYTES >> 20);
    let severity = if entry.promises_results() { Severity::Loss } else { Severity::Caution };
    let hint = "Split the file, or move it out of the run if it holds no results.";
    Warning { severity, ..Warning::loss("too-large", message).hint(hint) }
}

/// The warning for JSON that no harness wrote, and that is too large to be searched for records.
fn too_large_to_search() -> Warning {
    let limit = count(limits::TREE_VALUES);
    Warning::caution(
        "too-large",
        format!("The file is past the limit of {limit} values in JSON of no known format."),
    )
    .hint("Save its records as JSON Lines or CSV, or move it out of the run if it holds no results.")
}

/// Refuses a text of so many tiny pieces that parsing it would take many times its size in memory.
pub fn check_size(text: &str) -> Result<(), Error> {
    let check = |[a, b]: [u8; 2], limit, things| {
        let found = if text.len() > limit { memchr2_iter(a, b, text.as_bytes()).count() } else { 0 };
        limits::check(found, limit, things)
    };
    check(*b"{[", limits::OBJECTS, "objects and lists")?;
    check(*b",\n", limits::CELLS, "values and lines")
}

/// Refuses a table whose header, which may follow a few other lines, has too many columns to be taken for one.
fn check_width(text: &str) -> Result<(), Error> {
    let width = |line: &str| memchr3_iter(b',', b';', b'\t', line.as_bytes()).count() + 1;
    limits::check(text.lines().take(100).map(width).max().unwrap_or(0), limits::COLUMNS, "columns")
}

/// The warning for text in no known format, if it looks as though it was meant to be in one.
pub fn unrecognised(entry: &Entry, text: &str, options: &ReadOptions) -> Option<Warning> {
    let fault = match &*entry.extension() {
        _ if text.starts_with("version https://git-lfs") && entry.promises_results() => {
            let error = Error::new("the file is only a pointer to one in Git LFS");
            Some(Warning::unreadable(error.hint("Fetch the file itself with `git lfs pull`.")))
        }
        "csv" | "tsv" if check_width(text).is_err() => check_width(text).err().map(Warning::unreadable),
        _ if !entry.promises_results() => None,
        _ if text.trim().is_empty() => {
            Some(Warning::unreadable(Error::new("the file is empty").hint(MOVE_IT)))
        }
        "json" if json::count_values(text) > limits::TREE_VALUES => Some(too_large_to_search()),
        "json" => json::parse::<IgnoredAny>(text).err().map(Warning::unreadable),
        // rocfft-perf's reports leave the data of their histograms behind.
        "dat" if split_extension(&entry.name).0.starts_with("histogram") => return None,
        "dat" | "csv" | "tsv" if !text.contains('\n') => Some(Warning::unreadable(cut_short_error().line(1))),
        "dat" => Some(
            Warning::caution("unrecognised", "The file has no row of a name, a count and times.")
                .hint(MOVE_IT),
        ),
        // The reader of tables has judged these.
        "csv" | "tsv" => return options.readers.unmatched(&entry.name),
        _ => None,
    };
    fault.or_else(|| options.readers.unmatched(&entry.name)).or_else(|| console::advice(text)).or_else(|| {
        let file_name = entry.name.rsplit('/').next().unwrap_or_default();
        let line = resemblance::first_result_line(file_name, text)?;
        let warning =
            Warning::caution("unrecognised", "The file looks like results, but its format is not known.");
        Some(warning.hint("Declare a reader for it in perfpress.toml, or move it out of the run.").line(line))
    })
}
