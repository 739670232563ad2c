//! Everything that bears on a report's looks, and not on its numbers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Finds font files that cover some of the given characters.
pub type FontSearch = fn(&[char]) -> Vec<Vec<u8>>;

/// How a report is laid out.
#[derive(Clone, Debug, Default)]
pub struct Presentation {
    pub title: Option<String>,
    pub note: Option<String>,
    /// The contents of a PNG, JPEG, GIF, WebP or SVG file.
    pub logo: Option<Vec<u8>>,
    pub paper: Paper,
    /// The roles that sign the report.
    pub sign_off: Vec<String>,
    /// The decision pages only.
    pub brief: bool,
    /// Tables list every case, however many.
    pub all_cases: bool,
    pub pdf_standards: Vec<PdfStandard>,
    /// The contents of the user's font files.
    pub fonts: Vec<Vec<u8>>,
    /// Asked only for characters that no other font has.
    pub font_search: Option<FontSearch>,
    pub template: Option<Template>,
    /// When the report was made, in seconds since the Unix epoch.
    pub date: Option<i64>,
}

/// A user's folder of Typst templates.
#[derive(Clone, Debug, Default)]
pub struct Template {
    /// How messages name the folder.
    pub folder: String,
    /// Contents by path inside the folder, with `/` between its parts.
    pub files: BTreeMap<String, Vec<u8>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum PdfStandard {
    /// For archives.
    #[serde(rename = "a-3b")]
    A3b,
    /// For accessibility.
    #[serde(rename = "ua-1")]
    Ua1,
}
