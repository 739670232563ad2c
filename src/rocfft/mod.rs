//! rocfft-perf's reporting commands, as a thin layer over the rest.

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs the arguments that follow `rocfft-perf` or `perfpress rocfft`.
pub fn main(_arguments: Vec<OsString>) -> ExitCode {
    ExitCode::from(2)
}
