//! The words by which a table's headers and cells are understood. Headers are in the form of [`Heading::key`].

use super::number;
use crate::read::formats::heading::Heading;

/// In order of preference.
pub const NAMES: &[&str] =
    &["name", "benchmark", "benchmark_name", "case", "case_name", "test", "test_name", "test_case"];
pub const REPLICATES: &[&str] = &["replicate", "rep", "repeat", "repetition", "trial", "round", "fork"];
pub const DATES: &[&str] = &["date", "datetime", "date_time", "timestamp", "day", "night"];
pub const COMMITS: &[&str] =
    &["commit", "commit_hash", "commit_id", "commit_sha", "git_commit", "git_sha", "sha", "revision"];
/// Titles that say nothing of what was measured.
pub const VALUES: &[&str] = &["value", "score", "result"];

/// Columns that differ from row to row without making a different case.
#[rustfmt::skip]
pub const BOOKKEEPING: &[&str] = &[
    "", "#", "unnamed_0", "index", "row", "iteration", "iter", "sample", "pid", "note", "notes", "comment",
    "comments",
];

/// Titles that plainly mean a duration, the most plainly first.
#[rustfmt::skip]
pub const DURATIONS: &[&str] = &[
    "time", "real_time", "wall_time", "walltime", "wall", "elapsed", "elapsed_time", "duration", "runtime",
    "latency", "median", "median_time", "mean", "mean_time", "avg", "average",
];

/// Whether the title is that of another column's spread, as `stddev` and `max_time` are.
pub fn is_spread(key: &str) -> bool {
    const SPREADS: &[&str] =
        &["stddev", "stdev", "std", "sd", "stderr", "sem", "error", "variance", "min", "max", "ci"];
    let (spreads, rest): (Vec<&str>, Vec<&str>) = key.split('_').partition(|word| SPREADS.contains(word));
    let rest = rest.join("_");
    !spreads.is_empty() && (rest.is_empty() || DURATIONS.contains(&&*rest) || VALUES.contains(&&*rest))
}

/// Whether a column with a unit could be an input of the benchmark, as `size (bytes)` is.
pub fn may_be_setting(heading: &Heading) -> bool {
    #[rustfmt::skip]
    const SETTINGS: &[&str] = &[
        "size", "length", "len", "input", "message", "msg", "block", "buffer", "payload", "chunk", "timeout",
        "interval", "clock", "frequency",
    ];
    heading.text.eq_ignore_ascii_case("bytes")
        || heading.key().split('_').any(|word| SETTINGS.contains(&word))
}

/// Whether the cell says that the benchmark failed.
pub fn is_failure(cell: &str) -> bool {
    is_among(cell, &["fail", "failed", "failure", "error", "crash", "crashed", "timeout", "oom"])
}

/// Whether the cell stands for no value.
pub fn is_blank(cell: &str) -> bool {
    is_among(cell, &["", "-", "--", "–", "—", "n/a", "na", "#n/a", "null", "none"])
}

/// Whether the cell starts a spreadsheet's closing row.
pub fn is_summary(cell: &str) -> bool {
    is_among(cell, &["total", "sum", "average", "mean", "median"])
}

/// Whether the cell can stand in a column of measurements, as a blank or a spreadsheet's error can.
pub fn fits_measurement(cell: &str) -> bool {
    is_blank(cell)
        || is_failure(cell)
        || number::is_number(cell)
        || cell.contains(|c: char| c.is_numeric() || c == '#')
}

fn is_among(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
