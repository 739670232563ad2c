//! Warnings and errors, on standard error and in the file that `--logfile` names.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::model::{Error, Warning};
use crate::render::terminal;
use crate::system::{files, streams};

/// Where messages go, and how many are wanted.
pub struct Log {
    /// `-v`.
    pub verbose: bool,
    pub file: Option<PathBuf>,
}

impl Log {
    /// Makes the log file, so that it is there even after a run with nothing to say.
    pub fn begin(&self) -> Result<(), Error> {
        let Some(path) = &self.file else { return Ok(()) };
        append(path, "").map_err(|cause| files::unwritable(path, &cause))
    }

    /// Gives every warning, however many: each names a row or a case that a script may depend on.
    pub fn warn(&self, warnings: &[Warning]) {
        self.write(&terminal::warnings(warnings, true));
    }

    /// Says why the command stopped.
    pub fn fail(&self, error: &Error) {
        self.write(&terminal::error(error));
    }

    fn write(&self, text: &str) {
        streams::eprint(text);
        if let Some(path) = &self.file {
            // The message is on standard error already.
            let _ = append(path, &anstream::adapter::strip_str(text).to_string());
        }
    }
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
}
