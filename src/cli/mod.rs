//! The command line: arguments, the configuration file, progress and the exit status.

use std::process::ExitCode;

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    ExitCode::from(2)
}
