//! The sizes past which input is refused. Each is far above real use; docs/limits.md lists them.

use crate::display::count;
use crate::model::Error;

/// Bytes in a file, after decompression.
pub const FILE_BYTES: u64 = 512 << 20;
/// Bytes in all the archives of a run, unpacked. They are held in memory together.
pub const ARCHIVE_BYTES: u64 = 512 << 20;
/// Folders inside each other, below a run.
pub const DEPTH: usize = 64;
/// Bytes in a name. An FFT token for 512 devices has about 70,000.
pub const NAME_BYTES: usize = 100_000;
/// Bytes in the names of all a file's cases.
pub const ALL_NAMES_BYTES: usize = 100_000_000;
/// Cases in a file, over all the runs that it holds.
pub const CASES: usize = 1_000_000;
/// Cases of one run in a file. Judging a case takes several times the memory of reading it.
pub const RUN_CASES: usize = 500_000;
/// Samples of one case in one file.
pub const SAMPLES: usize = 10_000_000;
/// JSON objects and lists in a file; also the parameters, or the replicates, of all its cases.
pub const OBJECTS: usize = 5_000_000;
/// Samples in a file.
pub const FILE_SAMPLES: usize = 25_000_000;
/// Lines and comma-separated values in a file, together.
pub const CELLS: usize = 50_000_000;
/// Values that are held as a tree, at some 300 bytes each: JSON of no known format, or the input of a jq program.
pub const TREE_VALUES: usize = 3_000_000;
/// Matches of a declared reader's patterns in a file.
pub const MATCHES: usize = 1_000_000;
/// Columns in a table, and keys in a step of a log.
pub const COLUMNS: usize = 100_000;
/// Metrics of one benchmark in Go's output.
pub const METRICS: usize = 1_000;
/// Tables in a file.
pub const TABLES: usize = 1_000;
/// Columns of parameters in a table.
pub const PARAMETERS: usize = 64;
/// Warnings kept while a file is read.
pub const WARNINGS: usize = 10_000;

/// Refuses an amount above its limit. `things` is a plural phrase such as `samples of one case`.
pub fn check(amount: usize, limit: usize, things: &str) -> Result<(), Error> {
    if amount <= limit { Ok(()) } else { Err(refusal(limit, things)) }
}

#[cold]
fn refusal(limit: usize, things: &str) -> Error {
    Error::new(format!("the file is past the limit of {} {things}", count(limit)))
        .hint("Split the file, or move it out of the run if it holds no results.")
}

/// Refuses a name above [`NAME_BYTES`].
pub fn check_name(name: &str) -> Result<(), Error> {
    check(name.len(), NAME_BYTES, "bytes in a name")
}

/// Refuses more cases of one run than [`RUN_CASES`].
pub fn check_run(cases: usize) -> Result<(), Error> {
    check(cases, RUN_CASES, "cases in one run")
}

/// Counts what a reader keeps, so that it stops at a limit and not when memory runs out.
#[derive(Default)]
pub struct Tally {
    cases: usize,
    name_bytes: usize,
    samples: usize,
    replicates: usize,
}

impl Tally {
    /// Counts a new case.
    pub fn case(&mut self, name: &str) -> Result<(), Error> {
        self.cases += 1;
        self.name_bytes += name.len();
        check_name(name)?;
        check(self.name_bytes, ALL_NAMES_BYTES, "bytes in all its names")
            .and(check(self.cases, CASES, "cases"))
    }

    /// Counts new replicates of a case.
    pub fn replicates(&mut self, added: usize) -> Result<(), Error> {
        self.replicates += added;
        check(self.replicates, OBJECTS, "replicates over all its cases")
    }

    /// Counts `added` samples, which bring their case to `of_case`.
    pub fn samples(&mut self, added: usize, of_case: usize) -> Result<(), Error> {
        self.samples += added;
        check(of_case, SAMPLES, "samples of one case").and(check(self.samples, FILE_SAMPLES, "samples"))
    }
}
