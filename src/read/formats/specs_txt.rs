//! rocfft-perf's `specs.txt`: headings such as `Host info:`, each above indented `key: value` lines.

use super::{Format, Part, Source, date, split_extension};
use crate::model::Error;

/// Reads specifications and no cases.
pub const FORMAT: Format = Format { name: "specs.txt", sampling: None, recognise, read };

/// The section in which `perfpress record` gives a run's date and commit.
pub const RECORDED: &str = "Recorded";

/// The parts that may date a run and name its commit. What was recorded overrules what the harness wrote.
pub fn dating_parts<'a>(parts: impl Iterator<Item = &'a Part> + Clone) -> impl Iterator<Item = &'a Part> {
    let is_recorded = |part: &Part| part.specs.contains_key(RECORDED);
    let was_recorded = parts.clone().any(is_recorded);
    parts.filter(move |part| is_recorded(part) == was_recorded)
}

fn recognise(source: &Source) -> bool {
    let mut lines = content(source.text);
    let is_named =
        split_extension(source.path).0.eq_ignore_ascii_case("specs") && source.extension() == "txt";
    // A benchmark's log may open with the specifications too, so under another name nothing else may follow.
    is_named
        || (lines.next().is_some_and(|line| ["Host info:", "Device info:"].contains(&line.trim()))
            && lines.all(|line| line.contains(':') || line.starts_with([' ', '\t'])))
}

fn content(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let mut part = Part::default();
    let mut section = "Host info";
    for line in content(source.text) {
        let Some((key, value)) = line.split_once(':') else { continue };
        let (key, value) = (key.trim(), value.trim());
        if value.is_empty() && !line.starts_with([' ', '\t']) {
            section = key;
        } else if value != "None" {
            part.spec(section, key, value);
            match &*key.to_ascii_lowercase() {
                "date" => part.date = date::parse(value),
                "commit" if !value.is_empty() => part.commit = Some(value.into()),
                _ => {}
            }
        }
    }
    Ok(if part.specs.is_empty() { Vec::new() } else { vec![part] })
}
