//! The files of a report: checked before the work starts, and written together when it is done.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::flags::OutputFlags;
use crate::document::Presentation;
use crate::library::{Output, Report};
use crate::model::{Error, Warning};
use crate::system::files;

fn form_of(path: &Path) -> Result<Output, Error> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
        "pdf" => Ok(Output::Pdf),
        "html" | "htm" => Ok(Output::Html),
        "md" | "markdown" => Ok(Output::Markdown),
        "json" => Ok(Output::Json),
        "eml" => Ok(Output::Mail),
        "csv" => Ok(Output::Csv),
        _ => Err(Error::new("the extension names no output format")
            .file(path.display().to_string())
            .hint("End the name in .pdf, .html, .md, .json, .csv or .eml.")),
    }
}

/// The outputs that a command is going to write.
pub struct Outputs {
    files: Vec<(PathBuf, Output)>,
    figure_folder: Option<PathBuf>,
    /// How they are laid out.
    pub presentation: Presentation,
}

impl Outputs {
    /// Finds whatever would keep an output from being written, short of a full disk.
    pub fn plan(
        flags: &OutputFlags,
        runs: &[PathBuf],
        history: Option<&Path>,
        context: &Context,
    ) -> Result<Self, Error> {
        let mut files: Vec<(PathBuf, Output)> = Vec::new();
        for path in &flags.output {
            let format = form_of(path)?;
            check_outside(path, runs)?;
            check_outside(path, flags.document.commentary.as_slice())?;
            // A history's runs are its children, and a document beside them is never taken for one.
            let is_document = matches!(format, Output::Pdf | Output::Html | Output::Markdown);
            if let Some(history) = history.filter(|history| !(is_document && is_child(path, history))) {
                check_outside(path, &[history])?;
            }
            files::check_writable(path)?;
            if files.iter().all(|(earlier, _)| earlier != path) {
                files.push((path.clone(), format));
            }
        }
        if let Some(folder) = &flags.figures {
            check_outside(folder, runs)?;
            check_outside(folder, history.as_slice())?;
            check_folder(folder)?;
        }
        Ok(Self {
            files,
            figure_folder: flags.figures.clone(),
            presentation: flags.presentation(context.date)?,
        })
    }

    /// The paths of the files, without the figures.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|(path, _)| path.clone()).collect()
    }

    /// What [`Self::write`] writes, as the user named it.
    pub fn names(&self) -> Vec<String> {
        self.paths().iter().chain(&self.figure_folder).map(|path| path.display().to_string()).collect()
    }

    /// Renders every output, and only then replaces the files.
    pub fn write(&self, report: &Report, context: &Context) -> Result<(), Error> {
        let wants = |output| self.files.iter().any(|file| file.1 == output);
        // Ahead of the outputs that share them, so that each has a time of its own.
        if self.figure_folder.is_some() || wants(Output::Html) {
            context.stage("draw", || report.drawn(&self.presentation, Output::Html));
        } else if wants(Output::Pdf) {
            context.stage("draw", || report.drawn(&self.presentation, Output::Pdf));
        }
        if wants(Output::Pdf) {
            context.stage("json", || report.json());
        }
        let (mut rendered, mut warnings) = (Vec::new(), Vec::new());
        for &(ref path, output) in &self.files {
            let stage = match output {
                Output::Pdf | Output::Mail => "typeset",
                Output::Json => "json",
                _ => "render",
            };
            rendered.push((
                path.clone(),
                context.stage(stage, || report.render_and_warn(output, &self.presentation, &mut warnings))?,
            ));
        }
        // A mail holds the PDF, whose warnings may so come twice.
        let is_first = |&(at, warning): &(usize, &Warning)| !warnings[..at].contains(warning);
        context.warn(&Vec::from_iter(warnings.iter().enumerate().filter(is_first).map(|(_, it)| it.clone())));
        if let Some(folder) = &self.figure_folder {
            files::create_folder(folder)?;
            let figures = report.figure_files(&self.presentation).into_iter();
            rendered.extend(figures.map(|(name, svg)| (folder.join(name), svg.into())));
        }
        if rendered.is_empty() { Ok(()) } else { context.stage("write", || files::write_all(&rendered)) }
    }
}

/// Refuses an output that is an input or lies inside one, where a later report would find it.
pub fn check_outside(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<(), Error> {
    let target = files::destination(output);
    for input in inputs.iter().map(AsRef::as_ref) {
        // An input that does not exist is the loader's to explain.
        let Some(found) = input.canonicalize().ok().filter(|found| target.starts_with(found)) else {
            continue;
        };
        let error = if found == target {
            Error::new("is an input, and inputs are never overwritten").hint("Give the output another name.")
        } else {
            let beside = found.with_file_name(target.file_name().unwrap_or_default());
            let flag = if output.extension().is_some() { "-o" } else { "--figures" };
            Error::new(format!("is inside `{}`, and nothing is written into a run", input.display()))
                .hint(format!("Name a path outside it, such as `{flag} {}`.", beside.display()))
        };
        return Err(error.file(output.display().to_string()));
    }
    Ok(())
}

fn is_child(path: &Path, folder: &Path) -> bool {
    files::destination(path).parent() == Some(&files::destination(folder))
}

/// Fails if the folder can be neither written nor made, without making it yet.
fn check_folder(folder: &Path) -> Result<(), Error> {
    let target = files::destination(folder);
    let existing = target.ancestors().find(|path| path.exists()).unwrap_or(&target);
    files::check_writable(&existing.join("figure.svg"))
        .map_err(|error| error.file(folder.display().to_string()))
}
