//! The pipeline for other programs. The report is opaque, so that its inside is free to change.

use std::path::Path;

use crate::model::{self, Error, Presentation, Settings};
use crate::{analysis, figures, load, output};

/// The verdicts on some runs, ready to be written out.
///
/// Its numbers are in [`Report::to_json`], whose fields every later release keeps.
#[derive(Clone, Debug)]
pub struct Report(model::Report);

impl Report {
    /// Reads each directory or file as a run and compares it with the first. One run alone is described.
    ///
    /// # Errors
    /// If a setting is out of range, a run has nothing readable, or two runs have no case in common.
    pub fn from_runs(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned()));
        let runs = load::runs(&paths, &load::Options::default())?;
        analysis::analyse(runs, settings).map(Self)
    }

    /// Judges the newest run in a directory of runs against the earlier ones.
    ///
    /// # Errors
    /// If a setting is out of range, or the directory holds no runs.
    pub fn from_history(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        let history = load::history(path.as_ref(), settings.last, &load::Options::default())?;
        analysis::history::analyse(history, Vec::new(), settings).map(Self)
    }

    /// Whether `perfpress check` would pass.
    pub fn passed(&self) -> bool {
        self.0.gate.passed
    }

    /// The contents of `report.json`.
    pub fn to_json(&self) -> Vec<u8> {
        output::json::render(&self.0)
    }

    /// The contents of `report.pdf`. It bears no date, so the same runs give the same bytes.
    ///
    /// # Errors
    /// If Typst refuses the document.
    pub fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        let presentation =
            Presentation { font_search: Some(load::fonts::covering), ..Presentation::default() };
        let typeset =
            output::pdf::render(&self.0, &figures::draw(&self.0, false), &self.to_json(), &presentation);
        output::pdf::release_cache();
        // The document lists its own warnings.
        typeset.map(|(pdf, _)| pdf)
    }
}
