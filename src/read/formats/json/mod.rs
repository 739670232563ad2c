//! JSON as harnesses write it and people save it.
//!
//! Strict JSON is parsed in place. Anything else is [repaired](repair) into a copy first.

mod paths;
mod repair;
mod scalar;

use std::cell::{Cell, OnceCell};

use memchr::memmem;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::value::RawValue;

pub use paths::has_paths;
pub use repair::{DEEPEST, tokens};
pub use scalar::{BorrowedScalar, Number, Scalar, Text};

use super::limits;
use crate::model::{Error, Warning};
use repair::Repaired;

/// Parses a whole document into a value that borrows nothing.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    Document::new(text).parse()
}

/// The text from where its JSON starts, if it holds any.
pub fn body(text: &str) -> Option<&str> {
    repair::start(text).map(|start| &text[start..])
}

/// What follows the first `{`, if the text starts with an object or a list of them.
pub fn in_first_object(text: &str) -> Option<&str> {
    text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{')
}

/// Whether the text is JSON from its first character to its last.
pub fn is_document(text: &str) -> bool {
    text.starts_with(['{', '['])
        && text.trim_end().ends_with(['}', ']'])
        && repair::start(text) == Some(0)
        && !gives_way_to_words(text)
}

/// Whether other output soon follows its first document, as in a log that also happens to end in one.
fn gives_way_to_words(text: &str) -> bool {
    const REACH: usize = 16 << 10;
    let end = memmem::find(&text.as_bytes()[..text.len().min(REACH)], b"\n}\n");
    end.is_some_and(|end| text[end + 2..].trim_start().starts_with(|c| !"{}[],\"".contains(c)))
}

/// About how many values it has.
pub fn count_values(text: &str) -> usize {
    memchr::memchr_iter(b',', text.as_bytes()).count() + 1
}

/// Whether the text is JSON in which each of these keys occurs, at any depth. It may be cut short.
pub fn has_keys(text: &str, keys: &[&str]) -> bool {
    let has = |body: &str, key: &str| {
        let is_key = |at: usize| {
            let after = body[at + key.len()..].strip_prefix('"');
            body[..at].ends_with('"') && after.is_some_and(|after| after.trim_start().starts_with(':'))
        };
        memmem::find_iter(body.as_bytes(), key).any(is_key)
    };
    body(text).is_some_and(|body| keys.iter().all(|key| has(body, key)))
}

/// A JSON text, from which parsed values may borrow.
pub struct Document<'a> {
    text: &'a str,
    repaired: OnceCell<Repaired>,
    /// The offset and line last located, so that a walk through the text counts each line once.
    located: Cell<(usize, usize)>,
}

impl<'a> Document<'a> {
    /// Does no work yet.
    pub fn new(text: &'a str) -> Self {
        Self { text, repaired: OnceCell::new(), located: Cell::new((0, 1)) }
    }

    /// Parses the document, which must be complete.
    pub fn parse<'s, T: Deserialize<'s>>(&'s self) -> Result<T, Error> {
        let value = self.parse_complete_records()?;
        if self.is_cut() { Err(self.cut_error()) } else { Ok(value) }
    }

    /// Like [`Self::parse`], but of a document that is cut short, keeps the complete records and warns.
    pub fn salvage<'s, T: Deserialize<'s>>(&'s self, warnings: &mut Vec<Warning>) -> Result<T, Error> {
        let value = self.parse_complete_records()?;
        if self.is_cut() {
            warnings.push(super::warnings::cut_short().line(self.text.lines().count()));
        }
        Ok(value)
    }

    /// Converts each of a run's benchmarks, as [`Self::elements`] does. Too many are all lost, with a warning.
    pub fn records<'s, T: Deserialize<'s>, U>(
        &'s self,
        list: &[&'s RawValue],
        warnings: &mut Vec<Warning>,
        convert: impl FnMut(T) -> Result<U, String>,
    ) -> Vec<U> {
        if let Err(refusal) = limits::check_run(list.len()) {
            warnings.push(Warning::unreadable(refusal));
            return Vec::new();
        }
        self.elements(list, warnings, convert).collect()
    }

    /// Converts each element of a list. One that cannot be parsed or converted is lost, with a warning.
    pub fn elements<'s, T: Deserialize<'s>, U>(
        &'s self,
        list: &[&'s RawValue],
        warnings: &mut Vec<Warning>,
        mut convert: impl FnMut(T) -> Result<U, String>,
    ) -> impl Iterator<Item = U> {
        list.iter().filter_map(move |record| {
            let value =
                serde_json::from_str(record.get()).map_err(|error| cause(&error)).and_then(&mut convert);
            let warn = |cause: String| {
                super::warnings::add(
                    warnings,
                    self.located(record.get(), super::warnings::bad_record(&cause)),
                );
            };
            value.map_err(warn).ok()
        })
    }

    /// The warning with the line of `piece`, if that is borrowed from the document.
    pub fn located(&self, piece: &str, warning: Warning) -> Warning {
        Warning { line: self.line_of(piece), ..warning }
    }

    fn line_of(&self, piece: &str) -> Option<usize> {
        let text = self.strict_text();
        let offset = piece.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
        let (from, line) = Some(self.located.get()).filter(|&(from, _)| from <= offset).unwrap_or((0, 1));
        let line = line + text.get(from..offset)?.matches('\n').count();
        self.located.set((offset, line));
        Some(line)
    }

    fn strict_text(&self) -> &str {
        self.repaired.get().map_or(self.text, |repaired| &repaired.text)
    }

    fn parse_complete_records<'s, T: Deserialize<'s>>(&'s self) -> Result<T, Error> {
        if self.repaired.get().is_none() {
            if let Ok(value) = serde_json::from_str(self.text) {
                return Ok(value);
            }
            let repaired = repair::repair(self.text)?;
            self.repaired.get_or_init(|| repaired);
        }
        serde_json::from_str(self.strict_text())
            .map_err(|error| if self.is_cut() { self.cut_error() } else { explain(&error) })
    }

    fn is_cut(&self) -> bool {
        self.repaired.get().is_some_and(|repaired| repaired.cut)
    }

    fn cut_error(&self) -> Error {
        super::warnings::cut_short_error().line(self.text.lines().count().max(1))
    }
}

/// What serde_json says, without its position.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    crate::display::shortened(cause, 160).into()
}

fn explain(error: &serde_json::Error) -> Error {
    let problem = match error.classify() {
        Category::Data => "The JSON is not laid out as expected",
        Category::Io | Category::Syntax | Category::Eof => "The JSON is malformed",
    };
    Error::new(format!("{problem}: {}.", cause(error)))
        .hint("Have the harness write the file itself, so that no other output is mixed into it.")
        .line(error.line().max(1))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn what_people_add_to_json_is_passed_over() {
        let text = "[ 50%] Built target\n[1/2] Linking\n{ // note\n\"a\": [1, 2,], /* ] */ \"b\": \"x,] // y\",\n# c\n}\nDone [ok]\n";
        assert_eq!(parse::<Value>(text), Ok(json!({"a": [1, 2], "b": "x,] // y"})));
    }

    #[test]
    fn bare_words_are_numbers_and_differ_from_null() {
        let numbers: Vec<Option<Number>> =
            parse("[1.5, NaN, -nan, null, -Infinity, inf, \"2e3\", 1e999]").unwrap();
        let shown: Vec<String> =
            numbers.iter().map(|n| n.map_or("null".into(), |n| n.0.to_string())).collect();
        assert_eq!(shown, ["1.5", "NaN", "NaN", "null", "-inf", "inf", "2000", "inf"]);
    }

    #[test]
    fn every_cut_is_called_so() {
        let text = "{\"list\": [{\"a\": \"é\\\"\"}, {\"a\": NaN}, 12.5e3], \"end\": true}";
        for end in (1..text.len()).filter(|&end| text.is_char_boundary(end)) {
            let error = parse::<Value>(&text[..end]).unwrap_err();
            assert!(error.message.contains("cut short"), "{}: {error}", &text[..end]);
        }
    }

    #[test]
    fn complete_records_are_salvaged() {
        let mut warnings = Vec::new();
        let value: Value =
            Document::new("{\"list\": [{\"a\": [1]}, {\"a\": [2, 3").salvage(&mut warnings).unwrap();
        assert_eq!((value, warnings.len()), (json!({"list": [{"a": [1]}]}), 1));
    }

    #[test]
    fn faults_are_located_in_the_original_text() {
        let error = parse::<Value>("make: done\n/* one\ntwo */\n{\"a\": NaN,\n\"b\" 1}").unwrap_err();
        assert_eq!(error.line, Some(5));

        let (document, mut warnings) = (Document::new("log\n[1,\n\"x\",\n3,\nnull]"), Vec::new());
        let list: Vec<&RawValue> = document.parse().unwrap();
        assert_eq!(document.records(&list, &mut warnings, Ok::<u8, _>), [1, 3]);
        assert_eq!(warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [Some(3), Some(5)]);
    }

    #[test]
    fn appended_documents_and_deep_nesting_are_refused() {
        assert!(parse::<Value>("{\"a\": 1}\n{\"a\": 2}").unwrap_err().message.contains("second"));
        assert!(parse::<Value>(&"[".repeat(100_000)).unwrap_err().message.contains("nested"));
    }

    #[test]
    fn keys_are_found_in_json_only() {
        assert!(has_keys("log\n{\"a\" : 1", &["a"]));
        assert!(!has_keys("{\"b\": \"a\"}", &["a"]));
        assert!(!has_keys("[INFO] \"a\": 1", &["a"]));
    }
}
