//! Everything that bears on a report's looks, and not on its numbers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Repository;
use crate::figures::{Extent, Palette};

/// How a report is laid out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Presentation {
    /// The title, instead of what was compared.
    pub title: Option<String>,
    /// A remark for the first page.
    pub note: Option<String>,
    /// The team's own text in Markdown, which follows the decision.
    pub commentary: Option<String>,
    /// The PDF has only the pages needed for the decision.
    pub brief: bool,
    /// Tables list every case, however many.
    pub all_cases: bool,
    /// When the report was made, in seconds since the Unix epoch.
    pub date: Option<i64>,
    /// The contents of a PNG, JPEG, GIF, WebP or SVG file.
    pub(crate) logo: Option<Vec<u8>>,
    pub(crate) palette: Palette,
    pub(crate) print: Print,
    /// Where commits link to.
    pub(crate) repository: Option<Repository>,
    pub(crate) mail_to: Vec<Mailbox>,
    pub(crate) mail_from: Option<Mailbox>,
}

/// A mail's sender or recipient.
#[derive(Clone, Debug)]
pub struct Mailbox {
    pub name: Option<String>,
    pub address: String,
}

impl Presentation {
    /// The figures of the PDF. A team's own templates may show any group in full.
    pub(crate) fn extent(&self) -> Extent {
        match self.print.template {
            _ if self.brief => Extent::Brief,
            _ if self.all_cases => Extent::Groups,
            Some(_) => Extent::Both,
            None => Extent::Short,
        }
    }
}

/// What concerns only the PDF.
#[derive(Clone, Debug, Default)]
pub struct Print {
    pub paper: Paper,
    /// The roles that sign the report.
    pub sign_off: Vec<String>,
    pub standards: Vec<PdfStandard>,
    /// The contents of the user's font files.
    pub fonts: Vec<Vec<u8>>,
    pub template: Option<Template>,
}

/// A user's folder of Typst templates.
#[derive(Clone, Debug, Default)]
pub struct Template {
    /// How messages name the folder.
    pub folder: String,
    /// Contents by path inside the folder, with `/` between its parts.
    pub files: BTreeMap<String, Vec<u8>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PdfStandard {
    #[value(name = "a-3b")]
    A3b,
    #[value(name = "ua-1")]
    Ua1,
}
