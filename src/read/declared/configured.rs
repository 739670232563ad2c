//! The readers of the user's configuration file.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use toml::Spanned;
use wildmatch::WildMatch;

use super::declaration::{Declaration, Texts};
use super::reader::{Author, Reader, line_at};
use crate::model::{Error, Warning};
use crate::read::formats::{Format, Part, Source};

/// The format of a file in which the user's readers find results.
pub static CONFIGURED: Format = Format {
    name: "Declared reader",
    sampling: None,
    recognise: |source| source.options.readers.of(source.path).next().is_some(),
    read: |source| source.options.readers.read(source),
};

/// Every `[[readers]]` table.
#[derive(Clone, Debug, Default)]
pub struct Readers(Arc<[Configured]>);

struct Configured {
    /// Where it starts in the configuration file.
    line: usize,
    files: Vec<WildMatch>,
    reader: Reader,
    /// It has found records or a fault, or the user has heard that it found none.
    is_accounted_for: AtomicBool,
}

impl Readers {
    /// Those of a configuration file whose TOML is valid.
    pub fn parse(toml: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct File {
            #[serde(default)]
            readers: Vec<Spanned<Declaration>>,
        }
        let File { readers } = toml::from_str(toml).map_err(|cause| Error {
            line: cause.span().map(|span| line_at(toml, span.start)),
            ..Error::new(format!("invalid reader: {}", cause.message().trim()))
        })?;
        let compile = |declaration: &Spanned<Declaration>| {
            let line = line_at(toml, declaration.span().start);
            Configured::new(declaration.get_ref(), toml, line)
                .map_err(|error| Error { line: error.line.or(Some(line)), ..error })
        };
        readers.iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    /// Whether a reader asks for this file by its extension, which overrules what that extension suggests.
    pub fn ask_for(&self, path: &str) -> bool {
        let is_specific = |glob: &WildMatch| glob.pattern_chars().last() != Some(&'*');
        self.0.iter().flat_map(|it| &it.files).any(|glob| is_specific(glob) && covers(glob, path))
    }

    /// The warning for a file in which neither its reader nor any format found results.
    pub fn unmatched(&self, path: &str) -> Option<Warning> {
        let message = format!("Nothing in the file matches {:?}.", self.of(path).next()?);
        let hint = "Check whether the benchmark ran. If it did, correct the reader, or narrow its `files`.";
        Some(Warning::caution("reader-unmatched", message).hint(hint))
    }

    /// A warning, given only once, for each reader that has matched nothing so far.
    pub fn unused(&self) -> impl Iterator<Item = Warning> {
        let unused = self.0.iter().filter(|it| !it.is_accounted_for.swap(true, Ordering::Relaxed));
        unused.map(|reader| {
            Warning::caution("reader-unused", format!("Nothing in any file matches {reader:?}."))
                .hint("Check its `files`, and its `regex` or `jq`.")
        })
    }

    fn of(&self, path: &str) -> impl Iterator<Item = &Configured> {
        self.0.iter().filter(move |it| it.files.iter().any(|glob| covers(glob, path)))
    }

    fn read(&self, source: &Source) -> Result<Vec<Part>, Error> {
        let mut parts = Vec::new();
        for configured in self.of(source.path) {
            let own = configured.reader.read(source);
            configured.is_accounted_for.fetch_or(!own.as_ref().is_ok_and(Vec::is_empty), Ordering::Relaxed);
            parts.extend(own?);
        }
        Ok(parts)
    }
}

impl Configured {
    fn new(declaration: &Declaration, toml: &str, line: usize) -> Result<Self, Error> {
        let files = declaration.files.as_ref().map_or(&[][..], Texts::all);
        if files.is_empty() {
            return Err(Error::new("a [[readers]] table has no `files`")
                .hint("Say which files it reads, as in files = \"*.out\"."));
        }
        let glob = |glob: &String| WildMatch::new(glob.trim_start_matches("./").trim_start_matches("**/"));
        Ok(Self {
            line,
            files: files.iter().map(glob).collect(),
            reader: Reader::new(declaration, toml, Author::User)?,
            is_accounted_for: AtomicBool::new(false),
        })
    }
}

impl fmt::Debug for Configured {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the reader on line {} of the configuration", self.line)
    }
}

/// Whether the glob covers a path inside a run, or an end of it, with or without `.gz`.
fn covers(glob: &WildMatch, path: &str) -> bool {
    let mut ends = path.match_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]);
    ends.any(|end| glob.matches(end) || glob.matches(end.trim_end_matches(".gz")))
}
