//! A file of a run, and what its name says.

use std::path::{Path, PathBuf};

use super::formats::split_extension;

/// Documents, pictures, programs, and what rocfft-perf derives. Some of them quote results.
#[rustfmt::skip]
const OTHER_EXTENSIONS: &[&str] = &[
    "md", "markdown", "rst", "adoc", "html", "htm", "tex", "typ", "pdf", "docx", "ipynb", "svg", "png", "jpg",
    "jpeg", "gif", "css", "rs", "go", "py", "c", "cc", "cpp", "cu", "h", "hpp", "java", "cs", "sh", "toml",
    "yml", "yaml", "patch", "diff", "orig", "bak", "swp", "mdat", "sdat", "ptsdat",
];

/// A file to read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    /// Its path inside the run, with `/` between the parts; for a run of one file, that file's name.
    pub name: String,
    /// The user gave its path, so it is read whatever it is called.
    pub is_given: bool,
}

impl Entry {
    /// A file that lies directly in a run's folder.
    pub fn child(path: &Path) -> Self {
        Self {
            path: path.into(),
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            is_given: false,
        }
    }

    /// Its path as messages give it.
    pub fn shown(&self) -> String {
        self.path.to_string_lossy().into()
    }

    /// Its extension in lower case, looking through `.gz`.
    pub fn extension(&self) -> String {
        split_extension(&self.name).1.to_ascii_lowercase()
    }

    /// Whether its name promises results, so that finding none is a loss.
    pub fn promises_results(&self) -> bool {
        ["dat", "json", "jsonl", "ndjson", "csv", "tsv", "xml"].contains(&&*self.extension())
    }

    /// Whether a file that was found in a folder need not be opened.
    pub fn is_no_result_by_name(&self) -> bool {
        let stem = split_extension(&self.name).0;
        let is_editors = stem.starts_with("._") || stem.starts_with(".#") || self.name.ends_with('~');
        let extension = self.extension();
        // These usually hold settings.
        let is_named_as_results = ["toml", "yml", "yaml"].contains(&&*extension) && stem.contains("result");
        !self.is_given
            && !is_named_as_results
            && (is_editors || stem.eq_ignore_ascii_case("readme") || OTHER_EXTENSIONS.contains(&&*extension))
    }
}
