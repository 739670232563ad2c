//! The flags that say what is written, and how it looks.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use crate::cli::values::{self, one_of};
use crate::model::{Error, Paper, PdfStandard, Presentation};
use crate::{files, load};

/// Which files are written, and how they look.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write a .pdf, .html, .md, .json or .csv file (repeatable) [default for report: report.pdf]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Vec<PathBuf>,
    /// Keep every figure as an SVG file in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub figures: Option<PathBuf>,
    /// List every case in the tables, changed or not, however many
    #[arg(long)]
    all_cases: bool,
    #[command(flatten)]
    pub document: DocumentFlags,
}

impl OutputFlags {
    /// The layout of a report made on this date, with the files that the flags name read in.
    pub fn presentation(&self, date: i64) -> Result<Presentation, Error> {
        let document = &self.document;
        let mut fonts = Vec::new();
        for folder in &document.font_dir {
            fonts.extend(load::fonts::in_folder(folder)?);
        }
        Ok(Presentation {
            title: document.title.clone(),
            note: document.note.clone(),
            logo: document.logo.as_deref().map(files::read).transpose()?,
            paper: document.paper,
            sign_off: document.sign_off.clone(),
            brief: document.brief,
            all_cases: self.all_cases,
            pdf_standards: document.pdf_standard.clone(),
            fonts,
            font_search: Some(load::fonts::covering),
            template: document.template.as_deref().map(load::template::read).transpose()?,
            date: Some(date),
        })
    }
}

/// How the document looks.
#[derive(Args)]
#[command(next_help_heading = "Document")]
pub struct DocumentFlags {
    /// Only the pages needed for the decision
    #[arg(long)]
    brief: bool,
    /// The document's title
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// A remark for the first page
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// A PNG, JPEG, GIF, WebP or SVG image for the first page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    logo: Option<PathBuf>,
    /// The size of the pages
    #[arg(long, default_value = "a4", value_parser = one_of(&[("a4", Paper::A4), ("letter", Paper::Letter)]))]
    paper: Paper,
    /// Add a line for this role's name, decision and date (repeatable)
    #[arg(long, value_name = "ROLE", value_parser = values::text)]
    sign_off: Vec<String>,
    /// Conform to a standard for archives (a-3b) or accessibility (ua-1)
    #[arg(long, value_name = "STANDARD", value_delimiter = ',', value_parser = one_of(&[
        ("a-3b", PdfStandard::A3b), ("ua-1", PdfStandard::Ua1),
    ]))]
    pdf_standard: Vec<PdfStandard>,
    /// A folder of fonts for scripts that the built-in ones lack (repeatable)
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    font_dir: Vec<PathBuf>,
    /// A folder of changed Typst templates; see `perfpress template`
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    template: Option<PathBuf>,
}
