//! Standard output and standard error.

use std::io::{self, ErrorKind, Write};

use super::files::reason;
use crate::model::Error;

/// Writes to standard output, with styles only where they are wanted. A closed pipe is no error.
pub fn print(text: &str) -> Result<(), Error> {
    match write_styled(io::stdout().lock(), anstream::AutoStream::choice(&io::stdout()), text) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("standard output cannot be written: {}", reason(&cause))))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn eprint(text: &str) {
    let _ = write_styled(io::stderr().lock(), anstream::AutoStream::choice(&io::stderr()), text);
}

fn write_styled(mut stream: impl Write, choice: anstream::ColorChoice, text: &str) -> io::Result<()> {
    let text = &*crate::display::inert(text);
    // Stripped beforehand, so that the text goes out in one write and not in one for each style.
    match choice {
        anstream::ColorChoice::Never => {
            stream.write_all(anstream::adapter::strip_str(text).to_string().as_bytes())
        }
        _ => stream.write_all(text.as_bytes()),
    }?;
    stream.flush()
}
