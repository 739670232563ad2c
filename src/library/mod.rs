//! The pipeline for other programs, and for the command line. Its types are opaque, so that the inside is free to change.

mod dataset;
mod views;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use self::dataset::{Dataset, Run};
pub use self::views::{Case, Comparison, Finding, RunView};
use crate::document::{Document, Medium, Presentation};
use crate::figures::{self, Extent, Figure, Palette};
use crate::model::{Decision, Error, Findings, Settings, Warning};
use crate::render::{csv, html, json, mail, markdown, terminal};
use crate::report::{self, initialised};
use crate::{judge, words};

/// A form in which a report can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Output {
    /// The typeset document. It needs the crate's `pdf` feature.
    Pdf,
    /// One web page that makes no request.
    Html,
    /// A summary for a pull request.
    Markdown,
    /// Every number and verdict, in fields that every later release keeps.
    Json,
    /// One row for each case.
    Csv,
    /// What `perfpress check` prints, without colours.
    Text,
    /// A mail with the summary as text and as HTML. With the `pdf` feature, the PDF is attached.
    Mail,
}

/// The verdicts on some runs, ready to be read or written out.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) inner: report::Report,
    json: OnceLock<Arc<[u8]>>,
    /// Those that were asked for first.
    figures: OnceLock<(Extent, Palette, Vec<Figure>)>,
}

impl Report {
    /// Compares each run with the first, or the newest with its history. One run alone is described.
    ///
    /// # Errors
    /// If a setting is out of range, a run is empty, or two runs have no case in common.
    pub fn new(dataset: Dataset, settings: &Settings) -> Result<Self, Error> {
        judge::judge(dataset.0, settings).map(Self::of)
    }

    pub(crate) fn of(findings: Findings) -> Self {
        Self { inner: report::Report::new(findings), json: OnceLock::new(), figures: OnceLock::new() }
    }

    /// The report on [`Dataset::read`].
    ///
    /// # Errors
    /// If a run has nothing readable, and as for [`Report::new`].
    pub fn from_runs(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        Self::new(Dataset::read(paths)?, settings)
    }

    /// The report on the newest run of a history, as `--history` makes it.
    ///
    /// # Errors
    /// If the directory holds no runs, and as for [`Report::new`].
    pub fn from_history(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, Error> {
        let dataset = Dataset::read_newest(path.as_ref(), None)?;
        let last = dataset.runs_of_history().max(settings.last);
        Self::new(dataset, &Settings { last, ..settings.clone() })
    }

    /// What the report comes to.
    pub fn decision(&self) -> Decision {
        self.inner.gate.decision
    }

    /// Why that is no pass, as phrases such as `59 cases regressed`.
    pub fn reasons(&self) -> Vec<String> {
        words::objections(self.inner.gate.split().0, &self.inner.findings)
    }

    /// Whether `perfpress check` would exit with 0.
    pub fn passed(&self) -> bool {
        self.inner.gate.passed
    }

    /// The runs, or a history's level and its newest run.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = RunView<'_>> {
        self.inner.findings.runs.iter().map(RunView)
    }

    /// Each candidate against its baseline.
    pub fn comparisons(&self) -> impl ExactSizeIterator<Item = Comparison<'_>> {
        let findings = &self.inner.findings;
        findings.comparisons.iter().map(move |inner| Comparison { inner, findings })
    }

    /// What the reader should know about the input and the statistics, the gravest first.
    pub fn warnings(&self) -> &[Warning] {
        &self.inner.findings.warnings
    }

    /// The contents of a file of that form. The same report and presentation give the same bytes.
    ///
    /// # Errors
    /// For a PDF, if Typst refuses the document or the `pdf` feature is off.
    pub fn render(&self, output: Output, presentation: &Presentation) -> Result<Vec<u8>, Error> {
        // A document lists its own warnings.
        let rendered = self.render_and_warn(output, presentation, &mut Vec::new());
        #[cfg(feature = "pdf")]
        crate::render::pdf::release_cache();
        rendered
    }

    /// Each figure as a file's name and an SVG image that stands alone.
    pub fn figures(&self) -> impl ExactSizeIterator<Item = (String, String)> {
        self.figure_files(&Presentation::default()).into_iter()
    }

    /// The contents of `report.json`.
    pub fn to_json(&self) -> Vec<u8> {
        self.json().to_vec()
    }

    /// The contents of `report.pdf`, with no date.
    ///
    /// # Errors
    /// As for [`Report::render`].
    pub fn to_pdf(&self) -> Result<Vec<u8>, Error> {
        self.render(Output::Pdf, &Presentation::default())
    }

    /// Like [`Report::render`], adding the warnings about glyphs and templates. Typst keeps its cache.
    pub(crate) fn render_and_warn(
        &self,
        output: Output,
        look: &Presentation,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<u8>, Error> {
        Ok(match output {
            Output::Pdf => self.typeset(look, warnings)?,
            Output::Html => {
                let figures = self.drawn(look, output);
                html::render(&Document::new(&self.inner, &figures, look, Medium::Html), &figures, look).into()
            }
            Output::Markdown => markdown::render(&self.document(look, Medium::Markdown)).into(),
            Output::Mail => {
                let pdf = cfg!(feature = "pdf").then(|| self.typeset(look, warnings)).transpose()?;
                mail::render(&self.document(look, Medium::Markdown), look, pdf)
            }
            Output::Json => self.to_json(),
            Output::Csv => csv::render(&self.inner.findings),
            Output::Text => {
                let document = self.document(look, Medium::Terminal);
                let styled =
                    terminal::render(&document, None, terminal::ALL_CASES) + &terminal::gate(&document);
                anstream::adapter::strip_str(&crate::display::inert(&styled)).to_string().into()
            }
        })
    }

    /// The document for a medium that has no figures.
    pub(crate) fn document(&self, look: &Presentation, medium: Medium) -> Document {
        Document::new(&self.inner, &[], look, medium)
    }

    pub(crate) fn json(&self) -> &Arc<[u8]> {
        initialised(&self.json, || json::render(&self.inner).into())
    }

    /// The figures that an output shows.
    pub(crate) fn drawn(&self, look: &Presentation, output: Output) -> Cow<'_, [Figure]> {
        let (extent, palette) =
            (if output == Output::Pdf { look.extent() } else { Extent::Groups }, look.palette);
        let draw = || figures::draw(&self.inner, extent, &palette, crate::document::spare_height);
        match initialised(&self.figures, || (extent, palette, draw())) {
            (drawn, colours, figures) if (*drawn, *colours) == (extent, palette) => Cow::Borrowed(figures),
            _ => Cow::Owned(draw()),
        }
    }

    /// Like [`Report::figures`], in a theme's colours.
    pub(crate) fn figure_files(&self, look: &Presentation) -> Vec<(String, String)> {
        let file =
            |figure: &Figure| (format!("{}.svg", figure.slug), figures::standalone(figure, &look.palette));
        self.drawn(look, Output::Html).iter().map(file).collect()
    }

    #[cfg(feature = "pdf")]
    fn typeset(&self, look: &Presentation, warnings: &mut Vec<Warning>) -> Result<Vec<u8>, Error> {
        crate::render::pdf::render(
            &self.inner,
            &self.drawn(look, Output::Pdf),
            self.json().clone(),
            look,
            crate::system::fonts::covering,
            warnings,
        )
    }

    #[cfg(not(feature = "pdf"))]
    fn typeset(&self, _: &Presentation, _: &mut Vec<Warning>) -> Result<Vec<u8>, Error> {
        Err(Error::new("this build of perfpress cannot write a PDF")
            .hint("Build it with the `pdf` feature, or name another output, such as `-o report.html`."))
    }
}
