//! The flags that say what is written, and how it looks.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use crate::cli::values::{self};
use crate::document::{Mailbox, Paper, PdfStandard, Presentation, Print, Repository};
use crate::model::Error;
use crate::system::files;

/// Which files are written, and how they look.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write a .pdf, .html, .md, .json, .csv or .eml file (repeatable) [default for report: report.pdf]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Vec<PathBuf>,
    /// Keep every figure as an SVG file in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub figures: Option<PathBuf>,
    /// List every case in the tables, changed or not, however many
    #[arg(long)]
    all_cases: bool,
    /// Link commits to this repository on GitHub or GitLab
    #[arg(long, value_name = "URL")]
    repo_url: Option<Repository>,
    /// Address the .eml output, for `sendmail -t` (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = values::mailbox, value_delimiter = ',')]
    mail_to: Vec<Mailbox>,
    /// Its sender, where the one that sendmail fills in will not do
    #[arg(long, value_name = "ADDRESS", value_parser = values::mailbox)]
    mail_from: Option<Mailbox>,
    #[command(flatten)]
    pub document: DocumentFlags,
}

impl OutputFlags {
    /// The layout of a report made on this date, with the files that the flags name read in.
    pub fn presentation(&self, date: i64) -> Result<Presentation, Error> {
        let document = &self.document;
        #[cfg(feature = "pdf")]
        let fonts = document
            .font_dir
            .iter()
            .map(|it| crate::system::fonts::in_folder(it))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        #[cfg(not(feature = "pdf"))]
        let fonts = Vec::new();
        let template = document.template.as_deref().map(crate::system::template::read).transpose()?;
        #[cfg(feature = "pdf")]
        let palette = template.as_ref().map(crate::render::pdf::palette).unwrap_or_default();
        #[cfg(not(feature = "pdf"))]
        let palette = crate::figures::Palette::default();
        Ok(Presentation {
            title: document.title.clone(),
            note: document.note.clone(),
            logo: document.logo.as_deref().map(files::read).transpose()?,
            commentary: document.commentary.as_deref().map(commentary).transpose()?,
            palette,
            brief: document.brief,
            all_cases: self.all_cases,
            date: Some(date),
            repository: self.repo_url.clone(),
            mail_to: self.mail_to.clone(),
            mail_from: self.mail_from.clone(),
            print: Print {
                paper: document.paper,
                sign_off: document.sign_off.clone(),
                standards: document.pdf_standard.clone(),
                fonts,
                template,
            },
        })
    }
}

/// The text of a Markdown file, in whatever encoding it was saved.
fn commentary(path: &Path) -> Result<String, Error> {
    /// Some 60 pages.
    const LONGEST: usize = 256 << 10;
    let refusal = |problem: &str, hint| Err(Error::new(problem).file(path.display().to_string()).hint(hint));
    match crate::read::text(files::read(path)?) {
        text if text.contains('\0') || text.starts_with("%PDF-") => {
            refusal("is not text", "Give --commentary a Markdown or plain text file.")
        }
        text if text.len() > LONGEST => refusal("has more than 256 KiB", "Shorten it, and link to the rest."),
        text => Ok(text),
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
    /// A Markdown file whose text, lists and tables follow the decision
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub commentary: Option<PathBuf>,
    /// A PNG, JPEG, GIF, WebP or SVG image for the first page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    logo: Option<PathBuf>,
    /// The size of the pages
    #[arg(long, default_value = "a4")]
    paper: Paper,
    /// Add a line for this role's name, decision and date (repeatable)
    #[arg(long, value_name = "ROLE", value_parser = values::text)]
    sign_off: Vec<String>,
    /// Conform to a standard for archives (a-3b) or accessibility (ua-1)
    #[arg(long, value_name = "STANDARD", value_delimiter = ',')]
    pdf_standard: Vec<PdfStandard>,
    /// A folder of fonts for scripts that the built-in ones lack (repeatable)
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    font_dir: Vec<PathBuf>,
    /// A folder of changed Typst templates; see `perfpress template`
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    template: Option<PathBuf>,
}
