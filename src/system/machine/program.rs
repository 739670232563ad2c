//! Asks another program a question, without hanging if that does.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// Waking eight idle GPUs takes a few seconds; a stuck driver takes for ever.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// Far more than any answer, and a bound on a program that never stops writing.
const LONGEST_ANSWER: u64 = 1 << 20;

/// Why there is no answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Silence {
    NotInstalled,
    TimedOut,
}

/// The standard output of a program on the path, whatever its exit status: the GPU tools fail as a
/// whole when one of the values asked for is not supported.
pub fn ask(program: &str, arguments: &[&str], limit: Duration) -> Result<String, Silence> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|_| Silence::NotInstalled)?;
    // The limit is on the answer and not on the process: a script that has ended may leave its pipe open.
    let (sender, receiver) = mpsc::channel();
    if let Some(stdout) = child.stdout.take() {
        thread::spawn(move || {
            let mut bytes = Vec::new();
            let _ = stdout.take(LONGEST_ANSWER).read_to_end(&mut bytes);
            sender.send(String::from_utf8_lossy(&bytes).into_owned())
        });
    }
    let answer = receiver.recv_timeout(limit).map_err(|_| Silence::TimedOut);
    let _ = child.kill();
    // Apart, because a process that is stuck in a driver outlives even that signal.
    thread::spawn(move || child.wait());
    answer
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_hangs_is_given_up_on() {
        assert_eq!(ask("sleep", &["600"], Duration::from_millis(20)), Err(Silence::TimedOut));
    }
}
