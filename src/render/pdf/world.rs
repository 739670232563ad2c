//! All that Typst can see: the templates, the report's data and the fonts, held in memory.
//!
//! Nothing here reads the disk or the network, so neither can a template.

use std::path::PathBuf;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt};

use crate::document::Template;
use crate::render::templates::TEMPLATES;

/// Where templates find the whole report.
pub const REPORT_PATH: &str = "/data/report.json";

/// Where typesetting begins.
pub const MAIN_PATH: &str = "/builtin/main.typ";

/// Kept out of the templates, so that a changed copy cannot lose the commentary or the attachment.
const MAIN: &str = r#"#include "/report.typ"
#import "prose.typ": unplaced-commentary
#unplaced-commentary
#pdf.attach(
  "/report.json",
  read("/data/report.json", encoding: none),
  relationship: "data",
  mime-type: "application/json",
  description: "Every number and verdict of this report",
)"#;

struct File {
    bytes: Bytes,
    /// How messages name it, if it is the user's.
    user_path: Option<String>,
    /// Typst asks for a source many times and leaves the caching to its world.
    source: OnceLock<FileResult<Source>>,
}

/// The files and fonts of one document.
pub struct World {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
    files: FxHashMap<String, File>,
    today: Option<Datetime>,
}

impl World {
    /// A user's file hides the built-in one of its name, which stays in reach under `/builtin/`.
    pub fn new(
        template: Option<&Template>,
        data: Vec<(String, Bytes)>,
        fonts: Vec<Font>,
        today: Option<Datetime>,
    ) -> Self {
        let mut files = FxHashMap::default();
        let mut add =
            |path, bytes, user_path| files.insert(path, File { bytes, user_path, source: OnceLock::new() });
        for (name, text) in TEMPLATES {
            add(format!("/{name}"), Bytes::from_string(*text), None);
        }
        if let Some(Template { folder, files }) = template {
            for (name, bytes) in files {
                add(format!("/{name}"), Bytes::new(bytes.clone()), Some(format!("{folder}/{name}")));
            }
        }
        for (name, text) in TEMPLATES {
            add(format!("/builtin/{name}"), Bytes::from_string(*text), None);
        }
        add(MAIN_PATH.into(), Bytes::from_string(MAIN), None);
        for (path, bytes) in data {
            add(path, bytes, None);
        }
        let book = LazyHash::new(FontBook::from_fonts(&fonts));
        Self { library: LazyHash::new(Library::default()), book, fonts, files, today }
    }

    /// The path of a file on the user's disk, if it came from there.
    pub fn user_path(&self, id: FileId) -> Option<&str> {
        self.find(id).ok()?.user_path.as_deref()
    }

    /// Whether any file is the user's.
    pub fn is_customised(&self) -> bool {
        self.files.values().any(|file| file.user_path.is_some())
    }

    fn find(&self, id: FileId) -> FileResult<&File> {
        if *id.root() != VirtualRoot::Project {
            let remedy = "templates cannot load packages; copy the files into the template's folder";
            return Err(FileError::Other(Some(remedy.into())));
        }
        let path = id.vpath();
        self.files
            .get(path.get_with_slash())
            .ok_or_else(|| FileError::NotFound(PathBuf::from(path.get_without_slash())))
    }
}

impl typst::World for World {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.book
    }

    fn main(&self) -> FileId {
        RootedPath::new(VirtualRoot::Project, VirtualPath::new(MAIN_PATH).expect("a plain path")).intern()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let file = self.find(id)?;
        let parse = || {
            let text = std::str::from_utf8(&file.bytes).map_err(|_| FileError::InvalidUtf8)?;
            Ok(Source::new(id, text.trim_start_matches('\u{feff}').to_owned()))
        };
        file.source.get_or_init(parse).clone()
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        Ok(self.find(id)?.bytes.clone())
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.get(index).cloned()
    }

    /// The report's date in UTC whatever the offset, so that the bytes do not depend on the machine.
    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        let at = self.today?;
        Datetime::from_ymd(at.year()?, at.month()?, at.day()?)
    }
}
