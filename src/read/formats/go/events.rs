//! `go test -json`: the same text, cut into events, with the packages interleaved.

use indexmap::IndexMap;
use serde::Deserialize;

use super::log::TestLog;
use super::{SAMPLING, into_part};
use crate::model::Error;
use crate::read::formats::json::{self, Document, Text};
use crate::read::formats::{Format, Part, Source, date, warnings};

/// The events of `go test -json`.
pub const EVENTS: Format = Format {
    name: "go test -json",
    sampling: SAMPLING,
    recognise: |source| json::has_paths(source.text, &["Action", "Output"]),
    read,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Event {
    time: Text,
    action: Text,
    package: Text,
    test: Text,
    output: Text,
}

/// What one package printed.
#[derive(Default)]
struct Stream {
    text: String,
    /// It has started, and no event has ended it.
    is_open: bool,
}

impl Stream {
    fn add(&mut self, event: &Event) {
        self.text.push_str(&event.output);
        match &*event.action {
            "start" => self.is_open = true,
            "pass" | "fail" | "skip" if event.test.is_empty() => self.is_open = false,
            _ => {}
        }
    }
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let mut streams: IndexMap<String, Stream> = IndexMap::new();
    let mut log = TestLog::default();
    let mut is_cut = false;
    for (number, line) in (1..).zip(source.text.split_inclusive('\n')) {
        if !line.trim_start().starts_with('{') {
            continue;
        }
        match Document::new(line).parse::<Event>() {
            Ok(event) if event.package.is_empty() => {}
            Ok(event) => {
                log.part.date = log.part.date.or_else(|| date::parse(&event.time));
                streams.entry(event.package.to_string()).or_default().add(&event);
            }
            Err(_) if !line.ends_with('\n') => is_cut = true,
            Err(_) => log.part.warn(warnings::bad_record("its event is not valid JSON").line(number)),
        }
    }

    let located = log.part.warnings.len();
    for (package, stream) in &streams {
        log.read(package, &stream.text)?;
    }
    // Their lines count the joined text, not the file.
    log.part.warnings[located..].iter_mut().for_each(|warning| warning.line = None);
    if is_cut || streams.values().any(|stream| stream.is_open) {
        log.part.warnings.retain(|warning| !matches!(warning.code, "cut-short" | "unfinished"));
        log.part.warnings.push(warnings::cut_short().line(source.text.lines().count()));
    }
    Ok(vec![into_part(log)])
}
