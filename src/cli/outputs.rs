//! The files of a report: checked before the work starts, and written together when it is done.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::flags::OutputFlags;
use crate::model::{Error, Figure, Presentation, Report};
use crate::output::{csv, html, json, markdown, pdf};
use crate::{figures, files};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Pdf,
    Html,
    Markdown,
    Json,
    Csv,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Error> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
            "pdf" => Ok(Self::Pdf),
            "html" | "htm" => Ok(Self::Html),
            "md" | "markdown" => Ok(Self::Markdown),
            "json" => Ok(Self::Json),
            "csv" => Ok(Self::Csv),
            _ => Err(Error::new("the extension names no output format")
                .file(path.display().to_string())
                .hint("End the name in .pdf, .html, .md, .json or .csv.")),
        }
    }
}

/// The outputs that a command is going to write.
pub struct Outputs {
    files: Vec<(PathBuf, Format)>,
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
        let mut files: Vec<(PathBuf, Format)> = Vec::new();
        for path in &flags.output {
            let format = Format::of(path)?;
            check_outside(path, runs)?;
            // A history's runs are its children, and a document beside them is never taken for one.
            let is_document = matches!(format, Format::Pdf | Format::Html | Format::Markdown);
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
        let wants = |formats: &[Format]| self.files.iter().any(|(_, format)| formats.contains(format));
        let look = &self.presentation;
        let mut drawn = Vec::new();
        if self.figure_folder.is_some() || wants(&[Format::Pdf, Format::Html]) {
            let brief = look.brief && self.figure_folder.is_none() && !wants(&[Format::Html]);
            drawn = context.stage("draw", || figures::draw(report, brief));
        }
        let mut json = Vec::new();
        if wants(&[Format::Pdf, Format::Json]) {
            json = context.stage("json", || json::render(report));
        }

        let mut rendered = Vec::new();
        for (path, format) in &self.files {
            let contents = match format {
                Format::Pdf => {
                    let (pdf, warnings) =
                        context.stage("typeset", || pdf::render(report, &drawn, &json, look))?;
                    context.warn(&warnings);
                    pdf
                }
                Format::Html => context.stage("html", || html::render(report, &drawn, look)).into(),
                Format::Markdown => context.stage("markdown", || markdown::render(report, look)).into(),
                Format::Csv => context.stage("csv", || csv::render(report)),
                Format::Json => json.clone(),
            };
            rendered.push((path.clone(), contents));
        }
        if let Some(folder) = &self.figure_folder {
            files::create_folder(folder)?;
            let file = |figure: &Figure| {
                (folder.join(format!("{}.svg", figure.slug)), figures::standalone(figure).into())
            };
            rendered.extend(drawn.iter().map(file));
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
