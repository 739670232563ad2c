//! The commands that set a project up: `init`, `template`, `specs`, `completions` and `man`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::arguments::Arguments;
use super::config;
use super::context::Context;
use crate::model::Error;
use crate::render::{templates::TEMPLATES, terminal};
use crate::system::machine;
use crate::system::{files, streams};

/// Writes the commented configuration file.
pub fn init(force: bool, context: &Context) -> Result<(), Error> {
    write_new(&[(config::FILE_NAME.into(), config::STARTER.into())], force)?;
    context.say(|| terminal::written(&[config::FILE_NAME.into()]))
}

/// Writes the built-in templates into a folder.
pub fn templates(folder: &Path, force: bool, context: &Context) -> Result<(), Error> {
    let files: Vec<_> = TEMPLATES.iter().map(|&(name, text)| (folder.join(name), text.into())).collect();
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
    let text = context.stage("probe", || machine::text(&machine::specs(machine::Part::All)));
    match output {
        Some(path) => files::write_all(&[(path, text.into())]),
        None => streams::print(&text),
    }
}

/// Prints a shell's completion script.
pub fn completions(shell: clap_complete::Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "perfpress", &mut script);
    streams::print(&String::from_utf8_lossy(&script))
}

/// Prints the main manual page, or writes it and each command's into a folder.
pub fn manual(folder: Option<&Path>, context: &Context) -> Result<(), Error> {
    let command = Arguments::command();
    let Some(folder) = folder else {
        let page = main_page(command).expect("writing to memory cannot fail");
        return streams::print(&String::from_utf8_lossy(&page));
    };
    files::create_folder(folder)?;
    clap_mangen::generate_to(command, folder).map_err(|cause| files::unwritable(folder, &cause))?;
    context.say(|| terminal::written(&[folder.display().to_string()]))
}

/// A page that is of use alone: the commands, then the flags of `report` and `check`.
fn main_page(mut command: Command) -> io::Result<Vec<u8>> {
    command.build();
    let report = Man::new(command.find_subcommand("report").expect("it is a command").clone());
    let program = Man::new(command);
    let mut page = Vec::new();
    program.render_title(&mut page)?;
    program.render_name_section(&mut page)?;
    program.render_synopsis_section(&mut page)?;
    program.render_subcommands_section(&mut page)?;
    report.render_options_section(&mut page)?;
    program.render_extra_section(&mut page)?;
    Ok(page)
}
