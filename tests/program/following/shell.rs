//! Runs scripts among stand-ins for other programs.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::support::Scratch;

/// Writes a script into the scratch folder's `bin`.
pub fn write_program(scratch: &Scratch, name: &str, script: &str) {
    let path = format!("bin/{name}");
    scratch.write(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(scratch.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// A shell in a folder of the scratch one, which finds those scripts and perfpress first, and none of the user's settings.
pub fn shell(scratch: &Scratch, folder: &str, script: &str) -> Command {
    let program = Path::new(env!("CARGO_BIN_EXE_perfpress")).parent().unwrap().display();
    let path = format!("{}:{program}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(scratch.path(folder)).env_clear().env("PATH", path);
    shell.env("HOME", scratch.path(".")).env("GIT_CONFIG_NOSYSTEM", "1");
    shell
}
