//! The specifications of the machine that this program runs on, and their form as a `specs.txt`.

mod device;
mod host;
mod program;

use std::fmt::Write;

use crate::display::printable;
use crate::model::Specs;

/// The section on the processor, the memory and the system.
pub const HOST: &str = "Host info";

/// The section on the GPUs.
pub const DEVICE: &str = "Device info";

/// Keys, each with its value if that could be found.
type Facts = Vec<(&'static str, Option<String>)>;

/// What to look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    All,
    Host,
    Device,
}

/// What can be found out, under rocfft-perf's keys where it has them. The rest is left out.
pub fn specs(part: Part) -> Specs {
    let host = if part == Part::Device { Vec::new() } else { host::facts() };
    let device = if part == Part::Host { Vec::new() } else { device::facts() };
    let mut specs = Specs::new();
    for (section, facts) in [(HOST, host), (DEVICE, device)] {
        for (key, value) in facts {
            if let Some(value) = value.as_deref().map(str::trim).filter(|value| !value.is_empty()) {
                specs.entry(section.into()).or_default().insert(key.into(), value.into());
            }
        }
    }
    specs
}

/// The commit of the Git repository that the working directory is in.
pub fn checked_out_commit() -> Option<String> {
    let answer =
        program::ask("git", &["rev-parse", "--verify", "--quiet", "HEAD"], program::PATIENCE).ok()?;
    Some(answer.trim().to_owned()).filter(|commit| !commit.is_empty())
}

/// The contents of a `specs.txt`: each section's entries are indented, with their values aligned.
pub fn text(specs: &Specs) -> String {
    let mut text = String::new();
    for (section, entries) in specs {
        let _ = writeln!(text, "{section}:");
        let width = entries.keys().map(|key| key.len() + 1).max().unwrap_or(0);
        for (key, value) in entries {
            let _ = writeln!(text, "    {:width$} {}", format!("{key}:"), printable(value));
        }
    }
    text
}

/// A size as rocfft-perf writes it.
fn gibibytes(bytes: u64) -> String {
    format!("{:.2} GiB", bytes as f64 / f64::from(1 << 30))
}
