//! Finds files that were cut short where only their counterparts in earlier runs can show it.
//!
//! Text has no closing bracket. Cut early, it is in no known format; cut later, it is merely shorter.

use rustc_hash::FxHashMap;

use super::file::{Ending, ParsedFile};
use super::formats::warnings::cut_short;
use super::input::Input;
use crate::model::{Severity, Warning};

/// Adds a loss for each file that is less than the whole file of its name in the first input or the one before.
pub fn find(inputs: &mut [Input]) {
    for at in 1..inputs.len() {
        let (earlier, rest) = inputs.split_at_mut(at);
        let counterparts = earlier[at - 1].files.iter().chain(&earlier[0].files);
        let whole: FxHashMap<&str, &ParsedFile> =
            counterparts.filter(|file| file.has_cases()).map(|file| (identity(file), file)).collect();
        for file in &mut rest[0].files {
            let loss = whole.get(identity(file)).and_then(|whole| shortfall(file, whole));
            file.warnings.extend(loss.map(|loss| loss.file(file.entry.shown())));
        }
    }
}

/// Two files that the user gave as runs are counterparts whatever their names.
fn identity(file: &ParsedFile) -> &str {
    if file.entry.is_given { "" } else { &file.entry.name }
}

fn shortfall(file: &ParsedFile, whole: &ParsedFile) -> Option<Warning> {
    let mut known = file.warnings.iter().chain(file.parts.iter().flat_map(|part| &part.warnings));
    if file.ending == Some(Ending::Bracket) || known.any(|warning| warning.severity == Severity::Loss) {
        return None;
    }
    if !file.has_cases() {
        let message = format!("The file holds no results, though {} does.", whole.entry.shown());
        return Some(Warning { message, ..cut_short() });
    }
    let (Some(Ending::Open(last_line)), Some(Ending::Line(whole_line))) = (file.ending, whole.ending) else {
        return None;
    };
    ((values(file), last_line) < (values(whole), whole_line)).then(|| {
        let message = format!("The file ends in mid-line, and holds less than {}.", whole.entry.shown());
        let hint = "Run the benchmark again or, if the file is whole, end it with a line break.";
        Warning { message, ..cut_short().hint(hint) }
    })
}

fn values(file: &ParsedFile) -> usize {
    let replicates = file.parts.iter().flat_map(|part| &part.cases).flat_map(|case| case.replicates());
    replicates.map(|replicate| replicate.samples().len().max(1)).sum()
}
