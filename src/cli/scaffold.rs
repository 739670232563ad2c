//! The commands that set a project up: `init`, `template`, `specs`, `completions` and `man`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::arguments::Arguments;
use super::config;
use super::context::Context;
use crate::load;
use crate::model::Error;
use crate::output::files;
use crate::output::{pdf, terminal};

/// Writes the commented configuration file.
pub fn init(force: bool, context: &Context) -> Result<(), Error> {
    write_new(&[(config::FILE_NAME.into(), config::STARTER.into())], force)?;
    context.say(|| terminal::written(&[config::FILE_NAME.into()]))
}

/// Writes the built-in templates into a folder.
pub fn templates(folder: &Path, force: bool, context: &Context) -> Result<(), Error> {
    let files: Vec<_> = pdf::TEMPLATES.iter().map(|&(name, text)| (folder.join(name), text.into())).collect();
    write_new(&files, force)?;
    context.say(|| terminal::written(&[folder.display().to_string()]))
}

/// Writes files that are the user's to change, unless that would undo a change.
fn write_new(files: &[(PathBuf, Vec<u8>)], force: bool) -> Result<(), Error> {
    let is_changed = |(path, contents): &&(PathBuf, Vec<u8>)| {
        path.is_file() && !fs::read(path).is_ok_and(|present| present == *contents)
    };
    if let Some((path, _)) = files.iter().find(is_changed).filter(|_| !force) {
        return Err(Error::new("already exists with other contents, so nothing was written")
            .file(path.display().to_string())
            .hint("Add --force to replace it."));
    }
    files.iter().filter_map(|(path, _)| path.parent()).try_for_each(files::create_folder)?;
    files::write_all(files)
}

/// Prints or writes this machine's `specs.txt`.
pub fn specs(output: Option<PathBuf>, context: &Context) -> Result<(), Error> {
    let text = context.stage("probe", String::new);
    match output {
        Some(path) => files::write_all(&[(path, text.into())]),
        None => files::print(&text),
    }
}

/// Prints a shell's completion script.
pub fn completions(shell: clap_complete::Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "perfpress", &mut script);
    files::print(&String::from_utf8_lossy(&script))
}

/// Prints the main manual page, or writes it and each command's into a folder.
pub fn manual(folder: Option<&Path>, context: &Context) -> Result<(), Error> {
    let command = Arguments::command();
    let Some(folder) = folder else {
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page).expect("writing to memory cannot fail");
        return files::print(&String::from_utf8_lossy(&page));
    };
    files::create_folder(folder)?;
    clap_mangen::generate_to(command, folder).map_err(|cause| files::unwritable(folder, &cause))?;
    context.say(|| terminal::written(&[folder.display().to_string()]))
}
